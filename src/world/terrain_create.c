#include "base/check.h"
#include "terrain/terrain.h"

vxp_result vxp_terrain_create(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain *terrain) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, terrain);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_make(world, desc, &state));
    terrain->id = state->id;
    return VXP_OK;
}
