/* The choice between compute and instancing, under a GL loader whose clock the test controls. */
#include "host/context.h"
#include "render/picture.h"

#define INSTANCING_NANOSECONDS 1000u

static struct {
    GLuint64 now, compute_nanoseconds;
    GLuint64 stamps[256]; /* By the query's name. */
    bool has_computed, is_behind;
} card;

/* With no shadows and no terrain, only ray-cast cubes make an indirect dispatch. */
static void GLAD_API_PTR note_dispatch(GLintptr offset) {
    card.has_computed = true;
    glDispatchComputeIndirect(offset);
}

static void GLAD_API_PTR stamp(GLuint query, GLenum target) {
    (void)target;
    assert_in_range(query, 1, COUNT_OF(card.stamps) - 1);
    card.now += card.has_computed ? card.compute_nanoseconds : INSTANCING_NANOSECONDS;
    card.stamps[query] = card.now;
}

static void GLAD_API_PTR read_availability(GLuint query, GLenum what, GLint *value) {
    (void)query, (void)what;
    *value = !card.is_behind;
}

static void GLAD_API_PTR read_stamp(GLuint query, GLenum what, GLuint64 *value) {
    (void)what;
    assert_that(!card.is_behind, "the renderer waited for the GPU");
    *value = card.stamps[query];
}

static vxp_gl_function load(const char *name) {
    return strcmp(name, "glDispatchComputeIndirect") == 0 ? (vxp_gl_function)note_dispatch
           : strcmp(name, "glQueryCounter") == 0          ? (vxp_gl_function)stamp
           : strcmp(name, "glGetQueryObjectiv") == 0      ? (vxp_gl_function)read_availability
           : strcmp(name, "glGetQueryObjectui64v") == 0   ? (vxp_gl_function)read_stamp
                                                          : host_gl_loader(name);
}

/* One more draw follows, which must show the cube. */
static int count_computed(picture *image, int draws) {
    int computed = 0;
    for (int i = 0; i < draws; i++) {
        card.has_computed = false;
        assert_ok(image->world, vxp_renderer_draw(image->world, image->renderer, &image->desc));
        computed += card.has_computed;
    }
    picture_draw(image, NULL, 0);
    assert_int_not_equal(picture_at(image, (vxp_vec3){0})[0], 0);
    return computed;
}

static void the_faster_way_wins_and_a_change_is_noticed(void **state) {
    (void)state;
    vxp_world_desc desc = test_gpu_world_desc();
    desc.gl_loader = load;
    vxp_world *world = test_world(&desc);
    const vxp_pool_desc pool = test_pool_desc(1);
    test_emit_one(world, test_pool(world, &pool), (vxp_vec3){0}, (vxp_vec3){0}, 0.3f);
    picture *image = picture_create(world);
    picture_draw(image, NULL, 0);
    card.compute_nanoseconds = INSTANCING_NANOSECONDS * 3 / 2;
    assert_int_equal(count_computed(image, 8), 8);

    image->desc.choose_by_timing = true;
    card.is_behind = true;
    assert_int_equal(count_computed(image, 8), 7);
    card.is_behind = false;
    count_computed(image, 4);
    assert_int_equal(count_computed(image, 200), 1);

    card.compute_nanoseconds = INSTANCING_NANOSECONDS * 95 / 100;
    assert_in_range(count_computed(image, 180), 1, 2);
    card.compute_nanoseconds = INSTANCING_NANOSECONDS / 2;
    count_computed(image, 130);
    assert_int_equal(count_computed(image, 50), 50);
    free(image);
    vxp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_faster_way_wins_and_a_change_is_noticed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
