#include "base/material.h"

#include "base/check.h"

vxp_material_desc vxp_material_desc_default(void) {
    return (vxp_material_desc){.cookie = VXP_COOKIE,
                               .density = 1000.0f,
                               .friction = 1.0f,
                               .restitution = 1.0f,
                               .tensile_strength = VXP_UNBREAKABLE,
                               .compressive_strength = VXP_UNBREAKABLE,
                               .shear_strength = VXP_UNBREAKABLE};
}

/* The densities are real. The strengths are a fraction of the real ones, because walls and beams of 0.1 m cells are
 * far thicker than real ones, and a player expects a building to fall once much of its base has gone. */
vxp_material_desc vxp_material_desc_preset(vxp_material_preset preset) {
    static const struct {
        uint8_t hardness;
        float density, friction, restitution, tensile, compressive, shear, fragment_size;
    } presets[] = {[VXP_MATERIAL_WOOD] = {40, 600.0f, 0.9f, 1.5f, 3.0e6f, 4.0e6f, 1.2e6f, 1.0f},
                   [VXP_MATERIAL_BRICK] = {80, 1900.0f, 1.1f, 0.5f, 0.35e6f, 2.5e6f, 0.35e6f, 0.7f},
                   [VXP_MATERIAL_CONCRETE] = {120, 2400.0f, 1.1f, 0.5f, 2.0e6f, 8.0e6f, 1.4e6f, 1.0f},
                   [VXP_MATERIAL_STEEL] = {200, 7800.0f, 0.8f, 1.5f, 40.0e6f, 40.0e6f, 25.0e6f, 0.0f},
                   [VXP_MATERIAL_GLASS] = {10, 2500.0f, 0.6f, 1.0f, 0.5e6f, 1.0e6f, 0.05e6f, 0.4f},
                   [VXP_MATERIAL_SOIL] = {20, 1600.0f, 1.2f, 0.1f, 0.03e6f, 1.0e6f, 0.05e6f, 0.0f}};
    if ((size_t)preset >= VXP_COUNT_OF(presets)) {
        return (vxp_material_desc){0};
    }
    vxp_material_desc desc = vxp_material_desc_default();
    desc.hardness = presets[preset].hardness;
    desc.density = presets[preset].density;
    desc.friction = presets[preset].friction;
    desc.restitution = presets[preset].restitution;
    desc.tensile_strength = presets[preset].tensile;
    desc.compressive_strength = presets[preset].compressive;
    desc.shear_strength = presets[preset].shear;
    desc.fragment_size = presets[preset].fragment_size;
    return desc;
}

vxp_result vxp_material_check(vxp_world *world, const vxp_material_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_material_desc);
    VXP_TRY(vxp_check_float(world, "desc.density", desc->density, 1.0e-9f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.friction", desc->friction, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.restitution", desc->restitution, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.glow", desc->glow, 0.0f, 100.0f));
    VXP_TRY(vxp_check_float(world, "desc.tensile_strength", desc->tensile_strength, 0.0f, VXP_UNBREAKABLE));
    VXP_TRY(vxp_check_float(world, "desc.compressive_strength", desc->compressive_strength, 0.0f, VXP_UNBREAKABLE));
    VXP_TRY(vxp_check_float(world, "desc.shear_strength", desc->shear_strength, 0.0f, VXP_UNBREAKABLE));
    return vxp_check_float(world, "desc.fragment_size", desc->fragment_size, 0.0f, VXP_MAX_MAGNITUDE);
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
