/* Terrains and colliders in a world snapshot. */
#include "base/check.h"
#include "scene/collider.h"
#include "scene/terrains.h"
#include "world/saves/records.h"

#include <string.h>

static void put_instance(const vxp_world *world, uint32_t index, vxp_writer *writer) {
    const vxp_instance *instance = vxp_instance_at(world, index);
    vxp_motion motion = instance->motion;
    vxp_put(writer, instance->order, 8);
    vxp_transfer_motion(&(vxp_transfer){.writer = writer}, &motion);
}

static vxp_result take_instance(vxp_saved_world *saved, vxp_reader *reader, uint64_t *order, vxp_motion *motion) {
    *order = vxp_take(reader, 8);
    vxp_transfer_motion(&(vxp_transfer){.reader = reader}, motion);
    reader->is_bad |= *order >= saved->head.next_order || vxp_map_get(&saved->orders, *order) != 0;
    return vxp_map_set(saved->world, &saved->orders, *order, 1);
}

/* The instance jumps, so that nothing is swept on the way from where it was. */
static void set_motion(vxp_scene *scene, uint32_t index, const vxp_motion *motion) {
    vxp_scene_teleport(scene, index, motion->tick_pose);
    vxp_scene_set_motion(scene, index, motion);
}

static vxp_result put_terrain(const vxp_saved_world *saved, void *object, vxp_writer *writer) {
    const vxp_terrain_state *terrain = object;
    put_instance(saved->world, terrain->instance, writer);
    vxp_body_put(writer, saved->world, terrain);
    const size_t start = vxp_begin_part(writer);
    vxp_put_snapshot(writer, terrain);
    vxp_end_part(writer, start);
    return VXP_OK;
}

static vxp_result take_terrain(vxp_saved_world *saved, vxp_reader *reader, void *memory) {
    vxp_terrain_record *record = memory;
    VXP_TRY(take_instance(saved, reader, &record->order, &record->motion));
    VXP_TRY(vxp_body_take(saved->world, reader, &record->body));
    return vxp_take_snapshot(saved->world, vxp_take_part(reader, vxp_take(reader, 8)), &record->snapshot);
}

/* In all that cannot change after a terrain's creation. */
static bool terrain_fits(const void *memory, const void *object) {
    const vxp_terrain_desc *a = &((const vxp_terrain_record *)memory)->snapshot.desc;
    const vxp_terrain_desc b = vxp_terrain_describe(object);
    return vxp_ivec3_equal(a->size, b.size) && a->dimensions == b.dimensions && a->cell_size == b.cell_size &&
           a->border == b.border && a->max_distance == b.max_distance && a->loose == b.loose &&
           a->min_piece_cells == b.min_piece_cells && a->anchor_ground == b.anchor_ground &&
           a->anchor_count == b.anchor_count &&
           memcmp(a->anchors, b.anchors, a->anchor_count * sizeof *a->anchors) == 0;
}

static vxp_result prepare_terrain(vxp_saved_world *saved, void *memory) {
    vxp_terrain_record *record = memory;
    vxp_terrain_state *terrain = vxp_object_find(saved->world, &vxp_terrain_kind, record->base.id);
    if (terrain == NULL) {
        VXP_TRY(vxp_terrain_make(saved->world, &record->snapshot.desc, &terrain));
        record->base.id = terrain->id;
    }
    VXP_REQUIRE(saved->world, record->snapshot.desc.cell_size == terrain->desc.cell_size,
                "the snapshot has a terrain with a cell_size of %g where the world has one of %g; create the same "
                "terrains, or use vxp_world_load()",
                record->snapshot.desc.cell_size, terrain->desc.cell_size);
    record->cells = (vxp_rewrite){.world = saved->world, .terrain = terrain};
    return vxp_snapshot_read(&record->snapshot, &record->cells);
}

