#include "io/vox/scene.h"

#include <stdlib.h>
#include <string.h>

/* What the dictionaries of nodes and frames can say. */
typedef struct attributes {
    bool is_hidden, loops;
    int64_t frame, rotation, offset[3];
    vox_cursor name;
} attributes;

static bool read_decimals(vox_cursor text, int64_t *numbers, int count) {
    char copy[64] = "";
    memcpy(copy, text.at, IO_MIN(text.left, sizeof copy - 1));
    char *at = copy;
    for (int i = 0; i < count; i++) {
        const char *start = at;
        numbers[i] = strtoll(start, &at, 10);
        if (at == start || numbers[i] < INT32_MIN || numbers[i] > INT32_MAX) {
            return false;
        }
    }
    return true;
}

static attributes take_dictionary(vox_cursor *from) {
    attributes found = {.rotation = 4};
    for (uint32_t left = (uint32_t)vox_take_int(from); left > 0 && !from->is_damaged; left--) {
        const vox_cursor key = vox_take_array(from, 1);
        const vox_cursor value = vox_take_array(from, 1);
        found.is_hidden |= vox_is_text(key, "_hidden") && vox_is_text(value, "1");
        found.loops |= vox_is_text(key, "_loop") && vox_is_text(value, "1");
        found.name = vox_is_text(key, "_name") ? value : found.name;
        from->is_damaged |= (vox_is_text(key, "_f") && !read_decimals(value, &found.frame, 1)) ||
                            (vox_is_text(key, "_r") && !read_decimals(value, &found.rotation, 1)) ||
                            (vox_is_text(key, "_t") && !read_decimals(value, found.offset, 3));
    }
    return found;
}

static bool unpack_transform(attributes frame, vox_transform *transform) {
    const uint8_t bits = (uint8_t)frame.rotation, first = bits & 3, second = bits >> 2 & 3;
    *transform = (vox_transform){.axis = {first, second, (uint8_t)(3 - first - second)}};
    for (int i = 0; i < 3; i++) {
        transform->sign[i] = (int8_t)(bits >> (4 + i) & 1 ? -1 : 1);
        transform->offset[i] = frame.offset[i];
    }
    return first != second && first != 3 && second != 3;
}

static int compare_keys(const void *first, const void *second) {
    const vox_key *a = first, *b = second;
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame)
                                : (a->order > b->order) - (a->order < b->order);
}

/* A shape's key has a model before its dictionary. The keys are only counted while the scene has no arrays yet. */
static void read_keys(vox_cursor *chunk, vox_scene *scene, vox_node *node) {
    node->keys = scene->keys != NULL ? scene->keys + scene->key_count : NULL;
    for (uint32_t left = (uint32_t)vox_take_int(chunk); left > 0 && !chunk->is_damaged; left--) {
        vox_key key = {.order = node->key_count, .model = node->is_shape ? vox_take_int(chunk) : 0};
        const attributes frame = take_dictionary(chunk);
        key.frame = frame.frame;
        chunk->is_damaged |= !unpack_transform(frame, &key.transform) || key.model < 0;
        if (node->keys != NULL) {
            node->keys[node->key_count] = key;
        }
        node->key_count++;
    }
    scene->key_count += node->key_count;
    if (node->keys != NULL) {
        qsort(node->keys, node->key_count, sizeof *node->keys, compare_keys);
    }
}

static vox_node read_node(vox_cursor id, vox_cursor *chunk, vox_scene *scene) {
    vox_node node = {.id = vox_take_int(chunk), .layer = -1, .is_shape = vox_is_text(id, "nSHP")};
    const attributes own = take_dictionary(chunk);
    node.is_hidden = own.is_hidden;
    node.loops = own.loops;
    node.name = own.name;
    if (vox_is_text(id, "nTRN")) {
        node.children = vox_take(chunk, 1, 4).at;
        node.child_count = 1;
        vox_take_int(chunk);
        node.layer = vox_take_int(chunk);
        read_keys(chunk, scene, &node);
    } else if (node.is_shape) {
        read_keys(chunk, scene, &node);
    } else if (vox_is_text(id, "nGRP")) {
        const vox_cursor children = vox_take_array(chunk, 4);
        node.children = children.at;
        node.child_count = (uint32_t)(children.left / 4);
    }
    return node;
}

