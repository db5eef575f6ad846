#include "demo/shapes.h"

#include <cglm/cglm.h>

#include <stdlib.h>

#define MAX_PROFILE 129

/* A point of the outline that is swept round Y, with its normal. */
typedef struct profile_point {
    float radius, y, normal_radius, normal_y;
} profile_point;

static bool grow(demo_shapes *shapes, size_t vertices, size_t triangles) {
    demo_vertex *more_vertices = realloc(shapes->vertices, (shapes->vertex_count + vertices) * sizeof *more_vertices);
    shapes->vertices = more_vertices != NULL ? more_vertices : shapes->vertices;
    uint32_t *more_indices = realloc(shapes->indices, (shapes->triangle_count + triangles) * 3 * sizeof *more_indices);
    shapes->indices = more_indices != NULL ? more_indices : shapes->indices;
    shapes->has_failed |= more_vertices == NULL || more_indices == NULL;
    return !shapes->has_failed;
}

static vxp_vec3 orient(const demo_solid *solid, vec3 vector) {
    glm_vec3_rotate(vector, solid->tilt, GLM_ZUP);
    glm_vec3_rotate(vector, solid->turn, GLM_YUP);
    return (vxp_vec3){vector[0], vector[1], vector[2]};
}

static void add_vertex(demo_shapes *shapes, const demo_solid *solid, vec3 point, vec3 normal, uint32_t color) {
    vec3 size = {solid->half_size.x, solid->half_size.y, solid->half_size.z};
    glm_vec3_mul(point, size, point);
    glm_vec3_div(normal, size, normal);
    glm_vec3_normalize(normal);
    const vxp_vec3 offset = orient(solid, point);
    shapes->vertices[shapes->vertex_count++] =
        (demo_vertex){{solid->center.x + offset.x, solid->center.y + offset.y, solid->center.z + offset.z},
                      orient(solid, normal),
                      {(uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color, 255}};
}

static void add_quad(demo_shapes *shapes, uint32_t a, uint32_t b, uint32_t c, uint32_t d) {
    const uint32_t corners[6] = {a, b, c, a, c, d};
    for (uint32_t i = 0; i < 6; i++) {
        shapes->indices[shapes->triangle_count * 3 + i] = corners[i];
    }
    shapes->triangle_count += 2;
}

/* In eight sectors that share no vertices, so that stripes have sharp edges. */
static void sweep(demo_shapes *shapes, const demo_solid *solid, const profile_point *profile, uint32_t count) {
    const uint32_t steps = (uint32_t)(shapes->segments + 7) / 8;
    if (!grow(shapes, (size_t)8 * (steps + 1) * count, (size_t)16 * steps * (count - 1))) {
        return;
    }
    for (uint32_t sector = 0; sector < 8; sector++) {
        const uint32_t color = sector % 2 == 1 && solid->stripe_color != 0 ? solid->stripe_color : solid->color;
        for (uint32_t step = 0; step <= steps; step++) {
            const float angle = 2.0f * GLM_PIf * (float)((sector * steps + step) % (8 * steps)) / (float)(8 * steps);
            for (uint32_t i = 0; i < count; i++) {
                const profile_point at = profile[i];
                const uint32_t index = shapes->vertex_count;
                add_vertex(shapes, solid, (vec3){at.radius * sinf(angle), at.y, at.radius * cosf(angle)},
                           (vec3){at.normal_radius * sinf(angle), at.normal_y, at.normal_radius * cosf(angle)}, color);
                if (step > 0 && i > 0) {
                    add_quad(shapes, index - count - 1, index - 1, index, index - count);
                }
            }
        }
    }
}

static void sweep_arc(demo_shapes *shapes, const demo_solid *solid, float center, float radius, float angle) {
    profile_point profile[MAX_PROFILE];
    const int steps = (int)glm_clamp((float)shapes->segments / 2.0f, 2.0f, MAX_PROFILE - 1);
    for (int i = 0; i <= steps; i++) {
        const float at = angle * (float)i / (float)steps;
        const float outwards = i == steps ? 0.0f : sinf(at);
        profile[i] = (profile_point){center + radius * outwards, -cosf(at) * radius, outwards, -cosf(at)};
    }
    sweep(shapes, solid, profile, (uint32_t)steps + 1);
}

void demo_add_ellipsoid(demo_shapes *shapes, demo_solid solid) {
    sweep_arc(shapes, &solid, 0.0f, 1.0f, GLM_PIf);
}

void demo_add_ring(demo_shapes *shapes, demo_solid solid, float tube_radius) {
    sweep_arc(shapes, &solid, 1.0f, tube_radius, 2.0f * GLM_PIf);
}

void demo_add_cone(demo_shapes *shapes, demo_solid solid, float top_radius) {
    const float lean = (1.0f - top_radius) / 2.0f;
    const profile_point profile[] = {{0.0f, -1.0f, 0.0f, -1.0f},     {1.0f, -1.0f, 0.0f, -1.0f},
                                     {1.0f, -1.0f, 1.0f, lean},      {top_radius, 1.0f, 1.0f, lean},
                                     {top_radius, 1.0f, 0.0f, 1.0f}, {0.0f, 1.0f, 0.0f, 1.0f}};
    sweep(shapes, &solid, profile, 6);
}

void demo_add_box(demo_shapes *shapes, demo_solid solid) {
    for (int face = 0; face < 6 && grow(shapes, 4, 2); face++) {
        const int axis = face / 2;
        const float side = face % 2 == 0 ? 1.0f : -1.0f;
        const uint32_t first = shapes->vertex_count;
        for (int corner = 0; corner < 4; corner++) {
            vec3 point;
            vec3 normal = {0.0f, 0.0f, 0.0f};
            point[axis] = normal[axis] = side;
            point[(axis + 1) % 3] = corner == 1 || corner == 2 ? side : -side;
            point[(axis + 2) % 3] = corner >= 2 ? 1.0f : -1.0f;
            add_vertex(shapes, &solid, point, normal, solid.color);
        }
        add_quad(shapes, first, first + 1, first + 2, first + 3);
    }
}

vxp_mesh_desc demo_shapes_desc(const demo_shapes *shapes) {
    vxp_mesh_desc desc = vxp_mesh_desc_default();
    if (!shapes->has_failed) {
        desc.vertex_count = shapes->vertex_count;
        desc.triangle_count = shapes->triangle_count;
        desc.positions = (vxp_stream){shapes->vertices, 0, offsetof(demo_vertex, position), sizeof(demo_vertex)};
        desc.normals = (vxp_stream){shapes->vertices, 0, offsetof(demo_vertex, normal), sizeof(demo_vertex)};
        desc.colors = (vxp_stream){shapes->vertices, 0, offsetof(demo_vertex, color), sizeof(demo_vertex)};
        desc.indices.data = shapes->indices;
    }
    return desc;
}

void demo_shapes_free(demo_shapes *shapes) {
    free(shapes->vertices);
    free(shapes->indices);
    *shapes = (demo_shapes){.segments = shapes->segments};
}
