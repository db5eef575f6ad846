/* Data for your own physics engine or mesher: merged boxes, mass, and the regions that changed. */
#ifndef VOXPHYS_SHAPES_H
#define VOXPHYS_SHAPES_H

#include "base.h"

/* Computed from the materials' current densities. A 2D cell counts as a cube. With no cells, all fields are zero. */
typedef struct vxp_mass {
    uint64_t cells;
    float mass;
    vxp_vec3 center;  /* The centre of mass, in world units, in the space of the terrain's pose. */
    float inertia[9]; /* The inertia tensor about `center`, along the terrain's axes. */
} vxp_mass;

/* A region in which cells have changed. It is made of whole bricks, so it can contain unchanged cells too. */
typedef struct vxp_changed_region {
    vxp_terrain terrain;
    vxp_region region;
    bool solidity_changed; /* False if only colours and materials changed. */
} vxp_changed_region;

/* `region` must lie in the grid, or be NULL for the whole terrain. After the first call for a whole terrain, each edit
 * keeps its mass up to date, so later calls cost almost nothing. */
VXP_API vxp_result vxp_terrain_get_mass(vxp_world *world, vxp_terrain terrain, const vxp_region *region,
                                        vxp_mass *mass);

/* Returns boxes, in cells, that cover the solid cells of `region` exactly and without overlap. `region` is as above.
 * The array is valid until the next such call for this terrain, or until the terrain is destroyed. */
VXP_API vxp_result vxp_terrain_get_boxes(vxp_world *world, vxp_terrain terrain, const vxp_region *region,
                                         const vxp_region **boxes, size_t *count);

/* These return the regions that have changed since `*cursor`, in one terrain or in all terrains. Start a cursor at 0,
 * which gives every region that was ever written. Each call advances the cursor. Any number of readers can each keep a
 * cursor. Regions do not overlap. The array is valid until the next call of either function. */
VXP_API vxp_result vxp_terrain_poll_changes(vxp_world *world, vxp_terrain terrain, uint64_t *cursor,
                                            const vxp_changed_region **changes, size_t *count);
VXP_API vxp_result vxp_world_poll_changes(vxp_world *world, uint64_t *cursor, const vxp_changed_region **changes,
                                          size_t *count);

#endif
