/* The mover against many terrains, moving ones, and ground that runs across the grid. Lengths are in metres. */
#include "support/grids.h"

#define TICK (1.0f / 60.0f)
#define GRAVITY 20.0f
#define DEGREE 0.01745329f

static const vxp_vec3 y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

/* Steers at a level velocity under gravity, and returns how many ticks ended in the air. */
static int steer(vxp_world *world, vxp_mover *mover, float speed_x, float speed_z, int ticks) {
    const vxp_mover_desc desc = vxp_mover_desc_default();
    int airborne = 0;
    for (int tick = 0; tick < ticks; tick++) {
        mover->velocity = (vxp_vec3){speed_x, mover->velocity.y - GRAVITY * TICK, speed_z};
        assert_ok(world, vxp_world_step_mover(world, &desc, TICK, 1, mover));
        airborne += !mover->is_grounded;
    }
    return airborne;
}

static vxp_terrain add_block(vxp_world *world, vxp_vec3 min, vxp_vec3 size, float cell, bool is_2d) {
    const vxp_ivec3 cells = {(int32_t)lroundf(size.x / cell), (int32_t)lroundf(size.y / cell),
                             is_2d ? 1 : (int32_t)lroundf(size.z / cell)};
    const vxp_terrain_desc desc = grid_desc(cells, cell, min);
    return grid_create_full(world, &desc, 1);
}

static vxp_world *new_world(void) {
    const vxp_world_desc desc = vxp_world_desc_default();
    return test_world(&desc);
}

#define IN_2D_AND_3D(name)                                                                                             \
    static void play_##name(vxp_world *world, bool is_2d);                                                             \
    static void name(void **state) {                                                                                   \
        vxp_world *flat = new_world();                                                                                 \
        play_##name(flat, true);                                                                                       \
        vxp_world_destroy(flat);                                                                                       \
        play_##name(*state, false);                                                                                    \
    }                                                                                                                  \
    static void play_##name(vxp_world *world, bool is_2d)

IN_2D_AND_3D(it_crosses_seams_and_climbs_from_one_terrain_to_another) {
    const float cells[] = {0.1f, 0.25f, 0.05f, 0.5f};
    for (int i = 0; i < 24; i++) {
        /* The first tiles are so narrow that more are near than a step keeps at hand. */
        const float x = i < 20 ? (float)i * 0.05f : (float)(i - 19);
        add_block(world, (vxp_vec3){x, -0.5f, -1}, (vxp_vec3){i < 20 ? 0.05f : 1.0f, 0.5f, 2},
                  i < 20 ? 0.05f : cells[i % 4], is_2d);
    }
    const vxp_terrain step = add_block(world, (vxp_vec3){5, 0, -1}, (vxp_vec3){3, 0.4f, 2}, 0.2f, is_2d);
    const vxp_terrain ghost = add_block(world, (vxp_vec3){2, 0, -1}, (vxp_vec3){0.5f, 3, 2}, 0.5f, is_2d);
    assert_ok(world, vxp_terrain_set_layers(world, ghost, 2));
    add_block(world, (vxp_vec3){7, 0.4f, -1}, (vxp_vec3){0.1f, 0.6f, 2}, 0.1f, is_2d);
    vxp_mover mover = {.position = {0.3f, 0.0f, 0.0f}};
    steer(world, &mover, 0.0f, 0.0f, 2);
    for (int tick = 1; tick <= 120; tick++) {
        assert_int_equal(steer(world, &mover, 2.0f, 0.0f, 1), 0);
        assert_near(vec_distance(mover.position, (vxp_vec3){0.3f + 2.0f * TICK * (float)tick, 0, 0}), 0.0, 0.002);
        assert_false(mover.hit_wall);
    }
    assert_int_equal(steer(world, &mover, 2.0f, 0.0f, 120), 0);
    assert_near(vec_distance(mover.position, (vxp_vec3){6.6f, 0.4f, 0}), 0.0, 0.003);
    assert_true(mover.hit_wall && mover.ground_terrain.id == step.id);
}

