/* The initial motion and life of new debris. Edits, explosions, shattering and emitters all take a launch desc. */
#ifndef VOXPHYS_LAUNCH_H
#define VOXPHYS_LAUNCH_H

#include "base.h"

/* A life, in seconds, that never ends. */
#define VXP_FOREVER 1.0e30f

typedef struct vxp_launch_desc {
    uint32_t cookie;
    vxp_pool pool;     /* Receives the debris. Required. */
    vxp_vec3 velocity; /* Given to every particle, in units per second. Default zero. */
    /* An extra speed away from the centre of the edit, impact or emitter. Units per second; default 2 to 6. */
    vxp_range speed;
    float scatter;  /* 0 points that speed straight outwards, and 1 in a random direction. Default 0.3. */
    vxp_range spin; /* Radians per second, about a random axis. Default 0 to 10. */
    /* Seconds, up to 100,000 and 4 million ticks; or VXP_FOREVER as both min and max. Default 6 to 10. */
    vxp_range life;
    uint32_t style; /* The number of the pool's style for this debris. Default 0. */
    uint32_t tag;   /* Your own number, which events and reads return. Default 0. */
    /* The fraction, 0 to 1, of a moving terrain's or emitter's velocity that its debris inherits, including the
     * velocity from rotation. Default 0. */
    float inherit_motion;
} vxp_launch_desc;

VXP_API vxp_launch_desc vxp_launch_desc_default(void);

#endif
