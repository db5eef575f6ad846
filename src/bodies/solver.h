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
    float first_speed;    /* The length of `velocity` as the tick began. */
    float pressing;       /* The sum of the impulses along all its normals, in the whole tick. */
} vxp_solver_body;

/* Of two bodies: the first's low part, the second's, and both high parts. */
typedef struct vxp_jacobian {
    vxp_wide parts[3];
} vxp_jacobian;

/* A contact point. Its directions are the normal and two tangents. */
typedef struct vxp_solver_row {
    vxp_jacobian directions[3];
    float impulses[4];       /* In a substep. The last of this array and of the next is unused. */
    float surface_speeds[4]; /* What a side that the host moves adds to the relative velocity. */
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
    /* Before the solver began: that of the island's fastest body, and of its fastest point. The second is infinite if
     * the host moves something against the island. */
    float top_speed, top_point_speed;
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

static inline float vxp_jacobian_dot(const vxp_jacobian *a, const vxp_jacobian *b) {
    const vxp_wide low = vxp_wide_add_product(vxp_wide_mul(a->parts[0], b->parts[0]), a->parts[1], b->parts[1]);
    return vxp_wide_sum(vxp_wide_add_product(low, a->parts[2], b->parts[2]));
}

static inline void vxp_jacobian_add(vxp_jacobian *velocities, const vxp_jacobian *direction, float impulse) {
    const vxp_wide factor = vxp_wide_splat(impulse);
    velocities->parts[0] = vxp_wide_add_product(velocities->parts[0], direction->parts[0], factor);
    velocities->parts[1] = vxp_wide_add_product(velocities->parts[1], direction->parts[1], factor);
    velocities->parts[2] = vxp_wide_add_product(velocities->parts[2], direction->parts[2], factor);
}

static inline vxp_jacobian vxp_join_twists(const vxp_twist *first, const vxp_twist *second) {
    return (vxp_jacobian){{first->low, second->low, vxp_wide_low_halves(first->high, second->high)}};
}

static inline void vxp_split_twists(const vxp_jacobian *both, vxp_twist *first, vxp_twist *second) {
    const vxp_wide zero = vxp_wide_splat(0.0f);
    *first = (vxp_twist){both->parts[0], vxp_wide_low_halves(both->parts[2], zero)};
    *second = (vxp_twist){both->parts[1], vxp_wide_high_halves(both->parts[2], zero)};
}

/* The rows have the owner first. `still` stands in for another side that is no body; its part of each row is zero. */
static inline vxp_solver_body *vxp_body_in_slot(const vxp_bodies *bodies, uint32_t slot, vxp_solver_body *still) {
    return slot != VXP_NO_INSTANCE ? &bodies->solver_bodies.items[slot] : still;
}

static inline void vxp_find_tangents(vxp_vec3 normal, vxp_vec3 tangents[2]) {
    const vxp_vec3 across =
        fabsf(normal.z) < 0.7f ? (vxp_vec3){-normal.y, normal.x, 0.0f} : (vxp_vec3){0.0f, -normal.z, normal.y};
    tangents[0] = vxp_scale(across, 1.0f / vxp_length(across));
    tangents[1] = vxp_cross(normal, tangents[0]);
}

#endif
