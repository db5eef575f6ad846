/* Each scenario is laid out in cells, and runs in 2D and 3D, on a terrain in place and on a moved and turned one. */
#include "terrain/model.h"

#define TICK (1.0f / 60.0f)
#define GRAVITY 200.0f
#define FLOOR 4

typedef struct course {
    model grid;
    vxp_mover_desc desc;
    vxp_mover mover;
    int airborne_ticks;
} course;

typedef void scenario(course *run);

static void build(course *run, int32_t x, int32_t y, int32_t width, int32_t height) {
    model_set_box(&run->grid, (vxp_region){{x, y, 0}, {width, height, run->grid.desc.size.z}}, rock);
}

/* From x = 40 on, the floor rises by `slope`. */
static void build_slope(course *run, float slope) {
    for (size_t i = 0; i < run->grid.count; i++) {
        const vxp_ivec3 at = model_place(&run->grid, i);
        const float top = FLOOR + fminf(fmaxf((float)at.x - 39.5f, 0.0f) * slope, 40.0f);
        run->grid.cells[i] = (float)at.y + 0.5f < top ? rock : air;
    }
    model_upload(&run->grid);
}

static void set_body(course *run, float radius, float height, float step) {
    const float size = run->grid.desc.cell_size;
    run->desc.radius = radius * size;
    run->desc.height = height * size;
    run->desc.step_height = run->desc.snap_distance = step * size;
}

static void place(course *run, float x, float y) {
    run->mover = (vxp_mover){.position = model_to_world(&run->grid, (vxp_vec3){x, y, 8.3f})};
}

static vxp_vec3 feet(const course *run) {
    return model_to_cells(&run->grid, run->mover.position);
}

static void set_velocity(course *run, vxp_vec3 cells) {
    run->mover.velocity = moved_by((vxp_vec3){0}, model_turn(&run->grid, cells), run->grid.desc.cell_size);
}

/* Steers at a level speed, under gravity, and never ends a tick in solid. */
static void steer(course *run, float speed_x, float speed_z, int ticks) {
    vxp_world *world = run->grid.world;
    run->airborne_ticks = 0;
    for (int tick = 0; tick < ticks; tick++) {
        const float climb = dot_of(run->mover.velocity, run->desc.up) / run->grid.desc.cell_size;
        set_velocity(run, (vxp_vec3){speed_x, climb - GRAVITY * TICK, speed_z});
        assert_ok(world, vxp_mover_step(world, run->grid.terrain, &run->desc, TICK, &run->mover));
        run->airborne_ticks += !run->mover.is_grounded;
        const vxp_capsule body = {moved_by(run->mover.position, run->desc.up, run->desc.radius),
                                  moved_by(run->mover.position, run->desc.up, run->desc.height - run->desc.radius),
                                  run->desc.radius};
        bool overlaps;
        assert_ok(world, vxp_terrain_overlap(world, run->grid.terrain, body, &overlaps));
        assert_that(!overlaps || run->desc.pass_lone_cells, "in solid at (%g, %g)", feet(run).x, feet(run).y);
    }
}

static void run_everywhere(vxp_world *world, scenario *play) {
    for (int variant = 0; variant < 4; variant++) {
        const vxp_terrain_desc desc = sized_desc(160, 70, variant & 1 ? 24 : 1);
        course run = {.grid = model_create(world, variant & 2 ? moved_desc(desc) : desc),
                      .desc = vxp_mover_desc_default()};
        run.desc.up = model_turn(&run.grid, (vxp_vec3){0.0f, 1.0f, 0.0f});
        run.desc.pass_lone_cells = false;
        set_body(&run, 3.0f, 12.0f, 3.0f);
        build(&run, 0, 0, 160, FLOOR);
        place(&run, 20.0f, FLOOR);
        steer(&run, 0.0f, 0.0f, 1);
        play(&run);
        model_destroy(&run.grid);
    }
}

