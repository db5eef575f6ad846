#include "support/shapes.h"

static void *grown(void *items, size_t count, size_t item_size) {
    void *moved = realloc(items, count * item_size);
    assert_that(moved != NULL, "out of memory");
    return moved;
}

static void reserve(test_shape *shape, uint32_t vertices, uint32_t triangles) {
    shape->positions = grown(shape->positions, shape->vertex_count + vertices, sizeof *shape->positions);
    shape->uvs = grown(shape->uvs, shape->vertex_count + vertices, sizeof *shape->uvs);
    shape->triangles = grown(shape->triangles, shape->triangle_count + triangles, sizeof *shape->triangles);
}

static void push_vertex(test_shape *shape, vxp_vec3 position, float u, float v) {
    shape->uvs[shape->vertex_count][0] = u;
    shape->uvs[shape->vertex_count][1] = v;
    shape->positions[shape->vertex_count++] = position;
}

static void push_triangle(test_shape *shape, uint32_t a, uint32_t b, uint32_t c) {
    memcpy(shape->triangles[shape->triangle_count++], (uint32_t[]){a, b, c}, sizeof *shape->triangles);
}

void test_add_triangle(test_shape *shape, vxp_vec3 a, vxp_vec3 b, vxp_vec3 c) {
    reserve(shape, 3, 1);
    push_triangle(shape, shape->vertex_count, shape->vertex_count + 1, shape->vertex_count + 2);
    push_vertex(shape, a, 0.0f, 0.0f);
    push_vertex(shape, b, 1.0f, 0.0f);
    push_vertex(shape, c, 0.0f, 1.0f);
}

void test_add_sheet(test_shape *shape, vxp_vec3 corner, vxp_vec3 u, vxp_vec3 v, uint32_t cuts) {
    const uint32_t side = cuts + 1;
    reserve(shape, side * side, 2 * cuts * cuts);
    for (uint32_t row = 0; row < side; row++) {
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t here = shape->vertex_count;
            const float s = (float)column / (float)cuts;
            const float t = (float)row / (float)cuts;
            const vxp_vec3 position = {corner.x + s * u.x + t * v.x, corner.y + s * u.y + t * v.y,
                                       corner.z + s * u.z + t * v.z};
            push_vertex(shape, position, s, t);
            if (row < cuts && column < cuts) {
                push_triangle(shape, here, here + 1, here + side + 1);
                push_triangle(shape, here, here + side + 1, here + side);
            }
        }
    }
}

void test_add_box(test_shape *shape, vxp_vec3 min, vxp_vec3 max) {
    const vxp_vec3 x = {max.x - min.x, 0.0f, 0.0f};
    const vxp_vec3 y = {0.0f, max.y - min.y, 0.0f};
    const vxp_vec3 z = {0.0f, 0.0f, max.z - min.z};
    test_add_sheet(shape, min, z, y, 1);
    test_add_sheet(shape, min, x, z, 1);
    test_add_sheet(shape, min, y, x, 1);
    test_add_sheet(shape, (vxp_vec3){max.x, min.y, min.z}, y, z, 1);
    test_add_sheet(shape, (vxp_vec3){min.x, max.y, min.z}, z, x, 1);
    test_add_sheet(shape, (vxp_vec3){min.x, min.y, max.z}, x, y, 1);
}

void test_add_sphere(test_shape *shape, vxp_vec3 center, float radius, uint32_t cuts) {
    const uint32_t first = shape->vertex_count;
    test_add_sheet(shape, center, center, center, cuts);
    for (uint32_t i = first; i < shape->vertex_count; i++) {
        const float around = shape->uvs[i][0] * 2.0f * (float)TEST_PI;
        const float up = shape->uvs[i][1] * (float)TEST_PI;
        shape->positions[i] = (vxp_vec3){center.x + radius * sinf(up) * sinf(around), center.y - radius * cosf(up),
                                         center.z + radius * sinf(up) * cosf(around)};
    }
}

void test_flip_triangles(test_shape *shape, uint32_t first) {
    for (uint32_t i = first; i < shape->triangle_count; i++) {
        const uint32_t swapped = shape->triangles[i][1];
        shape->triangles[i][1] = shape->triangles[i][2];
        shape->triangles[i][2] = swapped;
    }
}

void test_remove_triangle(test_shape *shape, uint32_t triangle) {
    memmove(shape->triangles[triangle], shape->triangles[--shape->triangle_count], sizeof *shape->triangles);
}

vxp_mesh_desc test_shape_desc(const test_shape *shape) {
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    desc.vertex_count = shape->vertex_count;
    desc.triangle_count = shape->triangle_count;
    desc.positions.data = shape->positions;
    desc.uvs.data = shape->uvs;
    desc.indices.data = shape->triangles;
    return desc;
}

vxp_mesh test_mesh(vxp_world *world, const vxp_mesh_desc *desc) {
    vxp_mesh mesh;
    assert_ok(world, vxp_mesh_create(world, desc, &mesh));
    return mesh;
}

vxp_mesh test_shape_mesh(vxp_world *world, const test_shape *shape) {
    const vxp_mesh_desc desc = test_shape_desc(shape);
    return test_mesh(world, &desc);
}

void test_shape_free(test_shape *shape) {
    free(shape->positions);
    free(shape->uvs);
    free(shape->triangles);
    *shape = (test_shape){0};
}

uint32_t test_gl_buffer(const void *data, size_t size) {
    GLuint name = 0;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)size, data, GL_DYNAMIC_DRAW);
    return name;
}
