#include "io/vox_builder.h"

#include <stdio.h>

static const uint8_t one_voxel[] = {0, 0, 0, 1};

static vxp_voxel_list load_built(const vox_builder *file) {
    vxp_voxel_list list;
    assert_done(vxp_vox_load_memory(file->data, file->size, &list, &test_error));
    return list;
}

static void assert_built_fails(const vox_builder *file, vxp_result result, const char *fragment) {
    vxp_voxel_list list;
    assert_failed(vxp_vox_load_memory(file->data, file->size, &list, &test_error), result, fragment);
}

static void check_real_file(const char *path, json_object *expected) {
    vxp_voxel_list list;
    assert_done(vxp_vox_load(path, &list, &test_error));
    assert_int_equal(list.count, manifest_number(expected, "visible_voxels"));
    const int32_t size[3] = {list.size.x, list.size.z, list.size.y};
    double sums[3] = {0}, commonest = 0;
    json_object *color = json_object_object_get(expected, "commonest_colour");
    for (const vxp_voxel *voxel = list.voxels; voxel < list.voxels + list.count; voxel++) {
        sums[0] += voxel->x;
        sums[1] += list.size.z - 1 - voxel->z;
        sums[2] += voxel->y;
        commonest += voxel->cell.r == manifest_element(color, "rgb", 0) &&
                     voxel->cell.g == manifest_element(color, "rgb", 1) &&
                     voxel->cell.b == manifest_element(color, "rgb", 2);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        assert_near(size[axis], manifest_element(expected, "bbox_size", axis), 0);
        if (list.count > 0) {
            assert_near(sums[axis], manifest_element(expected, "sum_of_cell_coordinates_from_bbox_min", axis), 0);
        }
    }
    if (list.count > 0) {
        const double merged = manifest_number(expected, "visible_voxels_before_merging_overlaps") - (double)list.count;
        assert_between(commonest, manifest_number(color, "count_before_merging") - merged, (double)list.count);
    }
    vxp_vox_free(&list);
}

static void real_files_match_the_manifest(void **state) {
    (void)state;
    manifest_check_each("manifest.json", "visible_voxels", check_real_file);
}

/* A 3x4x1 model under the rotation, and after it a lone voxel that marks the file's cell (0, 0, 0) 20 cells lower. */
static void check_rotation(int bits) {
    uint8_t voxels[12][4];
    for (int i = 0; i < 12; i++) {
        memcpy(voxels[i], (const uint8_t[]){(uint8_t)(i % 3), (uint8_t)(i / 3), 0, 1}, 4);
    }
    char frame[32];
    snprintf(frame, sizeof frame, "_r=%d;_t=5 -7 2", bits);
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){3, 4, 1}, voxels[0], 12);
    vox_model(file, (vxp_ivec3){1, 1, 1}, one_voxel, 1);
    vox_transform(file, 0, 1, -1, "", "");
    vox_group(file, 1, (const int[]){2, 4}, 2);
    vox_transform(file, 2, 3, 0, "", frame);
    vox_shape(file, 3, 0);
    vox_transform(file, 4, 5, 0, "", "_t=0 0 -20");
    vox_shape(file, 5, 1);
    const int columns[3] = {bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (columns[0] == columns[1] || columns[0] == 3 || columns[1] == 3) {
        assert_built_fails(file, VXP_ERROR_FORMAT, "nTRN");
        return;
    }
    vxp_voxel_list list = load_built(file);
    assert_int_equal(list.count, 13);
    const vxp_voxel mark = list.voxels[12];
    for (int i = 0; i < 12; i++) {
        const double center[3] = {voxels[i][0] + 0.5 - 1, voxels[i][1] + 0.5 - 2, 0.5}, offset[3] = {5, -7, 2};
        const int found[3] = {list.voxels[i].x - mark.x, mark.z - list.voxels[i].z, list.voxels[i].y - mark.y - 20};
        for (int row = 0; row < 3; row++) {
            assert_near(found[row], floor((bits >> (4 + row) & 1 ? -1 : 1) * center[columns[row]] + offset[row]), 0);
        }
    }
    vxp_vox_free(&list);
}

