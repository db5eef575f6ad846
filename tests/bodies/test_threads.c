/* Bodies with the host's workers. */
#include "bodies/pile.h"

#include "host/jobs.h"

static void run_backwards(void *calls, vxp_task *task, void *context, uint32_t count) {
    ++*(int *)calls;
    while (count > 0) {
        task(context, --count);
    }
}

/* A wall of bricks is one large island from its first tick. It is hit by the falling rubble. */
static uint64_t play_wall(vxp_world_desc desc, double frame_rate) {
    static pile heap;
    pour(&heap, desc, (host_rubble_desc){HOST_RUBBLE_SLABS, 40, 5, 2});
    for (int i = 0; i < 300; i++) {
        const int row = i / 30;
        const vxp_vec3 center = {0.4f * (float)(i % 30) + 0.2f * (float)(row % 2) - 6.0f, 0.1f + 0.2f * (float)row,
                                 1.05f};
        heap.bodies[heap.count++] = yard_crate(&heap.place, (vxp_ivec3){4, 2, 3}, center, 1);
    }
    for (int frame = 0; frame < (int)frame_rate; frame++) {
        assert_ok(heap.place.world, vxp_world_step(heap.place.world, 1.0 / frame_rate));
    }
    const uint64_t digest = digest_of(&heap);
    vxp_world_destroy(heap.place.world);
    return digest;
}

/* scripts/test --threads runs this under ThreadSanitizer. */
static void results_are_the_same_bits_with_any_workers_and_frame_rate(void **state) {
    (void)state;
    vxp_world_desc desc = vxp_world_desc_default();
    const uint64_t alone = play_wall(desc, 60.0);
    print_message("digest %llx\n", (unsigned long long)alone);
    int calls = 0;
    desc.parallel_for = run_backwards;
    desc.user = &calls;
    assert_int_equal(play_wall(desc, 144.0), alone);
    assert_between(calls, 60 * 20, 60 * 200);
    desc.parallel_for = host_jobs_run;
    desc.user = host_jobs_create(5);
    assert_non_null(desc.user);
    assert_int_equal(play_wall(desc, 20.0), alone);
    host_jobs_destroy(desc.user);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(results_are_the_same_bits_with_any_workers_and_frame_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
