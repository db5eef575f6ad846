/* The poses and velocities that ticks see of a terrain that the host moves. */
#include "support/fixture.h"

#include "scene/terrains.h"

static const vxp_vec3 center = {2.0f, 0.5f, 1.0f};

static vxp_terrain make_deck(vxp_world *world) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){16, 4, 8};
    desc.cell_size = 0.25f;
    vxp_terrain deck;
    assert_ok(world, vxp_terrain_create(world, &desc, &deck));
    return deck;
}

static vxp_instance *instance_of(vxp_world *world, vxp_terrain terrain) {
    vxp_terrain_state *state;
    assert_ok(world, vxp_terrain_get(world, terrain, &state));
    return vxp_instance_at(world, state->instance);
}

/* Its centre goes along x at 3 units a second, and it turns about y at 2 radians a second. */
static vxp_pose pose_at_time(double time) {
    const vxp_quat rotation = {0.0f, (float)sin(time), 0.0f, (float)cos(time)};
    return (vxp_pose){vxp_sub(vxp_add(center, (vxp_vec3){3.0f * (float)time, 0, 0}), vxp_rotate(rotation, center)),
                      rotation};
}

static void velocity_does_not_depend_on_the_frame_rate(void **state) {
    vxp_world *world = *state;
    const double rates[] = {24.0, 30.0, 59.0, 60.0, 75.0, 144.0, 1000.0, 0.0};
    uint64_t seed = 1;
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        const vxp_terrain deck = make_deck(world);
        const vxp_motion *motion = &instance_of(world, deck)->motion;
        for (double time = 0.0; time < 2.0;) {
            const double seconds = rates[i] > 0.0 ? 1.0 / rates[i] : test_random_range(&seed, 0.001f, 0.05f);
            time += seconds;
            assert_ok(world, vxp_terrain_set_pose(world, deck, pose_at_time(time)));
            assert_ok(world, vxp_world_step(world, seconds));
            if (time > 0.1) {
                assert_near(vxp_length(vxp_sub(motion->linear_velocity, (vxp_vec3){3, 0, 0})), 0.0, 2.0e-3);
                assert_near(vxp_length(vxp_sub(motion->angular_velocity, (vxp_vec3){0, 2, 0})), 0.0, 2.0e-3);
                const vxp_pose due = pose_at_time(time - world->spare_ticks / 60.0);
                assert_near(vxp_length(vxp_sub(motion->tick_pose.position, due.position)), 0.0, 1.0e-4);
            }
        }
        assert_ok(world, vxp_world_step(world, 2.0 / 60.0));
        assert_true(vxp_motion_is_still(motion) && world->scene->moving_count == 0);
        assert_true(vxp_length(motion->linear_velocity) == 0.0f && vxp_length(motion->angular_velocity) == 0.0f);
    }
}

static void the_leaf_holds_the_whole_way_of_a_tumbling_terrain(void **state) {
    vxp_world *world = *state;
    const vxp_terrain deck = make_deck(world);
    const vxp_instance *instance = instance_of(world, deck);
    uint64_t seed = 2;
    for (int frame = 0; frame < 500; frame++) {
        float parts[7];
        for (int i = 0; i < 7; i++) {
            parts[i] = test_random_range(&seed, -1.0f, 1.0f);
        }
        const vxp_pose pose = {{parts[0] + (float)frame, parts[1], parts[2]}, {parts[3], parts[4], parts[5], parts[6]}};
        assert_ok(world, vxp_terrain_set_pose(world, deck, pose));
        assert_ok(world, vxp_world_step(world, test_random_range(&seed, 0.002f, 0.04f)));
        const vxp_bounds leaf = world->scene->tree.nodes[instance->leaf].bounds;
        assert_true(vxp_bounds_hold(leaf, vxp_bounds_place(instance->desc.local_bounds, instance->motion.target)));
        assert_true(vxp_bounds_hold(leaf, instance->swept_bounds));
        for (int i = 0; i <= 8; i++) {
            const vxp_pose drawn = vxp_instance_drawn_pose(instance, (float)i / 8.0f);
            assert_true(vxp_bounds_hold(instance->swept_bounds, vxp_bounds_place(instance->desc.local_bounds, drawn)));
        }
    }
}

static void a_terrain_that_goes_over_64_cells_in_a_tick_has_jumped(void **state) {
    vxp_world *world = *state;
    const vxp_terrain deck = make_deck(world);
    const vxp_instance *instance = instance_of(world, deck);
    assert_ok(world, vxp_terrain_set_pose(world, deck, vxp_pose_at((vxp_vec3){30, 0, 0})));
    assert_ok(world, vxp_world_step(world, 2.0 / 60.0));
    assert_near(instance->motion.linear_velocity.x, 900.0, 0.01);
    assert_false(instance->changes & VXP_INSTANCE_JUMPED);
    assert_ok(world, vxp_terrain_set_pose(world, deck, vxp_pose_at((vxp_vec3){47, 0, 0})));
    assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
    assert_true((instance->changes & VXP_INSTANCE_JUMPED) && vxp_motion_is_still(&instance->motion));
    vxp_scene_clear_changes(world->scene);
    assert_ok(world, vxp_world_step(world, 1.0));
    assert_int_equal(world->scene->changed_count, 0);
}

static void a_motion_taken_up_between_ticks_goes_on_to_the_same_bits(void **state) {
    vxp_world *world = *state;
    const vxp_terrain decks[2] = {make_deck(world), make_deck(world)};
    const vxp_instance *first = instance_of(world, decks[0]), *second = instance_of(world, decks[1]);
    for (int frame = 1; frame < 60; frame++) {
        if (frame % 7 == 0) {
            vxp_scene_teleport(world->scene, 1, vxp_pose_at(center));
            vxp_scene_set_motion(world->scene, 1, &first->motion);
        }
        for (int i = 0; i < 2; i++) {
            assert_ok(world, vxp_terrain_set_pose(world, decks[i], pose_at_time(frame / 144.0)));
        }
        assert_ok(world, vxp_world_step(world, 1.0 / 144.0));
        assert_memory_equal(&first->motion, &second->motion, sizeof first->motion);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(velocity_does_not_depend_on_the_frame_rate),
                                       cpu_test(the_leaf_holds_the_whole_way_of_a_tumbling_terrain),
                                       cpu_test(a_terrain_that_goes_over_64_cells_in_a_tick_has_jumped),
                                       cpu_test(a_motion_taken_up_between_ticks_goes_on_to_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