#define SCENARIO(name)                                                                                                 \
    static void play_##name(course *run);                                                                              \
    static void name(void **state) {                                                                                   \
        run_everywhere(*state, play_##name);                                                                           \
    }                                                                                                                  \
    static void play_##name(course *run)

SCENARIO(it_lands_stands_still_and_walks_at_its_speed) {
    place(run, 20.0f, 50.0f);
    steer(run, 0.0f, 0.0f, 60);
    assert_between(run->airborne_ticks, 39, 41); /* A fall of 46 cells takes 40.7 ticks. */
    assert_near(feet(run).y, FLOOR, 0.02);
    assert_near(dot_of(run->mover.ground_normal, run->desc.up), 1.0, 1.0e-3);
    assert_int_equal(run->mover.ground_material, rock.material);
    const vxp_vec3 rest = run->mover.position;
    steer(run, 0.0f, 0.0f, 100);
    assert_near(distance_between(run->mover.position, rest), 0.0, 0.0);
    steer(run, 60.0f, 0.0f, 100);
    assert_near(feet(run).x, 120.0, 0.01);
    assert_true(run->airborne_ticks == 0 && !run->mover.hit_wall);
}

SCENARIO(a_thin_wall_stops_it_at_any_speed_and_it_slides_along) {
    build(run, 60, 0, 1, 70);
    steer(run, 30000.0f, 0.0f, 2);
    assert_near(feet(run).x, 57.0, 0.02);
    assert_true(run->mover.hit_wall && run->mover.is_grounded);
    assert_near(model_unturn(&run->grid, run->mover.velocity).x, 0.0, 0.01);
    const float z = feet(run).z;
    steer(run, 60.0f, 6.0f, 60);
    assert_near(feet(run).z - z, 6.0, 0.01);
}

SCENARIO(it_steps_up_to_its_step_height_and_no_higher) {
    build(run, 40, 0, 120, FLOOR + 3);
    build(run, 80, 0, 80, FLOOR + 7);
    const float speeds[] = {6.0f, 60.0f, 400.0f};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        place(run, 35.0f, FLOOR);
        steer(run, speeds[i], 0.0f, 450);
        assert_near(feet(run).x, 77.0, 0.02);
        assert_near(feet(run).y, FLOOR + 3, 0.02);
        assert_int_equal(run->airborne_ticks, 0);
    }
}

SCENARIO(a_mover_smaller_than_a_cell_steps_only_if_it_may) {
    build(run, 24, 0, 136, FLOOR + 1);
    set_body(run, 0.4f, 1.8f, 0.5f);
    steer(run, 5.0f, 0.0f, 100);
    assert_near(feet(run).x, 23.6, 0.02);
    set_body(run, 0.4f, 1.8f, 1.0f);
    steer(run, 5.0f, 0.0f, 60);
    assert_near(feet(run).x, 28.6, 0.02);
    assert_near(feet(run).y, FLOOR + 1, 0.02);
}

SCENARIO(it_keeps_its_feet_up_and_down_slopes_within_the_limit) {
    const float slopes[] = {0.2f, 0.58f, 0.84f, 1.0f}, radii[] = {1.5f, 3.0f, 6.0f};
    for (size_t i = 0; i < COUNT_OF(slopes) * COUNT_OF(radii); i++) {
        const float slope = slopes[i / COUNT_OF(radii)];
        build_slope(run, slope);
        set_body(run, radii[i % COUNT_OF(radii)], 14.0f, 2.0f);
        place(run, 20.0f, FLOOR);
        steer(run, 40.0f, 0.0f, 75);
        assert_near(feet(run).x, 70.0, 0.05);
        assert_int_equal(run->airborne_ticks, 0);
        assert_near(acosf(dot_of(run->mover.ground_normal, run->desc.up)), atanf(slope), 0.25);
        steer(run, 0.0f, 0.0f, 30);
        assert_near(feet(run).x, 70.0, 0.05);
        steer(run, -40.0f, 0.0f, 75);
        assert_near(feet(run).x, 20.0, 0.1);
        assert_int_equal(run->airborne_ticks, 0);
    }
}

SCENARIO(it_neither_climbs_nor_stands_on_a_slope_past_the_limit) {
    const float slopes[] = {1.73f, 3.0f, 0.84f}, limits[] = {0.87f, 0.87f, 0.5f};
    for (size_t i = 0; i < COUNT_OF(slopes); i++) {
        build_slope(run, slopes[i]);
        run->desc.max_slope = limits[i];
        place(run, 20.0f, FLOOR);
        steer(run, 40.0f, 0.0f, 200);
        assert_between(feet(run).y, FLOOR, FLOOR + 3.1);
        place(run, 39.5f + 25.0f / slopes[i], FLOOR + 36.0f);
        steer(run, 0.0f, 0.0f, 200);
        assert_between(feet(run).y, FLOOR, FLOOR + 3.1);
        assert_true(run->mover.is_grounded);
    }
}

SCENARIO(it_jumps_bumps_its_head_and_falls_off_a_cliff) {
    build(run, 0, 0, 30, 20);
    build(run, 0, 36, 30, 2);
    place(run, 20.0f, 20.0f);
    set_velocity(run, (vxp_vec3){0.0f, 70.0f, 0.0f});
    steer(run, 0.0f, 0.0f, 4);
    assert_true(run->mover.hit_ceiling && run->airborne_ticks == 4);
    assert_near(feet(run).y, 24.0, 0.02);
    assert_near(dot_of(run->mover.velocity, run->desc.up), 0.0, 1.0e-3);
    steer(run, 0.0f, 0.0f, 30);
    steer(run, 30.0f, 0.0f, 80);
    assert_between(run->airborne_ticks, 18, 25); /* A fall of 13 to 16 cells. */
    assert_near(feet(run).y, FLOOR, 0.02);
}

