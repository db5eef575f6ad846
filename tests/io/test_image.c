#include "io/manifest.h"

#include <stb_image_write.h>

#include <stdio.h>

static uint32_t crc32_of(const uint8_t *bytes, size_t count) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < count; i++) {
        crc ^= bytes[i];
        for (int bit = 0; bit < 8; bit++) {
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320u : 0);
        }
    }
    return ~crc;
}

static vxp_map load_map(const char *path, const char *rule) {
    vxp_map_desc desc = vxp_map_desc_default();
    vxp_map map;
    assert_done(vxp_map_desc_parse_rule(&desc, rule, &test_error));
    assert_done(vxp_map_load(path, &desc, &map, &test_error));
    return map;
}

static size_t count_solid(const char *path, const char *rule) {
    vxp_map map = load_map(path, rule);
    size_t count = 0;
    for (int i = 0; i < map.size.x * map.size.y; i++) {
        count += map.cells[i].material != 0;
    }
    assert_int_equal(count, map.solid_cells);
    vxp_map_free(&map);
    return count;
}

static void check_real_image(const char *path, json_object *expected) {
    vxp_image image;
    assert_done(vxp_image_load(path, &image, &test_error));
    assert_near(image.width, manifest_number(expected, "width"), 0);
    assert_near(image.height, manifest_number(expected, "height"), 0);
    assert_int_equal(crc32_of(image.pixels, (size_t)image.width * (size_t)image.height * 4),
                     strtoul(json_object_get_string(json_object_object_get(expected, "rgba8_crc32")), NULL, 16));
    vxp_image_free(&image);
    json_object *by_rule = json_object_object_get(expected, "solid_pixels_by_rule");
    assert_int_equal(count_solid(path, "alpha"), manifest_number(by_rule, "alpha>=128"));
    assert_int_equal(count_solid(path, "non-black"), manifest_number(by_rule, "non-black"));
    if (json_object_object_get(by_rule, "not-magenta") != NULL) {
        assert_int_equal(count_solid(path, "key=ff00FF"), manifest_number(by_rule, "not-magenta"));
    }
    if (strstr(path, "/maps/") != NULL) {
        assert_int_equal(count_solid(path, "auto"), manifest_number(expected, "solid_pixels"));
    }
}

static void real_images_match_the_manifest(void **state) {
    (void)state;
    manifest_check_each("manifest.json", "rgba8_crc32", check_real_image);
}

static void the_top_row_of_the_image_is_the_top_of_the_world(void **state) {
    (void)state;
    uint8_t pixels[3][2][4] = {{{10, 20, 30, 128}, {9, 9, 9, 127}}, {{0}}, {{0}, {0, 0, 0, 255}}};
    const test_path path = test_scratch("rows.png");
    assert_done(vxp_image_save_png(path.text, &(vxp_image){2, 3, &pixels[0][0][0]}, &test_error));
    vxp_map map = load_map(path.text, "auto");
    const vxp_cell expected[6] = {[1] = {0, 0, 0, 1}, [4] = {10, 20, 30, 1}};
    assert_int_equal(map.rule, VXP_SOLID_ALPHA);
    assert_memory_equal(map.cells, expected, sizeof expected);
    vxp_map_free(&map);
}

static void magenta_is_a_key_only_on_the_border(void **state) {
    (void)state;
    uint8_t pixels[9][3] = {[0] = {0, 0, 1}, [4] = {255, 0, 255}, [8] = {254, 0, 255}};
    const test_path path = test_scratch("key.tga");
    assert_true(stbi_write_tga(path.text, 3, 3, 3, pixels));
    assert_int_equal(count_solid(path.text, "auto"), 3);
    pixels[8][0] = 255;
    assert_true(stbi_write_tga(path.text, 3, 3, 3, pixels));
    assert_int_equal(count_solid(path.text, "auto"), 7);
    assert_int_equal(count_solid(path.text, "key=000001"), 8);
}

static size_t write_disc_jpeg(const char *path, const uint8_t air[3]) {
    static uint8_t pixels[128][128][3];
    size_t solid = 0;
    for (int y = 0; y < 128; y++) {
        for (int x = 0; x < 128; x++) {
            const bool is_solid = hypot(x - 60.3, y - 66.1) < 45.0;
            memcpy(pixels[y][x], is_solid ? (const uint8_t[]){190, 160, 90} : air, 3);
            solid += is_solid;
        }
    }
    assert_true(stbi_write_jpg(path, 128, 128, 3, pixels, 80));
    return solid;
}

