/* How new debris sets off. Edits, explosions, shattering and emitters all take one of these. */
#ifndef VOXPHYS_LAUNCH_H
#define VOXPHYS_LAUNCH_H

#include "base.h"

/* A life, in seconds, that never ends. */
#define VXP_FOREVER 1.0e30f

typedef struct vxp_launch_desc {
    uint32_t cookie;
    vxp_pool pool;     /* Receives the debris. Required. */
    vxp_vec3 velocity; /* Given to every particle, in units per second. Default zero. */
    vxp_range speed;   /* Added away from the centre of the edit, hit or emitter. Units per second; default 2 to 6. */
    float scatter;     /* 0 sends that speed straight outwards, 1 in any direction. Default 0.3. */
    vxp_range spin;    /* Radians per second, about a random axis. Default 0 to 10. */
    vxp_range life;    /* Seconds, up to 100,000 and 4 million ticks; or VXP_FOREVER in both. Default 6 to 10. */
    uint32_t style;    /* Which of the pool's styles the debris has. Default 0. */
    uint32_t tag;      /* Yours: it comes back in events and reads. Default 0. */
    /* The share, 0 to 1, of a moving terrain's or emitter's velocity that its debris takes over, turning included.
     * Default 0. */
    float inherit_motion;
} vxp_launch_desc;

VXP_API vxp_launch_desc vxp_launch_desc_default(void);

#endif
