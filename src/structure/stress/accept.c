/* Accepting a terrain as it is built. It is analysed into a new structure, which replaces the old one once it is whole.
 */
#include "base/check.h"
#include "structure/stress/stress.h"

#include <voxphys/damage.h>

static vxp_result analyse_area(vxp_stress_task *task, size_t index) {
    while (vxp_bits_any(&task->structure->areas[index].stale)) {
        VXP_TRY(vxp_take_stale_block(task, &task->structure->areas[index]));
        while (task->analysis->phase != VXP_PHASE_IDLE) {
            VXP_TRY(vxp_analysis_step(task, NULL));
        }
    }
    return VXP_OK;
}

static vxp_result analyse_as_built(vxp_stress_task *task) {
    const vxp_region blocks = vxp_all_blocks(task->terrain), areas = vxp_blocks_around(blocks);
    const vxp_structure *old = task->terrain->structure;
    vxp_ivec3 at = areas.min;
    do {
        /* The old structure has an area wherever there are cells. */
        const vxp_stress_area *known = vxp_structure_find_area(old, at);
        vxp_stress_area *area = known != NULL ? vxp_structure_open_area(task->world, task->structure, at) : NULL;
        if (known != NULL && area == NULL) {
            return VXP_ERROR_MEMORY;
        }
        if (area != NULL) {
            const vxp_ivec3 size = vxp_region_clip(blocks, (vxp_region){vxp_block_origin(at), {8, 8, 8}}).size;
            area->stale = vxp_bits_of_region((vxp_region){.size = size}, false);
            memcpy(area->is_queued, known->is_queued, sizeof area->is_queued);
        }
    } while (vxp_region_step(areas, &at));
    /* An analysis postpones only blocks that were still stale, so no area is needed twice. */
    for (size_t i = 0; i < task->structure->area_count; i++) {
        VXP_TRY(analyse_area(task, i));
    }
    return VXP_OK;
}

vxp_result vxp_terrain_accept_as_built(vxp_world *world, vxp_terrain terrain) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_TRY(vxp_stress_follow_world(world));
    VXP_REQUIRE(
        world, world->stress->material_hash != 0,
        "no material has a strength yet, so there is nothing to compare the loads with; call vxp_material_set() first");
    if (vxp_stress_find_terrain(world, terrain.id) == NULL) {
        return VXP_OK;
    }
    vxp_analysis analysis = {.is_accepting = true};
    vxp_structure *built = vxp_structure_create(world, state);
    if (built == NULL) {
        return VXP_ERROR_MEMORY;
    }
    built->loads = state->structure->loads;
    built->load_count = state->structure->load_count;
    const vxp_result result = analyse_as_built(&(vxp_stress_task){world, state, built, &analysis, 0});
    vxp_analysis_release(world, &analysis);
    if (result == VXP_OK) {
        const vxp_structure old = *state->structure;
        *state->structure = *built;
        *built = old;
        world->stress->revision++;
        if (world->stress->analysis.terrain_id == terrain.id) {
            vxp_analysis_release(world, &world->stress->analysis);
        }
    }
    built->loads = NULL;
    vxp_structure_destroy(world, built);
    return result;
}
