/* Compiled programs. Objects fetch theirs when they are created, so that no tick compiles. */
#ifndef VXP_GPU_KERNEL_H
#define VXP_GPU_KERNEL_H

#include "gpu/gpu.h"

typedef struct vxp_kernel vxp_kernel;

/* The program for a file of shaders/, compiled once a world for each `defines` (whole "#define" lines, or ""). A
 * ".comp" file is a compute kernel; a ".draw" file is compiled twice, with VERTEX_STAGE and FRAGMENT_STAGE defined.
 * `path` is static text. */
vxp_result vxp_kernel_get(vxp_gpu *gpu, const char *path, const char *defines, const vxp_kernel **kernel);

typedef struct vxp_kernel_file {
    const char *path, *defines;
} vxp_kernel_file;

vxp_result vxp_kernel_get_all(vxp_gpu *gpu, const vxp_kernel_file *files, size_t count, const vxp_kernel **kernels);

/* Ordering starts a compile and does not wait for it, so that a driver can compile many kernels at once. Awaiting must
 * follow on every path, and passes a failed `result` on. The ordered kernels may be used only if it returns VXP_OK.
 * Getting a kernel is ordering and awaiting. */
vxp_result vxp_kernel_order(vxp_gpu *gpu, const char *path, const char *defines, const vxp_kernel **kernel);
vxp_result vxp_kernel_order_all(vxp_gpu *gpu, const vxp_kernel_file *files, size_t count, const vxp_kernel **kernels);
vxp_result vxp_kernel_await(vxp_gpu *gpu, vxp_result result);

/* Between these, awaiting returns at once, and a kernel is waited for only when it is first run. The second waits for
 * all the others. */
void vxp_kernel_begin_loading(vxp_gpu *gpu);
vxp_result vxp_kernel_end_loading(vxp_gpu *gpu);

/* A kernel that ends with the user's own GLSL, which errors number from line 1. It is not shared: destroy it. */
vxp_result vxp_kernel_create(vxp_gpu *gpu, const char *path, const char *defines, const char *user_code,
                             vxp_kernel **kernel);

/* Safe on NULL, outside a guard and after a lost context. */
void vxp_kernel_destroy(vxp_gpu *gpu, vxp_kernel *kernel);

#endif
