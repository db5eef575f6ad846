/* Creating, loading and restoring a terrain, which also concern its instance. */
#include "base/check.h"
#include "base/file.h"
#include "base/memory.h"
#include "bodies/bodies.h"
#include "scene/terrains.h"
#include "terrain/cells/mass.h"
#include "terrain/format/snapshot.h"

#include <voxphys/snapshot.h>

/* `snapshot` may be NULL. The terrain enters the scene, and takes a key, only once nothing can fail. */
static vxp_result create(vxp_world *world, const vxp_terrain_desc *desc, const vxp_snapshot *snapshot,
                         vxp_terrain *terrain) {
    vxp_terrain_state *state;
    VXP_TRY(vxp_scene_reserve(world, 1));
    if (desc->is_dynamic) {
        VXP_TRY(vxp_bodies_reserve(world, 1));
    }
    VXP_TRY(vxp_terrain_make(world, desc, &state));
    vxp_result result = VXP_OK;
    if (snapshot != NULL) {
        state->desc.pose = desc->pose; /* Normalizing it again can change its bits. */
        result = vxp_snapshot_restore_cells(world, snapshot, state);
    }
    if (result == VXP_OK && desc->is_dynamic) {
        result = vxp_terrain_keep_moments(world, state);
    }
    VXP_TRY(vxp_object_keep(world, &vxp_terrain_kind, state->id, result, &terrain->id));
    vxp_scene_add_terrain(world, state);
    if (desc->is_dynamic) {
        vxp_bodies_add(world, state);
    }
    return VXP_OK;
}

vxp_result vxp_terrain_create(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain *terrain) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, terrain);
    VXP_REQUIRE_DESC(world, desc, vxp_terrain_desc);
    VXP_REQUIRE(world, vxp_scene_find_key(world, desc->key) == NULL,
                "desc.key is %llu, which another terrain has; use an unused key, or 0 for the next free one",
                (unsigned long long)desc->key);
    return create(world, desc, NULL, terrain);
}

static vxp_result load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain) {
    VXP_REQUIRE_POINTER(world, terrain);
    vxp_snapshot snapshot;
    VXP_TRY(vxp_snapshot_open(world, bytes, size, &snapshot));
    return create(world, &snapshot.desc, &snapshot, terrain);
}

vxp_result vxp_terrain_load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain) {
    VXP_ENTER(world);
    return load(world, bytes, size, terrain);
}

vxp_result vxp_terrain_load_file(vxp_world *world, const char *path, vxp_terrain *terrain) {
    VXP_ENTER(world);
    void *bytes;
    size_t size;
    VXP_TRY(vxp_file_read(world, path, VXP_MAX_LARGE_SNAPSHOT_BYTES, &bytes, &size));
    const vxp_result result = load(world, bytes, size, terrain);
    vxp_release(world, bytes);
    return result;
}

static vxp_result restore(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size) {
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_snapshot snapshot;
    VXP_TRY(vxp_snapshot_open(world, bytes, size, &snapshot));
    VXP_TRY(vxp_snapshot_restore_cells(world, &snapshot, state));
    vxp_scene_move(world->scene, state->instance, snapshot.desc.pose);
    return VXP_OK;
}

vxp_result vxp_terrain_restore(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size) {
    VXP_ENTER(world);
    return restore(world, terrain, bytes, size);
}

vxp_result vxp_terrain_restore_file(vxp_world *world, vxp_terrain terrain, const char *path) {
    VXP_ENTER(world);
    void *bytes;
    size_t size;
    VXP_TRY(vxp_file_read(world, path, VXP_MAX_LARGE_SNAPSHOT_BYTES, &bytes, &size));
    const vxp_result result = restore(world, terrain, bytes, size);
    vxp_release(world, bytes);
    return result;
}
