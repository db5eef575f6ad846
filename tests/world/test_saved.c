/* A world that version 1 of the format saved must always open whole. */
#include "support/debris.h"

#include <stdio.h>

/* It holds a floor, a cube asleep on it, and one that has been falling for a second. */
static void a_version_1_world_snapshot_opens(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.5f);
    const vxp_pool_desc desc = test_pool_desc(300);
    const vxp_pool pool = test_pool(world, &desc);
    uint8_t bytes[4096];
    FILE *file = fopen(FIXTURES "/world_v1.vxw", "rb");
    assert_that(file != NULL, "the fixture is missing");
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    assert_ok(world, vxp_world_load(world, bytes, size));
    test_tick(world, 7);
    assert_ok(world, vxp_world_restore(world, bytes, size));
    test_tick(world, 60);

    vxp_terrain_info info;
    assert_ok(world, vxp_terrain_get_info(world, terrain, &info));
    assert_int_equal(info.solid_cells, 128);
    const vxp_pool_stats stats = test_stats(world, pool);
    assert_true(stats.tick == 120 && stats.emitted == 2 && stats.asleep == 1);
    const test_particles both = test_read(world, pool);
    assert_true(both.items[0].tag == 70 && both.items[1].tag == 71 && both.items[1].size == 0.25f);
    assert_near(both.items[0].position.y, 1.125, 1.0e-3);
    assert_near(both.items[1].position.y, 20.0 - 2.0 * GRAVITY, 1.0e-3);
    free(both.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {gpu_test(a_version_1_world_snapshot_opens)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
