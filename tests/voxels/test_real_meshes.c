/* Meshes as artists made them. */
#include "support/files.h"
#include "voxels/grid.h"

#include <voxphys/io.h>

#define SPOT_VOLUME 0.7182588

static vxp_mesh load_mesh(vxp_world *world, const char *path) {
    vxp_mesh_file file;
    assert_done(vxp_mesh_file_load(path, &file, &test_error));
    const vxp_mesh mesh = test_mesh(world, &file.desc);
    vxp_mesh_file_free(&file);
    return mesh;
}

static test_shape shape_of(vxp_world *world, vxp_mesh mesh) {
    vxp_mesh_info info;
    assert_ok(world, vxp_mesh_get_info(world, mesh, &info));
    test_shape shape = {.positions = test_allocate(info.vertex_count, sizeof *shape.positions),
                        .triangles = test_allocate(info.triangle_count, sizeof *shape.triangles),
                        .vertex_count = info.vertex_count,
                        .triangle_count = info.triangle_count};
    assert_ok(world, vxp_mesh_read_wait(world, mesh, shape.positions, NULL, shape.triangles[0]));
    return shape;
}

static void spot_agrees_with_its_volume(void **state) {
    const vxp_mesh spot = load_mesh(*state, test_data_path("meshes/spot/spot_triangulated.obj"));
    test_shape shape = shape_of(*state, spot);
    const uint32_t resolutions[] = {31, 33, 50};
    for (size_t i = 0; i < COUNT_OF(resolutions); i++) {
        const dense_grid shell = voxelize(*state, VXP_FILL_SHELL, at_resolution(spot, resolutions[i]));
        const dense_grid solid = voxelize(*state, VXP_FILL_SOLID, at_resolution(spot, resolutions[i]));
        const double surface = (double)shell.contents.list.count;
        const double inner = (double)solid.contents.list.count - surface;
        assert_int_equal(solid.size.z, resolutions[i]);
        /* The surface cuts its cells about in half. */
        assert_between(SPOT_VOLUME / pow(solid.contents.cell_size, 3.0), inner + 0.4 * surface, inner + 0.6 * surface);
        assert_exact_shell(&shell, &shape);
        free(shell.cells);
        free(solid.cells);
    }
    test_shape_free(&shape);
}

/* Whether an empty cell adjoins an inner one, or the reverse: every leak and every gap has such a cell. */
static bool is_by_inside(const dense_grid *shell, const dense_grid *solid, size_t index) {
    const vxp_ivec3 p = place_of(solid, index);
    for (int side = 0; side < 6; side++) {
        const int32_t step = side % 2 * 2 - 1;
        const vxp_ivec3 q = {p.x + step * (side / 2 == 0), p.y + step * (side / 2 == 1), p.z + step * (side / 2 == 2)};
        if (cell_at(shell, q.x, q.y, q.z).material == 0 &&
            (cell_at(solid, q.x, q.y, q.z).material != 0) != (solid->cells[index].material != 0)) {
            return true;
        }
    }
    return false;
}

/* Judges cells off the shell by the generalized winding number, where that is clear. */
static void assert_no_streaks(vxp_world *world, const char *file, uint32_t resolution, double wrong_share) {
    const vxp_mesh mesh = load_mesh(world, test_data_path(file));
    test_shape shape = shape_of(world, mesh);
    const dense_grid shell = voxelize(world, VXP_FILL_SHELL, at_resolution(mesh, resolution));
    const dense_grid solid = voxelize(world, VXP_FILL_SOLID, at_resolution(mesh, resolution));
    uint64_t seed = 3;
    size_t leaked = 0;
    size_t missed = 0;
    for (size_t i = 0; i < solid.cell_count; i++) {
        const bool is_filled = solid.cells[i].material != 0;
        if (shell.cells[i].material == 0 && (is_by_inside(&shell, &solid, i) || test_random(&seed) % 32 == 0)) {
            const double winding = fabs(winding_number(&shape, center_of(&solid, i)));
            leaked += is_filled && winding < 0.3;
            missed += !is_filled && winding > 0.7;
        }
    }
    const double allowed = wrong_share * (double)solid.contents.list.count;
    assert_true(solid.contents.list.count > shell.contents.list.count + 500);
    assert_that((double)leaked <= allowed && (double)missed <= allowed, "%s: %zu cells leaked and %zu were missed",
                file, leaked, missed);
    free(shell.cells);
    free(solid.cells);
    test_shape_free(&shape);
}

static void open_meshes_have_no_streaks(void **state) {
    assert_no_streaks(*state, "meshes/plane_holes.obj", 64, 0.0);
    /* Its parts are open and pass through one another, so that all rays from a few cells are misled. */
    assert_no_streaks(*state, "meshes/kaykit/building_castle_blue.gltf", 48, 0.0005);
    assert_no_streaks(*state, "meshes/kaykit/building_windmill_blue.obj", 40, 0.0);
    assert_no_streaks(*state, "meshes/CesiumMilkTruck.glb", 32, 0.0);
}

static test_path write_obj_quad(void) {
    test_write_text("quad.mtl", "newmtl four\nKd 1 1 1\nmap_Kd four.png\n");
    return test_write_text("quad.obj", "mtllib quad.mtl\nusemtl four\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
                                       "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
}

/* In glTF, v runs down the image. */
static test_path write_gltf_quad(void) {
    const float data[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 0};
    test_write_file("quad.bin", data, sizeof data);
    return test_write_text(
        "quad.gltf", "%s",
        "{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"mode\":5,\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"four.png\"}],"
        "\"buffers\":[{\"uri\":\"quad.bin\",\"byteLength\":80}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":80}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":48,\"componentType\":5126,\"count\":4,\"type\":\"VEC2\"}]}");
}

static void a_textured_quad_is_the_right_way_up_from_obj_and_gltf(void **state) {
    uint8_t pixels[4][4] = {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {200, 100, 50, 255}};
    assert_done(vxp_image_save_png(test_scratch("four.png").text, &(vxp_image){2, 2, pixels[0]}, &test_error));
    const test_path files[] = {write_obj_quad(), write_gltf_quad()};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const dense_grid grid = voxelize(*state, VXP_FILL_SHELL, at_resolution(load_mesh(*state, files[i].text), 8));
        for (int corner = 0; corner < 4; corner++) {
            const vxp_cell cell = cell_at(&grid, corner % 2 * 7, corner < 2 ? 7 : 0, 0);
            assert_memory_equal(&cell, pixels[corner], 3);
        }
        free(grid.cells);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        gpu_test(spot_agrees_with_its_volume),
        gpu_test(a_textured_quad_is_the_right_way_up_from_obj_and_gltf),
        gpu_test(open_meshes_have_no_streaks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
