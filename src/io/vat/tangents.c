/* Tangents for an exported mesh. The engines' VAT shaders turn them with each piece, for normal maps. */
#include "io/vat/save.h"

#include <cglm/vec3.h>

/* Adds the directions in which u and v grow over the triangle to each of its vertices. */
static void add_triangle(vat_output *output, const uint32_t corners[3], vec3 *along_v) {
    vat_vertex *a = &output->vertices[corners[0]], *b = &output->vertices[corners[1]],
               *c = &output->vertices[corners[2]];
    const float du[2] = {b->sets[0][0] - a->sets[0][0], c->sets[0][0] - a->sets[0][0]};
    const float dv[2] = {b->sets[0][1] - a->sets[0][1], c->sets[0][1] - a->sets[0][1]};
    const float area = du[0] * dv[1] - du[1] * dv[0], sign = glm_signf(area);
    vec3 edges[2];
    glm_vec3_sub(b->position, a->position, edges[0]);
    glm_vec3_sub(c->position, a->position, edges[1]);
    for (int i = 0; i < 3; i++) {
        glm_vec3_muladds(edges[0], sign * dv[1], output->vertices[corners[i]].tangent);
        glm_vec3_muladds(edges[1], -sign * dv[0], output->vertices[corners[i]].tangent);
        glm_vec3_muladds(edges[0], -sign * du[1], along_v[corners[i]]);
        glm_vec3_muladds(edges[1], sign * du[0], along_v[corners[i]]);
    }
}

/* Makes the vector a unit vector across the normal. False if too little of it is left. */
static bool lay_across(vec3 normal, vec3 vector) {
    const float before = glm_vec3_norm(vector);
    glm_vec3_muladds(normal, -glm_vec3_dot(normal, vector), vector);
    const float after = glm_vec3_norm(vector);
    if (!(after > 1.0e-3f * before) || isinf(after)) {
        return false;
    }
    glm_vec3_divs(vector, after, vector);
    return true;
}

vxp_result vxp_output_add_tangents(vat_output *output, vxp_error *error) {
    vec3 *along_v = vxp_arena_allocate(&output->arena, output->vertex_count, sizeof *along_v);
    IO_REQUIRE_MEMORY(error, along_v);
    for (size_t i = 0; i < output->triangle_count; i++) {
        add_triangle(output, &output->indices[3 * i], along_v);
    }
    for (uint32_t i = 0; i < output->vertex_count; i++) {
        float *tangent = output->vertices[i].tangent;
        vec3 normal, bitangent;
        glm_vec3_normalize_to(output->vertices[i].normal, normal);
        /* Without UVs any direction serves, and an axis follows a cube's edges. */
        if (!lay_across(normal, tangent)) {
            glm_vec3_copy(fabsf(normal[0]) < 0.9f ? GLM_XUP : GLM_ZUP, tangent);
            lay_across(normal, tangent);
        }
        /* glTF's bitangent points up the image, and its v runs down. */
        glm_vec3_cross(normal, tangent, bitangent);
        tangent[3] = glm_vec3_dot(bitangent, along_v[i]) > 0.0f ? -1.0f : 1.0f;
    }
    return VXP_OK;
}
