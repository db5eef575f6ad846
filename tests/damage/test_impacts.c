/* What impacts and blasts break. */
#include "damage/site.h"

static vxp_terrain breakable_body(const yard *place, vxp_ivec3 size, vxp_vec3 center, uint8_t material,
                                  vxp_vec3 velocity) {
    vxp_terrain_desc desc = yard_desc(place, size, center, no_turn, true);
    desc.loose = VXP_LOOSE_FALL;
    const vxp_terrain body = grid_create_full(place->world, &desc, material);
    assert_ok(place->world, vxp_body_set_velocity(place->world, body, velocity, zero));
    return body;
}

static site_damage drop_slab(yard *place, uint8_t material, float speed) {
    yard_reset(place, NULL);
    site_set_presets(place);
    yard_block(place, (vxp_ivec3){400, 6, 400}, (vxp_vec3){0.0f, -0.3f, 0.0f});
    breakable_body(place, (vxp_ivec3){30, 12, 20}, (vxp_vec3){0, 0.65f, 0}, material, (vxp_vec3){0, -speed, 0});
    return site_finish(place, 900);
}

YARD_TEST(a_body_breaks_by_its_speed_and_its_material) {
    assert_int_equal(drop_slab(place, BRICK, 1.0f).impacts, 0);
    assert_int_equal(drop_slab(place, STEEL, 8.0f).impacts, 0);
    assert_int_equal(drop_slab(place, WOOD, 6.0f).piece_cells, 0);
    assert_int_equal(drop_slab(place, ROCK, 40.0f).impacts, 0);
    const site_damage brick = drop_slab(place, BRICK, 8.0f);
    assert_between(yard_stats(place).bodies, 4, 60);
    assert_true(brick.removed_cells > drop_slab(place, CONCRETE, 8.0f).removed_cells);
    assert_true(brick.removed_cells > drop_slab(place, BRICK, 3.0f).removed_cells);
}

/* It lands on a narrow block with its middle. */
YARD_TEST(a_long_body_snaps_into_sections) {
    for (int is_brick = 0; is_brick < 2; is_brick++) {
        const uint8_t material = is_brick ? BRICK : STEEL;
        yard_reset(place, NULL);
        site_set_presets(place);
        yard_block(place, (vxp_ivec3){6, 20, 40}, (vxp_vec3){0.0f, -1.0f, 0.0f});
        breakable_body(place, (vxp_ivec3){100, 8, 8}, (vxp_vec3){0, 0.45f, 0}, material, (vxp_vec3){0, -2.5f, 0});
        site_run(place, 20);
        vxp_body_events events;
        assert_ok(place->world, vxp_world_get_body_events(place->world, &events));
        int sections = 0;
        for (size_t i = 0; i < events.event_count; i++) {
            sections += events.events[i].cells > (place->is_2d ? 250u : 2000u);
        }
        assert_int_equal(sections, material == BRICK ? 2 : 1);
    }
}

static vxp_terrain build_wall(const yard *place, uint8_t material, vxp_loose_policy loose) {
    site_set_presets(place);
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){200, 64, 80}, loose);
    site_box(place, terrain, (vxp_region){{0, 0, 0}, {200, 5, 80}}, ROCK);
    site_box(place, terrain, (vxp_region){{62, 5, 10}, {4, 50, 60}}, material);
    return terrain;
}

YARD_TEST(a_wrecking_ball_goes_through_brick_and_not_through_steel) {
    static const struct {
        uint8_t material;
        vxp_loose_policy loose;
        bool passes;
    } walls[] = {{BRICK, VXP_LOOSE_FALL, true},
                 {BRICK, VXP_LOOSE_CRUMBLE, true},
                 {GLASS, VXP_LOOSE_FALL, true},
                 {STEEL, VXP_LOOSE_FALL, false},
                 {BRICK, VXP_LOOSE_STAY, false}};
    for (size_t i = 0; i < COUNT_OF(walls); i++) {
        yard_reset(place, NULL);
        build_wall(place, walls[i].material, walls[i].loose);
        const vxp_terrain ball =
            breakable_body(place, (vxp_ivec3){8, 8, 8}, (vxp_vec3){5.0f, 3.0f, 4.0f}, STEEL, (vxp_vec3){10, 0, 0});
        const uint64_t cells = grid_info(place->world, ball).solid_cells;
        const site_damage damage = site_run(place, 40);
        const vxp_body_info after = yard_body(place, ball);
        assert_that((after.center.x > 7.2f) == walls[i].passes, "wall %zu: the ball is at %.2f with a speed of %.2f", i,
                    after.center.x, after.linear_velocity.x);
        assert_int_equal(damage.impacts > 0, walls[i].passes);
        assert_between(after.linear_velocity.x, -3.0, 9.5);
        assert_int_equal(grid_info(place->world, ball).solid_cells, cells);
    }
}