SCENARIO(one_leftover_cell_does_not_snag_it) {
    const int32_t z = run->grid.desc.size.z == 1 ? 0 : 8;
    build(run, 60, FLOOR + 14, 40, 5); /* A low roof over the second. */
    build(run, 106, 0, 5, 70);         /* And a wall close behind the third. */
    for (int32_t x = 40; x <= 100; x += 30) {
        model_set_box(&run->grid, (vxp_region){{x, FLOOR, z}, {1, 1, 1}}, rock);
    }
    model_set_box(&run->grid, (vxp_region){{30, FLOOR + 7, z}, {1, 1, 1}}, rock);
    steer(run, 30.0f, 0.0f, 30);
    assert_between(feet(run).x, 26.9, 27.1);
    run->desc.pass_lone_cells = true;
    place(run, 20.0f, FLOOR);
    steer(run, 30.0f, 0.0f, 164);
    assert_near(feet(run).x, 102.0, 0.02);
    assert_int_equal(run->airborne_ticks, 0);
}

SCENARIO(it_gets_out_of_solid) {
    place(run, 20.0f, FLOOR - 1.0f);
    steer(run, 0.0f, 0.0f, 1);
    assert_near(distance_between(feet(run), (vxp_vec3){20.0f, FLOOR, 8.3f}), 0.0, 0.02);
    build(run, 0, 0, 160, 14);
    steer(run, 0.0f, 0.0f, 1);
    assert_near(distance_between(feet(run), (vxp_vec3){20.0f, 14.0f, 8.3f}), 0.0, 0.02);
    assert_true(run->mover.is_grounded && !run->mover.is_stuck);
}

SCENARIO(it_can_jump_out_of_a_steep_pit) {
    for (int32_t y = FLOOR; y < 40; y++) {
        build(run, 0, y, 80 - y / 3, 1);
        build(run, 78 + y / 3, y, 82, 1);
    }
    place(run, 76.0f, 45.0f);
    steer(run, 0.0f, 0.0f, 120);
    assert_true(run->mover.is_grounded);
    const float bottom = feet(run).y;
    set_velocity(run, (vxp_vec3){0.0f, 60.0f, 0.0f});
    steer(run, 0.0f, 0.0f, 10);
    assert_true(feet(run).y > bottom + 5.0f);
}

SCENARIO(random_play_among_blobs_never_ends_in_solid) {
    uint64_t random = 5;
    model_add_blobs(&run->grid, &random, 14);
    for (int round = 0; round < (test_is_full() ? 5000 : 500); round++) {
        if (round % 10 == 0) {
            const vxp_vec3 start = model_random_point(&run->grid, &random, 0.0f);
            const float radius = test_random_range(&random, 0.3f, 5.0f);
            set_body(run, radius, radius * 4.0f, test_random_range(&random, 0.0f, 4.0f));
            place(run, start.x, start.y);
        }
        if (run->mover.is_grounded && round % 3 == 0) {
            set_velocity(run, (vxp_vec3){0.0f, 80.0f, 0.0f});
        }
        const float speed = test_random_range(&random, -90.0f, 90.0f);
        steer(run, speed, test_random_range(&random, -10.0f, 10.0f), 15);
    }
}

SCENARIO(it_walks_through_a_tunnel_of_craters) {
    uint64_t random = 9;
    build(run, 30, 0, 130, 70);
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    for (int i = 0; i < 24; i++) {
        const float y = 15.0f + (float)(i < 12 ? i : 24 - i) * 2.5f + test_random_range(&random, -0.5f, 0.5f);
        blast.center = model_to_world(&run->grid, (vxp_vec3){26.0f + (float)i * 5.3f, y, 9.0f});
        blast.radius = test_random_range(&random, 10.5f, 11.5f) * run->grid.desc.cell_size;
        assert_ok(run->grid.world, vxp_terrain_explode(run->grid.world, run->grid.terrain, &blast, NULL, NULL));
    }
    steer(run, 40.0f, 0.0f, 186);
    assert_near(feet(run).x, 144.0, 0.5);
    steer(run, -40.0f, 0.0f, 186);
    assert_near(feet(run).x, 20.0, 1.0);
}

