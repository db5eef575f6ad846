/* What a game does with bodies: pushing them, cutting them, hearing of them, and walking on them. */
#include "bodies/yard.h"

static const vxp_ivec3 crate_size = {8, 8, 8};
static const vxp_vec3 on_floor = {0.0f, 0.4f, 0.0f};

static vxp_body_events events_of(const yard *place) {
    vxp_body_events events;
    assert_ok(place->world, vxp_world_get_body_events(place->world, &events));
    return events;
}

YARD_TEST(forces_and_impulses_follow_newton_at_any_frame_rate) {
    vxp_world *world = place->world;
    assert_ok(world, vxp_world_set_gravity(world, zero));
    for (int rate = 30; rate <= 144; rate += 57) {
        const vxp_terrain crate = yard_crate(place, crate_size, zero, 1);
        const float mass = place->is_2d ? 64.0f : 512.0f, inertia = mass * 0.64f / 6.0f;
        assert_near(yard_body(place, crate).mass, mass, 0.01);
        assert_ok(world, vxp_body_apply_impulse(world, crate, (vxp_vec3){0, mass, 0}, (vxp_vec3){0.2f, 0, 0}));
        for (int frame = 0; frame < rate; frame++) {
            assert_ok(world, vxp_body_apply_force(world, crate, (vxp_vec3){2.0f * mass, 0, 0},
                                                  yard_body(place, crate).center));
            assert_ok(world, vxp_body_apply_torque(world, crate, (vxp_vec3){0, 0, inertia}));
            assert_ok(world, vxp_world_step(world, 1.0 / rate));
        }
        yard_step(place, 10);
        assert_near(vec_distance(yard_body(place, crate).linear_velocity, (vxp_vec3){2, 1, 0}), 0.0, 1.0e-3);
        assert_near(yard_body(place, crate).angular_velocity.z, 1.0 + 0.2 * mass / inertia, 1.0e-3);
        assert_ok(world, vxp_terrain_set_dynamic(world, crate, false));
        assert_refused(world, vxp_body_apply_torque(world, crate, zero), VXP_ERROR_ARGUMENT, "vxp_terrain_set_dynamic");
        assert_ok(world, vxp_terrain_destroy(world, crate));
    }
}

YARD_TEST(a_sleeper_falls_on_the_tick_after_its_support_goes) {
    for (int way = 0; way < 5; way++) {
        yard_reset(place, NULL);
        vxp_world *world = place->world;
        const vxp_terrain floor = yard_floor(place);
        yard_crate(place, crate_size, on_floor, 1);
        const vxp_terrain upper = yard_crate(place, crate_size, (vxp_vec3){0, 1.2f, 0}, 1),
                          far = yard_crate(place, crate_size, (vxp_vec3){5, 0.4f, 0}, 1);
        assert_between(yard_settle(place, 60), 30, 60);
        if (way == 0) {
            yard_carve(place, floor, zero, (vxp_vec3){0.6f, 1, 0.6f});
            assert_true(yard_body(place, far).is_asleep);
        } else if (way == 1) {
            assert_ok(world, vxp_terrain_destroy(world, floor));
        } else if (way == 2) {
            assert_ok(world, vxp_terrain_teleport(world, floor, vxp_pose_at((vxp_vec3){50, 0, 0})));
        } else if (way == 3) {
            assert_ok(world, vxp_terrain_set_layers(world, floor, 0));
        } else {
            assert_ok(world, vxp_terrain_set_pose(world, floor, vxp_pose_at((vxp_vec3){-6, -1, -6})));
        }
        yard_step(place, 1);
        assert_near(yard_body(place, upper).linear_velocity.y, -GRAVITY * TICK, 0.03);
    }
}

