/* Which cells a mesh gets. */
#include "voxels/grid.h"

static const vxp_vec3 zero = {0.0f, 0.0f, 0.0f};

static size_t count_cells(vxp_world *world, vxp_fill fill, vxp_voxelize_desc desc) {
    const dense_grid grid = voxelize(world, fill, desc);
    free(grid.cells);
    return grid.contents.list.count;
}

static void a_cube_fills_its_grid(void **state) {
    test_shape cube = {0};
    test_add_box(&cube, zero, (vxp_vec3){1.0f, 1.0f, 1.0f});
    const vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &cube), 8);
    assert_int_equal(count_cells(*state, VXP_FILL_SOLID, desc), 512);
    assert_int_equal(count_cells(*state, VXP_FILL_SHELL, desc), 296);
    test_shape_free(&cube);
}

static void a_moved_cube_keeps_six_faces(void **state) {
    test_shape cube = {0};
    test_add_box(&cube, (vxp_vec3){-6.7f, 0.0f, 1.2f}, (vxp_vec3){-5.7f, 1.0f, 2.2f});
    vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &cube), 128);
    desc.cell_size = 0.1f;
    for (int aligned = 0; aligned < 2; aligned++) {
        desc.aligned = aligned != 0;
        const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, desc);
        assert_size(grid, 10, 10, 10);
        assert_int_equal(grid.contents.list.count, 1000 - 512);
        assert_near(grid.contents.origin.x, -6.7, 1e-5);
        assert_exact_shell(&grid, &cube);
        free(grid.cells);
    }
    test_shape_free(&cube);
}

static void a_cube_with_a_triangle_missing_is_filled_and_does_not_leak(void **state) {
    for (uint32_t missing = 0; missing < 12; missing++) {
        test_shape shape = {0};
        test_add_box(&shape, (vxp_vec3){4.5f, 4.5f, 4.5f}, (vxp_vec3){13.5f, 13.5f, 13.5f});
        test_remove_triangle(&shape, missing);
        /* Two specks, of a cell each, leave room around the cube for a leak. */
        test_add_sphere(&shape, (vxp_vec3){0.5f, 0.5f, 0.5f}, 0.2f, 4);
        test_add_sphere(&shape, (vxp_vec3){17.5f, 17.5f, 17.5f}, 0.2f, 4);
        const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, on_unit_lattice(test_shape_mesh(*state, &shape)));
        for (size_t i = 1; i + 1 < grid.cell_count; i++) {
            const vxp_vec3 p = center_of(&grid, i);
            const float out = fmaxf(fabsf(p.x - 9.0f), fmaxf(fabsf(p.y - 9.0f), fabsf(p.z - 9.0f)));
            assert_that(out == 4.5f || (grid.cells[i].material != 0) == (out < 4.5f), "cell %zu is wrong", i);
        }
        free(grid.cells);
        test_shape_free(&shape);
    }
}

static void an_octahedron_on_cell_centres_has_no_empty_column(void **state) {
    test_shape shape = {0};
    for (int face = 0; face < 8; face++) {
        const vxp_vec3 x = {face & 1 ? 12.5f : 0.5f, 6.5f, 6.5f};
        const vxp_vec3 y = {6.5f, face & 2 ? 12.5f : 0.5f, 6.5f};
        const vxp_vec3 z = {6.5f, 6.5f, face & 4 ? 12.5f : 0.5f};
        const bool is_odd = ((face ^ face >> 1 ^ face >> 2) & 1) != 0;
        test_add_triangle(&shape, x, is_odd ? y : z, is_odd ? z : y);
    }
    const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, on_unit_lattice(test_shape_mesh(*state, &shape)));
    assert_size(grid, 13, 13, 13);
    for (size_t i = 0; i < grid.cell_count; i++) {
        const vxp_ivec3 p = place_of(&grid, i);
        const int steps = abs(p.x - 6) + abs(p.y - 6) + abs(p.z - 6);
        assert_that(steps == 7 || (grid.cells[i].material != 0) == (steps < 7), "cell %zu is wrong", i);
    }
    free(grid.cells);
    test_shape_free(&shape);
}

static void thin_parts_survive(void **state) {
    test_shape plate = {0};
    test_shape quad = {0};
    test_shape wire = {0};
    test_add_box(&plate, (vxp_vec3){0.0f, 3.1f, 0.0f}, (vxp_vec3){10.0f, 3.3f, 7.0f});
    test_add_sheet(&quad, zero, (vxp_vec3){10.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, 7.0f, 0.0f}, 1);
    test_add_box(&wire, (vxp_vec3){0.3f, 0.3f, 0.0f}, (vxp_vec3){0.3005f, 0.3005f, 70.0f});
    test_shape *const shapes[] = {&plate, &quad, &wire};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        const vxp_voxelize_desc desc = on_unit_lattice(test_shape_mesh(*state, shapes[i]));
        assert_int_equal(count_cells(*state, VXP_FILL_SHELL, desc), 70);
        assert_int_equal(count_cells(*state, VXP_FILL_SOLID, desc), 70);
        test_shape_free(shapes[i]);
    }
}

