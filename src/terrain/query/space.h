/* The space that queries work in: the grid's own, where a cell measures 1. It has doubles, since a float's steps are
 * too coarse at the far end of a large map. In 2D every z is 0. */
#ifndef VXP_TERRAIN_SPACE_H
#define VXP_TERRAIN_SPACE_H

#include "terrain/terrain.h"

/* In cells: beyond any point that passes the API's checks. */
#define VXP_FAR_AWAY 1.0e15

typedef struct vxp_point {
    double at[3];
} vxp_point;

typedef struct vxp_box {
    vxp_point min, max;
} vxp_box;

static inline vxp_point vxp_point_of(vxp_vec3 a) {
    return (vxp_point){{a.x, a.y, a.z}};
}

static inline vxp_point vxp_point_of_cell(vxp_ivec3 a) {
    return (vxp_point){{a.x, a.y, a.z}};
}

static inline vxp_vec3 vxp_point_to_vec3(vxp_point a) {
    return (vxp_vec3){(float)a.at[0], (float)a.at[1], (float)a.at[2]};
}

vxp_point vxp_point_rotate(vxp_quat rotation, vxp_point a);

/* a + b * factor */
static inline vxp_point vxp_point_move(vxp_point a, vxp_point b, double factor) {
    return (vxp_point){{a.at[0] + b.at[0] * factor, a.at[1] + b.at[1] * factor, a.at[2] + b.at[2] * factor}};
}

static inline vxp_point vxp_point_sub(vxp_point a, vxp_point b) {
    return (vxp_point){{a.at[0] - b.at[0], a.at[1] - b.at[1], a.at[2] - b.at[2]}};
}

static inline vxp_point vxp_point_scale(vxp_point a, double factor) {
    return (vxp_point){{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor}};
}

static inline double vxp_point_dot(vxp_point a, vxp_point b) {
    return a.at[0] * b.at[0] + a.at[1] * b.at[1] + a.at[2] * b.at[2];
}

static inline double vxp_point_length(vxp_point a) {
    return sqrt(vxp_point_dot(a, a));
}

static inline vxp_point vxp_point_direction(vxp_point a, vxp_point fallback) {
    const double length = vxp_point_length(a);
    return length > 1.0e-12 ? vxp_point_scale(a, 1.0 / length) : fallback;
}

/* `a` without its part along a unit vector. */
static inline vxp_point vxp_point_flatten(vxp_point a, vxp_point unit) {
    return vxp_point_move(a, unit, -vxp_point_dot(a, unit));
}

static inline double vxp_box_clamp_axis(const vxp_box *box, int axis, double value) {
    const double above_min = VXP_MAX(value, box->min.at[axis]);
    return VXP_MIN(above_min, box->max.at[axis]);
}

/* The box's nearest point. */
static inline vxp_point vxp_box_clamp(const vxp_box *box, vxp_point point) {
    return (vxp_point){{vxp_box_clamp_axis(box, 0, point.at[0]), vxp_box_clamp_axis(box, 1, point.at[1]),
                        vxp_box_clamp_axis(box, 2, point.at[2])}};
}

/* The box around two points. */
static inline vxp_box vxp_box_around(vxp_point a, vxp_point b, double margin) {
    vxp_box box;
    for (int i = 0; i < 3; i++) {
        box.min.at[i] = VXP_MIN(a.at[i], b.at[i]) - margin;
        box.max.at[i] = VXP_MAX(a.at[i], b.at[i]) + margin;
    }
    return box;
}

static inline bool vxp_box_holds(const vxp_box *outer, const vxp_box *inner) {
    int outside = 0;
    for (int i = 0; i < 3; i++) {
        outside |= (inner->min.at[i] < outer->min.at[i]) | (inner->max.at[i] > outer->max.at[i]);
    }
    return outside == 0;
}

static inline bool vxp_boxes_meet(const vxp_box *a, const vxp_box *b) {
    int apart = 0;
    for (int i = 0; i < 3; i++) {
        apart |= (a->min.at[i] > b->max.at[i]) | (a->max.at[i] < b->min.at[i]);
    }
    return apart == 0;
}

/* The cell that holds a point; one far outside the grid comes nearer, but stays outside. */
vxp_ivec3 vxp_cell_of_point(vxp_point point);

/* The part of a move, within 0 to 1, that lies in a box, and the axes of the faces at its ends. */
typedef struct vxp_passage {
    double enter, leave;
    int enter_axis; /* For a move that starts inside, some axis along which it moves. */
    int leave_axis; /* -1 for a way that ends inside. */
} vxp_passage;

/* False if there is none. */
bool vxp_find_passage(const vxp_box *box, vxp_point origin, vxp_point translation, vxp_passage *passage);

/* From world space. A vector is scaled to cells too. */
vxp_point vxp_space_point(const vxp_terrain_state *terrain, vxp_vec3 point);
vxp_point vxp_space_vector(const vxp_terrain_state *terrain, vxp_vec3 vector);

/* Back to world space: start + offset, where `offset` is in cells. */
vxp_vec3 vxp_world_offset(const vxp_terrain_state *terrain, vxp_vec3 start, vxp_point offset);
vxp_vec3 vxp_world_direction(const vxp_terrain_state *terrain, vxp_point direction);
vxp_point vxp_world_axis(const vxp_terrain_state *terrain, int axis);

#endif
