/* A mover during one step, in the grid's space. */
#ifndef VXP_TERRAIN_WALKER_H
#define VXP_TERRAIN_WALKER_H

#include "terrain/query/collide.h"

typedef struct vxp_walker {
    const vxp_terrain_state *terrain;
    const vxp_vicinity *vicinity;
    vxp_body body; /* It starts at the centre of the lower end. Its radius has the skin in it. */
    double skin;   /* The gap kept from the cells, so that rounding leaves it outside them. */
    vxp_point up, velocity;
    double step_height, snap_distance;
    double slope_cosine, slope_tangent;
    bool is_grounded, hit_wall, hit_ceiling;
    vxp_contact ground;
} vxp_walker;

/* Moves it to a free place nearby if it is in solid. False if there is none. */
bool vxp_walker_escape(vxp_walker *walker);

/* Moves it by its velocity. */
void vxp_walker_advance(vxp_walker *walker, double seconds);

/* Goes along `way` as far as it can. True if something stopped it. */
static inline bool vxp_walker_go(vxp_walker *walker, vxp_point way, vxp_contact *contact) {
    const bool is_stopped = vxp_sweep(walker->vicinity, walker->body, way, walker->skin / 2.0, contact);
    walker->body.start = vxp_point_move(walker->body.start, way, is_stopped ? contact->time : 1.0);
    return is_stopped;
}

#endif
