/* Reads accessors of any component type: strided, normalized or sparse. */
#include "io/mesh/gltf/reader.hpp"

#include <cstring>
#include <limits>

namespace vxp_gltf {
namespace {

struct layout {
    int component_type;
    bool is_normalized;
    size_t count, width, stride; /* A stride of 0 means that items are tightly packed. */
};

template <typename Stored, typename Number> void unpack(view_bytes bytes, const layout &form, Number *values) {
    const bool scales = form.is_normalized && std::is_integral_v<Stored> && std::is_floating_point_v<Number>;
    for (size_t i = 0; i < form.count * form.width; i++) {
        Stored stored;
        std::memcpy(&stored, bytes.data + i / form.width * form.stride + i % form.width * sizeof stored, sizeof stored);
        const double value = stored;
        values[i] = static_cast<Number>(scales ? std::max(value / std::numeric_limits<Stored>::max(), -1.0) : value);
    }
}

template <typename Number>
void read_items(const reader &state, int accessor, view_bytes bytes, layout form, Number *values) {
    const int component_size = tinygltf::GetComponentSizeInBytes(static_cast<uint32_t>(form.component_type));
    const size_t item_size = form.width * static_cast<size_t>(std::max(component_size, 0));
    form.stride = form.stride != 0 ? form.stride : item_size;
    GLTF_CHECK(state,
               form.count == 0 ||
                   (form.stride >= item_size && (form.count - 1) * form.stride + item_size <= bytes.size),
               "accessor %d does not fit in its buffer view; export it again", accessor);
    switch (form.component_type) {
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return unpack<uint8_t>(bytes, form, values);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return unpack<uint16_t>(bytes, form, values);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return unpack<uint32_t>(bytes, form, values);
    default:
        break;
    }
    if constexpr (std::is_floating_point_v<Number>) {
        switch (form.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return unpack<int8_t>(bytes, form, values);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return unpack<int16_t>(bytes, form, values);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return unpack<float>(bytes, form, values);
        default:
            break;
        }
    }
    throw failure{
        IO_FAIL(state.error, VXP_ERROR_FORMAT,
                "accessor %d has the componentType %d, which glTF does not allow for its use; export it again",
                accessor, form.component_type)};
}

template <typename Number> void apply_sparse_values(const reader &state, int index, const items<Number> &result) {
    const tinygltf::Accessor &accessor = at(state.model.accessors, index);
    const auto &sparse = accessor.sparse;
    const auto count = static_cast<size_t>(sparse.count);
    GLTF_CHECK(state, count <= result.count, "accessor %d has more sparse values than items; export it again", index);
    std::vector<uint32_t> places(count);
    std::vector<Number> values(count * result.width);
    read_items(state, index,
               read_view(state, sparse.indices.bufferView, static_cast<size_t>(sparse.indices.byteOffset)),
               {sparse.indices.componentType, false, count, 1, 0}, places.data());
    read_items(state, index, read_view(state, sparse.values.bufferView, static_cast<size_t>(sparse.values.byteOffset)),
               {accessor.componentType, accessor.normalized, count, result.width, 0}, values.data());
    for (size_t i = 0; i < count; i++) {
        GLTF_CHECK(state, places[i] < result.count, "a sparse index of accessor %d is out of range; export it again",
                   index);
        std::memcpy(&result.values[places[i] * result.width], &values[i * result.width], result.width * sizeof(Number));
    }
}

template <typename Number> items<Number> read_accessor(const reader &state, int index) {
    const tinygltf::Accessor &accessor = at(state.model.accessors, index);
    const auto width = static_cast<size_t>(tinygltf::GetNumComponentsInType(static_cast<uint32_t>(accessor.type)));
    const items<Number> result{state.allocate<Number>(accessor.count * width), accessor.count, width};
    if (accessor.bufferView >= 0) {
        const size_t stride = at(state.model.bufferViews, accessor.bufferView).byteStride;
        read_items(state, index, read_view(state, accessor.bufferView, accessor.byteOffset),
                   {accessor.componentType, accessor.normalized, accessor.count, width, stride}, result.values);
    }
    if (accessor.sparse.isSparse) {
        apply_sparse_values(state, index, result);
    }
    return result;
}

} // namespace

view_bytes read_view(const reader &state, int view, size_t offset) {
    const tinygltf::BufferView &range = at(state.model.bufferViews, view);
    const std::vector<unsigned char> &buffer = at(state.model.buffers, range.buffer).data;
    GLTF_CHECK(state, range.byteOffset + range.byteLength <= buffer.size(),
               "buffer view %d runs past the end of its buffer; export it again", view);
    offset = std::min(offset, range.byteLength);
    return {buffer.data() + range.byteOffset + offset, range.byteLength - offset};
}

items<float> read_floats(reader &state, int accessor, size_t width) {
    items<float> &cached = state.float_cache.at(static_cast<size_t>(accessor));
    if (cached.values == nullptr) {
        cached = read_accessor<float>(state, accessor);
    }
    GLTF_CHECK(state, width == 0 || cached.width == width,
               "accessor %d has %zu components where %zu are needed; export it again", accessor, cached.width, width);
    return cached;
}

items<uint32_t> read_indices(const reader &state, int accessor) {
    const items<uint32_t> indices = read_accessor<uint32_t>(state, accessor);
    GLTF_CHECK(state, indices.width == 1, "accessor %d holds indices, and is not SCALAR; export it again", accessor);
    return indices;
}

} // namespace vxp_gltf
