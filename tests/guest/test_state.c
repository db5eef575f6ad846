/* The library leaves the host's GL state as it found it, and works under any. */
#include "guest/gl_state.h"
#include "guest/tour.h"

static gl_state state_before;

static void set_odd_state(tour *t) {
    set_gl_state(true);
    if (t != NULL && tour_is_in(t, "vxp_renderer_draw")) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, t->host.framebuffer);
    }
    record_gl_state(&state_before);
}

static bool reset_state(tour *t, vxp_result result) {
    set_gl_state(false);
    return tour_expect_success(t, result);
}

static bool compare_state(tour *t, vxp_result result) {
    assert_same_gl_state(&state_before, t->function);
    return reset_state(t, result);
}

static void odd_state_changes_no_result_and_is_kept(void **state) {
    (void)state;
    vxp_world_desc desc = test_gpu_world_desc();
    const uint64_t expected = tour_plain_digest();
    assert_int_equal(tour_run(&desc, (tour_guide){set_odd_state, compare_state}), expected);
    desc.restore_state = false;
    assert_int_equal(tour_run(&desc, (tour_guide){set_odd_state, reset_state}), expected);
}

static void making_and_destroying_a_world_keeps_the_state(void **state) {
    (void)state;
    const vxp_world_desc desc = test_gpu_world_desc();
    set_odd_state(NULL);
    vxp_world_destroy(test_world(&desc));
    assert_same_gl_state(&state_before, "vxp_world_create");
    set_gl_state(false);
    tour *t = tour_begin(&desc, (tour_guide){0});
    tour_create(t);
    tour_play(t);
    set_odd_state(t);
    tour_end(t);
    assert_same_gl_state(&state_before, "vxp_world_destroy");
    set_gl_state(false);
}

/* GL keeps such a program only until another is used, so there is nothing to put back. */
static void a_program_deleted_while_in_use_causes_no_error(void **state) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    vxp_pool pool;
    desc.capacity = 1;
    assert_ok(*state, vxp_pool_create(*state, &desc, &pool));
    const char *const source = "#version 430\nlayout(local_size_x = 1) in;\nvoid main() {}";
    const GLuint program = glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source);
    glUseProgram(program);
    glDeleteProgram(program);
    assert_ok(*state, vxp_world_step(*state, 0.02));
    GLint current = -1;
    glGetIntegerv(GL_CURRENT_PROGRAM, &current);
    assert_int_equal(test_take_gl_errors(), 0);
    assert_int_equal(current, 0);
}

static void two_worlds_share_a_context_without_meeting(void **state) {
    (void)state;
    const uint64_t expected = tour_plain_digest();
    vxp_world_desc desc = test_gpu_world_desc();
    tour *first = tour_begin(&desc, (tour_guide){0});
    desc.seed = 99;
    tour *second = tour_begin(&desc, (tour_guide){0});
    tour_create(second);
    tour_create(first);
    assert_refused(first->world, vxp_pool_clear(first->world, second->the.pools[0]), VXP_ERROR_HANDLE, "another world");
    while (first->frame < TOUR_FRAMES) {
        tour_play(first);
        tour_play(second);
    }
    tour_read(second);
    tour_destroy(second);
    assert_int_not_equal(tour_end(second), expected);
    tour_read(first);
    tour_destroy(first);
    assert_int_equal(tour_end(first), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(odd_state_changes_no_result_and_is_kept),
        cmocka_unit_test(making_and_destroying_a_world_keeps_the_state),
        gpu_test(a_program_deleted_while_in_use_causes_no_error),
        cmocka_unit_test(two_worlds_share_a_context_without_meeting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
