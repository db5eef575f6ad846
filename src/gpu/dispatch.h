/* Running a kernel. Each run sees all that earlier ones wrote. */
#ifndef VXP_GPU_DISPATCH_H
#define VXP_GPU_DISPATCH_H

#include "gpu/buffer.h"
#include "gpu/kernel.h"
#include "gpu/texture.h"

#include "lib/shared.h"

/* GL 4.3's guarantees. A kernel may use 8 buffers and images together, and 16 KiB in a uniform block. */
enum { VXP_MAX_BUFFERS = 8, VXP_MAX_IMAGES = 8, VXP_MAX_TEXTURES = 16, VXP_MAX_PARAMS_BYTES = 16384 };

/* A dispatch names every input of its kernel, by binding number, and inherits nothing from the one before. Only a
 * texture that the run does not read may be left out. Builds with VXP_VALIDATE check this. */
typedef struct vxp_dispatch {
    const vxp_kernel *kernel;
    const void *params; /* The block at PARAMS_BINDING. */
    size_t params_size;
    vxp_buffer table; /* The block at TABLE_BINDING. */
    vxp_buffer buffers[VXP_MAX_BUFFERS];
    vxp_texture textures[VXP_MAX_TEXTURES];
    vxp_texture images[VXP_MAX_IMAGES];
} vxp_dispatch;

/* For a vxp_dispatch's initializer. */
#define VXP_PARAMS(value) .params = &(value), .params_size = sizeof(value)

/* Any number of groups, folded as GROUP_INDEX and THREAD_INDEX expect. None is fine. */
void vxp_run(vxp_gpu *gpu, const vxp_dispatch *dispatch, uint32_t groups);

/* At most 65,535 groups an axis. */
void vxp_run_grid(vxp_gpu *gpu, const vxp_dispatch *dispatch, uint32_t x, uint32_t y, uint32_t z);

/* With the group counts that a kernel left at `offset`. */
void vxp_run_indirect(vxp_gpu *gpu, const vxp_dispatch *dispatch, vxp_buffer arguments, size_t offset);

/* Sets every word of a buffer of ours. On NVIDIA this is a hundred times as fast as vxp_buffer_fill(). */
void vxp_run_fill(vxp_gpu *gpu, vxp_buffer buffer, uint32_t word);

static inline f32x4 vxp_f32x4(vxp_vec3 xyz, float w) {
    return (f32x4){xyz.x, xyz.y, xyz.z, w};
}

static inline i32x4 vxp_i32x4(vxp_ivec3 xyz, int32_t w) {
    return (i32x4){xyz.x, xyz.y, xyz.z, w};
}

static inline f32x4 vxp_quat_f32x4(vxp_quat q) {
    return (f32x4){q.x, q.y, q.z, q.w};
}

#endif
