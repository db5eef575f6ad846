/* Edits of one terrain. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/format/edit_bytes.h"
#include "world/edit_batch.h"

static vxp_result apply(vxp_world *world, vxp_edit_job *job, const vxp_launch_desc *debris, vxp_edit_report *report) {
    const vxp_edit *edit = &job->edit;
    vxp_edit_report draft = {0};
    const vxp_edit_batch batch = {
        .world = world,
        .jobs = job,
        .count = 1,
        .push = {vxp_edit_center(job->terrain, edit), edit->push_radius, edit->push_speed, VXP_ALL_LAYERS},
        .debris = debris,
        .removed_by_material = draft.removed_by_material};
    VXP_TRY(vxp_run_edits(&batch));
    if (report != NULL) {
        vxp_plan_report(&job->plan, &draft);
        *report = draft;
    }
    return VXP_OK;
}

vxp_result vxp_terrain_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                            const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_edit_job job = {0};
    VXP_TRY(vxp_terrain_get(world, terrain, &job.terrain));
    VXP_TRY(vxp_edit_from_desc(world, job.terrain, desc, &job.edit));
    return apply(world, &job, debris, report);
}

vxp_result vxp_terrain_explode(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                               const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_edit_job job = {0};
    VXP_TRY(vxp_terrain_get(world, terrain, &job.terrain));
    VXP_TRY(vxp_edit_from_explosion(world, job.terrain, desc, &job.edit));
    return apply(world, &job, debris, report);
}

vxp_result vxp_terrain_replay(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                              const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_edit_job job = {0};
    VXP_TRY(vxp_terrain_get(world, terrain, &job.terrain));
    vxp_result result = vxp_edit_decode(world, job.terrain, bytes, size, &job.edit);
    if (result == VXP_OK) {
        result = apply(world, &job, debris, report);
    }
    vxp_release(world, job.edit.owned);
    return result;
}
