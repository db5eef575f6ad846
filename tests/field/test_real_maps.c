#include "field/oracle.h"

#include <voxphys/io.h>

static void real_maps_are_within_three_quarters_of_a_cell(void **state) {
    const char *const names[] = {"maps/coposuke_antnest.png", "maps/dterrain_hills.png", "maps/lix_underworld_tile.png",
                                 "maps/spellsplosion_level1.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const vxp_map_desc desc = vxp_map_desc_default();
        vxp_map map;
        vxp_error error;
        assert_that(vxp_map_load(test_data_path(names[i]), &desc, &map, &error) == VXP_OK, "%s", error.message);
        const mask cells = {map.size, (size_t)map.size.x * (size_t)map.size.y, map.cells};
        const double worst = worst_error_of(*state, &cells, VXP_DISTANCE_FULL);
        print_message("%s: worst error %.3f cells\n", names[i], worst);
        assert_between(worst, 0.0, 0.75);
        if (cells.count < 2000000 || test_is_full()) {
            assert_between(worst_error_of(*state, &cells, VXP_DISTANCE_AUTO), 0.0, 1.0e-3);
        }
        vxp_map_free(&map);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {gpu_test(real_maps_are_within_three_quarters_of_a_cell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
