/* What a game does with damage: accepting a level, hearing of cracks, replaying them, and saving in a collapse. */
#include "damage/site.h"

static const vxp_region stem = {{8, 0, 8}, {6, 40, 6}}, arm = {{14, 36, 8}, {50, 4, 6}};

/* A gallows, whose arm is too long for brick. */
static vxp_terrain build_gallows(const yard *place, vxp_loose_policy loose) {
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){96, 64, 24}, loose);
    site_box(place, terrain, stem, ROCK);
    site_box(place, terrain, arm, BRICK);
    return terrain;
}

static void undermine(const yard *place, vxp_terrain terrain, vxp_region tower) {
    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center =
        vec_times((vxp_vec3){(float)(tower.min.x + tower.size.x), SITE_GROUND + 10, (float)tower.min.z + 13}, CELL);
    blast.radius = 1.5f;
    blast.fracture_reach = 1.3f;
    assert_ok(place->world, vxp_terrain_explode(place->world, terrain, &blast, NULL, NULL));
}

static void *save(const yard *place, size_t *size) {
    assert_ok(place->world, vxp_world_save(place->world, NULL, 0, size));
    void *bytes = test_allocate(*size, 1);
    assert_ok(place->world, vxp_world_save(place->world, bytes, *size, size));
    return bytes;
}

YARD_TEST(nothing_cracks_without_a_strength_or_with_a_policy_of_staying) {
    const vxp_terrain staying = build_gallows(place, VXP_LOOSE_STAY);
    const vxp_terrain falling = build_gallows(place, VXP_LOOSE_CRUMBLE);
    assert_false(site_has_work(place));
    assert_int_equal(site_run(place, 10).cracks, 0);
    assert_refused(place->world, vxp_terrain_accept_as_built(place->world, falling), VXP_ERROR_ARGUMENT,
                   "vxp_material_set");
    const uint64_t cells = grid_info(place->world, staying).solid_cells;
    site_set_presets(place);
    assert_true(site_has_work(place));
    const site_damage damage = site_finish(place, 60);
    assert_true(damage.removed_cells > 0);
    assert_int_equal(grid_info(place->world, falling).solid_cells, cells - damage.removed_cells);
    assert_int_equal(grid_info(place->world, staying).solid_cells, cells);
}

static void set_density(const yard *place, float factor) {
    vxp_material_desc brick = vxp_material_desc_preset(VXP_MATERIAL_BRICK);
    brick.density *= factor;
    assert_ok(place->world, vxp_material_set(place->world, BRICK, &brick));
}

YARD_TEST(an_accepted_terrain_breaks_only_under_added_load) {
    site_set_presets(place);
    const vxp_terrain terrain = build_gallows(place, VXP_LOOSE_CRUMBLE);
    assert_ok(place->world, vxp_terrain_accept_as_built(place->world, terrain));
    assert_near(site_stress(place, terrain, zero, 100.0f), 1.0 / 1.5, 0.02);
    set_density(place, 1.2f);
    assert_int_equal(site_finish(place, 60).cracks, 0);
    assert_near(site_stress(place, terrain, zero, 100.0f), 1.2 / 1.5, 0.02);
    size_t size;
    void *bytes = save(place, &size);
    yard_reset(place, NULL);
    assert_ok(place->world, vxp_world_load(place->world, bytes, size));
    free(bytes);
    vxp_terrain loaded;
    assert_ok(place->world, vxp_world_find_terrain(place->world, 1, &loaded));
    set_density(place, 1.4f);
    assert_int_equal(site_finish(place, 60).cracks, 0);
    site_box(place, loaded, (vxp_region){{64, 36, 8}, {5, 4, 6}}, BRICK);
    assert_true(site_finish(place, 60).cracks > 0);
    assert_near(site_stress(place, loaded, (vxp_vec3){6.8f, 3.8f, 1.0f}, 0.3f), 0.0, 0.0);
}

static void paint_at(const yard *place, vxp_terrain terrain, vxp_vec3 point, uint8_t shade) {
    vxp_edit_desc paint = vxp_edit_desc_default();
    paint.operation = VXP_EDIT_PAINT;
    paint.position = point;
    paint.cell = (vxp_cell){shade, 0, 0, 0};
    assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &paint, NULL, NULL));
}

