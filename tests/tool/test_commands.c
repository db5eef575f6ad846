#include "tool/run.h"

#include <tinyexr.h>

/* 2 by 1 by 1, with quads. */
static test_path write_box(const char *name, const char *header) {
    return test_write_text(name,
                           "%sv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nv 0 0 1\nv 2 0 1\nv 2 1 1\nv 0 1 1\nvt 0.5 0.5\n"
                           "f 4/1 3/1 2/1 1/1\nf 5/1 6/1 7/1 8/1\nf 1/1 2/1 6/1 5/1\nf 2/1 3/1 7/1 6/1\nf 3/1 4/1 8/1 "
                           "7/1\nf 4/1 1/1 5/1 8/1\n",
                           header);
}

/* 37 by 5, with one solid pixel in the top row. */
static test_path write_dot(void) {
    uint8_t pixels[5][37][4] = {[0][3] = {10, 200, 30, 255}};
    const test_path path = test_scratch("dot.png");
    assert_done(vxp_image_save_png(path.text, &(vxp_image){37, 5, &pixels[0][0][0]}, &test_error));
    return path;
}

static void assert_triple(const char *key, double x, double y, double z, double tolerance) {
    assert_near(tool_element(key, 0), x, tolerance);
    assert_near(tool_element(key, 1), y, tolerance);
    assert_near(tool_element(key, 2), z, tolerance);
}

static void every_command_has_help_and_one_line_errors(void **state) {
    (void)state;
    static const char *const commands[] = {"info", "field", "voxelize", "vat", "bake"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        assert_int_equal(tool_spawn(WORDS("--help"), NULL), 0);
        assert_non_null(strstr(tool_output(), commands[i]));
        assert_int_equal(tool_spawn(WORDS(commands[i], "--help"), NULL), 0);
        assert_non_null(strstr(tool_output(), "--json"));
        tool_run_failing(WORDS(commands[i]), "is missing");
        tool_run_failing(WORDS(commands[i], "a", "--nonsense"), "--nonsense");
    }
    tool_run_failing(WORDS("explode"), "unknown command");
    tool_run_failing(WORDS("info", test_scratch("no\nsuch.png").text), "such.png");
    tool_run_failing(WORDS("info", write_dot().text, "--mask", "blue"), "key=RRGGBB");
    tool_run_failing(WORDS("voxelize", "a.obj", "--resolution", "1025"), "from 1 to 1024");
    tool_run_failing(WORDS("voxelize", "a.obj", "--resolution=12abc"), "--resolution");
    tool_run_failing(WORDS("voxelize", "a.obj", "--fill", "so"), "solid|shell");
    tool_run_failing(WORDS("field", "a.png", "-o", "a.txt"), ".npy");
    tool_run_failing(WORDS("field", "a.png", "-o", "a.npy", "--max-distance", "nan"), "--max-distance");
    tool_run_failing(WORDS("vat", ".", "--bounds", "1,2,3"), "MIN,MAX");
}

static void info_describes_each_kind_in_valid_text(void **state) {
    (void)state;
    tool_run(WORDS("info", write_dot().text));
    assert_true(tool_number("width") == 37 && tool_number("height") == 5 && tool_number("solid_cells") == 1);
    tool_run(WORDS("info", write_dot().text, "--mask=key=0AC81E"));
    assert_near(tool_number("solid_cells"), 37 * 5 - 1, 0);
    assert_int_equal(tool_spawn(WORDS("info", write_dot().text), NULL), 0);
    assert_non_null(strstr(tool_output(), "\nwidth: 37\n"));

    tool_run(WORDS("info", write_box("q\"\\\t\xFF\xED\xA0\x80\xE2\x9D\xA4.obj", "mtllib caf\xE9.mtl\n").text));
    assert_near(tool_number("triangles"), 12, 0);
    assert_triple("bounds_min", 0, 0, 0, 0);
    assert_triple("bounds_max", 2, 1, 1, 0);
    assert_non_null(strstr(tool_text("file"), "q\"\\\t\xEF\xBF\xBD"));
    assert_non_null(strstr(tool_text("file"), "\xEF\xBF\xBD\xE2\x9D\xA4.obj"));
    assert_non_null(strstr(tool_text("warnings"), "caf\xEF\xBF\xBD.mtl"));
}

static void assert_dot_distances(const float *values, size_t stride, double reach) {
    for (int y = 0; y < 5; y++) {
        for (int x = 0; x < 37; x++) {
            const double exact = x == 3 && y == 0 ? -0.5 : hypot(x - 3, y) - 0.5;
            assert_near(values[(size_t)(y * 37 + x) * stride], fmin(exact, reach), 1e-4);
        }
    }
}

static void assert_npy(const char *path, const char *shape, float *values, size_t count) {
    size_t bytes = 0;
    char *file = test_read_file(path, &bytes);
    assert_memory_equal(file, "\x93NUMPY\1\0\x76\0{'descr': '<f4'", 25);
    assert_non_null(strstr(file + 10, shape));
    assert_int_equal(file[127], '\n');
    assert_int_equal(bytes, 128 + count * sizeof *values);
    memcpy(values, file + 128, count * sizeof *values);
    free(file);
}

