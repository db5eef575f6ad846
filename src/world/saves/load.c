/* Loading and restoring a world snapshot. parts.h describes the phases. */
#include "base/check.h"
#include "base/file.h"
#include "base/memory.h"
#include "gpu/gpu.h"
#include "scene/terrains.h"
#include "world/saves/records.h"

#include <voxphys/snapshot.h>

/* No record is shorter, so a damaged count cannot ask for much memory. */
#define MIN_RECORD_BYTES 48

vxp_result vxp_check_same_count(vxp_world *world, int part, size_t count) {
    const vxp_object_kind *kind = vxp_parts[part]->kind;
    VXP_REQUIRE(world, count == vxp_object_count(world, kind),
                "the snapshot has %zu objects of the kind \"%s\", but the world has %zu; create the same objects, in "
                "the same order, or use vxp_world_load()",
                count, kind->name, vxp_object_count(world, kind));
    return VXP_OK;
}

vxp_result vxp_section_allocate(vxp_saved_world *saved, int part, size_t count) {
    vxp_section *section = &saved->sections[part];
    section->records = vxp_allocate(saved->world, count, vxp_parts[part]->record_size);
    section->count = section->records != NULL ? count : 0;
    return section->records != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

static vxp_result take_section(vxp_saved_world *saved, int part, vxp_reader *reader) {
    vxp_section *section = &saved->sections[part];
    section->last_key = vxp_take(reader, 8);
    const uint32_t most = (uint32_t)VXP_MIN(reader->left / MIN_RECORD_BYTES, UINT32_MAX);
    VXP_TRY(vxp_section_allocate(saved, part, vxp_take_up_to(reader, 4, most)));
    for (size_t i = 0; i < section->count && !reader->is_bad; i++) {
        vxp_record *record = vxp_record_at(saved, part, i);
        record->key = vxp_take(reader, 8);
        reader->is_bad |= record->key == 0 || vxp_map_get(&section->numbers, record->key) != 0;
        VXP_TRY(vxp_map_set(saved->world, &section->numbers, record->key, i + 1));
        VXP_TRY(vxp_parts[part]->take(saved, reader, record));
    }
    return VXP_OK;
}

static vxp_result take_version_2(vxp_saved_world *saved, vxp_reader *reader) {
    vxp_head_transfer(&(vxp_transfer){.reader = reader}, &saved->head);
    VXP_TRY(vxp_game_state_take(saved, reader));
    vxp_result result = vxp_head_check(saved->world, &saved->head);
    const int end = saved->head.has_debris_objects ? VXP_PART_COUNT : VXP_PART_POOL;
    for (int part = 0; part < end && result == VXP_OK && !reader->is_bad; part++) {
        result = take_section(saved, part, reader);
    }
    if (result == VXP_OK && !reader->is_bad) {
        result = vxp_damage_take(saved, reader);
    }
    reader->is_bad |= result != VXP_OK;
    return result == VXP_ERROR_MEMORY ? result : VXP_OK;
}

/* A load leaves the debris objects alone if the snapshot says nothing of them, or if the world cannot have them. */
static int parts_in_use(const vxp_saved_world *saved) {
    const bool has_debris = saved->head.has_debris_objects && vxp_gpu_is_usable(saved->world);
    return has_debris || !saved->is_complete ? VXP_PART_COUNT : VXP_PART_POOL;
}

static uint64_t id_with_key(const vxp_world *world, int part, uint64_t key) {
    if (part != VXP_PART_TERRAIN) {
        return vxp_object_with_key(world, vxp_parts[part]->kind, key);
    }
    const vxp_terrain_state *terrain = vxp_scene_find_key(world, key);
    return terrain != NULL ? terrain->id : 0;
}

static void match_by_key(const vxp_saved_world *saved, int part) {
    const vxp_part *type = vxp_parts[part];
    for (size_t i = 0; i < saved->sections[part].count; i++) {
        vxp_record *record = vxp_record_at(saved, part, i);
        const uint64_t id = id_with_key(saved->world, part, record->key);
        if (id != 0 && (type->fits == NULL || type->fits(record, vxp_object_find(saved->world, type->kind, id)))) {
            record->id = id;
        }
    }
}

static vxp_result match_by_order(const vxp_saved_world *saved, int part) {
    VXP_TRY(vxp_check_same_count(saved->world, part, saved->sections[part].count));
    for (size_t cursor = 0, i = 0; vxp_object_next(saved->world, vxp_parts[part]->kind, &cursor) != NULL; i++) {
        vxp_record_at(saved, part, i)->id = vxp_object_id_at(saved->world, cursor);
    }
    return VXP_OK;
}

static vxp_result prepare(vxp_saved_world *saved) {
    const int end = parts_in_use(saved);
    for (int part = 0; part < end; part++) {
        if (saved->is_complete || part == VXP_PART_COLLIDER || part == VXP_PART_FORCE) {
            match_by_key(saved, part);
        } else {
            VXP_TRY(match_by_order(saved, part));
        }
    }
    for (int part = 0; part < end; part++) {
        for (size_t i = 0; i < saved->sections[part].count; i++) {
            vxp_record *record = vxp_record_at(saved, part, i);
            record->is_new = record->id == 0 && saved->is_complete;
            if (record->id != 0 || record->is_new) {
                VXP_TRY(vxp_parts[part]->prepare(saved, record));
            }
        }
    }
    VXP_TRY(vxp_damage_prepare(saved, end == VXP_PART_COUNT));
    uint32_t bodies = 0;
    for (size_t i = 0; i < saved->sections[VXP_PART_TERRAIN].count; i++) {
        bodies += ((const vxp_terrain_record *)vxp_record_at(saved, VXP_PART_TERRAIN, i))->body != NULL;
    }
    VXP_TRY(vxp_bodies_reserve_load(saved->world, bodies));
    return vxp_scene_reserve(saved->world, saved->is_complete ? (uint32_t)saved->sections[VXP_PART_TERRAIN].count : 0);
}

/* Puts the kind's objects in the snapshot's order, which leaves those that it lacks as the oldest, and destroys those.
 */
static void keep_only_saved(const vxp_saved_world *saved, int part) {
    vxp_world *world = saved->world;
    const vxp_object_kind *kind = vxp_parts[part]->kind;
    size_t kept = 0;
    for (size_t i = 0; i < saved->sections[part].count; i++) {
        const vxp_record *record = vxp_record_at(saved, part, i);
        if (record->id != 0) {
            vxp_object_make_newest(world, kind, record->id);
            kept++;
        }
    }
    while (vxp_object_count(world, kind) > kept) {
        size_t cursor = 0;
        void *oldest = vxp_object_next(world, kind, &cursor);
        if (part == VXP_PART_TERRAIN) {
            vxp_scene_destroy_terrain(world, oldest);
        } else {
            vxp_object_destroy(world, kind, vxp_object_id_at(world, cursor));
        }
    }
}

static uint64_t *last_key_of(vxp_world *world, int part) {
    return part == VXP_PART_TERRAIN ? &world->scene->last_key : vxp_object_last_key(world, vxp_parts[part]->kind);
}

static void apply_section(vxp_saved_world *saved, int part) {
    const vxp_object_kind *kind = vxp_parts[part]->kind;
    for (size_t i = 0; i < saved->sections[part].count; i++) {
        vxp_record *record = vxp_record_at(saved, part, i);
        if (record->id == 0) {
            continue;
        }
        if (record->is_new && part != VXP_PART_TERRAIN) {
            vxp_object_set_key(saved->world, kind, record->id, record->key);
        }
        vxp_parts[part]->apply(saved, record, vxp_object_find(saved->world, kind, record->id));
    }
    if (saved->is_complete) {
        *last_key_of(saved->world, part) = saved->sections[part].last_key;
    }
}

/* Fields are not saved, and keep their orders, which later instances must not repeat. */
static void set_next_order(vxp_scene *scene, uint64_t saved) {
    scene->next_order = saved;
    for (uint32_t i = 0; i < scene->count; i++) {
        if (scene->instances[i].desc.kind != VXP_INSTANCE_FREE) {
            scene->next_order = VXP_MAX(scene->next_order, scene->instances[i].order + 1);
        }
    }
}

/* After all terrains and colliders are in place, since moving those would wake the bodies. */
static void adopt_bodies(const vxp_saved_world *saved) {
    for (size_t i = 0; i < saved->sections[VXP_PART_TERRAIN].count; i++) {
        vxp_terrain_record *record = (vxp_terrain_record *)vxp_record_at(saved, VXP_PART_TERRAIN, i);
        vxp_body_adopt(saved->world, vxp_object_find(saved->world, &vxp_terrain_kind, record->base.id), record->body);
        record->body = NULL;
    }
    vxp_bodies_end_load(saved->world);
}

static void apply(vxp_saved_world *saved) {
    const int end = parts_in_use(saved);
    vxp_bodies_begin_load(saved->world);
    vxp_head_apply(saved);
    vxp_game_state_replace(saved->world, &saved->game_state);
    for (int part = 0; part < end && saved->is_complete; part++) {
        keep_only_saved(saved, part);
    }
    apply_section(saved, VXP_PART_TERRAIN);
    apply_section(saved, VXP_PART_COLLIDER);
    if (saved->is_complete) {
        set_next_order(saved->world->scene, saved->head.next_order);
    }
    adopt_bodies(saved);
    for (int part = VXP_PART_FORCE; part < end; part++) {
        apply_section(saved, part);
    }
    vxp_damage_apply(saved, end == VXP_PART_COUNT);
}

static void release(vxp_saved_world *saved, bool was_applied) {
    vxp_damage_discard(saved);
    for (int part = VXP_PART_COUNT - 1; part >= 0; part--) {
        for (size_t i = 0; i < saved->sections[part].count; i++) {
            vxp_record *record = vxp_record_at(saved, part, i);
            if (vxp_parts[part]->release != NULL) {
                vxp_parts[part]->release(saved, record);
            }
            if (record->is_new && record->id != 0 && !was_applied) {
                vxp_object_destroy(saved->world, vxp_parts[part]->kind, record->id);
            }
        }
        vxp_release(saved->world, saved->sections[part].records);
        vxp_map_release(saved->world, &saved->sections[part].numbers);
    }
    vxp_map_release(saved->world, &saved->orders);
    vxp_release(saved->world, saved->game_state.bytes);
    vxp_release(saved->world, saved->scratch);
}

static vxp_result take_and_prepare(vxp_saved_world *saved, vxp_reader *reader) {
    VXP_TRY(reader->version == 1 ? vxp_take_version_1(saved, reader) : take_version_2(saved, reader));
    VXP_TRY(vxp_close_envelope(saved->world, &vxp_world_format, reader));
    return prepare(saved);
}

static vxp_result load(vxp_world *world, const void *bytes, size_t size, bool is_complete) {
    vxp_reader reader;
    VXP_TRY(vxp_open_envelope(world, &vxp_world_format, bytes, size, &reader));
    vxp_saved_world saved = {
        .world = world, .head = vxp_head_capture(world), .is_complete = is_complete && reader.version > 1};
    uint64_t last_keys[VXP_PART_COUNT];
    for (int part = 0; part < VXP_PART_COUNT; part++) {
        last_keys[part] = *last_key_of(world, part);
    }
    const uint64_t next_order = world->scene->next_order;
    world->is_nested = true;
    const vxp_result result = take_and_prepare(&saved, &reader);
    if (result == VXP_OK) {
        apply(&saved);
    } else {
        for (int part = 0; part < VXP_PART_COUNT; part++) {
            *last_key_of(world, part) = last_keys[part];
        }
        world->scene->next_order = next_order;
    }
    release(&saved, result == VXP_OK);
    world->is_nested = false;
    return result;
}

vxp_result vxp_world_load(vxp_world *world, const void *bytes, size_t size) {
    VXP_ENTER(world);
    return load(world, bytes, size, true);
}

vxp_result vxp_world_restore(vxp_world *world, const void *bytes, size_t size) {
    VXP_ENTER(world);
    if (vxp_object_count(world, &vxp_pool_kind) > 0) {
        VXP_TRY(vxp_gpu_require(world));
    }
    return load(world, bytes, size, false);
}

vxp_result vxp_world_load_file(vxp_world *world, const char *path) {
    VXP_ENTER(world);
    void *bytes;
    size_t size;
    VXP_TRY(vxp_file_read(world, path, VXP_MAX_LARGE_SNAPSHOT_BYTES, &bytes, &size));
    const vxp_result result = load(world, bytes, size, true);
    vxp_release(world, bytes);
    return result;
}
