/* The stages of the CPU's work, for the host's profiler and for vxp_world_get_cpu_timings(). */
#ifndef VXP_BASE_STAGES_H
#define VXP_BASE_STAGES_H

#include "base/world_state.h"

typedef struct vxp_stage {
    size_t offset;
    double start;
} vxp_stage;

/* A stage is named by its member of vxp_cpu_timings. Stages may nest, but not within themselves. Only the world's own
 * thread may begin one. */
#define VXP_STAGE_BEGIN(world, member) vxp_stage_begin(world, offsetof(vxp_cpu_timings, member), "voxphys: " #member)

vxp_stage vxp_stage_begin(const vxp_world *world, size_t offset, const char *name);
void vxp_stage_end(vxp_world *world, vxp_stage stage);

/* Publishes the times that have been added up since the last call. */
void vxp_stages_next_frame(vxp_world *world);

#endif
