#include "field/oracle.h"

#define ROUNDING 1.0e-3

static void the_default_band_is_exact_on_caves(void **state) {
    const mask flat = mask_create(301, 203, 1);
    const mask deep = mask_create(75, 50, 61);
    mask_fill_with_caves(&flat, 40.0f, 1);
    mask_fill_with_caves(&deep, 14.0f, 2);
    assert_between(worst_error_of(*state, &flat, VXP_DISTANCE_AUTO), 0.0, ROUNDING);
    assert_between(worst_error_of(*state, &deep, VXP_DISTANCE_AUTO), 0.0, ROUNDING);
    assert_between(worst_error_of(*state, &deep, 2.5f), 0.0, ROUNDING);
    free(flat.cells);
    free(deep.cells);
}

static void longer_fields_are_close_on_caves(void **state) {
    double worst_2d = 0.0;
    double worst_3d = 0.0;
    for (uint64_t seed = 0; seed < (test_is_full() ? 12 : 2); seed++) {
        const mask flat = mask_create(900, 701, 1);
        const mask deep = mask_create(130, 97, 110);
        mask_fill_with_caves(&flat, 60.0f + 20.0f * (float)seed, seed);
        mask_fill_with_caves(&deep, 25.0f + 3.0f * (float)seed, seed);
        worst_2d = fmax(worst_2d, worst_error_of(*state, &flat, seed % 2 == 0 ? VXP_DISTANCE_FULL : 70.0f));
        worst_3d = fmax(worst_3d, worst_error_of(*state, &deep, seed % 2 == 0 ? VXP_DISTANCE_FULL : 20.0f));
        free(flat.cells);
        free(deep.cells);
    }
    print_message("worst error on caves: %.3f cells in 2D, %.3f in 3D\n", worst_2d, worst_3d);
    assert_between(worst_2d, 0.0, 0.75);
    assert_between(worst_3d, 0.0, 1.0);
}

static double worst_on_scattered_cells(vxp_world *world, vxp_ivec3 size, int masks) {
    const mask cells = mask_create(size.x, size.y, size.z);
    const vxp_terrain terrain = mask_terrain(world, &cells, VXP_DISTANCE_FULL);
    uint64_t seed = 5;
    double worst = 0.0;
    for (int round = 0; round < masks; round++) {
        memset(cells.cells, 0, cells.count * sizeof *cells.cells);
        for (uint32_t left = 3 + test_random(&seed) % 57; left > 0; left--) {
            cells.cells[test_random(&seed) % cells.count].material = 1;
        }
        assert_ok(world, vxp_terrain_write(world, terrain, (vxp_region){.size = size}, cells.cells));
        float *field = read_field(world, terrain);
        worst = fmax(worst, worst_field_error(&cells, field, INFINITY));
        free(field);
    }
    free(cells.cells);
    return worst;
}

static void scattered_cells_stay_close(void **state) {
    const int masks = test_is_full() ? 1000 : 60;
    const double worst_2d = worst_on_scattered_cells(*state, (vxp_ivec3){128, 128, 1}, masks);
    const double worst_3d = worst_on_scattered_cells(*state, (vxp_ivec3){48, 48, 48}, test_is_full() ? masks : 15);
    print_message("worst error on scattered cells: %.3f cells in 2D, %.3f in 3D\n", worst_2d, worst_3d);
    assert_between(worst_2d, 0.0, 0.75);
    assert_between(worst_3d, 0.0, 2.0);
}

/* Hairs that grow from the rim of a round hollow, with tips nearly as far from its middle as each other. */
static void grow_hairs(const mask *cells, float middle_x, float middle_y, float radius, uint64_t *seed) {
    for (uint32_t left = 4 + test_random(seed) % 30; left > 0; left--) {
        const float angle = test_random_range(seed, 0.0f, 6.2832f);
        const float tip = radius + test_random_range(seed, 0.0f, 1.5f);
        for (uint32_t length = test_random(seed) % 6 + 1; length > 0; length--) {
            const float reach = tip + (float)(length - 1);
            mask_set(cells, (int32_t)(middle_x + reach * cosf(angle)), (int32_t)(middle_y + reach * sinf(angle)), 0);
        }
    }
}

