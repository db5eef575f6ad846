#include "terrain/format/snapshot.h"

#include "base/check.h"
#include "base/file.h"
#include "base/memory.h"
#include "terrain/format/cell_bytes.h"

#include <voxphys/snapshot.h>

static const vxp_format snapshot_v1 = {"terrain snapshot", "VXPT", 1};
static const vxp_format snapshot_format = {"terrain snapshot", "VXPT", 2};

static bool fits_version_1(const vxp_terrain_state *terrain) {
    const vxp_terrain_settings *desc = &terrain->desc;
    return !vxp_size_is_large(desc->size) && desc->loose <= VXP_LOOSE_HAND_OVER &&
           terrain->is_2d == (desc->size.z == 1) && !desc->has_own_key && !desc->is_dynamic &&
           desc->collision_mask == VXP_ALL_LAYERS;
}

static void put_terrain(vxp_writer *writer, const void *subject) {
    const vxp_terrain_state *terrain = subject;
    const vxp_terrain_settings *desc = &terrain->desc;
    const vxp_quat rotation = desc->pose.rotation;
    vxp_put_sides(writer, desc->size);
    vxp_put_float(writer, desc->cell_size);
    vxp_put_vec3(writer, desc->pose.position);
    vxp_put_vec3(writer, (vxp_vec3){rotation.x, rotation.y, rotation.z});
    vxp_put_float(writer, rotation.w);
    vxp_put(writer, desc->border, 1);
    vxp_put(writer, desc->layers, 8);
    vxp_put_float(writer, desc->max_distance);
    vxp_put(writer, desc->loose, 1);
    vxp_put(writer, desc->min_piece_cells, 4);
    vxp_put(writer, desc->anchor_ground, 1);
    vxp_put(writer, desc->anchor_count, 1);
    for (uint32_t i = 0; i < desc->anchor_count; i++) {
        vxp_put_sides(writer, desc->anchors[i].min);
        vxp_put_sides(writer, desc->anchors[i].size);
    }
    if (fits_version_1(terrain)) {
        vxp_put_bricks(writer, terrain, (vxp_region){.size = desc->size});
        return;
    }
    vxp_put(writer, terrain->is_2d, 1);
    vxp_put(writer, desc->has_own_key ? desc->key : 0, 8);
    vxp_put(writer, desc->is_dynamic, 1);
    vxp_put(writer, desc->collision_mask, 8);
    vxp_put_pages(writer, terrain, (vxp_region){.size = desc->size});
}

static vxp_terrain_desc take_desc(vxp_reader *reader) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = vxp_take_sides(reader, UINT16_MAX);
    desc.cell_size = vxp_take_float(reader);
    desc.pose.position = vxp_take_vec3(reader);
    const vxp_vec3 axis = vxp_take_vec3(reader);
    const float w = vxp_take_float(reader);
    desc.pose.rotation = (vxp_quat){axis.x, axis.y, axis.z, w};
    reader->is_bad |= fabsf(vxp_dot(axis, axis) + w * w - 1.0f) > 1.0e-5f;
    desc.border = (vxp_border)vxp_take_up_to(reader, 1, VXP_BORDER_SOLID);
    desc.layers = vxp_take(reader, 8);
    desc.max_distance = vxp_take_float(reader);
    desc.loose =
        (vxp_loose_policy)vxp_take_up_to(reader, 1, reader->version == 1 ? VXP_LOOSE_HAND_OVER : VXP_LOOSE_FALL);
    desc.min_piece_cells = (uint32_t)vxp_take(reader, 4);
    desc.anchor_ground = vxp_take_up_to(reader, 1, 1) == 1;
    desc.anchor_count = vxp_take_up_to(reader, 1, VXP_MAX_ANCHORS);
    for (uint32_t i = 0; i < desc.anchor_count; i++) {
        desc.anchors[i].min = vxp_take_sides(reader, UINT16_MAX);
        desc.anchors[i].size = vxp_take_sides(reader, UINT16_MAX);
    }
    bool is_2d = desc.size.z == 1;
    if (reader->version >= 2) {
        is_2d = vxp_take_up_to(reader, 1, 1) == 1;
        desc.key = vxp_take(reader, 8);
        desc.is_dynamic = vxp_take_up_to(reader, 1, 1) == 1;
        desc.collision_mask = vxp_take(reader, 8);
    }
    desc.dimensions = is_2d ? VXP_DIMENSIONS_2D : VXP_DIMENSIONS_3D;
    return desc;
}

