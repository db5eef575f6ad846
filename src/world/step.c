/* The order of a step. */
#include "base/check.h"
#include "base/stages.h"
#include "bodies/bodies.h"
#include "debris/emitter.h"
#include "field/field.h"
#include "gpu/timers.h"
#include "render/flashes.h"
#include "world/damage/damage.h"

/* Frame times that add up to a whole tick must run it, although their sum is rounded. */
#define TICK_TOLERANCE 1.0e-4
#define MAX_STEP_SECONDS 1.0e9

static vxp_pool_state *next_pool(const vxp_world *world, size_t *cursor) {
    return vxp_object_next(world, &vxp_pool_kind, cursor);
}

/* Ticks and draws bring the atlas up to date for themselves, so that moving terrains go up only once for each. */
static void flush(vxp_world *world) {
    vxp_field_sync_all(world);
    vxp_pool_flush_all(world);
}

static vxp_result begin_gpu_step(vxp_world *world) {
    vxp_gpu_detect_reset(world->gpu);
    VXP_TRY(vxp_gpu_require(world));
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = next_pool(world, &cursor)) != NULL;) {
        VXP_TRY(vxp_surroundings_check(world, pool));
    }
    vxp_gpu_begin(world->gpu);
    vxp_timers_next_frame(world->gpu);
    flush(world);
    return VXP_OK;
}

static void end_gpu_step(vxp_world *world) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = next_pool(world, &cursor)) != NULL;) {
        vxp_pool_send_stats(world, pool);
        vxp_pool_send_events(world->gpu, pool);
    }
    vxp_gpu_end(world->gpu);
}

/* The step began `ticks_done` before this tick's end, and ends `ticks_left` after it. */
static void run_tick(vxp_world *world, double ticks_done, double ticks_left) {
    vxp_scene_advance(world->scene, ticks_done, ticks_left, world->desc.tick_rate);
    const vxp_stage bodies = VXP_STAGE_BEGIN(world, bodies);
    vxp_bodies_tick(world);
    vxp_stage_end(world, bodies);
    vxp_emitters_advance(world, (float)(ticks_done / (ticks_done + ticks_left)));
    vxp_pool_state *pool;
    for (size_t cursor = 0; world->gpu != NULL && (pool = next_pool(world, &cursor)) != NULL;) {
        const vxp_stage debris = VXP_STAGE_BEGIN(world, debris);
        vxp_pool_tick(world, pool);
        vxp_stage_end(world, debris);
    }
    world->tick++;
    /* Damage comes last, where a client's replay of it falls. */
    const vxp_stage damage = VXP_STAGE_BEGIN(world, damage);
    vxp_damage_tick(world);
    vxp_stage_end(world, damage);
}

static vxp_result step(vxp_world *world, double seconds) {
    const double due = world->spare_ticks + seconds * world->desc.tick_rate;
    const double whole = fmax(floor(due + TICK_TOLERANCE), 0.0);
    const uint32_t ticks = (uint32_t)fmin(whole, world->desc.max_ticks);
    const double spare = due - whole;
    if (world->gpu != NULL) {
        VXP_TRY(begin_gpu_step(world));
    }
    vxp_damage_begin_step(world);
    for (uint32_t tick = 1; tick <= ticks; tick++) {
        run_tick(world, tick - world->spare_ticks, ticks - tick + (spare > TICK_TOLERANCE ? spare : 0.0));
    }
    if (seconds > 0.0) {
        vxp_scene_end_step(world->scene);
        vxp_emitters_end_step(world);
    }
    vxp_bodies_end_step(world);
    vxp_flashes_advance(world, seconds);
    if (world->gpu != NULL) {
        end_gpu_step(world);
    }
    world->spare_ticks = spare;
    return VXP_OK;
}

vxp_result vxp_world_step(vxp_world *world, double seconds) {
    VXP_ENTER(world);
    VXP_REQUIRE(world, seconds >= 0.0 && seconds <= MAX_STEP_SECONDS, "seconds is %g; it must be from 0 to %g", seconds,
                MAX_STEP_SECONDS);
    const vxp_stage stage = VXP_STAGE_BEGIN(world, step);
    const vxp_result result = step(world, seconds);
    vxp_stage_end(world, stage);
    if (result == VXP_OK) {
        vxp_stages_next_frame(world);
    }
    return result;
}

vxp_result vxp_world_flush(vxp_world *world) {
    VXP_ENTER(world);
    if (world->gpu != NULL) {
        VXP_TRY(vxp_gpu_require(world));
        vxp_gpu_begin(world->gpu);
        vxp_atlas_sync(world);
        flush(world);
        vxp_gpu_end(world->gpu);
    }
    return VXP_OK;
}
