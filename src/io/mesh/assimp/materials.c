#include "io/mesh/assimp/reader.h"

#include <assimp/material.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

void vxp_set_diffuse_color(model_material *material, const float color[3], bool is_from_blender) {
    for (int i = 0; i < 3; i++) {
        const float value = fminf(fmaxf(color[i], 0.0f), 1.0f);
        material->factor[i] = is_from_blender || value == 1.0f ? value : vxp_srgb_to_linear(value);
    }
    const bool is_grey = color[0] == color[1] && color[1] == color[2];
    material->yields_to_painted_colors = is_grey;
    /* In Blender a texture takes the place of the base colour, whose last value is still exported. */
    material->yields_to_texture = is_grey || is_from_blender;
}

void vxp_set_cutoff_from_images(model_material *material) {
    material->alpha_cutoff = material->opacity.name != NULL ? 0.5f : IO_CAUTIOUS_CUTOFF;
    material->cuts_only_by_texture = true;
}

static bool is_made_by_blender(const struct aiScene *scene) {
    const struct aiMetadata *data = scene->mMetaData;
    for (uint32_t i = 0; data != NULL && i < data->mNumProperties; i++) {
        if (strcmp(data->mKeys[i].data, "SourceAsset_Generator") == 0 && data->mValues[i].mType == AI_AISTRING) {
            return strstr(((const struct aiString *)data->mValues[i].mData)->data, "Blender") != NULL;
        }
    }
    return false;
}

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *name) {
    for (uint32_t i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        const char *own = vxp_path_name(texture->mFilename.data), *wanted = vxp_path_name(name);
        const bool matches = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                            : strlen(own) == strlen(wanted) && vxp_ends_with(own, wanted);
        /* A height of 0 marks the bytes of an image file, the only kind that these formats embed. */
        if (matches && texture->mHeight == 0) {
            return texture;
        }
    }
    return NULL;
}

static vxp_result convert_image(assimp_reader *reader, const struct aiMaterial *source, enum aiTextureType type,
                                model_image *image, vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    struct aiString name = {0};
    if (aiGetMaterialString(source, AI_MATKEY_TEXTURE(type, 0), &name) != AI_SUCCESS || name.length == 0) {
        return VXP_OK;
    }
    image->name = vxp_arena_print(arena, "%s", name.data);
    IO_REQUIRE_MEMORY(error, image->name);
    const struct aiTexture *embedded = find_embedded(reader->scene, name.data);
    if (embedded != NULL) {
        image->embedded = (vxp_bytes){vxp_arena_copy(arena, embedded->pcData, embedded->mWidth), embedded->mWidth};
        IO_REQUIRE_MEMORY(error, image->embedded.data);
    }
    return VXP_OK;
}

static vxp_wrap convert_wrap(enum aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Wrap     ? VXP_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? VXP_WRAP_MIRROR
                                             : VXP_WRAP_CLAMP;
}

static void convert_mapping(const struct aiMaterial *source, enum aiTextureType type, model_material *material) {
    enum aiTextureMapMode modes[3] = {0};
    unsigned int set = 0;
    aiGetMaterialTexture(source, type, 0, &(struct aiString){0}, NULL, &set, NULL, NULL, modes, NULL);
    material->uv_set = set < MODEL_UV_SETS ? set : 0;
    material->wrap_u = convert_wrap(modes[0]);
    material->wrap_v = convert_wrap(modes[1]);
    float stored[5] = {0.0f, 0.0f, 1.0f, 1.0f, 0.0f}; /* An aiUVTransform: offset, scale and rotation. */
    aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(type, 0), stored, &(unsigned int){5});
    const float matrix[2][3] = {{stored[2], 0.0f, stored[0]}, {0.0f, -stored[3], 1.0f - stored[1]}};
    memcpy(material->uv_matrix, matrix, sizeof matrix);
}

static vxp_result convert_material(assimp_reader *reader, const struct aiMaterial *source, model_material *material,
                                   vxp_error *error) {
    *material = vxp_model_material_default();
    const enum aiTextureType type =
        aiGetMaterialTextureCount(source, aiTextureType_DIFFUSE) > 0 ? aiTextureType_DIFFUSE : aiTextureType_BASE_COLOR;
    IO_TRY(convert_image(reader, source, type, &material->color, error));
    IO_TRY(convert_image(reader, source, aiTextureType_OPACITY, &material->opacity, error));
    convert_mapping(source, type, material);
    struct aiColor4D color = {1.0f, 1.0f, 1.0f, 1.0f};
    aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    if (reader->is_gltf) {
        memcpy(material->factor, &color, sizeof material->factor);
        return VXP_OK;
    }
    vxp_set_diffuse_color(material, (const float[]){color.r, color.g, color.b}, reader->is_from_blender);
    vxp_set_cutoff_from_images(material);
    struct aiString name = {0};
    aiGetMaterialString(source, AI_MATKEY_NAME, &name);
    /* assimp's stand-in for a missing material. A PLY file has no named ones. */
    material->yields_to_any_colors =
        material->yields_to_painted_colors && (name.length == 0 || strcmp(name.data, "DefaultMaterial") == 0);
    return VXP_OK;
}

vxp_result vxp_assimp_convert_materials(assimp_reader *reader, vxp_error *error) {
    const struct aiScene *scene = reader->scene;
    reader->is_from_blender |= is_made_by_blender(scene);
    model_material *materials = vxp_arena_allocate(&reader->import->scratch, scene->mNumMaterials, sizeof *materials);
    IO_REQUIRE_MEMORY(error, materials);
    reader->import->scene.materials = materials;
    for (uint32_t i = 0; i < scene->mNumMaterials; i++) {
        IO_TRY(convert_material(reader, scene->mMaterials[i], &materials[i], error));
    }
    return VXP_OK;
}
