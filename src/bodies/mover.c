/* The mover against the whole world. */
#include "scene/mover/mover.h"

#include "base/check.h"

vxp_result vxp_world_step_mover(vxp_world *world, const vxp_mover_desc *desc, float seconds, uint64_t mask,
                                vxp_mover *mover) {
    vxp_mover_push push;
    VXP_RUN_QUERY(world, vxp_mover_step_in_scene, desc, seconds, mask, mover, &push);
}
