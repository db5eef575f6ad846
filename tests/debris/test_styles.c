/* A style's own motion and children, against closed forms. */
#include "support/debris.h"

#define CELL 0.1f

enum { PLAIN, OWN, CHILD, OTHER_CHILD };

static void set_style(vxp_world *world, vxp_pool pool, uint32_t number, vxp_style_desc style) {
    assert_ok(world, vxp_pool_set_style(world, pool, number, &style));
}

static void launch_one(vxp_world *world, vxp_pool pool, uint32_t style, vxp_vec3 position, vxp_vec3 velocity,
                       float life) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_launch_desc launch = test_launch(pool);
    emit.pose.position = position;
    emit.cells[0] = emit.cells[1] = (vxp_cell){10, 20, 30, 4};
    launch.velocity = velocity;
    launch.life = (vxp_range){life, life};
    launch.style = launch.tag = style;
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
}

static vxp_particle in_slot(vxp_world *world, vxp_pool pool, size_t index) {
    const test_particles all = test_read(world, pool);
    assert_that(index < all.count, "the pool has only %zu particles", all.count);
    const vxp_particle particle = all.items[index];
    free(all.items);
    return particle;
}

static double flight(double speed, double acceleration, double drag, double time) {
    return (speed - acceleration / drag) * (1.0 - exp(-drag * time)) / drag + acceleration / drag * time;
}

/* The second particle brushes along a wall, so the collision kernel moves it. */
static void each_style_flies_by_its_own_gravity_and_drag(void **state) {
    vxp_world *world = *state;
    test_fill(world, test_terrain(world, (vxp_ivec3){16, 80, 16}, CELL), (vxp_region){{0, 0, 0}, {4, 80, 16}}, 1);
    vxp_pool_desc desc = test_pool_desc(4);
    desc.drag = 0.5f;
    desc.gravity_scale = 0.5f;
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc style = vxp_style_desc_default();
    style.gravity_scale = -0.4f;
    style.drag = 1.5f;
    set_style(world, pool, OWN, style);
    launch_one(world, pool, OWN, (vxp_vec3){20.0f, 1.0f, 0.8f}, (vxp_vec3){3.0f, -1.0f, 0.0f}, VXP_FOREVER);
    launch_one(world, pool, OWN, (vxp_vec3){0.451f, 1.0f, 0.8f}, (vxp_vec3){0.0f, -1.0f, 0.0f}, VXP_FOREVER);
    launch_one(world, pool, PLAIN, (vxp_vec3){20.0f, 1.0f, 0.8f}, (vxp_vec3){3.0f, -1.0f, 0.0f}, VXP_FOREVER);
    test_tick(world, 120);
    const double rise = flight(-1.0, 0.2 * GRAVITY, 2.0, 2.0);
    assert_near(in_slot(world, pool, 0).position.x, 20.0 + flight(3.0, 0.0, 2.0, 2.0), 1.0e-3);
    assert_near(in_slot(world, pool, 0).position.y, 1.0 + rise, 1.0e-3);
    assert_near(in_slot(world, pool, 1).position.y, 1.0 + rise, 1.0e-3);
    assert_near(in_slot(world, pool, 2).position.y, 1.0 + flight(-1.0, -0.5 * GRAVITY, 0.5, 2.0), 1.0e-3);
}

static void friction_and_restitution_multiply_the_pools(void **state) {
    vxp_world *world = *state;
    test_fill(world, test_terrain(world, (vxp_ivec3){120, 16, 16}, CELL), (vxp_region){{0, 0, 0}, {120, 4, 16}}, 1);
    vxp_pool_desc desc = test_pool_desc(2);
    desc.friction = 0.8f;
    desc.restitution = 0.4f;
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc style = vxp_style_desc_default();
    style.friction = 0.25f;
    style.restitution = 2.0f;
    set_style(world, pool, OWN, style);
    launch_one(world, pool, OWN, (vxp_vec3){1.0f, 0.45f, 0.8f}, (vxp_vec3){2.0f, 0.0f, 0.0f}, VXP_FOREVER);
    launch_one(world, pool, OWN, (vxp_vec3){9.0f, 2.45f, 0.8f}, (vxp_vec3){0}, VXP_FOREVER);
    test_tick(world, 80);
    const vxp_particle bounced = in_slot(world, pool, 1);
    assert_near(in_slot(world, pool, 0).position.x, 1.0 + 2.0 * 2.0 / (2.0 * 0.2 * GRAVITY), 0.02);
    assert_near(bounced.position.y - 0.45 + pow(bounced.velocity.y, 2.0) / (2.0 * GRAVITY), 2.0 * 0.8 * 0.8, 0.01);
}