/* `size` is the SIZE chunk before it. */
static vox_model read_model(vox_cursor size, vox_cursor *chunk) {
    const vox_cursor voxels = vox_take_array(chunk, 4);
    vox_model model = {.voxels = voxels.at, .count = (uint32_t)(voxels.left / 4)};
    for (int axis = 0; axis < 3; axis++) {
        model.size[axis] = vox_take_int(&size);
        chunk->is_damaged |= size.is_damaged || model.size[axis] < 0 || model.size[axis] > VXP_VOX_MAX_SIDE;
    }
    return model;
}

static void read_palette(vox_cursor *chunk, vxp_vox_color *palette) {
    const vox_cursor colors = vox_take(chunk, 255, 4);
    for (size_t i = 0; i < colors.left / 4; i++) {
        palette[i + 1].cell = (vxp_cell){colors.at[4 * i], colors.at[4 * i + 1], colors.at[4 * i + 2], 1};
    }
}

static void fill_default_palette(vxp_vox_color *palette) {
    static const uint8_t levels[] = {255, 204, 153, 102, 51, 0};
    static const uint8_t ramp[] = {238, 221, 187, 170, 136, 119, 85, 68, 34, 17};
    for (int k = 0; k < 215; k++) {
        palette[1 + k].cell = (vxp_cell){levels[k / 36], levels[k / 6 % 6], levels[k % 6], 1};
    }
    for (int k = 0; k < 10; k++) {
        palette[216 + k].cell = (vxp_cell){ramp[k], 0, 0, 1};
        palette[226 + k].cell = (vxp_cell){0, ramp[k], 0, 1};
        palette[236 + k].cell = (vxp_cell){0, 0, ramp[k], 1};
        palette[246 + k].cell = (vxp_cell){ramp[k], ramp[k], ramp[k], 1};
    }
}

/* Only counts while the scene has no arrays yet. */
static void read_chunk(vox_cursor id, vox_cursor *chunk, vox_cursor *size, vox_scene *scene) {
    const bool is_layer = vox_is_text(id, "LAYR");
    if (vox_is_text(id, "SIZE")) {
        *size = *chunk;
    } else if (vox_is_text(id, "RGBA")) {
        read_palette(chunk, scene->palette);
    } else if (vox_is_text(id, "MATL") || vox_is_text(id, "MATT")) {
        vxp_vox_read_material(*chunk, vox_is_text(id, "MATT"), scene);
    } else if (vox_is_text(id, "XYZI")) {
        const vox_model model = read_model(*size, chunk);
        if (scene->models != NULL) {
            scene->models[scene->model_count] = model;
        }
        scene->model_count++;
    } else if (is_layer || vox_is_text(id, "nTRN") || vox_is_text(id, "nGRP") || vox_is_text(id, "nSHP")) {
        const vox_node node = read_node(id, chunk, scene);
        vox_node *nodes = is_layer ? scene->layers : scene->nodes;
        const size_t index = is_layer ? scene->layer_count++ : scene->node_count++;
        if (nodes != NULL) {
            nodes[index] = node;
        }
    }
}