static vxp_vec3 random_near(uint64_t *seed, vxp_vec3 center, float reach) {
    const float x = test_random_range(seed, -reach, reach);
    const float y = test_random_range(seed, -reach, reach);
    return (vxp_vec3){center.x + x, center.y + y, center.z + test_random_range(seed, -reach, reach)};
}

static void the_shell_is_the_cells_that_triangles_touch(void **state) {
    uint64_t seed = 5;
    test_shape soup = {0};
    for (int i = 0; i < 403; i++) {
        const float sizes[] = {0.002f, 0.3f, 2.0f, 6.0f};
        const vxp_vec3 a = random_near(&seed, zero, 20.0f);
        const vxp_vec3 b = random_near(&seed, a, i < 3 ? 30.0f : sizes[i % 4]);
        test_add_triangle(&soup, a, b, random_near(&seed, a, i < 3 ? 30.0f : sizes[i / 4 % 4]));
    }
    const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, at_resolution(test_shape_mesh(*state, &soup), 75));
    assert_exact_shell(&grid, &soup);
    free(grid.cells);
    test_shape_free(&soup);
}

/* Off the shell, the solid of `mesh` is where `closed` winds around the cell's centre. */
static void assert_solid_of(vxp_world *world, const test_shape *mesh, const test_shape *closed) {
    const vxp_voxelize_desc desc = at_resolution(test_shape_mesh(world, mesh), 37);
    const dense_grid shell = voxelize(world, VXP_FILL_SHELL, desc);
    const dense_grid solid = voxelize(world, VXP_FILL_SOLID, desc);
    assert_true(solid.contents.list.count > shell.contents.list.count + 500);
    for (size_t i = 0; i < solid.cell_count; i++) {
        const bool expected = shell.cells[i].material != 0 || winding_number(closed, center_of(&solid, i)) > 0.5;
        const vxp_ivec3 p = place_of(&solid, i);
        assert_that((solid.cells[i].material != 0) == expected, "(%d, %d, %d) should be %d", p.x, p.y, p.z, expected);
    }
    free(shell.cells);
    free(solid.cells);
}

static void add_parts(test_shape *shape, bool mirror_the_second) {
    test_add_sphere(shape, zero, 1.0f, 9);
    const uint32_t second = shape->triangle_count;
    test_add_box(shape, (vxp_vec3){0.1f, -0.4f, -0.5f}, (vxp_vec3){1.9f, 0.45f, 0.3f});
    test_add_box(shape, (vxp_vec3){-2.1f, -0.6f, -0.5f}, (vxp_vec3){-1.3f, 0.45f, 0.7f});
    test_flip_triangles(shape, mirror_the_second ? second : shape->triangle_count);
}

static void overlapping_and_mirrored_parts_fill_as_their_union(void **state) {
    test_shape plain = {0};
    test_shape mirrored = {0};
    add_parts(&plain, false);
    add_parts(&mirrored, true);
    assert_solid_of(*state, &plain, &plain);
    assert_solid_of(*state, &mirrored, &plain);
    test_flip_triangles(&mirrored, 0);
    assert_solid_of(*state, &mirrored, &plain);
    test_shape_free(&plain);
    test_shape_free(&mirrored);
}

static void cells_in_line_with_several_holes_are_filled(void **state) {
    const vxp_vec3 x = {1.0f, 0.0f, 0.0f};
    const vxp_vec3 y = {0.0f, 1.0f, 0.0f};
    const vxp_vec3 z = {0.0f, 0.0f, 1.0f};
    const vxp_vec3 faces[6][3] = {{zero, z, y}, {x, y, z}, {zero, x, z}, {y, z, x}, {zero, y, x}, {z, x, y}};
    test_shape holed = {0};
    for (int face = 0; face < 6; face++) {
        test_add_sheet(&holed, faces[face][0], faces[face][1], faces[face][2], 5);
        if (face < 4) {
            /* The middle of its 25 quads. */
            const uint32_t middle = holed.triangle_count - 26;
            test_remove_triangle(&holed, middle);
            test_remove_triangle(&holed, middle + 1);
        }
    }
    const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, at_resolution(test_shape_mesh(*state, &holed), 40));
    for (int32_t i = 0; i < 38 * 38 * 38; i++) {
        assert_int_equal(cell_at(&grid, 1 + i % 38, 1 + i / 38 % 38, 1 + i / 38 / 38).material, 1);
    }
    free(grid.cells);
    test_shape_free(&holed);
}

