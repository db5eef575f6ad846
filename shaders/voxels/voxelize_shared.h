/* Voxelization's interface between C and GLSL. src/voxels/voxelize.c describes the passes. */
#ifndef VXP_SHADERS_VOXELIZE_H
#define VXP_SHADERS_VOXELIZE_H

#include "mesh/mesh_shared.h"
#include "voxels/voxels_shared.h"

/* Buffers. The first four bindings are the mesh's in the kernels that read triangles. */
#define VOXELIZE_LIST 0
#define VOXELIZE_ROWS 1
#define VOXELIZE_GRID 2
#define VOXELIZE_BOUNDS 3 /* The highest x, y and z, then the lowest, coded so that larger is further out. */
#define VOXELIZE_TILES 4
#define VOXELIZE_RANKS 5
#define VOXELIZE_COLORS 6
#define VOXELIZE_CROSSINGS 7
#define VOXELIZE_BITS_UNIT 2 /* As a texture; as an image it is unit 0. */

#define VOXELIZE_GROUP 64u
/* The bit planes lie end to end in a texture with rows of this many words, since a buffer may hold just 16 MiB. */
#define VOXELIZE_BITS_ROW 16384u
#define FILL_TILE 8           /* The cells along y and z of a tile of fill.comp. */
#define VOXELIZE_CLEAR_RUN 4u /* Words that a thread clears. */
/* A triangle has at most 16,384 tiles, so the tiles of this many can be counted in 32 bits. */
#define VOXELIZE_BATCH 250000u

/* Planes 0 to 2 hold the shell in columns along x, y and z. This one holds the solid, in columns along x;
 * the cells on which the vote was close follow it. */
#define VOXELIZE_SOLID_PLANE 3u

/* It begins as the header does, and lives in the header's buffer. */
SHARED_STRUCT(VoxelGrid) {
    VoxelsHeader header;
    u32x4 first_word;                /* Of each plane. */
    u32x4 first_column;              /* Of each shell plane among the ranks; w is their total. */
    u32x4 tile_groups, voxel_groups; /* Indirect arguments. */
    u32 row_count;                   /* Columns along x. */
    u32 tile_count;
    u32 invalid_triangles;
    u32 has_inside; /* 0 if no column crosses the mesh twice, as with a lone sheet. */
};

SHARED_STRUCT(VoxelizeParams) {
    MeshLayout mesh;
    f32x16 transform;
    i32x4 max_size;
    u32 first_triangle, triangle_count; /* Of this batch. */
    u32 axis_count;                     /* Shell planes in use: 1, or 3 for a solid. */
    u32 capacity;
    f32 min_cell_size;
    u32 is_aligned, has_cutout;
    u32 inside;
    f32 handedness; /* -1 if the transform mirrors. */
    u32 pad0, pad1, pad2;
};

#endif
