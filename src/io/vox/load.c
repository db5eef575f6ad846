/* Flattens a scene graph into one list of voxels. */
#include "io/file.h"
#include "io/unique.h"
#include "io/vox/scene.h"

#include <stdlib.h>

/* The graph is walked twice: to count, and once `voxels` is allocated, to place. */
typedef struct placement {
    const vox_scene *scene;
    vxp_voxel *voxels;
    size_t count;
    int64_t low[3], high[3]; /* Y up. */
} placement;

typedef struct walk_step {
    const vox_node *node;
    vox_transform transform;
    uint32_t next_child;
} walk_step;

static vox_transform combine(const vox_transform *parent, const vox_transform *child) {
    vox_transform result;
    for (int row = 0; row < 3; row++) {
        const uint8_t from = parent->axis[row];
        result.axis[row] = child->axis[from];
        result.sign[row] = (int8_t)(parent->sign[row] * child->sign[from]);
        result.offset[row] = parent->offset[row] + parent->sign[row] * child->offset[from];
    }
    return result;
}

static void place_voxel(placement *placed, const vox_model *model, const vox_transform *transform,
                        const uint8_t *voxel) {
    int64_t cell[3];
    for (int row = 0; row < 3; row++) {
        /* It is the voxel's centre that turns about the pivot, hence the -1. */
        const int32_t local = voxel[transform->axis[row]] - model->size[transform->axis[row]] / 2;
        cell[row] = transform->offset[row] + (transform->sign[row] > 0 ? local : -local - 1);
    }
    const int64_t y_up[3] = {cell[0], cell[2], -cell[1]};
    for (int axis = 0; axis < 3; axis++) {
        placed->low[axis] = IO_MIN(placed->low[axis], y_up[axis]);
        placed->high[axis] = IO_MAX(placed->high[axis], y_up[axis]);
    }
    placed->voxels[placed->count++] =
        (vxp_voxel){(int32_t)y_up[0], (int32_t)y_up[1], (int32_t)y_up[2], placed->scene->palette[voxel[3]]};
}

static vxp_result place_model(placement *placed, int32_t index, const vox_transform *transform, vxp_error *error) {
    IO_CHECK(error, (size_t)index < placed->scene->model_count, VXP_ERROR_FORMAT,
             "a shape uses model %d, which is missing; save it again", index);
    const vox_model *model = &placed->scene->models[index];
    if (placed->voxels == NULL) {
        placed->count += model->count;
        IO_CHECK(error, placed->count <= VXP_VOX_MAX_VOXELS, VXP_ERROR_LIMIT,
                 "its instances have more voxels than VXP_VOX_MAX_VOXELS (%d); split the scene", VXP_VOX_MAX_VOXELS);
        return VXP_OK;
    }
    for (size_t i = 0; i < model->count; i++) {
        if (model->voxels[4 * i + 3] != 0) {
            place_voxel(placed, model, transform, &model->voxels[4 * i]);
        }
    }
    return VXP_OK;
}

static bool is_hidden(const vox_scene *scene, const vox_node *node) {
    const vox_node *layer = node->layer >= 0 ? vxp_vox_find(scene->layers, scene->layer_count, node->layer) : NULL;
    return node->is_hidden || (layer != NULL && layer->is_hidden);
}

/* Pushes the node, unless it is hidden, and places its model. */
static vxp_result enter_node(placement *placed, int32_t id, walk_step *path, size_t *depth, vxp_error *error) {
    const vox_node *node = vxp_vox_find(placed->scene->nodes, placed->scene->node_count, id);
    IO_CHECK(error, node != NULL, VXP_ERROR_FORMAT, "its scene graph lacks node %d; save it again", id);
    if (is_hidden(placed->scene, node)) {
        return VXP_OK;
    }
    for (size_t i = 0; i < *depth; i++) {
        IO_CHECK(error, path[i].node != node, VXP_ERROR_FORMAT, "its scene graph has a cycle through node %d", id);
    }
    IO_CHECK(error, *depth < VXP_VOX_MAX_DEPTH, VXP_ERROR_LIMIT,
             "its groups nest deeper than VXP_VOX_MAX_DEPTH (%d); ungroup some", VXP_VOX_MAX_DEPTH);
    const vox_transform transform =
        *depth > 0 ? combine(&path[*depth - 1].transform, &node->transform) : node->transform;
    path[(*depth)++] = (walk_step){node, transform, 0};
    return node->model >= 0 ? place_model(placed, node->model, &transform, error) : VXP_OK;
}

