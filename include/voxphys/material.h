/* Materials: what cells and debris are made of. A world has 255 of them, numbered from 1. */
#ifndef VOXPHYS_MATERIAL_H
#define VOXPHYS_MATERIAL_H

#include "base.h"

/* A hardness that no edit's power reaches. */
#define VXP_INDESTRUCTIBLE 255

typedef struct vxp_material_desc {
    uint32_t cookie;
    uint8_t hardness;  /* An edit removes the cell if its power is at least this. Default 0. */
    float density;     /* Mass per cubic unit, for loose pieces. Default 1000. */
    float friction;    /* Multiplies the friction of what touches it. 0 to 100; default 1. */
    float restitution; /* Multiplies the restitution of what hits it. 0 to 100; default 1. */
    float glow;        /* Light given off when drawn, as a multiple of the colour. 0 to 100; default 0. */
    bool anchor;       /* Holds up the cells that are joined to it. Default false. */
} vxp_material_desc;

VXP_API vxp_material_desc vxp_material_desc_default(void);

/* `material` is 1 to 255. Every material starts with the defaults. */
VXP_API vxp_result vxp_material_set(vxp_world *world, uint32_t material, const vxp_material_desc *desc);
VXP_API vxp_result vxp_material_get(vxp_world *world, uint32_t material, vxp_material_desc *desc);

#endif
