/* The order of a step. */
#include "base/check.h"
#include "debris/push.h"
#include "field/field.h"
#include "gpu/timers.h"

/* Frame times that add up to a whole tick must run it, although their sum is rounded. */
#define TICK_TOLERANCE 1.0e-4
#define MAX_STEP_SECONDS 1.0e9

static vxp_pool_state *next_pool(const vxp_world *world, size_t *cursor) {
    return vxp_object_next(world, &vxp_pool_kind, cursor);
}

static void flush(vxp_world *world) {
    vxp_field_sync_all(world);
    vxp_pool_flush_all(world);
}

static void run_ticks(vxp_world *world, uint32_t ticks) {
    vxp_pool_state *pool;
    vxp_timers_next_frame(world->gpu);
    flush(world);
    for (uint32_t left = ticks; left > 0; left--) {
        vxp_fields_advance(world, left);
        vxp_colliders_advance(world, left);
        for (size_t cursor = 0; (pool = next_pool(world, &cursor)) != NULL;) {
            vxp_pool_tick(world, pool);
        }
        world->tick++;
    }
    for (size_t cursor = 0; (pool = next_pool(world, &cursor)) != NULL;) {
        vxp_pool_send_stats(world, pool);
        vxp_pool_send_events(world->gpu, pool);
    }
}

vxp_result vxp_world_step(vxp_world *world, double seconds) {
    VXP_ENTER(world);
    VXP_REQUIRE(world, seconds >= 0.0 && seconds <= MAX_STEP_SECONDS, "seconds is %g; it must be from 0 to %g", seconds,
                MAX_STEP_SECONDS);
    const double due = world->spare_ticks + seconds * world->desc.tick_rate;
    const double whole = fmax(floor(due + TICK_TOLERANCE), 0.0);
    const uint32_t ticks = (uint32_t)fmin(whole, world->desc.max_ticks);
    if (world->gpu == NULL) {
        world->tick += ticks;
    } else {
        vxp_gpu_detect_reset(world->gpu);
        VXP_TRY(vxp_gpu_require(world));
        const vxp_pool_state *pool;
        for (size_t cursor = 0; (pool = next_pool(world, &cursor)) != NULL;) {
            VXP_TRY(vxp_surroundings_check(world, pool));
        }
        vxp_gpu_begin(world->gpu);
        run_ticks(world, ticks);
        vxp_gpu_end(world->gpu);
    }
    world->spare_ticks = due - whole;
    return VXP_OK;
}

vxp_result vxp_world_flush(vxp_world *world) {
    VXP_ENTER(world);
    if (world->gpu != NULL) {
        VXP_TRY(vxp_gpu_require(world));
        vxp_gpu_begin(world->gpu);
        flush(world);
        vxp_gpu_end(world->gpu);
    }
    return VXP_OK;
}