static vxp_result read_chunks(vox_cursor chunks, vox_scene *scene, vxp_error *error) {
    scene->model_count = scene->node_count = scene->layer_count = scene->key_count = 0;
    vox_cursor size = {chunks.at, 0, false};
    while (chunks.left > 0) {
        const vox_cursor id = vox_take(&chunks, 4, 1);
        const uint32_t content_bytes = (uint32_t)vox_take_int(&chunks);
        const uint32_t child_bytes = (uint32_t)vox_take_int(&chunks);
        vox_cursor chunk = vox_take(&chunks, content_bytes, 1);
        vox_take(&chunks, child_bytes, 1);
        IO_CHECK(error, !chunks.is_damaged, VXP_ERROR_FORMAT, "a chunk runs past the end of the file; save it again");
        IO_CHECK(error, !vox_is_text(id, "TDCZ"), VXP_ERROR_FORMAT,
                 "has Teardown's compressed TDCZ chunks, which are not supported; use the uncompressed .vox file that "
                 "it was made from");
        read_chunk(id, &chunk, &size, scene);
        IO_CHECK(error, !chunk.is_damaged, VXP_ERROR_FORMAT, "has a damaged %.4s chunk; save it again",
                 (const char *)id.at);
        IO_CHECK(error, scene->model_count + scene->node_count + scene->layer_count <= VXP_VOX_MAX_INSTANCES,
                 VXP_ERROR_LIMIT, "has more models and nodes than VXP_VOX_MAX_INSTANCES (%d); split the scene",
                 VXP_VOX_MAX_INSTANCES);
    }
    return VXP_OK;
}

static int compare_ids(const void *first, const void *second) {
    const vox_node *a = first, *b = second;
    return (a->id > b->id) - (a->id < b->id);
}

const vox_node *vxp_vox_find(const vox_node *nodes, size_t count, int32_t id) {
    return bsearch(&(vox_node){.id = id}, nodes, count, sizeof *nodes, compare_ids);
}

/* In a file with no scene graph, the models are the frames of one object. */
static void add_root_shape(vox_scene *scene) {
    for (uint32_t i = 0; i < scene->model_count; i++) {
        scene->keys[i] = (vox_key){.frame = i, .model = (int32_t)i};
    }
    scene->nodes[scene->node_count++] =
        (vox_node){.layer = -1, .is_shape = true, .keys = scene->keys, .key_count = (uint32_t)scene->model_count};
}

vxp_result vxp_vox_parse(vxp_arena *arena, const uint8_t *data, size_t bytes, vox_scene *scene, vxp_error *error) {
    vox_cursor file = {data, bytes, false};
    IO_CHECK(error, vox_is_text(vox_take(&file, 4, 1), "VOX "), VXP_ERROR_FORMAT,
             "is not a MagicaVoxel file: it does not start with \"VOX \"");
    vox_take_int(&file); /* All versions parse alike. */
    const bool has_main = vox_is_text(vox_take(&file, 4, 1), "MAIN");
    const uint32_t content_bytes = (uint32_t)vox_take_int(&file);
    const uint32_t child_bytes = (uint32_t)vox_take_int(&file);
    vox_take(&file, content_bytes, 1);
    const vox_cursor chunks = vox_take(&file, child_bytes, 1);
    IO_CHECK(error, has_main && !file.is_damaged, VXP_ERROR_FORMAT, "is damaged or cut short; save or copy it again");

    *scene = (vox_scene){0};
    fill_default_palette(scene->palette);
    IO_TRY(read_chunks(chunks, scene, error));
    scene->models = vxp_arena_allocate(arena, scene->model_count, sizeof *scene->models);
    IO_REQUIRE_MEMORY(error, scene->models);
    const size_t node_room = IO_MAX(scene->node_count, 1);
    scene->nodes = vxp_arena_allocate(arena, node_room + scene->layer_count, sizeof *scene->nodes);
    IO_REQUIRE_MEMORY(error, scene->nodes);
    scene->layers = scene->nodes + node_room;
    scene->keys = vxp_arena_allocate(arena, IO_MAX(scene->key_count, scene->model_count), sizeof *scene->keys);
    IO_REQUIRE_MEMORY(error, scene->keys);
    IO_TRY(read_chunks(chunks, scene, error));
    if (scene->node_count == 0) {
        add_root_shape(scene);
    }
    qsort(scene->nodes, scene->node_count, sizeof *scene->nodes, compare_ids);
    qsort(scene->layers, scene->layer_count, sizeof *scene->layers, compare_ids);
    return VXP_OK;
}
