/* Stress against the closed forms of beams, columns and arches. */
#include "damage/site.h"

#define WEIGHT (DENSITY * GRAVITY) /* Newtons a cubic metre. */
#define EVERYWHERE 1000.0f

typedef enum support { HARD_WALL, OWN_WALL, ANCHOR_REGION, ANCHOR_MATERIAL, SUPPORT_COUNT } support;

typedef struct cantilever {
    vxp_ivec3 root; /* Its lowest cell beside the support. */
    int32_t thickness, width;
    support held_by;
} cantilever;

static int32_t random_between(uint64_t *seed, int32_t min, int32_t max) {
    return min + (int32_t)(test_random(seed) % (uint32_t)(max - min + 1));
}

static void build_cantilever(const yard *place, const cantilever *beam, int32_t length) {
    const vxp_ivec3 root = beam->root,
                    size = {root.x + length + 5, root.y + beam->thickness + 30, root.z + beam->width + 30};
    vxp_terrain_desc desc = site_desc(place, size, VXP_LOOSE_CRUMBLE);
    const vxp_region stub = {{0, root.y, root.z}, {root.x, beam->thickness, beam->width}};
    desc.anchors[0] = (vxp_region){{0, 0, 0}, {root.x, size.y, desc.size.z}};
    desc.anchor_count = beam->held_by == ANCHOR_REGION;
    vxp_material_desc rock = vxp_material_desc_default();
    rock.anchor = beam->held_by == ANCHOR_MATERIAL;
    vxp_terrain terrain;
    assert_ok(place->world, vxp_material_set(place->world, ROCK, &rock));
    assert_ok(place->world, vxp_terrain_create(place->world, &desc, &terrain));
    site_box(place, terrain, beam->held_by <= OWN_WALL ? desc.anchors[0] : stub,
             beam->held_by == HARD_WALL || beam->held_by == ANCHOR_MATERIAL ? ROCK : TESTED);
    site_box(place, terrain, (vxp_region){root, {length, beam->thickness, beam->width}}, TESTED);
}

/* The top of the root carries 3 w L^2 / h. */
YARD_TEST(a_cantilever_breaks_at_its_root_at_the_length_of_beam_theory) {
    uint64_t seed = 1;
    for (int32_t thickness = 3; thickness <= 20; thickness++) {
        for (int round = 0; round < (test_is_full() ? 64 : 8); round++) {
            const cantilever beam = {
                {random_between(&seed, 48, 55), random_between(&seed, 16, 23), random_between(&seed, 16, 23)},
                thickness,
                random_between(&seed, 3, 12),
                (support)(round % SUPPORT_COUNT)};
            const float limit = (float)thickness * test_random_range(&seed, 4.0f, 14.0f);
            const float strength = 3.0f * WEIGHT * CELL * limit * limit / (float)thickness;
            for (int is_long = 0; is_long < 2; is_long++) {
                yard_reset(place, NULL);
                site_set_strengths(place, strength, VXP_UNBREAKABLE, VXP_UNBREAKABLE);
                const int32_t length = (int32_t)(is_long ? ceilf(limit * 1.1f) : floorf(limit * 0.9f));
                build_cantilever(place, &beam, length);
                const site_damage damage = site_finish(place, 600);
                const double cells = (double)thickness * (place->is_2d ? 1 : beam.width) * (0.85 * length - 12.0);
                assert_that(
                    is_long ? (double)damage.removed_cells > cells &&
                                  fabsf(damage.first_point.x / CELL - (float)beam.root.x) < fmaxf(0.2f * limit, 10.0f)
                            : damage.cracks == 0,
                    "%d x %d x %d at (%d, %d, %d), support %d, limit %.1f: %d cracks from x = %.1f took %d cells",
                    length, thickness, beam.width, beam.root.x, beam.root.y, beam.root.z, beam.held_by, limit,
                    damage.cracks, damage.first_point.x / CELL, (int)damage.removed_cells);
            }
        }
    }
}

