/* The inside of a deformer, for this folder alone. */
#ifndef VXP_DEFORM_DEFORMER_H
#define VXP_DEFORM_DEFORMER_H

#include "mesh/mesh.h"

#include <voxphys/deform.h>

#include "deform/deform_shared.h"

typedef struct vxp_deformer_state {
    vxp_mesh source, output;
    vxp_displacement displacements[VXP_MAX_DISPLACEMENTS];
    uint32_t displacement_count;
    bool is_flat, has_uvs, has_dents;
    bool has_directions; /* Whether `directions` are those of the source as it is now. */
    const vxp_kernel *displace, *dent, *sum_normals, *write_normals;
    vxp_kernel *own_displace; /* Set if the user gave GLSL; `displace` is then this. */
    /* One item a vertex of the source. */
    vxp_buffer leaders, directions, dents;
    vxp_buffer groups, sums; /* For smooth normals. */
    vxp_buffer posed;        /* For flat ones: the positions before they are spread to the corners. */
} vxp_deformer_state;

extern const vxp_object_kind vxp_deformer_kind;

/* A deformer that can run, and its source. */
vxp_result vxp_deformer_get_usable(vxp_world *world, vxp_deformer deformer, vxp_deformer_state **state,
                                   const vxp_mesh_state **source);

/* The rest are called inside a guard. */

/* Fills `leaders`, and `groups` if the deformer has them. */
vxp_result vxp_deformer_weld(vxp_gpu *gpu, const vxp_deformer_state *deformer, const vxp_mesh_state *source,
                             float crease_angle);

/* Replaces `sums` with the normals of the mesh's faces, summed at each vertex's label or at the vertex itself. */
void vxp_deformer_sum_normals(vxp_gpu *gpu, const vxp_deformer_state *deformer, const vxp_mesh_state *mesh,
                              vxp_buffer labels, bool is_unwelded, vxp_buffer sums);

vxp_result vxp_deformer_run(vxp_world *world, vxp_deformer_state *deformer, const vxp_mesh_state *source, double time);

/* Checks a stack, and keeps it if it is sound. `name` is the array as the caller writes it. */
vxp_result vxp_deformer_take_stack(vxp_world *world, vxp_deformer_state *deformer, const char *name,
                                   const vxp_displacement *displacements, uint32_t count);

/* Puts the stack as it stands at `time` into a dispatch and its parameters. */
vxp_result vxp_deformer_bind_stack(vxp_gpu *gpu, const vxp_deformer_state *deformer, double time,
                                   DisplaceParams *params, vxp_dispatch *dispatch);

#endif
