/* Where an edit's cells go when it has a pool to throw them into. */
#include "terrain/model.h"

/* A tower on a floor, and a thin mast beside it. Each cell's colour is its place. */
static model make_tower(vxp_world *world, int32_t depth, vxp_loose_policy loose) {
    vxp_terrain_desc desc = moved_desc(sized_desc(40, 40, depth));
    desc.loose = loose;
    desc.min_piece_cells = 40;
    model grid = model_create(world, desc);
    for (size_t i = 0; i < grid.count; i++) {
        const vxp_ivec3 at = model_place(&grid, i);
        const bool is_solid = at.y < 3 || (at.x >= 14 && at.x < 20) || (at.x == 22 && at.y < 24 && at.z == 0);
        grid.cells[i] = is_solid ? (vxp_cell){(uint8_t)at.x, (uint8_t)at.y, (uint8_t)at.z, 1} : air;
    }
    model_upload(&grid);
    return grid;
}

/* Strikes the particles from the model. Each must sit in its own cell, and no cell may have two. */
static void strike_particles(const model *grid, vxp_pool pool, size_t expected) {
    vxp_particle *particles = test_allocate(grid->count, sizeof *particles);
    size_t count;
    assert_ok(grid->world, vxp_pool_read_wait(grid->world, pool, particles, grid->count, &count));
    assert_int_equal(count, expected);
    for (size_t i = 0; i < count; i++) {
        const vxp_cell color = particles[i].cell;
        const vxp_vec3 middle = {(float)color.r + 0.5f, (float)color.g + 0.5f, (float)color.b + 0.5f};
        assert_near(distance_between(model_to_cells(grid, particles[i].position), middle), 0.0, 1.0e-3);
        vxp_cell *cell = model_cell(grid, (vxp_ivec3){color.r, color.g, color.b});
        assert_that(cell != NULL && cell->material != 0, "a particle has no cell of its own");
        *cell = air;
    }
    free(particles);
}

static void every_cell_is_accounted_for(void **state) {
    vxp_world *world = *state;
    for (int variant = 0; variant < 4; variant++) {
        const bool hands_over = variant >= 2;
        model grid = make_tower(world, variant % 2 == 0 ? 1 : 5, hands_over ? VXP_LOOSE_HAND_OVER : VXP_LOOSE_CRUMBLE);
        const uint64_t before = model_count_solid(&grid);
        vxp_pool_desc pool = vxp_pool_desc_default();
        pool.capacity = hands_over ? 50 : 4096;
        pool.overflow = VXP_OVERFLOW_DROP;
        vxp_launch_desc debris = vxp_launch_desc_default();
        assert_ok(world, vxp_pool_create(world, &pool, &debris.pool));
        vxp_explosion_desc blast = vxp_explosion_desc_default();
        blast.center = model_to_world(&grid, (vxp_vec3){18.0f, 12.0f, 2.0f});
        blast.radius = 6.0f * grid.desc.cell_size;
        vxp_edit_report report;
        assert_ok(world, vxp_terrain_explode(world, grid.terrain, &blast, &debris, &report));

        vxp_pool_stats stats;
        vxp_terrain_info info;
        assert_ok(world, vxp_pool_get_stats_wait(world, debris.pool, &stats));
        assert_ok(world, vxp_terrain_get_info(world, grid.terrain, &info));
        assert_int_equal(before, info.solid_cells + report.piece_cells + stats.live + stats.dropped);
        assert_true(report.crumbled_cells > 0 && report.piece_count == hands_over && (stats.dropped > 0) == hands_over);
        strike_particles(&grid, debris.pool, stats.live);
        if (!hands_over) {
            model_check(&grid);
        }
        assert_ok(world, vxp_pool_destroy(world, debris.pool));
        model_destroy(&grid);
    }
}

static void terrain_can_be_edited_and_saved_after_the_context_is_lost(void **state) {
    vxp_world *world = *state;
    model grid = make_tower(world, 5, VXP_LOOSE_STAY);
    assert_ok(world, vxp_world_flush(world));
    assert_ok(world, vxp_world_lose_context(world));
    model_set_box(&grid, (vxp_region){{1, 9, 1}, {4, 4, 4}}, rock);
    static uint8_t bytes[1 << 16];
    size_t size;
    assert_ok(world, vxp_terrain_save(world, grid.terrain, bytes, sizeof bytes, &size));
    assert_ok(world, vxp_terrain_load(world, bytes, size, &grid.terrain));
    model_check(&grid);
    model_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_cell_is_accounted_for),
        gpu_test(terrain_can_be_edited_and_saved_after_the_context_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
