/* Bodies against known mechanics. */
#include "bodies/yard.h"

static uint8_t hook_rule(vxp_vec3 point, const void *user) {
    (void)user;
    return point.x < 0.3f ? 2 : point.y < 0.2f && point.z < 0.4f;
}

static vxp_vec3 angular_momentum(const yard *place, vxp_terrain body) {
    vxp_mass mass;
    assert_ok(place->world, vxp_terrain_get_mass(place->world, body, NULL, &mass));
    const vxp_quat rotation = grid_info(place->world, body).pose.rotation;
    const vxp_vec3 spin = vec_unturn(rotation, yard_body(place, body).angular_velocity);
    const float *t = mass.inertia;
    return vec_turn(rotation,
                    (vxp_vec3){vec_dot(spin, (vxp_vec3){t[0], t[1], t[2]}), vec_dot(spin, (vxp_vec3){t[3], t[4], t[5]}),
                               vec_dot(spin, (vxp_vec3){t[6], t[7], t[8]})});
}

static void remove_gravity(const yard *place) {
    assert_ok(place->world, vxp_world_set_gravity(place->world, zero));
}

YARD_TEST(free_flight_keeps_momentum_angular_momentum_and_energy) {
    remove_gravity(place);
    yard_set_material(place, 2, 7800.0f, 1.0f, 1.0f);
    const vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){19, 11, 7}, zero, no_turn, true);
    const vxp_terrain hook = grid_create(place->world, &desc, hook_rule, NULL);
    assert_ok(place->world, vxp_body_set_velocity(place->world, hook, (vxp_vec3){1, 2, 0}, (vxp_vec3){3, 9, -5}));
    const vxp_body_info before = yard_body(place, hook);
    const vxp_vec3 momentum = angular_momentum(place, hook);
    yard_step(place, 1200);
    const vxp_body_info after = yard_body(place, hook);
    assert_near(vec_distance(after.center, vec_plus(before.center, (vxp_vec3){1, 2, 0}, 20.0f)), 0.0, 0.01);
    assert_near(vec_distance(angular_momentum(place, hook), momentum) / vec_length(momentum), 0.0, 0.002);
    assert_near(vec_dot(momentum, after.angular_velocity) / vec_dot(momentum, before.angular_velocity), 1.0, 0.01);
    assert_true(place->is_2d || vec_distance(after.angular_velocity, before.angular_velocity) > 0.5f);
}

YARD_TEST(a_collision_keeps_both_momenta) {
    remove_gravity(place);
    const vxp_terrain bodies[2] = {yard_crate(place, (vxp_ivec3){6, 14, 5}, (vxp_vec3){-1.0f, 0.6f, 0.0f}, 1),
                                   yard_crate(place, (vxp_ivec3){9, 9, 9}, zero, 1)};
    assert_ok(place->world,
              vxp_body_set_velocity(place->world, bodies[0], (vxp_vec3){3, 0, 0}, (vxp_vec3){0, 1, 0.5f}));
    vxp_vec3 linear[2] = {{0}}, angular[2] = {{0}};
    for (int time = 0; time < 2; time++) {
        for (int i = 0; i < 2; i++) {
            const vxp_body_info info = yard_body(place, bodies[i]);
            linear[time] = vec_plus(linear[time], info.linear_velocity, info.mass);
            angular[time] = vec_plus(vec_plus(angular[time], angular_momentum(place, bodies[i]), 1.0f),
                                     vec_cross(info.center, info.linear_velocity), info.mass);
        }
        yard_step(place, 60);
    }
    assert_between(yard_body(place, bodies[1]).linear_velocity.x, 0.5, 2.0);
    assert_near(vec_distance(linear[0], linear[1]) / vec_length(linear[0]), 0.0, 1.0e-4);
    assert_near(vec_distance(angular[0], angular[1]) / vec_length(angular[0]), 0.0, 0.02);
}

/* How far a block slides down a slab in two seconds. */
static float slide(yard *place, float friction, float angle, float twist) {
    yard_reset(place, NULL);
    yard_set_material(place, 2, 500.0f, friction / 0.6f, 1.0f);
    const vxp_quat tilt = quat_about(z_axis, -angle);
    const vxp_terrain_desc slab =
        yard_desc(place, (vxp_ivec3){160, 3, 30}, vec_turn(tilt, (vxp_vec3){7.0f, -0.15f, 0}), tilt, false);
    grid_create_full(place->world, &slab, 1);
    const vxp_quat spin = quat_about(y_axis, place->is_2d ? 0.0f : twist);
    const vxp_quat both = {-tilt.z * spin.y, tilt.w * spin.y, tilt.z * spin.w, tilt.w * spin.w};
    const vxp_terrain_desc desc =
        yard_desc(place, (vxp_ivec3){9, 4, 7}, vec_turn(tilt, (vxp_vec3){0, 0.2f, 0}), both, true);
    const vxp_terrain block = grid_create_full(place->world, &desc, 2);
    yard_step(place, 120);
    const vxp_vec3 end = vec_unturn(tilt, yard_body(place, block).center);
    assert_near(end.y, 0.2, 0.003);
    assert_near(end.z, 0.0, 0.01);
    return end.x;
}

