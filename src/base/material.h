#ifndef VXP_BASE_MATERIAL_H
#define VXP_BASE_MATERIAL_H

#include "base/world_state.h"

vxp_result vxp_material_check(vxp_world *world, const vxp_material_desc *desc);

#endif
