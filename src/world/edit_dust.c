#include "world/edit_dust.h"

#include "base/check.h"
#include "base/hash.h"
#include "debris/dust.h"

/* The share of an explosion's push that its fastest dust gets. */
#define BLAST_SHARE 0.8f
/* Dust leaves the hole in many directions, and keeps only a part of a moving terrain's velocity, since air holds it. */
#define SCATTER 0.45f
#define INHERITED_MOTION 0.5f

static vxp_pool_state *next_pool(const vxp_world *world, size_t *cursor) {
    vxp_pool_state *pool;
    do {
        pool = vxp_gpu_is_usable(world) ? vxp_object_next(world, &vxp_pool_kind, cursor) : NULL;
    } while (pool != NULL && !pool->has_dust);
    return pool;
}

/* The same before and after the commit. */
static uint32_t count_of(const vxp_world *world, const vxp_pool_state *pool, const vxp_edit_job *job) {
    const vxp_terrain_state *terrain = job->terrain;
    const uint64_t cells = vxp_plan_thrown_cells(&job->plan);
    if (cells == 0 || !vxp_dust_comes_from(pool, terrain)) {
        return 0;
    }
    const double side = terrain->desc.cell_size;
    uint64_t seed = vxp_hash_mix(world->tick, cells);
    for (size_t axis = 0; axis < VXP_COUNT_OF(job->edit.position); axis++) {
        seed = vxp_hash_mix(seed, (uint32_t)job->edit.position[axis]);
    }
    return vxp_dust_count(pool, (double)cells * side * side * (terrain->is_2d ? 1.0 : side), terrain->is_2d, seed);
}

static void sample_cells(const vxp_pool_state *pool, const vxp_plan *plan, size_t count, vxp_voxel *voxels) {
    const size_t distinct = (size_t)VXP_MIN(count, vxp_plan_thrown_cells(plan));
    vxp_plan_throw(plan, distinct, voxels);
    for (size_t i = 0; i < distinct; i++) {
        voxels[i].cell = vxp_dust_color(pool, voxels[i].cell);
    }
    /* Cells that are larger than the dust give several particles each. */
    for (size_t i = distinct; i < count; i++) {
        voxels[i] = voxels[i - distinct];
    }
}

static vxp_result prepare_pool(const vxp_edit_batch *batch, vxp_pool_state *pool, bool has_debris) {
    size_t written = 0;
    for (size_t i = 0; i < batch->count && has_debris; i++) {
        written += batch->jobs[i].thrown;
    }
    for (size_t i = 0; i < batch->count; i++) {
        const size_t count = count_of(batch->world, pool, &batch->jobs[i]);
        if (count > 0) {
            /* Each job may queue debris and dust, and an explosion a push. */
            VXP_TRY(vxp_queue_reserve(batch->world, &pool->queue, 2 * batch->count + 1, written + count));
            sample_cells(pool, &batch->jobs[i].plan, count, (vxp_voxel *)vxp_queue_spare_items(&pool->queue) + written);
            written += count;
        }
    }
    return VXP_OK;
}

vxp_result vxp_edit_dust_prepare(const vxp_edit_batch *batch, const vxp_pool_state *debris_pool) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = next_pool(batch->world, &cursor)) != NULL;) {
        VXP_TRY(prepare_pool(batch, pool, pool == debris_pool));
    }
    return VXP_OK;
}

static void queue_dust(const vxp_edit_batch *batch, const vxp_edit_job *job, vxp_pool_state *pool) {
    const vxp_world *world = batch->world;
    const vxp_terrain_state *terrain = job->terrain;
    vxp_launch_desc launch = vxp_dust_launch(pool);
    launch.speed.max += batch->push.radius > 0.0f ? BLAST_SHARE * batch->push.speed : 0.0f;
    launch.scatter = SCATTER;
    launch.inherit_motion = INHERITED_MOTION;
    Batch cells = vxp_cells_batch(world, &launch, vxp_instance_at(world, terrain->instance), terrain->desc.cell_size,
                                  vxp_edit_center(terrain, &job->edit));
    vxp_dust_set_sizes(pool, &cells);
    vxp_queue_emit(world, pool, cells, count_of(world, pool, job));
}

void vxp_edit_dust_commit(const vxp_edit_batch *batch) {
    vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = next_pool(batch->world, &cursor)) != NULL;) {
        for (size_t i = 0; i < batch->count; i++) {
            queue_dust(batch, &batch->jobs[i], pool);
        }
    }
}
