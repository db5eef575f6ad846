/* The JSON file beside a VAT export, in any exporter's shape. */
#ifndef VXP_IO_VAT_SIDECAR_H
#define VXP_IO_VAT_SIDECAR_H

#include "io/common.h"

/* A number that the sidecar does not record is NaN; an enum, its INFER value. */
typedef struct vxp_sidecar {
    vxp_vat_layout layout;
    vxp_vat_mode mode;
    vxp_vat_axes axes;
    bool is_unity_shape;
    double frame_count, frame_rate, loops_a_second;
    double low[3], high[3], pivot_low, pivot_high;
    double is_hdr, is_normalized, packs_normals, packs_scale, is_split;
    double used[2];      /* The share of a padded texture's width and height that holds data. */
    vxp_vat_clip *clips; /* A frame rate that is not recorded is 0. */
    uint32_t clip_count;
} vxp_sidecar;

/* One that records nothing. */
vxp_sidecar vxp_sidecar_empty(void);

/* Clips and their names go into the arena. The message does not name the file. */
vxp_result vxp_sidecar_parse(vxp_arena *arena, const uint8_t *text, size_t bytes, vxp_sidecar *sidecar,
                             vxp_error *error);

#endif