YARD_TEST(a_block_slides_from_the_friction_angle_and_catches_on_nothing) {
    const float frictions[] = {0.1f, 0.6f, 1.0f};
    for (size_t i = 0; i < 2 * COUNT_OF(frictions); i++) {
        const float friction = frictions[i / 2], limit = atanf(friction), twist = (float)(i % 2) * 0.6f;
        assert_near(slide(place, friction, limit - DEGREE, twist), 0.0, 0.005);
        for (int degrees = 1; degrees <= 16; degrees += 15) {
            const float angle = limit + (float)degrees * DEGREE,
                        expected = 2.0f * GRAVITY * (sinf(angle) - friction * cosf(angle));
            assert_near(slide(place, friction, angle, twist), expected, 0.01 + 0.02 * expected);
        }
    }
}

YARD_TEST(a_crate_slides_over_the_seams_between_terrains) {
    yard_set_material(place, 2, 500.0f, 0.0f, 1.0f);
    for (int i = 0; i < 12; i++) {
        yard_block(place, (vxp_ivec3){13, 3, 20}, (vxp_vec3){1.3f * (float)i, -0.15f, 0});
    }
    const float speeds[] = {0.5f, 0.8f, 1.0f, 1.2f, 1.35f, 2.0f, 5.0f, 9.0f};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        const float speed = speeds[i];
        const vxp_terrain crate = yard_crate(place, (vxp_ivec3){8, 6, 8}, (vxp_vec3){0, 0.3f, 0}, 2);
        assert_ok(place->world, vxp_body_set_velocity(place->world, crate, (vxp_vec3){speed, 0, 0}, zero));
        for (int tick = 0; tick < (int)(720.0f / speed); tick++) {
            yard_step(place, 1);
            assert_near(yard_body(place, crate).center.y, 0.3, 0.01);
        }
        assert_near(yard_body(place, crate).linear_velocity.x, speed, 0.02 * speed);
        assert_ok(place->world, vxp_terrain_destroy(place->world, crate));
    }
}

/* It is kept awake, so that sleep hides nothing. The crates are out of line by up to 2 cm and 2 degrees. */
YARD_TEST(a_stack_of_20_crates_stands_for_a_minute) {
    for (int variant = 0; variant < 4; variant++) {
        const int32_t side = variant & 2 ? 6 : 10;
        const float size = (float)side * CELL, disorder = variant == 1 ? 0.0f : 1.0f;
        yard_reset(place, NULL);
        yard_set_material(place, 2, variant & 1 ? 100000.0f : 1000.0f, 1.0f, 1.0f);
        yard_floor(place);
        uint64_t seed = 1;
        vxp_terrain top;
        for (int i = 0; i < 20; i++) {
            vxp_vec3 center = vec_random(&seed, 0.02f * disorder);
            center.y = ((float)i + 0.5f) * size;
            const vxp_quat twist =
                quat_about(y_axis, place->is_2d ? 0.0f : disorder * test_random_range(&seed, -2.0f, 2.0f) * DEGREE);
            const vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){side, side, side}, center, twist, true);
            top = grid_create_full(place->world, &desc, i == 19 ? 2 : 1);
        }
        const vxp_vec3 start = yard_body(place, top).center;
        for (int tick = 0; tick < (test_is_full() || variant == 1 ? 3600 : 600); tick++) {
            assert_ok(place->world, vxp_body_apply_torque(place->world, top, zero));
            yard_step(place, 1);
        }
        print_message("the top moved by %g\n", vec_distance(yard_body(place, top).center, start));
        assert_near(vec_distance(yard_body(place, top).center, start), 0.0, 0.1);
        yard_settle(place, 300);
    }
}

