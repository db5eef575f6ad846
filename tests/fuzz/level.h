/* The small terrains of the snapshot and edit targets. */
#ifndef TESTS_FUZZ_LEVEL_H
#define TESTS_FUZZ_LEVEL_H

#include "fuzz/target.h"
#include "support/seal.h"

#define LEVEL_WIDTH 35
#define LEVEL_HEIGHT 20

/* A floor, and an arch on one leg in many colours. `depth` is 1 or 9. */
static inline vxp_terrain make_level_with(vxp_world *world, int32_t depth, vxp_loose_policy loose) {
    static vxp_cell cells[LEVEL_WIDTH * LEVEL_HEIGHT * 9];
    for (size_t i = 0; i < COUNT_OF(cells) && cells[COUNT_OF(cells) - 1].r == 0; i++) {
        const size_t x = i % LEVEL_WIDTH, y = i / LEVEL_WIDTH % LEVEL_HEIGHT;
        cells[i] =
            y < 8 ? (vxp_cell){1, 2, 3, 1} : (vxp_cell){(uint8_t)(x + 1), (uint8_t)y, 0, x < 3 || y == 17 ? 2 : 0};
    }
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){LEVEL_WIDTH, LEVEL_HEIGHT, depth};
    desc.loose = loose;
    desc.min_piece_cells = 3;
    desc.anchor_count = 1;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    assert_ok(world, vxp_terrain_write(world, terrain, (vxp_region){.size = desc.size}, cells));
    return terrain;
}

static inline vxp_terrain make_level(vxp_world *world, int32_t depth) {
    return make_level_with(world, depth, VXP_LOOSE_HAND_OVER);
}

static inline vxp_world *make_world(void) {
    const vxp_world_desc desc = vxp_world_desc_default();
    return test_world(&desc);
}

/* A copy whose checksum is right, so that the parser behind it is reached. */
static inline uint8_t *sealed_copy(const uint8_t *bytes, size_t size) {
    uint8_t *copy = fuzz_copy(bytes, size);
    test_seal(copy, size);
    return copy;
}

#endif
