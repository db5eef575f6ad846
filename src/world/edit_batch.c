#include "world/edit_batch.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/stages.h"
#include "bodies/bodies.h"
#include "debris/pool.h"
#include "render/flashes.h"
#include "structure/loose.h"
#include "structure/split.h"
#include "world/edit_dust.h"

_Static_assert(sizeof(vxp_voxel) == sizeof(u32x4), "thrown cells go to the GPU as they are");

vxp_result vxp_batch_add_job(vxp_edit_batch *batch, vxp_terrain_state *terrain, const vxp_edit *edit) {
    VXP_TRY(vxp_reserve(batch->world, &batch->jobs, &batch->capacity, batch->count + 1, sizeof *batch->jobs));
    batch->jobs[batch->count++] = (vxp_edit_job){.terrain = terrain, .edit = *edit};
    return VXP_OK;
}

void vxp_batch_release(const vxp_edit_batch *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        vxp_release(batch->world, batch->jobs[i].edit.owned);
    }
    vxp_release(batch->world, batch->jobs);
}

static vxp_result plan_job(const vxp_edit_batch *batch, vxp_edit_job *job) {
    vxp_plan *plan = &job->plan;
    *plan = (vxp_plan){.world = batch->world,
                       .terrain = job->terrain,
                       .edit = &job->edit,
                       .removed_by_material = batch->removed_by_material};
    VXP_TRY(vxp_plan_cells(plan));
    VXP_TRY(vxp_plan_loose(plan));
    return vxp_terrain_splits(job->terrain) ? vxp_split_prepare(plan) : vxp_plan_hand_over(plan);
}

/* The pool gets at most its capacity, which the jobs share by their numbers of cells. */
static vxp_result throw_cells(const vxp_edit_batch *batch, vxp_pool_state *pool) {
    uint64_t total = 0;
    for (size_t i = 0; i < batch->count; i++) {
        total += vxp_plan_thrown_cells(&batch->jobs[i].plan);
    }
    const uint64_t kept = VXP_MIN(total, pool->desc.capacity);
    /* One more command is the explosion's push. */
    VXP_TRY(vxp_queue_reserve(batch->world, &pool->queue, batch->count + 1, (size_t)kept));
    vxp_voxel *voxels = (vxp_voxel *)vxp_queue_spare_items(&pool->queue);
    uint64_t passed = 0, written = 0;
    for (size_t i = 0; i < batch->count && total > 0; i++) {
        vxp_edit_job *job = &batch->jobs[i];
        passed += vxp_plan_thrown_cells(&job->plan);
        job->thrown = (size_t)(passed * kept / total - written);
        vxp_plan_throw(&job->plan, job->thrown, voxels + written);
        written += job->thrown;
    }
    return VXP_OK;
}

static vxp_result prepare(const vxp_edit_batch *batch, vxp_pool_state *pool, const vxp_blast_desc *blast) {
    VXP_TRY(vxp_queue_reserve_blast(batch->world, blast->mask, 1));
    uint64_t cells = 0;
    size_t new_terrains = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const vxp_plan *plan = &batch->jobs[i].plan;
        VXP_TRY(plan_job(batch, &batch->jobs[i]));
        cells += plan->edited_cells + plan->crumbled_cells + plan->piece_cells;
        VXP_TRY(vxp_check_edit_size(batch->world, cells));
        new_terrains += vxp_terrain_splits(plan->terrain) ? plan->piece_count : 0;
    }
    if (new_terrains > 0) {
        VXP_TRY(vxp_scene_reserve(batch->world, (uint32_t)new_terrains));
        VXP_TRY(vxp_bodies_reserve(batch->world, (uint32_t)new_terrains));
    }
    if (pool != NULL) {
        VXP_TRY(throw_cells(batch, pool));
    }
    return vxp_edit_dust_prepare(batch, pool);
}

static void emit(const vxp_edit_batch *batch, const vxp_edit_job *job, vxp_pool_state *pool) {
    const vxp_terrain_state *terrain = job->terrain;
    vxp_launch_desc launch = *batch->debris;
    if (terrain->desc.is_dynamic) {
        launch.inherit_motion = 1.0f;
    }
    const Batch cells = vxp_cells_batch(batch->world, &launch, vxp_instance_at(batch->world, terrain->instance),
                                        terrain->desc.cell_size, vxp_edit_center(terrain, &job->edit));
    vxp_queue_emit(batch->world, pool, cells, (uint32_t)job->thrown);
    vxp_queue_count_unsent(pool, vxp_plan_thrown_cells(&job->plan) - job->thrown);
}

static void commit(const vxp_edit_batch *batch, vxp_pool_state *pool, const vxp_blast_desc *blast) {
    vxp_queue_blast(batch->world, blast);
    for (size_t i = 0; i < batch->strike_count; i++) {
        vxp_bodies_add_motion(batch->world, batch->strikes[i].body, batch->strikes[i].motion);
    }
    for (size_t i = 0; i < batch->count; i++) {
        vxp_edit_job *job = &batch->jobs[i];
        const vxp_terrain_state *terrain = job->terrain;
        vxp_plan_commit(&job->plan);
        if (pool != NULL) {
            emit(batch, job, pool);
        }
        for (size_t j = 0; j < terrain->pieces.count && vxp_terrain_splits(terrain); j++) {
            vxp_bodies_add_piece(batch->world, vxp_split_enter(batch->world, terrain, &terrain->pieces.pieces[j]),
                                 terrain);
        }
    }
    vxp_edit_dust_commit(batch);
}

vxp_result vxp_run_edits(const vxp_edit_batch *batch) {
    vxp_world *world = batch->world;
    vxp_pool_state *pool = NULL;
    /* The game goes on without its picture, so that its terrain stays in step with other players' and can be saved. */
    if (batch->debris != NULL && (world->gpu == NULL || vxp_gpu_is_usable(world))) {
        VXP_TRY(vxp_launch_check(world, batch->debris, &pool));
    }
    const vxp_push *push = &batch->push;
    const vxp_blast_desc blast = {.center = push->center,
                                  .radius = push->radius,
                                  .speed = push->speed,
                                  .mask = push->radius > 0.0f && vxp_gpu_is_usable(world) ? VXP_ALL_LAYERS : 0};
    const vxp_stage stage = VXP_STAGE_BEGIN(world, edits);
    const vxp_result result = prepare(batch, pool, &blast);
    if (result == VXP_OK) {
        commit(batch, pool, &blast);
    }
    for (size_t i = 0; i < batch->count && batch->jobs[i].plan.world != NULL; i++) {
        if (result != VXP_OK && vxp_terrain_splits(batch->jobs[i].terrain)) {
            vxp_split_undo(&batch->jobs[i].plan);
        }
        vxp_plan_release(&batch->jobs[i].plan);
    }
    /* Bodies measure the cells, so this must wait until the release has restored their canonical form. */
    if (result == VXP_OK) {
        vxp_bodies_follow_edits(world);
        vxp_bodies_blast(world, push->center, push->radius, push->speed, push->body_mask);
        vxp_flashes_add(world, push->center, push->radius);
        for (size_t i = 0; i < batch->count; i++) {
            vxp_throw_fragments(world, &batch->jobs[i]);
        }
    }
    vxp_stage_end(world, stage);
    return result;
}
