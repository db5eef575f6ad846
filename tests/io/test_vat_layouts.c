#include "io/exporter.h"
#include "io/playback.h"

#include <cglm/vec3.h>
#include <tinyexr.h>

#include <stdio.h>

#define PLAIN VXP_VAT_LAYOUT_PLAIN
#define VAT_2 VXP_VAT_LAYOUT_HOUDINI_2
#define VAT_3 VXP_VAT_LAYOUT_HOUDINI_3
#define OPENVAT VXP_VAT_LAYOUT_OPENVAT
#define SOFT VXP_VAT_MODE_SOFT
#define RIGID VXP_VAT_MODE_RIGID
#define FLUID VXP_VAT_MODE_FLUID
#define Y_UP VXP_VAT_AXES_RIGHT_Y_UP
#define UNITY VXP_VAT_AXES_LEFT_Y_UP
#define UNREAL VXP_VAT_AXES_LEFT_Z_UP
#define Z_UP VXP_VAT_AXES_RIGHT_Z_UP
#define TEXTURE VXP_VAT_NORMALS_TEXTURE
#define PACKED VXP_VAT_NORMALS_PACKED
#define COMPUTED VXP_VAT_NORMALS_COMPUTED

static vxp_vat_file_desc no_overrides;

static test_path within(test_path folder, const char *relative) {
    test_path path;
    snprintf(path.text, sizeof path.text, "%.900s/%s", folder.text, relative);
    return path;
}

static void assert_plays_true(vxp_world *world, const export_spec *spec, test_path path,
                              const vxp_vat_file_desc *desc) {
    vxp_vat_file file;
    assert_done(vxp_vat_file_load(path.text, desc, &file, &test_error));
    assert_int_equal(file.layout, spec->layout);
    assert_int_equal(file.asset.data.frame_count, EXPORT_FRAMES);
    assert_int_equal(file.asset.mesh.triangle_count, export_triangle_count(spec));
    const playback player = playback_start(world, &file.asset);
    vxp_vat_file_free(&file);
    const bool has_8_bits = spec->image == EXPORT_PNG_8 || spec->image == EXPORT_TGA;
    const float reach = has_8_bits && !spec->is_split ? 0.025f : 0.0005f;
    const float turn = spec->normals == PACKED && spec->layout != OPENVAT ? 0.15f : has_8_bits ? 0.03f : 0.001f;
    for (uint32_t frame = 0; frame < EXPORT_FRAMES; frame++) {
        posed_corner *corners = playback_frame(&player, frame + (spec->mode == FLUID ? 0.5 : 0.0));
        for (uint32_t i = 0; i < 3 * export_triangle_count(spec); i++) {
            const export_pose truth = export_true_pose(spec, frame, i);
            const float miss =
                playback_distance(corners[i].position, truth.is_unused ? corners[i - i % 3].position : truth.position);
            const float tilt = truth.is_unused ? 0.0f : playback_distance(corners[i].normal, truth.normal);
            assert_that(miss <= reach && tilt <= turn, "%s, frame %u, corner %u: off by %g, its normal by %g",
                        path.text, frame, i, miss, tilt);
        }
        free(corners);
    }
}

static void assert_all_play(vxp_world *world, const export_spec *specs, size_t count, const vxp_vat_file_desc *desc) {
    for (size_t i = 0; i < count; i++) {
        assert_plays_true(world, &specs[i], export_write(&specs[i]), desc);
    }
}

static void assert_needs(test_path path, const vxp_vat_file_desc *desc, vxp_result result, const char *fragment) {
    vxp_vat_file file = {0};
    assert_failed(vxp_vat_file_load(path.text, desc, &file, &test_error), result, fragment);
    assert_null(file.storage);
}

