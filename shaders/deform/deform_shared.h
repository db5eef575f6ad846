/* The deformers' interface between C and GLSL. */
#ifndef VXP_SHADERS_DEFORM_H
#define VXP_SHADERS_DEFORM_H

#include "mesh/mesh_shared.h"

/* Buffers, after the mesh's positions and indices. No kernel uses both of two that share a number. */
#define DEFORM_UVS 2
#define DEFORM_TABLE 2
#define DEFORM_OUTPUT_NORMALS 2
#define DEFORM_NORMALS 3
#define DEFORM_LABELS 4 /* A vertex's leader, or its smoothing group. After the leaders comes the mesh's extent. */
#define DEFORM_SUMS 5   /* Normals in fixed point: every x, then every y, then every z. */
#define DEFORM_DENTS 6
#define DEFORM_GROUPS 6
#define DEFORM_OUTPUT 7

#define DEFORM_NO_VERTEX 0xFFFFFFFFu
#define DEFORM_MAX_LAYERS 16
#define DEFORM_NOISE_PERIOD 4096u

#define LAYER_WAVE 1u
#define LAYER_NOISE 2u
#define LAYER_HEIGHT 3u
#define LAYER_RIPPLE 4u
#define LAYER_GLSL 5u

SHARED_STRUCT(DeformLayer) {
    f32x4 direction_and_amplitude;
    /* A wave's axis, how far noise has drifted in wavelengths, a ripple's centre and front, or the user's values. */
    f32x4 values;
    u32 kind, is_along_normal, texture_unit;
    f32 frequency; /* Cycles a unit. */
    f32 phase;     /* Cycles. */
    f32 time;
    u32 pad0, pad1;
};

SHARED_STRUCT(DisplaceParams) {
    MeshLayout mesh;
    u32x4 posed;
    u32 layer_count, has_dents, needs_normals, pad;
    DeformLayer layers[DEFORM_MAX_LAYERS];
};

SHARED_STRUCT(DentParams) {
    MeshLayout mesh;
    f32x4 center_and_radius, push;
};

SHARED_STRUCT(NormalParams) {
    MeshLayout mesh;
    u32x4 output_positions, output_normals;
    u32 is_unwelded; /* Sum at each vertex itself, not at its label. */
    u32 pad0, pad1, pad2;
};

#define WELD_MEASURE 0u
#define WELD_INSERT 1u
#define WELD_LEAD 2u
#define WELD_PROPOSE 3u
#define WELD_JOIN 4u
#define WELD_FINISH 5u

SHARED_STRUCT(WeldParams) {
    MeshLayout mesh;
    u32 stage, table_size;
    f32 min_cosine;
    u32 pad;
};

#endif
