/* The ways in and out: streams, ranges and transforms, capacity, large grids, lists and reads. */
#include "voxels/grid.h"

static const vxp_vec3 zero = {0.0f, 0.0f, 0.0f};

static vxp_voxels_contents run(vxp_world *world, vxp_voxels voxels, vxp_voxelize_desc desc) {
    vxp_voxels_contents contents;
    assert_ok(world, vxp_voxels_voxelize(world, voxels, &desc));
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &contents));
    return contents;
}

static void assert_same_cells(const dense_grid *expected, dense_grid actual) {
    assert_size(actual, expected->size.x, expected->size.y, expected->size.z);
    assert_memory_equal(actual.cells, expected->cells, expected->cell_count * sizeof(vxp_cell));
    free(actual.cells);
}

static void every_layout_and_triangle_order_gives_the_same_voxels(void **state) {
    test_shape ball = {0};
    test_add_sphere(&ball, zero, 1.0f, 9);
    vxp_mesh_desc desc = test_shape_desc(&ball);
    desc.colors.data = ball.positions;
    desc.color_format = VXP_COLOR_RGB_FLOAT;
    const dense_grid expected = voxelize(*state, VXP_FILL_SOLID, at_resolution(test_mesh(*state, &desc), 21));

    enum { CORNERS = 9 * 9 * 6 };
    float spread[CORNERS][5] = {{0}};
    uint16_t backwards[CORNERS + 1] = {0};
    for (int i = 0; i < CORNERS; i++) {
        memcpy(&spread[i][1], &ball.positions[ball.triangles[i / 3][i % 3]], sizeof(vxp_vec3));
        backwards[1 + i] = (uint16_t)(CORNERS - 3 - i / 3 * 3 + i % 3);
    }
    const vxp_stream vertices[] = {{spread, 0, 4, 20}, {NULL, test_gl_buffer(spread, sizeof spread), 4, 20}};
    const vxp_stream indices[] = {{0}, {backwards, 0, 2, 0}, {NULL, test_gl_buffer(backwards, sizeof backwards), 2, 0}};
    desc.vertex_count = CORNERS;
    desc.uvs = (vxp_stream){0};
    desc.index_format = VXP_INDEX_U16;
    for (int i = 0; i < 6; i++) {
        desc.positions = desc.colors = vertices[i % 2];
        desc.indices = indices[i / 2];
        assert_same_cells(&expected, voxelize(*state, VXP_FILL_SOLID, at_resolution(test_mesh(*state, &desc), 21)));
    }
    free(expected.cells);
    test_shape_free(&ball);
}

static void bad_triangles_in_gl_buffers_are_skipped_and_counted(void **state) {
    test_shape shape = {0};
    test_add_box(&shape, zero, (vxp_vec3){1.0f, 1.0f, 1.0f});
    test_add_triangle(&shape, zero, (vxp_vec3){9.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, NAN, 0.0f});
    test_add_triangle(&shape, (vxp_vec3){0.0f, 0.0f, -INFINITY}, zero, (vxp_vec3){9.0f, 0.0f, 0.0f});
    test_add_triangle(&shape, zero, (vxp_vec3){9.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, 9.0f, 0.0f});
    shape.triangles[14][1] = shape.vertex_count;
    vxp_mesh_desc desc = test_shape_desc(&shape);
    desc.positions = (vxp_stream){.gl_buffer = test_gl_buffer(shape.positions, shape.vertex_count * sizeof(vxp_vec3))};
    desc.indices = (vxp_stream){.gl_buffer = test_gl_buffer(shape.triangles, 15 * sizeof *shape.triangles)};
    const vxp_voxelize_desc job = at_resolution(test_mesh(*state, &desc), 8);
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SOLID, 8, 512);
    for (int again = 0; again < 2; again++) {
        const vxp_voxels_contents contents = run(*state, voxels, job);
        assert_int_equal(contents.list.count, 512);
        assert_int_equal(contents.skipped_triangles, 3);
    }
    glDeleteBuffers(1, &desc.indices.gl_buffer);
    assert_refused(*state, vxp_voxels_voxelize(*state, voxels, &job), VXP_ERROR_ARGUMENT, "index stream");
    test_shape_free(&shape);
}

