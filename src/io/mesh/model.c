#include "io/mesh/model.h"

#include <cglm/affine.h>
#include <cglm/quat.h>

#include <string.h>

const model_matrix vxp_model_identity = {GLM_MAT4_IDENTITY_INIT};

model_matrix vxp_model_multiply(const model_matrix *left, const model_matrix *right) {
    mat4 a, b, product;
    memcpy(a, left->m, sizeof a);
    memcpy(b, right->m, sizeof b);
    glm_mat4_mul(a, b, product);
    model_matrix result;
    memcpy(result.m, product, sizeof result.m);
    return result;
}

model_matrix vxp_model_compose(const float *values) {
    versor rotation;
    memcpy(rotation, values + MODEL_ROTATION, sizeof rotation);
    glm_quat_normalize(rotation);
    mat4 turn;
    glm_quat_mat4(rotation, turn);
    model_matrix result = vxp_model_identity;
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(turn[axis], values[MODEL_SCALE + axis], result.m[axis]);
        result.m[3][axis] = values[MODEL_TRANSLATION + axis];
    }
    return result;
}

model_material vxp_model_material_default(void) {
    return (model_material){.factor = {1.0f, 1.0f, 1.0f, 1.0f},
                            .wrap_u = VXP_WRAP_REPEAT,
                            .wrap_v = VXP_WRAP_REPEAT,
                            .uv_matrix = {{1.0f, 0.0f, 0.0f}, {0.0f, -1.0f, 1.0f}}};
}

vxp_result vxp_model_init_node(vxp_arena *arena, model_node *node, const model_matrix *matrix, uint32_t weight_count,
                               vxp_error *error) {
    node->matrix = *matrix;
    node->weight_count = weight_count;
    node->values = vxp_arena_allocate(arena, (size_t)MODEL_WEIGHTS + weight_count, sizeof *node->values);
    IO_REQUIRE_MEMORY(error, node->values);
    mat4 whole, turn;
    versor rotation;
    memcpy(whole, matrix->m, sizeof whole);
    glm_decompose_rs(whole, turn, node->values + MODEL_SCALE);
    glm_mat4_quat(turn, rotation);
    memcpy(node->values + MODEL_ROTATION, rotation, sizeof rotation);
    glm_vec3_copy(whole[3], node->values + MODEL_TRANSLATION);
    return VXP_OK;
}

vxp_result vxp_model_add_part(vxp_arena *arena, model_scene *scene, const model_part *part, vxp_error *error) {
    if (part->primitive->triangle_count == 0) {
        return VXP_OK;
    }
    IO_CHECK(error, scene->node_count + scene->part_count < VXP_MESH_FILE_MAX_PARTS, VXP_ERROR_LIMIT,
             "has more nodes and meshes than VXP_MESH_FILE_MAX_PARTS (%d); merge some of them",
             VXP_MESH_FILE_MAX_PARTS);
    IO_CHECK(error, part->primitive->triangle_count <= VXP_MAX_TRIANGLES - scene->triangle_count, VXP_ERROR_LIMIT,
             "has more triangles than VXP_MAX_TRIANGLES (%u); simplify it", VXP_MAX_TRIANGLES);
    const uint32_t count = scene->part_count;
    const bool is_full = (count & (count - 1)) == 0; /* The array doubles at each power of two. */
    if (is_full) {
        model_part *grown = vxp_arena_allocate(arena, IO_MAX(2 * count, 1), sizeof *grown);
        IO_REQUIRE_MEMORY(error, grown);
        for (uint32_t i = 0; i < count; i++) {
            grown[i] = scene->parts[i];
        }
        scene->parts = grown;
    }
    scene->parts[count] = *part;
    scene->parts[count].order = scene->part_count++;
    scene->triangle_count += part->primitive->triangle_count;
    return VXP_OK;
}