static void the_plain_layout_plays_with_every_index_and_normal(void **state) {
    for (int variant = 0; variant < 18; variant++) {
        const export_spec spec = {PLAIN,
                                  SOFT,
                                  Y_UP,
                                  (vxp_vat_normals)(1 + variant % 3),
                                  (vxp_vat_index)(1 + variant / 3 % 3),
                                  .is_raw = true,
                                  .is_absolute = variant >= 9};
        assert_plays_true(*state, &spec, export_write(&spec), &no_overrides);
    }
    vxp_vat_file_desc desc = no_overrides;
    desc.has_bounds = true;
    desc.bounds_min = (vxp_vec3){-3.0f, -3.0f, -3.0f};
    desc.bounds_max = (vxp_vec3){3.0f, 3.0f, 3.0f};
    for (int image = EXPORT_PNG_16; image <= EXPORT_TGA; image++) {
        const export_spec spec = {PLAIN, SOFT, Y_UP, TEXTURE, VXP_VAT_INDEX_VERTEX, .image = (export_image)image};
        const test_path folder = export_write(&spec);
        assert_needs(folder, &no_overrides, VXP_ERROR_ARGUMENT, "desc.bounds_min");
        assert_plays_true(*state, &spec, folder, &desc);
    }
}

static void plain_positions_in_other_units_or_axes_are_not_guessed(void **state) {
    const export_spec spec = {
        PLAIN, SOFT, Y_UP, TEXTURE, VXP_VAT_INDEX_UV_WHOLE, .is_raw = true, .is_absolute = true, .mesh_in_cm = true};
    const test_path folder = export_write(&spec);
    assert_needs(folder, &no_overrides, VXP_ERROR_ARGUMENT, "desc.positions");
    vxp_vat_file_desc desc = no_overrides;
    desc.mesh_units = 0.01f;
    assert_plays_true(*state, &spec, folder, &desc);
    desc.axes = Z_UP;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.positions");
}

static void vat_3_plays_in_every_mode_and_axis_system(void **state) {
    for (int variant = 0; variant < 48; variant++) {
        export_spec spec = {VAT_3,   (vxp_vat_mode)(1 + variant % 3), (vxp_vat_axes)(1 + variant / 3 % 4),
                            TEXTURE, .is_raw = variant / 12 % 2 == 0, .is_padded = variant >= 24};
        spec.is_absolute = spec.mode != SOFT;
        spec.textures_in_cm = spec.mesh_in_cm = spec.axes == UNREAL;
        assert_plays_true(*state, &spec, export_write(&spec), &no_overrides);
    }
    const export_spec specs[] = {
        {VAT_3, SOFT, UNITY, PACKED, .is_raw = true},
        {VAT_3, SOFT, UNREAL, TEXTURE, .is_raw = true},
        {VAT_3, FLUID, Y_UP, TEXTURE, .is_raw = true, .is_absolute = true, .has_float_lookup = true},
        {VAT_3, RIGID, UNREAL, TEXTURE, .is_raw = true, .is_absolute = true, .hides_pivots = true},
        {VAT_3, SOFT, Y_UP, TEXTURE, .image = EXPORT_PNG_8, .is_split = true},
        {VAT_3, SOFT, Y_UP, COMPUTED, .image = EXPORT_PNG_16, .mesh_in_cm = true},
        {VAT_3, RIGID, UNITY, TEXTURE, .image = EXPORT_TGA, .is_absolute = true},
        {VAT_3, RIGID, Y_UP, TEXTURE, .is_raw = true, .is_absolute = true, .has_scale = true},
        {VAT_3, RIGID, UNITY, TEXTURE, .is_absolute = true, .has_no_sidecar = true}};
    assert_all_play(*state, specs, COUNT_OF(specs), &no_overrides);
}

static void vat_3_without_a_sidecar_needs_only_its_axes(void **state) {
    const export_spec spec = {VAT_3, SOFT, UNITY, TEXTURE, .has_no_sidecar = true};
    const test_path folder = export_write(&spec);
    assert_needs(folder, &no_overrides, VXP_ERROR_ARGUMENT, "desc.axes");
    vxp_vat_file_desc desc = no_overrides;
    desc.axes = UNITY;
    assert_plays_true(*state, &spec, folder, &desc);
}

