/* A character: an upright capsule that walks on a terrain. It runs on the CPU, alike on every machine. */
#ifndef VOXPHYS_MOVER_H
#define VOXPHYS_MOVER_H

#include "base.h"

/* In cells: the most that a mover's lengths may measure, and that one step may travel. */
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
} vxp_mover;

VXP_API vxp_mover_desc vxp_mover_desc_default(void);

/* Gets the mover out of any solid, then moves it by its velocity for `seconds`. */
VXP_API vxp_result vxp_mover_step(vxp_world *world, vxp_terrain terrain, const vxp_mover_desc *desc, float seconds,
                                  vxp_mover *mover);

#endif
