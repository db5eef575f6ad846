/* The edits that can throw debris. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "terrain/edit/edit.h"

_Static_assert(sizeof(vxp_voxel) == sizeof(u32x4), "thrown cells go to the GPU as they are");

typedef struct thrown_cells {
    vxp_world *world;
    vxp_pool_state *pool;
    size_t count;
} thrown_cells;

static vxp_result reserve_thrown(void *user, size_t count, vxp_voxel **voxels) {
    thrown_cells *thrown = user;
    /* The second command is the explosion's push. */
    VXP_TRY(vxp_queue_reserve(thrown->world, &thrown->pool->queue, 2, count));
    thrown->count = count;
    *voxels = (vxp_voxel *)vxp_queue_spare_items(&thrown->pool->queue);
    return VXP_OK;
}

static Batch cells_batch(const vxp_world *world, const vxp_terrain_state *terrain, const vxp_launch_desc *debris,
                         vxp_vec3 center) {
    Batch batch = vxp_launch_batch(world, debris, center);
    batch.source = SOURCE_CELLS;
    batch.position = vxp_f32x4(terrain->desc.pose.position, terrain->desc.cell_size);
    batch.rotation = vxp_quat_f32x4(terrain->desc.pose.rotation);
    batch.size_min = batch.size_max = terrain->desc.cell_size;
    return batch;
}

static vxp_result apply(vxp_world *world, vxp_terrain_state *terrain, const vxp_edit *edit,
                        const vxp_launch_desc *debris, vxp_edit_report *report) {
    thrown_cells thrown = {.world = world};
    /* The game goes on without its picture, so that its terrain stays in step with other players' and can be saved. */
    if (world->gpu != NULL && !vxp_gpu_is_usable(world)) {
        debris = NULL;
    }
    if (debris != NULL) {
        VXP_TRY(vxp_launch_check(world, debris, &thrown.pool));
    }
    const vxp_blast_desc push = {.center = vxp_edit_center(terrain, edit),
                                 .radius = edit->push_radius,
                                 .speed = edit->push_speed,
                                 .mask = edit->push_radius > 0.0f && vxp_gpu_is_usable(world) ? VXP_ALL_LAYERS : 0};
    VXP_TRY(vxp_queue_reserve_blast(world, push.mask, 1));
    const vxp_edit_sink sink = {reserve_thrown, &thrown};
    VXP_TRY(vxp_edit_apply(world, terrain, edit, debris != NULL ? &sink : NULL, report));
    vxp_queue_blast(world, &push);
    if (debris != NULL) {
        vxp_queue_emit(world, thrown.pool, cells_batch(world, terrain, debris, push.center), (uint32_t)thrown.count);
    }
    return VXP_OK;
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
