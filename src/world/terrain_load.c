/* Loading a snapshot, which may have to create its terrain. */
#include "base/check.h"
#include "base/file.h"
#include "base/memory.h"
#include "terrain/snapshot.h"

#include <voxphys/snapshot.h>

static vxp_result load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain) {
    VXP_REQUIRE_POINTER(world, terrain);
    vxp_terrain_state *state = NULL;
    VXP_TRY(terrain->id != 0 ? vxp_terrain_get(world, *terrain, &state) : VXP_OK);
    vxp_snapshot snapshot;
    VXP_TRY(vxp_snapshot_decode(world, state, bytes, size, &snapshot));
    const vxp_result result = state == NULL ? vxp_terrain_create(world, &snapshot.terrain.desc, terrain) : VXP_OK;
    if (result == VXP_OK) {
        vxp_snapshot_commit(&snapshot, vxp_object_find(world, &vxp_terrain_kind, terrain->id));
    }
    vxp_snapshot_release(world, &snapshot);
    return result;
}

vxp_result vxp_terrain_load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain) {
    VXP_ENTER(world);
    return load(world, bytes, size, terrain);
}

vxp_result vxp_terrain_load_file(vxp_world *world, const char *path, vxp_terrain *terrain) {
    VXP_ENTER(world);
    void *bytes;
    size_t size;
    VXP_TRY(vxp_file_read(world, path, VXP_MAX_SNAPSHOT_BYTES, &bytes, &size));
    const vxp_result result = load(world, bytes, size, terrain);
    vxp_release(world, bytes);
    return result;
}
