/* How kernels find a mesh's data. */
#ifndef VXP_SHADERS_MESH_H
#define VXP_SHADERS_MESH_H

#include "lib/shared.h"

/* Where mesh/triangles.glsl expects its buffers. */
#define MESH_POSITIONS 0
#define MESH_INDICES 1

/* Where mesh/color.glsl expects its buffers, and its textures. */
#define MESH_UVS 2
#define MESH_COLORS 3
#define MESH_MATERIALS_UNIT 0
#define MESH_TEXELS_UNIT 1

/* A stream is a u32x4: the first word, the words from item to item, the words an item (0 if absent), and 0. For indices
 * it is the first index, 0, the bytes an index (0 if absent), and 0. */
SHARED_STRUCT(MeshLayout) {
    u32x4 positions, normals, uvs, colors, indices;
    u32 vertex_count, triangle_count;
    u32 material_count;
    u32 material_period; /* Materials repeat after this many triangles, for each copy in a crowd. */
};

/* All images lie end to end in one texture, in rows of this length, so that a kernel reaches any number of them. */
#define MESH_TEXEL_ROW 16384u

/* A material is a row of three RGBA32UI texels. */
SHARED_STRUCT(MeshMaterial) {
    u32 first_triangle, cell_material;
    f32 alpha_cutoff;
    u32 wraps; /* vxp_wrap for u, and for v times 256. */
    f32x4 factor;
    u32 first_texel, width, height, pad; /* A width of 0 means no image. */
};

#define MESH_WRAP_CLAMP 2u
#define MESH_WRAP_MIRROR 3u

#define MESH_GROUP 256u

/* mesh/expand.comp: copies one stream of a mesh, or its indices, into a derived mesh. */
#define EXPAND_FROM 2
#define EXPAND_TO 3

SHARED_STRUCT(ExpandParams) {
    MeshLayout mesh;
    u32x4 from, to; /* If `from` is absent, indices are written. */
    u32 items_per_copy, item_count, is_unindexed, pad;
};

/* mesh/copy_image.comp */
SHARED_STRUCT(CopyImageParams) {
    u32 first_texel, width, height, is_srgb;
};

#endif
