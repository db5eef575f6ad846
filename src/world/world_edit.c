/* Edits of every terrain that a shape reaches, and the same as bytes. docs/save-formats.md gives the format. */
#include "base/check.h"
#include "base/memory.h"
#include "scene/terrains.h"
#include "terrain/edit/shape.h"
#include "terrain/format/edit_bytes.h"
#include "world/edit_batch.h"

#include <stdlib.h>

static const vxp_format world_edit_format = {"serialized world edit", "VXPX", 1};

typedef struct world_edit {
    vxp_edit_batch batch;
    size_t capacity;
} world_edit;

/* One of the two descs is set. */
typedef struct request {
    const vxp_edit_desc *edit;
    const vxp_explosion_desc *explosion;
    bool is_explosion;
    uint64_t mask;
} request;

static vxp_result add_job(world_edit *all, vxp_terrain_state *terrain, const vxp_edit *edit) {
    vxp_edit_batch *batch = &all->batch;
    VXP_TRY(vxp_reserve(batch->world, &batch->jobs, &all->capacity, batch->count + 1, sizeof *batch->jobs));
    batch->jobs[batch->count++] = (vxp_edit_job){.terrain = terrain, .edit = *edit};
    return VXP_OK;
}

static void release(world_edit *all) {
    for (size_t i = 0; i < all->batch.count; i++) {
        vxp_release(all->batch.world, all->batch.jobs[i].edit.owned);
    }
    vxp_release(all->batch.world, all->batch.jobs);
}

static vxp_result translate(vxp_world *world, const request *asked, const vxp_terrain_state *terrain, vxp_edit *edit) {
    return asked->is_explosion ? vxp_edit_from_explosion(world, terrain, asked->explosion, edit)
                               : vxp_edit_from_desc(world, terrain, asked->edit, edit);
}

static vxp_bounds reach_of(const request *asked) {
    if (asked->is_explosion) {
        return vxp_bounds_grow((vxp_bounds){asked->explosion->center, asked->explosion->center},
                               asked->explosion->radius);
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

static vxp_result find_jobs(world_edit *all, const request *asked) {
    vxp_edit_batch *batch = &all->batch;
    vxp_world *world = batch->world;
    /* The desc is checked even if it reaches nothing. No length is too long for cells of this size. */
    const vxp_terrain_state stand_in = {.desc = {.cell_size = VXP_MAX_MAGNITUDE, .pose = vxp_pose_at((vxp_vec3){0})}};
    vxp_edit edit;
    VXP_TRY(translate(world, asked, &stand_in, &edit));
    VXP_REQUIRE(world, edit.operation != VXP_EDIT_STAMP,
                "desc.operation is VXP_EDIT_STAMP, which is in one terrain's cells; use vxp_terrain_edit()");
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
            VXP_TRY(add_job(all, terrain, &edit));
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
    world_edit all = {.batch.world = world};
    vxp_result result = find_jobs(&all, &asked);
    if (result == VXP_OK) {
        result = run(all.batch, debris, report);
    }
    release(&all);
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

static void put_batch(vxp_writer *writer, const void *subject) {
    const vxp_edit_batch *batch = subject;
    vxp_put_vec3(writer, batch->push.center);
    vxp_put_float(writer, batch->push.radius);
    vxp_put_float(writer, batch->push.speed);
    vxp_put(writer, batch->push.body_mask, 8);
    vxp_put(writer, batch->count, 4);
    for (size_t i = 0; i < batch->count; i++) {
        const vxp_edit_job *job = &batch->jobs[i];
        vxp_writer counter = {0};
        vxp_put_edit(&counter, job->terrain, &job->edit);
        vxp_put(writer, job->terrain->desc.key, 8);
        vxp_put(writer, counter.size, 4);
        vxp_put_edit(writer, job->terrain, &job->edit);
    }
}

static vxp_result serialize(vxp_world *world, request asked, void *bytes, size_t capacity, size_t *size) {
    world_edit all = {.batch.world = world};
    vxp_result result = find_jobs(&all, &asked);
    if (result == VXP_OK) {
        result = vxp_serialize(world, &world_edit_format, put_batch, &all.batch, bytes, capacity, size);
    }
    release(&all);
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

/* `seen` has the keys so far, since a terrain can be planned only once. */
static vxp_result take_job(world_edit *all, vxp_reader *reader, vxp_map *seen) {
    vxp_world *world = all->batch.world;
    const uint64_t key = vxp_take(reader, 8);
    vxp_reader body = vxp_take_part(reader, vxp_take(reader, 4));
    reader->is_bad |= vxp_map_get(seen, key) != 0;
    if (reader->is_bad) {
        return VXP_OK;
    }
    vxp_terrain_state *terrain = vxp_scene_find_key(world, key);
    VXP_REQUIRE(world, terrain != NULL,
                "the edit names the terrain with key %llu, which this world lacks; replay every edit, in order",
                (unsigned long long)key);
    VXP_TRY(vxp_map_set(world, seen, key, 1));
    VXP_TRY(add_job(all, terrain, &(vxp_edit){0}));
    return vxp_take_edit(world, terrain, &body, &all->batch.jobs[all->batch.count - 1].edit);
}

static vxp_result take_batch(world_edit *all, const void *bytes, size_t size) {
    vxp_world *world = all->batch.world;
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &world_edit_format, bytes, size, &reader));
    vxp_push *push = &all->batch.push;
    push->center = vxp_take_vec3(&reader);
    push->radius = vxp_take_float_in(&reader, 0.0f, VXP_MAX_MAGNITUDE);
    push->speed = vxp_take_float_in(&reader, 0.0f, VXP_MAX_MAGNITUDE);
    push->body_mask = vxp_take(&reader, 8);
    reader.is_bad |= vxp_check_vec3(world, "center", push->center) != VXP_OK;
    vxp_map seen = {0};
    vxp_result result = VXP_OK;
    for (uint64_t left = vxp_take(&reader, 4); left > 0 && result == VXP_OK && !reader.is_bad; left--) {
        result = take_job(all, &reader, &seen);
    }
    vxp_map_release(world, &seen);
    return result == VXP_OK ? vxp_close_envelope(world, &world_edit_format, &reader) : result;
}

vxp_result vxp_world_replay(vxp_world *world, const void *bytes, size_t size, const vxp_launch_desc *debris,
                            vxp_world_edit_report *report) {
    VXP_ENTER(world);
    world_edit all = {.batch.world = world};
    vxp_result result = take_batch(&all, bytes, size);
    if (result == VXP_OK) {
        result = run(all.batch, debris, report);
    }
    release(&all);
    return result;
}
