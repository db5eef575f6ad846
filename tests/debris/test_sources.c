/* Debris from sources that move, and from edits that throw more than a pool holds. */
#include "support/debris.h"

#define RATE 2000.0f

static vxp_launch_desc weightless_launch(vxp_world *world, uint32_t capacity, vxp_overflow overflow) {
    vxp_pool_desc desc = test_pool_desc(capacity);
    desc.gravity_scale = 0.0f;
    desc.overflow = overflow;
    desc.mask = 0;
    return test_launch(test_pool(world, &desc));
}

static vxp_quat turn_about_z(double angle) {
    return (vxp_quat){0.0f, 0.0f, (float)sin(angle / 2.0), (float)cos(angle / 2.0)};
}

/* For half a second, in which the emitter goes along x and turns about z. */
static test_particles trail(vxp_world *world, const vxp_launch_desc *launch, int frame_rate, double speed,
                            double spin) {
    const vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_emitter emitter;
    assert_ok(world, vxp_pool_clear(world, launch->pool));
    assert_ok(world, vxp_emitter_create(world, &emit, launch, RATE, &emitter));
    for (int frame = 1; frame <= frame_rate / 2; frame++) {
        const double time = (double)frame / frame_rate;
        const vxp_pose pose = {{(float)(speed * time), 0.0f, 0.0f}, turn_about_z(spin * time)};
        assert_ok(world, vxp_emitter_move(world, emitter, pose));
        assert_ok(world, vxp_world_step(world, 1.0 / frame_rate));
    }
    assert_ok(world, vxp_emitter_destroy(world, emitter));
    const test_particles all = test_read(world, launch->pool);
    assert_int_equal(all.count, 1000);
    return all;
}

static void a_moving_emitter_leaves_an_even_trail_at_any_frame_rate(void **state) {
    const vxp_launch_desc launch = weightless_launch(*state, 1024, VXP_OVERFLOW_DROP);
    const int frame_rates[] = {20, 60, 144};
    for (size_t run = 0; run < COUNT_OF(frame_rates); run++) {
        const test_particles all = trail(*state, &launch, frame_rates[run], 60.0, 0.0);
        for (size_t i = 0; i < all.count; i++) {
            assert_near(all.items[i].position.x, 60.0 * (double)(i + 1) / RATE, 0.002);
            assert_near(all.items[i].velocity.x, 0.0, 0.0);
        }
        free(all.items);
    }
}

static void a_moving_emitter_passes_on_its_velocity_and_turns_its_jet(void **state) {
    vxp_launch_desc launch = weightless_launch(*state, 1024, VXP_OVERFLOW_DROP);
    launch.inherit_motion = 1.0f;
    const test_particles escorts = trail(*state, &launch, 144, 60.0, 0.0);
    launch.inherit_motion = 0.5f;
    launch.velocity.x = 4.0f;
    const test_particles jet = trail(*state, &launch, 30, 10.0, 6.0);
    for (size_t i = 0; i < escorts.count; i++) {
        const double angle = 6.0 * (double)(i + 1) / RATE;
        assert_near(escorts.items[i].position.x, 30.0, 0.005);
        assert_near(jet.items[i].velocity.x, 5.0 + 4.0 * cos(angle), 0.005);
        assert_near(jet.items[i].velocity.y, 4.0 * sin(angle), 0.005);
    }
    free(escorts.items);
    free(jet.items);
}

static void carve_all(vxp_world *world, vxp_terrain terrain, const vxp_launch_desc *launch) {
    vxp_edit_desc carve = vxp_edit_desc_default();
    carve.radius = 400.0f;
    assert_ok(world, vxp_terrain_edit(world, terrain, &carve, launch, NULL));
}

