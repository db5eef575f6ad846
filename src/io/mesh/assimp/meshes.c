/* Copies assimp's meshes into primitives, with their skin weights and morph targets. */
#include "io/mesh/assimp/reader.h"

#include <string.h>

static vxp_result copy_floats(vxp_arena *arena, const void *source, size_t count, const float **copy,
                              vxp_error *error) {
    if (source != NULL) {
        *copy = vxp_arena_copy(arena, source, count * sizeof **copy);
        IO_REQUIRE_MEMORY(error, *copy);
    }
    return VXP_OK;
}

static vxp_result convert_triangles(vxp_arena *arena, const struct aiMesh *mesh, model_primitive *primitive,
                                    vxp_error *error) {
    uint32_t *indices = vxp_arena_allocate(arena, mesh->mNumFaces, 3 * sizeof *indices);
    IO_REQUIRE_MEMORY(error, indices);
    for (uint32_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (face->mNumIndices == 3) {
            memcpy(&indices[(size_t)3 * primitive->triangle_count++], face->mIndices, 3 * sizeof *indices);
        }
    }
    primitive->indices = indices;
    return VXP_OK;
}

static vxp_result convert_uv_sets(vxp_import *import, const struct aiMesh *mesh, model_primitive *primitive,
                                  vxp_error *error) {
    for (int32_t set = 0; set < MODEL_UV_SETS && mesh->mTextureCoords[set] != NULL; set++) {
        float *uvs = vxp_arena_allocate(&import->scratch, mesh->mNumVertices, 2 * sizeof *uvs);
        IO_REQUIRE_MEMORY(error, uvs);
        for (size_t i = 0; i < mesh->mNumVertices; i++) {
            memcpy(&uvs[2 * i], &mesh->mTextureCoords[set][i], 2 * sizeof *uvs);
        }
        primitive->uv_sets[set] = uvs;
        struct aiString *const *names = mesh->mTextureCoordsNames;
        if (set < IO_UV_SETS && names != NULL && names[set] != NULL && strcmp(names[set]->data, "VAT_UV") == 0) {
            import->named_index_set = set;
        }
    }
    return VXP_OK;
}

/* assimp lists vertices by bone. The first pass counts each vertex's bones, and the second lists them. */
static vxp_result convert_weights(vxp_arena *arena, const struct aiMesh *mesh, model_primitive *primitive,
                                  vxp_error *error) {
    uint32_t *counts = vxp_arena_allocate(arena, mesh->mNumVertices, sizeof *counts);
    IO_REQUIRE_MEMORY(error, counts);
    for (uint32_t joint = 0; joint < mesh->mNumBones; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        for (uint32_t i = 0; i < bone->mNumWeights; i++) {
            const uint32_t vertex = bone->mWeights[i].mVertexId;
            IO_CHECK(error, vertex < mesh->mNumVertices, VXP_ERROR_FORMAT,
                     "a bone moves vertex %u of %u; export it again", vertex, mesh->mNumVertices);
            counts[vertex]++;
            primitive->influence_count = IO_MAX(primitive->influence_count, counts[vertex]);
        }
    }
    model_influence *influences =
        vxp_arena_allocate(arena, mesh->mNumVertices, primitive->influence_count * sizeof *influences);
    IO_REQUIRE_MEMORY(error, influences);
    for (uint32_t joint = 0; joint < mesh->mNumBones; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        for (uint32_t i = 0; i < bone->mNumWeights; i++) {
            const size_t vertex = bone->mWeights[i].mVertexId;
            counts[vertex]--;
            influences[vertex * primitive->influence_count + counts[vertex]] =
                (model_influence){joint, bone->mWeights[i].mWeight};
        }
    }
    primitive->influences = influences;
    return VXP_OK;
}

static vxp_result subtract(vxp_arena *arena, const struct aiVector3D *shape, const struct aiVector3D *base,
                           size_t count, const float **offsets, vxp_error *error) {
    if (shape == NULL || base == NULL) {
        return VXP_OK;
    }
    vxp_vec3 *differences = vxp_arena_allocate(arena, count, sizeof *differences);
    IO_REQUIRE_MEMORY(error, differences);
    for (size_t i = 0; i < count; i++) {
        differences[i] = (vxp_vec3){shape[i].x - base[i].x, shape[i].y - base[i].y, shape[i].z - base[i].z};
    }
    *offsets = (const float *)differences;
    return VXP_OK;
}

static vxp_result convert_targets(const assimp_reader *reader, const struct aiMesh *mesh, model_primitive *primitive,
                                  vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    model_morph_target *targets = vxp_arena_allocate(arena, mesh->mNumAnimMeshes, sizeof *targets);
    IO_REQUIRE_MEMORY(error, targets);
    primitive->targets = targets;
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        IO_CHECK(error, shape->mNumVertices == mesh->mNumVertices, VXP_ERROR_FORMAT,
                 "a morph target does not match its mesh; export it again");
        if (vxp_fbx_keeps_target(reader, mesh, i)) {
            model_morph_target *target = &targets[primitive->target_count++];
            IO_TRY(subtract(arena, shape->mVertices, mesh->mVertices, mesh->mNumVertices, &target->positions, error));
            IO_TRY(subtract(arena, shape->mNormals, mesh->mNormals, mesh->mNumVertices, &target->normals, error));
        }
    }
    return VXP_OK;
}

static vxp_result convert_mesh(const assimp_reader *reader, const struct aiMesh *mesh, model_primitive *primitive,
                               vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    const size_t count = mesh->mNumVertices;
    primitive->vertex_count = mesh->mNumVertices;
    primitive->material = mesh->mMaterialIndex;
    IO_TRY(copy_floats(arena, mesh->mVertices, 3 * count, &primitive->positions, error));
    IO_TRY(copy_floats(arena, mesh->mNormals, 3 * count, &primitive->normals, error));
    IO_TRY(copy_floats(arena, mesh->mColors[0], 4 * count, &primitive->colors, error));
    IO_TRY(convert_triangles(arena, mesh, primitive, error));
    IO_TRY(convert_uv_sets(reader->import, mesh, primitive, error));
    IO_TRY(convert_weights(arena, mesh, primitive, error));
    return convert_targets(reader, mesh, primitive, error);
}

vxp_result vxp_assimp_convert_meshes(assimp_reader *reader, vxp_error *error) {
    const struct aiScene *scene = reader->scene;
    reader->primitives = vxp_arena_allocate(&reader->import->scratch, scene->mNumMeshes, sizeof *reader->primitives);
    IO_REQUIRE_MEMORY(error, reader->primitives);
    for (uint32_t i = 0; i < scene->mNumMeshes; i++) {
        IO_TRY(convert_mesh(reader, scene->mMeshes[i], &reader->primitives[i], error));
    }
    return VXP_OK;
}
