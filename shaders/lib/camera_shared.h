/* A camera with all its conventions folded away. Pixels count from the viewport's corner, in the target's own rows, and
 * "depth" is the distance along the view axis. */
#ifndef VXP_SHADERS_CAMERA_SHARED_H
#define VXP_SHADERS_CAMERA_SHARED_H

#include "lib/shared.h"

SHARED_STRUCT(Camera) {
    f32x4 to_x, to_y, to_w; /* Rows that take a world point to its pixel (x / w, y / w). */
    f32x4 to_depth;
    /* The point of pixel (x, y) at a depth is origin + direction * depth, each being [0] + [1] x + [2] y. */
    f32x4 origin[3];
    f32x4 direction[3];
    f32x4 window; /* The depth buffer holds (x depth + y) / (z depth + w). */
    f32 width, height;
    f32 near_depth, far_depth;
    f32 pixels_per_unit; /* At w = 1. */
    f32 far_window;      /* 1, or 0 for reversed Z. */
    i32 x, y;            /* The viewport's corner. */
};

#endif
