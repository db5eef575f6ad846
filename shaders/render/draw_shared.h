/* The interface between C and the drawing kernels.
 *
 * They share two images. A depth texel is the bits of the distance beyond the near plane, which sort as integers. A
 * colour texel is sRGB-encoded light in the shared-exponent format, so that glow can pass 1. */
#ifndef VXP_SHADERS_DRAW_SHARED_H
#define VXP_SHADERS_DRAW_SHARED_H

#include "field/grid_shared.h"
#include "lib/camera_shared.h"

/* Images; as textures, to the kernels that only read them. */
#define DRAW_DEPTH 0
#define DRAW_COLOR 1
/* Textures. */
#define DRAW_SHADOWS 2
#define DRAW_OFFSETS 3
#define DRAW_CELLS 4
#define DRAW_CASTERS 5
/* Buffers, after a pool's own. A set of voxels takes the place of the first stream. */
#define DRAW_LARGE 5

#define DRAW_TILE 8
#define NO_DEPTH 0x7F000000u
#define NO_COLOR 0xFFFFFFFFu
#define MAX_LARGE_CUBES 131072u
#define MAX_CUBE_PIXELS 128.0f

/* The buffer of cubes too large for compute is this, then three vectors each. */
SHARED_STRUCT(LargeHeader) {
    u32x4 draw;
    u32 wanted, pad0, pad1, pad2;
};

SHARED_STRUCT(DrawParams) {
    Camera camera; /* The sun's, while shadows are drawn. */
    Camera other;  /* The sun's; or while shadows are drawn, that of the host's casters. */
    f32x16 to_clip;
    f32x4 to_sun;       /* w: the shadow map's texel size, or 0 with no shadows. */
    f32x4 sun_color;    /* w: ambient occlusion. */
    f32x4 sky_color;    /* w: 1 to write linear light. */
    f32x4 ground_color; /* w: the largest cube for compute, in pixels. */
    f32x4 fog;          /* w: density. */
    f32x4 clock;
    i32x4 area; /* The pixels to cover: from xy up to zw. */
    Grid grid;  /* The terrain being drawn; for voxels, their pose. */
    i32 field_view;
    f32 field_slice;
    u32 is_unlit, has_casters;
    f32x4 glows[64]; /* By material. */
};

#endif
