/* Chooses the next analysis, and spends a tick's work on it. */
#include "structure/stress/stress.h"

#include "base/check.h"
#include "base/memory.h"

/* In about nanoseconds: looking at a stale block, and starting an analysis. */
#define LOOK_COST 250u
#define START_COST 3000u

void vxp_stress_release(vxp_world *world, vxp_stress *stress) {
    for (size_t i = 0; i < stress->structure_count; i++) {
        vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, stress->structures[i]->terrain_id);
        if (terrain != NULL && terrain->structure == stress->structures[i]) {
            terrain->structure = NULL;
        }
        vxp_structure_destroy(world, stress->structures[i]);
    }
    vxp_release(world, (void *)stress->structures);
    for (int kind = 0; kind < VXP_QUEUE_COUNT; kind++) {
        vxp_release(world, stress->queues[kind].items);
    }
    vxp_analysis_release(world, &stress->analysis);
    *stress = (vxp_stress){.revision = stress->revision + 1};
}

/* False for a block that is empty or all ground. */
static bool may_bear_load(const vxp_stress_task *task, vxp_ivec3 block) {
    const vxp_bits cells = vxp_block_solid(task->terrain, block);
    if (!vxp_bits_any(&cells) || !vxp_is_ground(task->structure, task->terrain, block)) {
        return vxp_bits_any(&cells);
    }
    const vxp_bits part = vxp_bits_all(&cells) ? cells : vxp_first_part(&cells, false);
    return !vxp_bits_equal(&part, &cells) || vxp_block_section(&cells, 1, 0) == 0;
}

vxp_result vxp_take_stale_block(vxp_stress_task *task, vxp_stress_area *area) {
    const uint32_t place = vxp_bits_next(&area->stale, 0);
    const vxp_ivec3 block = vxp_block_cell(vxp_block_origin(area->at), place);
    task->work += LOOK_COST;
    if (may_bear_load(task, block)) {
        task->work += START_COST;
        return vxp_analysis_begin(task, block);
    }
    vxp_bits_clear(&area->stale, place);
    /* Ground keeps the stress that the analysis of what stands on it has left there, unless that has gone. */
    const vxp_ivec3 above = {block.x, block.y + 1, block.z};
    if (area->blocks != NULL && area->blocks[place].now != 0 &&
        (above.y == vxp_all_blocks(task->terrain).size.y || !may_bear_load(task, above) ||
         !vxp_is_ground(task->structure, task->terrain, block))) {
        area->blocks[place].now = 0;
        task->world->stress->revision++;
    }
    return VXP_OK;
}

vxp_terrain_state *vxp_stress_find_terrain(const vxp_world *world, uint64_t id) {
    vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, id);
    return terrain != NULL && terrain->structure != NULL && !terrain->desc.is_dynamic ? terrain : NULL;
}

static vxp_result take_from_queue(vxp_world *world, vxp_area_queue *queue) {
    vxp_stress *stress = world->stress;
    const vxp_queued_area head = queue->items[queue->first];
    const vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, head.terrain_id);
    vxp_stress_area *area =
        terrain != NULL && terrain->structure != NULL ? vxp_structure_find_area(terrain->structure, head.at) : NULL;
    if (area == NULL || !vxp_bits_any(&area->stale) || terrain->desc.is_dynamic) {
        if (area != NULL) {
            area->is_queued[queue - stress->queues] = false;
        }
        queue->first++;
        return VXP_OK;
    }
    vxp_stress_task task = {world, terrain, terrain->structure, &stress->analysis, stress->work};
    VXP_TRY(vxp_take_stale_block(&task, area));
    stress->work = task.work;
    if (stress->analysis.phase != VXP_PHASE_IDLE) {
        /* The area has had its turn. */
        VXP_TRY(vxp_queue_push_area(world, queue, head));
        queue->first++;
    }
    return VXP_OK;
}

vxp_result vxp_stress_find_crack(vxp_world *world, vxp_terrain_state **terrain, vxp_crack *crack) {
    vxp_stress *stress = world->stress;
    vxp_analysis *analysis = &stress->analysis;
    *terrain = NULL;
    crack->region = (vxp_region){0};
    VXP_TRY(vxp_stress_follow_edits(world));
    vxp_terrain_state *analysed = vxp_stress_find_terrain(world, analysis->terrain_id);
    if (analysed == NULL) {
        vxp_analysis_release(world, analysis);
    }
    /* A step that is larger than the limit has a tick to itself. */
    while (stress->work == 0 || stress->work + vxp_analysis_next_cost(analysis) < world->desc.stress_work) {
        if (analysis->phase == VXP_PHASE_IDLE) {
            vxp_area_queue *queue = vxp_stress_next_queue(stress);
            if (queue == NULL) {
                break;
            }
            VXP_TRY(take_from_queue(world, queue));
            analysed = vxp_stress_find_terrain(world, analysis->terrain_id);
            continue;
        }
        vxp_stress_task task = {world, analysed, analysed->structure, analysis, stress->work};
        stress->revision += analysis->phase == VXP_PHASE_RECORD;
        VXP_TRY(vxp_analysis_step(&task, crack));
        stress->work = task.work;
        if (!vxp_region_is_empty(crack->region)) {
            *terrain = analysed;
            break;
        }
    }
    return VXP_OK;
}
