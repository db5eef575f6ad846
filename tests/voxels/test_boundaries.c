/* Faces that lie between cells, and sheets that only seem to enclose something. */
#include "support/files.h"
#include "voxels/grid.h"

#include <voxphys/io.h>

enum { SIDE = 11 };

static bool art[SIDE][SIDE][SIDE];

static bool is_set(const int cell[3]) {
    for (int axis = 0; axis < 3; axis++) {
        if (cell[axis] < 0 || cell[axis] >= SIDE) {
            return false;
        }
    }
    return art[cell[0]][cell[1]][cell[2]];
}

/* In cells of 1/16 and away from the origin, rounded to three decimals as an exporter might. */
static vxp_vec3 exported(const int corner[3]) {
    float place[3];
    for (int axis = 0; axis < 3; axis++) {
        place[axis] = (float)(round(1000.0 * (corner[axis] / 16.0 - 0.3137 * (axis + 1))) / 1000.0);
    }
    return (vxp_vec3){place[0], place[1], place[2]};
}

static void add_face(test_shape *shape, const int cell[3], int axis, int side) {
    vxp_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        int corner[3] = {cell[0], cell[1], cell[2]};
        corner[axis] += side;
        corner[(axis + 2 - side) % 3] += i == 1 || i == 2;
        corner[(axis + 1 + side) % 3] += i >= 2;
        corners[i] = exported(corner);
    }
    test_add_triangle(shape, corners[0], corners[1], corners[2]);
    test_add_triangle(shape, corners[0], corners[2], corners[3]);
}

static test_shape mesh_of_art(void) {
    test_shape shape = {0};
    for (int i = 0; i < SIDE * SIDE * SIDE * 6; i++) {
        const int cell[3] = {i / 6 % SIDE, i / 6 / SIDE % SIDE, i / 6 / SIDE / SIDE}, axis = i % 3, side = i / 3 % 2;
        int next[3] = {cell[0], cell[1], cell[2]};
        next[axis] += 2 * side - 1;
        if (is_set(cell) && !is_set(next)) {
            add_face(&shape, cell, axis, side);
        }
    }
    return shape;
}

static void a_mesh_made_from_voxels_converts_back_exactly(void **state) {
    uint64_t seed = 9;
    for (int variant = 0; variant < 4; variant++) {
        for (int i = 0; i < SIDE * SIDE * SIDE; i++) {
            art[i % SIDE][i / SIDE % SIDE][i / SIDE / SIDE] = test_random(&seed) % 10 < (variant < 2 ? 4u : 9u);
        }
        test_shape shape = mesh_of_art();
        vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &shape), SIDE);
        const bool is_mirrored = variant % 2 != 0;
        desc.transform[0] = is_mirrored ? -1.0f : 1.0f;
        const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, desc);
        assert_size(grid, SIDE, SIDE, SIDE);
        for (size_t i = 0; i < grid.cell_count; i++) {
            const vxp_ivec3 p = place_of(&grid, i);
            assert_that((grid.cells[i].material != 0) == art[is_mirrored ? SIDE - 1 - p.x : p.x][p.y][p.z],
                        "(%d, %d, %d) of variant %d is wrong", p.x, p.y, p.z, variant);
        }
        free(grid.cells);
        test_shape_free(&shape);
    }
}

static void a_merged_face_does_not_spill_around_an_inner_corner(void **state) {
    /* An L of 20 cells, as a fan about its inner corner. The last triangle is a sliver that closes a T-junction. */
    const vxp_vec3 outline[] = {{6, 2, 1}, {2, 2, 1}, {2, 6, 1}, {0, 6, 1}, {0, 0, 1}, {6, 0, 1}};
    test_shape shape = {0};
    for (int i = 2; i < 6; i++) {
        test_add_triangle(&shape, outline[1], outline[i], outline[(i + 1) % 6]);
    }
    test_add_triangle(&shape, outline[1], (vxp_vec3){2.001f, 4, 1.001f}, outline[2]);
    test_add_box(&shape, (vxp_vec3){7, 0, 0}, (vxp_vec3){8, 1, 3});
    const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, on_unit_lattice(test_shape_mesh(*state, &shape)));
    assert_int_equal(grid.contents.list.count, 20 + 3);
    for (int32_t i = 0; i < 36; i++) {
        assert_int_equal(cell_at(&grid, i % 6, i / 6, 0).material, i % 6 < 2 || i / 6 < 2);
    }
    free(grid.cells);
    test_shape_free(&shape);
}

