/* A character: an upright capsule that walks on terrain. It runs on the CPU, alike on every machine. */
#ifndef VOXPHYS_MOVER_H
#define VOXPHYS_MOVER_H

#include "base.h"

/* In cells: the most that a mover's lengths may measure, and that one step may travel. Against the whole world, a
 * quarter of the mover's radius counts as a cell. */
#define VXP_MAX_MOVER_CELLS 1024

/* Lengths are in world units. */
typedef struct vxp_mover_desc {
    uint32_t cookie;
    float radius;        /* At least 0.05 cells. Default 0.4. */
    float height;        /* From feet to crown, at least twice the radius. Default 1.8. */
    vxp_vec3 up;         /* Need not be of unit length. Default (0, 1, 0). */
    float step_height;   /* It walks up ledges this high. Default 0.5. */
    float snap_distance; /* While walking, it keeps to ground that drops away by this much. Default 0.5. */
    float max_slope;     /* It cannot walk up or stand on steeper ground. Radians, 0 to 1.5; default 0.87, or 50°. */
    /* A mover with a radius above one cell passes through cells that share no face with another. Default true. */
    bool pass_lone_cells;
    /* For vxp_world_step_mover(). The mover weighs on a body that it stands on with `mass` (default 80), and pushes one
     * that it walks into with up to `push_force` (default 1000). With both at 0 it changes nothing in the world. */
    float mass, push_force;
} vxp_mover_desc;

/* Yours to keep. Start from all zero but the position. */
typedef struct vxp_mover {
    vxp_vec3 position; /* Of the feet, the capsule's lowest point, in world space. */
    /* Units per second. Add gravity and steering before each step, which takes out what the terrain stops. Any speed
     * upwards leaves the ground. */
    vxp_vec3 velocity;
    bool is_grounded;
    vxp_vec3 ground_normal; /* Smoothed. Zero in the air. */
    uint8_t ground_material;
    bool hit_wall, hit_ceiling; /* In the last step. */
    bool is_stuck;              /* It is inside solid, and no free place was found. */
    vxp_terrain ground_terrain; /* Null in the air. */
    vxp_pose ground_pose;       /* Where that terrain was at the last step. Its motion since then carries the mover. */
    /* Of the ground under its feet; `velocity` is relative to it. In the air, vxp_world_step_mover() keeps the level
     * part here, and the mover drifts by it. Set it to zero, and clear `is_grounded`, when you teleport the mover. */
    vxp_vec3 ground_velocity;
    float ground_turn; /* Radians about `up` that the ground turned it by in the last step. Add it to the heading. */
} vxp_mover;

VXP_API vxp_mover_desc vxp_mover_desc_default(void);

/* Carries the mover as its ground has moved, gets it out of any solid, and then moves it by its velocity for `seconds`,
 * against all terrains whose layers share a bit with `mask`. Call it after vxp_world_step(). */
VXP_API vxp_result vxp_world_step_mover(vxp_world *world, const vxp_mover_desc *desc, float seconds, uint64_t mask,
                                        vxp_mover *mover);

/* The same against one terrain, which does not carry the mover and is not pushed. Like a query, it only reads. */
VXP_API vxp_result vxp_mover_step(vxp_world *world, vxp_terrain terrain, const vxp_mover_desc *desc, float seconds,
                                  vxp_mover *mover);

#endif
