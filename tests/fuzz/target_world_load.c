/* Loading into a world without GL. target_world.c has the pools. */
#include "fuzz/town.h"

static uint8_t *save(vxp_world *world, size_t *size) {
    assert_ok(world, vxp_world_save(world, NULL, 0, size));
    uint8_t *bytes = test_allocate(*size, 1);
    assert_ok(world, vxp_world_save(world, bytes, *size, size));
    return bytes;
}

void fuzz_make_seeds(fuzz_seed_sink *sink) {
    vxp_world *world = make_town();
    const vxp_explosion_desc blast = town_blast();
    for (int seed = 0; seed < 6; seed++) {
        if (seed == 3) {
            assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, NULL, NULL));
        }
        assert_ok(world, vxp_world_step(world, seed < 3 ? 0.05 : 0.21));
        size_t size;
        uint8_t *bytes = save(world, &size);
        sink(bytes, size);
        free(bytes);
    }
    vxp_world_destroy(world);
}

/* What is refused changes nothing. What is accepted comes through another save and load, and runs. */
bool fuzz_parse(const uint8_t *bytes, size_t size) {
    vxp_world *world = make_town();
    size_t size_before, size_after;
    uint8_t *sealed = sealed_copy(bytes, size), *before = save(world, &size_before);
    const vxp_result result = vxp_world_load(world, sealed, size);
    assert_that(result == VXP_OK || result == VXP_ERROR_FORMAT || result == VXP_ERROR_ARGUMENT, "%s",
                vxp_world_error(world));
    uint8_t *after = save(world, &size_after);
    if (result == VXP_OK) {
        vxp_world *copy = make_world();
        assert_ok(copy, vxp_world_load(copy, after, size_after));
        assert_int_equal(town_hash(copy), town_hash(world));
        vxp_world_destroy(copy);
        assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    } else {
        assert_true(size_after == size_before && memcmp(before, after, size_after) == 0);
    }
    free(sealed);
    free(before);
    free(after);
    vxp_world_destroy(world);
    return result == VXP_OK;
}
