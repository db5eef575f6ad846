/* Loads a scene as separate objects, each with a rigid pose and a model in each of its frames. */
#include "io/file.h"
#include "io/vox/scene.h"

#include <cglm/quat.h>

/* Past this many cells from the origin, a float pose no longer tells one cell from the next. */
#define FARTHEST_CELL (1 << 22)

/* A model in the smallest box that holds it, Y up. A pose cannot mirror, so there is a mirrored copy where needed. */
typedef struct built_model {
    vxp_voxel *voxels;
    uint8_t *indices;
    size_t count;
    vxp_ivec3 size;
    int32_t low[3], high[3]; /* The box's corners, in the file's axes. */
} built_model;

/* What a vxp_vox_scene's `storage` points to. */
typedef struct scene_storage {
    vxp_arena arena;
    built_model *models; /* Two for each of the file's: plain, and mirrored in x. Built when first used. */
    size_t model_count;
} scene_storage;

typedef struct scene_builder {
    const vox_scene *source;
    scene_storage *storage;
    vxp_vox_scene *scene;
    vxp_vox_object *objects; /* NULL while the first walk counts them. */
    size_t frame_total, voxel_total;
} scene_builder;

static void find_box(const vox_model *model, built_model *built) {
    for (size_t i = 0; i < model->count; i++) {
        const uint8_t *voxel = &model->voxels[4 * i];
        for (int axis = 0; axis < 3 && voxel[3] != 0; axis++) {
            built->low[axis] = built->count > 0 ? IO_MIN(built->low[axis], voxel[axis]) : voxel[axis];
            built->high[axis] = IO_MAX(built->high[axis], voxel[axis] + 1);
        }
        built->count += voxel[3] != 0;
    }
    built->size =
        (vxp_ivec3){built->high[0] - built->low[0], built->high[2] - built->low[2], built->high[1] - built->low[1]};
}

static vxp_result build_model(scene_builder *builder, const vox_model *model, bool is_mirrored, built_model *built,
                              vxp_error *error) {
    find_box(model, built);
    builder->voxel_total += built->count;
    IO_CHECK(error, builder->voxel_total <= VXP_VOX_MAX_VOXELS, VXP_ERROR_LIMIT,
             "its models have more voxels than VXP_VOX_MAX_VOXELS (%d); split the scene", VXP_VOX_MAX_VOXELS);
    built->voxels = vxp_arena_allocate(&builder->storage->arena, built->count, sizeof *built->voxels);
    built->indices = vxp_arena_allocate(&builder->storage->arena, built->count, 1);
    IO_CHECK(error, built->voxels != NULL && built->indices != NULL, VXP_ERROR_MEMORY, "out of memory");
    for (size_t i = 0, kept = 0; i < model->count; i++) {
        const uint8_t *voxel = &model->voxels[4 * i];
        if (voxel[3] != 0) {
            const int32_t x = is_mirrored ? built->high[0] - 1 - voxel[0] : voxel[0] - built->low[0];
            built->voxels[kept] = (vxp_voxel){x, voxel[2] - built->low[2], built->high[1] - 1 - voxel[1],
                                              builder->source->palette[voxel[3]].cell};
            built->indices[kept++] = voxel[3];
        }
    }
    return VXP_OK;
}

/* Rotates a vector in the file's axes, and returns it Y up. */
static void turn(const vox_transform *transform, const int64_t vector[3], vec3 result) {
    float turned[3];
    for (int row = 0; row < 3; row++) {
        turned[row] = (float)(transform->sign[row] * vector[transform->axis[row]]);
    }
    glm_vec3_copy((vec3){turned[0], turned[2], 0.0f - turned[1]}, result);
}