YARD_TEST(a_plank_stays_with_45_percent_over_an_edge_and_falls_with_55) {
    const int32_t lengths[] = {10, 20, 60};
    for (size_t i = 0; i < 4 * COUNT_OF(lengths); i++) {
        const int cells = lengths[i / 4];
        const float length = (float)cells * CELL, over = i & 1 ? 0.55f : 0.45f;
        yard_reset(place, NULL);
        yard_block(place, (vxp_ivec3){70, 8, 60}, (vxp_vec3){-3.5f, -0.4f, 0});
        const vxp_quat twist = quat_about(y_axis, i & 2 && !place->is_2d ? 0.3f : 0.0f);
        const vxp_vec3 center = vec_turn(twist, (vxp_vec3){(over - 0.5f) * length, 0.05f, 0});
        const vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){lengths[i / 4], 1, 4}, center, twist, true);
        const vxp_terrain plank = grid_create_full(place->world, &desc, 1);
        yard_step(place, 300);
        if (i & 1) {
            assert_between(yard_body(place, plank).center.y, -INFINITY, -1.0);
        } else {
            assert_near(vec_distance(yard_body(place, plank).center, center), 0.0, 0.003);
            assert_true(yard_body(place, plank).is_asleep);
        }
    }
}

typedef struct shell {
    vxp_vec3 center;
    float inner, outer;
} shell;

static uint8_t shell_rule(vxp_vec3 point, const void *user) {
    const shell *ball = user;
    const float distance = vec_distance(point, ball->center);
    return distance >= ball->inner && distance < ball->outer;
}

YARD_TEST(a_bowl_holds_a_ball) {
    for (int is_loose = 0; is_loose < 2; is_loose++) {
        yard_reset(place, NULL);
        yard_floor(place);
        const vxp_terrain_desc bowl_desc =
            yard_desc(place, (vxp_ivec3){30, 15, 30}, (vxp_vec3){0, 0.75f, 0}, no_turn, is_loose);
        const vxp_terrain_desc ball_desc =
            yard_desc(place, (vxp_ivec3){8, 8, 8}, (vxp_vec3){0.6f, 2.0f, 0.2f}, no_turn, true);
        const vxp_terrain bowl = grid_create(place->world, &bowl_desc, shell_rule,
                                             &(shell){{1.5f, 1.5f, place->is_2d ? 0.05f : 1.5f}, 1.3f, 1.5f});
        const vxp_terrain ball = grid_create(place->world, &ball_desc, shell_rule,
                                             &(shell){{0.4f, 0.4f, place->is_2d ? 0.05f : 0.4f}, 0.0f, 0.4f});
        yard_settle(place, 1500);
        const vxp_pose pose = grid_info(place->world, bowl).pose;
        const vxp_vec3 inside =
            vec_unturn(pose.rotation, vec_plus(yard_body(place, ball).center, pose.position, -1.0f));
        assert_between(vec_distance(inside, (vxp_vec3){1.5f, 1.5f, place->is_2d ? inside.z : 1.5f}), 0.75, 0.97);
        assert_between(inside.y, 0.5, 1.1);
        assert_between(yard_overlap(place, ball, bowl), 0.0, 0.3);
    }
}

YARD_TEST(a_small_body_at_100_m_s_does_not_pass_a_wall_of_one_cell) {
    remove_gravity(place);
    yard_set_material(place, 2, 1.0e6f, 1.0f, 1.0f);
    uint64_t seed = 2;
    for (int round = 0; round < 120; round++) {
        const vxp_terrain_desc wall_desc = yard_desc(place, (vxp_ivec3){1, 120, 120}, zero, no_turn, round % 4 == 0);
        const vxp_terrain wall = grid_create_full(place->world, &wall_desc, 2);
        const vxp_quat turn = place->is_2d ? quat_about(z_axis, (float)round) : quat_random(&seed);
        const vxp_vec3 start = vec_plus((vxp_vec3){-3, 0, 0}, vec_random(&seed, 1.0f), 1.0f),
                       aside = vec_random(&seed, 40.0f);
        const vxp_terrain_desc desc =
            yard_desc(place, (vxp_ivec3){1 + round % 3, 1 + round % 5, 1 + round % 2}, start, turn, true);
        const vxp_terrain bullet = grid_create_full(place->world, &desc, 1);
        const vxp_vec3 velocity = {round % 10 == 9 ? 400.0f : 100.0f, aside.y, aside.z};
        assert_ok(place->world, vxp_body_set_velocity(place->world, bullet, velocity, vec_random(&seed, 20.0f)));
        for (int tick = 0; tick < 6; tick++) {
            yard_step(place, 1);
            const vxp_vec3 center = yard_body(place, bullet).center;
            assert_that(center.x < 0.0f || fmaxf(fabsf(center.y), fabsf(center.z)) > 5.0f, "round %d passed the wall",
                        round);
        }
        assert_ok(place->world, vxp_terrain_destroy(place->world, bullet));
        assert_ok(place->world, vxp_terrain_destroy(place->world, wall));
    }
}

