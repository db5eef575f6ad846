/* Colliders, forces, blasts and impact styles. */
#include "support/debris.h"

static vxp_pool weightless_pool(vxp_world *world) {
    vxp_pool_desc desc = test_pool_desc(1000);
    desc.gravity_scale = 0.0f;
    desc.restitution = 0.5f;
    return test_pool(world, &desc);
}

static vxp_collider add_floor(vxp_world *world) {
    vxp_collider_desc desc = vxp_collider_desc_default();
    desc.shape = VXP_COLLIDER_PLANE;
    vxp_collider floor;
    assert_ok(world, vxp_collider_create(world, &desc, &floor));
    return floor;
}

/* Each jumps clean over the particle within one step of three ticks, and must still bat it away. */
static void every_shape_sweeps_debris_before_it(void **state) {
    vxp_world *world = *state;
    const vxp_pool pool = weightless_pool(world);
    for (int shape = VXP_COLLIDER_SPHERE; shape <= VXP_COLLIDER_PLANE; shape++) {
        vxp_collider_desc desc = vxp_collider_desc_default();
        desc.shape = (vxp_collider_shape)shape;
        desc.pose.position.y = -6.0f;
        vxp_collider collider;
        assert_ok(world, vxp_collider_create(world, &desc, &collider));
        test_emit_one(world, pool, (vxp_vec3){0}, (vxp_vec3){0}, 0.1f);
        assert_ok(world, vxp_collider_move(world, collider, vxp_pose_at((vxp_vec3){0.0f, 3.0f, 0.0f})));
        assert_ok(world, vxp_world_step(world, 3.0 * TICK));
        const vxp_particle particle = test_only(world, pool);
        assert_near(particle.velocity.y, 180.0 * 1.5, 0.1);
        const double reach = (double[]){0.55, 1.05, 0.55, 0.05}[shape];
        assert_near(particle.position.y, (3.0 + reach) * 1.5, 0.01);
        assert_ok(world, vxp_collider_destroy(world, collider));
        assert_ok(world, vxp_pool_clear(world, pool));
    }
}

static void a_collider_that_jumps_passes_debris_by_and_stands_in_its_new_place(void **state) {
    vxp_world *world = *state;
    vxp_pool_desc pool_desc = test_pool_desc(1);
    pool_desc.gravity_scale = 0.0f;
    pool_desc.event_capacity = 2;
    const vxp_pool pool = test_pool(world, &pool_desc);
    vxp_collider_desc desc = vxp_collider_desc_default();
    desc.pose.position.y = -6.0f;
    desc.material = 5;
    vxp_collider ball;
    assert_ok(world, vxp_collider_create(world, &desc, &ball));
    test_emit_one(world, pool, (vxp_vec3){0}, (vxp_vec3){0.0f, 3.0f, 0.0f}, 0.1f);
    assert_ok(world, vxp_collider_set_pose(world, ball, vxp_pose_at((vxp_vec3){0.0f, 2.0f, 0.0f})));
    test_tick(world, 1);
    assert_near(test_only(world, pool).velocity.y, 3.0, 0.0);
    for (int tick = 0; tick < 30; tick++) {
        test_tick(world, 1);
        glFinish();
    }
    assert_near(test_only(world, pool).position.y, 1.45, 0.001);
    vxp_event event;
    size_t count;
    assert_ok(world, vxp_pool_poll_events(world, pool, &event, 1, &count, NULL));
    assert_true(count == 1 && event.surface == VXP_SURFACE_COLLIDER && event.material == 5);
}

static void debris_sleeps_on_a_collider_until_it_goes(void **state) {
    vxp_world *world = *state;
    const vxp_collider floor = add_floor(world);
    const vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &desc);
    test_emit_one(world, pool, (vxp_vec3){0.0f, 1.0f, 0.0f}, (vxp_vec3){0}, 0.2f);
    test_tick(world, 60);
    assert_true(test_only(world, pool).is_asleep);
    assert_near(test_only(world, pool).position.y, 0.1, 0.001);
    assert_ok(world, vxp_collider_destroy(world, floor));
    test_tick(world, 1);
    assert_near(test_only(world, pool).velocity.y, -GRAVITY * TICK, 1.0e-4);
}

static vxp_vec3 velocity_under(vxp_world *world, vxp_pool pool, const vxp_force_desc *desc, vxp_vec3 position,
                               int ticks) {
    vxp_force force;
    assert_ok(world, vxp_force_create(world, desc, &force));
    assert_ok(world, vxp_pool_clear(world, pool));
    test_emit_one(world, pool, position, (vxp_vec3){0}, 0.1f);
    test_tick(world, ticks);
    assert_ok(world, vxp_force_destroy(world, force));
    return test_only(world, pool).velocity;
}

static void forces_accelerate_as_they_say(void **state) {
    vxp_world *world = *state;
    const vxp_pool pool = weightless_pool(world);
    const vxp_vec3 aside = {2.0f, 0.0f, 0.0f};
    vxp_force_desc desc = vxp_force_desc_default();
    desc.vector = (vxp_vec3){4.0f, 0.0f, 0.0f};
    desc.strength = 2.0f;
    assert_near(velocity_under(world, pool, &desc, aside, 60).x, 4.0 * (1.0 - exp(-2.0)), 0.001);
    desc.kind = VXP_FORCE_ATTRACTOR;
    desc.strength = 60.0f;
    desc.radius = 8.0f;
    assert_near(velocity_under(world, pool, &desc, aside, 1).x, -0.75, 0.001);
    assert_near(velocity_under(world, pool, &desc, (vxp_vec3){9.0f, 0.0f, 0.0f}, 1).x, 0.0, 0.0);
    desc.kind = VXP_FORCE_VORTEX;
    desc.vector = (vxp_vec3){0.0f, 0.0f, 1.0f};
    assert_near(velocity_under(world, pool, &desc, aside, 1).y, 0.75, 0.001);
}