static vxp_result make_frame(scene_builder *builder, const vox_path *path, int64_t number, vxp_vox_frame *frame,
                             vxp_error *error) {
    const vox_model *model;
    vox_transform transform;
    IO_TRY(vxp_vox_evaluate(builder->source, path, number, &model, &transform, error));
    const int64_t *offset = transform.offset;
    for (int axis = 0; axis < 3; axis++) {
        IO_CHECK(error, offset[axis] >= -FARTHEST_CELL && offset[axis] <= FARTHEST_CELL, VXP_ERROR_LIMIT,
                 "an object is more than %d cells from the origin; move it closer", FARTHEST_CELL);
    }
    mat3 axes;
    turn(&transform, (const int64_t[]){1, 0, 0}, axes[0]);
    turn(&transform, (const int64_t[]){0, 0, 1}, axes[1]);
    turn(&transform, (const int64_t[]){0, -1, 0}, axes[2]);
    const bool is_mirrored = glm_mat3_det(axes) < 0.0f;
    if (is_mirrored) {
        glm_vec3_negate(axes[0]);
    }
    built_model *built = &builder->storage->models[2 * (size_t)(model - builder->source->models) + is_mirrored];
    if (built->voxels == NULL) {
        IO_TRY(build_model(builder, model, is_mirrored, built, error));
    }
    /* The corner that is the list's origin, from the model's pivot. */
    const int64_t corner[3] = {(is_mirrored ? built->high[0] : built->low[0]) - model->size[0] / 2,
                               built->high[1] - model->size[1] / 2, built->low[2] - model->size[2] / 2};
    vec3 place;
    versor rotation;
    turn(&transform, corner, place);
    glm_mat3_quat(axes, rotation);
    *frame = (vxp_vox_frame){{built->voxels, built->count, built->size},
                             built->indices,
                             {{place[0] + (float)offset[0], place[1] + (float)offset[2], place[2] - (float)offset[1]},
                              {rotation[0], rotation[1], rotation[2], rotation[3]}}};
    return VXP_OK;
}

static const char *keep_name(scene_builder *builder, vox_cursor name) {
    return name.left > 0 ? vxp_arena_copy(&builder->storage->arena, name.at, name.left) : "";
}

/* The node nearest to the shape decides the layer and the group's name. */
static vxp_result describe_object(scene_builder *builder, const vox_path *path, vxp_vox_object *object,
                                  vxp_error *error) {
    const vox_scene *source = builder->source;
    vox_cursor name = {0}, group = {0};
    object->layer = -1;
    for (size_t i = 0; i < path->depth; i++) {
        const vox_node *node = path->nodes[i];
        object->is_hidden |= vxp_vox_is_hidden(source, node);
        object->layer = node->layer >= 0 ? node->layer : object->layer;
        if (node->name.left > 0 && i + 2 >= path->depth) {
            name = node->name;
        } else if (node->name.left > 0) {
            group = node->name;
        }
    }
    const vox_node *layer = vxp_vox_find(source->layers, source->layer_count, object->layer);
    object->name = keep_name(builder, name);
    object->group_name = keep_name(builder, group);
    object->layer_name = keep_name(builder, layer != NULL ? layer->name : (vox_cursor){0});
    IO_CHECK(error, object->name != NULL && object->group_name != NULL && object->layer_name != NULL, VXP_ERROR_MEMORY,
             "out of memory");
    return VXP_OK;
}

/* The last frame with a key on the path, or 0 if nothing on it moves. */
static int64_t find_last_frame(const vox_path *path) {
    int64_t last = 0;
    for (size_t i = 0; i < path->depth; i++) {
        const vox_node *node = path->nodes[i];
        last = node->key_count > 1 ? IO_MAX(last, node->keys[node->key_count - 1].frame) : last;
    }
    return last;
}

static vxp_result add_object(void *user, const vox_path *path, vxp_error *error) {
    scene_builder *builder = user;
    vxp_vox_scene *scene = builder->scene;
    const int64_t last_frame = find_last_frame(path);
    if (builder->objects == NULL) {
        scene->frame_count = IO_MAX(scene->frame_count, (uint32_t)last_frame + 1);
        scene->object_count++;
        return VXP_OK;
    }
    vxp_vox_object *object = &builder->objects[scene->object_count++];
    object->frame_count = last_frame > 0 ? scene->frame_count : 1;
    builder->frame_total += object->frame_count;
    IO_CHECK(error, builder->frame_total <= VXP_VOX_MAX_INSTANCES, VXP_ERROR_LIMIT,
             "its objects have more frames in all than VXP_VOX_MAX_INSTANCES (%d); shorten the animation",
             VXP_VOX_MAX_INSTANCES);
    vxp_vox_frame *frames = vxp_arena_allocate(&builder->storage->arena, object->frame_count, sizeof *frames);
    IO_REQUIRE_MEMORY(error, frames);
    object->frames = frames;
    for (uint32_t i = 0; i < object->frame_count; i++) {
        IO_TRY(make_frame(builder, path, i, &frames[i], error));
    }
    return describe_object(builder, path, object, error);
}

