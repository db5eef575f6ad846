/* What counts as a hit, and what holds a sleeper. */
#include "depth/stage.h"

static const test_box floor_and_pillar[] = {FLOOR_BOX, {{0.0f, 2.5f, 2.0f}, {0.6f, 2.5f, 0.3f}, 0.0f}};

static void debris_behind_a_pillar_is_left_alone(void **state) {
    stage scene;
    stage_create(&scene, *state, 1.0f);
    assert_ok(scene.world, vxp_world_set_gravity(scene.world, (vxp_vec3){0}));
    stage_capture(&scene, floor_and_pillar, 2);
    const vxp_particle passed = stage_throw(&scene, (vxp_vec3){-2.0f, 1.5f, -1.0f}, (vxp_vec3){4.0f, 0.0f, -0.5f}, 60);
    assert_near(passed.position.x, 2.0, 1.0e-3);
    assert_near(passed.position.z, -1.5, 1.0e-3);
    assert_int_equal(test_stats(scene.world, scene.pool).depth_hits, 0);
    assert_near(stage_throw(&scene, (vxp_vec3){0.0f, 1.5f, 3.0f}, (vxp_vec3){0.0f, 0.0f, -3.0f}, 30).velocity.z, 3.0,
                0.01);
}

static void only_approaching_debris_bounces_and_it_is_pushed_out(void **state) {
    stage scene;
    stage_create(&scene, *state, 1.0f);
    assert_ok(scene.world, vxp_world_set_gravity(scene.world, (vxp_vec3){0}));
    stage_capture(&scene, floor_and_pillar, 1);
    const vxp_particle leaving = stage_throw(&scene, (vxp_vec3){2.0f, -0.1f, 0.0f}, (vxp_vec3){0.0f, 1.0f, 0.0f}, 1);
    assert_near(leaving.velocity.y, 1.0, 0.0);
    const vxp_particle entering = stage_throw(&scene, (vxp_vec3){2.0f, -0.1f, 0.0f}, (vxp_vec3){0.0f, -1.0f, 0.0f}, 1);
    assert_near(entering.velocity.y, 1.0, 0.001);
    assert_between(entering.position.y, CUBE / 2.0 - 0.001, CUBE / 2.0 + 0.02);
}

static void fast_debris_is_swept(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    const test_box plate = {{0.0f, 0.0f, 0.0f}, {1.0f, 0.01f, 1.0f}, 0.0f};
    stage_capture(&scene, &plate, 1);
    /* The last of these starts and ends far off the screen. */
    for (int step = 1; step <= 300; step *= 4) {
        const float reach = (float)step;
        const vxp_particle shot =
            stage_throw(&scene, (vxp_vec3){0.2f, 0.6f * reach, 0.0f}, (vxp_vec3){0.0f, -60.0f * reach, 0.0f}, 1);
        assert_near(shot.position.y, 0.01 + CUBE / 2.0, 0.005);
    }
}

/* Flight skips the sweep where a tile's bounds say that nothing is near, and they must never say so wrongly. */
static void no_drop_of_a_shower_ever_sinks_into_a_slope(void **state) {
    enum { DROPS = 1000 };
    const test_box slope = {{0.0f, 0.0f, 0.0f}, {9.0f, 0.01f, 9.0f}, 0.3f};
    const vxp_vec3 normal = {-sinf(slope.tilt), cosf(slope.tilt), 0.0f};
    stage scene;
    stage_create(&scene, *state, 0.0f);
    const vxp_pool_desc desc = test_pool_desc(DROPS);
    const vxp_pool pool = test_pool(scene.world, &desc);
    static vxp_vec3 positions[DROPS], velocities[DROPS];
    uint64_t seed = 1;
    for (size_t i = 0; i < DROPS; i++) {
        const float x = test_random_range(&seed, -1.5f, 2.0f);
        positions[i] = (vxp_vec3){x, x * tanf(slope.tilt) + test_random_range(&seed, 0.1f, 0.6f),
                                  test_random_range(&seed, -2.0f, 2.0f)};
        velocities[i] = (vxp_vec3){test_random_range(&seed, -1.0f, 1.0f), test_random_range(&seed, -4.0f, 0.0f), 0.0f};
    }
    for (size_t convention = 0; convention < TEST_CONVENTIONS; convention++) {
        stage_aim(&scene, test_conventions[convention]);
        stage_capture(&scene, &slope, 1);
        assert_ok(scene.world, vxp_pool_clear(scene.world, pool));
        test_emit(scene.world, pool, positions, velocities, DROPS, 0.06f, 0);
        for (int tick = 0; tick < 25; tick++) {
            test_tick(scene.world, 1);
            const test_particles all = test_read(scene.world, pool);
            for (const vxp_particle *drop = all.items; drop < all.items + all.count; drop++) {
                const float height = drop->position.x * normal.x + drop->position.y * normal.y - 0.04f;
                assert_between(height, -0.002, tick == 24 ? 0.002 : 1.0);
            }
            free(all.items);
        }
    }
}

