/* The dust that edits and landings raise, and effects in a snapshot. */
#include "support/debris.h"

#define CELL 0.1f

static const vxp_cell blue = {20, 40, 220, 2};

static vxp_pool dust_pool(vxp_world *world, const vxp_dust_desc *dust, uint32_t capacity) {
    const vxp_pool_desc desc = test_pool_desc(capacity);
    const vxp_pool pool = test_pool(world, &desc);
    assert_ok(world, vxp_pool_set_dust(world, pool, dust));
    return pool;
}

static void box_edit(vxp_world *world, vxp_terrain terrain, vxp_edit_operation operation, vxp_vec3 center,
                     vxp_vec3 half_extents) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = operation;
    edit.shape = VXP_SHAPE_BOX;
    edit.position = center;
    edit.half_extents = half_extents;
    edit.cell = blue;
    assert_ok(world, vxp_terrain_edit(world, terrain, &edit, NULL, NULL));
}

/* Dust and cubes share the pool here. The block is blue to the right of x = 1.6. */
static void a_blast_raises_dust_in_the_colours_of_what_broke(void **state) {
    vxp_world *world = *state;
    const vxp_terrain block = test_terrain(world, (vxp_ivec3){32, 32, 32}, CELL);
    test_fill(world, block, (vxp_region){.size = {32, 32, 32}}, 1);
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.paleness = 0.0f;
    dust.amount = 6.0f;
    const vxp_pool pool = dust_pool(world, &dust, 4096);
    box_edit(world, block, VXP_EDIT_PAINT, (vxp_vec3){2.6f, 1.6f, 1.6f}, (vxp_vec3){1.0f, 2.0f, 2.0f});
    assert_int_equal(test_stats(world, pool).emitted, 0);

    vxp_explosion_desc blast = vxp_explosion_desc_default();
    blast.center = (vxp_vec3){1.6f, 1.6f, test_is_flat() ? 0.05f : 1.6f};
    blast.radius = 0.8f;
    vxp_launch_desc cubes = test_launch(pool);
    cubes.tag = 1;
    vxp_edit_report report;
    assert_ok(world, vxp_terrain_explode(world, block, &blast, &cubes, &report));
    const double side = (test_is_flat() ? sqrt(report.removed_cells) : cbrt(report.removed_cells)) * CELL / dust.size;
    const vxp_pool_stats stats = test_stats(world, pool);
    assert_near((double)stats.sprites, 6.0 * 4.0 * pow(side, test_is_flat() ? 1.0 : 2.0), 1.0);
    assert_int_equal(stats.live - stats.sprites, report.removed_cells);
    const test_particles all = test_read(world, pool);
    size_t blue_dust = 0;
    for (size_t i = 0; i < all.count; i++) {
        const vxp_particle *particle = &all.items[i];
        const vxp_vec3 at = particle->position;
        const vxp_cell expected = at.x > 1.6f ? blue : (vxp_cell){200, 100, 50, 1};
        assert_memory_equal(&particle->cell, &expected, sizeof expected);
        assert_between(test_length((vxp_vec3){at.x - 1.6f, at.y - 1.6f, at.z - blast.center.z}), 0.0, 0.801);
        assert_true(particle->tag == 1 ? particle->size < 0.101f : particle->size > 0.11f);
        blue_dust += particle->tag == 0 && at.x > 1.6f;
    }
    assert_near((double)blue_dust / (double)stats.sprites, 0.5, 0.08);
    free(all.items);
}

static void dust_comes_only_from_the_pools_mask_and_can_be_turned_off(void **state) {
    vxp_world *world = *state;
    const vxp_terrain coarse = test_terrain(world, (vxp_ivec3){8, 1, 2}, 1.0f);
    test_fill(world, coarse, (vxp_region){.size = {8, 1, 2}}, 1);
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.amount = 2.0f;
    dust.paleness = 1.0f;
    const vxp_pool pool = dust_pool(world, &dust, 256), small = dust_pool(world, &dust, 7);
    dust.style_desc.trail.size = -1.0f;
    assert_refused(world, vxp_pool_set_dust(world, pool, &dust), VXP_ERROR_ARGUMENT, "desc.style_desc.trail.size");
    const vxp_vec3 one_cell = {0.4f, 0.4f, 0.4f};
    box_edit(world, coarse, VXP_EDIT_CARVE, (vxp_vec3){0.5f, 0.5f, 0.5f}, one_cell);
    assert_near((double)test_stats(world, pool).sprites, 2.0 * 4.0 * 5.0 * 5.0, 1.0);
    assert_int_equal(test_stats(world, small).sprites, 7);
    const test_particles all = test_read(world, small);
    assert_true(abs(all.items[0].cell.r - all.items[0].cell.b) < 25 && all.items[0].cell.b > 180);
    free(all.items);

    const uint64_t emitted = test_stats(world, pool).emitted;
    assert_ok(world, vxp_pool_set_mask(world, pool, 2));
    box_edit(world, coarse, VXP_EDIT_CARVE, (vxp_vec3){1.5f, 0.5f, 0.5f}, one_cell);
    assert_ok(world, vxp_pool_set_mask(world, pool, 1));
    assert_ok(world, vxp_pool_set_dust(world, pool, NULL));
    box_edit(world, coarse, VXP_EDIT_CARVE, (vxp_vec3){2.5f, 0.5f, 0.5f}, one_cell);
    assert_int_equal(test_stats(world, pool).emitted, emitted);
    assert_int_equal(test_stats(world, small).emitted, 21);
}

