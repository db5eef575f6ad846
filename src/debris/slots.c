/* Taking and freeing slots. All of it goes by scans, so the same calls fill the same slots. */
#include "debris/pool.h"

EmitParams vxp_emit_params(const vxp_world *world, const vxp_pool_state *pool) {
    return (EmitParams){.tick = (u32)world->tick,
                        .capacity = pool->desc.capacity,
                        .is_2d = pool->desc.is_2d,
                        .count_word = COUNT_IS_GIVEN,
                        .tick_time = 1.0f / world->desc.tick_rate};
}

static vxp_dispatch dispatch_with(const vxp_pool_state *pool, vxp_pool_kernel kernel, const void *params, size_t size,
                                  vxp_buffer extra) {
    vxp_dispatch run = vxp_pool_dispatch(pool, kernel);
    run.params = params;
    run.params_size = size;
    run.buffers[POOL_EXTRA] = extra;
    return run;
}

void vxp_pool_pick(const vxp_world *world, const vxp_pool_state *pool, const PickParams *params, vxp_buffer output) {
    vxp_gpu *gpu = world->gpu;
    const size_t chunks = params->mode == PICK_OLDEST ? VXP_HEADER_AT(recycling) : VXP_HEADER_AT(used);
    vxp_dispatch count = dispatch_with(pool, VXP_KERNEL_PICK_COUNT, params, sizeof *params, output);
    const vxp_dispatch rank = dispatch_with(pool, VXP_KERNEL_PICK_RANK, params, sizeof *params, output);
    vxp_dispatch gather = dispatch_with(pool, VXP_KERNEL_PICK_GATHER, params, sizeof *params, output);
    count.buffers[PICK_IMPACTS] = gather.buffers[PICK_IMPACTS] = pool->impacts;
    vxp_atlas_bind(world->atlas, &gather);
    /* The collide kernel has counted what follows from impacts. */
    if (params->mode != PICK_EVENTS && (params->mode != PICK_SPAWNS || params->is_shedding != 0)) {
        vxp_run_indirect(gpu, &count, pool->control, chunks);
    }
    vxp_run(gpu, &rank, 1);
    vxp_run_indirect(gpu, &gather, pool->control, chunks);
}

void vxp_pool_count_only(const vxp_world *world, const vxp_pool_state *pool, uint32_t mode) {
    const PickParams params = {.mode = mode};
    vxp_dispatch count = dispatch_with(pool, VXP_KERNEL_PICK_COUNT, &params, sizeof params, pool->input);
    count.buffers[PICK_IMPACTS] = pool->impacts;
    vxp_pool_run_chunks(world->gpu, pool, &count);
}

static void recycle(const vxp_world *world, const vxp_pool_state *pool, EmitParams *params, vxp_buffer counts) {
    vxp_gpu *gpu = world->gpu;
    const vxp_dispatch begin = dispatch_with(pool, VXP_KERNEL_RECYCLE_BEGIN, params, sizeof *params, counts);
    const vxp_dispatch histogram = dispatch_with(pool, VXP_KERNEL_RECYCLE_HISTOGRAM, params, sizeof *params, counts);
    const vxp_dispatch choose = dispatch_with(pool, VXP_KERNEL_RECYCLE_CHOOSE, params, sizeof *params, counts);
    vxp_run(gpu, &begin, 1);
    for (int shift = 16; shift >= 0; shift -= 8) {
        params->shift = (u32)shift;
        vxp_run_indirect(gpu, &histogram, pool->control, VXP_HEADER_AT(recycling));
        vxp_run(gpu, &choose, 1);
    }
    vxp_pool_pick(world, pool, &(PickParams){.mode = PICK_OLDEST, .tick = params->tick}, counts);
}

void vxp_pool_admit(const vxp_world *world, const vxp_pool_state *pool, EmitParams *params, vxp_buffer counts) {
    vxp_gpu *gpu = world->gpu;
    if (pool->desc.overflow == VXP_OVERFLOW_RECYCLE) {
        recycle(world, pool, params, counts);
    }
    const vxp_dispatch admit = dispatch_with(pool, VXP_KERNEL_ADMIT, params, sizeof *params, counts);
    const vxp_dispatch allocate = dispatch_with(pool, VXP_KERNEL_ALLOCATE, params, sizeof *params, counts);
    vxp_run(gpu, &admit, 1);
    vxp_pool_run_chunks(gpu, pool, &allocate);
}

void vxp_pool_emit(const vxp_world *world, const vxp_pool_state *pool, EmitParams *params) {
    const vxp_dispatch emit = dispatch_with(pool, VXP_KERNEL_EMIT, params, sizeof *params, pool->input);
    vxp_pool_admit(world, pool, params, pool->input);
    vxp_run_indirect(world->gpu, &emit, pool->control, VXP_HEADER_AT(admitted));
}

void vxp_pool_trim(const vxp_world *world, const vxp_pool_state *pool) {
    const EmitParams params = vxp_emit_params(world, pool);
    const vxp_dispatch run = dispatch_with(pool, VXP_KERNEL_ADMIT, &params, sizeof params, pool->input);
    vxp_run(world->gpu, &run, 1);
}