YARD_TEST(bodies_rest_on_colliders_and_are_pushed_by_them) {
    for (int shape = VXP_COLLIDER_SPHERE; shape <= VXP_COLLIDER_BOX; shape++) {
        yard_reset(place, NULL);
        vxp_world *world = place->world;
        vxp_collider_desc desc = vxp_collider_desc_default();
        desc.shape = VXP_COLLIDER_PLANE;
        vxp_collider collider;
        assert_ok(world, vxp_collider_create(world, &desc, &collider));
        const vxp_terrain crate = yard_crate(place, (vxp_ivec3){12, 6, 12}, (vxp_vec3){0, 0.6f, 0}, 1);
        desc.shape = (vxp_collider_shape)shape;
        desc.radius = 0.2f;
        desc.half_extents = (vxp_vec3){0.2f, 0.1f, 2.0f};
        desc.pose = vxp_pose_at((vxp_vec3){-2.0f, 0.25f, place->is_2d ? 5.0f : 0.0f});
        assert_ok(world, vxp_collider_create(world, &desc, &collider));
        yard_settle(place, 120);
        assert_near(yard_body(place, crate).center.y, 0.3, 0.002);
        for (int tick = 1; tick <= 120; tick++) {
            desc.pose.position.x += 2.0f * (float)TICK;
            assert_ok(world, vxp_collider_move(world, collider, desc.pose));
            yard_step(place, 1);
            assert_between(yard_body(place, crate).is_asleep, tick < 34, tick < 38);
        }
        assert_near(yard_body(place, crate).center.x, 2.8, 0.02);
        assert_near(yard_body(place, crate).linear_velocity.x, 2.0, 0.05);
    }
}

YARD_TEST(a_solid_border_holds_bodies) {
    vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){40, 40, 40}, (vxp_vec3){0, 2, 0}, no_turn, false);
    desc.border = VXP_BORDER_SOLID;
    vxp_terrain room;
    assert_ok(place->world, vxp_terrain_create(place->world, &desc, &room));
    assert_refused(place->world, vxp_terrain_set_dynamic(place->world, room, true), VXP_ERROR_ARGUMENT, "border");
    const vxp_terrain crate = yard_crate(place, crate_size, (vxp_vec3){0, 2, 0}, 1);
    assert_ok(place->world, vxp_body_set_velocity(place->world, crate, (vxp_vec3){50, 40, -60}, (vxp_vec3){1, 2, 3}));
    yard_settle(place, 600);
    const vxp_vec3 center = yard_body(place, crate).center;
    assert_between(fmaxf(fabsf(center.x), fabsf(center.z)), 0.0, 1.61);
    assert_between(center.y, 0.39, 0.58);
}

YARD_TEST(a_stack_rides_a_terrain_that_the_host_moves) {
    for (int rate = 60; rate <= 144; rate += 84) {
        yard_reset(place, NULL);
        const vxp_terrain deck = yard_floor(place);
        yard_crate(place, crate_size, (vxp_vec3){1, 0.4f, 0}, 1);
        const vxp_terrain upper = yard_crate(place, crate_size, (vxp_vec3){1, 1.2f, 0}, 1);
        const vxp_vec3 middle = {6.0f, 0.6f, place->is_2d ? 0.05f : 6.0f};
        yard_settle(place, 60);
        vxp_pose pose = {0};
        for (int frame = 1; frame <= 4 * rate; frame++) {
            const float way = 1.0f - cosf((float)frame / (float)rate * 0.785398f);
            pose = pose_through((vxp_vec3){2.0f * way, way, 0},
                                place->is_2d ? quat_about(z_axis, 0.05f * way) : quat_about(y_axis, way), middle);
            assert_ok(place->world, vxp_terrain_set_pose(place->world, deck, pose));
            assert_ok(place->world, vxp_world_step(place->world, 1.0 / rate));
        }
        yard_settle(place, 120);
        const vxp_vec3 expected =
            vec_plus(pose.position, vec_turn(pose.rotation, vec_plus(middle, (vxp_vec3){1, 1.2f, 0}, 1.0f)), 1.0f);
        assert_near(vec_distance(yard_body(place, upper).center, expected), 0.0, 0.02);
    }
}

YARD_TEST(an_explosion_throws_a_crate_and_the_landing_is_an_event) {
    vxp_world *world = place->world;
    const vxp_terrain floor = yard_floor(place),
                      crate = yard_crate(place, (vxp_ivec3){4, 4, 4}, (vxp_vec3){0, 0.2f, 0}, 3);
    yard_settle(place, 60);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){0, -5.0f, 0};
    blast.radius = 0.1f;
    blast.push_radius = 10.4f;
    blast.push_speed = 12.0f;
    assert_ok(world, vxp_world_explode(world, &blast, VXP_ALL_LAYERS, NULL, NULL));
    assert_near(vec_distance(yard_body(place, crate).linear_velocity, (vxp_vec3){0, 6, 0}), 0.0, 0.1);
    int impacts = 0;
    for (int tick = 0; tick < 150; tick++) {
        yard_step(place, 1);
        const vxp_body_events events = events_of(place);
        for (size_t i = 0; i < events.impact_count; i++, impacts++) {
            const vxp_body_impact *impact = &events.impacts[i];
            assert_true(impact->body.id == crate.id && impact->terrain.id == floor.id && impact->collider.id == 0);
            assert_true(impact->materials[0] == 3 && impact->materials[1] == 1 && impact->normal.y > 0.999f);
            assert_near(impact->speed, 6.0, 0.25);
            assert_near(impact->impulse / yard_body(place, crate).mass, 6.6, 0.3);
            assert_near(impact->point.y, 0.0, 0.01);
        }
    }
    assert_int_equal(impacts, 1);
}