/* The roof's underside is a flight of steps that rises to its edge, and it moves. */
static void smoke_flows_along_a_roof_and_around_its_edge(void **state) {
    vxp_world *world = *state;
    const vxp_terrain roof = test_terrain(world, (vxp_ivec3){24, 36, 60}, CELL);
    for (int x = 0; x < 24; x++) {
        test_fill(world, roof, (vxp_region){{x, 8 + x, 0}, {1, 3, 60}}, 1);
    }
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = 64;
    desc.is_2d = test_is_flat();
    const vxp_pool pool = test_pool(world, &desc);
    set_style(world, pool, OWN, vxp_style_smoke());
    for (int i = 0; i < 20; i++) {
        launch_one(world, pool, OWN, (vxp_vec3){0.6f + 0.05f * (float)i, 0.0f, 3.0f}, (vxp_vec3){0}, VXP_FOREVER);
    }
    for (int tick = 1; tick <= 480; tick++) {
        const float shift = 0.1f * sinf((float)SDL_min(tick, 120) * 0.05f);
        assert_ok(world, vxp_terrain_set_pose(world, roof, vxp_pose_at((vxp_vec3){shift, 0.0f, 0.0f})));
        test_tick(world, 1);
    }
    const test_particles all = test_read(world, pool);
    assert_int_equal(all.count, 20);
    for (size_t i = 0; i < all.count; i++) {
        assert_between(all.items[i].position.x, 2.3, 10.0);
        assert_between(all.items[i].position.y, 3.6, 20.0);
    }
    free(all.items);
}

static void only_what_is_held_still_sleeps_and_a_new_style_wakes_it(void **state) {
    vxp_world *world = *state;
    const vxp_terrain room = test_terrain(world, (vxp_ivec3){40, 40, 16}, CELL);
    test_fill(world, room, (vxp_region){{0, 36, 0}, {40, 4, 16}}, 1);
    test_fill(world, room, (vxp_region){{0, 0, 0}, {4, 40, 16}}, 1);
    test_fill(world, room, (vxp_region){{0, 0, 0}, {40, 40, 4}}, 1);
    vxp_pool_desc desc = test_pool_desc(4);
    desc.friction = 0.6f;
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc balloon = vxp_style_desc_default();
    balloon.gravity_scale = -0.5f;
    vxp_style_desc feather = vxp_style_desc_default();
    feather.drag = 500.0f;
    feather.friction = 0.0f;
    set_style(world, pool, OWN, balloon);
    vxp_style_desc smoke = balloon;
    smoke.look = VXP_LOOK_TRANSLUCENT;
    set_style(world, pool, CHILD, smoke);
    set_style(world, pool, OTHER_CHILD, feather);
    launch_one(world, pool, OWN, (vxp_vec3){2.0f, 3.4f, 0.8f}, (vxp_vec3){0}, VXP_FOREVER);
    launch_one(world, pool, CHILD, (vxp_vec3){3.0f, 3.4f, 0.8f}, (vxp_vec3){0}, VXP_FOREVER);
    /* Gravity leans into the corner, so the feather creeps down it, touching both walls in every tick. */
    assert_ok(world, vxp_world_set_gravity(world, (vxp_vec3){-0.5f, (float)-GRAVITY, -0.5f}));
    launch_one(world, pool, OTHER_CHILD, (vxp_vec3){0.45f, 2.0f, 0.45f}, (vxp_vec3){0}, VXP_FOREVER);
    test_tick(world, 240);
    assert_true(in_slot(world, pool, 0).is_asleep);
    assert_near(in_slot(world, pool, 0).position.y, 3.55, 0.005);
    assert_false(in_slot(world, pool, 1).is_asleep);
    assert_near(in_slot(world, pool, 1).position.y, 3.55, 0.005);
    assert_false(in_slot(world, pool, 2).is_asleep);
    assert_near(in_slot(world, pool, 2).velocity.y, -GRAVITY / 500.0, 1.0e-4);
    balloon.gravity_scale = 1.0f;
    set_style(world, pool, OWN, balloon);
    test_tick(world, 30);
    assert_near(in_slot(world, pool, 0).position.y, 3.55 - GRAVITY * 0.125, 0.01);
}

static void smoke_passes_through_a_heap_and_is_no_rubble(void **state) {
    vxp_world *world = *state;
    const vxp_terrain ground = test_terrain(world, (vxp_ivec3){16, 16, 16}, CELL);
    test_fill(world, ground, (vxp_region){{0, 0, 0}, {16, 4, 16}}, 1);
    vxp_pool_desc desc = test_pool_desc(4);
    desc.contacts = true;
    desc.friction = 0.6f;
    desc.request_capacity = 4;
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc style = vxp_style_desc_default();
    style.look = VXP_LOOK_TRANSLUCENT;
    style.impact = VXP_IMPACT_STICK;
    set_style(world, pool, OWN, style);
    launch_one(world, pool, PLAIN, (vxp_vec3){0.85f, 0.45f, 0.85f}, (vxp_vec3){0}, VXP_FOREVER);
    launch_one(world, pool, OWN, (vxp_vec3){0.84f, 1.0f, 0.85f}, (vxp_vec3){0}, VXP_FOREVER);
    launch_one(world, pool, OWN, (vxp_vec3){0.25f, 1.0f, 0.85f}, (vxp_vec3){0}, VXP_FOREVER);
    test_tick(world, 60);
    assert_near(in_slot(world, pool, 0).position.x, 0.85, 1.0e-4);
    assert_near(in_slot(world, pool, 1).position.y, 0.45, 0.005);
    assert_int_equal(test_stats(world, pool).asleep, 3);
    assert_ok(world, vxp_pool_request_rubble(world, pool, ground));
    assert_int_equal(test_stats(world, pool).collected, 1);
    assert_int_equal(test_stats(world, pool).sprites, 2);
    set_style(world, pool, OWN, vxp_style_desc_default());
    assert_int_equal(test_stats(world, pool).sprites, 0);
}