static void field_writes_the_top_row_first_in_each_format(void **state) {
    (void)state;
    const test_path dot = write_dot(), npy = test_scratch("f.npy"), exr = test_scratch("f.exr"),
                    png = test_scratch("f.PNG");
    float values[5 * 37];
    tool_run(WORDS("field", dot.text, "-o", npy.text));
    assert_npy(npy.text, "(5, 37)", values, COUNT_OF(values));
    assert_dot_distances(values, 1, INFINITY);

    tool_run(WORDS("field", dot.text, "-o", exr.text, "--max-distance", "6", "--mask", "non-black"));
    float *texels = NULL;
    int width = 0, height = 0;
    assert_int_equal(LoadEXR(&texels, &width, &height, exr.text, NULL), TINYEXR_SUCCESS);
    assert_true(width == 37 && height == 5);
    assert_dot_distances(texels, 4, 6.0);
    free(texels);

    tool_run(WORDS("field", dot.text, "-o", png.text));
    vxp_image picture;
    assert_done(vxp_image_load(png.text, &picture, &test_error));
    assert_memory_equal(picture.pixels + 12, "\xFF\xFF\xFF", 3);
    assert_true(picture.pixels[4 * 5 + 2] > picture.pixels[4 * 36 + 2]);
    vxp_image_free(&picture);
}

static void voxelize_feeds_info_and_field(void **state) {
    (void)state;
    const test_path box = write_box("box.obj", ""), vox = test_scratch("box.vox"), red = test_scratch("red.png");
    assert_done(vxp_image_save_png(red.text, &(vxp_image){1, 1, (uint8_t[]){200, 10, 20, 255}}, &test_error));
    tool_run(WORDS("voxelize", box.text, "--resolution", "8", "--texture", red.text, "-o", vox.text));
    assert_near(tool_number("solid_cells"), 8 * 4 * 4, 0);
    assert_near(tool_number("cell_size"), 0.25, 1e-6);
    assert_triple("size", 8, 4, 4, 0);
    vxp_voxel_list list;
    assert_done(vxp_vox_load(vox.text, &list, &test_error));
    assert_memory_equal(&list.voxels[50].cell, "\xC8\x0A\x14", 3);
    vxp_vox_free(&list);

    const test_path npy = test_scratch("box.npy");
    float values[8 * 4 * 4];
    tool_run(WORDS("field", vox.text, "-o", npy.text, "--max-distance", "3"));
    assert_npy(npy.text, "(4, 4, 8)", values, COUNT_OF(values));
    assert_near(values[77], -3.0, 0.0);

    tool_run(WORDS("voxelize", box.text, "--resolution", "260", "--fill", "shell", "-o", vox.text));
    assert_near(tool_number("solid_cells"), 260 * 130 * 130 - 258 * 128 * 128, 0);
    tool_run(WORDS("info", vox.text));
    assert_near(tool_number("solid_cells"), 260 * 130 * 130 - 258 * 128 * 128, 0);
    assert_triple("size", 260, 130, 130, 0);
    assert_non_null(strstr(tool_text("objects"), "solid_cells"));
}

static void a_baked_shatter_starts_whole_and_lands_on_the_floor(void **state) {
    (void)state;
    const test_path folder = test_scratch("baked"), obj = test_scratch("posed.obj");
    tool_run(WORDS("bake", write_box("box.obj", "").text, "-o", folder.text, "--resolution", "4", "--frames", "30",
                   "--fps", "10"));
    assert_near(tool_number("pieces"), 16, 0);
    assert_non_null(strstr(tool_errors(), "frame 30 of 30"));
    tool_run(WORDS("vat", folder.text, "--frame", "0"));
    assert_true(tool_number("frames") == 30 && tool_number("triangles") == 16 * 12 && tool_number("frame_rate") == 10);
    assert_triple("bounds_min", 0, 0, 0, 2e-3);
    assert_triple("bounds_max", 2, 1, 1, 2e-3);

    tool_run(WORDS("vat", folder.text, "--frame", "29", "-o", obj.text));
    const double reach = tool_element("bounds_max", 0);
    assert_between(reach, 2.1, 6.0);
    assert_near(tool_element("bounds_min", 1), 0.0, 0.2);
    tool_run(WORDS("info", obj.text));
    assert_near(tool_element("bounds_max", 0), reach, 1e-5);
    tool_run_failing(WORDS("bake", obj.text, "-o", obj.text), "must be a folder");
    tool_run_failing(WORDS("vat", folder.text, "--frame", "30"), "0 to 29");
}

static void a_z_up_mesh_bakes_for_unreal(void **state) {
    (void)state;
    const test_path folder = test_scratch("unreal"), box = write_box("box.obj", "");
    tool_run_failing(WORDS("bake", box.text, "-o", folder.text, "--units", "0.1"), "only 1 and 0.01");
    tool_run(WORDS("bake", box.text, "-o", folder.text, "--resolution=2", "--frames=2", "--up=z", "--axes=left-z-up",
                   "--units=0.01"));
    char *sidecar = test_read_file(test_scratch("unreal/box_data.json").text, NULL);
    assert_non_null(strstr(sidecar, "Left-Handed Z-Up"));
    free(sidecar);
    tool_run(WORDS("vat", folder.text, "--clip", "shatter"));
    assert_triple("bounds_min", 0, 0, -1, 2e-3);
    assert_triple("bounds_max", 2, 1, 0, 2e-3);
    tool_run_failing(WORDS("vat", folder.text, "--clip", "walk"), "no clip \"walk\"");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_one_line_errors),
        cmocka_unit_test(info_describes_each_kind_in_valid_text),
        cmocka_unit_test(field_writes_the_top_row_first_in_each_format),
        cmocka_unit_test(voxelize_feeds_info_and_field),
        cmocka_unit_test(a_baked_shatter_starts_whole_and_lands_on_the_floor),
        cmocka_unit_test(a_z_up_mesh_bakes_for_unreal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
