/* Converts animations into clips. */
#include "io/mesh/gltf/reader.hpp"

#include <cmath>

namespace vxp_gltf {
namespace {

/* Its width is 0 if the channel moves nothing that the scene has. */
model_channel find_target(const reader &state, const tinygltf::AnimationChannel &source) {
    GLTF_CHECK(state, source.target_node >= 0, "an animation channel has no target; export it again");
    model_channel channel{};
    channel.node = at(state.node_places, source.target_node);
    const struct {
        const char *path;
        uint32_t first_value, width;
    } targets[] = {{"translation", MODEL_TRANSLATION, 3},
                   {"rotation", MODEL_ROTATION, 4},
                   {"scale", MODEL_SCALE, 3},
                   {"weights", MODEL_WEIGHTS, state.import->scene.nodes[channel.node].weight_count}};
    for (const auto &target : targets) {
        if (source.target_path == target.path) {
            channel.first_value = target.first_value;
            channel.width = target.width;
        }
    }
    return channel;
}

void read_keys(reader &state, const tinygltf::AnimationSampler &sampler, model_channel &channel) {
    channel.interpolation = sampler.interpolation == "STEP"          ? MODEL_STEP
                            : sampler.interpolation == "CUBICSPLINE" ? MODEL_CUBIC
                                                                     : MODEL_LINEAR;
    const items<float> times = read_floats(state, sampler.input, 1), keys = read_floats(state, sampler.output, 0);
    const size_t needed = times.count * channel.width * (channel.interpolation == MODEL_CUBIC ? 3 : 1);
    GLTF_CHECK(state, keys.count * keys.width >= needed,
               "accessor %d has too few values for the %zu keys of its animation; export it again", sampler.output,
               times.count);
    for (size_t i = 0; i < times.count; i++) {
        GLTF_CHECK(state, std::isfinite(times.values[i]),
                   "accessor %d has an animation time that is not finite; export it again", sampler.input);
    }
    channel.key_count = static_cast<uint32_t>(times.count);
    channel.times = times.values;
    channel.keys = keys.values;
}

model_clip convert_clip(reader &state, const tinygltf::Animation &animation) {
    model_clip clip{state.keep_text(animation.name), 0.0f, state.allocate<model_channel>(animation.channels.size()), 0};
    for (const tinygltf::AnimationChannel &source : animation.channels) {
        GLTF_CHECK(state, static_cast<size_t>(source.sampler) < animation.samplers.size(),
                   "an animation channel uses sampler %d, which is missing; export it again", source.sampler);
        model_channel channel = find_target(state, source);
        read_keys(state, at(animation.samplers, source.sampler), channel);
        if (channel.key_count > 0 && channel.width > 0) {
            clip.seconds = std::max(clip.seconds, channel.times[channel.key_count - 1]);
            clip.channels[clip.channel_count++] = channel;
        }
    }
    return clip;
}

} // namespace

void convert_clips(reader &state) {
    model_scene &scene = state.import->scene;
    scene.clips = state.allocate<model_clip>(state.model.animations.size());
    for (const tinygltf::Animation &animation : state.model.animations) {
        scene.clips[scene.clip_count++] = convert_clip(state, animation);
    }
}

} // namespace vxp_gltf