IN_2D_AND_3D(it_rides_a_platform_that_moves_and_turns_at_any_frame_rate) {
    const vxp_terrain deck = add_block(world, (vxp_vec3){0}, (vxp_vec3){8, 0.5f, 8}, 0.25f, is_2d);
    const vxp_vec3 middle = {4.0f, 0.5f, is_2d ? 0.0f : 4.0f}, place = vec_plus(middle, (vxp_vec3){2, 0, 0}, 1.0f);
    const vxp_mover_desc desc = vxp_mover_desc_default();
    const float rates[] = {20.0f, 60.0f, 144.0f};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        assert_ok(world, vxp_terrain_teleport(world, deck, vxp_pose_at(vec_times(middle, -1.0f))));
        vxp_mover mover = {.position = {2, 0, 0}};
        steer(world, &mover, 0.0f, 0.0f, 2);
        float heading = 0.0f;
        for (int frame = 1; frame <= 3 * (int)rates[i]; frame++) {
            const float time = (float)frame / rates[i];
            const vxp_quat turn = is_2d ? quat_about(z_axis, 0.2f * sinf(time)) : quat_about(y_axis, 1.5f * time);
            const vxp_pose pose = pose_through((vxp_vec3){6.0f * time, 4.0f * sinf(3.0f * time), 0}, turn, middle);
            assert_ok(world, vxp_terrain_set_pose(world, deck, pose));
            assert_ok(world, vxp_world_step(world, 1.0 / rates[i]));
            mover.velocity.y -= GRAVITY / rates[i];
            assert_ok(world, vxp_world_step_mover(world, &desc, 1.0f / rates[i], 1, &mover));
            heading += mover.ground_turn;
            const vxp_vec3 on_deck =
                vec_unturn(turn, vec_plus(vec_plus(mover.position, y_axis, desc.radius), pose.position, -1.0f));
            assert_true(mover.is_grounded);
            assert_near(vec_distance(on_deck, vec_plus(place, y_axis, desc.radius)), 0.0, 0.005);
        }
        assert_near(heading, is_2d ? 0.0 : 4.5, 0.01);
    }
}

IN_2D_AND_3D(a_jump_on_a_train_lands_where_it_began_and_a_low_bridge_sweeps_it_off) {
    const vxp_terrain train = add_block(world, (vxp_vec3){-2, -0.5f, -1}, (vxp_vec3){4, 0.5f, 2}, 0.25f, is_2d);
    add_block(world, (vxp_vec3){20, 0.6f, -1}, (vxp_vec3){0.1f, 2, 2}, 0.1f, is_2d);
    vxp_mover mover = {0};
    int airborne = 0;
    for (int tick = 1; tick <= 170; tick++) {
        const float x = 8.0f * TICK * (float)tick;
        assert_ok(world, vxp_terrain_set_pose(world, train, vxp_pose_at((vxp_vec3){x - 2.0f, -0.5f, -1})));
        assert_ok(world, vxp_world_step(world, 1.0 / 60.0));
        mover.velocity.y = tick == 30 ? 6.0f : mover.velocity.y;
        airborne += steer(world, &mover, 0.0f, 0.0f, 1);
        if (tick == 100) {
            assert_between(airborne, 33, 37);
            assert_near(mover.position.x, x - 8.0f * TICK, 0.01);
            assert_near(mover.ground_velocity.x, 8.0, 0.01);
        }
    }
    assert_between(mover.position.x, 19.5, 19.61);
    assert_false(mover.is_grounded);
}

typedef struct hillside {
    vxp_vec3 uphill;
    float slope, roughness;
} hillside;

/* Level up to the line through (6, 6), and then rising. */
static uint8_t hillside_rule(vxp_vec3 point, const void *user) {
    const hillside *hill = user;
    const float along = (point.x - 6.0f) * hill->uphill.x + (point.z - 6.0f) * hill->uphill.z;
    const float bumps = hill->roughness * sinf(point.x * 2.3f + point.z * 1.1f) * sinf(point.z * 1.7f + 1.0f);
    return point.y < 0.5f + fmaxf(along * hill->slope + bumps, 0.0f);
}

/* The highest that it gets above the floor while it pushes uphill. */
static float climb(vxp_world *world, float cell, hillside hill, bool is_2d, bool keeps_jumping) {
    const int32_t side = (int32_t)(12.0f / cell);
    const vxp_terrain_desc desc = grid_desc((vxp_ivec3){side, side / 2, is_2d ? 1 : side}, cell, (vxp_vec3){0});
    const vxp_terrain terrain = grid_create(world, &desc, hillside_rule, &hill);
    vxp_mover mover = {.position = vec_plus((vxp_vec3){6, 0.6f, 6}, hill.uphill, -1.0f)};
    float top = 0.0f;
    for (int tick = 0; tick < (keeps_jumping ? 400 : 100); tick++) {
        mover.velocity.y = keeps_jumping && mover.is_grounded ? 6.0f : mover.velocity.y;
        steer(world, &mover, 3.0f * hill.uphill.x, 3.0f * hill.uphill.z, 1);
        top = fmaxf(top, mover.position.y - 0.5f);
    }
    assert_ok(world, vxp_terrain_destroy(world, terrain));
    return top;
}

