/* Point and spot lights for a draw, and the flashes of explosions. */
#ifndef VOXPHYS_LIGHT_H
#define VOXPHYS_LIGHT_H

#include "base.h"

#define VXP_MAX_LIGHTS 256
/* Flashes do not count towards VXP_MAX_LIGHTS. When this many are active, a new flash replaces the oldest. */
#define VXP_MAX_FLASHES 32
/* As both angles of a light, this makes it a point light. It is pi. */
#define VXP_ALL_AROUND 3.14159265f

/* At the distance d, a surface that faces the light receives
 *
 *     in 3D: color * (1 - (d / range)^4)^2 / (d^2 + radius^2)
 *     in 2D: color * (1 - (d / range)^2)^2, where d is measured in the XY plane.
 *
 * A light of 1 shows a surface in its own colour. */
typedef struct vxp_light {
    uint32_t cookie;
    vxp_vec3 position; /* Default: the origin. */
    float color[3];    /* Linear, 0 or more. Default (1, 1, 1). */
    float range;       /* The light ends at this distance, in units. Shorter ranges cost less. Default 10. */
    /* The size of the source, in units. Cells within it cast no shadow, so a light can sit inside a glowing bulb. In
     * 2D a larger radius gives softer shadows. Default 0.1. */
    float radius;
    vxp_vec3 direction; /* The direction of a spot light. The library normalizes it. Default (0, -1, 0). */
    /* The light is full up to the inner angle from `direction`, and fades to zero at the outer angle. In radians, from
     * 0 to VXP_ALL_AROUND, which is the default of both. */
    float inner_angle, outer_angle;
    bool casts_shadows; /* Terrains and bodies block the light. Default true. */
} vxp_light;

/* A flash is a point light at the centre of an explosion. Its size depends on the explosion's `push_radius`, and an
 * explosion whose `push_radius` is 0 has no flash. */
typedef struct vxp_flash_desc {
    uint32_t cookie;
    /* The initial intensity. In 3D it is measured at twice the distance `push_radius`, and in 2D at the centre. Linear,
     * 0 to 1,000. Default (2, 1.1, 0.45). */
    float color[3];
    float reach;    /* The light's range as a multiple of `push_radius`, 1 to 100. Default 4. */
    float duration; /* The fading time in seconds of game time, up to 1,000. 0 turns flashes off. Default 0.4. */
} vxp_flash_desc;

VXP_API vxp_light vxp_light_default(void);
VXP_API vxp_flash_desc vxp_flash_desc_default(void);

/* Gives each later explosion a flash, including replayed explosions. A new world has no flashes. Renderers that have
 * lights show them. Neither the setting nor the flashes are saved. */
VXP_API vxp_result vxp_world_set_flash(vxp_world *world, const vxp_flash_desc *desc);

/* Returns the active flashes, as 3D lights for the host's own shaders. Writes up to `capacity` of them, newest first,
 * and sets `*count` to the number written. */
VXP_API vxp_result vxp_world_get_flashes(vxp_world *world, vxp_light *lights, size_t capacity, size_t *count);

#endif