static uint8_t rough_ground(vxp_vec3 point, const void *user) {
    (void)user;
    return point.y < 1.3f + 0.25f * sinf(point.x * 1.9f) * cosf(point.z * 1.3f) ? SOIL : 0;
}

YARD_TEST(a_column_is_crushed_at_the_height_that_its_strength_gives) {
    uint64_t seed = 2;
    for (int round = 0; round < 24; round++) {
        const int32_t side = random_between(&seed, 2, 24), limit = random_between(&seed, 60, 300);
        const bool is_rough = round % 2 == 1, is_tall = round % 4 >= 2;
        const vxp_ivec3 foot = {random_between(&seed, 50, 57), is_rough ? random_between(&seed, 16, 23) : 1,
                                random_between(&seed, 50, 57)};
        yard_reset(place, NULL);
        site_set_strengths(place, VXP_UNBREAKABLE, WEIGHT * CELL * (float)limit, VXP_UNBREAKABLE);
        const vxp_terrain_desc desc = site_desc(place, (vxp_ivec3){128, is_rough ? 32 : 1, 128}, VXP_LOOSE_STAY);
        const vxp_terrain terrain = site_create(place, (vxp_ivec3){128, 360, 128}, VXP_LOOSE_CRUMBLE);
        if (is_rough) {
            const vxp_terrain ground = grid_create(place->world, &desc, rough_ground, NULL);
            vxp_cell *cells = test_allocate((size_t)128 * 32 * 128, sizeof *cells);
            assert_ok(place->world, vxp_terrain_read(place->world, ground, (vxp_region){.size = desc.size}, cells));
            assert_ok(place->world, vxp_terrain_write(place->world, terrain, (vxp_region){.size = desc.size}, cells));
            free(cells);
        }
        site_box(place, terrain, (vxp_region){{foot.x - 2, 0, foot.z - 2}, {side + 4, foot.y, side + 4}}, ROCK);
        site_box(place, terrain, (vxp_region){foot, {side, limit * (is_tall ? 105 : 95) / 100, side}}, TESTED);
        const site_damage damage = site_finish(place, 600);
        if (is_tall) {
            assert_true(damage.cracks > 0);
            assert_between(damage.first_point.y / CELL, foot.y, foot.y + 12);
        } else {
            assert_that(damage.cracks == 0, "a column of side %d at (%d, %d), limit %d, cracked at (%.1f, %.1f)", side,
                        foot.x, foot.y, limit, damage.first_point.x / CELL, damage.first_point.y / CELL);
            assert_near(site_stress(place, terrain, zero, EVERYWHERE), 0.95, 0.04);
        }
    }
}

/* A beam with both ends held has w L^2 / 12 at its ends and half of that in its middle. Counting the cells above gives
 * neither, and nor does the statics of a rigid body. */
YARD_TEST(a_beam_with_held_ends_shares_its_moments_as_elasticity_says) {
    enum { SPAN = 240, THICKNESS = 6 };
    const float strength = 1.0e7f, at_ends = WEIGHT * CELL * SPAN * SPAN / (2.0f * THICKNESS) / strength;
    site_set_strengths(place, strength, strength, VXP_UNBREAKABLE);
    vxp_terrain_desc desc = site_desc(place, (vxp_ivec3){SPAN + 16, 24, 8}, VXP_LOOSE_FALL);
    desc.anchors[0] = desc.anchors[1] = (vxp_region){{0, 0, 0}, {8, 24, desc.size.z}};
    desc.anchors[1].min.x = SPAN + 8;
    desc.anchor_count = 2;
    vxp_terrain terrain;
    assert_ok(place->world, vxp_terrain_create(place->world, &desc, &terrain));
    site_box(place, terrain, (vxp_region){{0, 13, 1}, {SPAN + 16, THICKNESS, 5}}, TESTED);
    assert_int_equal(site_finish(place, 60).cracks, 0);
    assert_near(site_stress(place, terrain, (vxp_vec3){0.9f, 1.6f, 0.3f}, 0.2f), at_ends, 0.05 * at_ends);
    assert_near(site_stress(place, terrain, (vxp_vec3){12.8f, 1.6f, 0.3f}, 0.2f), at_ends / 2.0f, 0.05 * at_ends);
    /* The moment changes its sign at 0.21 of the span. */
    assert_between(site_stress(place, terrain, (vxp_vec3){6.0f, 1.6f, 0.3f}, 0.2f), 0.0, 0.12 * at_ends);
}

