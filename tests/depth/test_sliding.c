/* Flat cubes that slide on depth surfaces. */
#include "depth/stage.h"

#define FRICTION 0.2
#define RESTING (CUBE / 2.0f)

static const test_box floor_and_wall[] = {FLOOR_BOX, {{2.5f, 1.0f, 0.0f}, {0.5f, 1.0f, 2.0f}, 0.0f}};

static void make_stage(stage *scene, vxp_world *world, float event_speed, const test_box *boxes, size_t count) {
    stage_create(scene, world, 0.0f);
    vxp_pool_desc desc = test_pool_desc(4);
    desc.friction = (float)FRICTION;
    desc.event_capacity = 64;
    desc.event_speed = event_speed;
    scene->pool = test_pool(world, &desc);
    stage_capture(scene, boxes, count);
}

static void friction_stops_a_cube_where_the_closed_form_does(void **state) {
    stage scene;
    make_stage(&scene, *state, 2.0f, floor_and_wall, 1);
    const vxp_particle sliding =
        stage_throw(&scene, (vxp_vec3){-3.0f, RESTING, 0.0f}, (vxp_vec3){4.0f, 0.0f, 0.0f}, 60);
    assert_near(sliding.velocity.x, 4.0 - FRICTION * GRAVITY, 0.01);
    assert_near(sliding.position.x, 1.0 - FRICTION * GRAVITY / 2.0, 0.01);
    assert_near(sliding.position.y, RESTING, 0.001);
    assert_int_equal(test_stats(scene.world, scene.pool).depth_hits, 60);
    test_tick(scene.world, 90);
    const vxp_particle stopped = test_only(scene.world, scene.pool);
    assert_true(stopped.is_asleep);
    assert_near(stopped.position.x, -3.0 + 8.0 / (FRICTION * GRAVITY), 0.02);
}

static void a_cube_gathers_speed_down_a_slope(void **state) {
    const float tilt = 0.4f;
    stage scene;
    make_stage(&scene, *state, 2.0f, &(test_box){{0.0f, 0.0f, 0.0f}, {5.0f, 0.1f, 3.0f}, tilt}, 1);
    const vxp_vec3 top = {-sinf(tilt) * (0.1f + RESTING), cosf(tilt) * (0.1f + RESTING), 0.0f};
    const vxp_particle cube = stage_throw(&scene, top, (vxp_vec3){0}, 60);
    assert_near(test_length(cube.velocity), GRAVITY * (sinf(tilt) - FRICTION * cosf(tilt)), 0.02);
    assert_near(cube.velocity.y / cube.velocity.x, tanf(tilt), 0.005);
}

static void a_wall_ends_a_slide_and_so_does_a_ledge(void **state) {
    stage scene;
    make_stage(&scene, *state, 2.0f, floor_and_wall, 2);
    stage_throw(&scene, (vxp_vec3){0.0f, RESTING, 0.0f}, (vxp_vec3){4.0f, 0.0f, 0.0f}, 0);
    for (int tick = 0; tick < 50; tick++) {
        test_tick(scene.world, 1);
        glFinish();
    }
    assert_near(test_only(scene.world, scene.pool).position.x, 2.0 - RESTING, 0.02);
    vxp_event events[4];
    size_t count;
    assert_ok(scene.world, vxp_pool_poll_events(scene.world, scene.pool, events, COUNT_OF(events), &count, NULL));
    assert_true(count == 1 && events[0].surface == VXP_SURFACE_DEPTH);
    assert_near(events[0].speed, sqrt(16.0 - 2.0 * FRICTION * GRAVITY * 1.9), 0.05);
    const vxp_vec3 near_ledge = {-3.5f, RESTING, 0.0f};
    assert_between(stage_throw(&scene, near_ledge, (vxp_vec3){-4.0f, 0.0f, 0.0f}, 60).position.y, -2.0, -1.3);
}

static void the_slightest_crease_is_heard_if_the_pool_listens_for_it(void **state) {
    const test_box floor_and_ramp[] = {FLOOR_BOX, {{0.0f, -0.5f, 0.0f}, {5.0f, 0.5f, 5.0f}, 0.008f}};
    stage scene;
    make_stage(&scene, *state, 0.01f, floor_and_ramp, 2);
    stage_throw(&scene, (vxp_vec3){-2.0f, RESTING, 0.0f}, (vxp_vec3){4.0f, 0.0f, 0.0f}, 20);
    const uint64_t before = test_stats(scene.world, scene.pool).events;
    test_tick(scene.world, 30);
    assert_in_range(test_stats(scene.world, scene.pool).events - before, 1, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(friction_stops_a_cube_where_the_closed_form_does),
        gpu_test(a_cube_gathers_speed_down_a_slope),
        gpu_test(a_wall_ends_a_slide_and_so_does_a_ledge),
        gpu_test(the_slightest_crease_is_heard_if_the_pool_listens_for_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
