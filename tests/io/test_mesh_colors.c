/* Colours and UVs of OBJ, PLY and FBX files, as each exporter means them. */
#include "io/mesh_checks.h"

#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\n"
#define TRIANGLE CORNERS "usemtl m\nf 1/1 2/2 3/3\n"

static vxp_mesh_file load_with_mtl(const char *mtl, const char *obj, uint32_t warnings) {
    test_write_text("a.mtl", "%s", mtl);
    return mesh_load(test_write_text("a.obj", "%s", obj).text, warnings);
}

static double red_factor(const char *mtl, const char *obj) {
    vxp_mesh_file file = load_with_mtl(mtl, obj, 0);
    const double red = file.desc.materials[0].factor[0];
    vxp_mesh_file_free(&file);
    return red;
}

static void blender_writes_linear_factors(void **state) {
    (void)state;
    write_four_colors("four.png");
    assert_near(red_factor("newmtl m\nKd 0.5 0.1 0\n", "mtllib a.mtl\n" TRIANGLE), 0.2140, 1e-4);
    assert_near(red_factor("\xEF\xBB\xBF# Blender MTL File\r\nnewmtl m\r\nKd 0,5 0,1 0", "mtllib a.mtl\n" TRIANGLE),
                0.5, 0);
    assert_near(red_factor("newmtl m\nKd 0.5\n", "# Blender 4.1\nmtllib a.mtl\n" TRIANGLE), 0.5, 0);
    /* There a texture replaces the colour. Elsewhere a colour tints it. */
    assert_near(red_factor("# Blender\nnewmtl m\nKd 0.5 0 0\nmap_Kd four.png", "mtllib a.mtl\n" TRIANGLE), 1.0, 0);
    assert_near(red_factor("newmtl m\nKd 0.5 0 0\nmap_Kd four.png", "mtllib a.mtl\n" TRIANGLE), 0.2140, 1e-4);
}

static void check_materials(const char *path, json_object *expected) {
    vxp_mesh_file file = mesh_load(path, 0);
    json_object *materials = json_object_object_get(expected, "materials");
    assert_int_equal(file.desc.material_count, json_object_array_length(materials));
    for (size_t i = 0; i < file.desc.material_count; i++) {
        json_object *material = json_object_array_get_idx(materials, i);
        double nearest = INFINITY;
        for (uint32_t k = 0; k < file.desc.material_count; k++) {
            double distance = 0.0;
            for (size_t c = 0; c < 3; c++) {
                distance += fabs(file.desc.materials[k].factor[c] - manifest_element(material, "linear", c));
            }
            nearest = fmin(nearest, distance);
        }
        assert_near(nearest, 0.0, 1e-5);
    }
    vxp_mesh_file_free(&file);
}

static void real_materials_match_the_manifest(void **state) {
    (void)state;
    manifest_check_each("manifest_artists.json", "materials", check_materials);
}

static void a_grey_material_yields_only_to_painted_vertices(void **state) {
    (void)state;
    const char *mtl = "newmtl m\nKd 0.5 0.5 0.5\n";
    assert_near(red_factor(mtl, "mtllib a.mtl\nv 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nusemtl m\nf 1 2 3"), 0.2140,
                1e-4);
    assert_near(red_factor(mtl, "mtllib a.mtl\nv 0 0 0 1 1 1\nv 1 0 0 1 0 0\nv 0 1 0 1 1 1\nusemtl m\nf 1 2 3"), 1.0,
                0);
    /* With no material, white is the artist's choice. */
    assert_near(red_factor("", "v 0 0 0 1 1 1\nv 1 0 0 1 1 1\nv 0 1 0 1 1 1\nf 1 2 3"), 1.0, 0);
}

static void a_vertex_may_have_alpha(void **state) {
    (void)state;
    vxp_mesh_file file = load_with_mtl("", "v 0 0 0 255 0 0 255\nv 1 0 0 0 255 0 255\nv 0 1 0 0 0 255 255\nf 1 2 3", 0);
    assert_point(mesh_attribute(&file, file.desc.colors, 1), 0, 1, 0);
    vxp_mesh_file_free(&file);
    mesh_assert_fails(test_write_text("a.obj", "v 0 0 0\nv 1 0\nv 0 1 0\nv 0 0 1\nf 1 2 3"), VXP_ERROR_FORMAT,
                      "vertex 2 has 2 numbers");
}

static void a_map_takes_its_options(void **state) {
    (void)state;
    write_four_colors("four.png");
    const struct {
        const char *mtl;
        double u, v; /* At the file's (1, 0). */
        vxp_wrap wrap;
    } maps[] = {{"newmtl m\nmap_Kd -o 0.1 0.2 0 -s 2 3 1 -clamp on four.png", 2.1, 0.8, VXP_WRAP_CLAMP},
                {"newmtl m\nMAP_KD -s 4 -bm 1 -blendu off -o -.5 .25 four.png # tiles", 3.5, 0.75, VXP_WRAP_REPEAT},
                {"newmtl m\nmap_Kd -mm 0 1 -clamp off four.png\nmap_d -s 9 9 four.png", 1, 1, VXP_WRAP_REPEAT}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        vxp_mesh_file file = load_with_mtl(maps[i].mtl, "mtllib a.mtl\n" TRIANGLE, 0);
        assert_int_equal(file.desc.materials[0].width, 2);
        assert_int_equal(file.desc.materials[0].wrap_v, maps[i].wrap);
        assert_near(mesh_attribute(&file, file.desc.uvs, 1)[0], maps[i].u, 1e-6);
        assert_near(mesh_attribute(&file, file.desc.uvs, 1)[1], maps[i].v, 1e-6);
        assert_near(mesh_attribute(&file, file.desc.uvs, 2)[1], maps[i].v - (i == 0 ? 3 : 1), 1e-6);
        vxp_mesh_file_free(&file);
    }
}