YARD_TEST(a_cantilever_has_the_same_stress_in_every_direction) {
    enum { LENGTH = 53, THICKNESS = 5, WIDTH = 7, MIDDLE = 61, WALL = 40 };
    const float strength = 2.0f * 3.0f * WEIGHT * CELL * LENGTH * LENGTH / THICKNESS;
    site_set_strengths(place, strength, VXP_UNBREAKABLE, VXP_UNBREAKABLE);
    const vxp_region beams[] = {{{MIDDLE + WALL, 21, 75}, {LENGTH, THICKNESS, WIDTH}},
                                {{MIDDLE - LENGTH, 21, 75}, {LENGTH, THICKNESS, WIDTH}},
                                {{75, 21, MIDDLE + WALL}, {WIDTH, THICKNESS, LENGTH}},
                                {{75, 21, MIDDLE - LENGTH}, {WIDTH, THICKNESS, LENGTH}}};
    for (int i = 0; i < (place->is_2d ? 2 : 4); i++) {
        const vxp_terrain terrain = site_create(place, (vxp_ivec3){160, 40, 160}, VXP_LOOSE_FALL);
        site_box(place, terrain, (vxp_region){{MIDDLE, 0, MIDDLE}, {WALL, 40, WALL}}, ROCK);
        site_box(place, terrain, beams[i], TESTED);
        site_finish(place, 60);
        assert_near(site_stress(place, terrain, zero, EVERYWHERE), 0.5, 0.02);
    }
}

YARD_TEST(a_rod_that_hangs_from_a_solid_border_carries_its_weight) {
    site_set_strengths(place, 2.0f * WEIGHT * CELL * 70, VXP_UNBREAKABLE, VXP_UNBREAKABLE);
    vxp_terrain_desc desc = site_desc(place, (vxp_ivec3){32, 93, 32}, VXP_LOOSE_FALL);
    desc.border = VXP_BORDER_SOLID;
    vxp_terrain terrain;
    assert_ok(place->world, vxp_terrain_create(place->world, &desc, &terrain));
    site_box(place, terrain, (vxp_region){{13, 22, 13}, {5, 71, 5}}, TESTED);
    site_finish(place, 60);
    assert_near(site_stress(place, terrain, zero, EVERYWHERE), 0.5, 0.02);
}

YARD_TEST(a_short_bracket_shears_off_at_its_strength) {
    for (int is_weak = 0; is_weak < 2; is_weak++) {
        yard_reset(place, NULL);
        site_set_strengths(place, VXP_UNBREAKABLE, VXP_UNBREAKABLE, WEIGHT * CELL * 24 * (is_weak ? 0.9f : 1.1f));
        build_cantilever(place, &(cantilever){{48, 16, 16}, 8, 8, HARD_WALL}, 24);
        assert_int_equal(site_finish(place, 60).cracks > 0, is_weak);
    }
}