static void cells_inherit_the_motion_of_their_terrain(void **state) {
    vxp_world *world = *state;
    vxp_launch_desc launch = weightless_launch(world, 64, VXP_OVERFLOW_DROP);
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){4, 4, 2}, 0.5f);
    const double speed = 3.0, spin = 2.0;
    for (int tick = 1; tick <= 10; tick++) {
        const vxp_pose pose = {{(float)(speed * tick * TICK), 0.0f, 0.0f}, turn_about_z(spin * tick * TICK)};
        assert_ok(world, vxp_terrain_set_pose(world, terrain, pose));
        test_tick(world, 1);
    }
    for (int share = 0; share <= 1; share++) {
        launch.inherit_motion = (float)share;
        assert_ok(world, vxp_pool_clear(world, launch.pool));
        test_fill(world, terrain, (vxp_region){{0, 0, 0}, {4, 4, 2}}, 1);
        carve_all(world, terrain, &launch);
        const test_particles all = test_read(world, launch.pool);
        assert_int_equal(all.count, test_is_flat() ? 16 : 32);
        for (const vxp_particle *cube = all.items; cube < all.items + all.count; cube++) {
            assert_near(cube->velocity.x, share * (speed - spin * cube->position.y), 0.06);
            assert_near(cube->velocity.y, share * spin * (cube->position.x - speed * 10.0 * TICK), 0.06);
        }
        free(all.items);
    }
}

/* The new debris, which has tag 1, must fill the eight slices of the block along x, and those along y, alike. */
static void assert_even(vxp_world *world, vxp_pool pool, size_t expected, float side) {
    const test_particles all = test_read(world, pool);
    int slices[2][8] = {{0}};
    size_t count = 0;
    for (const vxp_particle *cube = all.items; cube < all.items + all.count; cube++) {
        if (cube->tag == 1) {
            slices[0][(int)(cube->position.x / side * 8.0f)]++;
            slices[1][(int)(cube->position.y / side * 8.0f)]++;
            count++;
        }
    }
    assert_int_equal(count, expected);
    for (int i = 0; i < 16; i++) {
        const int axis = i / 8;
        assert_between(slices[axis][i % 8] * 8.0 / (double)expected, 0.7, 1.3);
    }
    free(all.items);
}

static void too_many_cells_are_sampled_evenly_and_counted(void **state) {
    vxp_world *world = *state;
    const int32_t side = test_is_flat() ? 256 : 40;
    const vxp_region block = {{0, 0, 0}, {side, side, side}};
    const vxp_terrain terrain = test_terrain(world, block.size, 1.0f);
    const uint64_t cells = (uint64_t)side * (uint64_t)side * (uint64_t)(test_is_flat() ? 1 : side);
    for (int overflow = VXP_OVERFLOW_RECYCLE; overflow <= VXP_OVERFLOW_DROP; overflow++) {
        vxp_launch_desc launch = weightless_launch(world, 4000, (vxp_overflow)overflow);
        const vxp_emit_desc earlier = vxp_emit_desc_default();
        assert_ok(world, vxp_debris_emit(world, &earlier, &launch, 2500));
        launch.tag = 1;
        test_fill(world, terrain, block, 1);
        carve_all(world, terrain, &launch);
        assert_even(world, launch.pool, overflow == VXP_OVERFLOW_DROP ? 1500 : 4000, (float)side);
        const vxp_pool_stats stats = test_stats(world, launch.pool);
        assert_int_equal(stats.emitted + stats.dropped, 2500 + cells);
    }
}

static void the_queue_gives_its_memory_back(void **state) {
    enum { COUNT = 20000 };
    vxp_world *world = *state;
    const vxp_launch_desc launch = weightless_launch(world, 256, VXP_OVERFLOW_DROP);
    static const vxp_vec3 origins[COUNT];
    vxp_world_info before, after;
    test_tick(world, 1);
    assert_ok(world, vxp_world_get_info(world, &before));
    test_emit(world, launch.pool, origins, NULL, COUNT, 0.1f, 0);
    test_tick(world, 10);
    assert_ok(world, vxp_world_get_info(world, &after));
    assert_in_range(after.cpu_bytes, 0, before.cpu_bytes + COUNT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(a_moving_emitter_leaves_an_even_trail_at_any_frame_rate),
        tests_2d_and_3d(a_moving_emitter_passes_on_its_velocity_and_turns_its_jet),
        tests_2d_and_3d(cells_inherit_the_motion_of_their_terrain),
        tests_2d_and_3d(too_many_cells_are_sampled_evenly_and_counted),
        gpu_test(the_queue_gives_its_memory_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
