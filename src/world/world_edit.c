/* Edits of every terrain that a shape reaches. */
#include "base/check.h"
#include "base/memory.h"
#include "scene/terrains.h"
#include "terrain/edit/shape.h"
#include "world/edit_batch.h"

#include <stdlib.h>

/* One of the two descs is set. */
typedef struct request {
    const vxp_edit_desc *edit;
    const vxp_explosion_desc *explosion;
    bool is_explosion;
    uint64_t mask;
} request;

static vxp_result translate(vxp_world *world, const request *asked, const vxp_terrain_state *terrain, vxp_edit *edit) {
    return asked->is_explosion ? vxp_edit_from_explosion(world, terrain, asked->explosion, edit)
                               : vxp_edit_from_desc(world, terrain, asked->edit, edit);
}

static vxp_bounds reach_of(const request *asked) {
    if (asked->is_explosion) {
        return vxp_bounds_grow((vxp_bounds){asked->explosion->center, asked->explosion->center},
                               asked->explosion->radius * asked->explosion->fracture_reach);
    }
    const vxp_edit_desc *desc = asked->edit;
    const vxp_bounds start = {desc->position, desc->position};
    if (desc->shape == VXP_SHAPE_CAPSULE) {
        return vxp_bounds_grow(vxp_bounds_union(start, (vxp_bounds){desc->end, desc->end}), desc->radius);
    }
    /* A box's sphere, because a 2D terrain turns a box in its own way. */
    return vxp_bounds_grow(start, desc->shape == VXP_SHAPE_SPHERE ? desc->radius : vxp_length(desc->half_extents));
}

static int compare_creation(const void *left, const void *right) {
    const uint64_t a = ((const vxp_edit_job *)left)->order, b = ((const vxp_edit_job *)right)->order;
    return (a > b) - (a < b);
}

static vxp_result find_jobs(vxp_edit_batch *batch, const request *asked) {
    vxp_world *world = batch->world;
    /* The desc is checked even if it reaches nothing. No length is too long for cells of this size. */
    const vxp_terrain_state stand_in = {.desc = {.cell_size = VXP_MAX_MAGNITUDE, .pose = vxp_pose_at((vxp_vec3){0})}};
    vxp_edit edit;
    VXP_TRY(translate(world, asked, &stand_in, &edit));
    VXP_REQUIRE(world, edit.operation != VXP_EDIT_STAMP,
                "desc.operation is VXP_EDIT_STAMP, which has no position in world space; use vxp_terrain_edit()");
    if (asked->is_explosion) {
        batch->push = (vxp_push){asked->explosion->center, edit.push_radius, edit.push_speed, asked->mask};
    }
    vxp_bvh_search search;
    vxp_bvh_begin_overlap(&search, &world->scene->tree, reach_of(asked));
    for (uint32_t index; (index = vxp_bvh_next_overlap(&search)) != VXP_BVH_NONE;) {
        const vxp_instance *instance = vxp_instance_at(world, index);
        if (instance->desc.kind != VXP_INSTANCE_TERRAIN || (instance->desc.layers & asked->mask) == 0 ||
            !vxp_bounds_overlap(instance->bounds, reach_of(asked))) {
            continue;
        }
        vxp_terrain_state *terrain = instance->desc.object;
        VXP_TRY(translate(world, asked, terrain, &edit));
        if (!vxp_region_is_empty(vxp_shape_place(&edit, terrain->desc.size).bounds)) {
            VXP_TRY(vxp_batch_add_job(batch, terrain, &edit));
            batch->jobs[batch->count - 1].order = instance->order;
        }
    }
    if (batch->count > 1) {
        qsort(batch->jobs, batch->count, sizeof *batch->jobs, compare_creation);
    }
    return VXP_OK;
}