YARD_TEST(a_weak_layer_breaks_wherever_it_lies_in_a_block) {
    for (int32_t y = 16; y < 24; y++) {
        yard_reset(place, NULL);
        site_set_strengths(place, 1.0e4f, 1.0e4f, 1.0e4f);
        const vxp_terrain terrain = site_create(place, (vxp_ivec3){24, 80, 24}, VXP_LOOSE_SPLIT);
        site_box(place, terrain, (vxp_region){{9, y, 9}, {6, 1, 6}}, TESTED);
        site_box(place, terrain, (vxp_region){{9, 0, 9}, {6, 70, 6}}, ROCK);
        const site_damage damage = site_finish(place, 60);
        assert_int_equal(damage.removed_cells, place->is_2d ? 6 : 36);
        assert_int_equal(damage.piece_cells, damage.removed_cells * (uint64_t)(69 - y));
    }
}

/* What a notch leaves of a post lies off the line of the weight, so it is bent as well as pressed. */
YARD_TEST(a_notch_weakens_a_post_wherever_it_lies_in_a_block) {
    enum { SIDE = 6, LEFT = 2, HEIGHT = 80 };
    const float area_ratio = (float)SIDE / LEFT, offset = (SIDE - LEFT) / 2.0f, strength = 1.0e8f;
    site_set_strengths(place, strength, strength, VXP_UNBREAKABLE);
    for (int round = 0; round < 48; round++) {
        const int32_t x = 8 + round % 3 * 2, y = 2 + round / 3;
        const vxp_terrain terrain = site_create(place, (vxp_ivec3){24, HEIGHT, 24}, VXP_LOOSE_FALL);
        site_box(place, terrain, (vxp_region){{x, 0, 9 + round % 5}, {SIDE, HEIGHT, SIDE}}, TESTED);
        site_box(place, terrain, (vxp_region){{x + LEFT, y, 0}, {SIDE, 1, 24}}, 0);
        site_finish(place, 60);
        const double expected =
            WEIGHT * CELL * (float)(HEIGHT - y) * area_ratio * (1.0f + 6.0f * offset / LEFT) / strength;
        assert_that(fabs(site_stress(place, terrain, zero, EVERYWHERE) / expected - 1.0) < 0.15,
                    "a notch at (%d, %d) has %g, not %g", x, y, site_stress(place, terrain, zero, EVERYWHERE),
                    expected);
    }
}

/* Tilted by an angle a, the foot of a post carries 3 w L^2 sin(a) / h in bending, less w L cos(a). */
YARD_TEST(a_post_on_a_turning_platform_breaks_at_the_angle_of_beam_theory) {
    const float angle = 30.0f * DEGREE, length = 6.0f, thickness = 0.5f;
    site_set_strengths(place, WEIGHT * length * (3.0f * length * sinf(angle) / thickness - cosf(angle)),
                       VXP_UNBREAKABLE, VXP_UNBREAKABLE);
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){40, 72, 40}, VXP_LOOSE_FALL);
    site_box(place, terrain, (vxp_region){{0, 0, 0}, {40, 5, 40}}, ROCK);
    site_box(place, terrain, (vxp_region){{14, 5, 14}, {5, 60, 5}}, TESTED);
    float tilt = 0.0f;
    while (site_run(place, 1).cracks == 0 && tilt < 60.0f * DEGREE) {
        tilt += 0.1f * DEGREE;
        assert_ok(place->world,
                  vxp_terrain_set_pose(place->world, terrain, (vxp_pose){zero, quat_about(z_axis, tilt)}));
    }
    assert_near(tilt, angle, 4.0f * DEGREE);
}

enum { LEG = 6, TOWER_WIDTH = 40, LEG_HEIGHT = 30 };

static vxp_region leg_of(int number) {
    return (vxp_region){{100 + number % 2 * (TOWER_WIDTH - LEG), 6, 100 + number / 2 * (TOWER_WIDTH - LEG)},
                        {LEG, LEG_HEIGHT, LEG}};
}