YARD_TEST(the_parts_of_a_cut_body_go_on_as_they_moved) {
    vxp_world *world = place->world;
    assert_ok(world, vxp_world_set_gravity(world, zero));
    vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){40, 4, 4}, zero, no_turn, true);
    desc.loose = VXP_LOOSE_FALL;
    desc.anchor_ground = false;
    const vxp_terrain beam = grid_create_full(world, &desc, 1);
    assert_ok(world, vxp_body_set_velocity(world, beam, (vxp_vec3){1, 0, 0}, (vxp_vec3){0, 0, 2}));
    yard_carve(place, beam, (vxp_vec3){0.9f, 0, 0}, (vxp_vec3){0.1f, 1, 1});
    assert_ok(world, vxp_world_step(world, 0.0));
    const vxp_body_events events = events_of(place);
    assert_true(events.event_count == 1 && events.events[0].kind == VXP_BODY_APPEARED &&
                events.events[0].parent.id == beam.id);
    const vxp_terrain parts[2] = {beam, events.events[0].terrain};
    const float centers[2] = {-0.6f, 1.5f};
    for (int i = 0; i < 2; i++) {
        const vxp_body_info info = yard_body(place, parts[i]);
        assert_near(vec_distance(info.center, (vxp_vec3){centers[i], 0, 0}), 0.0, 1.0e-4);
        assert_near(vec_distance(info.linear_velocity, (vxp_vec3){1, 2.0f * centers[i], 0}), 0.0, 1.0e-3);
        assert_near(info.angular_velocity.z, 2.0, 1.0e-5);
    }
}

static uint8_t comb_rule(vxp_vec3 point, const void *user) {
    (void)user;
    const int x = (int)(point.x / CELL), y = (int)(point.y / CELL), tooth = x / 4;
    return y < 2 || (x % 4 < 2 && y < 6 + tooth);
}

/* Ten teeth are cut off a comb. The last two are thrown out of the world, and one is carved away. */
YARD_TEST(every_cell_is_accounted_for_within_the_budget_and_the_bounds) {
    vxp_world_desc world_desc = vxp_world_desc_default();
    world_desc.max_bodies = 7;
    world_desc.body_bounds_max.y = 5.0f;
    yard_reset(place, &world_desc);
    vxp_world *world = place->world;
    yard_floor(place);
    const vxp_terrain kept = yard_crate(place, (vxp_ivec3){1, 1, 1}, (vxp_vec3){4, 0.05f, 0}, 1);
    vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){40, 16, 2}, (vxp_vec3){0, 0.8f, 0}, no_turn, false);
    desc.loose = VXP_LOOSE_FALL;
    const vxp_terrain comb = grid_create(world, &desc, comb_rule, NULL);
    yard_carve(place, comb, (vxp_vec3){0, 0.25f, 0}, (vxp_vec3){3, 0.05f, 1});
    const uint64_t layers = place->is_2d ? 1 : 2;
    uint64_t counts[VXP_BODY_EMPTIED + 1] = {0}, cells[VXP_BODY_EMPTIED + 1] = {0};
    for (int tick = 0; tick < 600; tick++) {
        yard_step(place, 1);
        const vxp_body_events events = events_of(place);
        for (const vxp_body_event *event = events.events;
             events.event_count > 0 && event < events.events + events.event_count; event++) {
            counts[event->kind]++;
            cells[event->kind] += event->cells;
            if (event->kind == VXP_BODY_APPEARED && event->cells >= 22 * layers) {
                assert_ok(world, vxp_body_set_velocity(world, event->terrain, (vxp_vec3){0, 20, 0}, zero));
            } else if (event->kind == VXP_BODY_APPEARED && event->cells == 20 * layers) {
                yard_carve(place, event->terrain, zero, (vxp_vec3){9, 9, 9});
            } else if (event->kind >= VXP_BODY_OUT_OF_BOUNDS) {
                assert_int_equal(vxp_terrain_get_info(world, event->terrain, &(vxp_terrain_info){0}), VXP_ERROR_HANDLE);
            }
        }
    }
    assert_true(counts[VXP_BODY_APPEARED] == 10 && cells[VXP_BODY_APPEARED] == 150 * layers);
    assert_true(counts[VXP_BODY_OVER_BUDGET] == 4 && cells[VXP_BODY_OVER_BUDGET] == (6 + 8 + 10 + 12) * layers);
    assert_int_equal(counts[VXP_BODY_OUT_OF_BOUNDS], 2);
    assert_int_equal(counts[VXP_BODY_EMPTIED], 1);
    assert_between((double)counts[VXP_BODY_FELL_ASLEEP], 4, 20);
    const vxp_body_stats stats = yard_stats(place);
    assert_true(stats.bodies == 4 && stats.asleep == 4 && stats.removed_bodies == 7 &&
                stats.removed_cells == (36 + 46) * layers);
    assert_true(counts[VXP_BODY_MOVED] > 100 && events_of(place).event_count == 0 && yard_body(place, kept).is_asleep);
}

