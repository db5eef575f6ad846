/* Triangle meshes on the GPU. Deformers and voxelization read them, and deformers and VAT players write them. */
#ifndef VOXPHYS_MESH_H
#define VOXPHYS_MESH_H

#include "base.h"

/* Each stream must also fit in one of the driver's storage blocks, which have 16 MiB in a portable world. */
#define VXP_MAX_VERTICES (1u << 26)
#define VXP_MAX_TRIANGLES (1u << 26)
#define VXP_MAX_STRIDE 65536u
#define VXP_MAX_MESH_MATERIALS 16384u
#define VXP_MAX_MESH_TEXELS (1u << 28) /* For all images of a mesh together. A shared image counts once. */

/* One attribute of every vertex. Set `data` or `gl_buffer`; with neither, the stream is absent. */
typedef struct vxp_stream {
    const void *data;   /* CPU memory, which the library copies. */
    uint32_t gl_buffer; /* Your GL buffer, which the library reads at every use. */
    size_t offset;      /* Bytes to the first item. In a GL buffer, a multiple of 4 (of 2 for 16-bit indices). */
    size_t stride;      /* Bytes from item to item, or 0 for tightly packed. In a GL buffer, a multiple of 4. */
} vxp_stream;

typedef enum vxp_index_format { VXP_INDEX_U16 = 1, VXP_INDEX_U32 = 2 } vxp_index_format;

typedef enum vxp_color_format {
    VXP_COLOR_RGBA8 = 1,     /* Four bytes, sRGB. */
    VXP_COLOR_RGB_FLOAT = 2, /* Three floats, linear. */
    VXP_COLOR_RGBA_FLOAT = 3 /* Four floats, linear, as in glTF. */
} vxp_color_format;

typedef enum vxp_wrap { VXP_WRAP_REPEAT = 1, VXP_WRAP_CLAMP = 2, VXP_WRAP_MIRROR = 3 } vxp_wrap;

/* The look of a range of triangles. Its colour is factor * image * vertex colour, multiplied in linear light. */
typedef struct vxp_mesh_material {
    uint32_t cookie;
    /* The range runs from here to the next material's first triangle, or to the end. Default 0. */
    uint32_t first_triangle;
    float factor[4]; /* Linear RGBA, each 0 to 1. Default white. */
    /* An sRGB RGBA8 image, tightly packed, whose first row lies at v = 0 (as in GL and glTF). Default NULL: none. */
    const uint8_t *pixels;
    int32_t width, height;
    uint32_t gl_texture;     /* Instead of `pixels`: your GL_TEXTURE_2D, whose level 0 is copied. Default 0. */
    vxp_wrap wrap_u, wrap_v; /* Default VXP_WRAP_REPEAT. */
    float alpha_cutoff;      /* Where alpha is below this there is no surface. 0 to 1; default 0, opaque. */
    uint32_t material;       /* The world's material that its voxels get, 1 to 255. Default 1. */
} vxp_mesh_material;

typedef struct vxp_mesh_desc {
    uint32_t cookie;
    uint32_t vertex_count;
    uint32_t triangle_count;
    vxp_stream positions; /* Three floats. Required; in memory they must be finite. */
    vxp_stream normals;   /* Three floats. Optional, like all streams below. */
    vxp_stream uvs;       /* Two floats. */
    vxp_stream colors;
    /* Three per triangle, tightly packed; in memory each index must be below vertex_count. Without them, triangle t has
     * the vertices 3t, 3t + 1 and 3t + 2. Front faces are counter-clockwise. */
    vxp_stream indices;
    vxp_color_format color_format; /* Default VXP_COLOR_RGBA8. */
    vxp_index_format index_format; /* Default VXP_INDEX_U32. */
    /* In order of first_triangle, starting at 0. Default none: the whole mesh has the default material. */
    const vxp_mesh_material *materials;
    uint32_t material_count;
} vxp_mesh_desc;

/* Everything that a host needs to draw the mesh. A stream has its `gl_buffer` (0 if absent), `offset` and true
 * `stride`. Do not delete the buffers. Their names stay the same for the life of the mesh. */
typedef struct vxp_mesh_info {
    uint32_t vertex_count, triangle_count;
    vxp_stream positions, normals, uvs, colors, indices;
    vxp_color_format color_format;
    vxp_index_format index_format;
} vxp_mesh_info;

VXP_API vxp_mesh_material vxp_mesh_material_default(void);
VXP_API vxp_mesh_desc vxp_mesh_desc_default(void);

VXP_API vxp_result vxp_mesh_create(vxp_world *world, const vxp_mesh_desc *desc, vxp_mesh *mesh);

/* Rejects the output of a deformer or a VAT player, which is destroyed with its owner. */
VXP_API vxp_result vxp_mesh_destroy(vxp_world *world, vxp_mesh mesh);

VXP_API vxp_result vxp_mesh_get_info(vxp_world *world, vxp_mesh mesh, vxp_mesh_info *info);

/* Waits for the GPU and copies the mesh in its current pose: vertex_count positions and normals (zero if it has none),
 * and 3 * triangle_count indices (0, 1, 2 and so on if it has none). Any of the three arrays may be NULL. */
VXP_API vxp_result vxp_mesh_read_wait(vxp_world *world, vxp_mesh mesh, vxp_vec3 *positions, vxp_vec3 *normals,
                                      uint32_t *indices);

#endif