YARD_TEST(an_impact_spares_what_has_no_strength) {
    const vxp_terrain terrain = build_wall(place, BRICK, VXP_LOOSE_CRUMBLE);
    breakable_body(place, (vxp_ivec3){8, 8, 8}, (vxp_vec3){5.5f, 0.95f, 4.0f}, STEEL, (vxp_vec3){20, 0, 0});
    assert_true(site_run(place, 10).impacts > 0);
    vxp_mass rock;
    assert_ok(place->world, vxp_terrain_get_mass(place->world, terrain,
                                                 &(vxp_region){{0, 0, 0}, {200, 5, place->is_2d ? 1 : 80}}, &rock));
    assert_int_equal(rock.cells, place->is_2d ? 1000 : 80000);
}

/* The weight needs 126 cell faces of brick to bear it, or 16 in 2D. */
YARD_TEST(a_heavy_body_crushes_a_thin_support_and_rests_on_a_thick_one) {
    for (int is_thin = 0; is_thin < 2; is_thin++) {
        yard_reset(place, NULL);
        site_set_presets(place);
        yard_floor(place);
        yard_set_material(place, 3, place->is_2d ? 1.0e6f : 5.0e4f, 1.0f, 0.0f);
        const int32_t side = is_thin ? 7 : 20;
        const vxp_terrain support =
            breakable_body(place, (vxp_ivec3){side, 10, side}, (vxp_vec3){0, 0.5f, 0}, BRICK, zero);
        const uint64_t cells = grid_info(place->world, support).solid_cells;
        yard_crate(place, (vxp_ivec3){20, place->is_2d ? 2 : 16, 20}, (vxp_vec3){0, place->is_2d ? 1.1f : 1.8f, 0}, 3);
        site_run(place, 25);
        assert_int_equal(grid_info(place->world, support).solid_cells < cells, is_thin);
    }
}

/* No impulse that damage gives back may add momentum or energy. */
YARD_TEST(two_bodies_that_break_each_other_make_no_energy) {
    site_set_presets(place);
    assert_ok(place->world, vxp_world_set_gravity(place->world, zero));
    const vxp_terrain first =
        breakable_body(place, (vxp_ivec3){20, 20, 20}, (vxp_vec3){-1.5f, 0, 0}, BRICK, (vxp_vec3){9, 0, 0});
    breakable_body(place, (vxp_ivec3){20, 20, 20}, (vxp_vec3){1.5f, 0.3f, 0}, BRICK, (vxp_vec3){-3, 0, 0});
    const double mass = yard_body(place, first).mass;
    assert_true(site_run(place, 60).impacts >= 2);
    vxp_body_events events;
    assert_ok(place->world, vxp_world_get_body_events(place->world, &events));
    double left = 0.0, momentum = 0.0, energy = 0.0;
    for (size_t i = 0; i < events.event_count; i++) {
        const vxp_body_info body = yard_body(place, events.events[i].terrain);
        left += body.mass;
        momentum += body.mass * body.linear_velocity.x;
        energy += 0.5 * body.mass * vec_dot(body.linear_velocity, body.linear_velocity);
    }
    assert_between(left, 0.7 * mass, 2.0 * mass);
    assert_near(momentum / left, 3.0, 1.0);
    assert_between(energy / left, 0.5 * 2.0 * 2.0, 0.25 * (81.0 + 9.0));
}

static vxp_edit_report blast_wall(yard *place, uint8_t material, vxp_loose_policy loose, uint32_t seed,
                                  uint64_t *hash) {
    yard_reset(place, NULL);
    site_set_presets(place);
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){128, 96, 128}, loose);
    site_box(place, terrain, (vxp_region){{0, 0, 0}, {128, 60, 128}}, material);
    const uint64_t before = grid_info(place->world, terrain).solid_cells;
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){6.4f, 6.0f, 6.4f};
    blast.radius = 1.2f;
    blast.seed = seed;
    blast.push_speed = 10.0f;
    uint8_t bytes[VXP_EDIT_BYTES];
    size_t size;
    vxp_edit_report report;
    assert_ok(place->world, vxp_terrain_serialize_explosion(place->world, terrain, &blast, bytes, sizeof bytes, &size));
    assert_ok(place->world, seed % 2 == 0 ? vxp_terrain_explode(place->world, terrain, &blast, NULL, &report)
                                          : vxp_terrain_replay(place->world, terrain, bytes, size, NULL, &report));
    assert_int_equal(before, grid_info(place->world, terrain).solid_cells + report.removed_cells +
                                 report.crumbled_cells + report.piece_cells);
    /* The format's version: only a fracture needs the second. */
    assert_int_equal(bytes[4], material == BRICK && loose != VXP_LOOSE_STAY ? 2 : bytes[4]);
    assert_int_equal(bytes[4], loose == VXP_LOOSE_STAY ? 1 : bytes[4]);
    assert_ok(place->world, vxp_terrain_hash(place->world, terrain, hash));
    return report;
}

