#include "base/check.h"
#include "debris/pool.h"
#include "gpu/timers.h"
#include "voxels/voxels.h"

vxp_shatter_desc vxp_shatter_desc_default(void) {
    return (vxp_shatter_desc){.cookie = VXP_COOKIE, .radius = VXP_UNLIMITED, .wave_speed = VXP_UNLIMITED};
}

/* A slice of the voxels at a time, since a pool has room for only so many blocks' ranks. */
static void shatter_slice(const vxp_world *world, const vxp_pool_state *pool, const vxp_voxels_state *voxels,
                          EmitParams params) {
    vxp_gpu *gpu = world->gpu;
    vxp_dispatch run = vxp_pool_dispatch(pool, VXP_KERNEL_SHATTER_COUNT);
    run.params = &params;
    run.params_size = sizeof params;
    run.table = voxels->header;
    run.buffers[POOL_SCRATCH] = voxels->list;
    run.buffers[POOL_EXTRA] = pool->block_ranks;
    vxp_run(gpu, &run, params.count);
    vxp_scan_run(gpu, &pool->block_scan, pool->block_ranks, params.count);
    params.count_word = params.count;
    vxp_pool_admit(world, pool, &params, pool->block_ranks);
    run.kernel = pool->kernels[VXP_KERNEL_SHATTER];
    vxp_run(gpu, &run, params.count);
}

vxp_result vxp_voxels_shatter(vxp_world *world, vxp_voxels voxels, const vxp_shatter_desc *desc,
                              const vxp_launch_desc *launch) {
    VXP_ENTER(world);
    const vxp_voxels_state *source = vxp_object_get(world, &vxp_voxels_kind, voxels.id, "voxels");
    if (source == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_DESC(world, desc, vxp_shatter_desc);
    VXP_TRY(vxp_check_vec3(world, "desc.center", desc->center));
    VXP_TRY(vxp_check_float(world, "desc.radius", desc->radius, 0.0f, VXP_UNLIMITED));
    VXP_TRY(vxp_check_float(world, "desc.wave_speed", desc->wave_speed, 1.0e-6f, VXP_UNLIMITED));
    VXP_TRY(vxp_check_vec3(world, "desc.angular_velocity", desc->angular_velocity));
    vxp_pool_state *pool;
    VXP_TRY(vxp_launch_check(world, launch, &pool));

    EmitParams params = vxp_emit_params(world, pool);
    Batch *batch = &params.batches[params.batch_count++];
    *batch = vxp_launch_batch(world, launch, desc->center);
    batch->position = vxp_f32x4(source->pose.position, 0.0f);
    batch->rotation = vxp_quat_f32x4(source->pose.rotation);
    vxp_batch_inherit(batch, 1.0f, source->pose.position, (vxp_vec3){0}, desc->angular_velocity);
    batch->shatter_radius = desc->radius;
    batch->wave_ticks_per_unit = desc->wave_speed < VXP_UNLIMITED ? world->desc.tick_rate / desc->wave_speed : 0.0f;
    batch->random_seed = vxp_pool_next_seed(world, pool);
    vxp_gpu_begin(world->gpu);
    vxp_pool_flush(world, pool);
    vxp_timer_start(world->gpu, VXP_PASS(emit));
    const uint32_t blocks = vxp_divide_up(source->capacity, CHUNK_SLOTS);
    for (; params.first_block < blocks; params.first_block += VXP_SHATTER_BLOCKS) {
        params.count = VXP_MIN(blocks - params.first_block, (uint32_t)VXP_SHATTER_BLOCKS);
        shatter_slice(world, pool, source, params);
    }
    vxp_timer_stop(world->gpu);
    vxp_gpu_end(world->gpu);
    return VXP_OK;
}