static void a_range_and_a_transform_pick_and_place_one_part(void **state) {
    test_shape shape = {0};
    test_add_sphere(&shape, zero, 50.0f, 4);
    test_add_box(&shape, (vxp_vec3){1.0f, 0.0f, 0.0f}, (vxp_vec3){4.0f, 1.0f, 2.0f});
    test_add_sphere(&shape, zero, 60.0f, 4);
    vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &shape), 6);
    const float turn_and_double[16] = {0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 20, 30, 1};
    memcpy(desc.transform, turn_and_double, sizeof turn_and_double);
    desc.first_triangle = 32;
    desc.triangle_count = 12;
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SOLID, 8, 512);
    const vxp_voxels_contents contents = run(*state, voxels, desc);
    assert_size(contents.list, 2, 6, 4);
    assert_int_equal(contents.list.count, 48);
    assert_near(contents.origin.x, 8.0, 1e-5);
    assert_near(contents.origin.y, 22.0, 1e-5);
    assert_near(contents.cell_size, 1.0, 1e-6);
    desc.triangle_count = 0;
    assert_int_equal(run(*state, voxels, desc).list.count, 0);
    desc.triangle_count = 45;
    assert_refused(*state, vxp_voxels_voxelize(*state, voxels, &desc), VXP_ERROR_ARGUMENT, "desc.triangle_count");
    test_shape_free(&shape);
}

static void cells_grow_until_the_mesh_fits(void **state) {
    test_shape box = {0};
    test_add_box(&box, (vxp_vec3){-1.0f, 0.0f, 0.0f}, (vxp_vec3){29.0f, 3.0f, 3.0f});
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SHELL, 10, 1000);
    vxp_voxelize_desc desc = on_unit_lattice(test_shape_mesh(*state, &box));
    const vxp_voxels_contents aligned = run(*state, voxels, desc);
    assert_size(aligned.list, 9, 1, 1);
    assert_near(aligned.cell_size, 4.0, 0.0);
    assert_near(aligned.origin.x, -4.0, 0.0);
    desc.aligned = false;
    assert_near(run(*state, voxels, desc).cell_size, 3.0, 1e-6);
    test_shape_free(&box);
}

static void overflow_keeps_the_first_voxels_and_counts_the_rest(void **state) {
    test_shape cube = {0};
    test_add_box(&cube, zero, (vxp_vec3){1.0f, 1.0f, 1.0f});
    const vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &cube), 8);
    const vxp_voxels_contents solid = run(*state, make_voxels(*state, VXP_FILL_SOLID, 8, 301), desc);
    assert_int_equal(solid.list.count, 301);
    assert_int_equal(solid.dropped, 211);
    for (int32_t i = 0; i < 301; i++) {
        const vxp_voxel expected = {i % 8, i / 8 % 8, i / 64, {255, 255, 255, 1}};
        assert_memory_equal(&solid.list.voxels[i], &expected, sizeof expected);
    }
    assert_int_equal(run(*state, make_voxels(*state, VXP_FILL_SHELL, 8, 1), desc).dropped, 295);
    assert_between(run(*state, make_voxels(*state, VXP_FILL_SOLID, 8, 1), desc).dropped, 295, 511);
    test_shape_free(&cube);
}

