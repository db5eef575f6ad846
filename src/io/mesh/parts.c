/* Walks the nodes, and lists each mesh where it stands. */
#include "io/mesh/import.h"

#include <assimp/scene.h>
#include <cglm/mat4.h>

#include <stdlib.h>
#include <string.h>

typedef struct placed_node {
    const struct aiNode *node;
    float parent[4][4];
} placed_node;

static double read_setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *data = scene->mMetaData;
    for (uint32_t i = 0; data != NULL && i < data->mNumProperties; i++) {
        const struct aiMetadataEntry entry = data->mValues[i];
        if (strcmp(data->mKeys[i].data, key) == 0) {
            return entry.mType == AI_INT32    ? (double)*(const int32_t *)entry.mData
                   : entry.mType == AI_FLOAT  ? (double)*(const float *)entry.mData
                   : entry.mType == AI_DOUBLE ? *(const double *)entry.mData
                                              : fallback;
        }
    }
    return fallback;
}

/* FBX records its axes. Versions of assimp differ on applying them and the unit at the root, so the root is ours. */
static bool find_fbx_root(const struct aiScene *scene, mat4 root) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    glm_mat4_zero(root);
    root[3][3] = 1.0f;
    for (int row = 0; row < 3; row++) {
        const double axis = read_setting(scene, keys[row][0], -1);
        if (!(axis >= 0.0 && axis <= 2.0)) {
            return false;
        }
        root[(int)axis][row] = read_setting(scene, keys[row][1], 1) < 0 ? -1.0f : 1.0f;
    }
    return glm_mat4_det(root) != 0.0f;
}

static void place_node(const struct aiScene *scene, const placed_node *placed, mat4 matrix) {
    if (placed->node == scene->mRootNode && find_fbx_root(scene, matrix)) {
        return;
    }
    mat4 parent, local;
    memcpy(parent, placed->parent, sizeof parent);
    memcpy(local, &placed->node->mTransformation, sizeof local);
    glm_mat4_transpose(local);
    glm_mat4_mul(parent, local, matrix);
}

static vxp_result add_part(vxp_import *import, uint32_t index, mat4 matrix, vxp_error *error) {
    IO_CHECK(error, index < import->scene->mNumMeshes, VXP_ERROR_FORMAT, "a node's mesh is missing; export it again");
    vxp_part part = {.mesh = import->scene->mMeshes[index], .order = import->part_count};
    memcpy(part.matrix, matrix, sizeof part.matrix);
    for (uint32_t i = 0; i < part.mesh->mNumFaces; i++) {
        part.triangle_count += part.mesh->mFaces[i].mNumIndices == 3;
    }
    IO_CHECK(error, part.triangle_count <= VXP_MAX_TRIANGLES - import->desc.triangle_count, VXP_ERROR_LIMIT,
             "has more triangles than VXP_MAX_TRIANGLES (%u); simplify it", VXP_MAX_TRIANGLES);
    if (part.triangle_count > 0) {
        import->desc.triangle_count += part.triangle_count;
        import->parts[import->part_count++] = part;
    }
    return VXP_OK;
}

static vxp_result walk_nodes(vxp_import *import, placed_node *stack, vxp_error *error) {
    stack[0] = (placed_node){import->scene->mRootNode, GLM_MAT4_IDENTITY_INIT};
    size_t height = import->scene->mRootNode != NULL, visits = 1;
    while (height > 0) {
        const placed_node placed = stack[--height];
        visits += (size_t)placed.node->mNumMeshes + placed.node->mNumChildren;
        IO_CHECK(error, visits <= VXP_MESH_FILE_MAX_PARTS, VXP_ERROR_LIMIT,
                 "has more nodes and meshes than VXP_MESH_FILE_MAX_PARTS (%d); join some", VXP_MESH_FILE_MAX_PARTS);
        mat4 matrix;
        place_node(import->scene, &placed, matrix);
        for (uint32_t i = 0; i < placed.node->mNumMeshes; i++) {
            IO_TRY(add_part(import, placed.node->mMeshes[i], matrix, error));
        }
        for (uint32_t i = placed.node->mNumChildren; i-- > 0; height++) {
            stack[height].node = placed.node->mChildren[i];
            memcpy(stack[height].parent, matrix, sizeof matrix);
        }
    }
    return VXP_OK;
}

static int compare_materials(const void *first, const void *second) {
    const vxp_part *a = first, *b = second;
    const int64_t difference = (int64_t)a->mesh->mMaterialIndex - b->mesh->mMaterialIndex;
    return difference != 0 ? (difference > 0) - (difference < 0) : (a->order > b->order) - (a->order < b->order);
}

vxp_result vxp_import_list_parts(vxp_import *import, vxp_error *error) {
    /* Only the pages in use are ever touched. */
    import->parts = vxp_arena_allocate(&import->scratch, VXP_MESH_FILE_MAX_PARTS, sizeof *import->parts);
    IO_REQUIRE_MEMORY(error, import->parts);
    placed_node *stack = vxp_arena_allocate(&import->scratch, VXP_MESH_FILE_MAX_PARTS, sizeof *stack);
    IO_REQUIRE_MEMORY(error, stack);
    IO_TRY(walk_nodes(import, stack, error));
    IO_CHECK(error, import->part_count > 0, VXP_ERROR_FORMAT, "has no triangles; export faces, not points or lines");
    import->fbx_units = 0.01f * (float)read_setting(import->scene, "UnitScaleFactor", 0.0);
    if (!import->keeps_order) {
        qsort(import->parts, import->part_count, sizeof *import->parts, compare_materials);
    }
    return VXP_OK;
}
