/* Rigid bodies: terrains that the world moves. They run on the CPU, in vxp_world_step(), and need no GL.
 * A terrain is a body if its desc had `is_dynamic`, or if it was cut from a terrain with VXP_LOOSE_FALL.
 * Points and vectors are in world space. A call that moves or pushes a body also wakes it. */
#ifndef VOXPHYS_BODY_H
#define VOXPHYS_BODY_H

#include "base.h"

/* The most contact points between two terrains. */
#define VXP_MAX_CONTACTS 8

typedef struct vxp_body_info {
    float mass;                /* 0 while it has no cells, and then it does not move. */
    vxp_vec3 center;           /* Of mass. */
    vxp_vec3 linear_velocity;  /* Of the centre of mass, in units per second. */
    vxp_vec3 angular_velocity; /* Radians per second. */
    bool is_asleep;
} vxp_body_info;

typedef enum vxp_body_event_kind {
    VXP_BODY_APPEARED = 0, /* An edit cut it from `parent`. Pieces of VXP_LOOSE_SPLIT are reported too. */
    VXP_BODY_MOVED = 1,    /* Once a step for each body that is awake, and before it falls asleep. */
    VXP_BODY_FELL_ASLEEP = 2,
    /* With each of these the world has destroyed the terrain. */
    VXP_BODY_OUT_OF_BOUNDS = 3, /* It left the world's `body_bounds`. */
    VXP_BODY_OVER_BUDGET = 4,   /* It was a piece, and the world had more than `max_bodies`. */
    VXP_BODY_EMPTIED = 5        /* It was a piece, and edits removed its last cell. */
} vxp_body_event_kind;

/* The terrain as it was when this happened. */
typedef struct vxp_body_event {
    vxp_body_event_kind kind;
    vxp_terrain terrain;
    vxp_terrain parent; /* Null unless it appeared. */
    uint64_t key;
    void *user_data;
    vxp_pose pose;
    uint64_t cells; /* Solid ones. */
} vxp_body_event;

/* A body hit something faster than the world's `impact_speed`. */
typedef struct vxp_body_impact {
    vxp_terrain body;
    vxp_terrain terrain;   /* What it hit: a terrain, which may be another body, */
    vxp_collider collider; /* or a collider. The other handle is null. */
    vxp_vec3 point;
    vxp_vec3 normal;      /* Unit length, towards `body`. */
    float speed;          /* At which they met, along the normal. */
    float impulse;        /* Between the two during that tick, in mass times units per second. */
    uint8_t materials[2]; /* Of `body` and of the other, at the point. */
} vxp_body_impact;

typedef struct vxp_body_events {
    const vxp_body_event *events; /* In the order in which they happened. */
    size_t event_count;
    const vxp_body_impact *impacts;
    size_t impact_count;
} vxp_body_events;

typedef struct vxp_body_stats {
    uint32_t bodies, asleep;
    uint32_t contacts; /* Points that the solver had in the last tick. */
    /* Since the world was created: the bodies that it removed, with their cells; and the ticks in which no body moved,
     * because memory ran out. */
    uint64_t removed_bodies, removed_cells, stalled_ticks;
} vxp_body_stats;

typedef struct vxp_contact {
    vxp_vec3 point;       /* Midway between the surfaces. */
    vxp_vec3 normal;      /* Unit length, from `b` towards `a`. */
    float separation;     /* Negative where they overlap. */
    uint8_t materials[2]; /* Of `a` and of `b`. */
} vxp_contact;

/* Makes a terrain a body, with the velocity that the host was moving it at; or stops a body where it is. */
VXP_API vxp_result vxp_terrain_set_dynamic(vxp_world *world, vxp_terrain terrain, bool is_dynamic);
VXP_API vxp_result vxp_terrain_set_collision_mask(vxp_world *world, vxp_terrain terrain, uint64_t mask);

/* These refuse a terrain that is no body. */
VXP_API vxp_result vxp_body_get_info(vxp_world *world, vxp_terrain body, vxp_body_info *info);
VXP_API vxp_result vxp_body_set_velocity(vxp_world *world, vxp_terrain body, vxp_vec3 linear, vxp_vec3 angular);

/* Changes the velocities at once. */
VXP_API vxp_result vxp_body_apply_impulse(vxp_world *world, vxp_terrain body, vxp_vec3 impulse, vxp_vec3 point);

/* These act during the next step, and add up. Call them before every step for as long as they are to act. */
VXP_API vxp_result vxp_body_apply_force(vxp_world *world, vxp_terrain body, vxp_vec3 force, vxp_vec3 point);
VXP_API vxp_result vxp_body_apply_torque(vxp_world *world, vxp_terrain body, vxp_vec3 torque);

/* What happened during the last step, and in the edits before it. The arrays are valid until the next step. A terrain
 * that they name may have been destroyed since. */
VXP_API vxp_result vxp_world_get_body_events(vxp_world *world, vxp_body_events *events);
VXP_API vxp_result vxp_world_get_body_stats(vxp_world *world, vxp_body_stats *stats);

/* For games with their own physics engine: where two terrains of any kind overlap or are within 0.3 cells of each
 * other, and where `a` would hit `b` if it moved by `translation`, which may be zero. `contacts` has room for
 * VXP_MAX_CONTACTS. It keeps data in the terrains, so unlike a query it is for one thread at a time. */
VXP_API vxp_result vxp_terrain_get_contacts(vxp_world *world, vxp_terrain a, vxp_terrain b, vxp_vec3 translation,
                                            vxp_contact *contacts, size_t *count);

#endif