static void what_is_not_seen_is_no_hit_and_terrain_still_holds_there(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    const test_box endless_floor = {{0.0f, -0.5f, 45.0f}, {50.0f, 0.5f, 50.0f}, 0.0f};
    stage_capture(&scene, &endless_floor, 1);
    /* Against the sky, off the side, and behind the camera. */
    const vxp_vec3 places[] = {{0.0f, 1.0f, -7.0f}, {20.0f, 1.0f, 0.0f}, {0.0f, 1.0f, 20.0f}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_near(stage_throw(&scene, places[i], (vxp_vec3){0}, 60).position.y, 1.0 - GRAVITY / 2.0, 0.01);
    }
    const vxp_terrain ground = test_terrain(scene.world, (vxp_ivec3){60, 2, 60}, 1.0f);
    test_fill(scene.world, ground, (vxp_region){{0, 0, 0}, {60, 1, 60}}, 1);
    assert_ok(scene.world, vxp_terrain_set_pose(scene.world, ground, vxp_pose_at((vxp_vec3){-30.0f, -3.0f, -30.0f})));
    test_tick(scene.world, 1);
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_near(stage_throw(&scene, places[i], (vxp_vec3){0}, 60).position.y, -2.0 + CUBE / 2.0, 0.01);
    }
}

static void a_sleeper_stays_unseen_and_falls_when_its_surface_is_seen_gone(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    const test_box boxes[] = {
        FLOOR_BOX, {{0.0f, 1.4f, 0.0f}, {1.0f, 0.1f, 1.0f}, 0.0f}, {{0.0f, 3.0f, 4.0f}, {3.0f, 3.0f, 0.1f}, 0.0f}};
    stage_capture(&scene, boxes, 2);
    assert_true(stage_throw(&scene, (vxp_vec3){0.0f, 1.8f, 0.0f}, (vxp_vec3){0}, 40).is_asleep);
    const uint64_t hash = test_hash(scene.world, scene.pool);
    const vec3 eyes[] = {{7.0f, 4.0f, 1.0f}, {0.0f, 2.2f, 9.0f}, {0.0f, 6.0f, -9.0f}, {0.0f, 6.0f, 9.0f}};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        /* From the side, at a grazing angle, facing away, and with a wall in between. */
        test_view_create(&scene.view, test_conventions[0], (vec3){eyes[i][0], eyes[i][1], eyes[i][2]},
                         (vec3){0.0f, 1.0f, i == 2 ? -20.0f : 0.0f});
        stage_capture(&scene, boxes, i == 3 ? 3 : 2);
        test_tick(scene.world, 5);
        assert_int_equal(test_hash(scene.world, scene.pool), hash);
    }
    stage_capture(&scene, boxes, 1);
    test_tick(scene.world, 60);
    assert_near(test_only(scene.world, scene.pool).position.y, CUBE / 2.0, 0.002);
    assert_ok(scene.world, vxp_depth_view_destroy(scene.world, scene.depth_view));
    test_tick(scene.world, 30);
    assert_between(test_only(scene.world, scene.pool).position.y, -2.0, -1.0);
}