static vxp_result encode(vxp_world *world, const vxp_terrain_state *terrain, void *bytes, size_t capacity,
                         size_t *size) {
    const vxp_format *format = fits_version_1(terrain) ? &snapshot_v1 : &snapshot_format;
    return vxp_serialize(world, format, put_terrain, terrain, bytes, capacity, size);
}

void vxp_put_snapshot(vxp_writer *writer, const vxp_terrain_state *terrain) {
    vxp_put(writer, fits_version_1(terrain) ? snapshot_v1.version : snapshot_format.version, 2);
    put_terrain(writer, terrain);
}

static vxp_result open_payload(vxp_world *world, vxp_snapshot *snapshot) {
    vxp_reader *reader = &snapshot->cells;
    snapshot->desc = take_desc(reader);
    if (reader->is_bad || vxp_terrain_check_desc(world, &snapshot->desc) != VXP_OK ||
        (reader->version == 1 && vxp_size_is_large(snapshot->desc.size))) {
        reader->is_bad = true;
        vxp_close_envelope(world, &snapshot_format, reader); /* For its message. */
        return VXP_ERROR_FORMAT;
    }
    return VXP_OK;
}

vxp_result vxp_snapshot_open(vxp_world *world, const void *bytes, size_t size, vxp_snapshot *snapshot) {
    VXP_TRY(vxp_open_envelope(world, &snapshot_format, bytes, size, &snapshot->cells));
    return open_payload(world, snapshot);
}

vxp_result vxp_take_snapshot(vxp_world *world, vxp_reader part, vxp_snapshot *snapshot) {
    part.version = (uint16_t)vxp_take_up_to(&part, 2, snapshot_format.version);
    part.is_bad |= part.version == 0;
    snapshot->cells = part;
    return open_payload(world, snapshot);
}

vxp_result vxp_snapshot_read(const vxp_snapshot *snapshot, vxp_rewrite *rewrite) {
    const vxp_region grid = {.size = snapshot->desc.size};
    const vxp_dimensions dimensions = snapshot->desc.dimensions;
    VXP_REQUIRE(
        rewrite->world,
        vxp_ivec3_equal(rewrite->terrain->desc.size, grid.size) &&
            vxp_terrain_dimensions(rewrite->terrain) == dimensions,
        "the snapshot has %d x %d x %d cells in %dD; restore it into a terrain of that size, or use vxp_terrain_load()",
        grid.size.x, grid.size.y, grid.size.z, (int)dimensions);
    vxp_reader reader = snapshot->cells;
    if (reader.version == 1) {
        VXP_TRY(vxp_take_bricks(&reader, rewrite, grid));
    } else {
        VXP_TRY(vxp_take_pages(&reader, rewrite, grid));
    }
    return vxp_close_envelope(rewrite->world, &snapshot_format, &reader);
}

vxp_result vxp_snapshot_restore_cells(vxp_world *world, const vxp_snapshot *snapshot, vxp_terrain_state *terrain) {
    vxp_rewrite rewrite = {.world = world, .terrain = terrain};
    return vxp_rewrite_finish(&rewrite, vxp_snapshot_read(snapshot, &rewrite));
}

vxp_result vxp_terrain_save(vxp_world *world, vxp_terrain terrain, void *bytes, size_t capacity, size_t *size) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    return encode(world, state, bytes, capacity, size);
}

vxp_result vxp_terrain_save_file(vxp_world *world, vxp_terrain terrain, const char *path) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    size_t size;
    VXP_TRY(encode(world, state, NULL, 0, &size));
    void *bytes = vxp_allocate(world, size, 1);
    if (bytes == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_result result = encode(world, state, bytes, size, &size);
    result = result == VXP_OK ? vxp_file_replace(world, path, bytes, size) : result;
    vxp_release(world, bytes);
    return result;
}