static vxp_result walk_scene(placement *placed, vxp_error *error) {
    if (placed->scene->node_count == 0) {
        /* Further models are frames of an animation. */
        return placed->scene->model_count > 0 ? place_model(placed, 0, &VOX_IDENTITY, error) : VXP_OK;
    }
    walk_step path[VXP_VOX_MAX_DEPTH];
    size_t depth = 0, visits = 0;
    IO_TRY(enter_node(placed, 0, path, &depth, error));
    while (depth > 0) {
        walk_step *step = &path[depth - 1];
        if (step->next_child == step->node->child_count) {
            depth--;
            continue;
        }
        IO_CHECK(error, ++visits < VXP_VOX_MAX_INSTANCES, VXP_ERROR_LIMIT,
                 "has more instances than VXP_VOX_MAX_INSTANCES (%d); split the scene", VXP_VOX_MAX_INSTANCES);
        const int32_t child = (int32_t)vxp_read_u32(step->node->children + (size_t)4 * step->next_child++);
        IO_TRY(enter_node(placed, child, path, &depth, error));
    }
    return VXP_OK;
}

static vxp_result move_to_origin(placement *placed, vxp_ivec3 *size, vxp_error *error) {
    int32_t sides[3] = {0};
    for (int axis = 0; axis < 3 && placed->count > 0; axis++) {
        const int64_t side = placed->high[axis] - placed->low[axis] + 1;
        IO_CHECK(error, side <= VXP_VOX_MAX_SIDE, VXP_ERROR_LIMIT,
                 "is %lld cells across, past VXP_VOX_MAX_SIDE (%d); move its models closer", (long long)side,
                 VXP_VOX_MAX_SIDE);
        sides[axis] = (int32_t)side;
    }
    /* Far coordinates wrapped when they were stored, and wrap back here. */
    for (vxp_voxel *voxel = placed->voxels; voxel < placed->voxels + placed->count; voxel++) {
        voxel->x = (int32_t)(uint32_t)(voxel->x - placed->low[0]);
        voxel->y = (int32_t)(uint32_t)(voxel->y - placed->low[1]);
        voxel->z = (int32_t)(uint32_t)(voxel->z - placed->low[2]);
    }
    *size = (vxp_ivec3){sides[0], sides[1], sides[2]};
    return VXP_OK;
}

static vxp_result merge_overlaps(vxp_arena *arena, placement *placed, vxp_error *error) {
    vxp_unique cells = {.items = placed->voxels, .item_size = sizeof(vxp_voxel), .key_size = offsetof(vxp_voxel, cell)};
    IO_TRY(vxp_unique_reserve(arena, &cells, placed->count, error));
    for (size_t i = 0; i < placed->count; i++) {
        vxp_unique_put(&cells, &placed->voxels[i]);
    }
    placed->count = cells.count;
    return VXP_OK;
}

static vxp_result place_scene(vxp_arena *arena, placement *placed, vxp_voxel_list *list, vxp_error *error) {
    vxp_ivec3 size;
    IO_TRY(walk_scene(placed, error));
    IO_TRY(move_to_origin(placed, &size, error));
    IO_TRY(merge_overlaps(arena, placed, error));
    *list = (vxp_voxel_list){placed->voxels, placed->count, size};
    return VXP_OK;
}

static vxp_result load_bytes(vxp_arena *arena, const uint8_t *data, size_t bytes, vxp_voxel_list *list,
                             vxp_error *error) {
    vox_scene scene;
    IO_TRY(vxp_vox_parse(arena, data, bytes, &scene, error));
    placement placed = {&scene, .low = {INT64_MAX, INT64_MAX, INT64_MAX}, .high = {INT64_MIN, INT64_MIN, INT64_MIN}};
    IO_TRY(walk_scene(&placed, error));
    placed.voxels = calloc(placed.count + 1, sizeof *placed.voxels);
    IO_REQUIRE_MEMORY(error, placed.voxels);
    placed.count = 0;
    const vxp_result result = place_scene(arena, &placed, list, error);
    if (result != VXP_OK) {
        free(placed.voxels);
    }
    return result;
}

vxp_result vxp_vox_load_memory(const void *bytes, size_t size, vxp_voxel_list *list, vxp_error *error) {
    IO_REQUIRE_POINTER(error, bytes);
    IO_REQUIRE_POINTER(error, list);
    IO_CHECK(error, size <= VXP_FILE_MAX_BYTES, VXP_ERROR_LIMIT, "size is past VXP_FILE_MAX_BYTES");
    vxp_arena arena = {0};
    const vxp_result result = load_bytes(&arena, bytes, size, list, error);
    vxp_arena_free(&arena);
    return vxp_io_blame(error, ".vox data", result);
}

vxp_result vxp_vox_load(const char *path, vxp_voxel_list *list, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, list);
    vxp_arena arena = {0};
    vxp_bytes file;
    vxp_result result = vxp_read_whole_file(&arena, path, &file, error);
    if (result == VXP_OK) {
        result = load_bytes(&arena, file.data, file.size, list, error);
    }
    vxp_arena_free(&arena);
    return vxp_io_blame(error, path, result);
}

void vxp_vox_free(vxp_voxel_list *list) {
    if (list != NULL) {
        const union {
            const vxp_voxel *borrowed;
            vxp_voxel *owned;
        } voxels = {list->voxels};
        free(voxels.owned);
        *list = (vxp_voxel_list){0};
    }
}
