/* Reduces a list's colours to the 255 of a .vox palette. */
#ifndef VXP_IO_VOX_PALETTE_H
#define VXP_IO_VOX_PALETTE_H

#include "io/common.h"

typedef struct vox_palette {
    uint8_t colors[256][4]; /* As in the RGBA chunk: colour index i is entry i - 1. */
    uint32_t *index_of;     /* The colour index of each of the list's colours, by vox_color_key(). */
} vox_palette;

static inline uint32_t vox_color_key(vxp_cell cell) {
    return cell.r | (uint32_t)cell.g << 8 | (uint32_t)cell.b << 16;
}

vxp_result vxp_vox_choose_palette(vxp_arena *arena, const vxp_voxel_list *list, vox_palette *palette, vxp_error *error);

#endif