YARD_TEST(a_blast_throws_chunks_of_brittle_material_from_around_its_crater) {
    uint64_t plain, other, first, again;
    assert_int_equal(blast_wall(place, STEEL, VXP_LOOSE_FALL, 0, &other).piece_count, 0);
    const uint32_t crater = blast_wall(place, BRICK, VXP_LOOSE_STAY, 0, &plain).removed_cells;
    assert_near(crater, place->is_2d ? 3.14159 * 144 / 2 : 2.09440 * 1728, 0.03 * crater);
    blast_wall(place, BRICK, VXP_LOOSE_FALL, 4, &first);
    blast_wall(place, BRICK, VXP_LOOSE_FALL, 4, &again);
    const vxp_edit_report report = blast_wall(place, BRICK, VXP_LOOSE_FALL, 5, &other);
    assert_true(first == again && first != other);
    assert_between((double)report.piece_count, place->is_2d ? 4 : 15, 90);
    const double fragment = place->is_2d ? 7 * 7 : 7 * 7 * 7;
    assert_between((double)report.piece_cells / (double)report.piece_count, 0.3 * fragment, 1.5 * fragment);
    vxp_terrain chunks[90];
    for (size_t i = 0; i < report.piece_count; i++) {
        chunks[i] = report.pieces[i].terrain;
        const vxp_vec3 center = yard_body(place, chunks[i]).center;
        assert_between(vec_distance(center, (vxp_vec3){6.4f, 6.0f, place->is_2d ? center.z : 6.4f}), 1.1, 2.6);
    }
    assert_ok(place->world, vxp_world_enable_damage(place->world, false));
    size_t thrown = 0;
    bool is_thrown[COUNT_OF(chunks)] = {false};
    for (int tick = 0; tick < 60; tick++) {
        yard_step(place, 1);
        for (size_t i = 0; i < report.piece_count; i++) {
            const bool is_out = !is_thrown[i] && yard_body(place, chunks[i]).center.y > 6.0f;
            is_thrown[i] |= is_out;
            thrown += is_out;
        }
    }
    assert_between((double)thrown, 0.25 * (double)report.piece_count, (double)report.piece_count);
}

YARD_TEST(a_tower_that_loses_half_its_foot_falls_that_way_and_breaks_up) {
    vxp_region tower;
    const vxp_terrain terrain = site_tower(place, &tower);
    yard_block(place, (vxp_ivec3){800, 4, 800}, (vxp_vec3){12.0f, -0.2f, 6.0f});
    assert_int_equal(site_run(place, 30).cracks, 0);
    site_box(place, terrain, (vxp_region){{tower.min.x + 5, SITE_GROUND, 0}, {40, 18, 128}}, 0);
    const uint64_t standing = grid_info(place->world, terrain).solid_cells;
    const site_damage damage = site_finish(place, 1500);
    assert_true(damage.cracks > 0 && damage.impacts > 3);
    assert_between(yard_stats(place).bodies, 10, 600);
    vxp_hit hit;
    assert_ok(place->world, vxp_world_cast_ray(place->world, (vxp_vec3){0.0f, 5.0f, 6.4f}, (vxp_vec3){30, 0, 0},
                                               VXP_ALL_LAYERS, &hit));
    assert_false(hit.found);
    assert_true(standing > grid_info(place->world, terrain).solid_cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_breaks_by_its_speed_and_its_material),
        cmocka_unit_test(a_wrecking_ball_goes_through_brick_and_not_through_steel),
        cmocka_unit_test(a_long_body_snaps_into_sections),
        cmocka_unit_test(an_impact_spares_what_has_no_strength),
        cmocka_unit_test(a_heavy_body_crushes_a_thin_support_and_rests_on_a_thick_one),
        cmocka_unit_test(two_bodies_that_break_each_other_make_no_energy),
        cmocka_unit_test(a_blast_throws_chunks_of_brittle_material_from_around_its_crater),
        cmocka_unit_test(a_tower_that_loses_half_its_foot_falls_that_way_and_breaks_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
