/* The convex hull of a small terrain, and planes that part two terrains.
 *
 * Most pairs whose boxes overlap do not touch, and a plane between their hulls shows that at little cost. For a pair
 * that does touch, the plane leaves only a thin layer of each side to search. */
#ifndef VXP_BODIES_HULL_H
#define VXP_BODIES_HULL_H

#include "base/assert.h"
#include "bodies/collision.h"

/* For each octant of directions, the corners that no other corner passes along all three axes. Of any two, x or y
 * differs, which bounds their number. */
typedef struct vxp_hull_draft {
    uint8_t corners[8][VXP_SMALL_SIDE * VXP_SMALL_SIDE][3];
    uint32_t counts[8];
} vxp_hull_draft;

/* Takes in the corners of a tile whose first cell is `origin`. */
void vxp_hull_draft_add(vxp_hull_draft *draft, const vxp_tile *tile, vxp_ivec3 origin);

/* The number of quads that a draft needs, and the hull that it becomes in them. */
size_t vxp_hull_draft_quads(const vxp_hull_draft *draft);
vxp_hull vxp_hull_draft_finish(const vxp_hull_draft *draft, vxp_quad *quads);

/* NULL if it has none. A small terrain must have its shape. */
static inline const vxp_hull *vxp_hull_of(const vxp_instance *instance) {
    VXP_ASSERT(instance->shape != NULL || !vxp_instance_is_small(instance));
    return instance->shape != NULL && instance->shape->hull.corners != NULL ? &instance->shape->hull : NULL;
}

/* The point of a 3D terrain that lies farthest along `direction`, both in its own space. A small terrain must have its
 * shape. For a large one it is a corner of its box. */
vxp_vec3 vxp_hull_support(const vxp_instance *instance, vxp_vec3 direction);

/* The world box around a terrain at its tick pose. A small terrain must have its shape. */
vxp_bounds vxp_hull_bounds(const vxp_instance *instance);

/* Sets the `axis` of two 3D terrains, or leaves it zero if the first is within the box of a large second. Returns
 * whether they stay apart along it for the whole sweep, and then sets the `gap`. The cosine is that of half the sweep's
 * turn. */
bool vxp_collision_find_axis(vxp_collision *collision, float half_turn_cosine);

#endif
