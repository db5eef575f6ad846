/* The world's GL context, and the guard that keeps the host's state safe. Only this folder calls GL. */
#ifndef VXP_GPU_GPU_H
#define VXP_GPU_GPU_H

#include "base/world_state.h"

typedef struct vxp_gpu vxp_gpu;

typedef struct vxp_gpu_limits {
    size_t block_bytes; /* The largest storage block. */
    int32_t texture_side, texture_layers;
    bool clip_control;
} vxp_gpu_limits;

vxp_result vxp_gpu_create(vxp_world *world);
void vxp_gpu_destroy(vxp_world *world);

/* Whether the world has a context that is not lost. */
bool vxp_gpu_is_usable(const vxp_world *world);

/* The same as a result, with a message. */
vxp_result vxp_gpu_require(vxp_world *world);

void vxp_gpu_mark_lost(vxp_gpu *gpu);

/* Asks a robust context whether it was reset, and marks it lost if so. */
void vxp_gpu_detect_reset(vxp_gpu *gpu);

const vxp_gpu_limits *vxp_gpu_get_limits(const vxp_gpu *gpu);
size_t vxp_gpu_bytes(const vxp_gpu *gpu);

/* Everything else in this folder, but for the destroy functions, is called between these two. They nest. The outermost
 * end restores the host's state and makes our writes visible to any use. */
void vxp_gpu_begin(vxp_gpu *gpu);
void vxp_gpu_end(vxp_gpu *gpu);

/* Before kernels read a buffer or texture of the host's, however the host wrote it. */
void vxp_gpu_await_host_writes(vxp_gpu *gpu);

#endif
