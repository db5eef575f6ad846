/* Checks a host's camera and converts it to the form that kernels use. */
#ifndef VXP_BASE_CAMERA_H
#define VXP_BASE_CAMERA_H

#include "base/world_state.h"

#include "lib/camera_shared.h"

#include <voxphys/camera.h>

vxp_result vxp_camera_convert(vxp_world *world, const vxp_camera *camera, Camera *converted);
void vxp_camera_convert_unchecked(const vxp_camera *camera, Camera *converted);

/* Makes a pixel's ray pass through a point this far from its centre, where a multisampled target keeps a sample. */
void vxp_camera_shift_rays(Camera *camera, float x, float y);

#endif