static void a_grid_can_be_1024_along_any_axis(void **state) {
    for (int axis = 0; axis < 3; axis++) {
        vxp_voxels_desc desc = vxp_voxels_desc_default();
        desc.max_size = (vxp_ivec3){axis == 0 ? 1024 : 5, axis == 1 ? 1024 : 6, axis == 2 ? 1024 : 7};
        test_shape bar = {0};
        test_add_box(&bar, zero, (vxp_vec3){(float)desc.max_size.x, (float)desc.max_size.y, (float)desc.max_size.z});
        test_remove_triangle(&bar, 2 * (uint32_t)axis);
        vxp_voxels voxels;
        assert_ok(*state, vxp_voxels_create(*state, &desc, &voxels));
        const vxp_voxel_list list = run(*state, voxels, at_resolution(test_shape_mesh(*state, &bar), 1024)).list;
        const vxp_voxel last = {list.size.x - 1, list.size.y - 1, list.size.z - 1, {255, 255, 255, 1}};
        assert_size(list, desc.max_size.x, desc.max_size.y, desc.max_size.z);
        assert_int_equal(list.count, list.size.x * list.size.y * list.size.z);
        assert_memory_equal(&list.voxels[list.count - 1], &last, sizeof last);
        test_shape_free(&bar);
    }
}

static void two_triangles_span_the_largest_grid(void **state) {
    const int32_t side = test_is_full() ? 1024 : 520;
    test_shape slope = {0};
    test_add_sheet(&slope, zero, (vxp_vec3){1.0f, 0.0f, 0.0f}, (vxp_vec3){0.0f, 1.0f, 1.0f}, 1);
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SHELL, side, 1u << 21);
    vxp_voxelize_desc desc = at_resolution(test_shape_mesh(*state, &slope), 1024);
    desc.transform[10] = 0.5f;
    const vxp_voxel_list list = run(*state, voxels, desc).list;
    uint8_t *covered = test_allocate((size_t)side * (size_t)side, 1);
    for (size_t i = 0; i < list.count; i++) {
        const vxp_voxel v = list.voxels[i];
        assert_near(v.z + 0.5, 0.5 * (v.y + 0.5), 0.76);
        assert_int_equal(v.cell.r, 255);
        covered[v.y * side + v.x] = 1;
    }
    assert_null(memchr(covered, 0, (size_t)side * (size_t)side));
    free(covered);
    test_shape_free(&slope);
}

static void the_largest_solid_grid_is_filled(void **state) {
    if (!test_is_full()) {
        print_message("skipped: it takes 700 MB, so it needs VOXPHYS_TEST_FULL=1\n");
        skip();
    }
    test_shape corners = {0};
    test_add_box(&corners, zero, (vxp_vec3){9.5f, 9.5f, 9.5f});
    test_add_box(&corners, (vxp_vec3){1004.5f, 1004.5f, 1004.5f}, (vxp_vec3){1024.0f, 1024.0f, 1024.0f});
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SOLID, VXP_MAX_VOXELS_SIDE, 10000);
    const vxp_voxel_list list = run(*state, voxels, at_resolution(test_shape_mesh(*state, &corners), 1024)).list;
    assert_size(list, 1024, 1024, 1024);
    assert_int_equal(list.count, 10 * 10 * 10 + 20 * 20 * 20);
    test_shape_free(&corners);
}

