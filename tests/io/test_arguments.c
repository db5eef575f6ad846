/* Every loader and saver refuses null pointers and impossible numbers, and writes no file. */
#include "support/files.h"
#include "support/shapes.h"

#include <voxphys/io.h>

#include <unistd.h>

#define assert_bad(call) check_bad(call, #call)

static test_path target;

static void check_bad(vxp_result result, const char *call) {
    assert_that(result == VXP_ERROR_ARGUMENT || result == VXP_ERROR_LIMIT, "%s gave %s", call, vxp_result_name(result));
    assert_that(test_error.message[0] != '\0', "%s left no message", call);
    assert_that(access(target.text, F_OK) != 0, "%s wrote its file", call);
    test_error.message[0] = '\0';
}

static void loaders_refuse_null(void **state) {
    (void)state;
    const char *path = target.text;
    vxp_map_desc map_desc = vxp_map_desc_default();
    const vxp_vat_file_desc vat_desc = vxp_vat_file_desc_default();
    vxp_file_kind kind;
    vxp_image image;
    vxp_map map;
    vxp_mesh_file mesh = {0};
    vxp_vat_file vat;
    vxp_voxel_list list;
    assert_bad(vxp_file_get_kind(NULL, &kind, &test_error));
    assert_bad(vxp_file_get_kind(path, NULL, &test_error));
    assert_bad(vxp_image_load(NULL, &image, &test_error));
    assert_bad(vxp_image_load(path, NULL, &test_error));
    assert_bad(vxp_map_desc_parse_rule(NULL, "alpha", &test_error));
    assert_bad(vxp_map_desc_parse_rule(&map_desc, NULL, &test_error));
    assert_bad(vxp_map_load(NULL, &map_desc, &map, &test_error));
    assert_bad(vxp_map_load(path, NULL, &map, &test_error));
    assert_bad(vxp_map_load(path, &(vxp_map_desc){0}, &map, &test_error));
    assert_bad(vxp_map_load(path, &map_desc, NULL, &test_error));
    assert_bad(vxp_mesh_file_load(NULL, &mesh, &test_error));
    assert_bad(vxp_mesh_file_load(path, NULL, &test_error));
    assert_bad(vxp_mesh_file_set_texture(NULL, path, &test_error));
    assert_bad(vxp_mesh_file_set_texture(&mesh, path, &test_error));
    assert_bad(vxp_vat_file_load(NULL, &vat_desc, &vat, &test_error));
    assert_bad(vxp_vat_file_load(path, &(vxp_vat_file_desc){0}, &vat, &test_error));
    assert_bad(vxp_vat_file_load(path, &vat_desc, NULL, &test_error));
    assert_bad(vxp_vox_load(NULL, &list, &test_error));
    assert_bad(vxp_vox_load(path, NULL, &test_error));
    assert_bad(vxp_vox_load_memory(NULL, 8, &list, &test_error));
    assert_bad(vxp_vox_load_memory("VOX ", 4, NULL, &test_error));
    assert_bad(vxp_vox_load_memory("VOX ", SIZE_MAX, &list, &test_error));
    vxp_image_free(NULL);
    vxp_map_free(NULL);
    vxp_mesh_file_free(NULL);
    vxp_vat_file_free(NULL);
    vxp_vox_free(NULL);
}

static void clips_scenes_and_tables_are_checked(void **state) {
    (void)state;
    const char *path = target.text;
    vxp_clips_desc clips[5];
    for (size_t i = 0; i < COUNT_OF(clips); i++) {
        clips[i] = vxp_clips_desc_default();
    }
    clips[1].cookie = 0;
    clips[2].name_count = 1;
    clips[3].frame_rate = NAN;
    clips[4].loop = VXP_LOOP_AS_CLIP;
    vxp_vat_file vat;
    assert_bad(vxp_vat_file_load_clips(NULL, &clips[0], &vat, &test_error));
    assert_bad(vxp_vat_file_load_clips(path, &clips[0], NULL, &test_error));
    for (size_t i = 1; i < COUNT_OF(clips); i++) {
        assert_bad(vxp_vat_file_load_clips(path, &clips[i], &vat, &test_error));
    }
    assert_bad(vxp_mesh_file_convert_z_up(NULL, &test_error));
    assert_bad(vxp_mesh_file_convert_z_up(&(vxp_mesh_file){0}, &test_error));

    vxp_vox_scene scene = {0};
    vxp_voxel_list list;
    vxp_ivec3 origin;
    assert_bad(vxp_vox_scene_load(NULL, &scene, &test_error));
    assert_bad(vxp_vox_scene_load(path, NULL, &test_error));
    assert_bad(vxp_vox_scene_load_memory(NULL, 8, &scene, &test_error));
    assert_bad(vxp_vox_scene_load_memory("VOX ", SIZE_MAX, &scene, &test_error));
    assert_bad(vxp_vox_scene_set_materials(&scene, (const uint8_t[256]){0}, &test_error));
    assert_bad(vxp_vox_scene_merge(&scene, NULL, 0, &list, &origin, &test_error));
    assert_done(vxp_vox_scene_load_memory("VOX \x96\0\0\0MAIN\0\0\0\0\0\0\0", 20, &scene, &test_error));
    assert_bad(vxp_vox_scene_set_materials(&scene, NULL, &test_error));
    assert_bad(vxp_vox_scene_merge(&scene, NULL, 0, NULL, &origin, &test_error));
    assert_bad(vxp_vox_scene_merge(&scene, NULL, 0, &list, NULL, &test_error));
    vxp_vox_scene_free(&scene);
    vxp_vox_scene_free(NULL);

    vxp_map map;
    vxp_map_desc table = vxp_map_desc_default();
    table.color_material_count = 1;
    assert_bad(vxp_map_load(path, &table, &map, &test_error));
    table.color_materials = &(vxp_color_material){0xFF000000, 1};
    assert_bad(vxp_map_load(path, &table, &map, &test_error));
}

