/* Colliders and forces. */
#ifndef VXP_DEBRIS_PUSH_H
#define VXP_DEBRIS_PUSH_H

#include "debris/pool.h"

typedef struct vxp_collider_state {
    uint64_t id;
    vxp_collider_desc desc; /* Its pose is where the current tick leaves it. */
    vxp_pose earlier_pose, target;
} vxp_collider_state;

typedef struct vxp_force_state {
    uint64_t id, revision;
    vxp_force_desc desc;
} vxp_force_state;

extern const vxp_object_kind vxp_collider_kind;
extern const vxp_object_kind vxp_force_object_kind;

/* Moves every collider one tick towards its target, which it reaches in `ticks_left`. */
void vxp_colliders_advance(vxp_world *world, uint32_t ticks_left);

Collider vxp_collider_pack(const vxp_collider_state *collider);
vxp_bounds vxp_collider_bounds(const vxp_collider_state *collider);
Force vxp_force_pack(const vxp_world *world, const vxp_force_state *force);
Earlier vxp_earlier_pack(vxp_pose earlier, vxp_pose now);

#endif
