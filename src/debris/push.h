/* Forces. */
#ifndef VXP_DEBRIS_PUSH_H
#define VXP_DEBRIS_PUSH_H

#include "debris/pool.h"

typedef struct vxp_force_state {
    uint64_t id, revision;
    vxp_force_desc desc;
} vxp_force_state;

extern const vxp_object_kind vxp_force_object_kind;

vxp_result vxp_force_check(vxp_world *world, const vxp_force_desc *desc);
Force vxp_force_pack(const vxp_world *world, const vxp_force_state *force);

#endif
