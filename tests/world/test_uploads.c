/* Uploads must land in order with the GPU's own work, however far the GPU lags. */
#include "support/debris.h"

/* Each emission reuses the pool's one input buffer, and together they go round the upload ring several times. */
static void no_upload_overtakes_the_dispatch_before_it(void **state) {
    vxp_world *world = *state;
    enum { BATCH = 4096, BATCHES = 160 };
    const vxp_pool_desc desc = test_pool_desc(BATCH * BATCHES);
    const vxp_pool pool = test_pool(world, &desc);
    vxp_vec3 *positions = test_allocate(BATCH, sizeof *positions);
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        for (uint32_t i = 0; i < BATCH; i++) {
            positions[i].x = (float)(batch * BATCH + i);
        }
        test_emit(world, pool, positions, NULL, BATCH, 0.1f, batch * BATCH);
        assert_ok(world, vxp_world_flush(world));
    }
    const test_particles all = test_read(world, pool);
    assert_int_equal(all.count, desc.capacity);
    for (uint32_t i = 0; i < all.count; i++) {
        assert_that(all.items[i].tag == i && all.items[i].position.x == (float)i, "slot %u has particle %u", i,
                    all.items[i].tag);
    }
    free(all.items);
    free(positions);
}

int main(void) {
    const struct CMUnitTest tests[] = {gpu_test(no_upload_overtakes_the_dispatch_before_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
