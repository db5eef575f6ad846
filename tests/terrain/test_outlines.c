#include "terrain/model.h"

typedef struct traced {
    const vxp_outline *lines;
    size_t count;
} traced;

static traced trace(const model *grid, vxp_region region, float tolerance) {
    traced result;
    assert_ok(grid->world, vxp_terrain_trace_outlines(grid->world, grid->terrain, region,
                                                      tolerance * grid->desc.cell_size, &result.lines, &result.count));
    return result;
}

/* Sums over all segments, in cells. By the shoelace formula, lines that close up add up to the area on their left. */
typedef struct totals {
    double area, length;
    size_t segments;
} totals;

static void add_up(const model *grid, traced found, totals *sum) {
    for (size_t i = 0; i < found.count; i++) {
        const vxp_outline line = found.lines[i];
        assert_true(line.count >= (line.is_loop ? 4u : 2u));
        for (size_t j = 0; j < line.count - !line.is_loop; j++) {
            const vxp_vec3 a = model_to_cells(grid, line.points[j]);
            const vxp_vec3 b = model_to_cells(grid, line.points[j + 1 < line.count ? j + 1 : 0]);
            sum->area += ((double)a.x * b.y - (double)b.x * a.y) / 2.0;
            sum->length += distance_between(a, b);
            sum->segments++;
        }
    }
}

static double count_edges(const model *grid) {
    double edges = 0.0;
    for (int32_t y = 0; y <= grid->desc.size.y; y++) {
        for (int32_t x = 0; x <= grid->desc.size.x; x++) {
            const bool is_solid = model_is_solid(grid, (vxp_ivec3){x, y, 0});
            edges += is_solid != model_is_solid(grid, (vxp_ivec3){x - 1, y, 0});
            edges += is_solid != model_is_solid(grid, (vxp_ivec3){x, y - 1, 0});
        }
    }
    return edges;
}

static void exact_outlines_of_tiles_add_up_to_the_cells(void **state) {
    for (uint64_t seed = 0; seed < 4; seed++) {
        uint64_t random = seed;
        vxp_terrain_desc desc = sized_desc(90, 60, 1);
        desc.border = seed & 1 ? VXP_BORDER_SOLID : VXP_BORDER_OPEN;
        model grid = model_create(*state, seed & 2 ? moved_desc(desc) : desc);
        for (size_t i = 0; i < grid.count; i++) {
            grid.cells[i] = test_random(&random) % 2 == 0 ? rock : air;
        }
        model_add_blobs(&grid, &random, 5);
        totals sum = {0};
        for (int32_t tile = 0; tile < 9; tile++) {
            add_up(&grid, trace(&grid, (vxp_region){{tile % 3 * 30, tile / 3 * 20, 0}, {30, 20, 1}}, 0.0f), &sum);
        }
        assert_near(sum.area, (double)model_count_solid(&grid) - (seed & 1 ? 90.0 * 60.0 : 0.0), 0.1);
        assert_near(sum.length, count_edges(&grid), 0.1);
        model_destroy(&grid);
    }
}

static void a_simplified_disc_stays_within_the_tolerance(void **state) {
    model grid = model_create(*state, sized_desc(100, 100, 1));
    const vxp_region all = {.size = grid.desc.size};
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = VXP_EDIT_FILL;
    edit.position = (vxp_vec3){50.0f, 50.0f, 0.0f};
    edit.radius = 40.0f;
    assert_ok(grid.world, vxp_terrain_edit(grid.world, grid.terrain, &edit, NULL, NULL));
    vxp_vec3 exact[400];
    const traced fine = trace(&grid, all, 0.0f);
    assert_that(fine.count == 1 && fine.lines[0].count < COUNT_OF(exact), "expected one loop");
    const size_t exact_count = fine.lines[0].count;
    memcpy(exact, fine.lines[0].points, exact_count * sizeof exact[0]);

    const vxp_outline coarse = trace(&grid, all, 1.0f).lines[0];
    assert_true(coarse.is_loop && coarse.count < exact_count / 5);
    for (size_t i = 0; i < exact_count; i++) {
        float nearest = INFINITY;
        for (size_t j = 0; j < coarse.count; j++) {
            nearest =
                fminf(nearest, distance_to_segment(exact[i], coarse.points[j], coarse.points[(j + 1) % coarse.count]));
        }
        assert_between(nearest, 0.0, 1.0001);
    }
    model_destroy(&grid);
}

/* Long enough to be split near the middle. Every corner is needed at this tolerance, so none may be lost. */
static void a_comb_keeps_all_its_teeth(void **state) {
    model grid = model_create(*state, sized_desc(1201, 12, 1));
    for (size_t i = 0; i < grid.count; i++) {
        const vxp_ivec3 at = model_place(&grid, i);
        grid.cells[i] = at.y < 3 || at.x % 2 == 0 ? rock : air;
    }
    model_upload(&grid);
    const traced found = trace(&grid, (vxp_region){.size = grid.desc.size}, 0.5f);
    assert_true(found.count == 1 && found.lines[0].count == (size_t)4 * 601);
    totals sum = {0};
    add_up(&grid, found, &sum);
    assert_near(sum.area, (double)model_count_solid(&grid), 0.1);
    model_destroy(&grid);
}

static void a_lone_cell_keeps_its_square_and_a_floor_is_one_segment(void **state) {
    model grid = model_create(*state, sized_desc(40, 20, 1));
    model_set_box(&grid, (vxp_region){{0, 0, 0}, {40, 5, 1}}, rock);
    model_set_box(&grid, (vxp_region){{15, 9, 0}, {1, 1, 1}}, rock);
    const traced found = trace(&grid, (vxp_region){{10, 2, 0}, {10, 10, 1}}, 50.0f);
    assert_that(found.count == 2, "expected two lines, not %zu", found.count);
    assert_true(!found.lines[0].is_loop && found.lines[0].count == 2);
    assert_near(distance_between(found.lines[0].points[0], (vxp_vec3){20.0f, 5.0f, 0.0f}), 0.0, 0.0);
    assert_near(distance_between(found.lines[0].points[1], (vxp_vec3){10.0f, 5.0f, 0.0f}), 0.0, 0.0);
    assert_true(found.lines[1].is_loop && found.lines[1].count == 4);
    assert_int_equal(trace(&grid, (vxp_region){0}, 1.0f).count, 0);
    model_destroy(&grid);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cpu_test(exact_outlines_of_tiles_add_up_to_the_cells),
        cpu_test(a_simplified_disc_stays_within_the_tolerance),
        cpu_test(a_comb_keeps_all_its_teeth),
        cpu_test(a_lone_cell_keeps_its_square_and_a_floor_is_one_segment),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
