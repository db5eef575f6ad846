/* The state of a world's bodies, for the files of this folder.
 *
 * A tick predicts where each awake body will go, finds its contacts along that path, groups the bodies into islands,
 * solves each island, and moves the bodies. Awake bodies are always taken in the order of their creation, and workers
 * write only to the bodies of their own task, so the result is the same with any number of them. */
#ifndef VXP_BODIES_STATE_H
#define VXP_BODIES_STATE_H

#include "bodies/bodies.h"
#include "bodies/collision.h"

#include <stdlib.h>

/* A body and an instance whose boxes overlap. The body owns it; of two awake bodies, the newer. */
typedef struct vxp_pair {
    uint64_t other_order;
    uint32_t other;      /* Its instance. In a sleeping body's pair, that may have been removed since. */
    bool owner_is_first; /* Of the manifold's sides. */
    /* Of this tick: the fastest approach at a point that was pushed, which point that was, and all points' impulse. */
    uint8_t impact_point;
    float impact_speed, impulse;
    vxp_manifold manifold;
} vxp_pair;

/* Where an instance is as bodies begin to advance, and where it is expected to end. */
typedef struct vxp_path {
    vxp_pose start, end;
    vxp_vec3 center; /* Its pivot at the start. */
    vxp_vec3 linear_velocity, angular_velocity;
} vxp_path;

/* The solver scales velocities by the square root of the mass, so that every body looks alike to it. */
typedef struct vxp_inertia {
    float mass, root_mass; /* 0 for a body with no cells. */
    /* In the body's space: from an angular velocity to the scaled one, and back. A 2D body turns only about its z. */
    vxp_mat3 to_scaled, from_scaled;
} vxp_inertia;

struct vxp_body_state {
    vxp_terrain_state *terrain;
    uint64_t order;
    uint32_t all_at, awake_at; /* Its places in the lists. The second is VXP_NO_INSTANCE while it is not awake. */
    vxp_inertia inertia;

    /* What a snapshot keeps. */
    vxp_vec3 center; /* Of mass. The terrain's pose is derived from it, so that rounding does not add up. */
    vxp_quat rotation;
    vxp_vec3 linear_velocity, angular_velocity;
    vxp_vec3 force, torque;
    bool is_piece;
    bool is_disturbed;       /* Cells or materials changed near it, so no manifold of it may be reused. */
    uint32_t substeps;       /* Of its island in the last tick. */
    int32_t calm_periods;    /* -1 until a whole period begins. */
    vxp_pose calm_pose;      /* As the period began. */
    float drift, last_drift; /* The farthest from that, in this period and in the one before. */
    uint64_t island_order;   /* While it sleeps: the order of the oldest body of its island. */
    vxp_pair *pairs;         /* By the other's order. */
    uint32_t pair_count;
    size_t pair_capacity;

    vxp_body_state *next_asleep; /* The bodies of a sleeping island form a ring. NULL unless it sleeps. */

    /* Valid during a tick. */
    vxp_path path;
    vxp_velocities before_impact;
    vxp_bounds reach_bounds; /* Around all that it may touch. */
    uint32_t round;          /* 0, or the round of contact search that it joined on being woken. */
    uint32_t pairs_done;     /* Or VXP_NO_INSTANCE before its pairs are listed. */
    bool touches_sleeper, touches_moving, has_impact, needs_sweep;
};

/* A growing array. */
#define VXP_LIST(type)                                                                                                 \
    struct {                                                                                                           \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                          \
        size_t count, capacity;                                                                                        \
    }

#define VXP_RESERVE(world, list, needed)                                                                               \
    vxp_reserve(world, (void *)&(list).items, &(list).capacity, needed,                                                \
                sizeof((list).items[0])) /* NOLINT(bugprone-sizeof-expression) */

typedef struct vxp_body_news {
    VXP_LIST(vxp_body_event) events;
    VXP_LIST(vxp_body_impact) impacts;
} vxp_body_news;

/* A body and a pair of it with contact points. */
typedef struct vxp_link {
    vxp_body_state *owner;
    vxp_pair *pair;
    uint32_t slots[2]; /* Of the owner and the other; VXP_NO_INSTANCE if that is no body. */
    uint32_t row_count, first_row;
} vxp_link;

/* Bodies that touch, directly or through others. They are solved together, and sleep together. */
typedef struct vxp_body_island {
    uint32_t first_body, body_count, first_link, link_count;
    uint32_t substeps;
} vxp_body_island;

typedef struct vxp_bodies {
    VXP_LIST(vxp_body_state *) all;
    VXP_LIST(vxp_body_state *) awake; /* It has room for all. */
    VXP_LIST(vxp_body_state *) spare; /* Reserved states. */
    bool is_sorted;                   /* `awake` is in the order of creation. */
    size_t piece_count;
    bool has_empty_piece, has_ticked;
    vxp_plain_tiles plain_tiles;
    uint64_t cell_cursor; /* The changes of cells that have been followed. */
    uint32_t material_revision;
    vxp_vec3 gravity;
    vxp_body_news pending, published;
    size_t earlier_impacts; /* How many were pending as the last tick began. */
    vxp_body_stats stats;

    /* The part of the tick that bodies are advancing through. */
    float seconds, first_share, last_share;

    VXP_LIST(vxp_body_island) islands;
    VXP_LIST(vxp_body_state *) members; /* The awake bodies: by place while contacts are found, then by island. */
    VXP_LIST(vxp_link) links;           /* By island. */
    VXP_LIST(vxp_link) unsorted_links;
    VXP_LIST(vxp_body_load) loads;
    VXP_LIST(uint32_t) numbers; /* Scratch. */
    VXP_LIST(struct vxp_solver_body) solver_bodies;
    VXP_LIST(struct vxp_solver_row) rows;
} vxp_bodies;

