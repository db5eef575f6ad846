/* The rules of glTF 2.0 for a mesh in its default pose. */
#include "io/gltf_builder.h"

/* A quad of 2 by 1 from Draco's encoder: attribute 0 is its positions, and 1 is the bytes 255, 51, 0. */
static const uint8_t draco_quad[] = {
    68,  82,  65,  67, 79, 2, 2,   1,   1,  0,  0, 0,   4,   2,   1,   2, 0,   0,   1, 31,  255, 1, 17, 255, 1,
    17,  2,   255, 0,  0,  0, 0,   0,   1,  0,  9, 3,   0,   0,   2,   1, 2,   2,   3, 0,   1,   1, 1,  1,   1,
    0,   15,  3,   1,  32, 1, 16,  43,  1,  16, 3, 0,   20,  144, 8,   0, 254, 127, 0, 64,  0,   0, 0,  0,   0,
    255, 63,  0,   0,  0,  0, 0,   0,   0,  0,  0, 0,   0,   0,   0,   0, 0,   0,   0, 64,  14,  1, 1,  1,   1,
    1,   103, 89,  53, 85, 5, 255, 143, 85, 5,  4, 187, 200, 141, 128, 0, 0,   0,   0, 255, 0,   0, 0};

#define SKINNED_TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2}}]}]"
#define TEXTURED "'textures':[{'source':0}],'images':[{'uri':'four.png'}],"

static vxp_mesh_file load_gltf(uint32_t warnings, const char *members) {
    return mesh_load(gltf_write(members).text, warnings);
}

static const float *position(const vxp_mesh_file *file, uint32_t corner) {
    return mesh_attribute(file, file->desc.positions, corner);
}

