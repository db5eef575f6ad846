/* Runs tinygltf on the prepared JSON, and then the conversions. */
#include "io/mesh/gltf/reader.hpp"

#include <cstring>

namespace vxp_gltf {

const tinygltf::Value &member(const tinygltf::Value &object, const char *key) {
    static const tinygltf::Value none;
    return object.Has(key) ? object.Get(key) : none;
}

const tinygltf::Value &extension(const tinygltf::ExtensionMap &extensions, const char *name) {
    static const tinygltf::Value none;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : none;
}

namespace {

/* Only buffers exist as far as tinygltf can tell. An image file is read later, and only if a base colour needs it. */
bool is_buffer(const std::string &path, void * /*document*/) {
    return vxp_starts_with(path.c_str(), GLTF_BUFFER_SCHEME);
}

std::string keep_path(const std::string &path, void * /*document*/) {
    return path;
}

bool serve_buffer(std::vector<unsigned char> *bytes, std::string * /*error*/, const std::string &path, void *user) {
    const auto *document = static_cast<const gltf_document *>(user);
    const size_t index = std::strtoul(path.c_str() + std::strlen(GLTF_BUFFER_SCHEME), nullptr, 10);
    if (index < document->buffer_count) {
        bytes->assign(document->buffers[index].data, document->buffers[index].data + document->buffers[index].size);
    }
    return !bytes->empty();
}

/* Keeps the bytes of a data URI undecoded. An image in a buffer view is left until that view has been checked. */
bool keep_image(tinygltf::Image *image, int /*index*/, std::string * /*error*/, std::string * /*warning*/,
                int /*width*/, int /*height*/, const unsigned char *bytes, int size, void * /*user*/) {
    if (image->bufferView < 0) {
        image->image.assign(bytes, bytes + size);
    }
    return true;
}

void convert(reader &state, gltf_document document) {
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks({is_buffer, keep_path, serve_buffer, nullptr, &document});
    parser.SetImageLoader(keep_image, nullptr);
    std::string errors, warnings;
    const bool is_parsed = parser.LoadASCIIFromString(&state.model, &errors, &warnings, document.json,
                                                      static_cast<unsigned int>(document.length), "");
    /* tinygltf quotes the whole of a data URI that it cannot decode. */
    const size_t shown = std::min({errors.find('\n'), errors.find(";base64"), size_t{200}});
    GLTF_CHECK(state, is_parsed, "is not valid glTF (%s); export it again", errors.substr(0, shown).c_str());
    state.float_cache.resize(state.model.accessors.size());
    convert_materials(state);
    convert_nodes(state);
    convert_clips(state);
}

} // namespace
} // namespace vxp_gltf

vxp_result vxp_gltf_convert(vxp_import *import, const gltf_document *document, vxp_error *error) {
    try {
        vxp_gltf::reader state{import, error, {}, {}, {}};
        vxp_gltf::convert(state, *document);
        return VXP_OK;
    } catch (const vxp_gltf::failure &failure) {
        return failure.result;
    } catch (const std::bad_alloc &) {
        return IO_FAIL(error, VXP_ERROR_MEMORY, "out of memory");
    } catch (const std::exception &exception) {
        return IO_FAIL(error, VXP_ERROR_FORMAT, "is not valid glTF (%.200s); export it again", exception.what());
    }
}
