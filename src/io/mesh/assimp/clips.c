/* Converts assimp's animations of nodes and morph weights into channels. */
#include "io/mesh/assimp/reader.h"

#include <cglm/quat.h>

#include <string.h>

/* assimp's chain has 17 kinds of helper node. */
#define MAX_HELPERS 17

typedef struct clip_builder {
    assimp_reader *reader;
    model_clip *clip;
    double ticks_a_second;
} clip_builder;

/* Appends a linear channel, and hands out its arrays. The first key's time is 0 until it is set. */
static vxp_result add_channel(clip_builder *builder, model_channel channel, float **times, float **keys,
                              vxp_error *error) {
    *times =
        vxp_arena_allocate(&builder->reader->import->scratch, channel.key_count, (1 + channel.width) * sizeof **times);
    IO_REQUIRE_MEMORY(error, *times);
    *keys = *times + channel.key_count;
    channel.interpolation = MODEL_LINEAR;
    channel.times = *times;
    channel.keys = *keys;
    if (channel.key_count > 0) {
        builder->clip->channels[builder->clip->channel_count++] = channel;
    }
    return VXP_OK;
}

static vxp_result add_vectors(clip_builder *builder, uint32_t node, uint32_t first_value,
                              const struct aiVectorKey *source, uint32_t count, vxp_error *error) {
    float *times, *keys;
    const model_channel channel = {.node = node, .first_value = first_value, .width = 3, .key_count = count};
    IO_TRY(add_channel(builder, channel, &times, &keys, error));
    for (size_t i = 0; i < count; i++) {
        times[i] = (float)(source[i].mTime / builder->ticks_a_second);
        memcpy(&keys[3 * i], &source[i].mValue, 3 * sizeof *keys);
    }
    return VXP_OK;
}

/* A channel on a node itself already includes what the node's helpers do, so this makes them do nothing.
 * It also includes the post-rotation, where FBX defines the inverse. `correction` receives the turn that repairs this.
 */
static vxp_result cancel_helpers(clip_builder *builder, uint32_t node, versor correction, vxp_error *error) {
    const assimp_reader *reader = builder->reader;
    const model_node *nodes = reader->import->scene.nodes;
    glm_quat_identity(correction);
    int32_t above = nodes[node].parent;
    for (int i = 0; i < MAX_HELPERS && above >= 0; i++, above = nodes[above].parent) {
        const char *role = vxp_assimp_helper_role(reader->nodes[node], reader->nodes[above]);
        if (role == NULL) {
            break;
        }
        if (strcmp(role, "PostRotation") == 0) {
            versor inverse;
            memcpy(inverse, nodes[above].values + MODEL_ROTATION, sizeof inverse);
            glm_quat_mul(inverse, inverse, correction);
        }
        float *times, *keys;
        const model_channel channel = {.node = (uint32_t)above, .width = MODEL_WEIGHTS, .key_count = 1};
        IO_TRY(add_channel(builder, channel, &times, &keys, error));
        keys[MODEL_ROTATION + 3] = 1.0f;
        glm_vec3_one(keys + MODEL_SCALE);
    }
    return VXP_OK;
}