/* bodies.c */
void vxp_body_link(vxp_world *world, vxp_body_state *body, vxp_terrain_state *terrain);
void vxp_body_remove(vxp_world *world, vxp_body_state *body);
void vxp_body_measure(vxp_world *world, vxp_body_state *body);
void vxp_body_update_mass(vxp_world *world, vxp_body_state *body);
void vxp_body_take_pose(const vxp_world *world, vxp_body_state *body);
vxp_result vxp_bodies_reserve_events(vxp_world *world, size_t more_bodies);
void vxp_bodies_validate(const vxp_world *world);

/* Calls `task(context, first, count)` for parts of `count` items, of `grain` items each, on the host's workers. */
typedef void vxp_range_task(void *context, uint32_t first, uint32_t count);
void vxp_run_tasks(const vxp_world *world, vxp_range_task *task, void *context, size_t count, uint32_t grain);

/* changes.c */
void vxp_bodies_hear(vxp_world *world, uint32_t index, uint8_t change);
void vxp_bodies_disturb(vxp_world *world, vxp_bounds bounds);

/* sleep.c */
void vxp_body_wake(vxp_world *world, vxp_body_state *body);
void vxp_body_set_awake(vxp_world *world, vxp_body_state *body, bool is_awake);
void vxp_body_track_calm(const vxp_world *world, vxp_body_state *body);
void vxp_islands_sleep(vxp_world *world);

/* neighbors.c. The first list is for workers: it leaves out the bodies that need more room. Both set `pairs_done`. */
bool vxp_can_collide(const vxp_instance *body, const vxp_instance *other);
void vxp_bodies_list_pairs(const vxp_world *world, vxp_body_state *const *bodies, uint32_t count);
vxp_result vxp_body_list_pairs(vxp_world *world, vxp_body_state *body);

/* pairs.c */
vxp_path vxp_path_of(const vxp_world *world, const vxp_instance *instance);
vxp_result vxp_bodies_wake_pushed(vxp_world *world);
vxp_result vxp_bodies_find_contacts(vxp_world *world);
void vxp_body_stop_at_walls(vxp_world *world, vxp_body_state *body);

/* locality.c */
void vxp_order_by_place(vxp_body_state *const *bodies, size_t count, vxp_body_state **ordered);

/* islands.c and solve.c */
vxp_result vxp_islands_build(vxp_world *world);
vxp_result vxp_islands_solve(vxp_world *world);

/* motion.c */
vxp_vec3 vxp_limit_length(vxp_vec3 vector, float limit);
void vxp_body_push(vxp_body_state *body, vxp_vec3 impulse, vxp_vec3 angular_impulse);
void vxp_body_limit_velocity(const vxp_world *world, vxp_body_state *body);
vxp_vec3 vxp_body_in_plane(const vxp_body_state *body, vxp_vec3 vector);
vxp_vec3 vxp_body_spin_from(const vxp_body_state *body, vxp_vec3 angular_impulse);
vxp_vec3 vxp_body_acceleration(const vxp_world *world, const vxp_body_state *body);
void vxp_body_predict(const vxp_world *world, vxp_body_state *body);
void vxp_body_fly(const vxp_world *world, vxp_body_state *body);
void vxp_body_turn(vxp_body_state *body, vxp_vec3 turn);

/* control.c. A force on a body that sleeps is dropped. */
void vxp_body_strike(vxp_world *world, vxp_body_state *body, vxp_vec3 impulse, vxp_vec3 angular_impulse);
void vxp_body_add_force(vxp_body_state *body, vxp_vec3 force, vxp_vec3 torque);

/* events.c */
void vxp_bodies_report(vxp_world *world, vxp_body_event_kind kind, const vxp_terrain_state *terrain);
void vxp_bodies_report_impacts(vxp_world *world);
void vxp_bodies_remove_unwanted(vxp_world *world);

static inline vxp_instance *vxp_body_instance(const vxp_world *world, const vxp_body_state *body) {
    return vxp_instance_at(world, body->terrain->instance);
}

static inline bool vxp_is_moved_by_host(const vxp_instance *instance) {
    return instance->body == NULL && !vxp_pose_equal(instance->motion.earlier_pose, instance->motion.tick_pose);
}

static inline bool vxp_body_is_awake(const vxp_body_state *body) {
    return body->awake_at != VXP_NO_INSTANCE;
}

static inline vxp_pose vxp_body_pose(const vxp_world *world, const vxp_body_state *body) {
    return (vxp_pose){vxp_sub(body->center, vxp_rotate(body->rotation, vxp_body_instance(world, body)->desc.pivot)),
                      body->rotation};
}

/* Of `pose`, in the space of `base`. */
static inline vxp_pose vxp_pose_within(vxp_pose base, vxp_pose pose) {
    return (vxp_pose){vxp_pose_unapply(base, pose.position),
                      vxp_quat_multiply(vxp_quat_inverse(base.rotation), pose.rotation)};
}

#endif
