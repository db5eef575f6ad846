/* The layout of the atlas: the GPU's copy of every terrain, field and collider of a world, in four textures.
 *
 * Each texture is a flat array of texels. An instance names its directory, which has an entry for each page of 8x8x8
 * bricks. That entry names the page's table, which has an entry for each brick. That entry names the brick's record:
 * 16 words of solid bits, then the packed indices and the palette as the CPU keeps them. */
#ifndef VXP_SHADERS_ATLAS_SHARED_H
#define VXP_SHADERS_ATLAS_SHARED_H

#include "lib/shared.h"

/* The textures. Kernels that read the atlas find them from ATLAS_FIRST_UNIT on, and its own kernels as these images. */
#define ATLAS_NODES 0
#define ATLAS_INSTANCES 1
#define ATLAS_TABLES 2
#define ATLAS_RECORDS 3
#define ATLAS_TEXTURES 4
#define ATLAS_FIRST_UNIT 8
/* GLSL 4.30 takes only a literal as a binding. */
#define ATLAS_NODES_UNIT 8
#define ATLAS_INSTANCES_UNIT 9
#define ATLAS_TABLES_UNIT 10
#define ATLAS_RECORDS_UNIT 11

/* An address has its column in the low bits, then its row, then its layer. */
#define ATLAS_COLUMN_BITS 12
#define ATLAS_ROW_BITS 8

/* A node is two texels: its box in six floats, and then 64 bits that hold two children, its parent and a leaf flag. A
 * leaf has its instance in place of the first child. */
#define NODE_TEXELS 2u
#define NODE_LINK_BITS 21
#define NO_NODE 0x1FFFFFu

#define INSTANCE_TEXELS 10u
#define NO_INSTANCE 0xFFFFFFFFu

/* Instance flags. */
#define INSTANCE_IS_TERRAIN 1u
#define INSTANCE_IS_FIELD 2u
#define INSTANCE_IS_ROUNDED_BOX 4u /* A collider; this shape covers spheres and capsules too. */
#define INSTANCE_IS_PLANE 8u       /* A collider. */
#define INSTANCE_IS_2D 16u
#define INSTANCE_HAS_SOLID_BORDER 32u
#define INSTANCE_HAS_MOVED 64u    /* Its poses at the start and the end of the last tick differ. */
#define INSTANCE_MATERIAL_SHIFT 8 /* Eight bits: the material of a field or a collider. */
#define INSTANCE_SHADE_SHIFT 16   /* Eight bits: the terrain's max_distance in cells, which limits its shading. */

/* A grid's position has its cell size as the fourth component, and a rounded box's has its rounding. */
SHARED_STRUCT(InstanceTexels) {
    u32 layers_low, layers_high, order, flags;
    u32 size_x, size_y, size_z; /* In cells; for a rounded box, the bits of its half extents. */
    u32 directory;
    f32x4 tick_position, tick_rotation;
    f32x4 earlier_position, earlier_rotation;
    f32x4 drawn_position, drawn_rotation;
    u32 handle_low, handle_high;
    f32 swept_low_x, swept_low_y, swept_low_z, swept_high_x, swept_high_y, swept_high_z; /* Its box in the last tick. */
};

#define PAGE_SHIFT 3
#define PAGE_SIDE 8
#define BRICK_WORDS 16u

/* An entry is a head and a detail. The head is one of these, or else an address from FIRST_ADDRESS on. */
#define ENTRY_EMPTY 0u /* The detail is the clearance: all entries that many steps away along every axis are empty. */
#define ENTRY_SOLID 1u /* The detail is the one cell that fills it. */
#define FIRST_ADDRESS 16u

/* The detail of a brick with a record has the first and last corners of its solid cells' box, as places, and these. */
#define DETAIL_HIGH_SHIFT 9
#define DETAIL_INDEX_SHIFT 18 /* Six bits: the bits of a cell's index. 32 means that the indices are the cells. */
#define DETAIL_IS_FULL 0x1000000u

/* The largest clearance. Every empty page that is this many bricks or fewer from a solid cell has a table. */
#define FLOOD_REACH 4

/* One run of texels for write.comp. */
#define WRITE_GROUP 64u
SHARED_STRUCT(WriteJob) {
    u32 texture_index, address, texel_count, first_word;
};

SHARED_STRUCT(WriteParams) {
    u32 job_count;
    u32 first_job_word;
    u32 pad0, pad1;
};

/* One block of 8x8x8 entries for flood.comp: the bricks of a page, or a block of the directory's pages. */
SHARED_STRUCT(FloodJob) {
    i32 block_x, block_y, block_z;
    u32 is_directory;
    i32 bricks_x, bricks_y, bricks_z;
    u32 directory;
};

SHARED_STRUCT(FloodParams) {
    u32 job_count, pad0, pad1, pad2;
};

/* For copy_field.comp. The field has a record for each brick, in the bricks' order. */
#define COPY_GROUP 64u
SHARED_STRUCT(CopyFieldParams) {
    i32 bricks_x, bricks_y, bricks_z;
    u32 is_2d;
    u32 directory, first_record, pad0, pad1;
};

#endif