static void savers_refuse_null_and_impossible_sizes(void **state) {
    (void)state;
    const char *path = target.text;
    uint8_t pixel[4] = {0};
    const float values[4] = {0};
    const vxp_voxel voxel = {.cell.material = 1};
    assert_bad(vxp_file_save(NULL, pixel, 4, &test_error));
    assert_bad(vxp_file_save(path, NULL, 4, &test_error));
    assert_bad(vxp_file_save(path, pixel, SIZE_MAX, &test_error));
    assert_bad(vxp_image_save_png(NULL, &(vxp_image){1, 1, pixel}, &test_error));
    assert_bad(vxp_image_save_png(path, NULL, &test_error));
    assert_bad(vxp_image_save_png(path, &(vxp_image){1, 1, NULL}, &test_error));
    assert_bad(vxp_image_save_exr(NULL, 1, 1, 1, values, &test_error));
    assert_bad(vxp_image_save_exr(path, 1, 1, 1, NULL, &test_error));
    assert_bad(vxp_vox_save(NULL, &(vxp_voxel_list){&voxel, 1, {1, 1, 1}}, &test_error));
    assert_bad(vxp_vox_save(path, NULL, &test_error));
    assert_bad(vxp_vox_save(path, &(vxp_voxel_list){NULL, 1, {1, 1, 1}}, &test_error));
    assert_bad(vxp_vox_save(path, &(vxp_voxel_list){&voxel, SIZE_MAX, {1, 1, 1}}, &test_error));
    const int32_t sides[] = {-1, 0, INT32_MAX};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        assert_bad(vxp_image_save_png(path, &(vxp_image){sides[i], 1, pixel}, &test_error));
        assert_bad(vxp_image_save_exr(path, 1, sides[i], 1, values, &test_error));
        assert_bad(vxp_image_save_exr(path, 1, 1, sides[i], values, &test_error));
        assert_bad(vxp_vox_save(path, &(vxp_voxel_list){&voxel, 1, {1, sides[i], 1}}, &test_error));
    }
}

static void vat_settings_and_assets_are_checked(void **state) {
    (void)state;
    const float bad[] = {NAN, INFINITY, -2.0f};
    test_shape shape = {0};
    test_add_triangle(&shape, (vxp_vec3){0, 0, 0}, (vxp_vec3){1, 0, 0}, (vxp_vec3){0, 1, 0});
    vxp_vat_asset sound = {test_shape_desc(&shape), vxp_vat_data_default()};
    sound.data.frame_count = 1;
    sound.data.track_count = sound.data.vertex_count = 3;
    sound.data.positions = sound.data.normals = shape.positions;
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        vxp_vat_file file;
        vxp_vat_file_desc descs[2] = {vxp_vat_file_desc_default(), vxp_vat_file_desc_default()};
        vxp_vat_asset asset = sound;
        descs[0].frame_rate = descs[1].units = asset.data.frame_rate = bad[i];
        assert_bad(vxp_vat_file_load(target.text, &descs[0], &file, &test_error));
        assert_bad(vxp_vat_file_load(target.text, &descs[1], &file, &test_error));
        assert_bad(vxp_vat_file_save(target.text, "ball", &asset, &test_error));
    }
    assert_bad(vxp_vat_file_save(NULL, "ball", &sound, &test_error));
    assert_bad(vxp_vat_file_save(target.text, NULL, &sound, &test_error));
    assert_bad(vxp_vat_file_save(target.text, "ball", NULL, &test_error));
    assert_bad(vxp_vat_file_save(target.text, "ball", &(vxp_vat_asset){0}, &test_error));
    vxp_vat_save_desc space = vxp_vat_save_desc_default();
    assert_bad(vxp_vat_file_save_as(target.text, "ball", &sound, NULL, &test_error));
    space.units = 0.0254f;
    assert_failed(vxp_vat_file_save_as(target.text, "ball", &sound, &space, &test_error), VXP_ERROR_ARGUMENT, "only 1");
    space.units = 0.01f;
    assert_failed(vxp_vat_file_save_as(target.text, "ball", &sound, &space, &test_error), VXP_ERROR_ARGUMENT, "rigid");
    assert_done(vxp_vat_file_save(test_scratch("sound").text, "ball", &sound, &test_error));
    test_shape_free(&shape);
}

int main(void) {
    target = test_scratch("never-written");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loaders_refuse_null),
        cmocka_unit_test(clips_scenes_and_tables_are_checked),
        cmocka_unit_test(savers_refuse_null_and_impossible_sizes),
        cmocka_unit_test(vat_settings_and_assets_are_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