YARD_TEST(a_body_that_another_knocks_does_not_pass_a_wall_either) {
    remove_gravity(place);
    yard_set_material(place, 2, 8000.0f, 1.0f, 1.0f);
    yard_block(place, (vxp_ivec3){1, 100, 100}, zero);
    for (int round = 0; round < 20; round++) {
        const vxp_terrain pebble =
            yard_crate(place, (vxp_ivec3){2, 2, 2}, (vxp_vec3){-0.3f - 0.02f * (float)round, 0, 0}, 1);
        const vxp_terrain hammer =
            yard_crate(place, (vxp_ivec3){3, 3, 3}, (vxp_vec3){-1.1f - 0.13f * (float)round, 0, 0}, 2);
        assert_ok(place->world, vxp_body_set_velocity(place->world, hammer, (vxp_vec3){60, 0, 0}, zero));
        yard_step(place, 30);
        assert_between(yard_body(place, pebble).center.x, -INFINITY, -0.05);
        assert_between(yard_body(place, hammer).center.x, -INFINITY, -0.05);
        assert_ok(place->world, vxp_terrain_destroy(place->world, pebble));
        assert_ok(place->world, vxp_terrain_destroy(place->world, hammer));
    }
}

YARD_TEST(a_crate_bounces_by_its_restitution_at_any_tick_rate) {
    const float rates[] = {10.0f, 60.0f, 240.0f};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        vxp_world_desc desc = vxp_world_desc_default();
        desc.tick_rate = rates[i];
        yard_reset(place, &desc);
        yard_set_material(place, 2, 1000.0f, 1.0f, 6.0f);
        yard_floor(place);
        const vxp_terrain crate = yard_crate(place, (vxp_ivec3){6, 6, 6}, (vxp_vec3){0, 4.3f, 0}, 2);
        yard_step(place, 66);
        float top = 0.0f;
        for (int tick = 0; tick < 50; tick++) {
            yard_step(place, 1);
            top = fmaxf(top, yard_body(place, crate).center.y - 0.3f);
        }
        assert_near(top, 0.36 * 4.0, 0.1);
        yard_settle(place, 900);
    }
}

YARD_TEST(bodies_of_other_cell_sizes_stack) {
    const float cells[] = {1.0f, 0.05f, 0.25f, 0.1f, 0.5f};
    vxp_terrain terrains[COUNT_OF(cells)];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        const int32_t side = (int32_t)lroundf((i == 0 ? 8.0f : 1.0f) / cells[i]),
                      height = (int32_t)lroundf(1.0f / cells[i]);
        const float corner = i == 0 ? -4.0f : 0.07f * (float)i;
        vxp_terrain_desc desc = grid_desc((vxp_ivec3){side, height, place->is_2d ? 1 : side}, cells[i],
                                          (vxp_vec3){corner, 1.1f * (float)i - 1.0f, corner});
        desc.is_dynamic = i > 0;
        desc.pose.rotation = quat_about(y_axis, place->is_2d ? 0.0f : 0.1f * (float)i);
        terrains[i] = grid_create_full(place->world, &desc, 1);
    }
    yard_settle(place, 400);
    for (size_t i = 1; i < COUNT_OF(cells); i++) {
        assert_near(yard_body(place, terrains[i]).center.y, (double)i - 0.5, 0.005);
    }
}

YARD_TEST(a_body_that_starts_inside_the_ground_comes_out_gently) {
    yard_floor(place);
    const vxp_terrain crate = yard_crate(place, (vxp_ivec3){8, 8, 8}, (vxp_vec3){0, 0.02f, 0}, 1);
    for (int tick = 0; tick < 120; tick++) {
        yard_step(place, 1);
        assert_between(yard_body(place, crate).center.y, 0.0, 0.45);
    }
    assert_near(yard_body(place, crate).center.y, 0.4, 0.002);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(free_flight_keeps_momentum_angular_momentum_and_energy),
                                       cmocka_unit_test(a_collision_keeps_both_momenta),
                                       cmocka_unit_test(a_block_slides_from_the_friction_angle_and_catches_on_nothing),
                                       cmocka_unit_test(a_crate_slides_over_the_seams_between_terrains),
                                       cmocka_unit_test(a_stack_of_20_crates_stands_for_a_minute),
                                       cmocka_unit_test(a_plank_stays_with_45_percent_over_an_edge_and_falls_with_55),
                                       cmocka_unit_test(a_bowl_holds_a_ball),
                                       cmocka_unit_test(a_small_body_at_100_m_s_does_not_pass_a_wall_of_one_cell),
                                       cmocka_unit_test(a_body_that_another_knocks_does_not_pass_a_wall_either),
                                       cmocka_unit_test(a_crate_bounces_by_its_restitution_at_any_tick_rate),
                                       cmocka_unit_test(bodies_of_other_cell_sizes_stack),
                                       cmocka_unit_test(a_body_that_starts_inside_the_ground_comes_out_gently)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