static void jpeg_noise_is_not_solid(void **state) {
    (void)state;
    const test_path path = test_scratch("disc.jpg");
    const double solid = (double)write_disc_jpeg(path.text, (const uint8_t[]){0, 0, 0});
    assert_near((double)count_solid(path.text, "auto"), solid, 0.01 * solid);

    vxp_map_desc exact = vxp_map_desc_default();
    exact.jpeg_tolerance = 0;
    vxp_map noisy;
    assert_done(vxp_map_load(path.text, &exact, &noisy, &test_error));
    assert_true((double)noisy.solid_cells > 1.2 * solid);
    vxp_map_free(&noisy);

    /* Colour has half the resolution, so the disc may gain a rim of up to one pixel. */
    write_disc_jpeg(path.text, (const uint8_t[]){255, 0, 255});
    assert_between((double)count_solid(path.text, "auto"), solid, solid + 2.0 * M_PI * 45.0);
}

static void bad_images_are_refused_by_name(void **state) {
    (void)state;
    vxp_image image = {0};
    assert_failed(vxp_image_load(test_scratch("absent.png").text, &image, &test_error), VXP_ERROR_FILE, "absent.png");
    assert_failed(vxp_image_load(test_write_file("a.tif", "II*\0....", 8).text, &image, &test_error), VXP_ERROR_FORMAT,
                  "TIFF");
    static const char huge[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\xFF\0\0\0\xFF\0\x08\x06\0\0\0";
    assert_failed(vxp_image_load(test_write_file("huge.png", huge, sizeof huge).text, &image, &test_error),
                  VXP_ERROR_LIMIT, "65280x65280");
    assert_null(image.pixels);
}

static void assert_cuts_fail(const char *path) {
    size_t bytes = 0;
    char *file = test_read_file(path, &bytes);
    vxp_image image;
    assert_done(vxp_image_load(path, &image, &test_error));
    vxp_image_free(&image);
    for (size_t kept = 0; kept < bytes; kept += 7) {
        assert_failed(vxp_image_load(test_write_file("cut", file, kept).text, &image, &test_error), VXP_ERROR_FORMAT,
                      "cut");
    }
    free(file);
}

static void an_image_that_is_cut_short_is_never_padded(void **state) {
    (void)state;
    uint8_t pixels[40 * 8 * 4];
    uint64_t seed = 1;
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (uint8_t)test_random(&seed);
    }
    const test_path path = test_scratch("whole");
    assert_done(vxp_image_save_png(path.text, &(vxp_image){40, 8, pixels}, &test_error));
    assert_cuts_fail(path.text);
    assert_true(stbi_write_jpg(path.text, 40, 8, 4, pixels, 90));
    assert_cuts_fail(path.text);
    assert_true(stbi_write_bmp(path.text, 40, 8, 3, pixels));
    assert_cuts_fail(path.text);
    for (stbi_write_tga_with_rle = 0; stbi_write_tga_with_rle < 2; stbi_write_tga_with_rle++) {
        assert_true(stbi_write_tga(path.text, 40, 8, 4, pixels));
        assert_cuts_fail(path.text);
    }
}

static void bad_arguments_are_named(void **state) {
    (void)state;
    vxp_map_desc desc = vxp_map_desc_default();
    vxp_map map;
    assert_failed(vxp_map_desc_parse_rule(&desc, "key=12345", &test_error), VXP_ERROR_ARGUMENT, "key=RRGGBB");
    assert_failed(vxp_map_load("a.png", &(vxp_map_desc){0}, &map, &test_error), VXP_ERROR_ARGUMENT, "_default()");
    assert_failed(vxp_map_load(NULL, &desc, &map, &test_error), VXP_ERROR_ARGUMENT, "path");
    desc.material = 0;
    assert_failed(vxp_map_load("a.png", &desc, &map, &test_error), VXP_ERROR_ARGUMENT, "desc.material");
    assert_failed(vxp_image_save_exr("a.exr", 1, 1, 2, (const float[2]){0}, &test_error), VXP_ERROR_ARGUMENT,
                  "channels");
    assert_int_equal(vxp_image_save_png("a.png", &(vxp_image){-1, 1, (uint8_t[4]){0}}, NULL), VXP_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_images_match_the_manifest),
        cmocka_unit_test(the_top_row_of_the_image_is_the_top_of_the_world),
        cmocka_unit_test(magenta_is_a_key_only_on_the_border),
        cmocka_unit_test(jpeg_noise_is_not_solid),
        cmocka_unit_test(bad_images_are_refused_by_name),
        cmocka_unit_test(an_image_that_is_cut_short_is_never_padded),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
