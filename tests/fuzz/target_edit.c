#include "fuzz/level.h"

#define DEPTH_BYTE 10 /* Of the terrain's size in a serialized edit. */

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    vxp_world *world = make_world();
    const vxp_voxel voxels[] = {{0, 0, 0, {1, 2, 3, 4}}, {9, 12, 0, {5, 6, 7, 8}}};
    for (int kind = 0; kind < 2 * 13; kind++) {
        vxp_edit_desc edit = vxp_edit_desc_default();
        edit.operation = (vxp_edit_operation)(kind / 8);
        edit.shape = (vxp_edit_shape)(kind / 2 % 4);
        edit.position = (vxp_vec3){2.0f, 12.0f, 4.0f};
        edit.end = edit.half_extents = (vxp_vec3){9.0f, 3.0f, 6.0f};
        edit.radius = 6.0f;
        edit.rotation.z = 0.2f;
        edit.mask = (const uint8_t[]){1, 0, 1, 1, 1, 0};
        edit.mask_size = (vxp_ivec3){3, 2, 1};
        edit.voxels = (vxp_voxel_list){voxels, COUNT_OF(voxels), {10, 13, 1}};
        uint8_t bytes[256];
        size_t size;
        assert_ok(world, vxp_terrain_serialize_edit(world, make_level(world, kind % 2 * 8 + 1), &edit, bytes,
                                                    sizeof bytes, &size));
        sink(bytes, size);
    }
    vxp_world_destroy(world);
}

/* Every cell is accounted for, and a refused edit changes none. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    vxp_world *world = make_world();
    const vxp_terrain terrain = make_level(world, size > DEPTH_BYTE && bytes[DEPTH_BYTE] == 9 ? 9 : 1);
    uint8_t *sealed = sealed_copy(bytes, size);
    vxp_terrain_info before, after;
    vxp_edit_report report = {0};
    assert_ok(world, vxp_terrain_get_info(world, terrain, &before));
    const vxp_result result = vxp_terrain_replay(world, terrain, sealed, size, NULL, &report);
    assert_ok(world, vxp_terrain_get_info(world, terrain, &after));
    static vxp_cell cells[LEVEL_WIDTH * LEVEL_HEIGHT * 9];
    assert_ok(world, vxp_terrain_read(world, terrain, (vxp_region){.size = after.size}, cells));
    uint64_t solid = 0;
    for (int32_t i = 0; i < LEVEL_WIDTH * LEVEL_HEIGHT * after.size.z; i++) {
        solid += cells[i].material != 0;
    }
    assert_int_equal(solid, after.solid_cells);
    assert_int_equal(before.solid_cells + report.added_cells,
                     solid + report.removed_cells + report.crumbled_cells + report.piece_cells);
    free(sealed);
    vxp_world_destroy(world);
    return result == VXP_OK;
}