static void vat_2_plays_where_its_shape_or_its_pivots_tell_the_axes(void **state) {
    const export_spec specs[] = {
        {VAT_2, SOFT, UNITY, TEXTURE, .is_unity_shape = true, .mesh_in_cm = true},
        {VAT_2, SOFT, UNITY, PACKED, .is_unity_shape = true, .mesh_in_cm = true, .is_padded = true},
        {VAT_2, SOFT, UNITY, TEXTURE, .is_unity_shape = true, .mesh_in_cm = true, .image = EXPORT_PNG_8,
         .is_split = true},
        {VAT_2, FLUID, UNITY, TEXTURE, .is_unity_shape = true, .mesh_in_cm = true, .is_absolute = true, .is_raw = true},
        {VAT_2, RIGID, UNITY, TEXTURE, .is_unity_shape = true, .mesh_in_cm = true, .is_absolute = true},
        {VAT_2, RIGID, UNREAL, TEXTURE, .is_unity_shape = true, .mesh_in_cm = true},
        {VAT_2, RIGID, UNREAL, TEXTURE, .textures_in_cm = true, .mesh_in_cm = true, .is_absolute = true,
         .is_padded = true},
        {VAT_2, RIGID, Z_UP, TEXTURE, .mesh_in_cm = true, .is_absolute = true, .is_raw = true}};
    assert_all_play(*state, specs, COUNT_OF(specs), &no_overrides);
}

static void vat_2_soft_names_what_it_does_not_record(void **state) {
    const export_spec spec = {VAT_2, SOFT, UNREAL, PACKED, .textures_in_cm = true, .mesh_in_cm = true};
    const test_path folder = export_write(&spec);
    vxp_vat_file_desc desc = no_overrides;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.axes and desc.units");
    desc.axes = UNREAL;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.units");
    desc.units = 0.01f;
    assert_plays_true(*state, &spec, folder, &desc);
    desc.mode = RIGID;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.mode");
    desc.mode = SOFT;
    desc.frame_count = 6;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.frame_count");
    desc.units = NAN;
    assert_needs(folder, &desc, VXP_ERROR_ARGUMENT, "desc.units is nan");
}

static void openvat_plays_with_its_clips(void **state) {
    const export_spec specs[] = {{OPENVAT, SOFT, Z_UP, PACKED, .image = EXPORT_PNG_16},
                                 {OPENVAT, SOFT, Z_UP, TEXTURE, .image = EXPORT_PNG_8},
                                 {OPENVAT, SOFT, Z_UP, COMPUTED, .image = EXPORT_EXR},
                                 {OPENVAT, SOFT, Z_UP, PACKED, .is_blender_fbx = true},
                                 {OPENVAT, SOFT, Z_UP, PACKED, .is_raw = true}};
    assert_all_play(*state, specs, COUNT_OF(specs), &no_overrides);
    vxp_vat_file file;
    assert_done(vxp_vat_file_load(export_write(specs).text, &no_overrides, &file, &test_error));
    assert_int_equal(file.asset.data.clip_count, 2);
    const vxp_vat_clip clip = file.asset.data.clips[1];
    assert_string_equal(clip.name, "end");
    assert_true(clip.first_frame == 2 && clip.frame_count == 3 && clip.frame_rate == 20.0f &&
                clip.loop == VXP_LOOP_CLAMP);
    vxp_vat_file_free(&file);

    vxp_vat_file_desc desc = no_overrides;
    desc.baked_frame = 4;
    desc.frame_rate = 60.0f;
    assert_done(vxp_vat_file_load(export_write(specs).text, &desc, &file, &test_error));
    assert_near(file.asset.data.clips[1].frame_rate, 60.0, 0.0);
    const playback player = playback_start(*state, &file.asset);
    posed_corner *corners = playback_frame(&player, 4.0);
    assert_near(playback_distance(corners[7].position, export_true_pose(specs, 0, 7).position), 0.0, 1e-3);
    free(corners);
    vxp_vat_file_free(&file);
}

