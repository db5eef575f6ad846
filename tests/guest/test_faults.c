/* Allocations that fail, and a context that is lost. */
#include "guest/tour.h"
#include "support/files.h"

static bool is_failing_gl;
static int failing; /* Which of the attempt's allocations, from 1. */
static int failures;
static int held_before;

static int held(void) {
    return spy.cpu_blocks + spy.gl_objects;
}

static void fail_next(tour *t) {
    failing = t == NULL || t->attempt > 0 ? failing + 1 : 1;
    held_before = held();
    spy.failing_gl_allocation = is_failing_gl ? spy.counts.gl_allocations + failing : 0;
    spy.failing_cpu_allocation = is_failing_gl ? 0 : spy.counts.cpu_allocations + failing;
}

static bool has_failed(void) {
    return is_failing_gl ? spy.counts.gl_allocations >= spy.failing_gl_allocation
                         : spy.counts.cpu_allocations >= spy.failing_cpu_allocation;
}

/* The atlas does not fail a flush that finds no memory. It makes up for it in a later one. */
static void let_the_atlas_recover(tour *t) {
    spy.failing_gl_allocation = spy.failing_cpu_allocation = 0;
    for (int i = 0; i < 4; i++) {
        assert_ok(t->world, vxp_world_flush(t->world));
    }
}

static bool expect_memory_error(tour *t, vxp_result result) {
    if (!has_failed()) {
        return tour_expect_success(t, result);
    }
    if (result == VXP_OK && (tour_is_in(t, "vxp_world_flush") || tour_is_in(t, "vxp_world_step"))) {
        let_the_atlas_recover(t);
        return false;
    }
    assert_that(result == VXP_ERROR_MEMORY && strstr(vxp_world_error(t->world), t->function) != NULL,
                "%s gave %s \"%s\" when its allocation %d failed", t->function, vxp_result_name(result),
                vxp_world_error(t->world), failing);
    failures++;
    /* What it has kept, such as a compiled kernel, it will not allocate again, so the numbers have shifted. */
    if (held() != held_before) {
        assert_that(t->attempt < 5000, "%s keeps more at every failure", t->function);
        failing = 0;
    }
    return true;
}

static void fail_world_creation(const vxp_world_desc *desc) {
    vxp_world *world = NULL;
    for (failing = 0; world == NULL;) {
        fail_next(NULL);
        const vxp_result result = vxp_world_create(desc, &world, &test_error);
        assert_int_equal(result, has_failed() ? VXP_ERROR_MEMORY : VXP_OK);
        vxp_world_destroy(world);
        assert_int_equal(held(), 0);
    }
    spy.failing_gl_allocation = spy.failing_cpu_allocation = 0;
}

static void fail_each_allocation(bool of_gl) {
    vxp_world_desc desc = spy_world_desc();
    desc.profile = true;
    is_failing_gl = of_gl;
    failures = 0;
    fail_world_creation(&desc);
    const uint64_t digest = tour_run(&desc, (tour_guide){fail_next, expect_memory_error});
    print_message("%d allocations failed\n", failures);
    assert_true(failures > 100);
    assert_int_equal(spy.cpu_blocks, 0);
    assert_int_equal(spy.gl_objects, 0);
    assert_int_equal(digest, tour_plain_digest());
}

static void each_cpu_allocation_can_fail(void **state) {
    (void)state;
    fail_each_allocation(false);
}

static void each_gl_allocation_can_fail(void **state) {
    (void)state;
    fail_each_allocation(true);
}

static bool expect_no_gl(tour *t, vxp_result result) {
    assert_that(spy.counts.calls == t->before.calls, "%s called GL after the context was lost", t->function);
    const bool is_cpu_work = tour_is_in(t, "vxp_terrain_") || tour_is_in(t, "_destroy");
    if (result == VXP_ERROR_NO_GPU && (!is_cpu_work || tour_is_in(t, "_get_field"))) {
        return false;
    }
    return tour_expect_success(t, result);
}

static uint64_t hash_of(vxp_world *world, vxp_terrain terrain) {
    uint64_t hash = 0;
    assert_ok(world, vxp_terrain_hash(world, terrain, &hash));
    return hash;
}

static void carry_on_without_a_context(tour *t) {
    const int calls = spy.counts.calls;
    const uint64_t before = hash_of(t->world, t->the.terrains[0]);
    t->guide.after = expect_no_gl;
    tour_play(t);
    tour_read(t);

    const test_path path = test_scratch("rescued.vxt");
    const vxp_world_desc desc = test_gpu_world_desc();
    vxp_world *fresh = test_world(&desc);
    vxp_terrain rescued = {0};
    assert_ok(t->world, vxp_terrain_save_file(t->world, t->the.terrains[0], path.text));
    assert_ok(fresh, vxp_terrain_load_file(fresh, path.text, &rescued));
    assert_int_equal(hash_of(fresh, rescued), hash_of(t->world, t->the.terrains[0]));
    assert_int_not_equal(hash_of(fresh, rescued), before);
    vxp_world_destroy(fresh);

    tour_destroy(t);
    tour_end(t);
    assert_int_equal(spy.counts.calls, calls);
    assert_int_equal(spy.cpu_blocks, 0);
}

static tour *play_a_frame(void) {
    const vxp_world_desc desc = spy_world_desc();
    tour *t = tour_begin(&desc, (tour_guide){0});
    tour_create(t);
    tour_play(t);
    tour_read(t);
    return t;
}

static void after_a_lost_context_terrain_is_edited_and_saved(void **state) {
    (void)state;
    tour *t = play_a_frame();
    assert_ok(t->world, vxp_world_lose_context(t->world));
    carry_on_without_a_context(t);
}

static void a_reset_is_noticed_by_the_next_step(void **state) {
    (void)state;
    tour *t = play_a_frame();
    spy.reports_reset = true;
    assert_refused(t->world, vxp_world_step(t->world, 0.1), VXP_ERROR_NO_GPU, "context is lost");
    carry_on_without_a_context(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cpu_allocation_can_fail),
        cmocka_unit_test(each_gl_allocation_can_fail),
        cmocka_unit_test(after_a_lost_context_terrain_is_edited_and_saved),
        cmocka_unit_test(a_reset_is_noticed_by_the_next_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
