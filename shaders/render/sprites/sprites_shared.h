/* The interface between C and the kernels that draw sprites.
 *
 *   project    lists the sprites in view, by slot, and adds all sprites to a grid of optical density
 *   light      gives each its two colours and its sort key
 *   sort       orders them from near to far, keeping the order of equal keys
 *   strips     gives each row and each column of tiles a bit for every sprite, in that order
 *   blend      finds a tile's sprites in the bits that its row and its column share, and blends them
 *   composite  lays the result over the host's picture
 *
 * There is no list for a tile, so none can overflow, and no step depends on the order of atomics. */
#ifndef VXP_SHADERS_SPRITES_SHARED_H
#define VXP_SHADERS_SPRITES_SHARED_H

#include "lib/camera_shared.h"

/* Buffers. The projection has a pool's streams and its control buffer at the first five. */
#define SPRITE_HEADER 0
#define SPRITE_KEYS 1
#define SPRITE_SORTED_KEYS 2
#define SPRITE_COUNTS 5
#define SPRITE_RECORDS 6
#define SPRITE_DENSITY 7

/* Textures. The host's take the units from 0. */
#define SPRITE_HOST_TEXTURES 8
#define SPRITE_PUFFS 8
#define SPRITE_STRIPS 9
#define SPRITE_SCENE_DEPTH 10
#define SPRITE_SCENE_SAMPLES 11
#define SPRITE_LAYER 12
/* The image that a kernel writes. */
#define SPRITE_TARGET 0

#define SPRITE_GROUP 256u
#define SPRITE_TILE 32 /* Pixels. A tile is one group, with a thread for each quad of 2 by 2 pixels. */
#define SORT_KEY_BITS 24
#define SORT_DIGIT_BITS 8

/* A strip's texel has the bits of 128 sprites. Each thread of a tile reads a run of texels, and the texels that all
 * threads read together lie in one block of this size. */
#define STRIP_TEXEL_SPRITES 128u
#define STRIP_BLOCK_WIDTH 32u
#define STRIP_BLOCK_HEIGHT 8u

/* Of its radius. A 2D sprite lies in the plane of its terrain, so its edge against the scene is sharp. */
#define SPRITE_SHARP_EDGE 1.0e-3f

#define DENSITY_CELLS 524288u

/* The built-in cloud shapes: a grid of square pictures. */
#define PUFF_COLUMNS 4
#define PUFF_ROWS 2
#define PUFF_TEXELS 128
#define PUFF_GROUP_SIDE 8

#define SCENE_WITHOUT_DEPTH 0u
#define SCENE_WITH_DEPTH 1u
#define SCENE_WITH_SAMPLES 2u

/* Sprite.look.x, with the billow as a unorm8 in the top byte. */
#define SPRITE_IMAGE_MASK 15u /* The host's texture plus 1, or 0. */
#define SPRITE_IS_ADDITIVE 16u
#define SPRITE_IS_2D 32u
#define SPRITE_PUFF_SHIFT 6        /* Three bits. */
#define SPRITE_COLUMNS_SHIFT 9     /* Six bits: the flipbook's columns less 1. */
#define SPRITE_ROWS_SHIFT 15       /* The same for its rows. */
#define SPRITE_IS_COARSE 0x200000u /* Its shape is looked up once for a quad. */

SHARED_STRUCT(Sprite) {
    /* Its centre in pixels; the depth from which the scene starts to show it; 1 / the depth over which it does. */
    f32x4 place;
    f32x4 axes; /* Two rows, from a pixel's offset to the sprite's own plane, in which it spans -1 to 1. */
    /* Half floats. x and y: its colour on the lit side, and its opacity. z and w: its colour on the other side, and the
     * way to the light in its own plane as two snorm8. Before lighting, z is its glow and w its centre's depth, both as
     * floats. */
    u32x4 colors;
    u32x4 look; /* The fields above; its frame as a float; its first tile and its last, as two 16-bit numbers each. */
};

/* The first three are dispatch arguments with a count in w. */
SHARED_STRUCT(SpriteHeader) {
    u32x4 sprites;
    u32x4 strip_texels;
    u32x4 tiles;
    u32x4 draw;
    i32x4 box; /* The tiles that have sprites: from xy up to and including zw. */
    u32 digit_counts;
    f32 cells_per_unit; /* For the lighting kernel, whose parameters are the draw's. */
    u32 longest_lead;   /* As a float: the most by which the depth in a sprite's `place` is less than its centre's. */
    u32 pad0;
};

SHARED_STRUCT(SpriteParams) {
    Camera camera;
    f32x4 clock;
    f32x4 fog;            /* Its colour and its density. */
    f32 scale_x, scale_y; /* Pixels for a unit to the right and a unit upwards, at w = 1. */
    f32 cells_per_unit;   /* Of the density grid; 0 for none. */
    u32 capacity;
    u32 first_chunk, chunk_count; /* A pool's share of the counts. */
    u32 is_2d;
    u32 is_writing; /* A kernel that runs twice counts the first time, and writes the second. */
    u32 shift;      /* Of the digit to sort by. */
    u32 tile_columns, scene, is_linear_output;
    u32 given_images, srgb_images; /* A bit for each of the host's textures, from bit 1. */
    u32 pad0, pad1;
};

#endif
