#ifndef VXP_DEBRIS_EMITTER_H
#define VXP_DEBRIS_EMITTER_H

#include "debris/pool.h"

typedef struct vxp_emitter_state {
    vxp_emit_desc desc; /* Its pose is the latest that was set. */
    vxp_launch_desc launch;
    vxp_pose step_pose;               /* That pose as the last step ended. */
    vxp_pose earlier_pose, tick_pose; /* As the last tick began and ended. */
    float rate;
    double owed; /* The part of a particle that earlier ticks left over. */
} vxp_emitter_state;

extern const vxp_object_kind vxp_emitter_kind;

/* emit.c. A burst and an emitter share these. */
vxp_result vxp_emit_check(vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch,
                          vxp_pool_state **pool);
Batch vxp_shape_batch(const vxp_world *world, const vxp_emit_desc *desc, const vxp_launch_desc *launch);

/* Moves every emitter through a tick that ends a `share` of the way through its step. */
void vxp_emitters_advance(vxp_world *world, float share);

/* Ends a step that took any time, whether or not it had a tick. */
void vxp_emitters_end_step(vxp_world *world);

/* Emits what the pool's emitters owe for the coming tick. */
void vxp_emitters_tick(vxp_world *world, vxp_pool_state *pool);

#endif