static void add_to_report(const vxp_plan *plan, vxp_edited_terrain *entries, vxp_world_edit_report *report) {
    vxp_edit_report part = {0};
    vxp_plan_report(plan, &part);
    entries[report->terrain_count++] = (vxp_edited_terrain){.terrain = {plan->terrain->id},
                                                            .region = part.region,
                                                            .removed_cells = part.removed_cells,
                                                            .added_cells = part.added_cells,
                                                            .painted_cells = part.painted_cells,
                                                            .crumbled_cells = part.crumbled_cells,
                                                            .piece_cells = part.piece_cells,
                                                            .pieces = part.pieces,
                                                            .piece_count = part.piece_count};
    report->removed_cells += part.removed_cells;
    report->added_cells += part.added_cells;
    report->painted_cells += part.painted_cells;
    report->crumbled_cells += part.crumbled_cells;
    report->piece_cells += part.piece_cells;
    report->piece_count += part.piece_count;
}

static vxp_result run(vxp_edit_batch batch, const vxp_launch_desc *debris, vxp_world_edit_report *report) {
    vxp_lent_array *lent = &batch.world->lent_edits;
    VXP_TRY(vxp_reserve(batch.world, &lent->items, &lent->capacity, batch.count, sizeof(vxp_edited_terrain)));
    vxp_world_edit_report draft = {.terrains = lent->items};
    batch.debris = debris;
    batch.removed_by_material = draft.removed_by_material;
    VXP_TRY(vxp_run_edits(&batch));
    for (size_t i = 0; i < batch.count && report != NULL; i++) {
        if (batch.jobs[i].plan.edited_cells > 0) {
            add_to_report(&batch.jobs[i].plan, lent->items, &draft);
        }
    }
    if (report != NULL) {
        *report = draft;
    }
    return VXP_OK;
}

static vxp_result apply(vxp_world *world, request asked, const vxp_launch_desc *debris, vxp_world_edit_report *report) {
    vxp_edit_batch batch = {.world = world};
    vxp_result result = find_jobs(&batch, &asked);
    if (result == VXP_OK) {
        result = run(batch, debris, report);
    }
    vxp_batch_release(&batch);
    return result;
}

vxp_result vxp_world_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask, const vxp_launch_desc *debris,
                          vxp_world_edit_report *report) {
    VXP_ENTER(world);
    return apply(world, (request){.edit = desc, .mask = mask}, debris, report);
}

vxp_result vxp_world_explode(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask,
                             const vxp_launch_desc *debris, vxp_world_edit_report *report) {
    VXP_ENTER(world);
    return apply(world, (request){.explosion = desc, .is_explosion = true, .mask = mask}, debris, report);
}

static vxp_result serialize(vxp_world *world, request asked, void *bytes, size_t capacity, size_t *size) {
    vxp_edit_batch batch = {.world = world};
    vxp_result result = find_jobs(&batch, &asked);
    if (result == VXP_OK) {
        result = vxp_batch_serialize(&batch, bytes, capacity, size);
    }
    vxp_batch_release(&batch);
    return result;
}

vxp_result vxp_world_serialize_edit(vxp_world *world, const vxp_edit_desc *desc, uint64_t mask, void *bytes,
                                    size_t capacity, size_t *size) {
    VXP_ENTER(world);
    return serialize(world, (request){.edit = desc, .mask = mask}, bytes, capacity, size);
}

vxp_result vxp_world_serialize_explosion(vxp_world *world, const vxp_explosion_desc *desc, uint64_t mask, void *bytes,
                                         size_t capacity, size_t *size) {
    VXP_ENTER(world);
    return serialize(world, (request){.explosion = desc, .is_explosion = true, .mask = mask}, bytes, capacity, size);
}

vxp_result vxp_world_replay(vxp_world *world, const void *bytes, size_t size, const vxp_launch_desc *debris,
                            vxp_world_edit_report *report) {
    VXP_ENTER(world);
    vxp_edit_batch batch = {.world = world};
    vxp_result result = vxp_batch_decode(&batch, bytes, size);
    if (result == VXP_OK) {
        result = run(batch, debris, report);
    }
    vxp_batch_release(&batch);
    return result;
}
