/* Materials: what cells and debris are made of. A world has 255 of them, numbered from 1. */
#ifndef VOXPHYS_MATERIAL_H
#define VOXPHYS_MATERIAL_H

#include "base.h"

/* No edit can carve or paint a material with this hardness. */
#define VXP_INDESTRUCTIBLE 255
/* No load can break a material with this strength. */
#define VXP_UNBREAKABLE 1.0e30f

typedef struct vxp_material_desc {
    uint32_t cookie;
    uint8_t hardness;  /* An edit removes the cell if its power is at least this. Default 0. */
    float density;     /* Mass per cubic unit, for pieces, bodies and stress. Default 1000. */
    float friction;    /* Multiplies the friction of what touches it. 0 to 100; default 1. */
    float restitution; /* Multiplies the restitution of what hits it. 0 to 100; default 1. */
    float glow;        /* The emitted light, as a multiple of the colour. 0 to 100; default 0. */
    bool anchor;       /* Holds up the cells that are connected to it. Default false. */
    /* The stress at which the material cracks when it is pulled, pressed or sheared (see damage.h). Pascals, from 0 to
     * VXP_UNBREAKABLE, which is the default. */
    float tensile_strength, compressive_strength, shear_strength;
    /* The width, in world units, of the chunks that blasts and impacts break from it. It is kept between 4 and 64
     * cells. With the default, 0, the material is not brittle: it gets craters, but no chunks. */
    float fragment_size;
} vxp_material_desc;

typedef enum vxp_material_preset {
    VXP_MATERIAL_WOOD = 0,
    VXP_MATERIAL_BRICK = 1,
    VXP_MATERIAL_CONCRETE = 2,
    VXP_MATERIAL_STEEL = 3,
    VXP_MATERIAL_GLASS = 4,
    VXP_MATERIAL_SOIL = 5
} vxp_material_preset;

VXP_API vxp_material_desc vxp_material_desc_default(void);

/* Returns a breakable material that is tuned for cells of 0.1 m. For an unknown preset, it returns a desc that is
 * rejected. */
VXP_API vxp_material_desc vxp_material_desc_preset(vxp_material_preset preset);

/* `material` is 1 to 255. Every material starts with the defaults. */
VXP_API vxp_result vxp_material_set(vxp_world *world, uint32_t material, const vxp_material_desc *desc);
VXP_API vxp_result vxp_material_get(vxp_world *world, uint32_t material, vxp_material_desc *desc);

#endif