/* One jump is 0.85 high. The roughness tilts the ground by up to 3 degrees. */
IN_2D_AND_3D(it_walks_up_45_degrees_and_cannot_hop_up_55) {
    const float cells[] = {0.25f, 0.125f, 0.1f}, steep[] = {55.0f, 58.0f, 63.0f, 72.0f};
    int faults = 0;
    for (size_t i = 0; i < (test_is_full() ? COUNT_OF(cells) : 2); i++) {
        for (int azimuth = 0; azimuth <= (is_2d ? 0 : 45); azimuth += test_is_full() ? 5 : 15) {
            hillside hill = {.uphill = {cosf((float)azimuth * DEGREE), 0.0f, sinf((float)azimuth * DEGREE)}};
            for (size_t k = 0; k < COUNT_OF(steep); k++) {
                hill.slope = tanf(steep[k] * DEGREE);
                hill.roughness = k % 2 == 0 ? 0.0f : 0.05f;
                const float top = climb(world, cells[i], hill, is_2d, true);
                if (top > 2.2f) {
                    print_error("cell %g, azimuth %d: rose %g on %g degrees\n", cells[i], azimuth, top, steep[k]);
                    faults++;
                }
            }
            for (int is_rough = 0; is_rough < 2; is_rough++) {
                hill.slope = is_rough ? 0.9f : 1.0f;
                hill.roughness = is_rough ? 0.05f : 0.0f;
                const float top = climb(world, cells[i], hill, is_2d, false);
                if (top < 3.2f) {
                    print_error("cell %g, azimuth %d: stopped at %g on a slope of %g\n", cells[i], azimuth, top,
                                hill.slope);
                    faults++;
                }
            }
        }
    }
    assert_int_equal(faults, 0);
}

static void it_steps_onto_a_kerb_at_any_angle(void **state) {
    vxp_world *world = *state;
    const float angles[] = {0.5f, 1.0f, 3.0f, 5.0f, 20.0f}, heights[] = {0.1f, 0.3f, 0.5f};
    for (int is_2d = 0; is_2d < 2; is_2d++) {
        const vxp_terrain floor = add_block(world, (vxp_vec3){-2, -0.5f, -1}, (vxp_vec3){4, 0.5f, 100}, 0.25f, is_2d);
        for (size_t k = 0; k < COUNT_OF(heights); k++) {
            const vxp_terrain kerb =
                add_block(world, (vxp_vec3){0, 0, -1}, (vxp_vec3){2, heights[k], 100}, 0.1f, is_2d);
            for (size_t i = 0; i < COUNT_OF(angles); i++) {
                vxp_mover mover = {.position = {-0.42f, 0, 0}};
                const float across = 4.0f * sinf(angles[i] * DEGREE);
                const int ticks = (int)(0.6f / across / TICK);
                assert_between(steer(world, &mover, across, 4.0f * cosf(angles[i] * DEGREE), ticks), 0, 1);
                assert_near(mover.position.x, 0.18, 0.03);
                assert_near(mover.position.y, heights[k], 0.005);
            }
            assert_ok(world, vxp_terrain_destroy(world, kerb));
        }
        assert_ok(world, vxp_terrain_destroy(world, floor));
    }
}

IN_2D_AND_3D(a_buried_mover_comes_out_in_the_nearest_room) {
    const vxp_terrain_desc desc = grid_desc((vxp_ivec3){240, 240, is_2d ? 1 : 240}, 0.25f, (vxp_vec3){-30, -30, -30});
    vxp_terrain rock;
    assert_ok(world, vxp_terrain_create(world, &desc, &rock));
    vxp_edit_desc fill = vxp_edit_desc_default(), room = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.radius = 100.0f;
    room.shape = VXP_SHAPE_CAPSULE;
    room.radius = 0.75f;
    uint64_t seed = 7;
    for (int round = 0; round < 20; round++) {
        vxp_vec3 direction = vec_random(&seed, 1.0f);
        direction.z *= (float)!is_2d;
        const vxp_vec3 feet = vec_times(direction, test_random_range(&seed, 2.0f, 6.0f) / vec_length(direction));
        room.position = vec_plus(feet, y_axis, 0.4f);
        room.end = vec_plus(feet, y_axis, 1.4f);
        assert_ok(world, vxp_terrain_edit(world, rock, &fill, NULL, NULL));
        assert_ok(world, vxp_terrain_edit(world, rock, &room, NULL, NULL));
        vxp_mover mover = {0};
        steer(world, &mover, 0.0f, 0.0f, 1);
        assert_false(mover.is_stuck);
        assert_near(vec_distance(mover.position, feet), 0.0, 0.6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(it_crosses_seams_and_climbs_from_one_terrain_to_another),
                                       cpu_test(it_rides_a_platform_that_moves_and_turns_at_any_frame_rate),
                                       cpu_test(a_jump_on_a_train_lands_where_it_began_and_a_low_bridge_sweeps_it_off),
                                       cpu_test(it_walks_up_45_degrees_and_cannot_hop_up_55),
                                       cpu_test(it_steps_onto_a_kerb_at_any_angle),
                                       cpu_test(a_buried_mover_comes_out_in_the_nearest_room)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
