/* The interface between C and the kernels of a tick. */
#ifndef VXP_SHADERS_TICK_SHARED_H
#define VXP_SHADERS_TICK_SHARED_H

#include "debris/pool_shared.h"
#include "depth/depth_shared.h"
#include "field/grid_shared.h"

#define MAX_GRIDS 6
#define MAX_VIEWS 4
#define MAX_COLLIDERS 32
#define MAX_FORCES 16
#define MAX_WAKE_BOXES 32

/* Texture units: all 16 that GL 4.3 promises. A view's unit has its tiles or its surface, as the kernel needs. */
#define TICK_OFFSETS 0
#define TICK_CELLS 6
#define TICK_VIEWS 12

#define COLLIDE_GROUP 64u

/* What the solver tells the collide kernel. The top two bytes are the octahedral normal of the plane. */
#define VERDICT_AT_REST 1u
#define VERDICT_FIRM 2u /* It lies on something that does not move. */
#define VERDICT_ON_PLANE 4u
#define VERDICT_ON_DEPTH 8u
#define VERDICT_BEARERS_SHIFT 4 /* How many particles it lies on. */

/* Where an obstacle stood when the tick began. */
SHARED_STRUCT(Earlier) {
    f32x4 position; /* w: 1 if it has moved since. */
    f32x4 rotation;
};

SHARED_STRUCT(View) {
    Camera camera;
    f32 thickness;
    u32 material, pad0, pad1;
};

/* A box with rounded corners, which covers spheres and capsules too; or a plane. */
SHARED_STRUCT(Collider) {
    f32x4 position; /* w: the rounding. */
    f32x4 rotation;
    Earlier earlier;
    f32 half_x, half_y, half_z;
    i32 material; /* Negative for a plane. */
};

SHARED_STRUCT(Force) {
    f32x4 position; /* w: 1 / radius. */
    f32x4 vector;   /* w: strength. */
    u32 kind;       /* A vxp_force_kind. */
    f32 wave_number, phase, pad0;
};

SHARED_STRUCT(WakeBox) {
    f32x4 low; /* w: 1 to wake sleepers on depth surfaces for good, rather than only check them. */
    f32x4 high;
};

SHARED_STRUCT(TickParams) {
    f32x4 gravity; /* w: the tick's length. */
    /* With drag, after a tick: v' = decay v + carry a, and x' = x + carry v + drop a. */
    f32 decay, carry, drop, contact_size;
    f32 restitution, friction, event_speed;
    f32 quiet_speed; /* A slower impact is no event, and sets off no style. */
    u32 tick, is_2d, has_new_depth, max_cells;
    i32 grid_count, view_count, collider_count, force_count;
    i32 wake_count;
    u32 chunk_count;
    u32 has_impact_styles; /* Whether any style kills, sticks or spawns. */
    u32 pad1;
    Grid grids[MAX_GRIDS];
    Earlier earlier_grids[MAX_GRIDS];
    View views[MAX_VIEWS];
    Force forces[MAX_FORCES];
    WakeBox wake_boxes[MAX_WAKE_BOXES];
    Collider colliders[MAX_COLLIDERS];
};

#endif