static void a_tower_stands_on_four_legs_and_on_three_and_topples_away_from_one(void **state) {
    yard place = {0};
    (void)state;
    for (int kept = 0; kept < 4; kept++) {
        yard_reset(&place, NULL);
        site_set_strengths(&place, 3.0e6f, 1.0e7f, 3.0e6f);
        const vxp_terrain terrain = site_create(&place, (vxp_ivec3){240, 80, 240}, VXP_LOOSE_FALL);
        site_box(&place, terrain, (vxp_region){{0, 0, 0}, {240, 6, 240}}, ROCK);
        site_box(&place, terrain, (vxp_region){{100, 6 + LEG_HEIGHT, 100}, {TOWER_WIDTH, 32, TOWER_WIDTH}}, TESTED);
        for (int leg = 0; leg < 4; leg++) {
            site_box(&place, terrain, leg_of(leg), TESTED);
        }
        assert_int_equal(site_finish(&place, 60).cracks, 0);
        const float on_four = site_stress(&place, terrain, zero, EVERYWHERE);
        site_box(&place, terrain, leg_of(kept ^ 1), 0);
        assert_int_equal(site_finish(&place, 60).cracks, 0);
        assert_between(site_stress(&place, terrain, zero, EVERYWHERE), 1.5 * on_four, 1.0);
        site_box(&place, terrain, leg_of(kept ^ 2), 0);
        site_box(&place, terrain, leg_of(kept ^ 3), 0);
        assert_between(site_run(&place, 60).first_tick, 1, 10);
        vxp_body_events events;
        assert_ok(place.world, vxp_world_get_body_events(place.world, &events));
        vxp_body_event largest = {0};
        for (size_t i = 0; i < events.event_count; i++) {
            largest = events.events[i].cells > largest.cells ? events.events[i] : largest;
        }
        assert_true(largest.cells > (uint64_t)TOWER_WIDTH * TOWER_WIDTH * 30);
        const vxp_vec3 up = vec_turn(largest.pose.rotation, y_axis);
        assert_that(up.x * (kept % 2 == 0 ? 1.0f : -1.0f) > 0.1f && up.z * (kept / 2 == 0 ? 1.0f : -1.0f) > 0.1f,
                    "on leg %d the tower leans to (%.2f, %.2f)", kept, up.x, up.z);
    }
    vxp_world_destroy(place.world);
}

/* A half circle between two abutments. The user data is its centre and its inner radius. */
static uint8_t arch(vxp_vec3 point, const void *user) {
    const vxp_vec3 *shape = user;
    const float radius = hypotf(point.x - shape->x, point.y - shape->y);
    if (point.y < shape->y) {
        return point.y < 0.3f || fabsf(point.x - shape->x) > shape->z ? ROCK : 0;
    }
    return radius > shape->z && radius < 1.25f * shape->z ? TESTED : 0;
}

/* A lintel of the same span and depth would need about 50 times this strength in tension. */
YARD_TEST(an_arch_stands_by_compression_and_falls_without_its_keystone) {
    uint64_t seed = 3;
    for (int round = 0; round < (test_is_full() ? 40 : 8); round++) {
        yard_reset(place, NULL);
        site_set_strengths(place, 1.0e4f, 5.0e6f, 2.0e5f);
        const vxp_vec3 shape = {test_random_range(&seed, 7.0f, 7.8f), test_random_range(&seed, 0.8f, 1.6f),
                                test_random_range(&seed, 2.5f, 5.0f)};
        const vxp_terrain_desc desc = site_desc(place, (vxp_ivec3){150, 84, 10}, VXP_LOOSE_CRUMBLE);
        const vxp_terrain terrain = grid_create(place->world, &desc, arch, &shape);
        const site_damage standing = site_finish(place, 60);
        /* A stray corner of a cell may spall off. */
        assert_that(standing.removed_cells <= 4u * (uint64_t)desc.size.z,
                    "an arch of radius %.2f at (%.2f, %.2f) lost %d cells, first at (%.2f, %.2f)", shape.z, shape.x,
                    shape.y, (int)standing.removed_cells, standing.first_point.x, standing.first_point.y);
        site_box(place, terrain, (vxp_region){{(int32_t)(shape.x / CELL) - 3, 24, 0}, {6, 60, 10}}, 0);
        const float ring = 1.5708f * (1.25f * 1.25f - 1.0f) * shape.z * shape.z / (CELL * CELL) * (float)desc.size.z;
        assert_between((double)site_finish(place, 600).removed_cells, 0.7 * ring, ring);
    }
}

