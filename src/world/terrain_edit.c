/* The edits that can throw debris. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "structure/loose.h"

_Static_assert(sizeof(vxp_voxel) == sizeof(u32x4), "thrown cells go to the GPU as they are");

static vxp_result run_plan(vxp_plan *plan, const vxp_launch_desc *debris) {
    vxp_world *world = plan->world;
    vxp_pool_state *pool = NULL;
    /* The game goes on without its picture, so that its terrain stays in step with other players' and can be saved. */
    if (debris != NULL && (world->gpu == NULL || vxp_gpu_is_usable(world))) {
        VXP_TRY(vxp_launch_check(world, debris, &pool));
    }
    const vxp_edit *edit = plan->edit;
    const vxp_blast_desc push = {.center = vxp_edit_center(plan->terrain, edit),
                                 .radius = edit->push_radius,
                                 .speed = edit->push_speed,
                                 .mask = edit->push_radius > 0.0f && vxp_gpu_is_usable(world) ? VXP_ALL_LAYERS : 0};
    VXP_TRY(vxp_queue_reserve_blast(world, push.mask, 1));
    VXP_TRY(vxp_plan_cells(plan));
    VXP_TRY(vxp_plan_loose(plan));
    VXP_TRY(vxp_plan_hand_over(plan));
    const uint64_t loose = vxp_plan_thrown_cells(plan);
    const size_t thrown = pool != NULL ? (size_t)VXP_MIN(loose, pool->desc.capacity) : 0;
    if (pool != NULL) {
        /* The second command is the explosion's push. */
        VXP_TRY(vxp_queue_reserve(world, &pool->queue, 2, thrown));
        vxp_plan_throw(plan, thrown, (vxp_voxel *)vxp_queue_spare_items(&pool->queue));
    }
    vxp_plan_commit(plan);
    vxp_queue_blast(world, &push);
    if (pool != NULL) {
        const vxp_instance *instance = vxp_instance_at(world, plan->terrain->instance);
        vxp_queue_emit(world, pool,
                       vxp_cells_batch(world, debris, instance, plan->terrain->desc.cell_size, push.center),
                       (uint32_t)thrown);
        vxp_queue_count_unsent(pool, loose - thrown);
    }
    return VXP_OK;
}

static vxp_result apply(vxp_world *world, vxp_terrain_state *terrain, const vxp_edit *edit,
                        const vxp_launch_desc *debris, vxp_edit_report *report) {
    vxp_edit_report draft = {0};
    vxp_plan plan = {
        .world = world, .terrain = terrain, .edit = edit, .removed_by_material = draft.removed_by_material};
    const vxp_result result = run_plan(&plan, debris);
    if (result == VXP_OK && report != NULL) {
        vxp_plan_report(&plan, &draft);
        *report = draft;
    }
    vxp_plan_release(&plan);
    return result;
}

vxp_result vxp_terrain_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                            const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_from_desc(world, state, desc, &edit));
    return apply(world, state, &edit, debris, report);
}

vxp_result vxp_terrain_explode(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                               const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_from_explosion(world, state, desc, &edit));
    return apply(world, state, &edit, debris, report);
}

vxp_result vxp_terrain_replay(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                              const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_decode(world, state, bytes, size, &edit));
    const vxp_result result = apply(world, state, &edit, debris, report);
    vxp_release(world, edit.owned);
    return result;
}
