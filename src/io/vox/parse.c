#include "io/vox/scene.h"

#include <stdlib.h>
#include <string.h>

/* Reading past the end gives zeros and sets `is_damaged`, so that a chunk is checked once, after it is read. */
typedef struct cursor {
    const uint8_t *at;
    size_t left;
    bool is_damaged;
} cursor;

/* What the dictionaries of nodes and frames can say. */
typedef struct attributes {
    int64_t is_hidden, frame, rotation, offset[3];
} attributes;

static cursor take(cursor *from, size_t count, size_t item_size) {
    if (count > from->left / item_size) {
        *from = (cursor){from->at, 0, true};
        return *from;
    }
    const cursor part = {from->at, count * item_size, false};
    from->at += part.left;
    from->left -= part.left;
    return part;
}

static int32_t take_int(cursor *from) {
    const cursor part = take(from, 1, 4);
    return part.is_damaged ? 0 : (int32_t)vxp_read_u32(part.at);
}

/* A count, and that many items. */
static cursor take_array(cursor *from, size_t item_size) {
    return take(from, (uint32_t)take_int(from), item_size);
}

static bool is_text(cursor text, const char *expected) {
    return text.left == strlen(expected) && memcmp(text.at, expected, text.left) == 0;
}

static bool read_decimals(cursor text, int64_t *numbers, int count) {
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

static attributes take_dictionary(cursor *from) {
    attributes found = {.rotation = 4};
    for (uint32_t left = (uint32_t)take_int(from); left > 0 && !from->is_damaged; left--) {
        const cursor key = take_array(from, 1);
        const cursor value = take_array(from, 1);
        found.is_hidden |= is_text(key, "_hidden") && is_text(value, "1");
        from->is_damaged |= (is_text(key, "_f") && !read_decimals(value, &found.frame, 1)) ||
                            (is_text(key, "_r") && !read_decimals(value, &found.rotation, 1)) ||
                            (is_text(key, "_t") && !read_decimals(value, found.offset, 3));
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

static void read_transform(cursor *chunk, vox_node *node) {
    node->children = take(chunk, 1, 4).at;
    node->child_count = 1;
    take_int(chunk);
    node->layer = take_int(chunk);
    int64_t earliest = INT64_MAX;
    for (uint32_t left = (uint32_t)take_int(chunk); left > 0 && !chunk->is_damaged; left--) {
        const attributes frame = take_dictionary(chunk);
        if (frame.frame < earliest) {
            earliest = frame.frame;
            chunk->is_damaged |= !unpack_transform(frame, &node->transform);
        }
    }
}

static void read_shape(cursor *chunk, vox_node *node) {
    int64_t earliest = INT64_MAX;
    for (uint32_t left = (uint32_t)take_int(chunk); left > 0 && !chunk->is_damaged; left--) {
        const int32_t model = take_int(chunk);
        const attributes frame = take_dictionary(chunk);
        chunk->is_damaged |= model < 0;
        if (frame.frame < earliest) {
            earliest = frame.frame;
            node->model = model;
        }
    }
}

static vox_node read_node(cursor id, cursor *chunk) {
    vox_node node = {.id = take_int(chunk), .layer = -1, .model = -1, .transform = VOX_IDENTITY};
    node.is_hidden = take_dictionary(chunk).is_hidden != 0;
    if (is_text(id, "nTRN")) {
        read_transform(chunk, &node);
    } else if (is_text(id, "nSHP")) {
        read_shape(chunk, &node);
    } else if (is_text(id, "nGRP")) {
        const cursor children = take_array(chunk, 4);
        node.children = children.at;
        node.child_count = (uint32_t)(children.left / 4);
    }
    return node;
}

/* `size` is the SIZE chunk before it. */
static vox_model read_model(cursor size, cursor *chunk) {
    const cursor voxels = take_array(chunk, 4);
    vox_model model = {.voxels = voxels.at, .count = (uint32_t)(voxels.left / 4)};
    for (int axis = 0; axis < 3; axis++) {
        model.size[axis] = take_int(&size);
        chunk->is_damaged |= size.is_damaged || model.size[axis] < 0 || model.size[axis] > VXP_VOX_MAX_SIDE;
    }
    return model;
}

static void read_palette(cursor *chunk, vxp_cell *palette) {
    const cursor colors = take(chunk, 255, 4);
    for (size_t i = 0; i < colors.left / 4; i++) {
        palette[i + 1] = (vxp_cell){colors.at[4 * i], colors.at[4 * i + 1], colors.at[4 * i + 2], 1};
    }
}

static void fill_default_palette(vxp_cell *palette) {
    static const uint8_t levels[] = {255, 204, 153, 102, 51, 0};
    static const uint8_t ramp[] = {238, 221, 187, 170, 136, 119, 85, 68, 34, 17};
    for (int k = 0; k < 215; k++) {
        palette[1 + k] = (vxp_cell){levels[k / 36], levels[k / 6 % 6], levels[k % 6], 1};
    }
    for (int k = 0; k < 10; k++) {
        palette[216 + k] = (vxp_cell){ramp[k], 0, 0, 1};
        palette[226 + k] = (vxp_cell){0, ramp[k], 0, 1};
        palette[236 + k] = (vxp_cell){0, 0, ramp[k], 1};
        palette[246 + k] = (vxp_cell){ramp[k], ramp[k], ramp[k], 1};
    }
}

/* Only counts while the scene has no arrays yet. */
static void read_chunk(cursor id, cursor *chunk, cursor *size, vox_scene *scene) {
    const bool is_layer = is_text(id, "LAYR");
    if (is_text(id, "SIZE")) {
        *size = *chunk;
    } else if (is_text(id, "RGBA")) {
        read_palette(chunk, scene->palette);
    } else if (is_text(id, "XYZI")) {
        const vox_model model = read_model(*size, chunk);
        if (scene->models != NULL) {
            scene->models[scene->model_count] = model;
        }
        scene->model_count++;
    } else if (is_layer || is_text(id, "nTRN") || is_text(id, "nGRP") || is_text(id, "nSHP")) {
        const vox_node node = read_node(id, chunk);
        vox_node *nodes = is_layer ? scene->layers : scene->nodes;
        const size_t index = is_layer ? scene->layer_count++ : scene->node_count++;
        if (nodes != NULL) {
            nodes[index] = node;
        }
    }
}

static vxp_result read_chunks(cursor chunks, vox_scene *scene, vxp_error *error) {
    scene->model_count = scene->node_count = scene->layer_count = 0;
    cursor size = {chunks.at, 0, false};
    while (chunks.left > 0) {
        const cursor id = take(&chunks, 4, 1);
        const uint32_t content_bytes = (uint32_t)take_int(&chunks);
        const uint32_t child_bytes = (uint32_t)take_int(&chunks);
        cursor chunk = take(&chunks, content_bytes, 1);
        take(&chunks, child_bytes, 1);
        IO_CHECK(error, !chunks.is_damaged, VXP_ERROR_FORMAT, "a chunk runs past the end of the file; save it again");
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

vxp_result vxp_vox_parse(vxp_arena *arena, const uint8_t *data, size_t bytes, vox_scene *scene, vxp_error *error) {
    cursor file = {data, bytes, false};
    IO_CHECK(error, is_text(take(&file, 4, 1), "VOX "), VXP_ERROR_FORMAT,
             "is not a MagicaVoxel file: it does not start with \"VOX \"");
    take_int(&file); /* All versions parse alike. */
    const bool has_main = is_text(take(&file, 4, 1), "MAIN");
    const uint32_t content_bytes = (uint32_t)take_int(&file);
    const uint32_t child_bytes = (uint32_t)take_int(&file);
    take(&file, content_bytes, 1);
    const cursor chunks = take(&file, child_bytes, 1);
    IO_CHECK(error, has_main && !file.is_damaged, VXP_ERROR_FORMAT, "is damaged or cut short; save or copy it again");

    *scene = (vox_scene){0};
    fill_default_palette(scene->palette);
    IO_TRY(read_chunks(chunks, scene, error));
    scene->models = vxp_arena_allocate(arena, scene->model_count, sizeof *scene->models);
    IO_REQUIRE_MEMORY(error, scene->models);
    scene->nodes = vxp_arena_allocate(arena, scene->node_count + scene->layer_count, sizeof *scene->nodes);
    IO_REQUIRE_MEMORY(error, scene->nodes);
    scene->layers = scene->nodes + scene->node_count;
    IO_TRY(read_chunks(chunks, scene, error));
    qsort(scene->nodes, scene->node_count, sizeof *scene->nodes, compare_ids);
    qsort(scene->layers, scene->layer_count, sizeof *scene->layers, compare_ids);
    return VXP_OK;
}
