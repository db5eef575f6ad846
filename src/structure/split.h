/* Makes terrains of a plan's islands, for VXP_LOOSE_SPLIT and VXP_LOOSE_FALL. They are listed in `plan->pieces`. */
#ifndef VXP_STRUCTURE_SPLIT_H
#define VXP_STRUCTURE_SPLIT_H

#include "terrain/edit/plan.h"

static inline bool vxp_terrain_splits(const vxp_terrain_state *terrain) {
    return terrain->desc.loose == VXP_LOOSE_SPLIT || terrain->desc.loose == VXP_LOOSE_FALL;
}

/* Makes the terrains, outside the scene. Unless the plan is committed, vxp_split_undo() must follow, even on failure.
 */
vxp_result vxp_split_prepare(vxp_plan *plan);
void vxp_split_undo(vxp_plan *plan);

/* After the commit: puts one of the parent's new pieces into the scene, which has room for it, where its cells were. */
vxp_terrain_state *vxp_split_enter(vxp_world *world, const vxp_terrain_state *parent, const vxp_piece *piece);

#endif
