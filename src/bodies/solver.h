/* The contact solver: substeps with one pass of soft constraints and one of relaxation each.
 *
 * Velocities are scaled by the square root of each body's mass and inertia. A contact's three directions are then rows
 * of twelve numbers that serve both to read a velocity and to apply an impulse. */
#ifndef VXP_BODIES_SOLVER_H
#define VXP_BODIES_SOLVER_H

#include "bodies/state.h"
#include "bodies/wide.h"

/* Three linear and three angular parts, and two zeros. */
typedef struct vxp_twist {
    vxp_wide low, high;
} vxp_twist;

typedef struct vxp_solver_body {
    vxp_twist velocity, moved;
    vxp_twist gain;       /* From gravity and forces, in a substep. */
    vxp_twist unhindered; /* The velocity that this substep would have had without contacts. */
} vxp_solver_body;

/* Of two bodies: the first's low part, the second's, and both high parts. */
typedef struct vxp_jacobian {
    vxp_wide parts[3];
} vxp_jacobian;

/* A contact point. Its directions are the normal and two tangents. */
typedef struct vxp_solver_row {
    vxp_jacobian directions[3];
    float impulses[3];       /* In a substep. */
    float surface_speeds[3]; /* What a side that the host moves adds to the relative velocity. */
    float separation, normal_mass, tangent_mass, friction;
    float approach;      /* The speed along the normal before the solver began; negative if they were closing. */
    float total_impulse; /* Along the normal, in all substeps. */
    float max_push;      /* VXP_MAX_PUSH_SPEED in world units. */
    vxp_vec3 normal;
} vxp_solver_row;

/* One island during one of its stages. */
typedef struct vxp_solving {
    const vxp_world *world;
    uint32_t substeps, substep;
    float seconds; /* Of a substep. */

} vxp_solving;

/* A stage works on a range of the world's members or links. */
typedef void vxp_solver_stage(const vxp_solving *solving, uint32_t first, uint32_t count);

vxp_solver_stage vxp_load_bodies, vxp_move_bodies, vxp_start_substep, vxp_store_bodies;
vxp_solver_stage vxp_prepare_links, vxp_solve_links, vxp_relax_links, vxp_finish_links;

/* The links of a large island, ordered so that the tasks of a phase share no body. The last phase has one task. */
enum { VXP_PARTS = 16, VXP_PHASES = 4 };
typedef struct vxp_partition {
    uint32_t starts[VXP_PHASES * VXP_PARTS + 1];
} vxp_partition;

/* Reorders the island's links. It needs VXP_PHASES `numbers` for each awake body, and one for each link. */
void vxp_partition_island(vxp_bodies *bodies, const vxp_body_island *island, vxp_partition *partition);

#endif
