/* The cracks of a fracture: the cells between the Voronoi regions of centres on a jittered lattice. A region whose
 * centre lies in the fracture's zone is cut out whole, as a fragment. All of it is in integers. */
#ifndef VXP_TERRAIN_FRACTURE_H
#define VXP_TERRAIN_FRACTURE_H

#include "terrain/edit/plan.h"

/* In cells: the range of a fragment's size. A smaller one would be more crack than fragment. */
#define VXP_MIN_FRAGMENT 4
#define VXP_MAX_FRAGMENT 64

/* In cells, or 0 for a material that does not crack. */
int32_t vxp_fragment_cells(const vxp_terrain_state *terrain, const vxp_material_desc *material);

/* Turns a carve of a sphere into a fracture around that crater. `zone` is a radius in cells. The edit stays as it is if
 * no material is brittle. */
void vxp_edit_add_fracture(const vxp_world *world, const vxp_terrain_state *terrain, vxp_edit *edit, float zone,
                           uint32_t seed);

/* Of the cells that the edit's sphere covers in a brick, leaves those of the crater and of the cracks. */
void vxp_keep_fracture_cells(const vxp_plan *plan, vxp_patch *covered);

#endif