static void a_sleeper_falls_when_its_view_leaves_the_mask(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    stage_capture(&scene, floor_and_pillar, 1);
    assert_true(stage_throw(&scene, (vxp_vec3){0.0f, 0.3f, 0.0f}, (vxp_vec3){0}, 40).is_asleep);
    assert_ok(scene.world, vxp_depth_view_set_layers(scene.world, scene.depth_view, 0));
    test_tick(scene.world, 1);
    assert_near(test_only(scene.world, scene.pool).velocity.y, -GRAVITY * TICK, 1.0e-4);
}

static void a_view_from_above_holds_what_the_camera_cannot_see(void **state) {
    stage scene;
    stage_create(&scene, *state, 0.0f);
    const test_box boxes[] = {FLOOR_BOX, {{0.0f, 3.0f, 2.0f}, {3.0f, 3.0f, 0.2f}, 0.0f}};
    const vxp_vec3 hidden = {0.0f, 1.0f, -1.0f};
    stage_capture(&scene, boxes, 2);
    assert_between(stage_throw(&scene, hidden, (vxp_vec3){0}, 40).position.y, -2.0, -1.0);
    const vxp_depth_view_desc desc = vxp_depth_view_desc_default();
    assert_ok(scene.world, vxp_depth_view_create(scene.world, &desc, &scene.depth_view));
    test_view_create(&scene.view, (test_convention){.is_orthographic = true}, (vec3){0.0f, 20.0f, 0.0f},
                     (vec3){0.0f, 0.0f, 0.0f});
    stage_capture(&scene, boxes, 2);
    assert_near(stage_throw(&scene, hidden, (vxp_vec3){0}, 40).position.y, CUBE / 2.0, 0.002);
}

/* The camera is on the high side of each step, so each step hides a strip of the next. */
static void a_shower_comes_to_rest_on_steps_that_hide_each_other(void **state) {
    enum { STEPS = 6, DROPS = 1000 };
    const float rise = 0.2f, run = 0.8f, size = 0.06f;
    test_box steps[STEPS];
    for (int i = 0; i < STEPS; i++) {
        steps[i] = (test_box){{0.0f, -1.0f - rise * (float)i, 2.0f - run * (float)i}, {4.0f, 1.0f, run / 2.0f}, 0.0f};
    }
    stage scene;
    stage_create(&scene, *state, 0.0f);
    stage_capture(&scene, steps, STEPS);
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = DROPS;
    const vxp_pool pool = test_pool(scene.world, &desc);
    static vxp_vec3 positions[DROPS];
    uint64_t seed = 1;
    for (size_t i = 0; i < DROPS; i++) {
        positions[i] = (vxp_vec3){test_random_range(&seed, -2.0f, 2.0f), test_random_range(&seed, 0.1f, 2.0f),
                                  test_random_range(&seed, -2.0f, 2.0f)};
    }
    test_emit(scene.world, pool, positions, NULL, DROPS, size, 0);
    test_tick(scene.world, 180);
    const test_particles all = test_read(scene.world, pool);
    for (const vxp_particle *drop = all.items; drop < all.items + all.count; drop++) {
        const float step = (2.0f - drop->position.z) / run;
        /* Within two pixels of an edge, either step will do. */
        const float highest = -rise * roundf(step - 0.2f), lowest = -rise * roundf(step + 0.2f);
        assert_between(drop->position.y - size / 2.0f, lowest - 0.01f, highest + 0.01f);
    }
    assert_int_equal(test_stats(scene.world, pool).asleep, DROPS);
    free(all.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(debris_behind_a_pillar_is_left_alone),
        gpu_test(only_approaching_debris_bounces_and_it_is_pushed_out),
        gpu_test(fast_debris_is_swept),
        gpu_test(no_drop_of_a_shower_ever_sinks_into_a_slope),
        gpu_test(a_shower_comes_to_rest_on_steps_that_hide_each_other),
        gpu_test(what_is_not_seen_is_no_hit_and_terrain_still_holds_there),
        gpu_test(a_sleeper_stays_unseen_and_falls_when_its_surface_is_seen_gone),
        gpu_test(a_sleeper_falls_when_its_view_leaves_the_mask),
        gpu_test(a_view_from_above_holds_what_the_camera_cannot_see),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
