/* Converts tinygltf's model into the import's scene. The functions here throw, and vxp_gltf_convert() catches. */
#ifndef VXP_IO_MESH_GLTF_READER_HPP
#define VXP_IO_MESH_GLTF_READER_HPP

#include <voxphys/io.h>

#include <tiny_gltf.h>

#include <algorithm>
#include <new>

extern "C" {
#include "io/mesh/gltf/document.h"
}

namespace vxp_gltf {

/* The message is already in the reader's error. */
struct failure {
    vxp_result result;
};

/* An accessor's items as floats, or as whole numbers. The memory is the scratch arena's. */
template <typename Number> struct items {
    Number *values = nullptr;
    size_t count = 0, width = 0;
};

struct reader {
    vxp_import *import;
    vxp_error *error;
    tinygltf::Model model;
    std::vector<items<float>> float_cache; /* By accessor. */
    std::vector<uint32_t> node_places;     /* The scene's node for each of the file's. */

    template <typename Item> Item *allocate(size_t count) const {
        void *memory = vxp_arena_allocate(&import->scratch, count, sizeof(Item));
        if (memory == nullptr) {
            throw std::bad_alloc();
        }
        return static_cast<Item *>(memory);
    }

    const char *keep_text(const std::string &text) const {
        char *copy = allocate<char>(text.size());
        text.copy(copy, text.size());
        return copy;
    }
};

#define GLTF_CHECK(state, condition, ...)                                                                              \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            throw vxp_gltf::failure{IO_FAIL((state).error, VXP_ERROR_FORMAT, __VA_ARGS__)};                            \
        }                                                                                                              \
    } while (0)

inline void throw_on_failure(vxp_result result) {
    if (result != VXP_OK) {
        throw failure{result};
    }
}

/* An index that vxp_gltf_check_members() has checked. */
template <typename Item> const Item &at(const std::vector<Item> &list, int index) {
    return list.at(static_cast<size_t>(index));
}

/* These two give a null value where there is no such member. */
const tinygltf::Value &member(const tinygltf::Value &object, const char *key);
const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name);

/* The view's bytes, from `offset` on. */
struct view_bytes {
    const uint8_t *data;
    size_t size;
};
view_bytes read_view(const reader &state, int view, size_t offset);

/* Normalized integers are scaled, and sparse values are applied. Items have `width` components, unless that is 0. */
items<float> read_floats(reader &state, int accessor, size_t width);
items<uint32_t> read_indices(const reader &state, int accessor);

/* A primitive's Draco stream. */
struct draco_mesh {
    items<uint32_t> indices;
    std::map<std::string, items<float>> attributes;
};
draco_mesh decode_draco(const reader &state, const tinygltf::Primitive &primitive, const tinygltf::Value &stream);

void convert_materials(reader &state);
model_primitive convert_primitive(reader &state, const tinygltf::Primitive &source);
void convert_nodes(reader &state);
void convert_clips(reader &state);

} // namespace vxp_gltf

#endif
