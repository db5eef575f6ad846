/* Taking and freeing slots. All of it goes by scans, so the same calls fill the same slots. */
#include "debris/pool.h"

EmitParams vxp_emit_params(const vxp_world *world, const vxp_pool_state *pool) {
    return (EmitParams){.tick = (u32)world->tick,
                        .capacity = pool->desc.capacity,
                        .is_2d = pool->desc.is_2d,
                        .count_word = COUNT_IS_GIVEN};
}

static vxp_dispatch dispatch_with(const vxp_pool_state *pool, vxp_pool_kernel kernel, const void *params, size_t size,
                                  vxp_buffer extra) {
    vxp_dispatch run = vxp_pool_dispatch(pool, kernel);
    run.params = params;
    run.params_size = size;
    run.buffers[POOL_EXTRA] = extra;
    return run;
}

static void run_next(vxp_gpu *gpu, const vxp_pool_state *pool, vxp_pool_kernel kernel, size_t arguments) {
    vxp_run_indirect(gpu, &(vxp_dispatch){.kernel = pool->kernels[kernel]}, pool->control, arguments);
}

void vxp_pool_pick(vxp_gpu *gpu, const vxp_pool_state *pool, const PickParams *params, vxp_buffer output) {
    const size_t chunks = params->mode == PICK_OLDEST ? VXP_HEADER_AT(recycling) : VXP_HEADER_AT(used);
    vxp_dispatch run = dispatch_with(pool, VXP_KERNEL_PICK_COUNT, params, sizeof *params, output);
    if (params->mode != PICK_EVENTS && params->mode != PICK_SPAWNS) {
        vxp_run_indirect(gpu, &run, pool->control, chunks);
        run = (vxp_dispatch){0};
    }
    run.kernel = pool->kernels[VXP_KERNEL_PICK_RANK];
    vxp_run(gpu, &run, 1);
    run_next(gpu, pool, VXP_KERNEL_PICK_GATHER, chunks);
}

static void recycle(vxp_gpu *gpu, const vxp_pool_state *pool, EmitParams *params, vxp_buffer counts) {
    vxp_dispatch run = dispatch_with(pool, VXP_KERNEL_RECYCLE_BEGIN, params, sizeof *params, counts);
    vxp_run(gpu, &run, 1);
    run.kernel = pool->kernels[VXP_KERNEL_RECYCLE_HISTOGRAM];
    for (int shift = 16; shift >= 0; shift -= 8) {
        params->shift = (u32)shift;
        vxp_run_indirect(gpu, &run, pool->control, VXP_HEADER_AT(recycling));
        vxp_run(gpu, &(vxp_dispatch){.kernel = pool->kernels[VXP_KERNEL_RECYCLE_CHOOSE]}, 1);
    }
    vxp_pool_pick(gpu, pool, &(PickParams){.mode = PICK_OLDEST, .tick = params->tick}, counts);
}

void vxp_pool_admit(vxp_gpu *gpu, const vxp_pool_state *pool, EmitParams *params, vxp_buffer counts) {
    if (pool->desc.overflow == VXP_OVERFLOW_RECYCLE) {
        recycle(gpu, pool, params, counts);
    }
    const vxp_dispatch run = dispatch_with(pool, VXP_KERNEL_ADMIT, params, sizeof *params, counts);
    vxp_run(gpu, &run, 1);
    run_next(gpu, pool, VXP_KERNEL_ALLOCATE, VXP_HEADER_AT(used));
}

void vxp_pool_emit(vxp_gpu *gpu, const vxp_pool_state *pool, EmitParams *params) {
    vxp_pool_admit(gpu, pool, params, pool->input);
    run_next(gpu, pool, VXP_KERNEL_EMIT, VXP_HEADER_AT(admitted));
}

void vxp_pool_trim(const vxp_world *world, const vxp_pool_state *pool) {
    const EmitParams params = vxp_emit_params(world, pool);
    const vxp_dispatch run = dispatch_with(pool, VXP_KERNEL_ADMIT, &params, sizeof params, pool->input);
    vxp_run(world->gpu, &run, 1);
}
