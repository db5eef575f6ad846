/* A busy frame never waits for the GPU, compiles or allocates GL storage, also when the GPU is many frames behind. */
#include "guest/tour.h"
#include "support/debris.h"

/* Each has five ticks of two pools and three draws. */
#define LATE_FRAMES 12
/* Uploads leave a fence for each MiB, until their two rings have gone round. */
#define RING_FENCES 16

static int pending_calls;

static bool expect_no_stall(tour *t, vxp_result result) {
    /* The first capture of a framebuffer learns its depth format, and checks that the driver can copy it. */
    const bool is_first_capture = t->frame == 0 && tour_is_in(t, "vxp_depth_view_capture");
    /* So does a renderer's first draw of sprites, which also sets them up. */
    const bool is_first_draw = t->frame == 0 && tour_is_in(t, "vxp_renderer_draw");
    if (is_first_capture || is_first_draw) {
        spy.counts.blocking = t->before.blocking;
    }
    assert_that(spy.counts.blocking == t->before.blocking, "%s waited for the GPU", t->function);
    const bool creates = tour_is_in(t, "_create") || is_first_draw || (t->frame == 0 && tour_is_in(t, "_get_field"));
    const bool sets_style = tour_is_in(t, "_set_style") || tour_is_in(t, "_set_dust");
    assert_that(spy.counts.compiles == t->before.compiles || creates || sets_style, "%s compiled", t->function);
    const bool may_allocate = creates || is_first_capture;
    assert_that(spy.counts.gl_allocations == t->before.gl_allocations || may_allocate, "%s allocated GL storage",
                t->function);
    const bool is_late =
        (result == VXP_PENDING && tour_is_in(t, "_poll")) || (result == VXP_ERROR_BUSY && tour_is_in(t, "_request"));
    pending_calls += is_late;
    return spy.holds_fences && is_late ? false : tour_expect_success(t, result);
}

static void a_busy_frame_does_not_stall(void **state) {
    (void)state;
    const vxp_world_desc desc = spy_world_desc();
    tour *t = tour_begin(&desc, (tour_guide){.after = expect_no_stall});
    tour_create(t);
    while (t->frame < TOUR_FRAMES) {
        tour_play(t);
    }
    /* The spy does see what it looks for. */
    assert_true(spy.counts.compiles > 0 && spy.counts.gl_allocations > 0 && spy.counts.blocking == 0);
    t->guide.after = NULL;
    tour_read(t);
    assert_true(spy.counts.blocking > 0);
    tour_end(t);
}

/* Answers that were asked for long ago are still in flight. */
static bool allow_busy(tour *t, vxp_result result) {
    return result == VXP_ERROR_BUSY ? false : expect_no_stall(t, result);
}

static void nor_while_fences_stay_pending(void **state) {
    (void)state;
    const vxp_world_desc desc = spy_world_desc();
    tour *t = tour_begin(&desc, (tour_guide){.after = expect_no_stall});
    spy.holds_fences = true;
    tour_create(t);
    int objects = 0;
    while (t->frame < LATE_FRAMES) {
        objects = t->frame == LATE_FRAMES / 2 ? spy.gl_objects : objects;
        tour_play(t);
    }
    assert_in_range(spy.gl_objects, objects, objects + RING_FENCES);
    assert_true(pending_calls > 8 * LATE_FRAMES && t->event_count == 0 && t->voxel_count == 0);

    spy.holds_fences = false;
    t->guide.after = allow_busy;
    tour_play(t);
    assert_true(t->event_count > 0 && t->voxel_count > 0);
    tour_end(t);
    assert_int_equal(spy.gl_objects, 0);
}

static void uploads_wait_only_when_the_gpu_is_7_mib_behind(void **state) {
    (void)state;
    enum { VOXELS_A_MIB = 1 << 17 };
    const vxp_world_desc desc = spy_world_desc();
    vxp_world *world = test_world(&desc);
    const vxp_voxels_desc voxels_desc = vxp_voxels_desc_default();
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &voxels_desc, &voxels));
    vxp_voxel *items = test_allocate(VOXELS_A_MIB, sizeof *items);
    const vxp_voxel_list list = {items, VOXELS_A_MIB, {1, 1, 1}};
    spy.holds_fences = true;
    for (int sent = 1; sent <= 10; sent++) {
        for (size_t i = 0; i < list.count; i++) {
            items[i].cell = (vxp_cell){(uint8_t)i, (uint8_t)(i >> 8), (uint8_t)(i >> 16), (uint8_t)sent};
        }
        assert_ok(world, vxp_voxels_set_list(world, voxels, &list, (vxp_vec3){0}, 1.0f));
        assert_true(sent > 7 || spy.counts.blocking == 0);
    }
    assert_true(spy.counts.blocking > 0);
    vxp_voxels_contents contents;
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &contents));
    assert_int_equal(contents.list.count, list.count);
    assert_memory_equal(contents.list.voxels, items, list.count * sizeof *items);
    free(items);
    vxp_world_destroy(world);
    assert_int_equal(spy.gl_objects, 0);
}

static void a_terrain_needs_no_gl_call(void **state) {
    (void)state;
    const vxp_world_desc desc = spy_world_desc();
    vxp_world *world = test_world(&desc);
    const spy_counts before = spy.counts;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 64, 64}, 1.0f);
    test_fill(world, terrain, (vxp_region){.size = {9, 9, 9}}, 1);
    assert_ok(world, vxp_terrain_destroy(world, terrain));
    assert_true(spy.counts.calls == before.calls && spy.counts.cpu_allocations > before.cpu_allocations);
    vxp_world_destroy(world);
}

static void an_idle_terrain_sends_the_gpu_no_work(void **state) {
    (void)state;
    const vxp_world_desc desc = spy_world_desc();
    vxp_world *world = test_world(&desc);
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 64, 1}, 1.0f);
    assert_ok(world, vxp_terrain_get_field(world, terrain, &(vxp_field){0}));
    const vxp_renderer_desc renderer = vxp_renderer_desc_default();
    assert_ok(world, vxp_renderer_create(world, &renderer, &(vxp_renderer){0}));
    for (int frame = 0; frame < 6; frame++) {
        const int before = spy.counts.calls;
        if (frame % 3 == 0) {
            test_fill(world, terrain, (vxp_region){{frame, 0, 0}, {2, 2, 1}}, 1);
        }
        test_tick(world, 1);
        assert_ok(world, vxp_world_flush(world));
        assert_int_equal(spy.counts.calls > before, frame % 3 == 0);
    }
    vxp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_busy_frame_does_not_stall),
        cmocka_unit_test(nor_while_fences_stay_pending),
        cmocka_unit_test(uploads_wait_only_when_the_gpu_is_7_mib_behind),
        cmocka_unit_test(a_terrain_needs_no_gl_call),
        cmocka_unit_test(an_idle_terrain_sends_the_gpu_no_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