static void any_file_of_an_export_leads_to_the_rest(void **state) {
    const export_spec spec = {VAT_3, SOFT, UNITY, TEXTURE, .is_raw = true};
    const test_path folder = export_write(&spec), sidecar = within(folder, "data/thing_data.json");
    assert_plays_true(*state, &spec, within(folder, "tex/thing_pos.exr"), &no_overrides);
    assert_plays_true(*state, &spec, within(folder, "geo/thing_mesh.gltf"), &no_overrides);
    assert_done(vxp_file_save(within(folder, "data/other_data.json").text, "[]", 2, &test_error));
    assert_done(vxp_file_save(within(folder, "tex/other_pos.exr").text, "?", 1, &test_error));
    assert_needs(folder, &no_overrides, VXP_ERROR_ARGUMENT, "several exports");
    assert_plays_true(*state, &spec, sidecar, &no_overrides);

    const test_path moved = within(folder, "odd.exr");
    assert_int_equal(rename(within(folder, "tex/thing_pos.exr").text, moved.text), 0);
    assert_needs(sidecar, &no_overrides, VXP_ERROR_ARGUMENT, "desc.position_path");
    vxp_vat_file_desc desc = no_overrides;
    desc.position_path = moved.text;
    assert_plays_true(*state, &spec, sidecar, &desc);
}

static size_t find_attribute(const char *file, const char *name) {
    size_t at = 0;
    while (strcmp(file + at, name) != 0) {
        at++;
    }
    return at;
}

static void an_exr_stored_bottom_first_is_not_turned_over(void **state) {
    const export_spec spec = {VAT_3, SOFT, Y_UP, TEXTURE, .is_raw = true};
    const test_path path = within(export_write(&spec), "tex/thing_pos.exr");
    size_t bytes = 0;
    char *file = test_read_file(path.text, &bytes);
    file[find_attribute(file, "lineOrder") + 24] = 1;
    assert_done(vxp_file_save(path.text, file, bytes, &test_error));
    free(file);
    assert_plays_true(*state, &spec, path, &no_overrides);
}

static void recompress(const char *path, int compression) {
    EXRVersion version;
    EXRHeader header;
    EXRImage image;
    InitEXRHeader(&header);
    InitEXRImage(&image);
    assert_int_equal(ParseEXRVersionFromFile(&version, path), TINYEXR_SUCCESS);
    assert_int_equal(ParseEXRHeaderFromFile(&header, &version, path, NULL), TINYEXR_SUCCESS);
    assert_int_equal(LoadEXRImageFromFile(&image, &header, path, NULL), TINYEXR_SUCCESS);
    header.compression_type = compression;
    for (int i = 0; i < header.num_channels; i++) {
        header.requested_pixel_types[i] = TINYEXR_PIXELTYPE_HALF;
    }
    assert_int_equal(SaveEXRImageToFile(&image, &header, path, NULL), TINYEXR_SUCCESS);
    FreeEXRImage(&image);
    FreeEXRHeader(&header);
}

static void half_floats_load_under_every_supported_compression(void **state) {
    const export_spec spec = {VAT_3, SOFT, Y_UP, TEXTURE, .is_raw = true};
    for (int compression = TINYEXR_COMPRESSIONTYPE_NONE; compression <= TINYEXR_COMPRESSIONTYPE_PIZ; compression++) {
        const test_path path = within(export_write(&spec), "tex/thing_pos.exr");
        recompress(path.text, compression);
        assert_plays_true(*state, &spec, path, &no_overrides);
    }
}

/* The mean cosine between the played normals and the played triangles, by area. */
static double normal_agreement(vxp_world *world, const char *name, const vxp_vat_file_desc *desc) {
    vxp_vat_file file;
    assert_done(vxp_vat_file_load(test_data_path(name), desc, &file, &test_error));
    const playback player = playback_start(world, &file.asset);
    posed_corner *corners = playback_frame(&player, file.asset.data.frame_count * 0.5);
    double area = 0.0, agreement = 0.0;
    for (posed_corner *at = corners; at < corners + (size_t)3 * file.asset.mesh.triangle_count; at += 3) {
        vec3 u, v, face;
        glm_vec3_sub(at[1].position, at[0].position, u);
        glm_vec3_sub(at[2].position, at[0].position, v);
        glm_vec3_cross(u, v, face);
        area += glm_vec3_norm(face);
        agreement += glm_vec3_dot(face, at->normal);
    }
    free(corners);
    vxp_vat_file_free(&file);

    return agreement / area;
}

