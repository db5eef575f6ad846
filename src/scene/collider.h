/* A collider: a box of half sizes `core`, rounded by `radius`; or a plane. */
#ifndef VXP_SCENE_COLLIDER_H
#define VXP_SCENE_COLLIDER_H

#include "base/objects.h"
#include "scene/scene.h"

#include <voxphys/push.h>

typedef struct vxp_collider_state {
    uint64_t id;
    vxp_collider_desc desc; /* Its pose is the first one; the instance has the current poses. */
    vxp_vec3 core;
    float radius;
    uint32_t instance;
} vxp_collider_state;

extern const vxp_object_kind vxp_collider_kind;

vxp_result vxp_collider_check(vxp_world *world, const vxp_collider_desc *desc);

#endif