static void open_sheets_enclose_nothing(void **state) {
    test_shape corner = {0};
    test_add_sheet(&corner, zero, (vxp_vec3){0.0f, 1.0f, 0.0f}, (vxp_vec3){0.0f, 0.0f, 1.0f}, 1);
    test_add_sheet(&corner, zero, (vxp_vec3){0.0f, 0.0f, 1.0f}, (vxp_vec3){1.0f, 0.0f, 0.0f}, 1);
    test_add_sheet(&corner, zero, (vxp_vec3){1.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, 1.0f, 0.0f}, 1);
    test_add_box(&corner, (vxp_vec3){0.75f, 0.75f, 0.75f}, (vxp_vec3){1.0f, 1.0f, 1.0f});
    assert_int_equal(count_cells(*state, VXP_FILL_SOLID, at_resolution(test_shape_mesh(*state, &corner), 20)),
                     20 * 20 * 20 - 19 * 19 * 19 + 5 * 5 * 5);
    test_shape_free(&corner);
}

static void a_cavity_stays_empty(void **state) {
    test_shape ball = {0};
    test_add_sphere(&ball, zero, 1.0f, 8);
    const uint32_t inner = ball.triangle_count;
    test_add_box(&ball, (vxp_vec3){-0.3f, -0.4f, -0.3f}, (vxp_vec3){0.4f, 0.3f, 0.35f});
    test_flip_triangles(&ball, inner);
    assert_solid_of(*state, &ball, &ball);
    test_shape_free(&ball);
}

static void degenerate_triangles_are_skipped(void **state) {
    test_shape shape = {0};
    const vxp_vec3 away = {50.0f, 60.0f, 70.0f};
    test_add_triangle(&shape, away, away, away);
    test_add_triangle(&shape, zero, away, zero);
    test_add_triangle(&shape, zero, (vxp_vec3){25.0f, 30.0f, 35.0f}, away);
    assert_int_equal(count_cells(*state, VXP_FILL_SOLID, at_resolution(test_shape_mesh(*state, &shape), 8)), 0);
    test_add_box(&shape, zero, (vxp_vec3){1.0f, 1.0f, 1.0f});
    assert_int_equal(count_cells(*state, VXP_FILL_SHELL, at_resolution(test_shape_mesh(*state, &shape), 8)), 296);
    test_shape_free(&shape);
}

static void any_scale_gives_the_same_cells(void **state) {
    const float sides[] = {1.0e-12f, 1.0e-4f, 1.0e9f};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        test_shape cube = {0};
        test_add_box(&cube, zero, (vxp_vec3){sides[i], sides[i], sides[i]});
        assert_int_equal(count_cells(*state, VXP_FILL_SOLID, at_resolution(test_shape_mesh(*state, &cube), 8)), 512);
        test_shape_free(&cube);
    }
}

static void a_mesh_of_several_batches_is_whole(void **state) {
    test_shape shape = {0};
    test_add_sphere(&shape, zero, 1.0f, 360);
    const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, at_resolution(test_shape_mesh(*state, &shape), 20));
    for (size_t i = 0; i < grid.cell_count; i++) {
        const vxp_vec3 p = center_of(&grid, i);
        const float nearest = hypotf(hypotf(fabsf(p.x) - 0.05f, fabsf(p.y) - 0.05f), fabsf(p.z) - 0.05f);
        assert_that(fabsf(nearest - 1.0f) < 0.002f || (grid.cells[i].material != 0) == (nearest < 1.0f),
                    "cell %zu is wrong", i);
    }
    free(grid.cells);
    test_shape_free(&shape);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(a_cube_fills_its_grid),
        gpu_test(a_moved_cube_keeps_six_faces),
        gpu_test(a_cube_with_a_triangle_missing_is_filled_and_does_not_leak),
        gpu_test(an_octahedron_on_cell_centres_has_no_empty_column),
        gpu_test(thin_parts_survive),
        gpu_test(the_shell_is_the_cells_that_triangles_touch),
        gpu_test(overlapping_and_mirrored_parts_fill_as_their_union),
        gpu_test(cells_in_line_with_several_holes_are_filled),
        gpu_test(open_sheets_enclose_nothing),
        gpu_test(a_cavity_stays_empty),
        gpu_test(degenerate_triangles_are_skipped),
        gpu_test(any_scale_gives_the_same_cells),
        gpu_test(a_mesh_of_several_batches_is_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