static void real_exports_have_normals_that_face_as_their_triangles_do(void **state) {
    static const char *const names[] = {"vat/openvat_jello", "vat/vat3_soft", "vat/vat3_rigid", "vat/vat3_fluid"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_between(normal_agreement(*state, names[i], &no_overrides), 0.85, 1.0001);
    }
    vxp_vat_file_desc desc = no_overrides;
    desc.normals = PACKED;
    assert_between(normal_agreement(*state, "vat/vat3_soft", &desc), 0.85, 1.0001);
}

static void unsupported_textures_are_refused_by_name(void **state) {
    (void)state;
    const test_path folder = export_write(&(export_spec){VAT_3, SOFT, Y_UP, TEXTURE, .is_raw = true});
    const test_path path = within(folder, "tex/thing_pos.exr");
    size_t bytes = 0;
    char *file = test_read_file(path.text, &bytes);

    assert_done(vxp_file_save(path.text, file, bytes - 20, &test_error));
    assert_needs(folder, &no_overrides, VXP_ERROR_FORMAT, "thing_pos.exr: is a damaged EXR");
    file[find_attribute(file, "compression") + 28] = 8;
    assert_done(vxp_file_save(path.text, file, bytes, &test_error));
    free(file);
    assert_needs(folder, &no_overrides, VXP_ERROR_FORMAT, "DWAA compression");
    assert_done(vxp_image_save_exr(path.text, 1, 1, 3, (const float[]){0.0f, NAN, 0.0f}, &test_error));
    assert_needs(folder, &no_overrides, VXP_ERROR_FORMAT, "is nan");
    remove(path.text);
    assert_done(vxp_file_save(within(folder, "tex/thing_pos.tif").text, "II*\0....", 8, &test_error));
    assert_needs(folder, &no_overrides, VXP_ERROR_FORMAT, "TIFF");
}

static void bad_sidecars_name_the_key_or_the_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"[{\"posMax\": \"1,5\"}]", "\"posMax\" is \"1,5\""},
        {"[{\"numOfFrames\": -3}]", "\"numOfFrames\" is -3"},
        {"[{\"Axis System\": \"Sideways\"}]", "Sideways"},
        {"[{\"Bound Max X\": 1, \"VAT Type\": \"Particles\"}]", "sprites are not supported"},
        {"{\"os-remap\": {\"Min\": [1, 2]}}", "three finite numbers"},
        {"{\n\n\"os-remap\" 1}", "line 3"},
        {"{\"name\": 1}", "not a VAT sidecar"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_needs(test_write_text("bad/a.json", "%s", cases[i][0]), &no_overrides, VXP_ERROR_FORMAT, cases[i][1]);
    }
}

int main(void) {
    no_overrides = vxp_vat_file_desc_default();
    const struct CMUnitTest tests[] = {
        gpu_test(the_plain_layout_plays_with_every_index_and_normal),
        gpu_test(plain_positions_in_other_units_or_axes_are_not_guessed),
        gpu_test(vat_3_plays_in_every_mode_and_axis_system),
        gpu_test(vat_3_without_a_sidecar_needs_only_its_axes),
        gpu_test(vat_2_plays_where_its_shape_or_its_pivots_tell_the_axes),
        gpu_test(vat_2_soft_names_what_it_does_not_record),
        gpu_test(openvat_plays_with_its_clips),
        gpu_test(any_file_of_an_export_leads_to_the_rest),
        gpu_test(an_exr_stored_bottom_first_is_not_turned_over),
        gpu_test(half_floats_load_under_every_supported_compression),
        gpu_test(real_exports_have_normals_that_face_as_their_triangles_do),
        cmocka_unit_test(unsupported_textures_are_refused_by_name),
        cmocka_unit_test(bad_sidecars_name_the_key_or_the_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
