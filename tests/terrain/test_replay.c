/* The recorded values pin today's behaviour, which the other programs check against models. CI runs this one under gcc
 * and clang, at -O0 and -O2. */
#include "support/seal.h"
#include "terrain/model.h"

static const uint64_t recorded_cells[2] = {0x11E9DA6BDBD32006u, 0xC192820667D59E4Du};
static const uint64_t recorded_paths[2] = {0x14F87DF2FCC13442u, 0x182DC2B0A05160AAu};

static model make_level(vxp_world *world, vxp_terrain_desc desc) {
    desc.loose = VXP_LOOSE_CRUMBLE;
    desc.border = VXP_BORDER_SOLID;
    set_hardnesses(world);
    model grid = model_create(world, desc);
    uint64_t random = 11;
    model_add_blobs(&grid, &random, 9);
    return grid;
}

/* The sender applies the edit's desc, and the receiver its bytes. Returns the cells that crumbled. */
static uint32_t send_edit(const model *sender, const model *receiver, uint64_t *random) {
    vxp_world *world = sender->world;
    const vxp_edit_desc edit = model_random_edit(sender, random);
    uint8_t bytes[4096];
    size_t size;
    vxp_edit_report sent, received;
    if (test_random(random) % 5 == 0) {
        vxp_explosion_desc blast = vxp_explosion_desc_default();
        blast.center = edit.position;
        blast.radius = edit.radius;
        assert_ok(world, vxp_terrain_serialize_explosion(world, sender->terrain, &blast, bytes, VXP_EDIT_BYTES, &size));
        assert_ok(world, vxp_terrain_explode(world, sender->terrain, &blast, NULL, &sent));
    } else {
        const bool has_array = edit.operation == VXP_EDIT_STAMP || edit.shape == VXP_SHAPE_MASK;
        assert_ok(world, vxp_terrain_serialize_edit(world, sender->terrain, &edit, bytes,
                                                    has_array ? sizeof bytes : VXP_EDIT_BYTES, &size));
        assert_ok(world, vxp_terrain_edit(world, sender->terrain, &edit, NULL, &sent));
    }
    assert_ok(receiver->world, vxp_terrain_replay(receiver->world, receiver->terrain, bytes, size, NULL, &received));
    assert_int_equal(hash_of(world, sender->terrain), hash_of(receiver->world, receiver->terrain));
    assert_int_equal(sent.crumbled_cells, received.crumbled_cells);
    return sent.crumbled_cells;
}

static uint64_t hash_walk(const model *grid, uint64_t *random) {
    vxp_mover_desc desc = vxp_mover_desc_default();
    desc.up = model_turn(grid, (vxp_vec3){0.0f, 1.0f, 0.0f});
    vxp_mover mover = {.position = model_to_world(grid, model_random_point(grid, random, 0.0f))};
    uint64_t hash = 0;
    for (int tick = 0; tick < 60; tick++) {
        const vxp_vec3 wish = {tick < 30 ? 5.0f : -4.0f, dot_of(mover.velocity, desc.up) - 0.3f, 1.0f};
        mover.velocity = moved_by(model_turn(grid, wish), desc.up, mover.is_grounded && tick == 40 ? 5.0f : 0.0f);
        assert_ok(grid->world, vxp_mover_step(grid->world, grid->terrain, &desc, 1.0f / 60.0f, &mover));
        uint32_t bits[3];
        memcpy(bits, &mover.position, sizeof bits);
        hash = (((hash * 31 + bits[0]) * 31 + bits[1]) * 31 + bits[2]) * 31 + mover.is_grounded;
    }
    return hash;
}

static void a_match_is_the_same_everywhere(void **state) {
    const vxp_world_desc without_gl = vxp_world_desc_default();
    vxp_world *server = test_world(&without_gl);
    for (int is_3d = 0; is_3d < 2; is_3d++) {
        const vxp_terrain_desc desc = is_3d ? sized_desc(45, 38, 33) : sized_desc(150, 90, 1);
        model sender = make_level(*state, moved_desc(desc)), receiver = make_level(server, desc);
        uint64_t random = 7, paths = 0, crumbled = 0;
        for (int i = 0; i < 150; i++) {
            crumbled += send_edit(&sender, &receiver, &random);
            paths = paths * 31 + hash_walk(&sender, &random);
        }
        assert_true(crumbled > 0);
        const uint64_t cells = hash_of(server, receiver.terrain);
        assert_that(cells == recorded_cells[is_3d] && paths == recorded_paths[is_3d], "cells 0x%llXu, paths 0x%llXu",
                    (unsigned long long)cells, (unsigned long long)paths);
        model_destroy(&sender);
        model_destroy(&receiver);
    }
    vxp_world_destroy(server);
}

static void an_edit_written_from_the_manual_replays_and_a_damaged_one_does_not(void **state) {
    vxp_world *world = *state;
    /* clang-format off */
    uint8_t bytes[] = {
        'V', 'X', 'P', 'E', 1, 0,  9, 0, 8, 0, 1, 0,  VXP_EDIT_FILL, VXP_SHAPE_SPHERE, 254,  90, 80, 70, 1,
        0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,  0, 0, 0, 0, 0, 0, 0, 0, /* The centre and the push. */
        128, 4, 0, 0,  128, 3, 0, 0,  128, 0, 0, 0,  0, 1, 0, 0,     /* At (4.5, 3.5, 0.5), of radius 1. */
        0, 0, 0, 0};
    /* clang-format on */
    test_seal(bytes, sizeof bytes);
    model grid = model_create(world, sized_desc(9, 8, 1)), other = model_create(world, sized_desc(8, 9, 1));
    for (size_t i = 0; i < sizeof bytes; i++) {
        assert_refused(world, vxp_terrain_replay(world, grid.terrain, bytes, i, NULL, NULL), VXP_ERROR_FORMAT, "edit");
        bytes[i] ^= 1;
        assert_refused(world, vxp_terrain_replay(world, grid.terrain, bytes, sizeof bytes, NULL, NULL),
                       VXP_ERROR_FORMAT, "edit");
        bytes[i] ^= 1;
    }
    model_check(&grid);
    assert_refused(world, vxp_terrain_replay(world, other.terrain, bytes, sizeof bytes, NULL, NULL), VXP_ERROR_ARGUMENT,
                   "9 x 8 x 1");
    assert_ok(world, vxp_terrain_replay(world, grid.terrain, bytes, sizeof bytes, NULL, NULL));
    grid.cells[22] = grid.cells[30] = grid.cells[31] = grid.cells[32] = grid.cells[40] = rock;
    model_check(&grid);
    model_destroy(&grid);
    model_destroy(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(a_match_is_the_same_everywhere),
        cpu_test(an_edit_written_from_the_manual_replays_and_a_damaged_one_does_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
