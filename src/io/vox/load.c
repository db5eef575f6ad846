/* Joins a scene into one list of voxels: straight from the file, or from chosen objects. */
#include "io/file.h"
#include "io/unique.h"
#include "io/vox/scene.h"

#include <cglm/quat.h>

#include <stdlib.h>

/* The scene is visited twice: to count, and once `voxels` is allocated, to place. */
typedef struct placement {
    const vox_scene *scene;
    vxp_voxel *voxels;
    size_t count;
    int64_t low[3], high[3]; /* Y up. */
} placement;

#define EMPTY_PLACEMENT                                                                                                \
    ((placement){.low = {INT64_MAX, INT64_MAX, INT64_MAX}, .high = {INT64_MIN, INT64_MIN, INT64_MIN}})

static vxp_result count_voxels(placement *placed, size_t count, vxp_error *error) {
    placed->count += count;
    IO_CHECK(error, placed->count <= VXP_VOX_MAX_VOXELS, VXP_ERROR_LIMIT,
             "its instances have more voxels than VXP_VOX_MAX_VOXELS (%d); split the scene", VXP_VOX_MAX_VOXELS);
    return VXP_OK;
}

static vxp_result make_room(placement *placed, vxp_error *error) {
    placed->voxels = calloc(placed->count + 1, sizeof *placed->voxels);
    IO_REQUIRE_MEMORY(error, placed->voxels);
    placed->count = 0;
    return VXP_OK;
}

static void add_voxel(placement *placed, const int64_t place[3], vxp_cell cell) {
    for (int axis = 0; axis < 3; axis++) {
        placed->low[axis] = IO_MIN(placed->low[axis], place[axis]);
        placed->high[axis] = IO_MAX(placed->high[axis], place[axis]);
    }
    placed->voxels[placed->count++] = (vxp_voxel){(int32_t)place[0], (int32_t)place[1], (int32_t)place[2], cell};
}

static void place_voxel(placement *placed, const vox_model *model, const vox_transform *transform,
                        const uint8_t *voxel) {
    int64_t cell[3];
    for (int row = 0; row < 3; row++) {
        /* It is the voxel's centre that turns about the pivot, hence the -1. */
        const int32_t local = voxel[transform->axis[row]] - model->size[transform->axis[row]] / 2;
        cell[row] = transform->offset[row] + (transform->sign[row] > 0 ? local : -local - 1);
    }
    add_voxel(placed, (const int64_t[]){cell[0], cell[2], -cell[1]}, placed->scene->palette[voxel[3]].cell);
}

static vxp_result place_shape(void *user, const vox_path *path, vxp_error *error) {
    placement *placed = user;
    const vox_model *model;
    vox_transform transform;
    IO_TRY(vxp_vox_evaluate(placed->scene, path, INT64_MIN, &model, &transform, error));
    if (placed->voxels == NULL) {
        return count_voxels(placed, model->count, error);
    }
    for (size_t i = 0; i < model->count; i++) {
        if (model->voxels[4 * i + 3] != 0) {
            place_voxel(placed, model, &transform, &model->voxels[4 * i]);
        }
    }
    return VXP_OK;
}