/* The corners follow joint 0, joint 1, and both equally. The last weights do not sum to 1. */
static void start_skinned(void) {
    gltf_start();
    gltf_accessor("VEC4", GLTF_U8, 3, (const uint8_t[12]){0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, 12, "");
    gltf_accessor("VEC4", GLTF_U8, 3, (const uint8_t[12]){255, 0, 0, 0, 255, 0, 0, 0, 100, 100}, 12,
                  ",'normalized':true");
}

static void a_skin_follows_its_joints_and_not_its_node(void **state) {
    (void)state;
    start_skinned();
    GLTF_FLOATS("MAT4", 2, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 1, 100, 0, 0, 0, 0, 100, 0, 0, 0, 0, 100,
                0, -100, 0, 0, 1);
    vxp_mesh_file file = load_gltf(0, "'nodes':[{'scale':[0.01,0.01,0.01],'children':[1,2,3]},"
                                      "{'mesh':0,'skin':0,'translation':[7,7,7]},{},{'translation':[100,0,400]}],"
                                      "'skins':[{'joints':[2,3],'inverseBindMatrices':3}]," SKINNED_TRIANGLE);
    assert_point(position(&file, 0), 0, 0, 0);
    assert_point(position(&file, 1), 1, 0, 4);
    assert_point(position(&file, 2), 0, 1, 2);
    vxp_mesh_file_free(&file);
}

static void inverse_bind_matrices_are_optional(void **state) {
    (void)state;
    start_skinned();
    vxp_mesh_file file = load_gltf(0, "'nodes':[{'mesh':0,'skin':0},{'translation':[0,-5,0]},{}],"
                                      "'skins':[{'joints':[1,2]}]," SKINNED_TRIANGLE);
    assert_point(position(&file, 0), 0, -5, 0);
    assert_point(position(&file, 2), 0, -1.5, 0);
    vxp_mesh_file_free(&file);
    mesh_assert_fails(gltf_write("'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}]," SKINNED_TRIANGLE),
                      VXP_ERROR_FORMAT, "joint 1 of a skin that has 1");
}

static void a_nodes_weights_replace_those_of_its_mesh(void **state) {
    (void)state;
    gltf_start();
    gltf_accessor("SCALAR", GLTF_U8, 1, (const uint8_t[]){2}, 1, "");
    GLTF_FLOATS("VEC3", 1, 0, 4, 0);
    gltf_accessor("VEC3", GLTF_F32, 3, (const float[9]){0}, 36,
                  ",'sparse':{'count':1,'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}");
    vxp_mesh_file file = load_gltf(
        0, "'nodes':[{'mesh':0,'children':[1]},{'mesh':0,'weights':[0.25]}],"
           "'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':3}]}]}]");
    assert_point(position(&file, 1), 1, 0, 0);
    assert_point(position(&file, 2), 0, 5, 0);
    assert_point(position(&file, 5), 0, 2, 0);
    vxp_mesh_file_free(&file);
}

static void integer_attributes_are_scaled_only_if_normalized(void **state) {
    (void)state;
    write_four_colors("four.png");
    gltf_start();
    gltf_accessor("VEC3", GLTF_I16, 3, (const int16_t[9]){0, 0, 0, 300, 0, 0, 0, -200, 0}, 18, "");
    gltf_accessor("VEC3", GLTF_I8, 3, (const int8_t[9]){0, 0, -128, 0, 0, -127, 0, 0, -127}, 9, ",'normalized':true");
    gltf_accessor("VEC3", GLTF_U8, 3, (const uint8_t[9]){255, 51, 0}, 9, ",'normalized':true");
    GLTF_FLOATS("VEC2", 3, 9, 9, 9, 9, 9, 9);
    gltf_accessor("VEC2", GLTF_U16, 3, (const uint16_t[6]){0, 0, 65535, 13107}, 12, ",'normalized':true");
    vxp_mesh_file file =
        load_gltf(0, "'extensionsRequired':['KHR_mesh_quantization','KHR_texture_transform'],"
                     "'nodes':[{'mesh':0.0,'scale':[0.01,0.01,0.01]}]," TEXTURED
                     "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0,"
                     "'extensions':{'KHR_texture_transform':{'texCoord':1,'scale':[0.5,1]}}}}}],"
                     "'meshes':[{'primitives':[{'material':0,"
                     "'attributes':{'POSITION':1,'NORMAL':2,'COLOR_0':3,'TEXCOORD_0':4,'TEXCOORD_1':5}}]}]");
    assert_point(position(&file, 1), 3, 0, 0);
    assert_point(position(&file, 2), 0, -2, 0);
    assert_point(mesh_attribute(&file, file.desc.normals, 0), 0, 0, -1);
    assert_point(mesh_attribute(&file, file.desc.colors, 0), 1, 0.2, 0);
    assert_near(mesh_attribute(&file, file.desc.colors, 0)[3], 1.0, 0.0);
    assert_near(mesh_attribute(&file, file.desc.uvs, 1)[0], 0.5, 1e-6);
    assert_near(mesh_attribute(&file, file.desc.uvs, 1)[1], 0.2, 1e-6);
    vxp_mesh_file_free(&file);
}

static void instances_apply_before_their_node(void **state) {
    (void)state;
    gltf_start();
    GLTF_FLOATS("VEC3", 2, 0, 0, 0, 5, 0, 0);
    gltf_accessor("VEC4", GLTF_I16, 2, (const int16_t[8]){0, 0, 0, 32767, 0, 0, 23170, 23170}, 16,
                  ",'normalized':true");
    GLTF_FLOATS("VEC3", 2, -1, 1, 1, 3, 3, 3);
    vxp_mesh_file file = load_gltf(0, "'nodes':[{'mesh':0,'scale':[2,2,2],'extensions':{'EXT_mesh_gpu_instancing':"
                                      "{'attributes':{'TRANSLATION':1,'ROTATION':2,'SCALE':3}}}}]," GLTF_TRIANGLE);
    assert_int_equal(file.desc.triangle_count, 2);
    /* The mirrored instance is wound the other way, so that it still faces along its normal. */
    assert_point(position(&file, 0), 0, 2, 0);
    assert_point(position(&file, 1), -2, 0, 0);
    assert_point(mesh_attribute(&file, file.desc.normals, 0), 0, 0, 1);
    assert_point(position(&file, 4), 10, 6, 0);
    vxp_mesh_file_free(&file);
}

static void strips_and_fans_keep_their_winding(void **state) {
    (void)state;
    gltf_start();
    GLTF_FLOATS("VEC3", 4, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
    gltf_accessor("SCALAR", GLTF_U8, 4, (const uint8_t[]){0, 1, 3, 2}, 4, "");
    vxp_mesh_file file =
        load_gltf(0, GLTF_ONE_NODE
                  "'meshes':[{'primitives':[{'attributes':{'POSITION':1},'mode':5},"
                  "{'attributes':{'POSITION':1},'mode':6,'indices':2},{'attributes':{'POSITION':1},'mode':1}]}]");
    assert_int_equal(file.desc.triangle_count, 4);
    for (uint32_t corner = 0; corner < 12; corner++) {
        assert_point(mesh_attribute(&file, file.desc.normals, corner), 0, 0, 1);
    }
    vxp_mesh_file_free(&file);
}

static test_path write_draco(size_t bytes) {
    gltf_start();
    gltf_accessor("VEC3", GLTF_U8, 4, draco_quad, bytes, ",'normalized':true");
    return gltf_write("'extensionsRequired':['KHR_draco_mesh_compression']," GLTF_ONE_NODE
                      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'COLOR_0':1},'indices':0,'extensions':"
                      "{'KHR_draco_mesh_compression':{'bufferView':1,'attributes':{'POSITION':0,'COLOR_0':1}}}}]}]");
}

static void draco_streams_are_decoded(void **state) {
    (void)state;
    vxp_mesh_file file = mesh_load(write_draco(sizeof draco_quad).text, 0);
    assert_int_equal(file.desc.triangle_count, 2);
    assert_point(&file.bounds_max.x, 2, 1, 0);
    assert_point(mesh_attribute(&file, file.desc.colors, 4), 1, 0.2, 0);
    vxp_mesh_file_free(&file);
    mesh_assert_fails(write_draco(sizeof draco_quad / 2), VXP_ERROR_FORMAT, "Draco");
}

static void other_required_extensions_are_named(void **state) {
    (void)state;
    gltf_start();
    mesh_assert_fails(gltf_write("'extensionsRequired':['EXT_meshopt_compression']," GLTF_ONE_NODE GLTF_TRIANGLE),
                      VXP_ERROR_FORMAT, "EXT_meshopt_compression");
    mesh_assert_fails(gltf_write("'extensionsRequired':['ACME_new_shapes']," GLTF_ONE_NODE GLTF_TRIANGLE),
                      VXP_ERROR_FORMAT, "ACME_new_shapes");
    vxp_mesh_file file =
        load_gltf(1, "'extensionsRequired':['KHR_texture_basisu']," GLTF_ONE_NODE "'images':[{'uri':'data:image/"
                     "ktx2;base64,q0tUWA=='}],'textures':[{'extensions':{'KHR_texture_basisu':{'source':0}}}],"
                     "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                     "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}]");
    assert_non_null(strstr(file.warnings.lines[0], "KHR_texture_basisu"));
    vxp_mesh_file_free(&file);
}