static void apply_terrain(vxp_saved_world *saved, void *memory, void *object) {
    vxp_terrain_record *record = memory;
    vxp_terrain_state *terrain = object;
    vxp_scene *scene = saved->world->scene;
    vxp_rewrite_finish(&record->cells, VXP_OK);
    if (record->base.is_new) {
        terrain->desc.key = record->base.key;
        vxp_scene_add_terrain(saved->world, terrain);
    }
    if (saved->is_complete) {
        terrain->desc.has_own_key = record->snapshot.desc.key != 0;
        terrain->desc.collision_mask = record->snapshot.desc.collision_mask;
        terrain->desc.layers = record->snapshot.desc.layers;
        vxp_scene_set_layers(scene, terrain->instance, terrain->desc.layers);
        scene->instances[terrain->instance].order = record->order;
    }
    set_motion(scene, terrain->instance, &record->motion);
}

static void release_terrain(vxp_saved_world *saved, void *memory) {
    vxp_body_discard(saved->world, ((vxp_terrain_record *)memory)->body);
    vxp_rewrite_finish(&((vxp_terrain_record *)memory)->cells, VXP_ERROR_FORMAT);
}

const vxp_part vxp_terrain_part = {&vxp_terrain_kind, sizeof(vxp_terrain_record),
                                   put_terrain,       take_terrain,
                                   terrain_fits,      prepare_terrain,
                                   apply_terrain,     release_terrain};

typedef struct collider_record {
    vxp_record base;
    uint64_t order;
    vxp_motion motion;
    vxp_collider_desc desc;
} collider_record;

static void transfer_collider(const vxp_transfer *io, vxp_collider_desc *desc) {
    desc->shape = (vxp_collider_shape)vxp_transfer_small(io, desc->shape, 1, VXP_COLLIDER_PLANE);
    vxp_transfer_float(io, &desc->radius);
    vxp_transfer_float(io, &desc->half_height);
    vxp_transfer_vec3(io, &desc->half_extents);
    desc->material = vxp_transfer_small(io, desc->material, 1, VXP_MATERIAL_COUNT - 1);
    vxp_transfer_u64(io, &desc->layers);
}

static vxp_result put_collider(const vxp_saved_world *saved, void *object, vxp_writer *writer) {
    vxp_collider_state *collider = object;
    put_instance(saved->world, collider->instance, writer);
    transfer_collider(&(vxp_transfer){.writer = writer}, &collider->desc);
    return VXP_OK;
}

static vxp_result take_collider(vxp_saved_world *saved, vxp_reader *reader, void *memory) {
    collider_record *record = memory;
    VXP_TRY(take_instance(saved, reader, &record->order, &record->motion));
    record->desc = vxp_collider_desc_default();
    record->desc.pose = record->motion.target;
    transfer_collider(&(vxp_transfer){.reader = reader}, &record->desc);
    return vxp_collider_check(saved->world, &record->desc);
}

static bool collider_fits(const void *memory, const void *object) {
    const vxp_collider_desc *a = &((const collider_record *)memory)->desc;
    const vxp_collider_desc *b = &((const vxp_collider_state *)object)->desc;
    return a->shape == b->shape && a->radius == b->radius && a->half_height == b->half_height &&
           vxp_vec3_equal(a->half_extents, b->half_extents) && a->material == b->material;
}

static vxp_result prepare_collider(vxp_saved_world *saved, void *memory) {
    collider_record *record = memory;
    vxp_collider made = {record->base.id};
    if (record->base.is_new) {
        VXP_TRY(vxp_collider_create(saved->world, &record->desc, &made));
    }
    record->base.id = made.id;
    return VXP_OK;
}

static void apply_collider(vxp_saved_world *saved, void *memory, void *object) {
    const collider_record *record = memory;
    vxp_collider_state *collider = object;
    vxp_scene *scene = saved->world->scene;
    vxp_instance *instance = &scene->instances[collider->instance];
    if (saved->is_complete) {
        collider->desc.layers = record->desc.layers;
        vxp_scene_set_layers(scene, collider->instance, record->desc.layers);
        instance->order = record->order;
    }
    /* A restore leaves colliders to the game. One that the game has put back also gets back the way that it came. */
    if (saved->is_complete || vxp_pose_equal(instance->motion.target, record->motion.target)) {
        set_motion(scene, collider->instance, &record->motion);
    }
}

const vxp_part vxp_collider_part = {&vxp_collider_kind, sizeof(collider_record), put_collider,   take_collider,
                                    collider_fits,      prepare_collider,        apply_collider, NULL};
