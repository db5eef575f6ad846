#include "io/mesh/texture.h"

#include <assimp/material.h>
#include <assimp/scene.h>

#include <math.h>
#include <string.h>

typedef struct texture_use {
    struct aiString name; /* Empty if there is none. */
    enum aiTextureType type;
    enum aiTextureMapMode modes[3];
    unsigned int set;
} texture_use;

float vxp_srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : fminf(powf((value + 0.055f) / 1.055f, 2.4f), 1.0f);
}

static bool find_texture(const struct aiMaterial *source, enum aiTextureType type, texture_use *use) {
    *use = (texture_use){.type = type};
    return aiGetMaterialTexture(source, type, 0, &use->name, NULL, &use->set, NULL, NULL, use->modes, NULL) ==
           AI_SUCCESS;
}

static vxp_wrap convert_wrap(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? VXP_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? VXP_WRAP_MIRROR
                                             : VXP_WRAP_CLAMP;
}

static vxp_uv_mapping find_mapping(const vxp_import *import, const struct aiMaterial *source, const texture_use *use) {
    float stored[5] = {0.0f, 0.0f, 1.0f, 1.0f, 0.0f}; /* An aiUVTransform. */
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(use->type, 0), stored, &(unsigned int){5});
    const uint32_t set = use->set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? use->set : 0;
    const float su = stored[2], sv = stored[3], cosine = cosf(stored[4]), sine = -sinf(stored[4]);
    if (!import->is_gltf) {
        return (vxp_uv_mapping){set, {{su, 0.0f, stored[0]}, {0.0f, -sv, 1.0f - stored[1]}}};
    }
    /* assimp restates KHR_texture_transform about the image's centre, inexactly; this recovers the file's own. */
    const float u = stored[0] - 0.5f * su * (1.0f - cosine + sine);
    const float v = 0.5f * sv * (sine + cosine - 1.0f) + 1.0f - sv - stored[1];
    return (vxp_uv_mapping){set,
                            {{su * cosine, -sv * sine, u + sv * sine}, {-su * sine, -sv * cosine, v + sv * cosine}}};
}

static void read_factor(const vxp_import *import, const struct aiMaterial *source, bool has_own_colors, float *factor) {
    struct aiColor4D color = {1.0f, 1.0f, 1.0f, 1.0f};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    /* Beside a texture or vertex colours, a grey in OBJ or FBX is the exporter's default and not a tint. */
    if (!import->is_gltf && has_own_colors && color.r == color.g && color.g == color.b) {
        return;
    }
    const float parts[4] = {color.r, color.g, color.b, import->is_gltf ? color.a : 1.0f};
    for (int i = 0; i < 4; i++) {
        factor[i] = fminf(fmaxf(parts[i], 0.0f), 1.0f);
        factor[i] = import->is_gltf || factor[i] == 1.0f ? factor[i] : vxp_srgb_to_linear(factor[i]);
    }
}

static float read_gltf_cutoff(const struct aiMaterial *source, bool has_transparency, float alpha) {
    struct aiString mode = {0};
    float cutoff = 0.5f;
    aiGetMaterialString(source, "$mat.gltf.alphaMode", 0, 0, &mode);
    aiGetMaterialFloatArray(source, "$mat.gltf.alphaCutoff", 0, 0, &cutoff, NULL);
    if (strcmp(mode.data, "MASK") == 0) {
        return fminf(fmaxf(cutoff, 0.0f), 1.0f);
    }
    /* Blended glass stays whole, and blended leaves lose their clear parts. */
    return strcmp(mode.data, "BLEND") == 0 && has_transparency ? IO_CAUTIOUS_CUTOFF * alpha : 0.0f;
}

static vxp_result read_material(vxp_import *import, vxp_texture_cache *cache, const struct aiMesh *mesh,
                                vxp_mesh_material *material, vxp_error *error) {
    const struct aiMaterial *source = import->scene->mMaterials[mesh->mMaterialIndex];
    texture_use color, opacity;
    if (!find_texture(source, aiTextureType_DIFFUSE, &color)) {
        find_texture(source, aiTextureType_BASE_COLOR, &color);
    }
    const bool has_opacity = find_texture(source, aiTextureType_OPACITY, &opacity);
    const vxp_texture_entry *texture = NULL;
    IO_TRY(vxp_import_get_texture(import, cache, color.name.data, opacity.name.data, &texture, error));
    import->mappings[mesh->mMaterialIndex] = find_mapping(import, source, &color);
    const bool is_textured = texture->image.pixels != NULL && mesh->mTextureCoords[0] != NULL;
    const bool has_transparency = is_textured && texture->has_transparency;
    if (is_textured) {
        material->pixels = texture->image.pixels;
        material->width = texture->image.width;
        material->height = texture->image.height;
        material->wrap_u = convert_wrap(color.modes[0]);
        material->wrap_v = convert_wrap(color.modes[1]);
    } else if (texture->image.pixels != NULL) {
        vxp_warn_once(import->kept, import->warnings, "the texture \"%s\" is on a mesh with no UVs", color.name.data);
    }
    read_factor(import, source, color.name.length > 0 || mesh->mColors[0] != NULL || import->face_colors != NULL,
                material->factor);
    if (import->is_gltf) {
        material->alpha_cutoff = read_gltf_cutoff(source, has_transparency, material->factor[3]);
    } else if (has_transparency) {
        material->alpha_cutoff = has_opacity ? 0.5f : IO_CAUTIOUS_CUTOFF;
    }
    return VXP_OK;
}

/* Parts share a material's range unless one has UVs and the other has none. */
static bool look_alike(const struct aiMesh *a, const struct aiMesh *b) {
    return a->mMaterialIndex == b->mMaterialIndex && (a->mTextureCoords[0] == NULL) == (b->mTextureCoords[0] == NULL);
}

vxp_result vxp_import_read_materials(vxp_import *import, vxp_error *error) {
    import->mappings = vxp_arena_allocate(&import->scratch, import->scene->mNumMaterials, sizeof *import->mappings);
    IO_REQUIRE_MEMORY(error, import->mappings);
    import->materials = vxp_arena_allocate(import->kept, import->part_count, sizeof *import->materials);
    IO_REQUIRE_MEMORY(error, import->materials);
    import->desc.materials = import->materials;
    vxp_texture_cache cache = {0};
    uint32_t first_triangle = 0;
    for (const vxp_part *part = import->parts; part < import->parts + import->part_count; part++) {
        if (part == import->parts || !look_alike(part->mesh, part[-1].mesh)) {
            IO_CHECK(error, import->desc.material_count < VXP_MAX_MESH_MATERIALS, VXP_ERROR_LIMIT,
                     "has more materials than VXP_MAX_MESH_MATERIALS (%u); merge some", VXP_MAX_MESH_MATERIALS);
            vxp_mesh_material *material = &import->materials[import->desc.material_count++];
            *material = vxp_mesh_material_default();
            material->first_triangle = first_triangle;
            IO_TRY(read_material(import, &cache, part->mesh, material, error));
        }
        first_triangle += part->triangle_count;
    }
    return VXP_OK;
}
