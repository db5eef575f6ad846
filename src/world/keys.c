/* Finding objects by key. Terrains have their own call, which is safe from several threads. */
#include "base/check.h"
#include "debris/emitter.h"
#include "debris/push.h"
#include "scene/collider.h"

#include <voxphys/snapshot.h>

vxp_result vxp_world_find_collider(vxp_world *world, uint64_t key, vxp_collider *collider) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, collider);
    collider->id = vxp_object_with_key(world, &vxp_collider_kind, key);
    return VXP_OK;
}

vxp_result vxp_world_find_force(vxp_world *world, uint64_t key, vxp_force *force) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, force);
    force->id = vxp_object_with_key(world, &vxp_force_object_kind, key);
    return VXP_OK;
}

vxp_result vxp_world_find_pool(vxp_world *world, uint64_t key, vxp_pool *pool) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, pool);
    pool->id = vxp_object_with_key(world, &vxp_pool_kind, key);
    return VXP_OK;
}

vxp_result vxp_world_find_emitter(vxp_world *world, uint64_t key, vxp_emitter *emitter) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, emitter);
    emitter->id = vxp_object_with_key(world, &vxp_emitter_kind, key);
    return VXP_OK;
}