static vxp_result build_scene(const vox_scene *source, scene_storage *storage, vxp_vox_scene *scene, vxp_error *error) {
    IO_CHECK(error, !source->has_damaged_material, VXP_ERROR_FORMAT, "has a damaged MATL or MATT chunk; save it again");
    *scene = (vxp_vox_scene){.frame_count = 1};
    memcpy(scene->palette, source->palette, sizeof scene->palette);
    scene_builder builder = {.source = source, .storage = storage, .scene = scene};
    const vox_visitor visitor = {add_object, &builder, .wants_hidden = true};
    IO_TRY(vxp_vox_walk(source, &visitor, error));
    storage->model_count = 2 * source->model_count;
    storage->models = vxp_arena_allocate(&storage->arena, storage->model_count, sizeof *storage->models);
    builder.objects = vxp_arena_allocate(&storage->arena, scene->object_count, sizeof *builder.objects);
    IO_CHECK(error, storage->models != NULL && builder.objects != NULL, VXP_ERROR_MEMORY, "out of memory");
    scene->objects = builder.objects;
    scene->object_count = 0;
    IO_TRY(vxp_vox_walk(source, &visitor, error));
    /* The storage lies in its own arena, whose head changes with this last allocation. */
    scene_storage *kept = vxp_arena_allocate(&storage->arena, 1, sizeof *kept);
    IO_REQUIRE_MEMORY(error, kept);
    *kept = *storage;
    scene->storage = kept;
    return VXP_OK;
}

static vxp_result load_bytes(const uint8_t *data, size_t bytes, vxp_vox_scene *scene, vxp_error *error) {
    vxp_arena scratch = {0};
    scene_storage storage = {0};
    vox_scene source;
    vxp_vox_scene loaded;
    vxp_result result = vxp_vox_parse(&scratch, data, bytes, &source, error);
    if (result == VXP_OK) {
        result = build_scene(&source, &storage, &loaded, error);
    }
    if (result == VXP_OK) {
        *scene = loaded;
    } else {
        vxp_arena_free(&storage.arena);
    }
    vxp_arena_free(&scratch);
    return result;
}

vxp_result vxp_vox_scene_load_memory(const void *bytes, size_t size, vxp_vox_scene *scene, vxp_error *error) {
    IO_REQUIRE_POINTER(error, bytes);
    IO_REQUIRE_POINTER(error, scene);
    IO_CHECK(error, size <= VXP_FILE_MAX_BYTES, VXP_ERROR_LIMIT, "size exceeds VXP_FILE_MAX_BYTES");
    return vxp_io_blame(error, ".vox data", load_bytes(bytes, size, scene, error));
}

vxp_result vxp_vox_scene_load(const char *path, vxp_vox_scene *scene, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, scene);
    vxp_arena arena = {0};
    vxp_bytes file;
    vxp_result result = vxp_read_whole_file(&arena, path, &file, error);
    if (result == VXP_OK) {
        result = load_bytes(file.data, file.size, scene, error);
    }
    vxp_arena_free(&arena);
    return vxp_io_blame(error, path, result);
}

vxp_result vxp_vox_scene_set_materials(vxp_vox_scene *scene, const uint8_t materials[256], vxp_error *error) {
    IO_REQUIRE(error, scene != NULL && scene->storage != NULL, "scene must come from vxp_vox_scene_load()");
    IO_REQUIRE_POINTER(error, materials);
    for (int index = 1; index < 256; index++) {
        scene->palette[index].cell.material = materials[index];
    }
    const scene_storage *storage = scene->storage;
    for (const built_model *model = storage->models; model < storage->models + storage->model_count; model++) {
        for (size_t i = 0; i < model->count; i++) {
            model->voxels[i].cell.material = materials[model->indices[i]];
        }
    }
    return VXP_OK;
}

void vxp_vox_scene_free(vxp_vox_scene *scene) {
    if (scene != NULL && scene->storage != NULL) {
        vxp_arena arena = ((scene_storage *)scene->storage)->arena;
        vxp_arena_free(&arena);
        *scene = (vxp_vox_scene){0};
    }
}
