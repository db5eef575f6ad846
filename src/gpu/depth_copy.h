/* Gets the depth of a host's framebuffer into a texture, since a renderbuffer or a window cannot be sampled. */
#ifndef VXP_GPU_DEPTH_COPY_H
#define VXP_GPU_DEPTH_COPY_H

#include "gpu/dispatch.h"

typedef struct vxp_depth_copy {
    uint32_t framebuffer;
    vxp_texture texture;
    uint32_t gl_format;
    int32_t samples;
    size_t bytes;
    /* A blit of this format and this many samples has been seen to arrive, from a framebuffer object and from a window.
     */
    bool is_proven[2];
    const vxp_kernel *read_single, *read_multisample;
    vxp_buffer texel;
} vxp_depth_copy;

/* For a zeroed copy. vxp_depth_copy_destroy() undoes even a part of it. */
vxp_result vxp_depth_copy_create(vxp_gpu *gpu, vxp_depth_copy *copy);

/* Blits the region's depth to the same place in `copy->texture`, which is remade if it does not match the source.
 * The first blit of each format waits for the GPU, to see whether it worked. */
vxp_result vxp_depth_copy_take(vxp_gpu *gpu, vxp_depth_copy *copy, uint32_t framebuffer, vxp_region region);

/* The same for the bound draw framebuffer, which is complete, in two steps. The first does all that can fail, and finds
 * whether there is a depth buffer. If there is, the second copies it. */
vxp_result vxp_depth_copy_prepare_target(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_region region, bool *has_depth);
void vxp_depth_copy_take_target(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_region region);

/* Where in a pixel, from 0 to 1, a multisampled depth texture keeps its first sample. */
void vxp_depth_copy_locate_sample(vxp_gpu *gpu, vxp_depth_copy *copy, vxp_texture texture, float position[2]);

/* Gets the kernels, so that a later creation need not wait for them. */
vxp_result vxp_depth_copy_compile(vxp_gpu *gpu);

void vxp_depth_copy_destroy(vxp_gpu *gpu, vxp_depth_copy *copy);

#endif