/* A load P in the middle of a beam with held ends gives P L / 8 there and at the ends, where its weight adds w L^2
 * / 12. */
YARD_TEST(a_bridge_carries_a_light_body_and_breaks_under_a_heavy_one) {
    const float span = 8.0f, thickness = 0.4f, width = place->is_2d ? CELL : 1.6f, strength = 4.0e6f;
    const float spare_moment =
        strength * width * thickness * thickness / 6.0f - WEIGHT * width * thickness * span * span / 12.0f;
    const float limit = spare_moment * 8.0f / span / GRAVITY, volume = 0.64f * (place->is_2d ? CELL : 0.8f);
    for (int is_heavy = 0; is_heavy < 2; is_heavy++) {
        yard_reset(place, NULL);
        site_set_strengths(place, strength, VXP_UNBREAKABLE, VXP_UNBREAKABLE);
        yard_set_material(place, 3, limit * (is_heavy ? 1.35f : 0.75f) / volume, 1.0f, 0.0f);
        const vxp_terrain terrain = site_create(place, (vxp_ivec3){128, 48, 24}, VXP_LOOSE_FALL);
        site_box(place, terrain, (vxp_region){{0, 0, 0}, {128, 40, 24}}, ROCK);
        site_box(place, terrain, (vxp_region){{24, 3, 0}, {80, 40, 24}}, 0);
        site_box(place, terrain, (vxp_region){{24, 34, 3}, {80, 4, 16}}, TESTED);
        assert_int_equal(site_finish(place, 60).cracks, 0);
        const float unloaded = site_stress(place, terrain, zero, EVERYWHERE);
        const vxp_terrain crate = yard_crate(place, (vxp_ivec3){8, 8, 8}, (vxp_vec3){6.4f, 4.2f, 1.1f}, 3);
        assert_int_equal(site_finish(place, 900).cracks > 0, is_heavy);
        if (is_heavy) {
            assert_between(yard_body(place, crate).center.y, 0.5, 2.5);
        } else {
            assert_near(site_stress(place, terrain, zero, EVERYWHERE), unloaded + 0.75 * (1.0 - unloaded), 0.12);
            assert_ok(place->world, vxp_terrain_destroy(place->world, crate));
            site_run(place, 20);
            assert_near(site_stress(place, terrain, zero, EVERYWHERE), unloaded, 0.01);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_breaks_at_its_root_at_the_length_of_beam_theory),
        cmocka_unit_test(a_column_is_crushed_at_the_height_that_its_strength_gives),
        cmocka_unit_test(a_beam_with_held_ends_shares_its_moments_as_elasticity_says),
        cmocka_unit_test(a_cantilever_has_the_same_stress_in_every_direction),
        cmocka_unit_test(a_rod_that_hangs_from_a_solid_border_carries_its_weight),
        cmocka_unit_test(a_short_bracket_shears_off_at_its_strength),
        cmocka_unit_test(a_weak_layer_breaks_wherever_it_lies_in_a_block),
        cmocka_unit_test(a_notch_weakens_a_post_wherever_it_lies_in_a_block),
        cmocka_unit_test(a_post_on_a_turning_platform_breaks_at_the_angle_of_beam_theory),
        cmocka_unit_test(a_tower_stands_on_four_legs_and_on_three_and_topples_away_from_one),
        cmocka_unit_test(an_arch_stands_by_compression_and_falls_without_its_keystone),
        cmocka_unit_test(a_bridge_carries_a_light_body_and_breaks_under_a_heavy_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
