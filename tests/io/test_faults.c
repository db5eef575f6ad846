/* Fails each of the loaders' own allocations in turn. A leak shows under AddressSanitizer. */
#include "io/exporter.h"
#include "io/gltf_builder.h"

/* The names are those that the linker's --wrap asks for. */
void *real_malloc(size_t bytes) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t bytes) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t bytes) __asm__("__real_realloc");
void *failing_malloc(size_t bytes) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t bytes) __asm__("__wrap_calloc");
void *failing_realloc(void *memory, size_t bytes) __asm__("__wrap_realloc");

static long allocations, doomed = -1;
static test_path input, output;
static vxp_vat_file loaded_vat;

void *failing_malloc(size_t bytes) {
    return allocations++ == doomed ? NULL : real_malloc(bytes);
}

void *failing_calloc(size_t count, size_t bytes) {
    return allocations++ == doomed ? NULL : real_calloc(count, bytes);
}

void *failing_realloc(void *memory, size_t bytes) {
    return allocations++ == doomed ? NULL : real_realloc(memory, bytes);
}

/* Each attempt either fails, or is the whole result, which `attempt` checks. */
static void fail_each_allocation(vxp_result (*attempt)(void)) {
    allocations = 0;
    doomed = -1;
    assert_done(attempt());
    const long count = allocations;
    if (count == 0) {
        print_message("skipped: a shared library's allocations cannot be wrapped\n");
        skip();
    }
    for (long i = 0; i < count; i++) {
        allocations = 0;
        doomed = i;
        const vxp_result result = attempt();
        doomed = -1;
        assert_that(result == VXP_OK ||
                        (result == VXP_ERROR_MEMORY && strstr(test_error.message, "out of memory") != NULL),
                    "allocation %ld of %ld: %s \"%s\"", i, count, vxp_result_name(result), test_error.message);
    }
    assert_done(attempt());
}

static vxp_result load_map(void) {
    const vxp_map_desc desc = vxp_map_desc_default();
    vxp_map map = {0};
    const vxp_result result = vxp_map_load(input.text, &desc, &map, &test_error);
    assert_int_equal(map.solid_cells, result == VXP_OK);
    vxp_map_free(&map);
    return result;
}

static vxp_result load_mesh(void) {
    vxp_mesh_file file = {0};
    const vxp_result result = vxp_mesh_file_load(input.text, &file, &test_error);
    assert_true(result != VXP_OK || (file.desc.materials[0].pixels != NULL && file.warnings.count == 0));
    vxp_mesh_file_free(&file);
    return result;
}

static void maps_and_meshes(void **state) {
    (void)state;
    input = test_scratch("dot.png");
    assert_done(vxp_image_save_png(input.text, &(vxp_image){2, 1, (uint8_t[8]){1, 2, 3, 255}}, &test_error));
    fail_each_allocation(load_map);
    test_write_text("a.mtl", "newmtl m\nmap_Kd dot.png\n");
    input = test_write_text("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    fail_each_allocation(load_mesh);
}

static vxp_result load_clips(void) {
    const vxp_clips_desc desc = vxp_clips_desc_default();
    vxp_vat_file file = {0};
    const vxp_result result = vxp_vat_file_load_clips(input.text, &desc, &file, &test_error);
    assert_int_equal(file.asset.data.frame_count, result == VXP_OK ? 30 : 0);
    vxp_vat_file_free(&file);
    return result;
}

static void clips(void **state) {
    (void)state;
    gltf_start();
    GLTF_FLOATS("SCALAR", 3, 0, 0.5f, 1);
    input =
        gltf_write(GLTF_ONE_NODE GLTF_TRIANGLE ",'animations':[{'samplers':[{'input':1,'output':0}],"
                                               "'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}}]}]");
    fail_each_allocation(load_clips);
}

static vxp_result merge_vox_scene(void) {
    vxp_vox_scene scene = {0};
    vxp_voxel_list list = {0};
    vxp_result result = vxp_vox_scene_load(output.text, &scene, &test_error);
    result = result == VXP_OK ? vxp_vox_scene_merge(&scene, NULL, 0, &list, &(vxp_ivec3){0}, &test_error) : result;
    assert_int_equal(list.count, result == VXP_OK);
    vxp_vox_free(&list);
    vxp_vox_scene_free(&scene);
    return result;
}

static vxp_result save_and_load_vox(void) {
    const vxp_voxel voxel = {0, 0, 0, {1, 2, 3, 1}};
    vxp_voxel_list list = {0};
    vxp_result result = vxp_vox_save(output.text, &(vxp_voxel_list){&voxel, 1, {1, 1, 1}}, &test_error);
    result = result == VXP_OK ? vxp_vox_load(output.text, &list, &test_error) : result;
    assert_int_equal(list.count, result == VXP_OK);
    vxp_vox_free(&list);
    return result;
}

static void vox_files(void **state) {
    (void)state;
    output = test_scratch("a.vox");
    fail_each_allocation(save_and_load_vox);
    fail_each_allocation(merge_vox_scene);
}

static vxp_result load_vat(void) {
    const vxp_vat_file_desc desc = vxp_vat_file_desc_default();
    vxp_vat_file_free(&loaded_vat);
    const vxp_result result = vxp_vat_file_load(input.text, &desc, &loaded_vat, &test_error);
    assert_int_equal(loaded_vat.asset.data.frame_count, result == VXP_OK ? EXPORT_FRAMES : 0);
    return result;
}

static vxp_result save_vat(void) {
    return vxp_vat_file_save(output.text, "copy", &loaded_vat.asset, &test_error);
}

static void vat_exports(void **state) {
    (void)state;
    const export_spec specs[] = {
        {VXP_VAT_LAYOUT_HOUDINI_3, VXP_VAT_MODE_RIGID, VXP_VAT_AXES_LEFT_Y_UP, VXP_VAT_NORMALS_TEXTURE,
         .is_absolute = true},
        {VXP_VAT_LAYOUT_OPENVAT, VXP_VAT_MODE_SOFT, VXP_VAT_AXES_RIGHT_Z_UP, .normals = VXP_VAT_NORMALS_PACKED}};
    output = test_scratch("copies");
    for (size_t i = 0; i < COUNT_OF(specs); i++) {
        input = export_write(&specs[i]);
        fail_each_allocation(load_vat);
        fail_each_allocation(save_vat);
    }
    vxp_vat_file_free(&loaded_vat);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(maps_and_meshes), cmocka_unit_test(clips),
                                       cmocka_unit_test(vox_files), cmocka_unit_test(vat_exports)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
