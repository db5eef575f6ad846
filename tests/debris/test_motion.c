/* One particle against the closed forms. */
#include "support/debris.h"

#define CELL 0.1f
#define FLOOR 0.4
#define REST_HEIGHT (FLOOR + CELL / 2.0)

static vxp_terrain flat_floor(vxp_world *world) {
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){200, 24, 16}, CELL);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {200, 4, 16}}, 1);
    return terrain;
}

static void flight_follows_gravity_and_drag(void **state) {
    vxp_world *world = *state;
    const double drag = 0.7;
    vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool vacuum = test_pool(world, &desc);
    desc.drag = (float)drag;
    const vxp_pool air = test_pool(world, &desc);
    test_emit_one(world, vacuum, (vxp_vec3){0}, (vxp_vec3){3.0f, 8.0f, 1.0f}, CELL);
    test_emit_one(world, air, (vxp_vec3){0}, (vxp_vec3){3.0f, 8.0f, 0.0f}, CELL);
    test_tick(world, 120);
    const vxp_particle free_fall = test_only(world, vacuum);
    assert_near(free_fall.position.x, 6.0, 1.0e-3);
    assert_near(free_fall.position.y, 16.0 - GRAVITY * 2.0, 1.0e-3);
    assert_near(free_fall.position.z, test_is_flat() ? 0.0 : 2.0, 1.0e-3);
    const double reach = (1.0 - exp(-drag * 2.0)) / drag;
    const vxp_particle dragged = test_only(world, air);
    assert_near(dragged.position.x, 3.0 * reach, 1.0e-3);
    assert_near(dragged.position.y, (8.0 + GRAVITY / drag) * reach - GRAVITY / drag * 2.0, 1.0e-3);
}

static void each_bounce_keeps_restitution_squared_of_the_height(void **state) {
    vxp_world *world = *state;
    flat_floor(world);
    vxp_pool_desc desc = test_pool_desc(1);
    desc.restitution = 0.7f;
    const vxp_pool pool = test_pool(world, &desc);
    double height = 3.0;
    test_emit_one(world, pool, (vxp_vec3){1.0f, (float)(REST_HEIGHT + height), 0.8f}, (vxp_vec3){1.0f, 0.0f, 0.0f},
                  CELL);
    int bounces = 0;
    int ticks = 0;
    for (float rising = 0.0f; bounces < 4 && ticks < 400; ticks++) {
        test_tick(world, 1);
        const vxp_particle particle = test_only(world, pool);
        if (particle.velocity.y > 0.0f && rising <= 0.0f) {
            height *= 0.49;
            const double apex = particle.position.y + particle.velocity.y * particle.velocity.y / (2.0 * GRAVITY);
            assert_near(apex - REST_HEIGHT, height, height * 0.005);
            bounces++;
        }
        rising = particle.velocity.y;
    }
    assert_int_equal(bounces, 4);
    assert_near(test_only(world, pool).position.x, 1.0 + ticks * TICK, 0.005);
}

static double slide_under_tilt(vxp_world *world, vxp_pool pool, double angle, float speed) {
    assert_ok(world, vxp_pool_clear(world, pool));
    assert_ok(world, vxp_world_set_gravity(
                         world, (vxp_vec3){(float)(GRAVITY * sin(angle)), (float)(-GRAVITY * cos(angle)), 0.0f}));
    test_emit_one(world, pool, (vxp_vec3){1.0f, (float)REST_HEIGHT, 0.8f}, (vxp_vec3){speed, 0.0f, 0.0f}, CELL);
    test_tick(world, 120);
    return test_only(world, pool).position.x - 1.0;
}

static void sliding_and_sticking_follow_coulomb(void **state) {
    vxp_world *world = *state;
    flat_floor(world);
    vxp_material_desc slippery = vxp_material_desc_default();
    slippery.friction = 0.5f;
    assert_ok(world, vxp_material_set(world, 1, &slippery));
    vxp_pool_desc desc = test_pool_desc(1);
    desc.friction = 1.0f;
    const vxp_pool pool = test_pool(world, &desc);
    const double limit = atan(0.5);
    assert_near(slide_under_tilt(world, pool, limit * 0.98, 0.0f), 0.0, 1.0e-4);
    assert_true(test_only(world, pool).is_asleep);
    const double angles[] = {limit * 1.02, 0.8};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        const double expected = GRAVITY * (sin(angles[i]) - 0.5 * cos(angles[i])) * 2.0;
        assert_near(slide_under_tilt(world, pool, angles[i], 0.0f), expected, expected * 0.02);
    }
    const double stop = 25.0 / (2.0 * 0.5 * GRAVITY);
    assert_near(slide_under_tilt(world, pool, 0.0, 5.0f), stop, stop * 0.01);
}

