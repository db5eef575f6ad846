#include "io/vox/palette.h"
#include "io/vox/scene.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A voxel in the file's axes, as one number that sorts by model: a byte each for the model's x, y and z in the grid of
 * models, above the four bytes of its XYZI entry. */
typedef uint64_t sorted_voxel;

typedef struct vox_output {
    vxp_byte_array writer;
    sorted_voxel *voxels;
    size_t count;
    int32_t size[3];
    uint32_t model_count;
} vox_output;

static int compare_voxels(const void *first, const void *second) {
    const sorted_voxel *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

static vxp_result sort_voxels(const vxp_voxel_list *list, const vox_palette *palette, vox_output *output,
                              vxp_error *error) {
    for (size_t i = 0; i < list->count; i++) {
        const vxp_voxel voxel = list->voxels[i];
        IO_REQUIRE(error,
                   voxel.x >= 0 && voxel.x < list->size.x && voxel.y >= 0 && voxel.y < list->size.y && voxel.z >= 0 &&
                       voxel.z < list->size.z,
                   "list.voxels[%zu] is at (%d, %d, %d), outside list.size", i, voxel.x, voxel.y, voxel.z);
        if (voxel.cell.material == 0) {
            continue;
        }
        const int32_t cell[3] = {voxel.x, list->size.z - 1 - voxel.z, voxel.y};
        sorted_voxel packed = (uint64_t)palette->index_of[vox_color_key(voxel.cell)] << 24;
        for (int axis = 0; axis < 3; axis++) {
            packed |= (uint64_t)(cell[axis] % VOX_MODEL_SIDE) << (8 * axis);
            packed |= (uint64_t)(cell[axis] / VOX_MODEL_SIDE) << (32 + 8 * axis);
        }
        output->voxels[output->count++] = packed;
    }
    qsort(output->voxels, output->count, sizeof *output->voxels, compare_voxels);
    return VXP_OK;
}

static size_t model_end(const vox_output *output, size_t start) {
    size_t end = start;
    while (end < output->count && output->voxels[end] >> 32 == output->voxels[start] >> 32) {
        end++;
    }
    return end;
}

static int32_t model_corner(sorted_voxel voxel, int axis) {
    return (int32_t)(voxel >> (32 + 8 * axis) & 255) * VOX_MODEL_SIDE;
}

static int32_t model_side(const vox_output *output, sorted_voxel voxel, int axis) {
    return IO_MAX(1, IO_MIN(VOX_MODEL_SIDE, output->size[axis] - model_corner(voxel, axis)));
}

static void write_words(vxp_byte_array *writer, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vxp_byte_array_append_u32(writer, words[i]);
    }
}

static void start_chunk(vxp_byte_array *writer, const char *id, size_t content_bytes) {
    vxp_byte_array_append(writer, id, 4);
    write_words(writer, (const uint32_t[]){(uint32_t)content_bytes, 0}, 2);
}

/* An empty list still gets a model: its first voxel reads as zero. */
static void write_models(vox_output *output) {
    size_t start = 0;
    do {
        const size_t end = model_end(output, start);
        start_chunk(&output->writer, "SIZE", 12);
        for (int axis = 0; axis < 3; axis++) {
            vxp_byte_array_append_u32(&output->writer, (uint32_t)model_side(output, output->voxels[start], axis));
        }
        start_chunk(&output->writer, "XYZI", 4 + 4 * (end - start));
        vxp_byte_array_append_u32(&output->writer, (uint32_t)(end - start));
        for (; start < end; start++) {
            vxp_byte_array_append_u32(&output->writer, (uint32_t)output->voxels[start]);
        }
        output->model_count++;
    } while (start < output->count);
}

static void write_transform(vxp_byte_array *writer, uint32_t id, const int32_t offset[3]) {
    char text[48];
    const size_t length = (size_t)snprintf(text, sizeof text, "%d %d %d", offset[0], offset[1], offset[2]);
    const uint32_t layer = id == 0 ? UINT32_MAX : 0;
    start_chunk(writer, "nTRN", 38 + length);
    /* No attributes, the next node as its child, a reserved -1, the layer, and one frame with one entry. */
    write_words(writer, (const uint32_t[]){id, 0, id + 1, UINT32_MAX, layer, 1, 1, 2}, 8);
    vxp_byte_array_append(writer, "_t", 2);
    vxp_byte_array_append_u32(writer, (uint32_t)length);
    vxp_byte_array_append(writer, text, length);
}

