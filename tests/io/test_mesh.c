#include "io/mesh_checks.h"

#include <stdio.h>

#define QUAD_OBJ "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 4/4\n"

static void check_real_mesh(const char *path, json_object *expected) {
    vxp_mesh_file file = mesh_load(path, 0);
    assert_int_equal(file.desc.triangle_count, manifest_number(expected, "triangles"));
    const float low[] = {file.bounds_min.x, file.bounds_min.y, file.bounds_min.z};
    const float high[] = {file.bounds_max.x, file.bounds_max.y, file.bounds_max.z};
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(low[axis], manifest_element(expected, "bbox_min", axis), 1e-5);
        assert_near(high[axis], manifest_element(expected, "bbox_max", axis), 1e-5);
    }
    double area = 0.0, volume = 0.0, facing = 0.0;
    for (uint32_t corner = 0; corner < 3 * file.desc.triangle_count; corner += 3) {
        const float *a = mesh_attribute(&file, file.desc.positions, corner),
                    *b = mesh_attribute(&file, file.desc.positions, corner + 1),
                    *c = mesh_attribute(&file, file.desc.positions, corner + 2);
        double squared = 0.0;
        for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
            const double cross = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
            squared += cross * cross;
            volume += cross * a[i] / 6.0;
            facing += cross * mesh_attribute(&file, file.desc.normals, corner)[i] / 2.0;
        }
        area += sqrt(squared) / 2.0;
    }
    assert_near(area / manifest_number(expected, "area"), 1.0, 1e-3);
    /* Normals and winding agree, under mirrored nodes too. */
    assert_between(facing / area, 0.95, 1.0001);
    if (json_object_object_get(expected, "volume") != NULL) {
        assert_near(volume, manifest_number(expected, "volume"), 1e-5);
    }
    vxp_mesh_file_free(&file);
}

static void real_meshes_match_the_manifest(void **state) {
    (void)state;
    manifest_check_each("manifest.json", "triangles", check_real_mesh);
}

static void real_textures_and_wrap_modes_arrive(void **state) {
    vxp_mesh_file file = mesh_load(test_data_path("meshes/TextureSettingsTest.glb"), 0);
    int seen_u = 0, seen_v = 0;
    for (uint32_t i = 0; i < file.desc.material_count; i++) {
        seen_u |= file.desc.materials[i].pixels != NULL ? 1 << file.desc.materials[i].wrap_u : 0;
        seen_v |= file.desc.materials[i].pixels != NULL ? 1 << file.desc.materials[i].wrap_v : 0;
    }
    assert_int_equal(seen_u & seen_v, 1 << VXP_WRAP_REPEAT | 1 << VXP_WRAP_CLAMP | 1 << VXP_WRAP_MIRROR);
    vxp_mesh mesh;
    assert_ok(*state, vxp_mesh_create(*state, &file.desc, &mesh));
    vxp_mesh_file_free(&file);

    file = mesh_load(test_data_path("meshes/spot/spot_triangulated.obj"), 0);
    assert_between(file.desc.vertex_count, 2930, 4000);
    assert_done(vxp_mesh_file_set_texture(&file, test_data_path("meshes/spot/spot_texture.png"), &test_error));
    assert_int_equal(file.desc.materials[0].width, 1024);
    assert_ok(*state, vxp_mesh_create(*state, &file.desc, &mesh));
    vxp_mesh_file_free(&file);
}

/* The unit quad shows the image upright: its texture coordinates run down from the top left. */
static void assert_upright_quad(const char *path) {
    vxp_mesh_file file = mesh_load(path, 0);
    assert_int_equal(file.desc.triangle_count, 2);
    assert_int_equal(file.desc.materials[0].width, 2);
    assert_memory_equal(file.desc.materials[0].pixels, "\xFF\0\0\xFF", 4);
    assert_near(file.desc.materials[0].factor[0], 1.0, 0.0);
    for (uint32_t corner = 0; corner < 6; corner++) {
        const float *position = mesh_attribute(&file, file.desc.positions, corner),
                    *uv = mesh_attribute(&file, file.desc.uvs, corner);
        assert_near(uv[0], position[0], 1e-6);
        assert_near(uv[1], 1.0 - position[1], 1e-6);
    }
    vxp_mesh_file_free(&file);
}

