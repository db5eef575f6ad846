/* The depth kernels' interface between C and GLSL.
 *
 * A view's surface texel is the bits of its depth, or of SKY_DEPTH, and a packed octahedral world normal. A tile has
 * three texels, one above the other, which bound the surfaces within DEPTH_TILE pixels of it: their least and greatest
 * depth, then the four numbers of a world plane that they all lie behind. */
#ifndef VXP_SHADERS_DEPTH_SHARED_H
#define VXP_SHADERS_DEPTH_SHARED_H

#include "lib/camera_shared.h"

/* Textures. */
#define DEPTH_SOURCE 0
#define DEPTH_NORMALS 1
/* Images. */
#define DEPTH_SURFACE 0
#define DEPTH_TILES 1

#define DEPTH_TILE 16
#define TILE_TEXELS 3
#define SKY_DEPTH 1.0e30f

SHARED_STRUCT(CaptureParams) {
    Camera camera;
    f32x4 normal_axes[3]; /* The world directions of the normal texture's x, y and z. */
    i32 encoding;         /* A vxp_normal_encoding. */
    i32 pad0, pad1, pad2;
};

#endif
