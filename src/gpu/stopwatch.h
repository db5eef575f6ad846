/* The GPU time between two points, which is polled and never waited for. */
#ifndef VXP_GPU_STOPWATCH_H
#define VXP_GPU_STOPWATCH_H

#include "gpu/gpu.h"

/* All zeros is ready for use. */
typedef struct vxp_stopwatch {
    uint32_t queries[2];
} vxp_stopwatch;

void vxp_stopwatch_start(vxp_gpu *gpu, vxp_stopwatch *watch);
void vxp_stopwatch_stop(vxp_gpu *gpu, const vxp_stopwatch *watch);

/* For a watch that has been stopped. False until the GPU has got that far. */
bool vxp_stopwatch_poll(vxp_gpu *gpu, const vxp_stopwatch *watch, double *seconds);

void vxp_stopwatch_destroy(vxp_gpu *gpu, vxp_stopwatch *watch);

#endif