/* Paint changes no load, but has a place analysed again. */
YARD_TEST(a_landscape_with_caves_stands_until_a_cave_is_widened) {
    site_set_presets(place);
    const vxp_terrain terrain = site_create(place, (vxp_ivec3){512, 216, 512}, VXP_LOOSE_CRUMBLE);
    site_box(place, terrain, (vxp_region){{0, 0, 0}, {512, 200, 512}}, SOIL);
    uint64_t seed = 1;
    vxp_edit_desc tunnel = vxp_edit_desc_default();
    tunnel.shape = VXP_SHAPE_CAPSULE;
    tunnel.radius = 1.5f;
    for (int i = 0; i < (place->is_2d ? 4 : 16); i++) {
        tunnel.position = vec_plus((vxp_vec3){25.0f, 9.0f, 25.0f}, vec_random(&seed, 22.0f), 1.0f);
        tunnel.position.y = 3.0f + 12.0f * (float)(i % 4) / 3.0f;
        tunnel.end = vec_plus(tunnel.position, (vxp_vec3){12.0f, 1.0f, i % 2 == 0 ? 9.0f : -9.0f}, 1.0f);
        assert_ok(place->world, vxp_terrain_edit(place->world, terrain, &tunnel, NULL, NULL));
    }
    assert_ok(place->world, vxp_terrain_accept_as_built(place->world, terrain));
    paint_at(place, terrain, vec_plus(tunnel.position, y_axis, 2.0f), 1);
    assert_int_equal(site_finish(place, 200).cracks, 0);
    yard_carve(place, terrain, tunnel.position, (vxp_vec3){6.0f, 1.5f, 6.0f});
    assert_true(site_run(place, 100).cracks > 0);
}

YARD_TEST(handed_over_pieces_all_reach_the_game) {
    site_set_presets(place);
    const vxp_terrain terrain = build_gallows(place, VXP_LOOSE_HAND_OVER);
    site_box(place, terrain, (vxp_region){{14, 20, 8}, {50, 4, 6}}, BRICK);
    const uint64_t before = grid_info(place->world, terrain).solid_cells;
    assert_ok(place->world, vxp_world_step(place->world, 10.0 * TICK));
    const vxp_damage *damage;
    size_t count, large_pieces = 0;
    assert_ok(place->world, vxp_world_get_damage(place->world, &damage, &count));
    uint64_t lost = 0;
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(damage[i].cell.material, BRICK);
        assert_int_equal(damage[i].terrain.id, terrain.id);
        lost += damage[i].removed_cells;
        for (const vxp_piece *piece = damage[i].pieces; piece < damage[i].pieces + damage[i].piece_count; piece++) {
            assert_int_equal(piece->voxels.voxels[piece->voxels.count - 1].cell.material, BRICK);
            lost += piece->voxels.count;
            large_pieces += piece->voxels.size.x > 35;
        }
    }
    assert_int_equal(large_pieces, 2);
    assert_int_equal(grid_info(place->world, terrain).solid_cells + lost, before);
}

YARD_TEST(with_damage_off_stress_is_known_and_nothing_breaks) {
    site_set_presets(place);
    const vxp_terrain terrain = build_gallows(place, VXP_LOOSE_FALL);
    assert_ok(place->world, vxp_world_enable_damage(place->world, false));
    assert_int_equal(site_finish(place, 60).cracks, 0);
    const vxp_material_desc brick = vxp_material_desc_preset(VXP_MATERIAL_BRICK);
    const double expected = 3.0 * brick.density * GRAVITY * 25.0 / 0.4 / brick.tensile_strength;
    assert_near(site_stress(place, terrain, (vxp_vec3){1.5f, 3.8f, 1.0f}, 0.1f), expected, 0.1 * expected);
    assert_ok(place->world, vxp_world_enable_damage(place->world, true));
    assert_true(site_run(place, 5).cracks > 0);
}