static void all_48_rotations_land_on_their_cells(void **state) {
    (void)state;
    for (int bits = 0; bits < 128; bits++) {
        check_rotation(bits);
    }
}

static void old_files_give_their_first_frame_and_the_right_palette(void **state) {
    (void)state;
    vox_builder *file = vox_start();
    vox_chunk(file, "PACK", (const uint8_t[4]){2}, 4);
    vox_model(file, (vxp_ivec3){256, 1, 2}, (const uint8_t[]){0, 0, 0, 2, 255, 0, 0, 255, 9, 0, 1, 0}, 3);
    vox_model(file, (vxp_ivec3){1, 1, 1}, one_voxel, 1);
    vxp_voxel_list list = load_built(file);
    const vxp_voxel by_default[] = {{0, 0, 0, {255, 255, 204, 1}}, {255, 0, 0, {17, 17, 17, 1}}};
    assert_int_equal(list.count, 2);
    assert_memory_equal(&list.size, (&(vxp_ivec3){256, 1, 1}), sizeof list.size);
    assert_memory_equal(list.voxels, by_default, sizeof by_default);
    vxp_vox_free(&list);

    vox_chunk(file, "wHAT", "odd", 3);
    vox_chunk(file, "IMAP", (const uint8_t[256]){9, 8, 7}, 256);
    vox_chunk(file, "RGBA", (const uint8_t[256][4]){[1] = {1, 2, 3, 255}, [254] = {4, 5, 6, 255}}, 1024);
    list = load_built(file);
    const vxp_voxel by_palette[] = {{0, 0, 0, {1, 2, 3, 1}}, {255, 0, 0, {4, 5, 6, 1}}};
    assert_memory_equal(list.voxels, by_palette, sizeof by_palette);
    vxp_vox_free(&list);
}

static vox_builder *build_layered_scene(void) {
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){1, 1, 1}, one_voxel, 1);
    vox_transform(file, 0, 1, -1, "", "");
    vox_group(file, 1, (const int[]){2, 3, 4, 5, 2}, 5);
    vox_transform(file, 2, 9, 0, "_hidden=0", "");
    vox_transform(file, 3, 9, 0, "_name=a;_hidden=1", "_t=0 50 0");
    vox_transform(file, 4, 9, 1, "", "_t=0 0 50");
    vox_transform(file, 5, 9, 0, "", "_f=7;_t=70 0 0|_f=3;_t=30 0 0");
    vox_shape(file, 9, 0);
    vox_layer(file, 1, "_hidden=1");
    return file;
}

static void hidden_nodes_later_keys_and_overlaps_are_dropped(void **state) {
    (void)state;
    vxp_voxel_list list = load_built(build_layered_scene());
    assert_int_equal(list.count, 2);
    assert_memory_equal(&list.size, (&(vxp_ivec3){31, 1, 1}), sizeof list.size);
    vxp_vox_free(&list);
}

/* `levels` groups, each holding the next one `copies` times, above a model of `voxels` voxels. */
static vox_builder *build_nest(int levels, int copies, int voxels) {
    static const uint8_t many[4096 * 4] = {0, 0, 0, 1};
    vox_builder *file = vox_start();
    vox_model(file, (vxp_ivec3){1, 1, 1}, many, voxels);
    for (int level = 0; level < levels; level++) {
        vox_group(file, level, (const int[]){level + 1, level + 1}, copies);
    }
    vox_shape(file, levels, 0);
    return file;
}

