#include "base/stages.h"

#include "base/check.h"

vxp_stage vxp_stage_begin(const vxp_world *world, size_t offset, const char *name) {
    const vxp_world_desc *desc = &world->desc;
    if (desc->begin_stage != NULL) {
        desc->begin_stage(desc->user, name);
    }
    return (vxp_stage){offset, desc->read_clock != NULL ? desc->read_clock(desc->user) : 0.0};
}

void vxp_stage_end(vxp_world *world, vxp_stage stage) {
    const vxp_world_desc *desc = &world->desc;
    if (desc->read_clock != NULL) {
        float *milliseconds = (float *)((char *)&world->running_timings + stage.offset);
        *milliseconds += (float)(1000.0 * (desc->read_clock(desc->user) - stage.start));
    }
    if (desc->end_stage != NULL) {
        desc->end_stage(desc->user);
    }
}

void vxp_stages_next_frame(vxp_world *world) {
    world->cpu_timings = world->running_timings;
    world->running_timings = (vxp_cpu_timings){0};
}

vxp_result vxp_world_get_cpu_timings(vxp_world *world, vxp_cpu_timings *timings) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, timings);
    VXP_REQUIRE(world, world->desc.read_clock != NULL, "the world has no clock; create it with desc.read_clock set");
    *timings = world->cpu_timings;
    return VXP_OK;
}
