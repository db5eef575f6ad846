/* A .vox file as separate objects, and the tables that give cells their materials. */
#include "io/vox_builder.h"

#include <stdio.h>

/* It has no symmetry, and does not start at its box's corner. */
static const uint8_t hook[] = {1, 1, 0, 1, 2, 1, 0, 2, 2, 3, 0, 3, 2, 3, 1, 4, 0, 0, 0, 0};

static vxp_vox_scene load_built(const vox_builder *file) {
    vxp_vox_scene scene;
    assert_done(vxp_vox_scene_load_memory(file->data, file->size, &scene, &test_error));
    return scene;
}

static void assert_merges_to(const vxp_vox_scene *scene, vxp_voxel_list *whole) {
    vxp_voxel_list merged;
    vxp_ivec3 origin;
    assert_done(vxp_vox_scene_merge(scene, NULL, 0, &merged, &origin, &test_error));
    assert_int_equal(merged.count, whole->count);
    assert_memory_equal(&merged.size, &whole->size, sizeof merged.size);
    assert_memory_equal(merged.voxels, whole->voxels, merged.count * sizeof *merged.voxels);
    vxp_vox_free(&merged);
    vxp_vox_free(whole);
}

static void check_real_file(const char *path, json_object *expected) {
    vxp_vox_scene scene;
    vxp_voxel_list whole;
    assert_done(vxp_vox_scene_load(path, &scene, &test_error));
    assert_done(vxp_vox_load(path, &whole, &test_error));
    assert_int_equal(whole.count, manifest_number(expected, "visible_voxels"));
    assert_merges_to(&scene, &whole);
    vxp_vox_scene_free(&scene);
}

static void real_objects_add_up_to_their_scene(void **state) {
    (void)state;
    manifest_check_each("manifest.json", "visible_voxels", check_real_file);
}

static void a_pose_places_its_object_under_every_rotation_and_mirror(void **state) {
    (void)state;
    for (int bits = 0; bits < 128; bits++) {
        if ((bits & 3) == 3 || (bits >> 2 & 3) == 3 || (bits & 3) == (bits >> 2 & 3)) {
            continue;
        }
        char frame[32];
        snprintf(frame, sizeof frame, "_r=%d;_t=5 -7 2", bits);
        vox_builder *file = vox_start();
        vox_model(file, (vxp_ivec3){3, 4, 5}, hook, 5);
        vox_transform(file, 0, 1, -1, "", "_r=17;_t=1 2 3");
        vox_group(file, 1, (const int[]){2, 4}, 2);
        vox_transform(file, 2, 3, 0, "", frame);
        vox_shape(file, 3, 0);
        vox_transform(file, 4, 3, 0, "", "");
        vxp_vox_scene scene = load_built(file);
        vxp_voxel_list whole;
        assert_done(vxp_vox_load_memory(file->data, file->size, &whole, &test_error));
        assert_merges_to(&scene, &whole);
        vxp_vox_scene_free(&scene);
    }
}

static vox_builder *build_level(void) {
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){3, 4, 5}, hook, 5);
    vox_model(file, (vxp_ivec3){1, 1, 1}, (const uint8_t[]){0, 0, 0, 9}, 1);
    vox_transform(file, 0, 1, -1, "", "");
    vox_group(file, 1, (const int[]){2, 4}, 2);
    vox_transform(file, 2, 3, 0, "_name=wall", "_t=10 20 30");
    vox_shape(file, 3, 0);
    vox_transform(file, 4, 5, 1, "_name=props", "_f=6;_t=8 0 0|_f=2;_t=0 0 0");
    vox_group(file, 5, (const int[]){6}, 1);
    vox_transform(file, 6, 7, -1, "_name=lamp", "");
    vox_shape(file, 7, 1);
    vox_layer(file, 1, "_name=loose;_hidden=1");
    vox_material(file, 9, "_type=_emit;_emit=0.75;_flux=2");
    vox_material(file, 2, "_type=_glass;_emit=0.5");
    vox_material(file, 3, "_type=_emit;_weight=0.25");
    return file;
}

static void objects_keep_their_names_layers_and_frames(void **state) {
    (void)state;
    vxp_vox_scene scene = load_built(build_level());
    assert_int_equal(scene.object_count, 2);
    assert_int_equal(scene.frame_count, 7);
    const vxp_vox_object *wall = &scene.objects[0], *lamp = &scene.objects[1];
    assert_string_equal(wall->name, "wall");
    assert_true(!wall->is_hidden && wall->layer == 0 && wall->frame_count == 1 && wall->group_name[0] == '\0');
    assert_memory_equal(wall->frames->palette_indices, "\1\2\3\4", 4);
    assert_memory_equal(&wall->frames->voxels.size, (&(vxp_ivec3){2, 2, 3}), sizeof(vxp_ivec3));
    /* The pivot is (1, 2, 2), so the box spans x from 10, the file's y up to 22, and its z from 28. */
    assert_memory_equal(&wall->frames->pose.position, (&(vxp_vec3){10, 28, -22}), sizeof(vxp_vec3));
    assert_string_equal(lamp->name, "lamp");
    assert_string_equal(lamp->group_name, "props");
    assert_string_equal(lamp->layer_name, "loose");
    assert_true(lamp->is_hidden && lamp->layer == 1 && lamp->frame_count == 7);
    for (int frame = 0; frame < 7; frame++) {
        assert_near(lamp->frames[frame].pose.position.x, frame < 2 ? 0 : 2 * (frame - 2), 0);
    }
    assert_true(scene.palette[9].surface == VXP_VOX_EMISSIVE && scene.palette[9].emission == 0.75f);
    assert_true(scene.palette[9].power == 2.0f && scene.palette[3].emission == 0.25f);
    assert_true(scene.palette[2].surface == VXP_VOX_GLASS && scene.palette[2].emission == 0.0f);
    vxp_vox_scene_free(&scene);
}