/* Up is the world's, and the grid leans. */
static void a_tilted_floor_is_a_slope(void **state) {
    for (int variant = 0; variant < 4; variant++) {
        const float angle = variant & 1 ? 1.0f : 0.6f;
        vxp_terrain_desc desc = sized_desc(160, 8, variant & 2 ? 24 : 1);
        desc.pose.rotation = (vxp_quat){0.0f, 0.0f, sinf(angle / 2.0f), cosf(angle / 2.0f)};
        course run = {.grid = model_create(*state, desc), .desc = vxp_mover_desc_default()};
        set_body(&run, 3.0f, 12.0f, 3.0f);
        build(&run, 0, 0, 160, FLOOR);
        place(&run, 80.0f, FLOOR + 3.0f);
        float start = 0.0f;
        for (int tick = 0; tick < 90; tick++) {
            start = tick == 30 ? run.mover.position.x : start;
            run.mover.velocity = (vxp_vec3){tick < 30 ? 0.0f : 20.0f, run.mover.velocity.y - GRAVITY * TICK, 0.0f};
            assert_ok(*state, vxp_mover_step(*state, run.grid.terrain, &run.desc, TICK, &run.mover));
        }
        assert_int_equal(run.mover.is_grounded, angle < run.desc.max_slope);
        if (run.mover.is_grounded) {
            assert_near(run.mover.position.x - start, 20.0, 0.01);
            assert_near(run.mover.ground_normal.y, cosf(angle), 0.01);
        }
        model_destroy(&run.grid);
    }
}

static void it_climbs_a_slope_that_runs_across_the_grid_from_any_side(void **state) {
    course run = {.grid = model_create(*state, sized_desc(100, 40, 100)), .desc = vxp_mover_desc_default()};
    for (size_t i = 0; i < run.grid.count; i++) {
        const vxp_ivec3 at = model_place(&run.grid, i);
        const float from_peak = hypotf((float)at.x - 49.5f, (float)at.z - 49.5f);
        run.grid.cells[i] = (float)at.y < fmaxf(32.0f - 0.8f * from_peak, 1.0f) ? rock : air;
    }
    model_upload(&run.grid);
    set_body(&run, 2.5f, 10.0f, 2.0f);
    for (int side = 0; side < 24; side++) {
        const float x = cosf((float)side * 0.27f), z = sinf((float)side * 0.27f);
        run.mover = (vxp_mover){.position = {50.0f + 45.0f * x, 1.0f, 50.0f + 45.0f * z}};
        steer(&run, -30.0f * x, -30.0f * z, 90);
        assert_near(distance_between(run.mover.position, (vxp_vec3){50.0f, 32.0f, 50.0f}), 0.0, 0.5);
        assert_int_equal(run.airborne_ticks, 0);
    }
    model_destroy(&run.grid);
}

static void a_solid_border_holds_it_and_a_full_terrain_leaves_it_stuck(void **state) {
    vxp_terrain_desc desc = sized_desc(16384, 16, 1);
    desc.border = VXP_BORDER_SOLID;
    course run = {.grid = model_create(*state, desc), .desc = vxp_mover_desc_default()};
    place(&run, 16300.0f, -50.0f);
    steer(&run, 100.0f, 0.0f, 100);
    assert_near(feet(&run).x, 16383.6, 0.02);
    assert_true(run.mover.is_grounded && run.mover.ground_material == 0);
    build(&run, 0, 0, 16384, 16);
    steer(&run, 100.0f, 0.0f, 1);
    assert_true(run.mover.is_stuck);
    assert_near(feet(&run).x, 16383.6, 0.02);
    model_destroy(&run.grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(it_lands_stands_still_and_walks_at_its_speed),
        cpu_test(a_thin_wall_stops_it_at_any_speed_and_it_slides_along),
        cpu_test(it_steps_up_to_its_step_height_and_no_higher),
        cpu_test(a_mover_smaller_than_a_cell_steps_only_if_it_may),
        cpu_test(it_keeps_its_feet_up_and_down_slopes_within_the_limit),
        cpu_test(it_neither_climbs_nor_stands_on_a_slope_past_the_limit),
        cpu_test(it_jumps_bumps_its_head_and_falls_off_a_cliff),
        cpu_test(one_leftover_cell_does_not_snag_it),
        cpu_test(it_gets_out_of_solid),
        cpu_test(it_can_jump_out_of_a_steep_pit),
        cpu_test(random_play_among_blobs_never_ends_in_solid),
        cpu_test(it_walks_through_a_tunnel_of_craters),
        cpu_test(a_tilted_floor_is_a_slope),
        cpu_test(it_climbs_a_slope_that_runs_across_the_grid_from_any_side),
        cpu_test(a_solid_border_holds_it_and_a_full_terrain_leaves_it_stuck),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
