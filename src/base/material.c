#include "base/material.h"

#include "base/check.h"

vxp_material_desc vxp_material_desc_default(void) {
    return (vxp_material_desc){.cookie = VXP_COOKIE, .density = 1000.0f, .friction = 1.0f, .restitution = 1.0f};
}

vxp_result vxp_material_check(vxp_world *world, const vxp_material_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_material_desc);
    VXP_TRY(vxp_check_float(world, "desc.density", desc->density, 1.0e-9f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.friction", desc->friction, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.restitution", desc->restitution, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.glow", desc->glow, 0.0f, 100.0f));
    return VXP_OK;
}

vxp_result vxp_material_set(vxp_world *world, uint32_t material, const vxp_material_desc *desc) {
    VXP_ENTER(world);
    VXP_TRY(vxp_check_int(world, "material", material, 1, VXP_MATERIAL_COUNT - 1));
    VXP_TRY(vxp_material_check(world, desc));
    world->materials[material] = *desc;
    world->material_revision++;
    world->after_change(world);
    return VXP_OK;
}

vxp_result vxp_material_get(vxp_world *world, uint32_t material, vxp_material_desc *desc) {
    VXP_ENTER(world);
    VXP_TRY(vxp_check_int(world, "material", material, 1, VXP_MATERIAL_COUNT - 1));
    VXP_REQUIRE_POINTER(world, desc);
    *desc = world->materials[material];
    return VXP_OK;
}
