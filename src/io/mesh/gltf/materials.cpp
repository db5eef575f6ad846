/* The base colour of each material: its factor, its texture and what its alpha means. */
#include "io/mesh/gltf/reader.hpp"

#include <cmath>
#include <cstring>

namespace vxp_gltf {
namespace {

float number_or(const tinygltf::Value &value, float fallback) {
    return value.IsNumber() ? static_cast<float>(value.GetNumberAsDouble()) : fallback;
}

float item_or(const tinygltf::Value &array, int index, float fallback) {
    return array.IsArray() ? number_or(array.Get(index), fallback) : fallback;
}

vxp_wrap convert_wrap(int mode) {
    return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? VXP_WRAP_CLAMP
           : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? VXP_WRAP_MIRROR
                                                           : VXP_WRAP_REPEAT;
}

model_image convert_image(const reader &state, int index) {
    const tinygltf::Image &image = at(state.model.images, index);
    if (!image.uri.empty()) {
        return {state.keep_text(image.uri), {}};
    }
    const view_bytes bytes = image.bufferView >= 0 ? read_view(state, image.bufferView, 0)
                                                   : view_bytes{image.image.data(), image.image.size()};
    auto *copy = state.allocate<uint8_t>(bytes.size);
    std::copy_n(bytes.data, bytes.size, copy);
    return {state.keep_text("image " + std::to_string(index)), {copy, bytes.size}};
}

/* KHR_texture_transform scales, turns and then moves glTF's coordinates, whose v is 1 less the model's. */
void convert_transform(const tinygltf::Value &transform, model_material &material) {
    const float angle = number_or(member(transform, "rotation"), 0.0f), cosine = std::cos(angle),
                sine = std::sin(angle);
    const tinygltf::Value &scale = member(transform, "scale"), &offset = member(transform, "offset");
    const float scale_u = item_or(scale, 0, 1.0f), scale_v = item_or(scale, 1, 1.0f);
    const float matrix[2][3] = {{scale_u * cosine, -scale_v * sine, item_or(offset, 0, 0.0f) + scale_v * sine},
                                {-scale_u * sine, -scale_v * cosine, item_or(offset, 1, 0.0f) + scale_v * cosine}};
    std::memcpy(material.uv_matrix, matrix, sizeof matrix);
}

/* `images` holds those that are converted, because materials often share one. */
void convert_texture(const reader &state, int index, int uv_set, const tinygltf::Value &transform,
                     std::vector<model_image> &images, model_material &material) {
    const tinygltf::Texture &texture = at(state.model.textures, index);
    if (texture.source < 0) {
        vxp_warn_once(state.import->kept, state.import->warnings,
                      "texture %d of %s is left out, because it needs %s; export it as PNG or JPEG", index,
                      vxp_path_name(state.import->path),
                      texture.extensions.empty() ? "an image" : texture.extensions.begin()->first.c_str());
        return;
    }
    model_image &image = images.at(static_cast<size_t>(texture.source));
    if (image.name == nullptr) {
        image = convert_image(state, texture.source);
    }
    material.color = image;
    if (texture.sampler >= 0) {
        material.wrap_u = convert_wrap(at(state.model.samplers, texture.sampler).wrapS);
        material.wrap_v = convert_wrap(at(state.model.samplers, texture.sampler).wrapT);
    }
    uv_set = transform.Has("texCoord") ? transform.Get("texCoord").GetNumberAsInt() : uv_set;
    material.uv_set = uv_set < MODEL_UV_SETS ? static_cast<uint32_t>(uv_set) : 0;
    convert_transform(transform, material);
}

model_material convert_material(const reader &state, const tinygltf::Material &source,
                                std::vector<model_image> &images) {
    model_material material = vxp_model_material_default();
    const tinygltf::Value &glossy = extension(source.extensions, "KHR_materials_pbrSpecularGlossiness");
    const tinygltf::PbrMetallicRoughness &metallic = source.pbrMetallicRoughness;
    for (int i = 0; i < 4; i++) {
        material.factor[i] = glossy.IsObject() ? item_or(member(glossy, "diffuseFactor"), i, 1.0f)
                                               : static_cast<float>(at(metallic.baseColorFactor, i));
    }
    const tinygltf::Value &diffuse = member(glossy, "diffuseTexture");
    const tinygltf::TextureInfo &base = metallic.baseColorTexture;
    if (diffuse.Has("index")) {
        convert_texture(state, diffuse.Get("index").GetNumberAsInt(), member(diffuse, "texCoord").GetNumberAsInt(),
                        member(member(diffuse, "extensions"), "KHR_texture_transform"), images, material);
    } else if (base.index >= 0) {
        convert_texture(state, base.index, base.texCoord, extension(base.extensions, "KHR_texture_transform"), images,
                        material);
    }
    if (source.alphaMode == "MASK") {
        material.alpha_cutoff = static_cast<float>(source.alphaCutoff);
    } else if (source.alphaMode == "BLEND") {
        /* Blended glass stays whole, and blended leaves lose their clear parts. */
        material.alpha_cutoff = IO_CAUTIOUS_CUTOFF * material.factor[3];
        material.cuts_only_by_texture = true;
    }
    return material;
}

} // namespace

void convert_materials(reader &state) {
    const std::vector<tinygltf::Material> &sources = state.model.materials;
    std::vector<model_image> images(state.model.images.size());
    auto *materials = state.allocate<model_material>(sources.size() + 1);
    for (size_t i = 0; i < sources.size(); i++) {
        materials[i] = convert_material(state, sources[i], images);
    }
    materials[sources.size()] = vxp_model_material_default();
    state.import->scene.materials = materials;
}

} // namespace vxp_gltf
