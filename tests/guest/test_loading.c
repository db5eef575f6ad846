/* Between vxp_world_begin_loading() and vxp_world_end_loading(), shaders are waited for only when they run. */
#include "guest/tour.h"
#include "support/debris.h"

static vxp_world *begin_loading(void) {
    const vxp_world_desc desc = spy_world_desc();
    vxp_world *world = test_world(&desc);
    assert_ok(world, vxp_world_begin_loading(world));
    return world;
}

static void every_call_gives_the_same_answers_while_loading(void **state) {
    (void)state;
    const vxp_world_desc desc = spy_world_desc();
    tour *t = tour_begin(&desc, (tour_guide){0});
    assert_ok(t->world, vxp_world_begin_loading(t->world));
    tour_follow(t);
    const uint64_t digest = tour_end(t);
    assert_true(digest == tour_plain_digest());
}

static void creating_does_not_wait_and_the_first_frame_need_not(void **state) {
    (void)state;
    vxp_world *world = begin_loading();
    const int earlier_waits = spy.counts.link_waits;
    const vxp_pool_desc pool = test_pool_desc(64);
    const vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    const vxp_style_desc smoke = vxp_style_smoke();
    assert_ok(world, vxp_pool_set_style(world, launch.pool, 0, &smoke));
    const vxp_renderer_desc renderer_desc = vxp_renderer_desc_default();
    vxp_renderer renderer;
    assert_ok(world, vxp_renderer_create(world, &renderer_desc, &renderer));
    assert_int_equal(spy.counts.link_waits, earlier_waits);
    assert_ok(world, vxp_world_end_loading(world));
    const spy_counts loaded = spy.counts;
    assert_true(loaded.link_waits > earlier_waits + 30);

    tour_host host;
    tour_create_host(&host);
    const vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_draw_desc draw = vxp_draw_desc_default();
    draw.camera = host.camera;
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 10));
    test_tick(world, 1);
    tour_draw_host(&host);
    assert_ok(world, vxp_renderer_draw(world, renderer, &draw));
    assert_true(spy.counts.compiles == loaded.compiles && spy.counts.link_waits == loaded.link_waits);
    vxp_world_destroy(world);
    tour_destroy_host(&host);
}

static void a_refused_shader_is_reported_and_never_run(void **state) {
    (void)state;
    for (int runs_it = 0; runs_it < 2; runs_it++) {
        vxp_world *world = begin_loading();
        spy.refuses_shaders = true;
        const vxp_pool_desc pool = test_pool_desc(64);
        test_pool(world, &pool);
        if (runs_it) {
            test_tick(world, 1);
        }
        assert_refused(world, vxp_world_end_loading(world), VXP_ERROR_SHADER, "does not compile");
        assert_refused(world, vxp_world_flush(world), VXP_ERROR_SHADER, "does not compile");
        vxp_world_destroy(world);
        assert_int_equal(glGetError(), GL_NO_ERROR);
        assert_true(spy.gl_objects == 0 && spy.cpu_blocks == 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_call_gives_the_same_answers_while_loading),
        cmocka_unit_test(creating_does_not_wait_and_the_first_frame_need_not),
        cmocka_unit_test(a_refused_shader_is_reported_and_never_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