static void walk(const yard *place, vxp_mover *mover, float speed, int ticks) {
    const vxp_mover_desc desc = vxp_mover_desc_default();
    for (int tick = 0; tick < ticks; tick++) {
        yard_step(place, 1);
        mover->velocity = (vxp_vec3){speed, mover->velocity.y - GRAVITY * (float)TICK, 0};
        assert_ok(place->world, vxp_world_step_mover(place->world, &desc, (float)TICK, VXP_ALL_LAYERS, mover));
    }
}

YARD_TEST(the_mover_pushes_a_light_crate_and_not_a_heavy_one) {
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        yard_reset(place, NULL);
        yard_set_material(place, 2, (is_heavy ? 1000.0f : 40.0f) * (place->is_2d ? 8.0f : 1.0f), 1.0f, 1.0f);
        yard_floor(place);
        const vxp_terrain crate = yard_crate(place, crate_size, on_floor, 2);
        vxp_mover mover = {.position = {-1.8f, 0, 0}};
        walk(place, &mover, 0.0f, 60);
        walk(place, &mover, 1.5f, 160);
        assert_between(yard_body(place, crate).center.x, is_heavy ? -0.01 : 2.3, is_heavy ? 0.01 : 3.05);
        assert_near(mover.position.x, yard_body(place, crate).center.x - 0.8f, 0.06);
        assert_near(yard_tilt(place, crate), 0.0, 0.02);
    }
}

YARD_TEST(the_mover_rides_a_raft_and_tips_a_plank) {
    yard_floor(place);
    yard_set_material(place, 2, 500.0f, 0.0f, 1.0f);
    const vxp_terrain raft = yard_crate(place, (vxp_ivec3){20, 3, 20}, (vxp_vec3){-4, 0.15f, 0}, 2);
    vxp_mover mover = {.position = {-4, 0.4f, 0}};
    walk(place, &mover, 0.0f, 90);
    assert_true(yard_body(place, raft).is_asleep && mover.ground_terrain.id == raft.id);
    assert_ok(place->world, vxp_body_set_velocity(place->world, raft, (vxp_vec3){1, 0, 0}, zero));
    walk(place, &mover, 0.0f, 120);
    assert_near(mover.position.x, -2.0, 0.02);

    yard_block(place, (vxp_ivec3){4, 3, 20}, (vxp_vec3){3, 0.15f, 0});
    const vxp_terrain plank = yard_crate(place, (vxp_ivec3){40, 1, 6}, (vxp_vec3){3, 0.35f, 0}, 1);
    mover = (vxp_mover){.position = {3, 0.45f, 0}};
    walk(place, &mover, 0.0f, 90);
    assert_near(yard_tilt(place, plank), 0.0, 0.01);
    walk(place, &mover, 1.0f, 90);
    walk(place, &mover, 0.0f, 60);
    assert_near(yard_tilt(place, plank), asin(0.3 / 1.8), 0.02);
    assert_int_equal(mover.ground_terrain.id, plank.id);
}

