/* Gets the depth of a host's framebuffer into a texture, since a renderbuffer or a window cannot be sampled. */
#ifndef VXP_GPU_DEPTH_COPY_H
#define VXP_GPU_DEPTH_COPY_H

#include "gpu/texture.h"

typedef struct vxp_depth_copy {
    uint32_t framebuffer;
    vxp_texture texture;
    uint32_t gl_format;
    int32_t samples;
    size_t bytes;
} vxp_depth_copy;

/* Blits the region's depth to the same place in `copy->texture`, which is remade if it does not match the source. */
vxp_result vxp_depth_copy_take(vxp_gpu *gpu, vxp_depth_copy *copy, uint32_t framebuffer, vxp_region region);

/* Where in a pixel, from 0 to 1, a multisampled depth texture keeps its first sample. */
void vxp_depth_copy_locate_sample(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_texture texture, float position[2]);

void vxp_depth_copy_destroy(vxp_gpu *gpu, vxp_depth_copy *copy);

#endif
