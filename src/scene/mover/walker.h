/* A mover during one step, in its course's space. */
#ifndef VXP_SCENE_WALKER_H
#define VXP_SCENE_WALKER_H

#include "scene/mover/course.h"
#include "scene/mover/mover.h"

#define VXP_WALKER_TINY 1.0e-6

/* In radians. A smoothed normal may be this far from the slope of the staircase around it. */
#define VXP_NORMAL_ERROR 0.3

typedef struct vxp_walker {
    const vxp_course *course;
    vxp_grid_capsule capsule; /* It starts at the centre of the lower end. Its radius has the skin in it. */
    double skin;              /* The gap kept from the cells, so that rounding leaves it outside them. */
    vxp_point up, velocity;
    double step_height, snap_distance;
    double slope_cosine, slope_tangent;
    double gentle_cosine, steep_cosine; /* Of the slope limit less and plus VXP_NORMAL_ERROR. */
    bool is_grounded, hit_wall, hit_ceiling;
    double wall_cell_size; /* Of the last wall that it met. */
    vxp_course_hit ground;
    vxp_mover_push push;
} vxp_walker;

/* Moves it to a free place nearby if it is in solid. False if there is none. */
bool vxp_walker_escape(vxp_walker *walker);

/* Whether it can stand where it has touched. */
bool vxp_walker_is_ground(const vxp_walker *walker, const vxp_course_hit *contact);

/* Moves it by its velocity. */
void vxp_walker_advance(vxp_walker *walker, double seconds);

/* Moves it as ground would carry it, along whatever is in the way. Returns the normal of that, or zero. */
vxp_point vxp_walker_carry(vxp_walker *walker, vxp_point translation);

/* Goes along `translation` as far as it can. True if something stopped it. */
static inline bool vxp_walker_go(vxp_walker *walker, vxp_point translation, vxp_course_hit *contact) {
    const bool is_stopped = vxp_course_sweep(walker->course, walker->capsule, translation, walker->skin / 2.0, contact);
    walker->capsule.start = vxp_point_move(walker->capsule.start, translation, is_stopped ? contact->time : 1.0);
    return is_stopped;
}

static inline double vxp_walker_height(const vxp_walker *walker, vxp_point point) {
    return vxp_point_dot(point, walker->up);
}

/* The level direction of a normal, out of the surface. Zero for a floor or a ceiling. */
static inline vxp_point vxp_walker_level(const vxp_walker *walker, vxp_point normal) {
    const vxp_point level = vxp_point_flatten(normal, walker->up), none = {{0.0}};
    return vxp_point_dot(level, level) > VXP_WALKER_TINY ? vxp_point_direction(level, none) : none;
}

static inline vxp_point vxp_point_without_part_into(vxp_point vector, vxp_point normal) {
    return vxp_point_dot(vector, normal) < 0.0 ? vxp_point_flatten(vector, normal) : vector;
}

#endif