/* The root, one group, and a transform and a shape for each model. The scene is centred and stands on the ground. */
static void write_graph(vox_output *output) {
    vxp_byte_array *writer = &output->writer;
    write_transform(writer, 0, (const int32_t[]){0, 0, 0});
    start_chunk(writer, "nGRP", 12 + (size_t)4 * output->model_count);
    write_words(writer, (const uint32_t[]){1, 0, output->model_count}, 3);
    for (uint32_t model = 0; model < output->model_count; model++) {
        vxp_byte_array_append_u32(writer, 2 + 2 * model);
    }
    size_t start = 0;
    for (uint32_t model = 0; model < output->model_count; model++, start = model_end(output, start)) {
        int32_t pivot[3];
        for (int axis = 0; axis < 3; axis++) {
            pivot[axis] = model_corner(output->voxels[start], axis) +
                          model_side(output, output->voxels[start], axis) / 2 - (axis < 2 ? output->size[axis] / 2 : 0);
        }
        write_transform(writer, 2 + 2 * model, pivot);
        start_chunk(writer, "nSHP", 20);
        write_words(writer, (const uint32_t[]){3 + 2 * model, 0, 1, model, 0}, 5);
    }
    start_chunk(writer, "LAYR", 12);
    write_words(writer, (const uint32_t[]){0, 0, UINT32_MAX}, 3);
}

static vxp_result save_list(vxp_arena *arena, const char *path, const vxp_voxel_list *list, vxp_error *error) {
    vox_palette palette;
    IO_TRY(vxp_vox_choose_palette(arena, list, &palette, error));
    vox_output output = {.voxels = vxp_arena_allocate(arena, list->count + 1, sizeof *output.voxels),
                         .size = {list->size.x, list->size.z, list->size.y}};
    IO_REQUIRE_MEMORY(error, output.voxels);
    IO_TRY(sort_voxels(list, &palette, &output, error));

    vxp_byte_array *writer = &output.writer;
    vxp_byte_array_append(writer, "VOX \x96\0\0\0", 8);
    start_chunk(writer, "MAIN", 0);
    const size_t header_bytes = writer->size;
    write_models(&output);
    write_graph(&output);
    start_chunk(writer, "RGBA", sizeof palette.colors);
    vxp_byte_array_append(writer, palette.colors, sizeof palette.colors);
    for (size_t i = 0; i < 4 && !writer->has_failed; i++) {
        writer->data[header_bytes - 4 + i] = (uint8_t)((writer->size - header_bytes) >> (8 * i));
    }
    return vxp_byte_array_save(writer, path, error);
}

vxp_result vxp_vox_save(const char *path, const vxp_voxel_list *list, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, list);
    IO_REQUIRE(error, list->voxels != NULL || list->count == 0, "list.voxels must not be NULL");
    const vxp_ivec3 size = list->size;
    IO_REQUIRE(error, size.x >= 0 && size.y >= 0 && size.z >= 0, "list.size must not be negative");
    IO_CHECK(error, size.x <= VXP_VOX_MAX_SIDE && size.y <= VXP_VOX_MAX_SIDE && size.z <= VXP_VOX_MAX_SIDE,
             VXP_ERROR_LIMIT, "list.size exceeds VXP_VOX_MAX_SIDE (%d); save it in parts", VXP_VOX_MAX_SIDE);
    IO_CHECK(error, list->count <= VXP_VOX_MAX_VOXELS, VXP_ERROR_LIMIT,
             "list.count is %zu, which exceeds VXP_VOX_MAX_VOXELS (%d); save it in parts", list->count,
             VXP_VOX_MAX_VOXELS);
    vxp_arena arena = {0};
    const vxp_result result = save_list(&arena, path, list, error);
    vxp_arena_free(&arena);
    return result;
}