static void chosen_objects_merge_with_their_materials(void **state) {
    (void)state;
    vxp_vox_scene scene = load_built(build_level());
    const uint8_t materials[256] = {[1] = 7, [2] = 8, [9] = 200};
    assert_done(vxp_vox_scene_set_materials(&scene, materials, &test_error));
    assert_int_equal(scene.objects[0].frames->voxels.voxels[1].cell.material, 8);
    vxp_voxel_list list;
    vxp_ivec3 origin;
    assert_done(vxp_vox_scene_merge(&scene, NULL, 0, &list, &origin, &test_error));
    assert_true(list.count == 2 && list.voxels[0].cell.material == 7);
    assert_memory_equal(&origin, (&(vxp_ivec3){10, 28, -20}), sizeof origin);
    vxp_vox_free(&list);
    assert_done(vxp_vox_scene_merge(&scene, (const bool[]){false, true}, 6, &list, &origin, &test_error));
    assert_true(list.count == 1 && list.voxels[0].cell.material == 200 && origin.x == 8);
    vxp_vox_free(&list);
    assert_failed(vxp_vox_scene_merge(&scene, NULL, 7, &list, &origin, &test_error), VXP_ERROR_ARGUMENT, "frame is 7");
    vxp_vox_scene_free(&scene);
}

static void an_old_file_has_a_model_for_each_frame(void **state) {
    (void)state;
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){3, 4, 5}, hook, 4);
    vox_model(file, (vxp_ivec3){3, 4, 5}, hook, 2);
    /* Index 1 is emissive with a weight of 0.5, and has a roughness and then a power of 2. */
    vox_chunk(file, "MATT", (const uint32_t[]){1, 3, 0x3F000000, 0x12, 0x3F800000, 0x40000000}, 24);
    vxp_vox_scene scene = load_built(file);
    assert_true(scene.object_count == 1 && scene.frame_count == 2);
    assert_int_equal(scene.objects->frames[1].voxels.count, 2);
    assert_true(scene.palette[1].emission == 0.5f && scene.palette[1].power == 2.0f);
    vxp_vox_scene_free(&scene);
}

static void what_cannot_be_loaded_is_named(void **state) {
    (void)state;
    vxp_vox_scene scene;
    vxp_voxel_list list;
    vox_builder *file = build_level();
    vox_material(file, 4, "_type=_emit;_emit=lots");
    assert_failed(vxp_vox_scene_load_memory(file->data, file->size, &scene, &test_error), VXP_ERROR_FORMAT, "MATL");
    vox_chunk(file, "TDCZ", (const uint8_t[16]){1}, 16);
    assert_failed(vxp_vox_load_memory(file->data, file->size, &list, &test_error), VXP_ERROR_FORMAT,
                  "Teardown's compressed TDCZ");
    file = vox_start();
    vox_model(file, (vxp_ivec3){3, 4, 5}, hook, 4);
    vox_transform(file, 0, 1, -1, "", "_f=0|_f=2000000000");
    vox_shape(file, 1, 0);
    assert_failed(vxp_vox_scene_load_memory(file->data, file->size, &scene, &test_error), VXP_ERROR_LIMIT, "frames");
}

static void an_image_gets_materials_by_colour(void **state) {
    (void)state;
    uint8_t pixels[] = {200, 0, 0, 255, 204, 0, 0, 255, 9, 9, 9, 255, 0, 0, 255, 255, 0, 0, 0, 255};
    const test_path path = test_scratch("map.png");
    assert_done(vxp_image_save_png(path.text, &(vxp_image){5, 1, pixels}, &test_error));
    vxp_map_desc desc = vxp_map_desc_default();
    desc.color_materials = (const vxp_color_material[]){{0xC80000, 4}, {0xCD0000, 5}, {0x0000FF, 0}, {0x000000, 6}};
    desc.color_material_count = 4;
    for (desc.color_tolerance = 0; desc.color_tolerance <= 8; desc.color_tolerance += 8) {
        vxp_map map;
        assert_done(vxp_map_load(path.text, &desc, &map, &test_error));
        const uint8_t expected[] = {4, desc.color_tolerance > 0 ? 5 : 1, 1, 0, 6};
        for (size_t i = 0; i < COUNT_OF(expected); i++) {
            assert_int_equal(map.cells[i].material, expected[i]);
        }
        assert_int_equal(map.solid_cells, 4);
        vxp_map_free(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_objects_add_up_to_their_scene),
        cmocka_unit_test(a_pose_places_its_object_under_every_rotation_and_mirror),
        cmocka_unit_test(objects_keep_their_names_layers_and_frames),
        cmocka_unit_test(chosen_objects_merge_with_their_materials),
        cmocka_unit_test(an_old_file_has_a_model_for_each_frame),
        cmocka_unit_test(what_cannot_be_loaded_is_named),
        cmocka_unit_test(an_image_gets_materials_by_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
