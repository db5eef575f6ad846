#ifndef VXP_BASE_MATERIAL_H
#define VXP_BASE_MATERIAL_H

#include "base/maths.h"
#include "base/world_state.h"

vxp_result vxp_material_check(vxp_world *world, const vxp_material_desc *desc);

typedef struct vxp_strengths {
    float tensile, compressive, shear;
} vxp_strengths;

/* In pascals. None is zero, so that a load can be divided by it. */
static inline vxp_strengths vxp_material_strengths(const vxp_material_desc *material) {
    const float least = material->hardness == VXP_INDESTRUCTIBLE ? VXP_UNBREAKABLE : 1.0e-3f;
    return (vxp_strengths){VXP_MAX(material->tensile_strength, least), VXP_MAX(material->compressive_strength, least),
                           VXP_MAX(material->shear_strength, least)};
}

static inline float vxp_least_strength(const vxp_material_desc *material) {
    const vxp_strengths strengths = vxp_material_strengths(material);
    return VXP_MIN(VXP_MIN(strengths.tensile, strengths.compressive), strengths.shear);
}

#endif
