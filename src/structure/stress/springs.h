/* Rigid nodes that are joined by springs, and the displacements at which they are in balance.
 *
 * Each cell face of a bond is a spring of stiffness 1 in every direction, so a bond resists stretching, sliding,
 * bending and twisting as its area and its moments of area say, and the force on a face is its displacement. Only + - *
 * / are used, in a fixed order, so every machine gets the same bits. Lengths are in cells. */
#ifndef VXP_STRESS_SPRINGS_H
#define VXP_STRESS_SPRINGS_H

#include "base/world_state.h"

/* A motion, as a shift of the point at the origin and a turn; or a load, as a force and its torque about the origin. */
typedef struct vxp_screw {
    double linear[3], angular[3];
} vxp_screw;

/* A set of springs. `moments` is their inertia tensor about `center`: xx, yy, zz, then yz, xz, xy. */
typedef struct vxp_spring {
    double stiffness, center[3], moments[6];
    uint32_t nodes[2]; /* The node count stands for whatever does not move. */
} vxp_spring;

/* The system itself, or a coarser one in which each node is a clump of the nodes of the level before. */
typedef struct vxp_spring_level {
    uint32_t node_count, spring_count;
    vxp_spring *springs;
    vxp_ivec3 *places;  /* Nodes whose places are equal when halved may be clumped. */
    uint32_t *clumps;   /* Each node's node on the next level. */
    vxp_spring *yields; /* The inverse of all of a node's springs together. */
    /* Each has a last entry for whatever does not move, which stays zero in the motions. */
    vxp_screw *load, *solution;
    vxp_screw *motion, *residual;    /* Of the cycle. */
    vxp_screw *direction, *reaction; /* Of the last step, and the springs' answer to it. */
    double stiffness;                /* Along that direction; 0 before the first step. */
} vxp_spring_level;

enum { VXP_MAX_SPRING_LEVELS = 13, VXP_STEPS_PER_ROUND = 5 };

typedef struct vxp_springs {
    vxp_spring_level levels[VXP_MAX_SPRING_LEVELS];
    uint32_t level_count;
    bool is_filled, is_built;
    uint32_t steps;
    double work, last_work; /* That the load has done, in all rounds and in the last. */
} vxp_springs;

/* Makes room in a zeroed system. The caller then fills in the first level's springs, places and load, and sets
 * `is_filled`. Every node must be connected to something that does not move. */
vxp_result vxp_springs_create(vxp_world *world, vxp_springs *system, uint32_t node_count, uint32_t spring_count);
void vxp_springs_release(vxp_world *world, vxp_springs *system);

/* Builds one more level, until `is_built`. */
vxp_result vxp_springs_build(vxp_world *world, vxp_springs *system);

/* A part of a round of the iteration; and how many springs and nodes the next one passes over. */
void vxp_springs_step(vxp_springs *system);
uint64_t vxp_springs_step_size(const vxp_springs *system);

/* How far the springs at a point are stretched, which is the force with which one of them pulls the first node. */
static inline void vxp_screw_at(const vxp_screw *motion, const double point[3], double shift[3]) {
    shift[0] = motion->linear[0] + motion->angular[1] * point[2] - motion->angular[2] * point[1];
    shift[1] = motion->linear[1] + motion->angular[2] * point[0] - motion->angular[0] * point[2];
    shift[2] = motion->linear[2] + motion->angular[0] * point[1] - motion->angular[1] * point[0];
}

static inline vxp_screw vxp_screw_sub(const vxp_screw *a, const vxp_screw *b) {
    return (vxp_screw){{a->linear[0] - b->linear[0], a->linear[1] - b->linear[1], a->linear[2] - b->linear[2]},
                       {a->angular[0] - b->angular[0], a->angular[1] - b->angular[1], a->angular[2] - b->angular[2]}};
}

static inline void vxp_screw_add(vxp_screw *sum, const vxp_screw *more, double scale) {
    for (int i = 0; i < 3; i++) {
        sum->linear[i] += more->linear[i] * scale;
        sum->angular[i] += more->angular[i] * scale;
    }
}

/* The load on the first node when the second has moved from it by `apart`. */
static inline vxp_screw vxp_spring_pull(const vxp_spring *spring, const vxp_screw *apart) {
    const double *c = spring->center, *m = spring->moments, *turn = apart->angular;
    double shift[3];
    vxp_screw_at(apart, c, shift);
    const double x = shift[0] * spring->stiffness, y = shift[1] * spring->stiffness, z = shift[2] * spring->stiffness;
    return (vxp_screw){{x, y, z},
                       {c[1] * z - c[2] * y + m[0] * turn[0] + m[5] * turn[1] + m[4] * turn[2],
                        c[2] * x - c[0] * z + m[5] * turn[0] + m[1] * turn[1] + m[3] * turn[2],
                        c[0] * y - c[1] * x + m[4] * turn[0] + m[3] * turn[1] + m[2] * turn[2]}};
}

/* Adds springs to a set that may be zeroed. */
void vxp_spring_join(vxp_spring *sum, const vxp_spring *more);

/* Turns a set of springs into its yield, with which the call below undoes the one above. */
void vxp_spring_invert(vxp_spring *spring);

/* A share of the motion at which the springs balance a load. */
static inline vxp_screw vxp_spring_deflect(const vxp_spring *yield, const vxp_screw *load, double share) {
    const double *c = yield->center, *m = yield->moments, *force = load->linear;
    const double x = (load->angular[0] - (c[1] * force[2] - c[2] * force[1])) * share;
    const double y = (load->angular[1] - (c[2] * force[0] - c[0] * force[2])) * share;
    const double z = (load->angular[2] - (c[0] * force[1] - c[1] * force[0])) * share;
    const double turn[3] = {m[0] * x + m[5] * y + m[4] * z, m[5] * x + m[1] * y + m[3] * z,
                            m[4] * x + m[3] * y + m[2] * z};
    const double give = yield->stiffness * share;
    return (vxp_screw){{force[0] * give - (turn[1] * c[2] - turn[2] * c[1]),
                        force[1] * give - (turn[2] * c[0] - turn[0] * c[2]),
                        force[2] * give - (turn[0] * c[1] - turn[1] * c[0])},
                       {turn[0], turn[1], turn[2]}};
}

#endif
