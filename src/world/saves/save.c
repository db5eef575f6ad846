/* Writing a world snapshot, and the hash that compares two worlds. */
#include "base/check.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/memory.h"
#include "gpu/gpu.h"
#include "structure/stress/stress.h"
#include "world/saves/records.h"

#include <voxphys/snapshot.h>

static vxp_result put_section(const vxp_saved_world *saved, int part, vxp_writer *writer) {
    vxp_world *world = saved->world;
    const vxp_object_kind *kind = vxp_parts[part]->kind;
    const bool is_terrain = part == VXP_PART_TERRAIN;
    vxp_put(writer, is_terrain ? world->scene->last_key : *vxp_object_last_key(world, kind), 8);
    vxp_put(writer, vxp_object_count(world, kind), 4);
    void *object;
    for (size_t cursor = 0; (object = vxp_object_next(world, kind, &cursor)) != NULL;) {
        const uint64_t id = vxp_object_id_at(world, cursor);
        vxp_put(writer, is_terrain ? ((const vxp_terrain_state *)object)->desc.key : vxp_object_key(world, id), 8);
        VXP_TRY(vxp_parts[part]->put(saved, object, writer));
    }
    return VXP_OK;
}

typedef struct saving {
    vxp_saved_world *saved;
    vxp_result *result;
} saving;

static void put_world(vxp_writer *writer, const void *subject) {
    const saving *save = subject;
    vxp_head_transfer(&(vxp_transfer){.writer = writer}, &save->saved->head);
    vxp_game_state_put(save->saved->world, writer);
    const int end = save->saved->head.has_debris_objects ? VXP_PART_COUNT : VXP_PART_POOL;
    for (int part = 0; part < end && *save->result == VXP_OK; part++) {
        *save->result = put_section(save->saved, part, writer);
    }
    vxp_damage_put(save->saved, writer);
}

static vxp_result save(vxp_world *world, bool wants_particles, void *bytes, size_t capacity, size_t *size) {
    VXP_REQUIRE_POINTER(world, size);
    VXP_TRY(vxp_stress_follow_edits(world));
    vxp_saved_world saved = {.world = world, .head = vxp_head_capture(world)};
    saved.head.has_particles = wants_particles && vxp_object_count(world, &vxp_pool_kind) > 0;
    if (saved.head.has_particles) {
        VXP_TRY(vxp_gpu_require(world));
        vxp_gpu_begin(world->gpu);
    }
    vxp_result written = VXP_OK;
    const vxp_result result =
        vxp_serialize(world, &vxp_world_format, put_world, &(saving){&saved, &written}, bytes, capacity, size);
    if (saved.head.has_particles) {
        vxp_gpu_end(world->gpu);
    }
    return written != VXP_OK ? written : result;
}

vxp_result vxp_world_save(vxp_world *world, void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    return save(world, false, bytes, capacity, size);
}

vxp_result vxp_world_save_wait(vxp_world *world, void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    return save(world, true, bytes, capacity, size);
}

vxp_result vxp_world_save_file_wait(vxp_world *world, const char *path) {
    VXP_ENTER(world);
    size_t size;
    VXP_TRY(save(world, true, NULL, 0, &size));
    void *bytes = vxp_allocate(world, size, 1);
    vxp_result result = bytes != NULL ? save(world, true, bytes, size, &size) : VXP_ERROR_MEMORY;
    if (result == VXP_OK) {
        result = vxp_file_replace(world, path, bytes, size);
    }
    vxp_release(world, bytes);
    return result;
}

static uint64_t hash_terrain(const vxp_world *world, vxp_terrain_state *terrain) {
    vxp_motion motion = vxp_instance_at(world, terrain->instance)->motion;
    uint8_t bytes[sizeof motion] = {0};
    vxp_writer writer = {.bytes = bytes};
    vxp_transfer_pose(&(vxp_transfer){.writer = &writer}, &motion.target);
    if (terrain->desc.is_dynamic) {
        vxp_put_vec3(&writer, motion.linear_velocity);
        vxp_put_vec3(&writer, motion.angular_velocity);
    }
    uint64_t hash = vxp_hash_mix(vxp_terrain_cell_hash(terrain), terrain->desc.key);
    for (vxp_reader reader = {.bytes = bytes, .left = writer.size}; reader.left > 0;) {
        hash = vxp_hash_mix(hash, vxp_take(&reader, sizeof(float)));
    }
    return hash;
}

vxp_result vxp_world_hash(vxp_world *world, uint64_t *hash) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, hash);
    *hash = 0;
    vxp_terrain_state *terrain;
    for (size_t cursor = 0; (terrain = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL;) {
        *hash += hash_terrain(world, terrain);
    }
    return VXP_OK;
}
