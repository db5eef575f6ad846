/* Gets a mover out of solid: by pushing if it is only partly in, and else by searching outwards. */
#include "terrain/query/walker.h"

#define MAX_PUSHES 8

/* The deepest contact of a body that has used up nearly all its skin. */
static bool is_in_solid(const vxp_walker *walker, vxp_point start, vxp_contact *contact) {
    const vxp_body body = {start, walker->body.axis, walker->body.radius - walker->skin * 0.9};
    return vxp_find_closest(walker->vicinity, body, contact);
}

static bool push_out(vxp_walker *walker) {
    vxp_point start = walker->body.start;
    vxp_contact contact;
    for (int push = 0; is_in_solid(walker, start, &contact); push++) {
        if (push == MAX_PUSHES || contact.distance == 0.0) {
            return false;
        }
        start = vxp_point_move(start, contact.normal, walker->body.radius - contact.distance);
    }
    walker->body.start = start;
    return true;
}

/* If the place at `way` is free, goes there, and back as far as it can. */
static bool try_place(vxp_walker *walker, vxp_point way) {
    const vxp_point start = vxp_point_move(walker->body.start, way, 1.0);
    vxp_contact contact;
    if (is_in_solid(walker, start, &contact)) {
        return false;
    }
    walker->body.start = start;
    vxp_walker_go(walker, vxp_point_scale(way, -1.0), &contact);
    return true;
}

static bool try_ring(vxp_walker *walker, double distance) {
    /* Upwards gets a head start, so that a mover that is buried comes out on top rather than underneath. */
    if (try_place(walker, vxp_point_scale(walker->up, distance * 1.5))) {
        return true;
    }
    const int32_t depth = walker->terrain->is_2d ? 0 : 1;
    const vxp_region around = {{-1, -1, -depth}, {3, 3, 2 * depth + 1}};
    vxp_ivec3 side = around.min;
    do {
        const vxp_point direction = vxp_point_direction(vxp_point_of_cell(side), walker->up);
        if (try_place(walker, vxp_point_scale(direction, distance))) {
            return true;
        }
    } while (vxp_region_step(around, &side));
    return false;
}

bool vxp_walker_escape(vxp_walker *walker) {
    if (push_out(walker)) {
        return true;
    }
    const vxp_box grid = {.max = vxp_point_of_cell(walker->terrain->desc.size)};
    if (walker->terrain->desc.border == VXP_BORDER_SOLID) {
        walker->body.start = vxp_box_clamp(&grid, walker->body.start);
    }
    const double farthest =
        vxp_point_length(grid.max) + vxp_point_length(walker->body.axis) + 2.0 * walker->body.radius;
    double distance = 0.0;
    while (distance < farthest) {
        distance += VXP_MAX(distance / 8.0, walker->body.radius / 4.0);
        if (try_ring(walker, distance)) {
            return true;
        }
    }
    return false;
}