static void texture_paths_load_as_artists_save_them(void **state) {
    (void)state;
    write_four_colors("mod\xC3\xA8le 1/Tex Maps/caf\xC3\xA9 wall.png");
    static const char *const references[] = {
        "Tex Maps/caf\xC3\xA9 wall.png",          ".\\tex maps\\CAF\xC3\xA9 WALL.PNG",
        "\"Tex Maps\\\\caf\xC3\xA9 wall.png\"  ", "C:\\Users\\someone\\Tex Maps\\caf\xC3\xA9 wall.png",
        "Tex%20Maps/caf%C3%A9%20wall.png",        "-s 1 1 1 -clamp on Tex Maps/caf\xC3\xA9 wall.png"};
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        test_write_text("mod\xC3\xA8le 1/my quad.mtl", "\xEF\xBB\xBFnewmtl m\r\n\tKd 0 0 0\r\n\tmap_Kd %s",
                        references[i]);
        assert_upright_quad(
            test_write_text("mod\xC3\xA8le 1/q.OBJ", "\xEF\xBB\xBFmtllib My Quad.MTL \r\n" QUAD_OBJ).text);
    }
}

static void obj_text_loads_however_it_is_laid_out(void **state) {
    (void)state;
    const char *text = "\xEF\xBB\xBFv 0 0 0 # first\r  v\t2 0 0\r\n# c:\\\r\nv 0 \\\r\n 3 0\n\n\tf -3 -2 -1";
    vxp_mesh_file file = mesh_load(test_write_text("odd.obj", "%s", text).text, 0);
    assert_int_equal(file.desc.triangle_count, 1);
    assert_memory_equal(&file.bounds_max, (&(vxp_vec3){2.0f, 3.0f, 0.0f}), sizeof(vxp_vec3));
    assert_near(mesh_attribute(&file, file.desc.normals, 0)[2], 1.0, 1e-6);
    assert_failed(vxp_mesh_file_set_texture(&file, "any.png", &test_error), VXP_ERROR_ARGUMENT, "no UVs");
    vxp_mesh_file_free(&file);
}

static void missing_companions_are_warnings_that_name_them(void **state) {
    (void)state;
    vxp_mesh_file file = mesh_load(test_write_text("lone/a.obj", "mtllib gone.mtl\n" QUAD_OBJ).text, 1);
    assert_non_null(strstr(file.warnings.lines[0], "gone.mtl"));
    vxp_mesh_file_free(&file);
    test_write_file("lone/gone.mtl", "", 0);
    file = mesh_load(test_scratch("lone/a.obj").text, 1);
    assert_non_null(strstr(file.warnings.lines[0], "no readable materials"));
    vxp_mesh_file_free(&file);
    test_write_text("lone/gone.mtl", "newmtl m\nKd 1 0.5 0\nmap_Kd lost.png\n");
    file = mesh_load(test_scratch("lone/a.obj").text, 1);
    assert_non_null(strstr(file.warnings.lines[0], "lost.png"));
    assert_null(file.desc.materials[0].pixels);
    assert_near(file.desc.materials[0].factor[1], 0.2140, 1e-4);
    vxp_mesh_file_free(&file);
}

static void an_opacity_map_becomes_the_alpha(void **state) {
    (void)state;
    write_four_colors("cut/c.png");
    test_write_text("cut/a.mtl", "newmtl m\nmap_Kd c.png\nmap_d mask.png\n");
    uint8_t mask[] = {0, 0, 0, 255, 255, 255, 255, 255};
    assert_done(vxp_image_save_png(test_scratch("cut/mask.png").text, &(vxp_image){2, 1, mask}, &test_error));
    vxp_mesh_file file = mesh_load(test_write_text("cut/a.obj", "mtllib a.mtl\n" QUAD_OBJ).text, 0);
    assert_memory_equal(file.desc.materials[0].pixels + 8, "\0\0\xFF\0\xFF\xFF\0\xFF", 8);
    assert_near(file.desc.materials[0].alpha_cutoff, 0.5, 0.0);
    vxp_mesh_file_free(&file);
}

