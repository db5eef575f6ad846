/* The interface between C and the drawing kernels.
 *
 * They share two images. A depth texel is the bits of the distance beyond the near plane, which sort as integers. A
 * colour texel is sRGB-encoded light in the shared-exponent format, so that glow can pass 1.
 *
 * A renderer with lights or a G-buffer first fills a third image with each pixel's surface, which surface.glsl packs.
 * Until the surfaces are lit, a colour texel holds the number of the cube that has won the pixel, or NO_CUBE. */
#ifndef VXP_SHADERS_DRAW_SHARED_H
#define VXP_SHADERS_DRAW_SHARED_H

#include "lib/camera_shared.h"

/* Images; as textures, to the kernels that only read them. */
#define DRAW_DEPTH 0
#define DRAW_COLOR 1
/* Images. */
#define DRAW_SURFACES 2
#define DRAW_IDENTITIES 3  /* For a G-buffer. */
#define DRAW_LIGHT_IMAGE 3 /* For 2D lights. */
#define DRAW_TILES_IMAGE 4
/* Textures. */
#define DRAW_SHADOWS 2
#define DRAW_OFFSETS 3
#define DRAW_CASTERS 4
#define DRAW_TILES 5 /* The greatest depth of each tile; see hidden.glsl. */
#define DRAW_EARLIER_TILES 6
#define DRAW_LIGHTS 12
#define DRAW_LIGHT_MAPS 13
#define DRAW_TERRAIN_SHADOWS 14
#define DRAW_NEAR_SHADOWS 15
#define DRAW_SURFACE_TEXTURE 12 /* A renderer with a G-buffer has no lights. */
#define DRAW_IDENTITY_TEXTURE 13
/* Buffers, after a pool's own. A set of voxels takes the place of the first stream. */
#define DRAW_LARGE 5
#define DRAW_STRESS 6

/* The buffer of the stress view is a count of areas of 8x8x8 blocks, and then this many words for each: its instance,
 * its place as x | y << 8 | z << 16, and a byte for each block. They are sorted by the first two. */
#define STRESS_AREA_WORDS 130u

#define DRAW_TILE 8
#define NO_DEPTH 0x7F000000u
#define NO_COLOR 0xFFFFFFFFu
#define NO_CUBE 0xFFFFFFFEu
#define MAX_LARGE_CUBES 131072u
#define MAX_CUBE_PIXELS 128.0f
#define POSTPONED_WORDS 2048u

/* The kept shadow map is drawn again by patches, of which it has this many a side: one for each bit of a vector. */
#define SHADOW_PATCHES 128

/* The buffer of cubes too large for compute is this, then three vectors each, or four for a G-buffer. */
SHARED_STRUCT(LargeHeader) {
    u32x4 draw;
    u32 wanted, pad0, pad1, pad2;
    /* A bit for each group that has left a cube to the second round. Groups share bits. */
    u32 postponed[POSTPONED_WORDS];
};

SHARED_STRUCT(DrawParams) {
    Camera camera; /* The sun's, while shadows are drawn. */
    Camera other;  /* The sun's; or while shadows are drawn, that of the host's casters. */
    f32x16 to_clip;
    f32x4 to_sun, sun_color, sky_color, ground_color, fog_color; /* Only x, y and z are used. */
    f32x4 clock;
    i32x4 area;       /* The pixels to cover: from xy up to zw. */
    f32 shadow_texel; /* In world units, or 0 with no shadows. */
    f32 occlusion, fog_density;
    f32 compute_pixels; /* Larger cubes are instanced. */
    u32 is_linear_output, is_unlit, has_casters;
    i32 patch_texels;
    u32 root, mask_low, mask_high; /* The scene's tree, and the layers to draw. */
    i32 field_view;
    /* The set of voxels, or the field in a debug view, that is being drawn. */
    f32x4 object_position, object_rotation;
    f32x4 field_packing;
    f32 field_cell_size, field_slice, pad0, pad1;
    /* Lights. lights_shared.h explains the slabs. */
    f32x4 slab_origin, slabs_per_unit;
    u32x4 caster_mask; /* In xy, the layers that block lights. */
    i32 light_count, shadowed_lights;
    u32 lights_are_2d;
    /* Sharp shadows from the sun. */
    f32 sharp_distance;
    f32x4 near_window; /* A texel of the near map is (that of the wide map - xy) * z. Without a near map z is 0. */
    u32 has_debris_shadows, is_near_map;
    /* The cubes that are being drawn have the numbers from first_cube on. */
    u32 first_cube, cube_count;
    /* The G-buffer. */
    f32x16 earlier_to_clip, to_normal_space;
    u32x4 object_handle; /* In xy, the id of the pool or the set of voxels that is being drawn. */
    f32 frame_ticks;     /* The time since the previous frame. */
    i32 normal_encoding;
    u32 is_second_round, pad2;
    f32x4 glows[64]; /* By material. */
};

#endif
