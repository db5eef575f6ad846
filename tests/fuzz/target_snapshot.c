#include "fuzz/level.h"

static uint8_t *save(vxp_world *world, vxp_terrain terrain, size_t *size) {
    assert_ok(world, vxp_terrain_save(world, terrain, NULL, 0, size));
    uint8_t *bytes = test_allocate(*size, 1);
    assert_ok(world, vxp_terrain_save(world, terrain, bytes, *size, size));
    return bytes;
}

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    vxp_world *world = make_world();
    /* The second policy needs version 2. */
    for (int32_t seed = 0; seed < 4; seed++) {
        size_t size;
        uint8_t *bytes = save(
            world, make_level_with(world, seed % 2 * 8 + 1, seed < 2 ? VXP_LOOSE_HAND_OVER : VXP_LOOSE_SPLIT), &size);
        sink(bytes, size);
        free(bytes);
    }
    vxp_world_destroy(world);
}

/* What loads must come through another save and load unchanged. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    vxp_world *world = make_world();
    uint8_t *sealed = sealed_copy(bytes, size);
    vxp_terrain first = {0}, second = {0};
    const vxp_result result = vxp_terrain_load(world, sealed, size, &first);
    assert_that(result == VXP_OK || (result == VXP_ERROR_FORMAT && first.id == 0), "%s", vxp_world_error(world));
    if (result == VXP_OK) {
        uint64_t hashes[2];
        uint8_t *saved = save(world, first, &size);
        assert_ok(world, vxp_terrain_load(world, saved, size, &second));
        assert_ok(world, vxp_terrain_hash(world, first, &hashes[0]));
        assert_ok(world, vxp_terrain_hash(world, second, &hashes[1]));
        assert_int_equal(hashes[0], hashes[1]);
        free(saved);
    }
    free(sealed);
    vxp_world_destroy(world);
    return result == VXP_OK;
}
