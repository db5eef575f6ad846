#include "fuzz/town.h"

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    vxp_world *world = make_town();
    uint8_t bytes[4 * VXP_EDIT_BYTES];
    size_t size;
    const vxp_explosion_desc blast = town_blast();
    assert_ok(world, vxp_world_serialize_explosion(world, &blast, VXP_ALL_LAYERS, bytes, sizeof bytes, &size));
    sink(bytes, size);
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.shape = VXP_SHAPE_MASK;
    edit.position = blast.center;
    edit.half_extents = (vxp_vec3){9.0f, 3.0f, 6.0f};
    edit.mask = (const uint8_t[]){1, 0, 1, 1, 1, 0};
    edit.mask_size = (vxp_ivec3){3, 2, 1};
    assert_ok(world, vxp_world_serialize_edit(world, &edit, VXP_ALL_LAYERS, bytes, sizeof bytes, &size));
    sink(bytes, size);
    vxp_world_destroy(world);
}

static uint64_t cells_of(vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    return info.solid_cells;
}

static uint64_t cells_of_levels(vxp_world *world) {
    vxp_terrain flat, deep;
    assert_ok(world, vxp_world_find_terrain(world, 1, &flat));
    assert_ok(world, vxp_world_find_terrain(world, 2, &deep));
    return cells_of(world, flat) + cells_of(world, deep);
}

/* Every cell is accounted for, and a refused edit changes none. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    vxp_world *world = make_town();
    const uint64_t hash = town_hash(world), before = cells_of_levels(world);
    uint8_t *sealed = sealed_copy(bytes, size);
    vxp_world_edit_report report = {0};
    const vxp_result result = vxp_world_replay(world, sealed, size, NULL, &report);
    assert_true(result == VXP_OK || town_hash(world) == hash);
    uint64_t after = cells_of_levels(world);
    for (size_t i = 0; i < report.terrain_count; i++) {
        for (size_t j = 0; j < report.terrains[i].piece_count; j++) {
            after += cells_of(world, report.terrains[i].pieces[j].terrain);
        }
    }
    assert_int_equal(before + report.added_cells, after + report.removed_cells + report.crumbled_cells);
    assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    free(sealed);
    vxp_world_destroy(world);
    return result == VXP_OK;
}
