#include "io/mesh/pose.h"

#include <cglm/quat.h>

#include <string.h>

static size_t value_count(const model_node *node) {
    return (size_t)MODEL_WEIGHTS + node->weight_count;
}

vxp_result vxp_pose_create(vxp_arena *arena, const model_scene *scene, model_pose *pose, vxp_error *error) {
    size_t total_values = 0, most_joints = 0;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        total_values += value_count(&scene->nodes[i]);
    }
    for (uint32_t i = 0; i < scene->part_count; i++) {
        most_joints = IO_MAX(most_joints, scene->parts[i].joint_count);
    }
    *pose = (model_pose){.scene = scene};
    pose->nodes = vxp_arena_allocate(arena, scene->node_count, sizeof *pose->nodes);
    pose->is_moved = vxp_arena_allocate(arena, scene->node_count, sizeof *pose->is_moved);
    pose->joint_matrices = vxp_arena_allocate(arena, most_joints, sizeof *pose->joint_matrices);
    float *values = vxp_arena_allocate(arena, total_values, sizeof *values);
    IO_CHECK(error, pose->nodes != NULL && pose->is_moved != NULL && pose->joint_matrices != NULL && values != NULL,
             VXP_ERROR_MEMORY, "out of memory");
    for (uint32_t i = 0; i < scene->node_count; i++) {
        pose->nodes[i] = scene->nodes[i];
        pose->nodes[i].values = values;
        values += value_count(&scene->nodes[i]);
    }
    vxp_pose_set_time(pose, NULL, 0.0f);
    return VXP_OK;
}

