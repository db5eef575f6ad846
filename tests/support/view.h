/* Cameras in every convention, and a CPU ray caster over boxes: the oracle for depth views and drawing. */
#ifndef TESTS_VIEW_H
#define TESTS_VIEW_H

#include "support/debris.h"

#include <cglm/cglm.h>

typedef struct test_convention {
    const char *name;
    bool is_reversed, is_zero_to_one, is_infinite, is_orthographic, flips_y, is_inset, is_rolled;
} test_convention;

enum { TEST_CONVENTIONS = 10, TEST_WIDTH = 240, TEST_HEIGHT = 180 };

/* The first is OpenGL's usual one. */
extern const test_convention test_conventions[TEST_CONVENTIONS];

/* It draws into a target of TEST_WIDTH by TEST_HEIGHT; an inset one into part of it. */
typedef struct test_view {
    test_convention convention;
    mat4 view, projection;
    int32_t x, y, width, height;
} test_view;

void test_view_create(test_view *view, test_convention convention, vec3 eye, vec3 target);
vxp_camera test_camera(const test_view *view);

typedef struct test_box {
    vxp_vec3 center, half_size;
    float tilt; /* About Z. */
} test_box;

typedef struct test_sight {
    int box; /* -1 for sky, and outside the viewport. */
    vxp_vec3 point, normal;
    float window_depth;
} test_sight;

/* What the centre of a pixel of the target sees. */
test_sight test_view_cast(test_view *view, const test_box *boxes, size_t count, int32_t x, int32_t y);

/* The same for every pixel, as GL_DEPTH_COMPONENT32F. `texture` is a name from glGenTextures(). */
void test_view_write_depth(test_view *view, const test_box *boxes, size_t count, GLuint texture);

#endif
