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
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openvat_and_vat_3_need_no_flags),
        cmocka_unit_test(vat_2_without_a_sidecar_needs_only_its_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
