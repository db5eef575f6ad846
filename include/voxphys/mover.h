/* A character controller: an upright capsule that walks on terrain. It runs on the CPU, and gives the same results on
 * every machine. */
#ifndef VOXPHYS_MOVER_H
#define VOXPHYS_MOVER_H

#include "base.h"

/* The limit, in cells, of a mover's lengths and of its move in one step. For vxp_world_step_mover(), a quarter of the
 * mover's radius counts as a cell. */
#define VXP_MAX_MOVER_CELLS 1024

/* Lengths are in world units. */
typedef struct vxp_mover_desc {
    uint32_t cookie;
    float radius;        /* At least 0.05 cells. Default 0.4. */
    float height;        /* The total height, which is at least twice the radius. Default 1.8. */
    vxp_vec3 up;         /* The library normalizes it. Default (0, 1, 0). */
    float step_height;   /* The highest ledge that the mover walks up. Default 0.5. */
    float snap_distance; /* While it walks, the mover follows ground that drops by up to this much. Default 0.5. */
    float max_slope; /* The steepest ground that it can walk up or stand on. Radians, 0 to 1.5; default 0.87, or 50°. */
    /* A mover with a radius above one cell passes through cells that share no face with another. Default true. */
    bool pass_lone_cells;
    /* For vxp_world_step_mover(). The weight of `mass` (default 80) acts on a body that the mover stands on. The mover
     * pushes a body that it walks into with up to `push_force` (default 1000). If both are 0, the mover changes nothing
     * in the world. */
    float mass, push_force;
} vxp_mover_desc;

/* The mover's state, which you store. Start with all fields zero, except for the position. */
typedef struct vxp_mover {
    vxp_vec3 position; /* The position of the capsule's lowest point, in world space. */
    /* Units per second. Add gravity and steering before each step. The step removes the part that the terrain blocks.
     * Any upward speed makes the mover leave the ground. */
    vxp_vec3 velocity;
    bool is_grounded;
    vxp_vec3 ground_normal; /* Smoothed. Zero in the air. */
    uint8_t ground_material;
    bool hit_wall, hit_ceiling; /* In the last step. */
    bool is_stuck;              /* The mover is inside solid cells, and found no free position. */
    vxp_terrain ground_terrain; /* Null in the air. */
    uint64_t ground_key;        /* That terrain's key, by which a saved mover finds its ground again after a load. */
    vxp_pose ground_pose;       /* That terrain's pose in the last step. Its motion since then carries the mover. */
    /* The velocity of the ground under the mover. `velocity` is relative to it. In the air, vxp_world_step_mover()
     * keeps its horizontal part, and adds that to the mover's motion. When you teleport the mover, set this to zero and
     * clear `is_grounded`. */
    vxp_vec3 ground_velocity;
    float ground_turn; /* The ground's rotation about `up` in the last step, in radians. Add it to the heading. */
} vxp_mover;

VXP_API vxp_mover_desc vxp_mover_desc_default(void);

/* Carries the mover with its ground, moves it out of any solid cells, and then moves it by its velocity for `seconds`.
 * It collides with all terrains whose layers share a bit with `mask`. Call this after vxp_world_step(). */
VXP_API vxp_result vxp_world_step_mover(vxp_world *world, const vxp_mover_desc *desc, float seconds, uint64_t mask,
                                        vxp_mover *mover);

/* Does the same for one terrain, which does not carry the mover and is not pushed. Like a query, it does not change the
 * world. */
VXP_API vxp_result vxp_mover_step(vxp_world *world, vxp_terrain terrain, const vxp_mover_desc *desc, float seconds,
                                  vxp_mover *mover);

#endif
