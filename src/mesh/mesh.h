/* A mesh, for the modules that read one or write one. */
#ifndef VXP_MESH_MESH_H
#define VXP_MESH_MESH_H

#include "base/objects.h"
#include "gpu/dispatch.h"

#include <voxphys/mesh.h>

#include "mesh/mesh_shared.h"

typedef enum vxp_attribute {
    VXP_POSITIONS,
    VXP_NORMALS,
    VXP_UVS,
    VXP_COLORS,
    VXP_INDICES,
    VXP_ATTRIBUTE_COUNT
} vxp_attribute;

/* A stream on the GPU, in bytes. A zeroed one is absent. */
typedef struct vxp_mesh_stream {
    vxp_buffer buffer;
    size_t offset, stride, item_size, count;
    bool is_borrowed;
    /* Kernels read whole words, so the last 16-bit index of a host's buffer can lie in a word that the buffer does not
     * have. They then read this padded copy, which is refreshed before each use. */
    vxp_buffer padded;
} vxp_mesh_stream;

/* Materials and their images, which a mesh shares with those derived from it. */
typedef struct vxp_mesh_look {
    vxp_texture materials, texels;
    uint32_t material_count, triangle_count, users;
    bool has_cutout;
} vxp_mesh_look;

typedef struct vxp_mesh_state {
    uint32_t vertex_count, triangle_count;
    vxp_mesh_stream streams[VXP_ATTRIBUTE_COUNT];
    vxp_mesh_look *look;
    bool is_derived;
} vxp_mesh_state;

extern const vxp_object_kind vxp_mesh_kind;

/* How a derived mesh differs from its source. */
typedef struct vxp_mesh_derivation {
    uint32_t copies;               /* At least 1. Copy c has vertices from c * vertex_count, and triangles likewise. */
    bool is_unindexed;             /* Three vertices a triangle. */
    vxp_stream positions, normals; /* Buffers of the host's to use; if absent, ours, of three packed floats a vertex. */
} vxp_mesh_derivation;

/* Makes the output mesh of a deformer or a player, inside a guard. It starts as a copy of `source`, which it can
 * outlive, and always has a stream of normals. Its owner's kernels write streams[VXP_POSITIONS] and [VXP_NORMALS]. */
vxp_result vxp_mesh_derive(vxp_world *world, const vxp_mesh_state *source, const vxp_mesh_derivation *derivation,
                           vxp_mesh *mesh);

/* For the owner's finish function. A null or destroyed mesh is fine. */
void vxp_mesh_destroy_derived(vxp_world *world, vxp_mesh mesh);

/* Inside a guard, before kernels use the mesh: refuses it if the host has deleted or shrunk a buffer that it lent, and
 * waits for the host's writes. */
vxp_result vxp_mesh_prepare(vxp_world *world, const vxp_mesh_state *mesh);

MeshLayout vxp_mesh_layout(const vxp_mesh_state *mesh);
u32x4 vxp_mesh_stream_layout(const vxp_mesh_stream *stream);

/* The stream's buffer; for an absent one, a stand-in that keeps the binding valid. */
vxp_buffer vxp_mesh_buffer(const vxp_mesh_state *mesh, vxp_attribute attribute);

/* For a vxp_dispatch's `buffers`, where the kernel includes mesh/triangles.glsl. */
#define VXP_MESH_TRIANGLES(mesh)                                                                                       \
    [MESH_POSITIONS] = vxp_mesh_buffer(mesh, VXP_POSITIONS), [MESH_INDICES] = vxp_mesh_buffer(mesh, VXP_INDICES)

#endif