static void thin_and_ragged_shapes_stay_within_three_quarters_of_a_cell(void **state) {
    enum { PITCH = 101, HOLLOWS = 6 };
    const mask cells = mask_create(PITCH * HOLLOWS, PITCH * HOLLOWS, 1);
    uint64_t seed = 7;
    double worst = 0.0;
    for (int round = 0; round < (test_is_full() ? 200 : 8); round++) {
        memset(cells.cells, 0, cells.count * sizeof *cells.cells);
        for (int i = 0; i < HOLLOWS * HOLLOWS; i++) {
            const int row = i / HOLLOWS;
            grow_hairs(&cells, ((float)(i % HOLLOWS) + 0.5f) * PITCH, ((float)row + 0.5f) * PITCH,
                       test_random_range(&seed, 16.0f, 42.0f), &seed);
        }
        /* Every other mask is the same with solid and empty exchanged. */
        for (size_t i = 0; round % 2 == 1 && i < cells.count; i++) {
            cells.cells[i].material = cells.cells[i].material == 0;
        }
        worst = fmax(worst, worst_error_of(*state, &cells, round % 4 < 2 ? VXP_DISTANCE_FULL : 60.0f));
    }
    print_message("worst error on thin and ragged shapes: %.3f cells\n", worst);
    assert_between(worst, 0.0, 0.75);
    free(cells.cells);
}

static void one_far_corner_reaches_the_other(void **state) {
    const mask cells = mask_create(64, 64, 1);
    mask_set(&cells, 63, 63, 0);
    float *field = read_field(*state, mask_terrain(*state, &cells, VXP_DISTANCE_FULL));
    assert_near(field[0], 89.095 - 0.5, ROUNDING);
    assert_near(field[cells.count - 1], -0.5, ROUNDING);
    assert_between(worst_field_error(&cells, field, INFINITY), 0.0, ROUNDING);
    free(field);
    free(cells.cells);
}

/* With one solid cell every distance must be exact, which also shows that nothing wraps round an edge. */
static void one_cell_in_odd_shapes(void **state) {
    const vxp_ivec3 sizes[] = {{64, 64, 1},  {37, 5, 1}, {5, 37, 1}, {1, 33, 1},
                               {3840, 2, 1}, {1, 1, 1},  {3, 70, 2}, {1, 1, 40}};
    for (size_t i = 0; i < COUNT_OF(sizes) * 2; i++) {
        const vxp_ivec3 size = sizes[i / 2];
        const mask cells = mask_create(size.x, size.y, size.z);
        cells.cells[i % 2 == 0 ? 0 : cells.count - 1].material = 1;
        assert_between(worst_error_of(*state, &cells, VXP_DISTANCE_FULL), 0.0, ROUNDING);
        assert_between(worst_error_of(*state, &cells, VXP_DISTANCE_AUTO), 0.0, ROUNDING);
        free(cells.cells);
    }
}

static void with_no_surface_the_field_is_at_its_limit(void **state) {
    const mask cells = mask_create(70, 40, 1);
    for (int solid = 0; solid < 2; solid++) {
        memset(cells.cells, solid, cells.count * sizeof *cells.cells);
        float *field = read_field(*state, mask_terrain(*state, &cells, 50.0f));
        for (size_t i = 0; i < cells.count; i++) {
            assert_near(field[i], solid ? -50.0 : 50.0, 0.0);
        }
        free(field);
    }
    free(cells.cells);
}

static void the_border_is_no_surface(void **state) {
    const mask cells = mask_create(100, 60, 1);
    for (int32_t i = 0; i < 40 * 60; i++) {
        mask_set(&cells, i % 40, i / 40, 0);
    }
    float *field = read_field(*state, mask_terrain(*state, &cells, VXP_DISTANCE_FULL));
    assert_near(field[0], -39.5, 0.1);
    assert_near(field[99], 59.5, 0.1);
    assert_between(worst_field_error(&cells, field, INFINITY), 0.0, 0.75);
    free(field);
    free(cells.cells);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(the_default_band_is_exact_on_caves),
        gpu_test(longer_fields_are_close_on_caves),
        gpu_test(scattered_cells_stay_close),
        gpu_test(thin_and_ragged_shapes_stay_within_three_quarters_of_a_cell),
        gpu_test(one_far_corner_reaches_the_other),
        gpu_test(one_cell_in_odd_shapes),
        gpu_test(with_no_surface_the_field_is_at_its_limit),
        gpu_test(the_border_is_no_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