static void assert_warning(const char *mtl, const char *obj, const char *fragment) {
    vxp_mesh_file file = load_with_mtl(mtl, obj, 1);
    assert_that(strstr(file.warnings.lines[0], fragment) != NULL, "%s", file.warnings.lines[0]);
    vxp_mesh_file_free(&file);
}

static void material_files_are_found_or_their_fault_is_named(void **state) {
    (void)state;
    const char *mtl = "newmtl m\nKd 0 1 0\n";
    test_write_text("b #2.mtl", "%s", mtl);
    test_write_text("c.mtl", "newmtl other\n");
    assert_near(red_factor(mtl, "mtllib a.mtl # the colours\n" TRIANGLE), 0, 0);
    assert_near(red_factor("", "mtllib b #2.mtl\n" TRIANGLE), 0, 0);
    assert_near(red_factor(mtl, "mtllib c.mtl a.mtl\n" TRIANGLE), 0, 0);
    assert_near(red_factor(mtl, "mtllib a.mtl\n" CORNERS "f 1 2 3\n"), 0, 0);
    assert_warning("\n# nothing\n", "mtllib a.mtl\n" TRIANGLE, "\"a.mtl\" is empty");
    assert_warning(mtl, "mtllib gone.mtl # old\n" TRIANGLE, "\"gone.mtl\" is missing");
    assert_warning("", "mtllib c.mtl\n" TRIANGLE, "the material \"m\"");
    test_write_text("a.mtl", "newmtl m\nKd 1 green 0\n");
    mesh_assert_fails(test_write_text("a.obj", "mtllib a.mtl\n" TRIANGLE), VXP_ERROR_FORMAT, "a.mtl: \"Kd 1 green 0\"");
}

static void each_ply_face_keeps_its_own_uvs(void **state) {
    (void)state;
    /* A quad whose UVs are its positions, and on its edge a triangle with one UV throughout. */
    vxp_mesh_file file = mesh_load(
        test_write_text(
            "a.ply",
            "ply\nformat ascii 1.0\nelement vertex 5\nproperty float x\nproperty float y\nproperty float z\nelement "
            "face 2\n"
            "property list uint8 int32 vertex_indices\nproperty list uchar float texcoord\nend_header\n"
            "0 0 0\n1 0 0\n1 1 0\n0 1 0\n2 0 0\n4 0 1 2 3 8 0 0 1 0 1 1 0 1\n3 1 4 2 6 0.25 0.5 0.25 0.5 0.25 0.5\n")
            .text,
        0);
    assert_int_equal(file.desc.triangle_count, 3);
    for (uint32_t corner = 0; corner < 9; corner++) {
        const float *position = mesh_attribute(&file, file.desc.positions, corner);
        assert_near(mesh_attribute(&file, file.desc.uvs, corner)[0], corner < 6 ? position[0] : 0.25, 0);
        assert_near(mesh_attribute(&file, file.desc.uvs, corner)[1], corner < 6 ? 1 - position[1] : 0.5, 0);
    }
    vxp_mesh_file_free(&file);
}

static void a_far_mesh_is_warned_of_and_a_z_up_one_is_turned(void **state) {
    (void)state;
    assert_warning("", "v 4000000.1 0 0\nv 4000003.3 0 0\nv 4000000.1 2 0\nf 1 2 3", "precision of only 0.25");
    vxp_mesh_file file = load_with_mtl("", "v 0 0 3\nv 1 0 3\nv 0 2 3\nf 1 2 3", 0);
    assert_done(vxp_mesh_file_convert_z_up(&file, &test_error));
    assert_point(mesh_attribute(&file, file.desc.positions, 2), 0, 3, -2);
    assert_point(mesh_attribute(&file, file.desc.normals, 2), 0, 1, 0);
    assert_point(&file.bounds_min.x, 0, 3, -2);
    vxp_mesh_file_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blender_writes_linear_factors),
        cmocka_unit_test(real_materials_match_the_manifest),
        cmocka_unit_test(a_grey_material_yields_only_to_painted_vertices),
        cmocka_unit_test(a_vertex_may_have_alpha),
        cmocka_unit_test(a_map_takes_its_options),
        cmocka_unit_test(material_files_are_found_or_their_fault_is_named),
        cmocka_unit_test(each_ply_face_keeps_its_own_uvs),
        cmocka_unit_test(a_far_mesh_is_warned_of_and_a_z_up_one_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