/* The last key at or before the time, or else the first. */
static uint32_t find_key(const model_channel *channel, float seconds) {
    uint32_t low = 0, high = channel->key_count;
    while (high - low > 1) {
        const uint32_t middle = low + (high - low) / 2;
        if (channel->times[middle] <= seconds) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Along the shorter arc. */
static void slerp(const float *from, const float *to, float t, float *result) {
    const float cosine = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    const float angle = acosf(fminf(fabsf(cosine), 1.0f)), sine = sinf(angle);
    const float from_share = sine > 1.0e-4f ? sinf((1.0f - t) * angle) / sine : 1.0f - t;
    const float to_share = sine > 1.0e-4f ? sinf(t * angle) / sine : t;
    for (int i = 0; i < 4; i++) {
        result[i] = from_share * from[i] + copysignf(to_share, cosine) * to[i];
    }
}

static void sample_channel(const model_channel *channel, float seconds, float *result) {
    const bool is_cubic = channel->interpolation == MODEL_CUBIC;
    const size_t width = channel->width, stride = is_cubic ? 3 * width : width, key = find_key(channel, seconds);
    const float *from = channel->keys + key * stride + (is_cubic ? width : 0);
    if (key + 1 == channel->key_count || seconds <= channel->times[key] || channel->interpolation == MODEL_STEP) {
        memcpy(result, from, width * sizeof *result);
        return;
    }
    const float *to = from + stride;
    const float span = channel->times[key + 1] - channel->times[key], t = (seconds - channel->times[key]) / span;
    if (is_cubic) {
        /* A Hermite spline. The out-tangent follows its value, and the in-tangent precedes its value. */
        const float *leaving = from + width, *arriving = to - width;
        for (size_t i = 0; i < width; i++) {
            result[i] = from[i] + t * t * (3.0f - 2.0f * t) * (to[i] - from[i]) +
                        span * t * (1.0f - t) * ((1.0f - t) * leaving[i] - t * arriving[i]);
        }
    } else if (channel->first_value == MODEL_ROTATION) {
        slerp(from, to, t, result);
    } else {
        for (size_t i = 0; i < width; i++) {
            result[i] = from[i] + t * (to[i] - from[i]);
        }
    }
}

void vxp_pose_set_time(model_pose *pose, const model_clip *clip, float seconds) {
    const model_scene *scene = pose->scene;
    for (uint32_t i = 0; i < scene->node_count; i++) {
        memcpy(pose->nodes[i].values, scene->nodes[i].values, value_count(&scene->nodes[i]) * sizeof(float));
        pose->is_moved[i] = false;
    }
    for (size_t i = 0; clip != NULL && i < clip->channel_count; i++) {
        const model_channel *channel = &clip->channels[i];
        sample_channel(channel, seconds, pose->nodes[channel->node].values + channel->first_value);
        pose->is_moved[channel->node] |= channel->first_value < MODEL_WEIGHTS;
    }
    for (uint32_t i = 0; i < scene->node_count; i++) {
        model_node *node = &pose->nodes[i];
        const model_matrix local = pose->is_moved[i] ? vxp_model_compose(node->values) : scene->nodes[i].matrix;
        node->matrix = node->parent >= 0 ? vxp_model_multiply(&pose->nodes[node->parent].matrix, &local) : local;
    }
}

void vxp_pose_select_part(model_pose *pose, const model_part *part) {
    pose->part = part;
    pose->part_matrix = vxp_model_multiply(&pose->nodes[part->node].matrix, &part->instance);
    for (uint32_t i = 0; i < part->joint_count; i++) {
        const model_joint *joint = &part->joints[i];
        pose->joint_matrices[i] = vxp_model_multiply(&pose->nodes[joint->node].matrix, &joint->inverse_bind);
    }
}

static void apply_morph_targets(const model_pose *pose, size_t vertex, vec3 position, vec3 normal) {
    const model_primitive *primitive = pose->part->primitive;
    const float *weights = pose->nodes[pose->part->node].values + MODEL_WEIGHTS;
    for (uint32_t i = 0; i < primitive->target_count; i++) {
        const model_morph_target *target = &primitive->targets[i];
        for (size_t axis = 0; axis < 3 && weights[i] != 0.0f; axis++) {
            position[axis] += target->positions != NULL ? weights[i] * target->positions[3 * vertex + axis] : 0.0f;
            normal[axis] += target->normals != NULL ? weights[i] * target->normals[3 * vertex + axis] : 0.0f;
        }
    }
}

/* The weighted mean of the vertex's joints. Exporters round weights and drop small ones, so they rarely sum to 1. */
static model_matrix blend_joints(const model_pose *pose, size_t vertex) {
    const model_primitive *primitive = pose->part->primitive;
    if (pose->part->joint_count == 0 || primitive->influence_count == 0) {
        return pose->part_matrix;
    }
    const model_influence *influences = &primitive->influences[vertex * primitive->influence_count];
    float total = 0.0f;
    for (uint32_t i = 0; i < primitive->influence_count; i++) {
        total += influences[i].weight;
    }
    if (total == 0.0f) {
        return pose->part_matrix;
    }
    model_matrix blend = {0};
    for (uint32_t i = 0; i < primitive->influence_count; i++) {
        for (int column = 0; column < 4 && influences[i].weight != 0.0f; column++) {
            glm_vec3_muladds(pose->joint_matrices[influences[i].joint].m[column], influences[i].weight / total,
                             blend.m[column]);
        }
    }
    return blend;
}

posed_vertex vxp_pose_vertex(const model_pose *pose, uint32_t vertex, const float normal[3]) {
    vec3 local, local_normal;
    memcpy(local, &pose->part->primitive->positions[(size_t)3 * vertex], sizeof local);
    memcpy(local_normal, normal, sizeof local_normal);
    apply_morph_targets(pose, vertex, local, local_normal);

    model_matrix matrix = blend_joints(pose, vertex);
    posed_vertex posed = {0};
    vec3 cofactors[3], turned = {0}; /* Cofactors turn normals under any scale, a flat one too. */
    for (int i = 0; i < 3; i++) {
        glm_vec3_muladds(matrix.m[i], local[i], posed.position);
        glm_vec3_cross(matrix.m[(i + 1) % 3], matrix.m[(i + 2) % 3], cofactors[i]);
        glm_vec3_muladds(cofactors[i], local_normal[i], turned);
    }
    glm_vec3_add(posed.position, matrix.m[3], posed.position);
    posed.is_mirrored = glm_vec3_dot(matrix.m[0], cofactors[0]) < 0.0f;

    const double length =
        sqrt((double)turned[0] * turned[0] + (double)turned[1] * turned[1] + (double)turned[2] * turned[2]);
    const double signed_length = posed.is_mirrored ? -length : length;
    for (int i = 0; i < 3; i++) {
        /* Adding zero turns -0 into 0, so that equal normals have equal bytes. */
        posed.normal[i] =
            length > 0.0 && isfinite(length) ? (float)(turned[i] / signed_length) + 0.0f : (float)(i == 1);
    }
    return posed;
}
