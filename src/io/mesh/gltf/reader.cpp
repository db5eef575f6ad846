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

vxp_bytes find_buffer(const std::string &path, void *user) {
    const auto *document = static_cast<const gltf_document *>(user);
    const size_t index = std::strtoul(path.c_str() + std::strlen(GLTF_BUFFER_SCHEME), nullptr, 10);
    return index < document->buffer_count ? document->buffers[index] : vxp_bytes{};
}

bool serve_buffer(std::vector<unsigned char> *bytes, std::string * /*error*/, const std::string &path, void *user) {
    const vxp_bytes buffer = find_buffer(path, user);
    bytes->assign(buffer.data, buffer.data + buffer.size);
    return !bytes->empty();
}

bool refuse_writing(std::string * /*error*/, const std::string & /*path*/, const std::vector<unsigned char> & /*bytes*/,
                    void * /*document*/) {
    return false;
}

/* tinygltf gained a callback for a file's size during version 2.8. The first overload exists only from then on. */
template <typename Callbacks>
auto serve_sizes(Callbacks &callbacks, int /*preferred*/) -> decltype(void(callbacks.GetFileSizeInBytes)) {
    callbacks.GetFileSizeInBytes = [](size_t *size, std::string * /*error*/, const std::string &path, void *user) {
        *size = find_buffer(path, user).size;
        return *size > 0;
    };
}

template <typename Callbacks> void serve_sizes(Callbacks & /*callbacks*/, long /*fallback*/) {
}

tinygltf::FsCallbacks serve_files(gltf_document *document) {
    tinygltf::FsCallbacks callbacks{};
    callbacks.FileExists = is_buffer;
    callbacks.ExpandFilePath = keep_path;
    callbacks.ReadWholeFile = serve_buffer;
    callbacks.WriteWholeFile = refuse_writing;
    callbacks.user_data = document;
    serve_sizes(callbacks, 0);
    return callbacks;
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
    parser.SetFsCallbacks(serve_files(&document));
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
