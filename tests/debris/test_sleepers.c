/* A heap that sleeps while a few particles move: the solver finds its sleepers through a file that is seldom rebuilt.
 */
#include "debris/pouring.h"

#define SIZE 0.1f
#define LAYER_SIDE 12
#define SPACING 0.3f

/* Sleepers lie apart on a floor. One particle stays awake far away, so that the solver runs and files them. */
static vxp_pool lay_sleepers(vxp_world *world, vxp_vec3 *places, size_t count) {
    const vxp_pool_desc desc = default_pool_desc(1024, true, SIZE);
    const vxp_pool pool = test_pool(world, &desc);
    level_floor(world);
    for (size_t i = 0; i < count; i++) {
        const size_t row = test_is_flat() ? LAYER_SIDE / 2 : i / LAYER_SIDE;
        const size_t column = test_is_flat() ? i : i % LAYER_SIDE;
        places[i] = (vxp_vec3){SPACING * (float)column - 1.6f, SIZE / 2.0f, SPACING * (float)row - 1.8f};
    }
    test_emit(world, pool, places, NULL, count, SIZE, 0);
    test_emit_one(world, pool, (vxp_vec3){50.0f, 5000.0f, 0.0f}, (vxp_vec3){0}, SIZE);
    test_tick(world, 50);
    assert_int_equal(test_stats(world, pool).asleep, count);
    return pool;
}

static float least_spacing(vxp_world *world, vxp_pool pool) {
    const test_particles all = test_read(world, pool);
    float least = INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        for (size_t j = 0; j < i; j++) {
            least = fminf(least, distance_between(all.items[i].position, all.items[j].position));
        }
    }
    free(all.items);
    return least / SIZE;
}

/* Fewer are dropped than sleep, or every sleeper would take part anyway. A sleeper that the solver missed would let its
 * particle sink right into it. */
static void drop_on_some(vxp_world *world, vxp_pool pool, const vxp_vec3 *places, size_t count, size_t first) {
    for (size_t i = first; i < count; i += 5) {
        test_emit_one(world, pool, (vxp_vec3){places[i].x + 0.01f, 1.7f * SIZE, places[i].z}, (vxp_vec3){0}, SIZE);
    }
    for (int tick = 0; tick < 20; tick++) {
        test_tick(world, 1);
        assert_between(least_spacing(world, pool), 0.8, 3.1);
    }
}

/* A world that has just been loaded has filed nothing, so it finds every sleeper the plain way. */
static uint64_t disturb(vxp_world *world, vxp_pool pool, const vxp_vec3 *places, size_t count) {
    drop_on_some(world, pool, places, count, 0);
    vxp_blast_desc blast = vxp_blast_desc_default();
    blast.center = (vxp_vec3){0.0f, -0.1f, 0.0f};
    blast.radius = 0.6f;
    blast.speed = 2.0f;
    assert_ok(world, vxp_debris_blast(world, &blast));
    test_tick(world, 60);
    assert_between(least_spacing(world, pool), 0.8, 3.1);
    return test_hash(world, pool);
}

static void filed_sleepers_act_as_unfiled_ones_do(void **state) {
    vxp_world *world = *state;
    vxp_vec3 places[LAYER_SIDE * LAYER_SIDE];
    const vxp_pool pool = lay_sleepers(world, places, COUNT_OF(places));
    size_t size = 0;
    assert_ok(world, vxp_world_save_wait(world, NULL, 0, &size));
    uint8_t *bytes = test_allocate(size, 1);
    assert_ok(world, vxp_world_save_wait(world, bytes, size, &size));
    const uint64_t expected = disturb(world, pool, places, COUNT_OF(places));
    assert_ok(world, vxp_world_restore(world, bytes, size));
    assert_int_equal(disturb(world, pool, places, COUNT_OF(places)), expected);
    free(bytes);
}

static void a_new_particle_in_a_filed_slot_is_found_where_it_is(void **state) {
    vxp_world *world = *state;
    vxp_vec3 places[LAYER_SIDE * LAYER_SIDE];
    const vxp_pool pool = lay_sleepers(world, places, COUNT_OF(places));
    assert_ok(world, vxp_pool_clear(world, pool));
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        places[i].x += 70.0f;
    }
    test_emit(world, pool, places, NULL, COUNT_OF(places), SIZE, 0);
    ticks_until_asleep(world, pool, 40);
    drop_on_some(world, pool, places, COUNT_OF(places), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(filed_sleepers_act_as_unfiled_ones_do),
        tests_2d_and_3d(a_new_particle_in_a_filed_slot_is_found_where_it_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
