/* Real exports under VOXPHYS_TEST_DATA, against the bounds that each one's SOURCE.txt lists. */
#include "tool/run.h"

#include <stdio.h>

/* "frame N  min X Y Z  max X Y Z  triangles N". */
static void read_expectation(const char *line, double numbers[8]) {
    for (int i = 0; i < 8; i++) {
        char *end = NULL;
        numbers[i] = strtod(line + strcspn(line, "-0123456789"), &end);
        line = end;
    }
}

static void check_export(const char *name, double frames, const char *first_flag, const char *second_flag) {
    char path[4200], frame[16];
    snprintf(path, sizeof path, "%s/SOURCE.txt", test_data_path(name));
    char *source = test_read_file(path, NULL);
    int checked = 0;
    for (const char *line = source; (line = strstr(line + 1, "\nframe ")) != NULL; checked++) {
        double expected[8];
        read_expectation(line, expected);
        snprintf(frame, sizeof frame, "%g", expected[0]);
        tool_run(WORDS("vat", test_data_path(name), "--frame", frame, first_flag, second_flag));
        assert_near(tool_number("frames"), frames, 0);
        assert_near(tool_number("triangles"), expected[7], 0);
        for (size_t axis = 0; axis < 3; axis++) {
            assert_near(tool_element("bounds_min", axis), expected[1 + axis], 1e-3);
            assert_near(tool_element("bounds_max", axis), expected[4 + axis], 1e-3);
        }
    }
    assert_int_equal(checked, 3);
    free(source);
}

static void openvat_and_vat_3_need_no_flags(void **state) {
    (void)state;
    check_export("vat/openvat_jello", 23, NULL, NULL);
    check_export("vat/vat3_soft", 120, NULL, NULL);
    check_export("vat/vat3_rigid", 150, NULL, NULL);
    check_export("vat/vat3_fluid", 94, NULL, NULL);
}

static void vat_2_without_a_sidecar_needs_only_its_bounds(void **state) {
    (void)state;
    tool_run_failing(WORDS("vat", test_data_path("vat/vat2_rigid")), "--bounds, --pivot-bounds");
    check_export("vat/vat2_rigid", 128, "--bounds=-2.0110984,3.270692", "--pivot-bounds=-0.3886703,1.878811");
    tool_run_failing(WORDS("info", test_data_path("vat/vat2_rigid")), "--bounds, --pivot-bounds");
    tool_run(WORDS("info", test_data_path("vat/vat2_rigid"), "--bounds=-2.01,3.27", "--pivot-bounds=-0.39,1.88"));
    assert_near(tool_number("frames"), 128, 0);
}

/* The values here and below are from manifest_artists.json. */
static void an_export_for_godot_needs_no_flags(void **state) {
    (void)state;
    tool_run(WORDS("vat", test_data_path("artists/godot_character/characterMedium.glb"), "--frame", "1"));
    assert_string_equal(tool_text("layout"), "godot");
    assert_near(tool_element("bounds_max", 0), 0.57242, 1e-4);
    assert_near(tool_element("bounds_max", 2), 1.14601, 1e-4);
}

static void a_characters_clip_is_listed_and_played(void **state) {
    (void)state;
    const char *fox = test_data_path("artists/fox/Fox.glb");
    tool_run(WORDS("info", fox));
    assert_non_null(strstr(tool_text("clips"), "\"Survey\""));
    tool_run_failing(WORDS("vat", fox), "--clip");
    tool_run(WORDS("vat", fox, "--clip", "Walk", "--frame", "9"));
    assert_near(tool_element("bounds_min", 2), -91.44818, 1e-2);
    tool_run(WORDS("vat", fox, "--clip", "Run", "--fps", "20", "--time", "0.45"));
    assert_near(tool_element("bounds_min", 2), -94.52857, 1e-2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openvat_and_vat_3_need_no_flags),
        cmocka_unit_test(vat_2_without_a_sidecar_needs_only_its_bounds),
        cmocka_unit_test(an_export_for_godot_needs_no_flags),
        cmocka_unit_test(a_characters_clip_is_listed_and_played),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
