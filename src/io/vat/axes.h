/* Conversions between the axes of a VAT's textures and those of its mesh, which is right-handed with Y up. */
#ifndef VXP_IO_VAT_AXES_H
#define VXP_IO_VAT_AXES_H

#include "io/common.h"

typedef struct vat_box {
    double low[3], high[3];
} vat_box;

/* From the textures' axes to the mesh's, in place. A rotation's fourth value is left alone. */
void vxp_axes_vector(vxp_vat_axes axes, float vector[3]);
void vxp_axes_rotation(vxp_vat_axes axes, float rotation[4]);

/* The other way. */
void vxp_axes_vector_to_texture(vxp_vat_axes axes, float vector[3]);
void vxp_axes_rotation_to_texture(vxp_vat_axes axes, float rotation[4]);

vat_box vxp_axes_box(vxp_vat_axes axes, vat_box box, bool is_towards_mesh);

#endif
