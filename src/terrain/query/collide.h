/* Collision against a terrain's cells, in the grid's space. */
#ifndef VXP_TERRAIN_COLLIDE_H
#define VXP_TERRAIN_COLLIDE_H

#include "terrain/query/space.h"

#define VXP_VICINITY_BOXES 384

/* The cells to collide with, merged into boxes. Those of one place can be gathered once for many queries. */
typedef struct vxp_vicinity {
    const vxp_terrain_state *terrain;
    bool wants_empty; /* The boxes cover the empty cells instead. */
    bool skips_lone_cells;
    bool is_gathered;
    vxp_box bounds; /* Of what was gathered. */
    size_t count;
    vxp_box boxes[VXP_VICINITY_BOXES];
} vxp_vicinity;

/* A capsule: all within `radius` of the line from `start` to `start + axis`. */
typedef struct vxp_body {
    vxp_point start, axis;
    double radius;
} vxp_body;

typedef struct vxp_contact {
    double time;      /* Of a cast, as a part of its way. */
    double distance;  /* From the body's line to `point`. */
    vxp_point point;  /* On the cells. */
    vxp_point normal; /* From `point` to the body's line; zero if that is inside. */
    vxp_ivec3 cell;   /* The one that has `point`. */
} vxp_contact;

typedef void vxp_box_visitor(void *user, const vxp_box *boxes, size_t count);

/* It leaves the large array alone. */
void vxp_vicinity_init(vxp_vicinity *vicinity, const vxp_terrain_state *terrain);

/* Makes later visits within `bounds` cheaper, if the boxes there fit. It changes no more than rounding. */
void vxp_vicinity_gather(vxp_vicinity *vicinity, vxp_box bounds);

/* Shows the visitor boxes that cover at least all wanted cells in `bounds`, the border's too. */
void vxp_vicinity_visit(const vxp_vicinity *vicinity, vxp_box bounds, vxp_box_visitor *visitor, void *user);

/* The point nearest to the body's line, if one is less than the radius from it. */
bool vxp_find_closest(const vxp_vicinity *vicinity, vxp_body body, vxp_contact *contact);

/* Where the body first touches on its way. What it would not come more than `slack` into is let pass, so that a body
 * slides over the seams between boxes; and so is what it starts in but moves out of. */
bool vxp_sweep(const vxp_vicinity *vicinity, vxp_body body, vxp_point way, double slack, vxp_contact *contact);

/* The first solid cell on the way. The normal is its face's, or zero if the ray starts inside. */
bool vxp_trace_ray(const vxp_terrain_state *terrain, vxp_point origin, vxp_point way, vxp_contact *contact);

/* The normal at a point of the surface, averaged over the cells around it. `sharp` is the normal of the cell there. */
vxp_point vxp_smooth_normal(const vxp_terrain_state *terrain, vxp_point point, vxp_point sharp);

#endif
