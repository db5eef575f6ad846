/* VATs for particular engines: reading the layout of Blender's add-on for Godot, and writing for Unity and Unreal. */
#include "io/gltf_builder.h"

#include <tinyexr.h>

/* In frame f, vertex i is offset by f * (i + 1, 2, 3) in the mesh's axes. The mesh's normal is (0, 0, 1). */
static test_path write_godot(bool has_normals) {
    float offsets[3][3][3];
    uint8_t normals[3][3][4];
    for (int row = 0; row < 3; row++) {
        for (int i = 0; i < 3; i++) {
            const float frame = (float)(2 - row);
            memcpy(offsets[row][i], (const float[]){frame * (float)(i + 1), frame * 3, frame * 2}, 3 * sizeof(float));
            memcpy(normals[row][i], (const uint8_t[]){128, 255, 128, 255}, 4);
        }
    }
    assert_done(vxp_image_save_exr(test_scratch("offsets.exr").text, 3, 3, 3, offsets[0][0], &test_error));
    if (has_normals) {
        assert_done(
            vxp_image_save_png(test_scratch("normals.png").text, &(vxp_image){3, 3, normals[0][0]}, &test_error));
    }
    gltf_start();
    GLTF_FLOATS("VEC2", 3, 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS("VEC2", 3, 0.5f / 3, 1, 1.5f / 3, 1, 2.5f / 3, 1);
    return gltf_write(GLTF_ONE_NODE
                      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2}}]}]");
}

static void assert_plays_as_godot(test_path path, const vxp_vat_file_desc *desc) {
    vxp_vat_file file;
    assert_done(vxp_vat_file_load(path.text, desc, &file, &test_error));
    assert_true(file.layout == VXP_VAT_LAYOUT_GODOT && file.asset.data.kind == VXP_VAT_OFFSETS);
    for (uint32_t i = 0; i < 9; i++) {
        const uint32_t frame = i / 3, corner = i % 3;
        assert_point(clip_key(&file, file.asset.data.positions, frame, corner), frame * (corner + 1), frame * 2,
                     frame * 3);
    }
    assert_near(clip_key(&file, file.asset.data.normals, 0, 0)[2], 1.0, 1e-3);
    vxp_vat_file_free(&file);
}

static void godots_layout_is_named_or_shown_by_its_normals(void **state) {
    (void)state;
    vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    vxp_vat_file file;
    assert_failed(vxp_vat_file_load(write_godot(false).text, &desc, &file, &test_error), VXP_ERROR_ARGUMENT,
                  "--layout godot");
    desc.layout = VXP_VAT_LAYOUT_GODOT;
    assert_plays_as_godot(write_godot(false), &desc);
    desc.layout = VXP_VAT_LAYOUT_INFER;
    assert_plays_as_godot(write_godot(true), &desc);
}

/* One rigid triangle, whose u runs along y, with its pivot at (1, 2, 3). In frame 1 the pivot is at (4, 5, 6). */
static const vxp_quat turns[] = {{0, 0, 0, 1}, {0.1f, 0.2f, 0.4f, 0.8888194f}};

static test_path save_triangle(const char *folder, vxp_vat_axes axes, float units) {
    static const float positions[] = {1, 2, 3, 2, 2, 3, 1, 3, 3}, normals[] = {0, 0, 1, 0, 0, 1, 0, 0, 1};
    static const float uvs[] = {0, 0, 0, 1, 1, 0};
    static const vxp_vec3 keys[] = {{1, 2, 3}, {4, 5, 6}};
    vxp_vat_asset asset = {vxp_mesh_desc_default(), vxp_vat_data_default()};
    asset.mesh.vertex_count = asset.data.vertex_count = 3;
    asset.mesh.triangle_count = asset.data.track_count = 1;
    asset.mesh.positions.data = positions;
    asset.mesh.normals.data = normals;
    asset.mesh.uvs.data = uvs;
    asset.data.kind = VXP_VAT_RIGID;
    asset.data.frame_count = 2;
    asset.data.tracks = (const uint32_t[3]){0};
    asset.data.positions = asset.data.pivots = keys;
    asset.data.rotations = turns;
    vxp_vat_save_desc desc = vxp_vat_save_desc_default();
    desc.axes = axes;
    desc.units = units;
    const test_path path = test_scratch(folder);
    assert_done(vxp_vat_file_save_as(path.text, "a", &asset, &desc, &test_error));
    return path;
}

static void assert_second_texel(const char *name, double red, double green, double blue) {
    float *texels = NULL;
    int width = 0, height = 0;
    assert_int_equal(LoadEXR(&texels, &width, &height, test_scratch(name).text, NULL), TINYEXR_SUCCESS);
    assert_point(&texels[4], red, green, blue);
    free(texels);
}

static void textures_are_in_the_engines_axes_and_unit(void **state) {
    (void)state;
    save_triangle("unity", VXP_VAT_AXES_LEFT_Y_UP, 1.0f);
    assert_second_texel("unity/a_pos.exr", -4, 5, 6);
    assert_second_texel("unity/a_rot.exr", 0.1, -0.2, -0.4);
    save_triangle("unreal", VXP_VAT_AXES_LEFT_Z_UP, 0.01f);
    assert_second_texel("unreal/a_pos.exr", 400, 600, 500);
    assert_second_texel("unreal/a_rot.exr", -0.1, -0.4, -0.2);
}

static void every_space_loads_back_in_metres(void **state) {
    (void)state;
    const vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    for (int i = 0; i < 8; i++) {
        const test_path path =
            save_triangle("any", (vxp_vat_axes)(VXP_VAT_AXES_RIGHT_Y_UP + i / 2), i % 2 ? 0.01f : 1.0f);
        vxp_vat_file file;
        assert_done(vxp_vat_file_load(path.text, &desc, &file, &test_error));
        assert_point(file.asset.mesh.positions.data, 1, 2, 3);
        assert_point(&file.asset.data.pivots->x, 1, 2, 3);
        assert_point(&file.asset.data.positions[1].x, 4, 5, 6);
        assert_point(&file.asset.data.rotations[1].x, turns[1].x, turns[1].y, turns[1].z);
        vxp_vat_file_free(&file);
    }
}

static void the_mesh_has_tangents_along_u(void **state) {
    (void)state;
    save_triangle("plain", VXP_VAT_AXES_RIGHT_Y_UP, 1.0f);
    char *glb = test_read_file(test_scratch("plain/a_mesh.glb").text, NULL);
    uint32_t length = 0;
    memcpy(&length, glb + 12, sizeof length);
    glb[20 + length] = '\0';
    json_object *root = json_tokener_parse(glb + 20), *index = NULL, *offset = NULL;
    assert_int_equal(json_pointer_get(root, "/meshes/0/primitives/0/attributes/TANGENT", &index), 0);
    assert_int_equal(json_pointer_getf(root, &offset, "/accessors/%d/byteOffset", json_object_get_int(index)), 0);
    float tangent[4];
    memcpy(tangent, glb + 28 + length + json_object_get_int(offset), sizeof tangent);
    assert_point(tangent, 0, 1, 0);
    /* The image's top is towards -x, which is normal x tangent. */
    assert_near(tangent[3], 1.0, 0.0);
    json_object_put(root);
    free(glb);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(godots_layout_is_named_or_shown_by_its_normals),
        cmocka_unit_test(textures_are_in_the_engines_axes_and_unit),
        cmocka_unit_test(every_space_loads_back_in_metres),
        cmocka_unit_test(the_mesh_has_tangents_along_u),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
