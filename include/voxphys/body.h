/* Rigid bodies: terrains that the world moves. They run on the CPU, in vxp_world_step(), and need no GL. A terrain
 * becomes a body through `is_dynamic` in its desc, through vxp_terrain_set_dynamic(), or when it is cut from a terrain
 * with VXP_LOOSE_FALL. Points and vectors are in world space. A call that moves or pushes a body also wakes it. */
#ifndef VOXPHYS_BODY_H
#define VOXPHYS_BODY_H

#include "base.h"

/* The maximum number of contact points between two terrains. */
#define VXP_MAX_CONTACTS 8

typedef struct vxp_body_info {
    float mass;                /* A body with no cells has a mass of 0, and does not move. */
    vxp_vec3 center;           /* The centre of mass. */
    vxp_vec3 linear_velocity;  /* The velocity of the centre of mass, in units per second. */
    vxp_vec3 angular_velocity; /* Radians per second. */
    bool is_asleep;
} vxp_body_info;

typedef enum vxp_body_event_kind {
    VXP_BODY_APPEARED = 0, /* An edit cut the terrain from `parent`. Pieces of VXP_LOOSE_SPLIT are reported too. */
    VXP_BODY_MOVED = 1,    /* Sent in each step in which the body was awake. */
    VXP_BODY_FELL_ASLEEP = 2,
    /* For each of the following events, the world has destroyed the terrain. */
    VXP_BODY_OUT_OF_BOUNDS = 3, /* The body left the box from `body_bounds_min` to `body_bounds_max`. */
    VXP_BODY_OVER_BUDGET = 4,   /* It was a piece, and the world had more than `max_bodies`. */
    VXP_BODY_EMPTIED = 5        /* It was a piece, and edits removed its last cell. */
} vxp_body_event_kind;

/* The fields describe the terrain at the time of the event. */
typedef struct vxp_body_event {
    vxp_body_event_kind kind;
    vxp_terrain terrain;
    vxp_terrain parent; /* Null unless `kind` is VXP_BODY_APPEARED. */
    uint64_t key;
    void *user_data;
    vxp_pose pose;
    uint64_t cells; /* The number of solid cells. */
} vxp_body_event;

/* A body hit something faster than the world's `impact_speed`. */
typedef struct vxp_body_impact {
    vxp_terrain body;
    vxp_terrain terrain;   /* The terrain or body that was hit, or null. */
    vxp_collider collider; /* The collider that was hit, or null. */
    vxp_vec3 point;
    vxp_vec3 normal;      /* A unit vector that points towards `body`. */
    float speed;          /* The speed of the collision along the normal. */
    float impulse;        /* The impulse between the objects in that tick, in mass times units per second. */
    uint8_t materials[2]; /* The materials of `body` and of the other object at the point. */
} vxp_body_impact;

typedef struct vxp_body_events {
    const vxp_body_event *events; /* In the order in which they happened. */
    size_t event_count;
    const vxp_body_impact *impacts;
    size_t impact_count;
} vxp_body_events;

typedef struct vxp_body_stats {
    uint32_t bodies, asleep;
    uint32_t contacts; /* The contact points that were solved in the last tick. */
    /* Totals since the world was created: the bodies that the world removed, their cells, and the ticks in which no
     * body moved because memory ran out. */
    uint64_t removed_bodies, removed_cells, stalled_ticks;
} vxp_body_stats;

typedef struct vxp_contact {
    vxp_vec3 point;       /* Midway between the surfaces. */
    vxp_vec3 normal;      /* A unit vector that points from `b` towards `a`. */
    float separation;     /* Negative where the terrains overlap. */
    uint8_t materials[2]; /* The materials of `a` and `b`. */
} vxp_contact;

/* True makes a terrain a body, with the velocity at which the host was moving it. False stops a body where it is. */
VXP_API vxp_result vxp_terrain_set_dynamic(vxp_world *world, vxp_terrain terrain, bool is_dynamic);
VXP_API vxp_result vxp_terrain_set_collision_mask(vxp_world *world, vxp_terrain terrain, uint64_t mask);

/* The vxp_body_ functions reject a terrain that is not a body. */
VXP_API vxp_result vxp_body_get_info(vxp_world *world, vxp_terrain body, vxp_body_info *info);
VXP_API vxp_result vxp_body_set_velocity(vxp_world *world, vxp_terrain body, vxp_vec3 linear, vxp_vec3 angular);

/* Changes the velocities immediately. */
VXP_API vxp_result vxp_body_apply_impulse(vxp_world *world, vxp_terrain body, vxp_vec3 impulse, vxp_vec3 point);

/* Forces and torques add up, and act during the next step. For a lasting effect, apply them before every step. */
VXP_API vxp_result vxp_body_apply_force(vxp_world *world, vxp_terrain body, vxp_vec3 force, vxp_vec3 point);
VXP_API vxp_result vxp_body_apply_torque(vxp_world *world, vxp_terrain body, vxp_vec3 torque);

/* Returns what happened during the last step, and in the edits before it. The arrays are valid until the next step. A
 * terrain that they name may have been destroyed since. */
VXP_API vxp_result vxp_world_get_body_events(vxp_world *world, vxp_body_events *events);
VXP_API vxp_result vxp_world_get_body_stats(vxp_world *world, vxp_body_stats *stats);

/* For games with their own physics engine. Finds the points where any two terrains overlap or are within 0.3 cells of
 * each other, and where `a` would hit `b` if it moved by `translation`, which may be zero. `contacts` must have room
 * for VXP_MAX_CONTACTS. The function caches data in the terrains, so only one thread at a time may call it. */
VXP_API vxp_result vxp_terrain_get_contacts(vxp_world *world, vxp_terrain a, vxp_terrain b, vxp_vec3 translation,
                                            vxp_contact *contacts, size_t *count);

#endif
