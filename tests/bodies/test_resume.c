/* No result may depend on which collision data has been built, since a snapshot does not have that data. */
#include "bodies/pile.h"

typedef struct snapshot {
    uint8_t bytes[1 << 20];
    size_t size;
} snapshot;

static void save(const yard *place, snapshot *saved) {
    assert_ok(place->world, vxp_world_save(place->world, saved->bytes, sizeof saved->bytes, &saved->size));
}

static void expect_same_tick(const yard *copy, const snapshot *expected, int tick) {
    static snapshot found;
    yard_step(copy, 1);
    save(copy, &found);
    assert_that(found.size == expected->size && memcmp(found.bytes, expected->bytes, found.size) == 0,
                "tick %d differs after loading", tick);
}

/* Carves or paints a corner, so that the rest of the terrain's collision data could stay. */
static void chip(const yard *place, vxp_terrain terrain, uint64_t *seed) {
    const vxp_terrain_info info = grid_info(place->world, terrain);
    const vxp_ivec3 at = {test_random_range(seed, -1.0f, 1.0f) < 0.0f ? 0 : info.size.x - 1,
                          (int32_t)test_random_range(seed, 0.0f, (float)info.size.y - 0.01f),
                          (int32_t)test_random_range(seed, 0.0f, (float)info.size.z - 0.01f)};
    const vxp_cell cell = {90, 90, 90, test_random_range(seed, 0.0f, 4.0f) < 1.0f ? 2 : 0};
    assert_ok(place->world, vxp_terrain_write(place->world, terrain, (vxp_region){at, {1, 1, 1}}, &cell));
}

/* Small and large terrains, fixed and free, fall on each other while they are edited. At every tick, the snapshot goes
 * into a new world, which has built nothing, and into one that has built what the next tick needs too. */
static void every_tick_of_a_collapse_resumes_to_the_same_bits(void **state) {
    (void)state;
    static pile heap;
    static snapshot before, after;
    pour(&heap, vxp_world_desc_default(), (host_rubble_desc){HOST_RUBBLE_SLABS, 12, 2, 5});
    yard *place = &heap.place, fresh = {0}, used = {0};
    yard_set_material(place, 2, 3000.0f, 0.3f, 2.0f);
    heap.bodies[heap.count++] = yard_block(place, (vxp_ivec3){22, 4, 4}, (vxp_vec3){0.6f, 0.2f, 1.0f});
    heap.bodies[heap.count++] = yard_block(place, (vxp_ivec3){3, 3, 3}, (vxp_vec3){-1.0f, 0.15f, -1.0f});
    heap.bodies[heap.count++] = yard_block(place, (vxp_ivec3){30, 3, 9}, (vxp_vec3){-1.5f, 0.15f, -2.0f});
    for (int i = 0; i < 6; i++) {
        const vxp_ivec3 size = {i % 2 == 0 ? 24 : 38, 3, 5};
        const vxp_vec3 center = {0.3f * (float)i - 0.8f, 7.5f + 0.5f * (float)i, 0.5f * (float)i - 1.3f};
        heap.bodies[heap.count++] = yard_crate(place, size, center, 1);
    }
    yard_reset(&used, NULL);
    uint64_t seed = 7;
    uint32_t most_contacts = 0;
    for (int tick = 0; tick < (test_is_full() ? 900 : 240); tick++) {
        for (uint32_t i = (uint32_t)tick % 2; i < heap.count && tick < 200; i += 2) {
            chip(place, heap.bodies[i], &seed);
        }
        save(place, &before);
        yard_step(place, 1);
        save(place, &after);
        most_contacts = yard_stats(place).contacts > most_contacts ? yard_stats(place).contacts : most_contacts;
        yard_reset(&fresh, NULL);
        assert_ok(fresh.world, vxp_world_load(fresh.world, before.bytes, before.size));
        expect_same_tick(&fresh, &after, tick);
        assert_ok(used.world, (tick == 0 ? vxp_world_load : vxp_world_restore)(used.world, before.bytes, before.size));
        yard_step(&used, 2);
        assert_ok(used.world, vxp_world_restore(used.world, before.bytes, before.size));
        expect_same_tick(&used, &after, tick);
    }
    assert_between(most_contacts, 80, 600);
    vxp_world_destroy(fresh.world);
    vxp_world_destroy(used.world);
    vxp_world_destroy(place->world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_tick_of_a_collapse_resumes_to_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