static void a_real_voxel_mesh_gives_its_twin(void **state) {
    vxp_mesh_file file;
    vxp_voxel_list twin;
    assert_done(vxp_mesh_file_load(test_data_path("artists/bench/obj_bench1.fbx"), &file, &test_error));
    assert_done(vxp_vox_load(test_data_path("artists/bench/obj_bench1.vox"), &twin, &test_error));
    const dense_grid grid = voxelize(*state, VXP_FILL_SOLID, at_resolution(test_mesh(*state, &file.desc), 15));
    assert_size(grid, twin.size.x, twin.size.y, twin.size.z);
    assert_int_equal(grid.contents.list.count, twin.count);
    for (const vxp_voxel *voxel = twin.voxels; voxel < twin.voxels + twin.count; voxel++) {
        /* The mesh was exported facing the other way. */
        const vxp_cell cell = cell_at(&grid, twin.size.x - 1 - voxel->x, voxel->y, twin.size.z - 1 - voxel->z);
        assert_memory_equal(&cell, &voxel->cell, sizeof cell);
    }
    free(grid.cells);
    vxp_vox_free(&twin);
    vxp_mesh_file_free(&file);
}

/* A strip around a circle of radius 1, which turns about its own middle by `twist` radians on the way. */
static vxp_vec3 on_band(int axis, double share, double across, double twist) {
    const double angle = 2.0 * TEST_PI * share, radius = 1.0 + across * sin(twist * share);
    float place[3];
    place[axis] = (float)(across * cos(twist * share));
    place[(axis + 1) % 3] = (float)(radius * cos(angle));
    place[(axis + 2) % 3] = (float)(radius * sin(angle));
    return (vxp_vec3){place[0], place[1], place[2]};
}

/* How many times larger the solid is than the shell. */
static double growth_of_band(vxp_world *world, int axis, double width, double twist) {
    test_shape shape = {0};
    for (int i = 0; i < 40; i++) {
        const vxp_vec3 a = on_band(axis, i / 40.0, -width / 2, twist),
                       b = on_band(axis, (i + 1) / 40.0, -width / 2, twist);
        const vxp_vec3 c = on_band(axis, (i + 1) / 40.0, width / 2, twist),
                       d = on_band(axis, i / 40.0, width / 2, twist);
        test_add_triangle(&shape, a, b, c);
        test_add_triangle(&shape, a, c, d);
    }
    const vxp_voxelize_desc desc = at_resolution(test_shape_mesh(world, &shape), 40);
    const dense_grid shell = voxelize(world, VXP_FILL_SHELL, desc), solid = voxelize(world, VXP_FILL_SOLID, desc);
    free(shell.cells);
    free(solid.cells);
    test_shape_free(&shape);
    return (double)solid.contents.list.count / (double)shell.contents.list.count;
}

static void a_ring_stays_empty_and_a_tube_is_filled(void **state) {
    for (int axis = 0; axis < 3; axis++) {
        assert_between(growth_of_band(*state, axis, 0.6, axis * TEST_PI), 1.0, 1.05);
        assert_between(growth_of_band(*state, axis, 2.0, 0.0), 7.0, 10.0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(a_mesh_made_from_voxels_converts_back_exactly),
        gpu_test(a_merged_face_does_not_spill_around_an_inner_corner),
        gpu_test(a_real_voxel_mesh_gives_its_twin),
        gpu_test(a_ring_stays_empty_and_a_tube_is_filled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
