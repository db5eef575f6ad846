/* One tick of one pool. */
#include "debris/dust.h"
#include "debris/emitter.h"
#include "gpu/timers.h"

#include <float.h>

#define TICKS_BETWEEN_TRIMS 32
#define NEVER_AN_EVENT 1.0e30f

static TickParams tick_settings(const vxp_world *world, const vxp_pool_state *pool) {
    const vxp_pool_desc *desc = &pool->desc;
    const vxp_style_sets *sets = &pool->sets;
    vxp_vec3 gravity = vxp_scale(world->desc.gravity, desc->gravity_scale);
    gravity.z = desc->is_2d ? 0.0f : gravity.z;
    const float event_speed = desc->event_capacity > 0 ? desc->event_speed : NEVER_AN_EVENT;
    vxp_vec3 low = desc->has_bounds ? desc->bounds_min : vxp_splat(-FLT_MAX);
    vxp_vec3 high = desc->has_bounds ? desc->bounds_max : vxp_splat(FLT_MAX);
    if (desc->is_2d) {
        low.z = -FLT_MAX;
        high.z = FLT_MAX;
    }
    return (TickParams){.gravity = vxp_f32x4(gravity, 0.0f),
                        .bounds_min = vxp_f32x4(low, 0.0f),
                        .bounds_max = vxp_f32x4(high, 0.0f),
                        .flight = pool->table.styles[PLAIN_STYLE].flight,
                        .tick_time = (float)(1.0 / world->desc.tick_rate),
                        .sprite_styles = sets->sprites,
                        .floating_styles = sets->floating,
                        .solitary_styles = sets->solitary,
                        .contact_size = desc->contact_size,
                        .restitution = desc->restitution,
                        .friction = desc->friction,
                        .event_speed = event_speed,
                        .tick = (u32)(world->tick + 1),
                        .is_2d = desc->is_2d,
                        .mask_low = (u32)desc->mask,
                        .mask_high = (u32)(desc->mask >> 32),
                        .chunk_count = vxp_divide_up(desc->capacity, CHUNK_SLOTS),
                        .has_tick_styles = (sets->acting | sets->spawning | sets->solitary) != 0,
                        .max_cells = pool->solver != NULL ? vxp_solver_max_cells(pool->solver) : 0};
}

static void spawn_children(vxp_world *world, vxp_pool_state *pool, uint32_t tick) {
    const PickParams pick = {.mode = PICK_SPAWNS,
                             .limit = (u32)((pool->input.size - sizeof(PickedHeader)) / sizeof(InitialState)),
                             .tick = tick,
                             .random_seed = vxp_pool_next_seed(world, pool),
                             .is_2d = pool->desc.is_2d,
                             .is_shedding = pool->sets.shedding != 0,
                             .tick_time = 1.0f / world->desc.tick_rate};
    vxp_pool_pick(world, pool, &pick, pool->input);
    const vxp_launch_desc launch = vxp_launch_desc_default();
    EmitParams params = vxp_emit_params(world, pool);
    params.tick = tick;
    params.count_word = offsetof(PickedHeader, count) / sizeof(u32);
    Batch *batch = &params.batches[params.batch_count++];
    *batch = vxp_launch_batch(world, &launch, (vxp_vec3){0});
    batch->source = SOURCE_STATES;
    batch->given_parts = GIVEN_VELOCITY | GIVEN_SIZE | GIVEN_CELL | GIVEN_TAG | GIVEN_LIFE_AND_STYLE;
    batch->first_item = sizeof(PickedHeader) / sizeof(u32x4);
    batch->random_seed = pick.random_seed;
    vxp_pool_emit(world, pool, &params);
}

static void move_particles(vxp_gpu *gpu, const vxp_pool_state *pool, const vxp_dispatch *tick) {
    const TickParams *params = tick->params;
    vxp_dispatch fly = *tick;
    vxp_dispatch collide = *tick;
    fly.kernel = pool->sets.styled_flight != 0 ? pool->styled_fly : pool->fly;
    collide.kernel = pool->kernels[VXP_KERNEL_COLLIDE];
    collide.buffers[COLLIDE_IMPACTS] = pool->impacts;
    vxp_pool_run_chunks(gpu, pool, &fly);
    vxp_run_indirect(gpu, &collide, pool->control, VXP_HEADER_AT(work) + (params->tick & 1) * sizeof(u32x4));
}

void vxp_pool_tick(vxp_world *world, vxp_pool_state *pool) {
    vxp_gpu *gpu = world->gpu;
    vxp_atlas_sync(world);
    /* What an earlier tick of this step has queued must not wait for the next step, whose time depends on the frame
     * rate. */
    vxp_pool_flush(world, pool);
    vxp_emitters_tick(world, pool);
    if (pool->has_dust) {
        vxp_dust_raise_landings(world, pool);
    }
    TickParams params = tick_settings(world, pool);
    vxp_dispatch run = vxp_pool_dispatch(pool, VXP_KERNEL_COLLIDE);
    run.params = &params;
    run.params_size = sizeof params;
    vxp_surroundings_gather(world, pool, &params, &run);

    vxp_timer_start(gpu, VXP_PASS(debris));
    vxp_pool_wake(world, pool, &run);
    vxp_index_fill(gpu, pool, &run);
    if (pool->solver != NULL) {
        vxp_timer_stop(gpu);
        vxp_timer_start(gpu, VXP_PASS(contacts));
        vxp_solver_run(gpu, pool, &run);
        vxp_timer_stop(gpu);
        vxp_timer_start(gpu, VXP_PASS(debris));
    }
    move_particles(gpu, pool, &run);
    if (pool->desc.event_capacity > 0) {
        const PickParams pick = {.mode = PICK_EVENTS, .limit = pool->desc.event_capacity, .tick = params.tick};
        vxp_pool_pick(world, pool, &pick, pool->events.buffer);
        pool->events.has_news = true;
    }
    if ((pool->sets.spawning | pool->sets.shedding) != 0) {
        spawn_children(world, pool, params.tick);
    } else if (params.tick % TICKS_BETWEEN_TRIMS == 0) {
        vxp_pool_trim(world, pool);
    }
    vxp_timer_stop(gpu);
}
