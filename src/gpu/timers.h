/* GPU time by pass, from timestamps that are read frames later. All of it does nothing unless the world profiles. */
#ifndef VXP_GPU_TIMERS_H
#define VXP_GPU_TIMERS_H

#include "gpu/gpu.h"

/* A pass is named by its member of vxp_timings: VXP_PASS(voxelize). */
#define VXP_PASS(member) offsetof(vxp_timings, member)

/* Spans do not nest. */
void vxp_timer_start(vxp_gpu *gpu, size_t pass);
void vxp_timer_stop(vxp_gpu *gpu);

/* Closes the frame, and collects the frames that have arrived. */
void vxp_timers_next_frame(vxp_gpu *gpu);

vxp_timings vxp_timers_latest(const vxp_gpu *gpu);

#endif