static void damage_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':0},]," GLTF_TRIANGLE, "not valid JSON at line 4"},
        {"/* note */" GLTF_ONE_NODE GLTF_TRIANGLE, "not valid JSON at line 4"},
        {"'nodes':[{'mesh':0,'matrix':[1,0,0,0,0,null,0,0,0,0,1,0,0,0,0,1]}]," GLTF_TRIANGLE,
         "nodes[0].matrix[5] is null, which is not a number"},
        {"'nodes':[{'mesh':0,'translation':[0,NaN,0]}]," GLTF_TRIANGLE, "translation[1] is NaN, which is not a number"},
        {"'nodes':[{'mesh':0,'scale':[1,1]}]," GLTF_TRIANGLE, "scale has 2 numbers"},
        {"'nodes':[{'mesh':3}]," GLTF_TRIANGLE, "nodes[0].mesh is 3, which is out of range"},
        {GLTF_ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':1}}]}]", "accessor 1 does not fit"},
        {GLTF_ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':2}]}]", "vertex 7 of 3"},
        {GLTF_ONE_NODE "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'NORMAL':2}}]}]", "NORMAL has 1 comp"}};
    gltf_start();
    GLTF_FLOATS("VEC3", 3, 0, 0, 0);
    gltf_accessor("SCALAR", GLTF_U8, 3, (const uint8_t[]){0, 1, 7}, 3, "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        mesh_assert_fails(gltf_write(cases[i][0]), VXP_ERROR_FORMAT, cases[i][1]);
    }
    const test_path path = gltf_write(GLTF_ONE_NODE GLTF_TRIANGLE);
    test_write_file("built.bin", "short", 5);
    mesh_assert_fails(path, VXP_ERROR_FORMAT, "cut short");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(inverse_bind_matrices_are_optional),
        cmocka_unit_test(a_nodes_weights_replace_those_of_its_mesh),
        cmocka_unit_test(integer_attributes_are_scaled_only_if_normalized),
        cmocka_unit_test(instances_apply_before_their_node),
        cmocka_unit_test(strips_and_fans_keep_their_winding),
        cmocka_unit_test(draco_streams_are_decoded),
        cmocka_unit_test(other_required_extensions_are_named),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
