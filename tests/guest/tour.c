/* The tour's bookkeeping. */
#include "guest/spoil.h"

#include <stdio.h>

void tour_absorb(tour *t, const void *data, size_t size) {
    for (size_t i = 0; i < size; i++) {
        t->digest = (t->digest ^ ((const unsigned char *)data)[i]) * 0x100000001B3u;
    }
}

bool tour_is_in(const tour *t, const char *part_of_name) {
    return strstr(t->function, part_of_name) != NULL;
}

bool tour_expect_success(tour *t, vxp_result result) {
    assert_that(result == VXP_OK, "%s gave %s: %s", t->function, vxp_result_name(result), vxp_world_error(t->world));
    return false;
}

void tour_begin_call(tour *t, const char *text) {
    snprintf(t->function, sizeof t->function, "%.*s", (int)strcspn(text, "("), text);
    t->attempt = 0;
}

void tour_begin_attempt(tour *t) {
    t->offered = 0;
    t->spoiled_name = NULL;
    t->before = spy.counts;
    if (t->guide.before != NULL) {
        t->guide.before(t);
    }
}

bool tour_end_attempt(tour *t, vxp_result result) {
    undo_spoiling(t);
    /* So that every poll finds its answer, and the digest does not depend on timing. */
    glFinish();
    assert_that(test_take_gl_errors() == 0, "%s caused a GL error (with a bad %s)", t->function,
                t->spoiled_name != NULL ? t->spoiled_name : "nothing");
    const bool is_repeated = (t->guide.after != NULL ? t->guide.after : tour_expect_success)(t, result);
    t->attempt++;
    return is_repeated;
}

static double read_clock(void *user) {
    (void)user;
    return (double)SDL_GetTicks64() / 1000.0;
}

tour *tour_begin(const vxp_world_desc *desc, tour_guide guide) {
    tour *t = test_allocate(1, sizeof *t);
    vxp_world_desc profiled = *desc;
    profiled.profile = true;
    profiled.read_clock = read_clock;
    t->world = test_world(&profiled);
    t->guide = guide;
    t->digest = 0xCBF29CE484222325u;
    t->spoiled = -1;
    tour_create_host(&t->host);
    return t;
}

uint64_t tour_end(tour *t) {
    const uint64_t digest = t->digest;
    vxp_world_destroy(t->world);
    tour_destroy_host(&t->host);
    free(t);
    assert_int_equal(test_take_gl_errors(), 0);
    return digest;
}

void tour_follow(tour *t) {
    tour_create(t);
    while (t->frame < TOUR_FRAMES) {
        tour_play(t);
    }
    tour_read(t);
    /* Equal digests mean little unless things have happened. */
    assert_true(t->stats.live > 100 && t->stats.field_hits > 0 && t->stats.depth_hits > 0);
    assert_true(t->stats.collider_hits > 0 && t->event_count > 0 && t->voxel_count > 100 && t->drawn_pixels > 1000);
    tour_destroy(t);
}

uint64_t tour_run(const vxp_world_desc *desc, tour_guide guide) {
    tour *t = tour_begin(desc, guide);
    tour_follow(t);
    return tour_end(t);
}

uint64_t tour_plain_digest(void) {
    const vxp_world_desc desc = test_gpu_world_desc();
    return tour_run(&desc, (tour_guide){0});
}
