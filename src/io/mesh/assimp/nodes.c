/* Lists assimp's nodes, parents first, and the parts that they place. */
#include "io/mesh/assimp/reader.h"

#include <cglm/mat4.h>

#include <string.h>

typedef struct pending_node {
    const struct aiNode *node;
    int32_t parent;
} pending_node;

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

static model_matrix convert_matrix(const struct aiMatrix4x4 *rows) {
    mat4 columns;
    memcpy(columns, rows, sizeof columns);
    glm_mat4_transpose(columns);
    model_matrix matrix;
    memcpy(matrix.m, columns, sizeof matrix.m);
    return matrix;
}

const char *vxp_assimp_helper_role(const struct aiNode *node, const struct aiNode *helper) {
    static const char mark[] = "_$AssimpFbx$_";
    const bool is_helper = helper != NULL && strncmp(helper->mName.data, node->mName.data, node->mName.length) == 0 &&
                           strncmp(helper->mName.data + node->mName.length, mark, strlen(mark)) == 0;
    return is_helper ? helper->mName.data + node->mName.length + strlen(mark) : NULL;
}

/* The meshes of one node are the pieces of one FBX mesh, one for each material, so they have the same targets. */
static void set_default_weights(const assimp_reader *reader, const struct aiMesh *mesh, float *weights) {
    for (uint32_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        if (vxp_fbx_keeps_target(reader, mesh, i)) {
            const named_item *channel = vxp_names_find(&reader->fbx_names, mesh->mAnimMeshes[i]->mName.data);
            *weights++ = channel != NULL ? channel->weight : 0.0f;
        }
    }
}

static vxp_result convert_node(assimp_reader *reader, const struct aiNode *source, model_node *node, vxp_error *error) {
    uint32_t weight_count = 0;
    for (uint32_t i = 0; i < source->mNumMeshes; i++) {
        IO_CHECK(error, source->mMeshes[i] < reader->scene->mNumMeshes, VXP_ERROR_FORMAT,
                 "a node's mesh is missing; export it again");
        weight_count = IO_MAX(weight_count, reader->primitives[source->mMeshes[i]].target_count);
    }
    model_matrix matrix = convert_matrix(&source->mTransformation);
    mat4 root;
    if (source == reader->scene->mRootNode && find_fbx_root(reader->scene, root)) {
        memcpy(matrix.m, root, sizeof matrix.m);
    }
    IO_TRY(vxp_model_init_node(&reader->import->scratch, node, &matrix, weight_count, error));
    if (weight_count > 0) {
        set_default_weights(reader, reader->scene->mMeshes[source->mMeshes[0]], node->values + MODEL_WEIGHTS);
    }
    return VXP_OK;
}

static vxp_result list_nodes(assimp_reader *reader, pending_node *stack, vxp_error *error) {
    model_scene *scene = &reader->import->scene;
    stack[0] = (pending_node){reader->scene->mRootNode, -1};
    size_t height = reader->scene->mRootNode != NULL, seen = 1;
    while (height > 0) {
        const pending_node next = stack[--height];
        seen += next.node->mNumChildren;
        IO_CHECK(error, seen <= VXP_MESH_FILE_MAX_PARTS, VXP_ERROR_LIMIT,
                 "has more nodes than VXP_MESH_FILE_MAX_PARTS (%d); merge some of them", VXP_MESH_FILE_MAX_PARTS);
        const uint32_t index = scene->node_count++;
        reader->nodes[index] = next.node;
        scene->nodes[index].parent = next.parent;
        IO_TRY(convert_node(reader, next.node, &scene->nodes[index], error));
        for (uint32_t i = next.node->mNumChildren; i-- > 0;) {
            stack[height++] = (pending_node){next.node->mChildren[i], (int32_t)index};
        }
    }
    return VXP_OK;
}

/* 3ds Max offsets a mesh from its node. A bone's matrix starts from the node's space, and so leaves that out. */
static model_matrix find_geometric_transform(const struct aiNode *node) {
    model_matrix transform = vxp_model_identity;
    for (const struct aiNode *above = node->mParent; vxp_assimp_helper_role(node, above) != NULL;
         above = above->mParent) {
        if (strncmp(vxp_assimp_helper_role(node, above), "Geometric", strlen("Geometric")) == 0) {
            const model_matrix step = convert_matrix(&above->mTransformation);
            transform = vxp_model_multiply(&step, &transform);
        }
    }
    return transform;
}

static vxp_result convert_joints(assimp_reader *reader, const struct aiMesh *mesh, model_part *part, vxp_error *error) {
    model_joint *joints = vxp_arena_allocate(&reader->import->scratch, mesh->mNumBones, sizeof *joints);
    IO_REQUIRE_MEMORY(error, joints);
    const model_matrix geometric = find_geometric_transform(reader->nodes[part->node]);
    for (uint32_t i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const named_item *node = vxp_names_find(&reader->node_names, bone->mName.data);
        if (node == NULL) {
            vxp_warn_once(reader->import->kept, reader->import->warnings,
                          "the bone \"%.80s\" is missing from %s, so its skin is not applied", bone->mName.data,
                          vxp_path_name(reader->import->path));
            return VXP_OK;
        }
        const model_matrix offset = convert_matrix(&bone->mOffsetMatrix);
        joints[i] = (model_joint){node->index, vxp_model_multiply(&offset, &geometric)};
    }
    part->joints = joints;
    part->joint_count = mesh->mNumBones;
    return VXP_OK;
}

static vxp_result list_parts(assimp_reader *reader, vxp_error *error) {
    vxp_import *import = reader->import;
    for (uint32_t node = 0; node < import->scene.node_count; node++) {
        for (uint32_t i = 0; i < reader->nodes[node]->mNumMeshes; i++) {
            const uint32_t mesh = reader->nodes[node]->mMeshes[i];
            model_part part = {.primitive = &reader->primitives[mesh], .node = node, .instance = vxp_model_identity};
            IO_TRY(convert_joints(reader, reader->scene->mMeshes[mesh], &part, error));
            IO_TRY(vxp_model_add_part(&import->scratch, &import->scene, &part, error));
        }
    }
    return VXP_OK;
}

vxp_result vxp_assimp_convert_nodes(assimp_reader *reader, vxp_error *error) {
    vxp_import *import = reader->import;
    /* Only the pages in use are ever touched. */
    import->scene.nodes = vxp_arena_allocate(&import->scratch, VXP_MESH_FILE_MAX_PARTS, sizeof(model_node));
    reader->nodes = vxp_arena_allocate(&import->scratch, VXP_MESH_FILE_MAX_PARTS, sizeof(struct aiNode *));
    pending_node *stack = vxp_arena_allocate(&import->scratch, VXP_MESH_FILE_MAX_PARTS, sizeof *stack);
    IO_CHECK(error, import->scene.nodes != NULL && reader->nodes != NULL && stack != NULL, VXP_ERROR_MEMORY,
             "out of memory");
    IO_TRY(list_nodes(reader, stack, error));
    IO_TRY(vxp_names_reserve(&import->scratch, &reader->node_names, import->scene.node_count, error));
    for (uint32_t i = 0; i < import->scene.node_count; i++) {
        named_item item = vxp_name_key(reader->nodes[i]->mName.data, strlen(reader->nodes[i]->mName.data));
        item.index = i;
        vxp_unique_put(&reader->node_names, &item);
    }
    import->fbx_units = 0.01f * (float)read_setting(reader->scene, "UnitScaleFactor", 0.0);
    return list_parts(reader, error);
}
