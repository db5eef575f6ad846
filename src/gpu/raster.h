/* Drawing into the host's framebuffer, under state of our own. */
#ifndef VXP_GPU_RASTER_H
#define VXP_GPU_RASTER_H

#include "gpu/dispatch.h"

enum { VXP_MAX_ATTRIBUTES = 4, VXP_RASTER_SWITCHES = 32, VXP_DRAW_BUFFERS = 8 };

typedef struct vxp_raster_state {
    uint8_t switches[VXP_RASTER_SWITCHES], blends[VXP_DRAW_BUFFERS], scissor, depth_mask;
    uint8_t color_masks[VXP_DRAW_BUFFERS][4];
    float viewport[4];
    double depth_range[2];
    int32_t vertex_array, depth_function, cull_face, front_face, provoking_vertex, polygon_modes[2];
    int32_t clip_origin, clip_depth;
} vxp_raster_state;

typedef struct vxp_raster {
    uint32_t vertex_array, attribute_buffers[VXP_MAX_ATTRIBUTES];
    vxp_raster_state saved, ours;
} vxp_raster;

typedef struct vxp_raster_desc {
    int32_t x, y, width, height;
    bool is_depth_reversed;
    bool is_clip_zero_to_one;    /* Only where the limits have clip control. */
    bool is_mirrored;            /* Front faces are clockwise. */
    bool is_linear;              /* An sRGB target encodes what we write. */
    int32_t extra_color_buffers; /* Draw buffers to write after the first. */
} vxp_raster_desc;

/* Integer attributes, one value an instance. */
typedef struct vxp_attribute {
    vxp_buffer buffer;
    size_t offset;
    int32_t stride, words;
} vxp_attribute;

void vxp_raster_create(vxp_gpu *gpu, vxp_raster *raster);
void vxp_raster_destroy(vxp_gpu *gpu, vxp_raster *raster);

/* Refuses a bound draw framebuffer that cannot be drawn into. */
vxp_result vxp_raster_check_target(vxp_gpu *gpu);

/* The draws go between these two, within a guard. */
void vxp_raster_begin(vxp_gpu *gpu, vxp_raster *raster, vxp_raster_desc desc);
void vxp_raster_end(vxp_gpu *gpu, const vxp_raster *raster);

/* They stay from draw to draw, and keep their buffers alive until NULL takes them away. A buffer that is already at an
 * attribute keeps its layout there. */
void vxp_raster_set_attributes(vxp_gpu *gpu, vxp_raster *raster, const vxp_attribute attributes[VXP_MAX_ATTRIBUTES]);

/* Instanced triangle strips, back faces culled, with the arguments at `offset`. */
void vxp_raster_strips(vxp_gpu *gpu, const vxp_dispatch *draw, vxp_buffer arguments, size_t offset);

/* The same for colours that are multiplied by their alpha, blended with no depth test. It is the last draw. */
void vxp_raster_blend_strips(vxp_gpu *gpu, vxp_raster *raster, const vxp_dispatch *draw, vxp_buffer arguments,
                             size_t offset);

/* One triangle, whichever way it faces. It comes after any strips. */
void vxp_raster_cover(vxp_gpu *gpu, vxp_raster *raster, const vxp_dispatch *draw);

#endif