YARD_TEST(a_smaller_budget_takes_more_ticks_to_the_same_cells) {
    uint64_t hashes[2];
    int ticks[2];
    for (int i = 0; i < 2; i++) {
        vxp_world_desc desc = vxp_world_desc_default();
        desc.stress_work = i == 0 ? desc.stress_work : 1000;
        yard_reset(place, &desc);
        site_set_presets(place);
        const vxp_terrain terrain = build_gallows(place, VXP_LOOSE_CRUMBLE);
        ticks[i] = site_finish(place, 5000).first_tick;
        assert_ok(place->world, vxp_terrain_hash(place->world, terrain, &hashes[i]));
    }
    assert_true(ticks[0] == 1 && ticks[1] > 10 && hashes[0] == hashes[1]);
}

/* The server takes three ticks in a step, and the client one. */
YARD_TEST(a_client_that_replays_the_damage_has_the_same_world) {
    yard client = {.is_2d = place->is_2d};
    yard_reset(&client, NULL);
    assert_ok(client.world, vxp_world_enable_damage(client.world, false));
    vxp_region tower;
    const vxp_terrain terrains[2] = {site_tower(place, &tower), site_tower(&client, &tower)};
    undermine(place, terrains[0], tower);
    undermine(&client, terrains[1], tower);
    site_damage total = {0};
    for (uint64_t tick = 1; tick < 300;) {
        assert_ok(place->world, vxp_world_step(place->world, 3.0 * TICK));
        site_count(place, 1, &total);
        const vxp_damage *damage;
        size_t count, done = 0;
        assert_ok(place->world, vxp_world_get_damage(place->world, &damage, &count));
        for (int i = 0; i < 3; i++, tick++) {
            assert_int_equal(site_run(&client, 1).first_tick, 0);
            for (; done < count && damage[done].tick == tick; done++) {
                assert_ok(client.world,
                          vxp_world_replay(client.world, damage[done].bytes, damage[done].size, NULL, NULL));
            }
        }
        assert_int_equal(done, count);
        assert_that(site_hash(place) == site_hash(&client), "the worlds differ before tick %d", (int)tick);
    }
    assert_true(total.cracks > 0 && total.impacts > 0);
    vxp_world_destroy(client.world);
}

/* One world is never saved. The other is replaced by its own save after every tick, with a budget so small that saves
 * fall in every phase of an analysis. */
YARD_TEST(a_save_at_any_tick_of_a_collapse_resumes_to_the_same_bits) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.stress_work = place->is_2d ? 12000 : 150000;
    yard copy = {.is_2d = place->is_2d};
    yard_reset(place, &desc);
    yard_reset(&copy, &desc);
    vxp_region tower;
    const vxp_terrain terrains[2] = {site_tower(place, &tower), site_tower(&copy, &tower)};
    undermine(place, terrains[0], tower);
    undermine(&copy, terrains[1], tower);
    site_damage total = {0};
    for (int tick = 1; tick <= (test_is_full() ? 900 : 330); tick++) {
        size_t size;
        void *bytes = save(&copy, &size);
        if (tick % 2 == 0) {
            yard_reset(&copy, NULL);
        }
        assert_ok(copy.world, vxp_world_load(copy.world, bytes, size));
        free(bytes);
        yard_step(place, 1);
        yard_step(&copy, 1);
        site_count(place, tick, &total);
        assert_that(site_hash(place) == site_hash(&copy), "the worlds differ after tick %d", tick);
    }
    assert_true(total.cracks > 0 && total.impacts > 0);
    vxp_world_destroy(copy.world);
}

/* Rubble that shifts on one structure has it analysed again and again. */
YARD_TEST(a_structure_that_keeps_changing_does_not_hold_up_another) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.stress_work = 20000;
    yard_reset(place, &desc);
    site_set_presets(place);
    const vxp_terrain busy = build_gallows(place, VXP_LOOSE_CRUMBLE), other = build_gallows(place, VXP_LOOSE_CRUMBLE);
    assert_ok(place->world, vxp_terrain_accept_as_built(place->world, busy));
    assert_ok(place->world, vxp_terrain_accept_as_built(place->world, other));
    site_box(place, other, (vxp_region){{64, 36, 8}, {25, 4, 6}}, BRICK);
    int cracks = 0;
    for (int tick = 0; tick < 200 && cracks == 0; tick++) {
        paint_at(place, busy, (vxp_vec3){1.0f, 2.0f, 1.0f}, (uint8_t)tick);
        cracks = site_run(place, 1).cracks;
    }
    assert_true(cracks > 0);
}

