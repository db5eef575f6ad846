/* Stale blocks, and the queues of their areas. */
#include "base/check.h"
#include "base/memory.h"
#include "scene/scene.h"
#include "structure/stress/stress.h"

#include <stdlib.h>

vxp_result vxp_queue_push_area(vxp_world *world, vxp_area_queue *queue, vxp_queued_area area) {
    if (queue->first > queue->count / 2) {
        memmove(queue->items, queue->items + queue->first, (queue->count - queue->first) * sizeof area);
        queue->count -= queue->first;
        queue->sorted -= queue->first;
        queue->first = 0;
    }
    VXP_TRY(vxp_reserve(world, &queue->items, &queue->capacity, queue->count + 1, sizeof area));
    queue->items[queue->count++] = area;
    return VXP_OK;
}

vxp_result vxp_stress_mark(vxp_world *world, const vxp_terrain_state *terrain, vxp_region blocks, vxp_queue_kind kind) {
    blocks = vxp_region_clip(blocks, vxp_all_blocks(terrain));
    const vxp_region areas = vxp_blocks_around(blocks);
    vxp_ivec3 at = areas.min;
    do {
        vxp_stress_area *area = vxp_structure_open_area(world, terrain->structure, at);
        if (area == NULL) {
            return VXP_ERROR_MEMORY;
        }
        if (!area->is_queued[kind]) {
            VXP_TRY(vxp_queue_push_area(
                world, &world->stress->queues[kind],
                (vxp_queued_area){terrain->id, vxp_instance_at(world, terrain->instance)->order, at}));
            area->is_queued[kind] = true;
        }
        vxp_region part = vxp_region_clip(blocks, (vxp_region){vxp_block_origin(at), {8, 8, 8}});
        part.min = vxp_ivec3_sub(part.min, vxp_block_origin(at));
        const vxp_bits marked = vxp_bits_of_region(part, false);
        vxp_bits_add(&area->stale, &marked);
    } while (vxp_region_step(areas, &at));
    return VXP_OK;
}

vxp_result vxp_stress_postpone(const vxp_stress_task *task, vxp_ivec3 block) {
    if (!task->analysis->is_accepting) {
        return vxp_stress_mark(task->world, task->terrain, (vxp_region){block, {1, 1, 1}}, VXP_QUEUE_BACKLOG);
    }
    vxp_bits_set(&vxp_structure_find_area(task->structure, vxp_block_of(block))->stale, vxp_block_place(block));
    return VXP_OK;
}

static int compare_areas(const void *left, const void *right) {
    const vxp_queued_area *a = left, *b = right;
    if (a->order != b->order) {
        return a->order < b->order ? -1 : 1;
    }
    return (vxp_block_key(a->at) > vxp_block_key(b->at)) - (vxp_block_key(a->at) < vxp_block_key(b->at));
}

/* The order in which changes were followed depends on when that happened, so it is replaced by a fixed one. */
vxp_area_queue *vxp_stress_next_queue(vxp_stress *stress) {
    for (vxp_area_queue *queue = stress->queues; queue < stress->queues + VXP_QUEUE_COUNT; queue++) {
        if (queue->sorted < queue->count) {
            qsort(queue->items + queue->sorted, queue->count - queue->sorted, sizeof *queue->items, compare_areas);
            queue->sorted = queue->count;
        }
        if (queue->first < queue->count) {
            return queue;
        }
    }
    return NULL;
}
