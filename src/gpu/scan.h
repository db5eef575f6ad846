/* Exclusive prefix sums of 32-bit words: how kernels get slots that do not depend on the order of atomics. */
#ifndef VXP_GPU_SCAN_H
#define VXP_GPU_SCAN_H

#include "gpu/dispatch.h"

typedef struct vxp_scan {
    const vxp_kernel *stages[2];
    vxp_buffer sums;
} vxp_scan;

vxp_result vxp_scan_create(vxp_gpu *gpu, uint32_t max_count, vxp_scan *scan);
void vxp_scan_destroy(vxp_gpu *gpu, vxp_scan *scan);

/* In place. The total lands in values[count], so the buffer holds one word more than the count. */
void vxp_scan_run(vxp_gpu *gpu, const vxp_scan *scan, vxp_buffer values, uint32_t count);

/* The same for a count that only the GPU knows: the word at `offset` of `counts`, up to `max_count`. */
void vxp_scan_run_counted(vxp_gpu *gpu, const vxp_scan *scan, vxp_buffer values, uint32_t max_count, vxp_buffer counts,
                          size_t offset);

#endif
