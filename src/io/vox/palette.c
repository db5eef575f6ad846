/* Splits the box of colours with the most error, at its mean along its widest axis, until there are 255 boxes. */
#include "io/vox/palette.h"

#include <math.h>

#define ALL_COLORS ((size_t)1 << 24)

typedef struct color_box {
    uint32_t *keys;
    size_t count;
    double mean[3];
    double error; /* Summed squares along `axis`; 0 for a box of one colour. */
    int axis;
} color_box;

static double channel(uint32_t key, int axis) {
    return key >> (8 * axis) & 255;
}

static void measure(color_box *box, const uint32_t *uses) {
    box->error = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        double weight = 0.0, sum = 0.0, error = 0.0;
        for (size_t i = 0; i < box->count; i++) {
            weight += uses[box->keys[i]];
            sum += uses[box->keys[i]] * channel(box->keys[i], axis);
        }
        box->mean[axis] = sum / fmax(weight, 1.0);
        for (size_t i = 0; i < box->count; i++) {
            const double deviation = channel(box->keys[i], axis) - box->mean[axis];
            error += uses[box->keys[i]] * deviation * deviation;
        }
        if (error > box->error) {
            box->error = error;
            box->axis = axis;
        }
    }
}

/* Keeps the lower part in `box`, and returns the upper. */
static color_box split(color_box *box, const uint32_t *uses) {
    size_t lower = 0;
    for (size_t i = 0; i < box->count; i++) {
        const uint32_t key = box->keys[i];
        if (channel(key, box->axis) < box->mean[box->axis]) {
            box->keys[i] = box->keys[lower];
            box->keys[lower++] = key;
        }
    }
    color_box upper = {.keys = box->keys + lower, .count = box->count - lower};
    box->count = lower;
    measure(box, uses);
    measure(&upper, uses);
    return upper;
}

static size_t split_boxes(color_box *boxes, const uint32_t *uses) {
    size_t count = 1;
    for (; count < 255; count++) {
        color_box *worst = boxes;
        for (size_t i = 1; i < count; i++) {
            worst = boxes[i].error > worst->error ? &boxes[i] : worst;
        }
        if (worst->error == 0.0) {
            break;
        }
        boxes[count] = split(worst, uses);
    }
    return count;
}

vxp_result vxp_vox_choose_palette(vxp_arena *arena, const vxp_voxel_list *list, vox_palette *palette,
                                  vxp_error *error) {
    /* Only the pages of colours in use are ever touched. */
    uint32_t *uses = vxp_arena_allocate(arena, ALL_COLORS, sizeof *uses);
    IO_REQUIRE_MEMORY(error, uses);
    color_box boxes[255] = {{.keys = vxp_arena_allocate(arena, IO_MIN(list->count, ALL_COLORS), sizeof(uint32_t))}};
    IO_REQUIRE_MEMORY(error, boxes[0].keys);
    for (size_t i = 0; i < list->count; i++) {
        const uint32_t key = vox_color_key(list->voxels[i].cell);
        if (list->voxels[i].cell.material != 0 && uses[key]++ == 0) {
            boxes[0].keys[boxes[0].count++] = key;
        }
    }
    measure(&boxes[0], uses);
    const size_t box_count = split_boxes(boxes, uses);
    *palette = (vox_palette){.index_of = uses};
    for (size_t b = 0; b < 255; b++) {
        for (int axis = 0; axis < 3; axis++) {
            palette->colors[b][axis] = (uint8_t)lround(boxes[b].mean[axis]);
        }
        palette->colors[b][3] = 255;
        for (size_t i = 0; b < box_count && i < boxes[b].count; i++) {
            palette->index_of[boxes[b].keys[i]] = (uint32_t)b + 1;
        }
    }
    return VXP_OK;
}