static vxp_result add_node_channels(clip_builder *builder, const struct aiNodeAnim *source, vxp_error *error) {
    const named_item *found = vxp_names_find(&builder->reader->node_names, source->mNodeName.data);
    if (found == NULL) {
        return VXP_OK;
    }
    const uint32_t node = found->index;
    versor correction;
    IO_TRY(cancel_helpers(builder, node, correction, error));
    IO_TRY(add_vectors(builder, node, MODEL_TRANSLATION, source->mPositionKeys, source->mNumPositionKeys, error));
    IO_TRY(add_vectors(builder, node, MODEL_SCALE, source->mScalingKeys, source->mNumScalingKeys, error));
    float *times, *keys;
    const model_channel channel = {
        .node = node, .first_value = MODEL_ROTATION, .width = 4, .key_count = source->mNumRotationKeys};
    IO_TRY(add_channel(builder, channel, &times, &keys, error));
    for (size_t i = 0; i < channel.key_count; i++) {
        const struct aiQuatKey key = source->mRotationKeys[i];
        versor rotation = {key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, corrected;
        glm_quat_mul(rotation, correction, corrected);
        times[i] = (float)(key.mTime / builder->ticks_a_second);
        memcpy(&keys[4 * i], corrected, sizeof corrected);
    }
    return VXP_OK;
}

/* A morph animation is named "NODE*GEOMETRY". NULL if there is no such node. */
static const named_item *find_morphed_node(const assimp_reader *reader, const struct aiMeshMorphAnim *source) {
    const char *name = source->mName.data, *star = strrchr(name, '*');
    const named_item key = vxp_name_key(name, star != NULL ? (size_t)(star - name) : strlen(name));
    return vxp_unique_find(&reader->node_names, &key);
}

/* Each of assimp's keys lists only the targets that have a key at that time. With NULL arrays, it only counts. */
static uint32_t collect_weights(const clip_builder *builder, const struct aiMeshMorphAnim *source, uint32_t target,
                                float *times, float *keys) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < source->mNumKeys; index++) {
        const struct aiMeshMorphKey *key = &source->mKeys[index];
        for (uint32_t i = 0; i < key->mNumValuesAndWeights; i++) {
            if (key->mValues[i] == target && times != NULL) {
                times[count] = (float)(key->mTime / builder->ticks_a_second);
                keys[count] = (float)key->mWeights[i];
            }
            count += key->mValues[i] == target;
        }
    }
    return count;
}

static uint32_t count_weights(const assimp_reader *reader, const struct aiMeshMorphAnim *source) {
    const named_item *node = find_morphed_node(reader, source);
    return node != NULL ? reader->import->scene.nodes[node->index].weight_count : 0;
}

static vxp_result add_weight_channels(clip_builder *builder, const struct aiMeshMorphAnim *source, vxp_error *error) {
    const uint32_t count = count_weights(builder->reader, source);
    for (uint32_t target = 0; target < count; target++) {
        float *times, *keys;
        const model_channel channel = {.node = find_morphed_node(builder->reader, source)->index,
                                       .first_value = MODEL_WEIGHTS + target,
                                       .width = 1,
                                       .key_count = collect_weights(builder, source, target, NULL, NULL)};
        IO_TRY(add_channel(builder, channel, &times, &keys, error));
        collect_weights(builder, source, target, times, keys);
    }
    return VXP_OK;
}

static vxp_result convert_clip(assimp_reader *reader, const struct aiAnimation *source, model_clip *clip,
                               vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    clip_builder builder = {reader, clip, source->mTicksPerSecond > 0.0 ? source->mTicksPerSecond : 1.0};
    size_t capacity = (size_t)source->mNumChannels * (3 + MAX_HELPERS);
    for (uint32_t i = 0; i < source->mNumMorphMeshChannels; i++) {
        capacity += count_weights(reader, source->mMorphMeshChannels[i]);
    }
    clip->name = vxp_arena_print(arena, "%s", source->mName.data);
    clip->seconds = (float)fmax(source->mDuration / builder.ticks_a_second, 0.0);
    clip->channels = vxp_arena_allocate(arena, capacity, sizeof *clip->channels);
    IO_CHECK(error, clip->name != NULL && clip->channels != NULL, VXP_ERROR_MEMORY, "out of memory");
    for (uint32_t i = 0; i < source->mNumChannels; i++) {
        IO_TRY(add_node_channels(&builder, source->mChannels[i], error));
    }
    for (uint32_t i = 0; i < source->mNumMorphMeshChannels; i++) {
        IO_TRY(add_weight_channels(&builder, source->mMorphMeshChannels[i], error));
    }
    return VXP_OK;
}

vxp_result vxp_assimp_convert_clips(assimp_reader *reader, vxp_error *error) {
    model_scene *scene = &reader->import->scene;
    scene->clip_count = reader->is_gltf ? 0 : reader->scene->mNumAnimations;
    scene->clips = vxp_arena_allocate(&reader->import->scratch, scene->clip_count, sizeof *scene->clips);
    IO_REQUIRE_MEMORY(error, scene->clips);
    for (uint32_t i = 0; i < scene->clip_count; i++) {
        IO_TRY(convert_clip(reader, reader->scene->mAnimations[i], &scene->clips[i], error));
    }
    return VXP_OK;
}
