/* The passes of a frame: their GPU times, from timestamps that are read frames later, and their debug groups. Each is
 * there only if the world's desc asks for it. */
#ifndef VXP_GPU_TIMERS_H
#define VXP_GPU_TIMERS_H

#include "gpu/gpu.h"

typedef struct vxp_pass {
    size_t offset;
    const char *name;
} vxp_pass;

/* A pass is named by its member of vxp_timings: VXP_PASS(voxelize). */
#define VXP_PASS(member) ((vxp_pass){offsetof(vxp_timings, member), "voxphys: " #member})

/* Spans do not nest. */
void vxp_timer_start(vxp_gpu *gpu, vxp_pass pass);
void vxp_timer_stop(vxp_gpu *gpu);

/* Closes the frame, and collects the frames that have arrived. */
void vxp_timers_next_frame(vxp_gpu *gpu);

vxp_timings vxp_timers_latest(const vxp_gpu *gpu);

#endif