static void cycles_and_graphs_past_the_limits_are_refused(void **state) {
    (void)state;
    vox_builder *file = vox_start();
    vox_transform(file, 0, 1, -1, "", "");
    assert_built_fails(file, VXP_ERROR_FORMAT, "lacks node 1");
    vox_group(file, 1, (const int[]){0}, 1);
    assert_built_fails(file, VXP_ERROR_FORMAT, "cycle");
    assert_built_fails(build_nest(VXP_VOX_MAX_DEPTH, 1, 1), VXP_ERROR_LIMIT, "VXP_VOX_MAX_DEPTH");
    assert_built_fails(build_nest(60, 2, 1), VXP_ERROR_LIMIT, "VXP_VOX_MAX_INSTANCES");
    assert_built_fails(build_nest(16, 2, 4096), VXP_ERROR_LIMIT, "VXP_VOX_MAX_VOXELS");
    vxp_voxel_list list = load_built(build_nest(VXP_VOX_MAX_DEPTH - 1, 1, 1));
    assert_int_equal(list.count, 1);
    vxp_vox_free(&list);
}

static void damage_is_refused_or_stays_inside_the_box(void **state) {
    (void)state;
    vox_builder *file = build_layered_scene();
    vxp_voxel_list list;
    for (size_t at = 0; at < file->size; at++) {
        assert_failed(vxp_vox_load_memory(file->data, at, &list, &test_error), VXP_ERROR_FORMAT, ".vox data");
        file->data[at] ^= 0x85;
        if (vxp_vox_load_memory(file->data, file->size, &list, NULL) == VXP_OK) {
            assert_done(vxp_vox_save(test_scratch("damaged.vox").text, &list, &test_error));
            vxp_vox_free(&list);
        }
        file->data[at] ^= 0x85;
    }
}

static int compare_x(const void *a, const void *b) {
    return ((const vxp_voxel *)a)->x - ((const vxp_voxel *)b)->x;
}

/* Saves and loads a diagonal through 3x2x2 models, and returns the worst colour error. */
static int round_trip(int colors) {
    enum { COUNT = 601 };
    vxp_voxel voxels[COUNT], sorted[COUNT];
    for (int i = 0; i < COUNT; i++) {
        const int color = i % colors;
        voxels[i] = (vxp_voxel){i, i / 2, i * 7 % 258, {(uint8_t)(color % 25 * 4), (uint8_t)(color / 25 * 4), 7, 1}};
    }
    const vxp_voxel_list saved = {voxels, COUNT, {COUNT, 301, 258}};
    const test_path path = test_scratch("round.vox");
    vxp_voxel_list list;
    assert_done(vxp_vox_save(path.text, &saved, &test_error));
    assert_done(vxp_vox_load(path.text, &list, &test_error));
    assert_int_equal(list.count, COUNT);
    assert_memory_equal(&list.size, &saved.size, sizeof list.size);
    memcpy(sorted, list.voxels, sizeof sorted);
    vxp_vox_free(&list);
    qsort(sorted, COUNT, sizeof *sorted, compare_x);
    int worst = 0;
    for (int i = 0; i < COUNT; i++) {
        assert_memory_equal(&sorted[i], &voxels[i], offsetof(vxp_voxel, cell));
        const vxp_cell got = sorted[i].cell, wanted = voxels[i].cell;
        const int difference = abs(got.r - wanted.r) + abs(got.g - wanted.g) + abs(got.b - wanted.b);
        worst = difference > worst ? difference : worst;
    }
    return worst;
}

static void large_lists_are_split_and_come_back_in_place(void **state) {
    (void)state;
    assert_int_equal(round_trip(255), 0);
    assert_between(round_trip(600), 1, 6);
    const vxp_voxel outside = {1, 0, 0, {0, 0, 0, 1}};
    assert_failed(vxp_vox_save(test_scratch("bad.vox").text, &(vxp_voxel_list){&outside, 1, {1, 1, 1}}, &test_error),
                  VXP_ERROR_ARGUMENT, "list.voxels[0]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_files_match_the_manifest),
        cmocka_unit_test(all_48_rotations_land_on_their_cells),
        cmocka_unit_test(old_files_give_their_first_frame_and_the_right_palette),
        cmocka_unit_test(hidden_nodes_later_keys_and_overlaps_are_dropped),
        cmocka_unit_test(cycles_and_graphs_past_the_limits_are_refused),
        cmocka_unit_test(damage_is_refused_or_stays_inside_the_box),
        cmocka_unit_test(large_lists_are_split_and_come_back_in_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