static void children_burst_where_their_parent_dies(void **state) {
    vxp_world *world = *state;
    test_fill(world, test_terrain(world, (vxp_ivec3){16, 16, 16}, CELL), (vxp_region){{0, 0, 0}, {16, 4, 16}}, 1);
    const vxp_pool_desc desc = test_pool_desc(600);
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc style = vxp_style_desc_default();
    style.gravity_scale = 0.0f;
    set_style(world, pool, CHILD, style);
    style.impact = VXP_IMPACT_KILL;
    style.death_count = 50;
    style.death = (vxp_children){CHILD, 2.0f, {3.0f, 3.0f}, {0.1f, 0.1f}, 0.5f};
    set_style(world, pool, OWN, style);
    launch_one(world, pool, OWN, (vxp_vec3){10.0f, 5.0f, 0.0f}, (vxp_vec3){6.0f, 0.0f, 0.0f}, 0.5f);
    test_tick(world, 29);
    const vxp_particle parent = test_only(world, pool);
    test_tick(world, 1);
    const test_particles all = test_read(world, pool);
    assert_int_equal(all.count, 50);
    for (size_t i = 0; i < all.count; i++) {
        vxp_particle child = all.items[i];
        assert_memory_equal(&child.position, &parent.position, sizeof child.position);
        assert_memory_equal(&child.cell, &parent.cell, sizeof child.cell);
        child.velocity.x -= 3.0f;
        assert_near(test_length(child.velocity), 3.0, 1.0e-3);
        assert_near(child.size, 0.2, 1.0e-3);
        assert_true(child.tag == OWN && (child.velocity.z == 0.0f) == test_is_flat());
    }
    free(all.items);
    test_tick(world, 10);
    assert_int_equal(test_stats(world, pool).expired, 51);

    launch_one(world, pool, OWN, (vxp_vec3){0.8f, 1.0f, 0.8f}, (vxp_vec3){0.0f, -6.0f, 0.0f}, VXP_FOREVER);
    test_tick(world, 20);
    assert_int_equal(test_stats(world, pool).killed, 1);
    assert_int_equal(test_stats(world, pool).emitted, 102);
    /* Clearing is no death. */
    launch_one(world, pool, OWN, (vxp_vec3){10.0f, 5.0f, 0.0f}, (vxp_vec3){0}, 0.05f);
    assert_ok(world, vxp_pool_clear(world, pool));
    test_tick(world, 5);
    assert_int_equal(test_stats(world, pool).emitted, 103);
}

static int compare_x(const void *left, const void *right) {
    const float a = ((const vxp_particle *)left)->position.x, b = ((const vxp_particle *)right)->position.x;
    return (a > b) - (a < b);
}

static void a_trail_lies_evenly_along_the_path(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(600);
    const float rates[] = {180.0f, 7.5f};
    for (size_t which = 0; which < COUNT_OF(rates); which++) {
        const vxp_pool pool = test_pool(world, &desc);
        vxp_style_desc style = vxp_style_desc_default();
        style.gravity_scale = 0.0f;
        set_style(world, pool, CHILD, style);
        style.gravity_scale = 1.0f;
        style.trail_rate = rates[which];
        style.trail = (vxp_children){CHILD, 1.0f, {0.0f, 0.0f}, {100.0f, 100.0f}, 0.0f};
        set_style(world, pool, OWN, style);
        launch_one(world, pool, OWN, (vxp_vec3){0}, (vxp_vec3){9.0f, 8.0f, 0.0f}, 2.0f + (float)TICK);
        test_tick(world, 130);
        const test_particles all = test_read(world, pool);
        assert_int_equal(all.count, (size_t)(2.0f * rates[which]));
        qsort(all.items, all.count, sizeof *all.items, compare_x);
        for (size_t i = 0; i < all.count; i++) {
            const double time = all.items[i].position.x / 9.0;
            assert_near(all.items[i].position.y, 8.0 * time - GRAVITY * time * time / 2.0, 2.0e-3);
            assert_near(time - all.items[0].position.x / 9.0, (double)i / rates[which], 1.0e-4);
        }
        free(all.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(each_style_flies_by_its_own_gravity_and_drag),
        gpu_test(friction_and_restitution_multiply_the_pools),
        tests_2d_and_3d(smoke_flows_along_a_roof_and_around_its_edge),
        gpu_test(only_what_is_held_still_sleeps_and_a_new_style_wakes_it),
        gpu_test(smoke_passes_through_a_heap_and_is_no_rubble),
        tests_2d_and_3d(children_burst_where_their_parent_dies),
        gpu_test(a_trail_lies_evenly_along_the_path),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