/* The loading world has given the raft's old handle to another terrain. */
YARD_TEST(a_saved_mover_rides_on_in_another_world) {
    yard_floor(place);
    yard_set_material(place, 2, 500.0f, 0.0f, 1.0f);
    const vxp_terrain raft = yard_crate(place, (vxp_ivec3){20, 3, 20}, (vxp_vec3){-4, 0.15f, 0}, 2);
    assert_ok(place->world, vxp_body_set_velocity(place->world, raft, (vxp_vec3){1, 0, 0}, zero));
    vxp_mover mover = {.position = {-4, 0.4f, 0}}, loaded;
    walk(place, &mover, 0.0f, 60);
    static uint8_t bytes[1 << 16];
    size_t size;
    assert_ok(place->world, vxp_world_set_game_state(place->world, &mover, sizeof mover));
    assert_ok(place->world, vxp_world_save(place->world, bytes, sizeof bytes, &size));
    const float start = mover.position.x;
    walk(place, &mover, 0.0f, 60);
    assert_near(mover.position.x - start, 1.0, 0.1);

    yard_reset(place, NULL);
    yard_floor(place);
    yard_block(place, crate_size, on_floor);
    assert_ok(place->world, vxp_world_load(place->world, bytes, size));
    assert_ok(place->world, vxp_world_get_game_state(place->world, &loaded, sizeof loaded, &size));
    walk(place, &loaded, 0.0f, 60);
    assert_true(size == sizeof loaded && loaded.ground_terrain.id != raft.id);
    assert_near(loaded.position.x, mover.position.x, 0.0);
}

YARD_TEST(a_host_gets_the_contacts_of_two_terrains) {
    vxp_world *world = place->world;
    const vxp_terrain floor = yard_floor(place), block = yard_block(place, crate_size, (vxp_vec3){0, 0.39f, 0});
    vxp_contact contacts[VXP_MAX_CONTACTS];
    size_t count;
    for (int is_swapped = 0; is_swapped < 2; is_swapped++) {
        assert_ok(world, vxp_terrain_get_contacts(world, is_swapped ? floor : block, is_swapped ? block : floor, zero,
                                                  contacts, &count));
        assert_int_equal(count, place->is_2d ? 2 : 4);
        for (size_t i = 0; i < count; i++) {
            assert_near(contacts[i].separation, -0.01, 1.0e-4);
            assert_near(contacts[i].normal.y, is_swapped ? -1.0 : 1.0, 1.0e-5);
            assert_near(fabsf(contacts[i].point.x), 0.39, 0.011);
            assert_true(contacts[i].materials[0] == 1 && contacts[i].materials[1] == 1);
        }
    }
    assert_ok(world, vxp_terrain_set_pose(world, block, vxp_pose_at((vxp_vec3){0, 2, 0})));
    assert_ok(world, vxp_terrain_get_contacts(world, block, floor, zero, contacts, &count));
    assert_int_equal(count, 0);
    assert_ok(world, vxp_terrain_get_contacts(world, block, floor, (vxp_vec3){1, -9, 0}, contacts, &count));
    assert_true(count >= 2);
    assert_near(contacts[0].separation, 2.0, 1.0e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(forces_and_impulses_follow_newton_at_any_frame_rate),
                                       cmocka_unit_test(a_sleeper_falls_on_the_tick_after_its_support_goes),
                                       cmocka_unit_test(bodies_rest_on_colliders_and_are_pushed_by_them),
                                       cmocka_unit_test(a_solid_border_holds_bodies),
                                       cmocka_unit_test(a_stack_rides_a_terrain_that_the_host_moves),
                                       cmocka_unit_test(an_explosion_throws_a_crate_and_the_landing_is_an_event),
                                       cmocka_unit_test(the_parts_of_a_cut_body_go_on_as_they_moved),
                                       cmocka_unit_test(every_cell_is_accounted_for_within_the_budget_and_the_bounds),
                                       cmocka_unit_test(the_mover_pushes_a_light_crate_and_not_a_heavy_one),
                                       cmocka_unit_test(the_mover_rides_a_raft_and_tips_a_plank),
                                       cmocka_unit_test(a_saved_mover_rides_on_in_another_world),
                                       cmocka_unit_test(a_host_gets_the_contacts_of_two_terrains)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
