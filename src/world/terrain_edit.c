/* The edits that can throw debris. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit.h"

static vxp_result apply(vxp_world *world, vxp_terrain_state *terrain, const vxp_edit *edit,
                        const vxp_launch_desc *debris, vxp_edit_report *report) {
    (void)debris;
    return vxp_edit_apply(world, terrain, edit, NULL, report);
}

vxp_result vxp_terrain_edit(vxp_world *world, vxp_terrain terrain, const vxp_edit_desc *desc,
                            const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_from_desc(world, state, desc, &edit));
    return apply(world, state, &edit, debris, report);
}

vxp_result vxp_terrain_explode(vxp_world *world, vxp_terrain terrain, const vxp_explosion_desc *desc,
                               const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_from_explosion(world, state, desc, &edit));
    return apply(world, state, &edit, debris, report);
}

vxp_result vxp_terrain_replay(vxp_world *world, vxp_terrain terrain, const void *bytes, size_t size,
                              const vxp_launch_desc *debris, vxp_edit_report *report) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    vxp_edit edit;
    VXP_TRY(vxp_edit_decode(world, state, bytes, size, &edit));
    const vxp_result result = apply(world, state, &edit, debris, report);
    vxp_release(world, edit.owned);
    return result;
}