static test_path write_gltf_quad(const char *nodes, const char *texture_extras, int count) {
    const float data[] = {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 0, 1, 1, 1, 1, 0, 0, 1, 1, 0, 0, 0};
    test_write_file("gltf/my data.bin", data, sizeof data);
    write_four_colors("gltf/four colours.png");
    return test_write_text(
        "gltf/quad.gltf",
        "\xEF\xBB\xBF{\"asset\":{\"version\":\"2.0\"},\"scene\":0,\"scenes\":[{\"nodes\":[0]}],\"nodes\":[%s],"
        "\"extensionsUsed\":[\"KHR_texture_transform\"],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"material\":0}]}],"
        "\"materials\":[{\"alphaMode\":\"MASK\",\"alphaCutoff\":0.25,"
        "\"pbrMetallicRoughness\":{\"baseColorFactor\":[1,0.5,1,1],\"baseColorTexture\":{\"index\":0%s}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"Four%%20Colours.png\"}],"
        "\"buffers\":[{\"uri\":\"My%%20Data.bin\",\"byteLength\":120}],\"bufferViews\":[{\"buffer\":0,\"byteLength\":"
        "120}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":%d,\"type\":\"VEC3\"},"
        "{\"bufferView\":0,\"byteOffset\":72,\"componentType\":5126,\"count\":6,\"type\":\"VEC2\"}]}",
        nodes, texture_extras, count);
}

static void gltf_keeps_its_factor_cutoff_and_texture_transform(void **state) {
    (void)state;
    assert_upright_quad(write_gltf_quad("{\"mesh\":0}", "", 6).text);
    const char *transform =
        ",\"extensions\":{\"KHR_texture_transform\":{\"offset\":[0.1,0.2],\"scale\":[2,3],\"rotation\":0.5}}";
    vxp_mesh_file file = mesh_load(write_gltf_quad("{\"mesh\":0}", transform, 6).text, 0);
    assert_near(file.desc.materials[0].factor[1], 0.5, 0.0);
    assert_near(file.desc.materials[0].alpha_cutoff, 0.25, 0.0);
    for (uint32_t corner = 0; corner < 6; corner++) {
        const float *position = mesh_attribute(&file, file.desc.positions, corner),
                    *uv = mesh_attribute(&file, file.desc.uvs, corner);
        const double u = 2.0 * position[0], v = 3.0 * (1.0 - position[1]);
        assert_near(uv[0], 0.1 + cos(0.5) * u + sin(0.5) * v, 1e-5);
        assert_near(uv[1], 0.2 - sin(0.5) * u + cos(0.5) * v, 1e-5);
    }
    vxp_mesh_file_free(&file);
}

static test_path write_ply(long long vertices, const char *faces) {
    return test_write_text("a.ply",
                           "ply\nformat ascii 1.0\nelement vertex %lld\nproperty float x\nproperty float y\n"
                           "property float z\nelement face 2\nproperty list uchar int vertex_indices\n"
                           "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n"
                           "0 0 0\n1 0 0\n1 1 0\n0 1 0\n%s\n",
                           vertices, faces);
}

static void ply_faces_keep_their_colors(void **state) {
    (void)state;
    vxp_mesh_file file = mesh_load(write_ply(4, "4 0 1 2 3 255 0 0\n3 2 1 0 0 128 0").text, 0);
    assert_int_equal(file.desc.triangle_count, 3);
    assert_near(mesh_attribute(&file, file.desc.colors, 5)[0], 1.0, 1e-6);
    assert_near(mesh_attribute(&file, file.desc.colors, 6)[0], 0.0, 0.0);
    assert_near(mesh_attribute(&file, file.desc.colors, 6)[1], 0.2158, 1e-4);
    assert_near(file.desc.materials[0].factor[0], 1.0, 0.0);
    vxp_mesh_file_free(&file);
}

