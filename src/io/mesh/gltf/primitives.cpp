/* Converts a primitive's attributes, triangles, skin weights and morph targets. */
#include "io/mesh/gltf/reader.hpp"

#include <cmath>

namespace vxp_gltf {
namespace {

/* Attributes come from the Draco stream where that has them, and otherwise from accessors. */
struct attribute_source {
    reader &state;
    const std::map<std::string, int> &accessors;
    draco_mesh draco;
    size_t vertex_count = 0; /* 0 until the positions are read. */

    /* It has no values if the attribute is absent. */
    items<float> read(const std::string &name, size_t min_width, size_t max_width) const {
        const auto accessor = accessors.find(name);
        if (accessor == accessors.end()) {
            return {};
        }
        const auto decoded = draco.attributes.find(name);
        const items<float> found =
            decoded != draco.attributes.end() ? decoded->second : read_floats(state, accessor->second, 0);
        GLTF_CHECK(state, found.width >= min_width && found.width <= max_width,
                   "%s has %zu components, which glTF does not allow; export it again", name.c_str(), found.width);
        GLTF_CHECK(state, found.count >= vertex_count, "%s has %zu items for %zu vertices; export it again",
                   name.c_str(), found.count, vertex_count);
        return found;
    }
};

const float *convert_colors(const attribute_source &source) {
    const items<float> colors = source.read("COLOR_0", 3, 4);
    if (colors.width != 3) {
        return colors.values;
    }
    auto *rgba = source.state.allocate<float>(4 * colors.count);
    for (size_t i = 0; i < 4 * colors.count; i++) {
        rgba[i] = i % 4 < 3 ? colors.values[i / 4 * 3 + i % 4] : 1.0f;
    }
    return rgba;
}

const float *convert_uvs(const attribute_source &source, int set) {
    const items<float> uvs = source.read("TEXCOORD_" + std::to_string(set), 2, 4);
    if (uvs.values == nullptr) {
        return nullptr;
    }
    auto *v_up = source.state.allocate<float>(2 * uvs.count);
    for (size_t i = 0; i < uvs.count; i++) {
        v_up[2 * i] = uvs.values[i * uvs.width];
        v_up[2 * i + 1] = 1.0f - uvs.values[i * uvs.width + 1];
    }
    return v_up;
}

/* Each pair of JOINTS_n and WEIGHTS_n adds four influences. */
void convert_influences(const attribute_source &source, model_primitive &primitive) {
    size_t sets = 0;
    while (source.accessors.count("JOINTS_" + std::to_string(sets)) != 0 &&
           source.accessors.count("WEIGHTS_" + std::to_string(sets)) != 0) {
        sets++;
    }
    auto *influences = source.state.allocate<model_influence>(4 * sets * source.vertex_count);
    for (size_t set = 0; set < sets; set++) {
        const float *joints = source.read("JOINTS_" + std::to_string(set), 4, 4).values;
        const float *weights = source.read("WEIGHTS_" + std::to_string(set), 4, 4).values;
        for (size_t i = 0; i < 4 * source.vertex_count; i++) {
            const uint32_t joint =
                joints[i] >= 0.0f && joints[i] <= UINT16_MAX ? static_cast<uint32_t>(joints[i]) : UINT32_MAX;
            influences[(i / 4 * sets + set) * 4 + i % 4] = {weights[i] != 0.0f ? joint : 0, weights[i]};
        }
    }
    primitive.influences = influences;
    primitive.influence_count = static_cast<uint32_t>(4 * sets);
}

void convert_targets(reader &state, const tinygltf::Primitive &source, model_primitive &primitive) {
    auto *targets = state.allocate<model_morph_target>(source.targets.size());
    for (const auto &accessors : source.targets) {
        const attribute_source target{state, accessors, {}, primitive.vertex_count};
        targets[primitive.target_count++] = {target.read("POSITION", 3, 3).values, target.read("NORMAL", 3, 3).values};
    }
    primitive.targets = targets;
}

/* `order` has no values for a primitive without indices. */
void convert_triangles(const reader &state, int mode, items<uint32_t> order, model_primitive &primitive) {
    const size_t count = order.values != nullptr ? order.count : primitive.vertex_count;
    const size_t triangles = mode == TINYGLTF_MODE_TRIANGLES ? count / 3 : std::max(count, size_t{2}) - 2;
    auto *indices = state.allocate<uint32_t>(3 * triangles);
    for (size_t i = 0; i < triangles; i++) {
        std::array<size_t, 3> corners{3 * i, 3 * i + 1, 3 * i + 2};
        if (mode == TINYGLTF_MODE_TRIANGLE_STRIP) {
            corners = {i, i + 1 + i % 2, i + 2 - i % 2};
        } else if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            corners = {0, i + 1, i + 2};
        }
        for (size_t k = 0; k < 3; k++) {
            const size_t vertex = order.values != nullptr ? order.values[corners[k]] : corners[k];
            GLTF_CHECK(state, vertex < primitive.vertex_count, "a face uses vertex %zu of %u; repair the mesh", vertex,
                       primitive.vertex_count);
            indices[3 * i + k] = static_cast<uint32_t>(vertex);
        }
    }
    primitive.indices = indices;
    primitive.triangle_count = static_cast<uint32_t>(triangles);
}

} // namespace