/* A blue block of 1.2 units above the middle of a floor whose top is at y = 0.4. */
static vxp_terrain drop_block(vxp_world *world, float height) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){12, 12, test_is_flat() ? 1 : 12};
    desc.cell_size = CELL;
    desc.pose.position = (vxp_vec3){3.4f, 0.4f + height, test_is_flat() ? 0.0f : 3.4f};
    desc.is_dynamic = true;
    vxp_terrain block;
    assert_ok(world, vxp_terrain_create(world, &desc, &block));
    box_edit(world, block, VXP_EDIT_FILL, desc.pose.position, (vxp_vec3){2.0f, 2.0f, 2.0f});
    return block;
}

static void add_floor(vxp_world *world) {
    test_fill(world, test_terrain(world, (vxp_ivec3){80, 8, 80}, CELL), (vxp_region){.size = {80, 4, 80}}, 1);
}

static void a_hard_landing_throws_dust_out_from_under_the_body(void **state) {
    vxp_world *world = *state;
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.paleness = 0.0f;
    const vxp_pool pool = dust_pool(world, &dust, 1024);
    dust.landing_speed = 8.0f;
    const vxp_pool choosy = dust_pool(world, &dust, 1024);
    add_floor(world);
    const vxp_terrain block = drop_block(world, 2.0f);
    int ticks = 0;
    for (; ticks < 60 && test_stats(world, pool).emitted == 0; ticks++) {
        test_tick(world, 1);
    }
    assert_near(ticks * TICK, sqrt(2.0 * 2.0 / GRAVITY), 2.5 * TICK);
    const test_particles all = test_read(world, pool);
    assert_in_range(all.count, 10, 200);
    size_t to_the_right = 0;
    for (size_t i = 0; i < all.count; i++) {
        const vxp_particle *particle = &all.items[i];
        const float x = particle->position.x - 4.0f, z = test_is_flat() ? 0.0f : particle->position.z - 4.0f;
        assert_memory_equal(&particle->cell, &blue, sizeof blue);
        assert_between(particle->position.y, 0.4, 1.0);
        assert_between(fmaxf(fabsf(x), fabsf(z)), 0.0, 1.8);
        vxp_hit above;
        assert_ok(world, vxp_terrain_cast_ray(world, block, particle->position, (vxp_vec3){0.0f, 0.2f, 0.0f}, &above));
        assert_false(above.found);
        assert_true(x * particle->velocity.x + z * particle->velocity.z > 0.0f);
        to_the_right += x > 0.0f;
    }
    assert_near((double)to_the_right / (double)all.count, 0.5, 0.25);
    free(all.items);
    test_tick(world, 30);
    assert_int_equal(test_stats(world, choosy).emitted, 0);
    assert_int_equal(test_stats(world, pool).buried, 0);
}

static vxp_pool add_effects(vxp_world *world) {
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.style = 3;
    dust.amount = 1.5f;
    dust.size = 0.25f;
    dust.speed = (vxp_range){1.0f, 3.0f};
    dust.life = (vxp_range){0.2f, 0.6f};
    dust.paleness = 0.1f;
    dust.landing_speed = 2.5f;
    dust.style_desc.friction = 0.3f;
    dust.style_desc.restitution = 0.7f;
    dust.style_desc.death_count = 2;
    dust.style_desc.death = (vxp_children){1, 0.7f, {0.2f, 0.9f}, {2.0f, 3.0f}, 0.3f};
    dust.style_desc.trail_rate = 4.0f;
    dust.style_desc.trail = (vxp_children){2, 0.4f, {0.1f, 0.5f}, {1.0f, 4.0f}, 0.6f};
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = 2048;
    desc.key = 5;
    const vxp_pool pool = test_pool(world, &desc);
    const vxp_style_desc smoke = vxp_style_smoke();
    assert_ok(world, vxp_pool_set_dust(world, pool, &dust));
    assert_ok(world, vxp_pool_set_style(world, pool, 1, &smoke));
    add_floor(world);
    drop_block(world, 0.5f);
    drop_block(world, 4.0f);
    return pool;
}

/* The second block lands after the save, and the loaded world takes four ticks a step. */
static void a_loaded_world_raises_the_same_dust_at_any_frame_rate(void **state) {
    vxp_world *world = *state;
    const vxp_pool pool = add_effects(world);
    test_tick(world, 28);
    const uint64_t before = test_stats(world, pool).emitted;
    size_t size;
    assert_ok(world, vxp_world_save_wait(world, NULL, 0, &size));
    void *bytes = test_allocate(size, 1);
    assert_ok(world, vxp_world_save_wait(world, bytes, size, &size));
    test_tick(world, 48);

    const vxp_world_desc desc = test_gpu_world_desc();
    vxp_world *other = test_world(&desc);
    assert_ok(other, vxp_world_load(other, bytes, size));
    vxp_pool loaded;
    assert_ok(other, vxp_world_find_pool(other, 5, &loaded));
    for (int step = 0; step < 12; step++) {
        assert_ok(other, vxp_world_step(other, 4.0 * TICK));
    }
    assert_true(before > 0 && test_stats(world, pool).emitted > 5 * before);
    assert_int_equal(test_stats(other, loaded).sprites, test_stats(world, pool).sprites);
    assert_int_equal(test_hash(other, loaded), test_hash(world, pool));
    vxp_world_destroy(other);
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(a_blast_raises_dust_in_the_colours_of_what_broke),
        gpu_test(dust_comes_only_from_the_pools_mask_and_can_be_turned_off),
        tests_2d_and_3d(a_hard_landing_throws_dust_out_from_under_the_body),
        gpu_test(a_loaded_world_raises_the_same_dust_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
