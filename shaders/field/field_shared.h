/* The field kernels' interface between C and GLSL.
 *
 * A texel has "solid" in bit 0, then the signed offset along x, y and z in as many bits as the field's reach needs. */
#ifndef VXP_SHADERS_FIELD_SHARED_H
#define VXP_SHADERS_FIELD_SHARED_H

#include "lib/shared.h"

/* Buffers. */
#define FIELD_INPUT 0
#define FIELD_OUTPUT 1
/* Textures and images. */
#define FIELD_OFFSETS 0
#define FIELD_OCCUPANCY 1
#define FIELD_SOURCE 2

/* The exact search: its reach, and the tile that one group fills. */
#define NEAR_REACH_2D 32
#define NEAR_TILE_2D_X 32
#define NEAR_TILE_2D_Y 32
#define NEAR_REACH_3D 8
#define NEAR_TILE_3D_X 8
#define NEAR_TILE_3D_YZ 16

/* The jump flood runs on one node for each block of this many cells a side. */
#define NODE_SPACING 4
#define FIELD_GROUP 256u

/* A brick of a terrain, on its way to the occupancy bits. Its origin is in the field's cells, and may lie outside. */
SHARED_STRUCT(FieldBrick) {
    i32x4 origin;
    u32 solid[16];
};

SHARED_STRUCT(FieldParams) {
    i32x4 size;       /* Cells. */
    i32x4 bits;       /* Of each offset. */
    i32x4 tiles;      /* Tiles along each axis. */
    i32x4 first_node; /* The flooded box of nodes. */
    i32x4 nodes;
    i32x4 first_block; /* The box of blocks that takes the flood's result. */
    i32x4 blocks;
    i32 exact_squared; /* Squared offsets up to this are the exact search's. */
    i32 reach_squared; /* The field's reach. */
    i32 node_squared;  /* The nodes' reach, a little longer. */
    i32 jump;          /* In nodes; 0 starts the flood. */
    u32 count;         /* Tiles, bricks or points. */
    u32 channel;
    f32 threshold;
    u32 flip_y;
    u32 has_tile_list; /* FIELD_INPUT lists the tiles to fill. */
    u32 pad0, pad1, pad2;
};

SHARED_STRUCT(SampleParams) {
    f32x4 packing;
    f32x4 position, rotation;
    i32x4 first, size; /* The box of cells to read; for points, `size` is the field's. */
    i32 count, done;   /* Cells or points in this run, and cells in earlier ones. */
    f32 cell_size, pad0;
};

#endif