model_primitive convert_primitive(reader &state, const tinygltf::Primitive &source) {
    model_primitive primitive{};
    GLTF_CHECK(state, source.mode <= TINYGLTF_MODE_TRIANGLE_FAN,
               "a primitive has the mode %d, which glTF does not define; export it again", source.mode);
    if (source.mode < TINYGLTF_MODE_TRIANGLES || source.attributes.count("POSITION") == 0) {
        return primitive;
    }
    const tinygltf::Value &stream = extension(source.extensions, "KHR_draco_mesh_compression");
    attribute_source attributes{state, source.attributes,
                                stream.IsObject() ? decode_draco(state, source, stream) : draco_mesh{}};
    const tinygltf::Accessor &stored = at(state.model.accessors, source.attributes.at("POSITION"));
    GLTF_CHECK(state,
               stored.bufferView >= 0 || stored.sparse.isSparse || attributes.draco.attributes.count("POSITION") != 0,
               "a primitive's positions have no data; export it again, without compression");
    const items<float> positions = attributes.read("POSITION", 3, 3);
    for (size_t i = 0; i < 3 * positions.count; i++) {
        GLTF_CHECK(state, std::isfinite(positions.values[i]),
                   "has a position that is not finite (NaN or infinity); repair the mesh");
    }
    attributes.vertex_count = positions.count;
    primitive.vertex_count = static_cast<uint32_t>(positions.count);
    primitive.positions = positions.values;
    primitive.normals = attributes.read("NORMAL", 3, 3).values;
    primitive.colors = convert_colors(attributes);
    for (int set = 0; set < MODEL_UV_SETS; set++) {
        primitive.uv_sets[set] = convert_uvs(attributes, set);
        GLTF_CHECK(state, set == 0 || primitive.uv_sets[set] == nullptr || primitive.uv_sets[set - 1] != nullptr,
                   "a primitive has TEXCOORD_%d but not the set before it, which glTF forbids; export it again", set);
    }
    /* The default material follows the file's own. */
    primitive.material = source.material >= 0 ? static_cast<uint32_t>(source.material)
                                              : static_cast<uint32_t>(state.model.materials.size());
    convert_influences(attributes, primitive);
    convert_targets(state, source, primitive);
    if (stream.IsObject()) {
        convert_triangles(state, TINYGLTF_MODE_TRIANGLES, attributes.draco.indices, primitive);
    } else {
        convert_triangles(state, source.mode,
                          source.indices >= 0 ? read_indices(state, source.indices) : items<uint32_t>{}, primitive);
    }
    return primitive;
}

} // namespace vxp_gltf