static void a_slow_particle_gets_down_a_frictionless_staircase(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){60, 40, 16}, CELL);
    for (int32_t x = 0; x < 60; x++) {
        test_fill(world, terrain, (vxp_region){{x, 0, 0}, {1, x < 30 ? 31 - x : 1, 16}}, 1);
    }
    const vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &desc);
    const float sizes[] = {0.03f, CELL, 0.25f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_ok(world, vxp_pool_clear(world, pool));
        test_emit_one(world, pool, (vxp_vec3){0.35f, 2.8f + sizes[i] / 2.0f, 0.8f}, (vxp_vec3){0}, sizes[i]);
        test_tick(world, 75);
        const vxp_particle particle = test_only(world, pool);
        assert_between(particle.position.x, 3.0, 6.0);
        assert_between(particle.position.y, 0.1, 0.3);
        assert_between(test_length(particle.velocity), 2.0, sqrt(2.0 * GRAVITY * 2.8));
    }
}

static void a_settled_cube_lies_flat_and_keeps_its_bits_until_the_floor_goes(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = flat_floor(world);
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = 300;
    desc.is_2d = test_is_flat();
    const vxp_pool pool = test_pool(world, &desc);
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose = vxp_pose_at((vxp_vec3){10.0f, 1.5f, 0.8f});
    emit.half_extents = (vxp_vec3){3.0f, 0.5f, 0.2f};
    emit.size = (vxp_range){0.02f, 0.4f};
    vxp_launch_desc launch = test_launch(pool);
    launch.spin = (vxp_range){5.0f, 20.0f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 300));
    test_tick(world, 150);
    assert_int_equal(test_stats(world, pool).asleep, 300);
    const test_particles rested = test_read(world, pool);
    for (size_t i = 0; i < rested.count; i++) {
        const vxp_quat q = rested.items[i].rotation;
        const float ups[] = {2.0f * (q.x * q.y + q.w * q.z), 1.0f - 2.0f * (q.x * q.x + q.z * q.z),
                             2.0f * (q.y * q.z - q.w * q.x)};
        assert_near(fmaxf(fmaxf(fabsf(ups[0]), fabsf(ups[1])), fabsf(ups[2])), 1.0, 1.0e-5);
        assert_near(rested.items[i].position.y - rested.items[i].size / 2.0f, FLOOR, 0.02 * CELL);
    }
    const uint64_t hash = test_hash(world, pool);
    test_tick(world, 600);
    assert_int_equal(test_hash(world, pool), hash);

    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {100, 4, 16}}, 0);
    test_tick(world, 1);
    const test_particles after = test_read(world, pool);
    for (size_t i = 0; i < after.count; i++) {
        const bool has_floor = rested.items[i].position.x >= 10.0f;
        assert_int_equal(after.items[i].is_asleep, has_floor);
        assert_near(after.items[i].velocity.y, has_floor ? 0.0 : -GRAVITY * TICK, 1.0e-3);
    }
    free(rested.items);
    free(after.items);
}

static void spin_turns_a_cube_at_its_rate(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(1);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    launch.spin = (vxp_range){2.0f, 2.0f};
    const vxp_emit_desc emit = vxp_emit_desc_default();
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    test_tick(world, 60);
    const vxp_quat rotation = test_only(world, launch.pool).rotation;
    assert_near(2.0 * acosf(rotation.w), 2.0, 0.005);
    assert_true(!test_is_flat() || (rotation.x == 0.0f && rotation.y == 0.0f));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(flight_follows_gravity_and_drag),
        tests_2d_and_3d(each_bounce_keeps_restitution_squared_of_the_height),
        tests_2d_and_3d(sliding_and_sticking_follow_coulomb),
        tests_2d_and_3d(a_slow_particle_gets_down_a_frictionless_staircase),
        tests_2d_and_3d(a_settled_cube_lies_flat_and_keeps_its_bits_until_the_floor_goes),
        tests_2d_and_3d(spin_turns_a_cube_at_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
