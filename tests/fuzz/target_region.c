#include "fuzz/level.h"

#define DEPTH_BYTE 10 /* Of the terrain's size in a region snapshot. */

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    vxp_world *world = make_world();
    for (int32_t depth = 1; depth <= 9; depth += 8) {
        const vxp_region regions[] = {{{0, 0, 0}, {LEVEL_WIDTH, LEVEL_HEIGHT, depth}}, {{1, 6, 0}, {33, 12, 1}}};
        for (size_t i = 0; i < COUNT_OF(regions); i++) {
            uint8_t bytes[8192];
            size_t size;
            assert_ok(world,
                      vxp_terrain_save_region(world, make_level(world, depth), regions[i], bytes, sizeof bytes, &size));
            sink(bytes, size);
        }
    }
    vxp_world_destroy(world);
}

/* What is refused changes nothing, and what is accepted changes only its region. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    static vxp_cell cells[LEVEL_WIDTH * LEVEL_HEIGHT * 9];
    vxp_world *world = make_world();
    const int32_t depth = size > DEPTH_BYTE && bytes[DEPTH_BYTE] == 9 ? 9 : 1;
    const vxp_terrain terrain = make_level(world, depth), twin = make_level(world, depth);
    uint8_t *sealed = sealed_copy(bytes, size);
    vxp_region region = {0};
    const vxp_result result = vxp_terrain_restore_region(world, terrain, sealed, size, &region);
    uint64_t hashes[2];
    assert_ok(world, vxp_terrain_read(world, terrain, region, cells));
    assert_ok(world, vxp_terrain_write(world, twin, region, cells));
    assert_ok(world, vxp_terrain_hash(world, terrain, &hashes[0]));
    assert_ok(world, vxp_terrain_hash(world, twin, &hashes[1]));
    assert_int_equal(hashes[0], hashes[1]);
    free(sealed);
    vxp_world_destroy(world);
    return result == VXP_OK;
}
