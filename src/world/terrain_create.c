#include "base/check.h"
#include "field/field.h"

vxp_result vxp_terrain_create(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain *terrain) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, terrain);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_make(world, desc, &state));
    const vxp_result result = vxp_gpu_is_usable(world) ? vxp_field_attach(world, state) : VXP_OK;
    return vxp_object_keep(world, &vxp_terrain_kind, state->id, result, &terrain->id);
}
