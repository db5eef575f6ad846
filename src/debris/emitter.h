#ifndef VXP_DEBRIS_EMITTER_H
#define VXP_DEBRIS_EMITTER_H

#include "debris/pool.h"

typedef struct vxp_emitter_state {
    vxp_emit_desc desc;
    vxp_launch_desc launch;
    float rate;
    double owed; /* The part of a particle that earlier ticks left over. */
} vxp_emitter_state;

extern const vxp_object_kind vxp_emitter_kind;

/* Emits what the pool's emitters owe for the coming tick. */
void vxp_emitters_tick(vxp_world *world, vxp_pool_state *pool);

#endif