/* The unit quad again, Z up, with a texture that is either embedded or beside it. */
static test_path write_fbx_quad(const char *video) {
    return test_write_text(
        "fbx/quad.fbx",
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\nGlobalSettings: {\nProperties70: {\n"
        "P: \"UpAxis\",\"int\",\"Integer\",\"\",2\nP: \"FrontAxis\",\"int\",\"Integer\",\"\",1\n"
        "P: \"FrontAxisSign\",\"int\",\"Integer\",\"\",-1\n}\n}\nObjects: {\n"
        "Geometry: 1,\"Geometry::q\",\"Mesh\" {\nVertices: *12 {\na: 0,0,0,1,0,0,1,0,1,0,0,1\n}\n"
        "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\nLayerElementUV: 0 {\nMappingInformationType: \"ByPolygonVertex\"\n"
        "ReferenceInformationType: \"Direct\"\nUV: *8 {\na: 0,0,1,0,1,1,0,1\n}\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\nReferenceInformationType: \"IndexToDirect\"\n"
        "Materials: *1 {\na: 0\n}\n}\nLayer: 0 {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: 0\n}\n"
        "LayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
        "Model: 2,\"Model::q\",\"Mesh\" {\nVersion: 232\n}\nMaterial: 3,\"Material::m\",\"\" {\nShadingModel: "
        "\"phong\"\n}\n"
        "Texture: 4,\"Texture::t\",\"\" {\nRelativeFilename: \"..\\art\\Four.png\"\n}\n"
        "Video: 5,\"Video::t\",\"Clip\" {\nRelativeFilename: \"..\\art\\Four.png\"\n%s\n}\n}\n"
        "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\nC: \"OO\",3,2\nC: \"OP\",4,3,\"DiffuseColor\"\nC: "
        "\"OO\",5,4\n}\n",
        video);
}

static void fbx_stands_upright_with_its_texture(void **state) {
    (void)state;
    /* A 2x2 TGA whose top left pixel is red. */
    assert_upright_quad(write_fbx_quad("Content: ,\"AAACAAAAAAAAAAAAAgACABggAAD/AP8A/wAAAP//\"").text);
    write_four_colors("fbx/four.png");
    assert_upright_quad(write_fbx_quad("").text);
}

static void stl_without_normals_gets_them(void **state) {
    (void)state;
    const char *text = "solid a\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex 0 1 0\nvertex 0 0 1\nendloop\n"
                       "endfacet\nendsolid a\n";
    vxp_mesh_file file = mesh_load(test_write_text("a.stl", "%s", text).text, 0);
    assert_near(mesh_attribute(&file, file.desc.normals, 2)[0], 1.0, 1e-6);
    vxp_mesh_file_free(&file);
}

static void broken_meshes_are_refused_with_their_cause(void **state) {
    (void)state;
    mesh_assert_fails(test_scratch("absent.glb"), VXP_ERROR_FILE, "absent.glb");
    mesh_assert_fails(test_write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 nan 0\nf 1 2 3\n"), VXP_ERROR_FORMAT,
                      "not finite");
    mesh_assert_fails(test_write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n"), VXP_ERROR_FORMAT,
                      "out of range");
    mesh_assert_fails(test_write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2 3\n"), VXP_ERROR_FORMAT,
                      "no triangles");
    mesh_assert_fails(write_ply(4, "4 0 1 2 77 1 1 1\n3 0 1 2 1 1 1"), VXP_ERROR_FORMAT, "vertex 77");
    mesh_assert_fails(write_ply(4, "3 0 1"), VXP_ERROR_FORMAT, "less data than its header");
    mesh_assert_fails(test_write_text("a.ply",
                                      "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nelement face 1\n"
                                      "property list uchar int corners\nend_header\n0\n3 0 0 0\n"),
                      VXP_ERROR_FORMAT, "its faces");
    mesh_assert_fails(test_write_text("a.ply", "ply\nformat ascii 1.0\nelement\xC2\xA0vertex 0\nend_header\n"),
                      VXP_ERROR_FORMAT, "no-break space");
    mesh_assert_fails(write_ply(4000000000, ""), VXP_ERROR_LIMIT, "VXP_MAX_TRIANGLES");
    mesh_assert_fails(write_gltf_quad("{\"mesh\":0}", "", 2000000000), VXP_ERROR_LIMIT, "VXP_MAX_VERTICES");
    mesh_assert_fails(write_gltf_quad("{\"children\":[1,1]},{\"mesh\":0}", "", 6), VXP_ERROR_FORMAT, "two parents");
    mesh_assert_fails(write_gltf_quad("{\"children\":[0]}", "", 6), VXP_ERROR_LIMIT, "cycle");
    const test_path path = write_gltf_quad("{\"mesh\":0}", "", 6);
    remove(test_scratch("gltf/my data.bin").text);
    mesh_assert_fails(path, VXP_ERROR_FILE, "Data.bin");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_meshes_match_the_manifest),
        gpu_test(real_textures_and_wrap_modes_arrive),
        cmocka_unit_test(texture_paths_load_as_artists_save_them),
        cmocka_unit_test(obj_text_loads_however_it_is_laid_out),
        cmocka_unit_test(missing_companions_are_warnings_that_name_them),
        cmocka_unit_test(an_opacity_map_becomes_the_alpha),
        cmocka_unit_test(gltf_keeps_its_factor_cutoff_and_texture_transform),
        cmocka_unit_test(ply_faces_keep_their_colors),
        cmocka_unit_test(fbx_stands_upright_with_its_texture),
        cmocka_unit_test(stl_without_normals_gets_them),
        cmocka_unit_test(broken_meshes_are_refused_with_their_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