static vxp_result move_to_origin(placement *placed, vxp_ivec3 *size, vxp_error *error) {
    int32_t sides[3] = {0};
    for (int axis = 0; axis < 3 && placed->count > 0; axis++) {
        const int64_t side = placed->high[axis] - placed->low[axis] + 1;
        IO_CHECK(error, side <= VXP_VOX_MAX_SIDE, VXP_ERROR_LIMIT,
                 "is %lld cells across, which exceeds VXP_VOX_MAX_SIDE (%d); move its models closer", (long long)side,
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

/* Hands the voxels to the list, or releases them if this fails or `result` already has. */
static vxp_result finish_list(placement *placed, vxp_result result, vxp_voxel_list *list, vxp_error *error) {
    vxp_arena arena = {0};
    vxp_ivec3 size = {0};
    if (result == VXP_OK) {
        result = move_to_origin(placed, &size, error);
    }
    if (result == VXP_OK) {
        result = merge_overlaps(&arena, placed, error);
    }
    vxp_arena_free(&arena);
    if (result == VXP_OK) {
        *list = (vxp_voxel_list){placed->voxels, placed->count, size};
    } else {
        free(placed->voxels);
    }
    return result;
}

static vxp_result load_bytes(vxp_arena *arena, const uint8_t *data, size_t bytes, vxp_voxel_list *list,
                             vxp_error *error) {
    vox_scene scene;
    IO_TRY(vxp_vox_parse(arena, data, bytes, &scene, error));
    placement placed = EMPTY_PLACEMENT;
    placed.scene = &scene;
    const vox_visitor visitor = {.visit = place_shape, .user = &placed};
    IO_TRY(vxp_vox_walk(&scene, &visitor, error));
    IO_TRY(make_room(&placed, error));
    return finish_list(&placed, vxp_vox_walk(&scene, &visitor, error), list, error);
}

/* A pose turns by quarters and moves by whole cells, so rounding recovers it exactly. */
static void place_frame(placement *placed, const vxp_vox_frame *frame) {
    const vxp_quat q = frame->pose.rotation;
    mat3 rotation;
    glm_quat_mat3((versor){q.x, q.y, q.z, q.w}, rotation);
    const float position[3] = {frame->pose.position.x, frame->pose.position.y, frame->pose.position.z};
    int64_t axes[3][3], first_cell[3];
    for (int row = 0; row < 3; row++) {
        first_cell[row] = llroundf(position[row]);
        for (int column = 0; column < 3; column++) {
            axes[column][row] = llroundf(rotation[column][row]);
            first_cell[row] -= axes[column][row] < 0;
        }
    }
    for (size_t i = 0; i < frame->voxels.count; i++) {
        const vxp_voxel voxel = frame->voxels.voxels[i];
        int64_t place[3];
        for (int row = 0; row < 3; row++) {
            place[row] = first_cell[row] + axes[0][row] * voxel.x + axes[1][row] * voxel.y + axes[2][row] * voxel.z;
        }
        if (voxel.cell.material != 0) {
            add_voxel(placed, place, voxel.cell);
        }
    }
}

static vxp_result place_objects(placement *placed, const vxp_vox_scene *scene, const bool *is_chosen, uint32_t number,
                                vxp_error *error) {
    for (uint32_t i = 0; i < scene->object_count; i++) {
        const vxp_vox_object *object = &scene->objects[i];
        const vxp_vox_frame *frame = &object->frames[IO_MIN(number, object->frame_count - 1)];
        if (is_chosen != NULL ? !is_chosen[i] : object->is_hidden) {
            continue;
        }
        if (placed->voxels != NULL) {
            place_frame(placed, frame);
        } else {
            IO_TRY(count_voxels(placed, frame->voxels.count, error));
        }
    }
    return VXP_OK;
}

vxp_result vxp_vox_scene_merge(const vxp_vox_scene *scene, const bool *is_chosen, uint32_t frame, vxp_voxel_list *list,
                               vxp_ivec3 *origin, vxp_error *error) {
    IO_REQUIRE(error, scene != NULL && scene->storage != NULL, "scene must come from vxp_vox_scene_load()");
    IO_REQUIRE(error, frame < scene->frame_count, "frame is %u; it must be below scene.frame_count, %u", frame,
               scene->frame_count);
    IO_REQUIRE_POINTER(error, list);
    IO_REQUIRE_POINTER(error, origin);
    placement placed = EMPTY_PLACEMENT;
    IO_TRY(vxp_io_blame(error, "scene", place_objects(&placed, scene, is_chosen, frame, error)));
    IO_TRY(make_room(&placed, error));
    const vxp_result result = place_objects(&placed, scene, is_chosen, frame, error);
    IO_TRY(vxp_io_blame(error, "scene", finish_list(&placed, result, list, error)));
    *origin = list->count > 0 ? (vxp_ivec3){(int32_t)placed.low[0], (int32_t)placed.low[1], (int32_t)placed.low[2]}
                              : (vxp_ivec3){0};
    return VXP_OK;
}

vxp_result vxp_vox_load_memory(const void *bytes, size_t size, vxp_voxel_list *list, vxp_error *error) {
    IO_REQUIRE_POINTER(error, bytes);
    IO_REQUIRE_POINTER(error, list);
    IO_CHECK(error, size <= VXP_FILE_MAX_BYTES, VXP_ERROR_LIMIT, "size exceeds VXP_FILE_MAX_BYTES");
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
