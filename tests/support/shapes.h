/* Meshes made by formula. Start from a zeroed test_shape, add to it, and free it. */
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "support/fixture.h"

#define TEST_PI 3.14159265358979323846

typedef struct test_shape {
    vxp_vec3 *positions;
    float (*uvs)[2];
    uint32_t (*triangles)[3];
    uint32_t vertex_count, triangle_count;
} test_shape;

/* Each triangle, and each face of a box, has vertices of its own. Faces point outwards. */
void test_add_triangle(test_shape *shape, vxp_vec3 a, vxp_vec3 b, vxp_vec3 c);
void test_add_box(test_shape *shape, vxp_vec3 min, vxp_vec3 max);

/* From `corner` along `u` and `v`, with UVs from 0 to 1, in `cuts` by `cuts` quads. It faces along u x v. */
void test_add_sheet(test_shape *shape, vxp_vec3 corner, vxp_vec3 u, vxp_vec3 v, uint32_t cuts);

/* With a UV seam whose two sides differ by rounding, and degenerate triangles at the poles. */
void test_add_sphere(test_shape *shape, vxp_vec3 center, float radius, uint32_t cuts);

/* Reverses the winding of the triangles from `first` on. */
void test_flip_triangles(test_shape *shape, uint32_t first);
void test_remove_triangle(test_shape *shape, uint32_t triangle);

/* The desc borrows the shape's arrays. */
vxp_mesh_desc test_shape_desc(const test_shape *shape);
vxp_mesh test_mesh(vxp_world *world, const vxp_mesh_desc *desc);
vxp_mesh test_shape_mesh(vxp_world *world, const test_shape *shape);
void test_shape_free(test_shape *shape);

/* A GL buffer, as a host would make one. */
uint32_t test_gl_buffer(const void *data, size_t size);

#endif