static void a_list_comes_back_as_it_was_when_requested(void **state) {
    enum { COUNT = 9000 };
    static vxp_voxel items[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        items[i] = (vxp_voxel){1023 - i % 1024, i % 777, i / 9, {(uint8_t)i, 2, 3, i % 3 == 0 ? 0 : 200}};
    }
    vxp_voxel_list list = {items, COUNT, {1024, 777, 1000}};
    const vxp_voxels voxels = make_voxels(*state, VXP_FILL_SHELL, 1, 5000);
    vxp_voxels_contents contents;
    assert_refused(*state, vxp_voxels_poll_contents(*state, voxels, &contents), VXP_ERROR_ARGUMENT, "request_contents");
    assert_ok(*state, vxp_voxels_set_list(*state, voxels, &list, (vxp_vec3){1.0f, 2.0f, 3.0f}, 0.25f));
    list.size.y--;
    assert_refused(*state, vxp_voxels_set_list(*state, voxels, &list, zero, 1.0f), VXP_ERROR_ARGUMENT, "voxels[776]");
    assert_ok(*state, vxp_voxels_request_contents(*state, voxels));
    assert_refused(*state, vxp_voxels_request_contents(*state, voxels), VXP_ERROR_BUSY, "poll it first");
    assert_ok(*state, vxp_voxels_set_list(*state, voxels, &(vxp_voxel_list){0}, zero, 1.0f));
    glFinish();
    assert_ok(*state, vxp_voxels_poll_contents(*state, voxels, &contents));
    assert_int_equal(contents.list.count, 5000);
    assert_int_equal(contents.dropped, 1000);
    assert_near(contents.origin.z + contents.cell_size, 3.25, 0.0);
    for (size_t i = 0; i < 5000; i++) {
        assert_memory_equal(&contents.list.voxels[i], &items[i / 2 * 3 + 1 + i % 2], sizeof *items);
    }
    assert_ok(*state, vxp_voxels_read_wait(*state, voxels, &contents));
    assert_int_equal(contents.list.count, 0);
}

static void a_deformed_mesh_is_voxelized_in_its_pose_with_its_colours(void **state) {
    test_shape sheet = {0};
    test_add_sheet(&sheet, zero, (vxp_vec3){0.0f, 0.0f, 2.0f}, (vxp_vec3){2.0f, 0.0f, 0.0f}, 16);
    vxp_mesh_material material = vxp_mesh_material_default();
    material.pixels = (const uint8_t[]){10, 20, 30, 255, 40, 50, 60, 255};
    material.width = 2;
    material.height = 1;
    vxp_mesh_desc mesh = test_shape_desc(&sheet);
    mesh.materials = &material;
    mesh.material_count = 1;
    const vxp_displacement wave = vxp_displacement_default();
    vxp_deformer_desc desc = vxp_deformer_desc_default();
    desc.source = test_mesh(*state, &mesh);
    desc.shading = VXP_SHADING_FLAT;
    desc.displacements = &wave;
    desc.displacement_count = 1;
    vxp_deformer deformer;
    vxp_deformer_info info;
    assert_ok(*state, vxp_deformer_create(*state, &desc, &deformer));
    assert_ok(*state, vxp_deformer_update(*state, deformer, 0.25));
    assert_ok(*state, vxp_deformer_get_info(*state, deformer, &info));
    assert_ok(*state, vxp_mesh_destroy(*state, desc.source));
    const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, at_resolution(info.mesh, 60));
    for (uint32_t i = 0; i < sheet.vertex_count; i++) {
        sheet.positions[i].y = (float)(0.1 * sin(2.0 * TEST_PI * (sheet.positions[i].x - 0.25)));
    }
    assert_exact_shell(&grid, &sheet);
    assert_int_equal(cell_at(&grid, 0, 0, 5).r, 10);
    assert_int_equal(cell_at(&grid, 0, 0, 55).r, 40);
    free(grid.cells);
    test_shape_free(&sheet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(every_layout_and_triangle_order_gives_the_same_voxels),
        gpu_test(bad_triangles_in_gl_buffers_are_skipped_and_counted),
        gpu_test(a_range_and_a_transform_pick_and_place_one_part),
        gpu_test(cells_grow_until_the_mesh_fits),
        gpu_test(overflow_keeps_the_first_voxels_and_counts_the_rest),
        gpu_test(a_grid_can_be_1024_along_any_axis),
        gpu_test(two_triangles_span_the_largest_grid),
        gpu_test(the_largest_solid_grid_is_filled),
        gpu_test(a_list_comes_back_as_it_was_when_requested),
        gpu_test(a_deformed_mesh_is_voxelized_in_its_pose_with_its_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
