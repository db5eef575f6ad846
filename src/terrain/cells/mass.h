/* Mass and inertia. They come from the moments of each material's cells, which are exact integers. So the moments can
 * be kept up to date through any changes, and the result depends only on the cells and the current densities. */
#ifndef VXP_TERRAIN_MASS_H
#define VXP_TERRAIN_MASS_H

#include "terrain/terrain.h"

#include <voxphys/shapes.h>

/* Sums over cells of 1, of their coordinates, and of the products xx, yy, zz, yz, zx and xy. None exceeds 2^62. */
typedef struct vxp_moments {
    uint64_t count, first[3], second[6];
} vxp_moments;

/* A terrain's moments, by rising material. A material that has vanished may still be listed. */
typedef struct vxp_kept_moments {
    uint32_t count;
    struct vxp_material_moments {
        uint8_t material;
        vxp_moments moments;
    } items[];
} vxp_kept_moments;

/* The first call visits every brick, and later ones cost only by the number of materials. It cannot fail: without the
 * memory to keep the moments, it is only slower. */
vxp_mass vxp_terrain_mass(vxp_world *world, vxp_terrain_state *terrain);

/* Makes that first visit, for callers that can report a lack of memory. */
vxp_result vxp_terrain_keep_moments(vxp_world *world, vxp_terrain_state *terrain);

/* The region is not empty. */
vxp_mass vxp_region_mass(const vxp_world *world, const vxp_terrain_state *terrain, vxp_region region);

/* Whether any cell is of an anchor material. It costs as vxp_terrain_mass() does. */
bool vxp_terrain_has_anchor_material(vxp_world *world, vxp_terrain_state *terrain);

/* Keep the terrain's moments, if it has any, up to date: solid cells of a brick, or a box of one material, are added
 * (`sign` 1) or removed (-1). A new material makes the terrain forget its moments, so these never allocate. */
void vxp_moments_note_cells(vxp_world *world, vxp_terrain_state *terrain, vxp_ivec3 at, const vxp_brick *brick,
                            const vxp_bits *cells, int sign);
void vxp_moments_note_box(vxp_world *world, vxp_terrain_state *terrain, vxp_region box, uint8_t material, int sign);

/* For mass.c. `table` has an entry for each material, to which the region's cells are added. */
void vxp_moments_gather(const vxp_terrain_state *terrain, vxp_region region, vxp_moments *table);

#endif
