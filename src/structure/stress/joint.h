/* A joint is some cell faces in one plane: a bond, or a cut through a node. The force on its faces varies linearly
 * across it, as in a beam. */
#ifndef VXP_STRESS_JOINT_H
#define VXP_STRESS_JOINT_H

#include "base/material.h"
#include "structure/stress/block.h"
#include "structure/stress/springs.h"

typedef struct vxp_joint {
    int axis;
    vxp_ivec3 corner; /* Of the section, counted from the origin of the springs. */
    uint64_t section;
} vxp_joint;

/* The pull on a face along the axis, at a point counted in columns and rows from the section's corner. */
typedef struct vxp_pull_plane {
    double at_corner, per_column, per_row;
} vxp_pull_plane;

/* A cell at the edge of a section, and the pull at its outer corner. */
typedef struct vxp_fibre {
    int32_t column, row;
    double pull;
} vxp_fibre;

/* Loads as shares of the strengths. A joint holds in tension if either of the first two is below 1. */
typedef struct vxp_joint_stress {
    double pulled, opened, pressed, slid;
    vxp_fibre least, most;
} vxp_joint_stress;

/* Its nodes are left to the caller. */
vxp_spring vxp_joint_spring(const vxp_joint *joint);

/* `stretch` is the motion of the side that lies further along the axis, less that of the other. */
vxp_pull_plane vxp_joint_plane(const vxp_joint *joint, const vxp_screw *stretch);
vxp_joint_stress vxp_judge_joint(const vxp_joint *joint, const vxp_screw *stretch, const vxp_strengths *strengths);

/* Of a joint that has opened on one side. `offset` is that of the thrust, from 0 in the middle to 1 at the edge. */
double vxp_opened_ratio(double offset, double mean_pressure, double compressive);

/* At the corner of a cell that is pulled most, or with a negative `sign` least. */
static inline double vxp_corner_pull(vxp_pull_plane plane, int32_t column, int32_t row, double sign) {
    return plane.at_corner + plane.per_column * (column + (plane.per_column * sign > 0.0)) +
           plane.per_row * (row + (plane.per_row * sign > 0.0));
}

static inline double vxp_joint_ratio(const vxp_joint_stress *stress) {
    const double parted = VXP_MIN(stress->pulled, stress->opened), crushed = VXP_MAX(stress->pressed, stress->slid);
    return VXP_MAX(parted, crushed);
}

#endif
