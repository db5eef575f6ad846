/* The span in which a world's objects are created without waiting for their shaders. */
#include "base/check.h"
#include "debris/pool.h"
#include "render/renderer.h"

static bool may_draw_sprites(vxp_world *world) {
    bool has_sprites = false;
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL;) {
        has_sprites |= pool->sets.sprites != 0;
    }
    return has_sprites && vxp_object_count(world, &vxp_renderer_kind) > 0;
}

vxp_result vxp_world_begin_loading(vxp_world *world) {
    VXP_ENTER(world);
    if (world->gpu != NULL) {
        VXP_TRY(vxp_gpu_require(world));
        vxp_kernel_begin_loading(world->gpu);
    }
    return VXP_OK;
}

vxp_result vxp_world_end_loading(vxp_world *world) {
    VXP_ENTER(world);
    if (world->gpu == NULL) {
        return VXP_OK;
    }
    VXP_TRY(vxp_gpu_require(world));
    if (may_draw_sprites(world)) {
        VXP_TRY(vxp_sprites_compile(world->gpu));
    }
    return vxp_kernel_end_loading(world->gpu);
}
