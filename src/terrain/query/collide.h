/* Collision against a terrain's cells, in the grid's space. */
#ifndef VXP_TERRAIN_COLLIDE_H
#define VXP_TERRAIN_COLLIDE_H

#include "terrain/query/space.h"

/* The cells to collide with, merged into boxes. Those of one place can be gathered once for many queries. */
typedef struct vxp_nearby {
    const vxp_terrain_state *terrain;
    bool wants_empty; /* The boxes cover the empty cells instead. */
    bool skips_lone_cells;
    const vxp_box *boxes; /* NULL until they have been gathered. */
    size_t count;
    vxp_box bounds; /* Of what was gathered. */
} vxp_nearby;

/* A capsule: all within `radius` of the line from `start` to `start + axis`. */
typedef struct vxp_grid_capsule {
    vxp_point start, axis;
    double radius;
} vxp_grid_capsule;

typedef struct vxp_grid_hit {
    double time;      /* Of a cast, as a part of its move. */
    double distance;  /* From the capsule's line to `point`. */
    vxp_point point;  /* On the cells. */
    vxp_point normal; /* From `point` to the capsule's line; zero if that is inside. */
    vxp_ivec3 cell;   /* The one that has `point`. */
} vxp_grid_hit;

typedef void vxp_box_visitor(void *user, const vxp_box *boxes, size_t count);

/* Makes later visits within `bounds` cheaper, if the boxes there fit in `storage`. It changes no more than rounding.
 * Returns how much of the storage it has taken. */
size_t vxp_nearby_gather(vxp_nearby *nearby, vxp_box bounds, vxp_box *storage, size_t capacity);

/* Shows the visitor boxes that cover at least all wanted cells in `bounds`, the border's too. */
void vxp_nearby_visit(const vxp_nearby *nearby, vxp_box bounds, vxp_box_visitor *visitor, void *user);

/* The point nearest to the capsule's line, if one is less than the radius from it. */
bool vxp_find_closest(const vxp_nearby *nearby, vxp_grid_capsule capsule, vxp_grid_hit *contact);

/* Whether there is such a point. It stops at the first. */
bool vxp_find_any(const vxp_nearby *nearby, vxp_grid_capsule capsule);

/* Where the capsule first touches on its way. What it would not come more than `slack` into is let pass, so that a
 * capsule slides over the seams between boxes; and so is what it starts in but moves out of. */
bool vxp_sweep(const vxp_nearby *nearby, vxp_grid_capsule capsule, vxp_point translation, double slack,
               vxp_grid_hit *contact);

/* The first solid cell on the way. The normal is its face's, or zero if the ray starts inside. The search may end at
 * the fraction `limit`, which does not change a hit before it. */
bool vxp_trace_ray(const vxp_terrain_state *terrain, vxp_point origin, vxp_point translation, double limit,
                   vxp_grid_hit *contact);

/* Points away from the solid cells near a point, and is longer the more of them lie on one side. */
vxp_point vxp_sum_normals(const vxp_terrain_state *terrain, vxp_point point);

/* The smoothed normal from such a sum. `sharp` is the normal of the cell there, which stands in where the far side of
 * a narrow gap outweighs the near one. */
static inline vxp_point vxp_smooth_normal(vxp_point sum, vxp_point sharp) {
    return vxp_point_dot(sum, sharp) > 1.0e-6 ? vxp_point_direction(sum, sharp) : sharp;
}

#endif
