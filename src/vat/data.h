/* Checking an animation, and packing it into the texture that shaders/vat/vat.glsl reads. */
#ifndef VXP_VAT_DATA_H
#define VXP_VAT_DATA_H

#include "gpu/texture.h"

#include <voxphys/vat.h>

#define VXP_MIN_FRAME_RATE 1.0e-3f
#define VXP_MAX_FRAME_RATE 1.0e6f

vxp_result vxp_vat_data_check(vxp_world *world, const vxp_vat_data *data);

/* Data with no clips has one all the same. */
uint32_t vxp_vat_clip_count(const vxp_vat_data *data);
vxp_vat_clip vxp_vat_clip_at(const vxp_vat_data *data, uint32_t index);

/* Whether any key leaves the normal to the mesh. */
bool vxp_vat_needs_mesh_normals(const vxp_vat_data *data);

/* Inside a guard. On failure the caller still destroys the texture. */
vxp_result vxp_vat_upload(vxp_world *world, const vxp_vat_data *data, vxp_texture *texture);

#endif
