/* KHR_draco_mesh_compression. Packaged builds of tinygltf leave it out. */
#include "io/mesh/gltf/reader.hpp"

#include <draco/compression/decode.h>

namespace vxp_gltf {
namespace {

items<float> read_attribute(const reader &state, draco::Mesh &mesh, int id, const tinygltf::Accessor &accessor) {
    const int index = mesh.GetAttributeIdByUniqueId(static_cast<uint32_t>(id));
    GLTF_CHECK(state, index >= 0, "a Draco stream lacks attribute %d; export it again", id);
    draco::PointAttribute &attribute = *mesh.attribute(index);
    attribute.set_normalized(accessor.normalized);
    const size_t width = static_cast<uint8_t>(attribute.num_components());
    const items<float> result{state.allocate<float>(mesh.num_points() * width), mesh.num_points(), width};
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        GLTF_CHECK(state, attribute.ConvertValue(attribute.mapped_index(point), &result.values[point.value() * width]),
                   "attribute %d of a Draco stream is damaged; export it again", id);
    }
    return result;
}

} // namespace

draco_mesh decode_draco(const reader &state, const tinygltf::Primitive &primitive, const tinygltf::Value &stream) {
    GLTF_CHECK(state, stream.Has("bufferView"), "a Draco stream has no bufferView; export it again");
    const view_bytes bytes = read_view(state, member(stream, "bufferView").GetNumberAsInt(), 0);
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char *>(bytes.data), bytes.size);
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    GLTF_CHECK(state, decoded.ok(), "a Draco stream cannot be decoded (%.100s); export it again",
               decoded.status().error_msg());
    draco::Mesh &mesh = *decoded.value();

    draco_mesh result;
    const size_t corner_count = size_t{3} * mesh.num_faces();
    result.indices = {state.allocate<uint32_t>(corner_count), corner_count, 1};
    for (size_t i = 0; i < corner_count; i++) {
        result.indices.values[i] = mesh.face(draco::FaceIndex(static_cast<uint32_t>(i / 3)))[i % 3].value();
    }
    for (const auto &[name, accessor] : primitive.attributes) {
        const tinygltf::Value &id = member(member(stream, "attributes"), name.c_str());
        if (id.IsNumber()) {
            result.attributes[name] =
                read_attribute(state, mesh, id.GetNumberAsInt(), at(state.model.accessors, accessor));
        }
    }
    return result;
}

} // namespace vxp_gltf