static void curl_noise_swirls_without_sources(void **state) {
    vxp_world *world = *state;
    const vxp_pool pool = weightless_pool(world);
    vxp_force_desc desc = vxp_force_desc_default();
    desc.kind = VXP_FORCE_CURL_NOISE;
    desc.strength = 60.0f;
    desc.noise_rate = 0.0f;
    for (int place = 0; place < 4; place++) {
        const vxp_vec3 at = {1.7f * (float)place, 0.3f, -0.9f * (float)place};
        double divergence = 0.0;
        double speeds = 0.0;
        for (int i = 0; i < 6; i++) {
            const float side = i % 2 == 0 ? 0.05f : -0.05f;
            const vxp_vec3 step = {i / 2 == 0 ? side : 0.0f, i / 2 == 1 ? side : 0.0f, i / 2 == 2 ? side : 0.0f};
            const vxp_vec3 v =
                velocity_under(world, pool, &desc, (vxp_vec3){at.x + step.x, at.y + step.y, at.z + step.z}, 1);
            divergence += (v.x * step.x + v.y * step.y + v.z * step.z) / 0.005;
            speeds += test_length(v);
        }
        assert_near(divergence, 0.0, 0.01);
        assert_between(speeds / 6.0, 0.1, 3.5);
    }
}

static void wind_and_blasts_wake_what_they_reach(void **state) {
    vxp_world *world = *state;
    add_floor(world);
    const vxp_pool_desc desc = test_pool_desc(3);
    const vxp_pool pool = test_pool(world, &desc);
    test_emit(world, pool, (vxp_vec3[]){{1.0f, 0.05f, 0.0f}, {10.0f, 0.05f, 0.0f}, {20.0f, 0.05f, 0.0f}}, NULL, 3, 0.1f,
              0);
    test_tick(world, 20);
    vxp_blast_desc blast = vxp_blast_desc_default();
    blast.center.y = 0.05f;
    blast.radius = 4.0f;
    assert_ok(world, vxp_debris_blast(world, &blast));
    vxp_force_desc wind = vxp_force_desc_default();
    wind.position.x = 20.0f;
    wind.radius = 3.0f;
    wind.vector = (vxp_vec3){5.0f, 0.0f, 0.0f};
    vxp_force force;
    assert_ok(world, vxp_force_create(world, &wind, &force));
    test_tick(world, 10);
    const test_particles all = test_read(world, pool);
    assert_near(all.items[0].velocity.x, 7.5, 0.01);
    assert_true(all.items[1].is_asleep);
    assert_between(all.items[2].velocity.x, 0.7, 0.8);
    free(all.items);
    wind.position.x = 10.0f;
    assert_ok(world, vxp_force_set(world, force, &wind));
    test_tick(world, 10);
    const test_particles later = test_read(world, pool);
    assert_between(later.items[1].velocity.x, 0.7, 0.8);
    assert_between(later.items[2].velocity.x, 0.7, 0.8);
    free(later.items);
}

static void an_impact_kills_sticks_or_spawns(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){16, 60, 16}, 0.1f);
    const vxp_region wall = {{10, 0, 0}, {2, 60, 16}};
    test_fill(world, terrain, wall, 1);
    const vxp_pool_desc desc = test_pool_desc(100);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    vxp_style_desc style = vxp_style_desc_default();
    style.impact_speed = 3.0f;
    style.impact = VXP_IMPACT_STICK;
    assert_ok(world, vxp_pool_set_style(world, launch.pool, 1, &style));
    style.impact = VXP_IMPACT_KILL;
    style.spawn_count = 5;
    assert_ok(world, vxp_pool_set_style(world, launch.pool, 2, &style));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){0.9f, 5.0f, 0.8f};
    launch.style = 2;
    launch.tag = 9;
    for (int speed = 2; speed <= 4; speed += 2) {
        launch.velocity.x = (float)speed;
        assert_ok(world, vxp_pool_clear(world, launch.pool));
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, 2));
        test_tick(world, 5);
        assert_int_equal(test_stats(world, launch.pool).live, speed == 2 ? 2 : 10);
    }
    const test_particles children = test_read(world, launch.pool);
    for (size_t i = 0; i < children.count; i++) {
        assert_near(children.items[i].size, 0.05, 1.0e-4);
        assert_between(children.items[i].velocity.x, -1.61, 0.0);
        assert_int_equal(children.items[i].tag, 9);
    }
    free(children.items);

    launch.style = 1;
    test_tick(world, 60);
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 1));
    test_tick(world, 30);
    test_fill(world, terrain, (vxp_region){{8, 52, 8}, {1, 1, 1}}, 1);
    test_tick(world, 30);
    assert_near(test_only(world, launch.pool).position.y, 5.0, 0.01);
    test_fill(world, terrain, wall, 0);
    test_tick(world, 30);
    assert_between(test_only(world, launch.pool).position.y, 3.7, 3.9);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(every_shape_sweeps_debris_before_it),
        tests_2d_and_3d(a_collider_that_jumps_passes_debris_by_and_stands_in_its_new_place),
        tests_2d_and_3d(debris_sleeps_on_a_collider_until_it_goes),
        tests_2d_and_3d(forces_accelerate_as_they_say),
        tests_2d_and_3d(curl_noise_swirls_without_sources),
        tests_2d_and_3d(wind_and_blasts_wake_what_they_reach),
        tests_2d_and_3d(an_impact_kills_sticks_or_spawns),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