typedef struct scarce_memory {
    uint64_t seed;
    bool is_scarce;
    int blocks;
} scarce_memory;

static void *allocate_sometimes(void *user, size_t bytes) {
    scarce_memory *memory = user;
    const bool refuses = memory->is_scarce && test_random(&memory->seed) % 12 == 0;
    memory->blocks += !refuses;
    return refuses ? NULL : malloc(bytes);
}

static void release_counted(void *user, void *block) {
    ((scarce_memory *)user)->blocks--;
    free(block);
}

YARD_TEST(a_lack_of_memory_delays_a_crack_and_loses_nothing) {
    for (uint64_t seed = 1; seed <= 40; seed++) {
        scarce_memory memory = {.seed = seed};
        vxp_world_desc desc = vxp_world_desc_default();
        desc.allocate = allocate_sometimes;
        desc.release = release_counted;
        desc.user = &memory;
        yard_reset(place, &desc);
        site_set_presets(place);
        const vxp_terrain terrain = build_gallows(place, VXP_LOOSE_SPLIT);
        const uint64_t before = grid_info(place->world, terrain).solid_cells;
        memory.is_scarce = true;
        const site_damage scarce = site_run(place, 30);
        memory.is_scarce = false;
        const site_damage plenty = site_finish(place, 60);
        const uint64_t pieces = scarce.piece_cells + plenty.piece_cells;
        assert_true(pieces > (place->is_2d ? 150 : 900));
        assert_int_equal(grid_info(place->world, terrain).solid_cells + pieces + scarce.removed_cells +
                             plenty.removed_cells,
                         before);
        yard_reset(place, NULL);
        assert_int_equal(memory.blocks, 0);
    }
}

static void cracks_raise_dust_and_their_debris_goes_to_the_pool_that_the_terrain_names(void **state) {
    const yard place = {*state, false};
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = 4096;
    vxp_launch_desc debris = vxp_launch_desc_default();
    assert_ok(place.world, vxp_pool_create(place.world, &pool, &debris.pool));
    site_set_presets(&place);
    const vxp_terrain terrain = build_gallows(&place, VXP_LOOSE_CRUMBLE);
    assert_ok(place.world, vxp_terrain_set_debris(place.world, terrain, &debris));
    const vxp_dust_desc dust = vxp_dust_desc_default();
    assert_ok(place.world, vxp_pool_set_dust(place.world, debris.pool, &dust));
    size_t size;
    void *bytes = save(&place, &size);
    assert_ok(place.world, vxp_terrain_destroy(place.world, terrain));
    assert_ok(place.world, vxp_world_load(place.world, bytes, size));
    free(bytes);
    const site_damage damage = site_finish(&place, 60);
    yard_step(&place, 1);
    vxp_pool_stats stats;
    assert_ok(place.world, vxp_pool_get_stats_wait(place.world, debris.pool, &stats));
    assert_true(damage.removed_cells > 1000);
    assert_true(stats.sprites > 0);
    assert_int_equal(stats.live - stats.sprites, damage.removed_cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_cracks_without_a_strength_or_with_a_policy_of_staying),
        cmocka_unit_test(an_accepted_terrain_breaks_only_under_added_load),
        cmocka_unit_test(a_landscape_with_caves_stands_until_a_cave_is_widened),
        cmocka_unit_test(handed_over_pieces_all_reach_the_game),
        cmocka_unit_test(with_damage_off_stress_is_known_and_nothing_breaks),
        cmocka_unit_test(a_smaller_budget_takes_more_ticks_to_the_same_cells),
        cmocka_unit_test(a_client_that_replays_the_damage_has_the_same_world),
        cmocka_unit_test(a_save_at_any_tick_of_a_collapse_resumes_to_the_same_bits),
        cmocka_unit_test(a_structure_that_keeps_changing_does_not_hold_up_another),
        cmocka_unit_test(a_lack_of_memory_delays_a_crack_and_loses_nothing),
        gpu_test(cracks_raise_dust_and_their_debris_goes_to_the_pool_that_the_terrain_names),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
