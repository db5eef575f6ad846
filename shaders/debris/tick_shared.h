/* The interface between C and the kernels of a tick. */
#ifndef VXP_SHADERS_TICK_SHARED_H
#define VXP_SHADERS_TICK_SHARED_H

#include "debris/pool_shared.h"
#include "depth/depth_shared.h"

#define MAX_VIEWS 4
#define MAX_FORCES 16

/* Texture units, beside those of the atlas. */
#define TICK_VIEW_TILES 0
#define TICK_VIEW_SURFACES 4
#define TICK_INDEX 12

/* index.glsl describes the index. */
#define INDEX_ROW_TEXELS 512u
#define INDEX_IMAGE 0
#define INDEX_BLOCK 4
#define INDEX_SLABS_SHIFT 20 /* An entry has this many bits for its instance. */

/* Two kernels have a buffer of their own in place of POOL_EXTRA. */
#define WAKE_TREE POOL_EXTRA
#define COLLIDE_IMPACTS POOL_EXTRA

/* On NVIDIA, so large a group limits the compiler to 64 registers a thread, which more than halves this kernel's time.
 * On AMD's GCN, the shared memory of five of the smaller groups fits in a compute unit. */
#ifdef GL_NV_gpu_shader5
#define COLLIDE_GROUP 1024u
#else
#define COLLIDE_GROUP 128u
#define COLLIDE_PARKS
#endif

/* The values of vxp_force_kind. */
#define FORCE_WIND 0u
#define FORCE_ATTRACTOR 1u
#define FORCE_VORTEX 2u

SHARED_STRUCT(View) {
    Camera camera;
    f32 thickness;
    u32 material, pad0, pad1;
};

SHARED_STRUCT(Force) {
    f32x4 position, vector;
    f32 strength, inverse_radius, wave_number, phase;
    u32 kind, pad0, pad1, pad2;
};

/* A node of the tree of boxes in which sleepers wake. Node i has the children 2i and 2i + 1, the root is node 1, and
 * the leaves are the `wake_count` nodes from `wake_count` on. */
SHARED_STRUCT(WakeBox) {
    f32 low_x, low_y, low_z;
    u32 frees_depth_sleepers; /* They wake for good, rather than only for a check. */
    f32 high_x, high_y, high_z;
    u32 pad0;
};

SHARED_STRUCT(TickParams) {
    f32x4 gravity;
    f32x4 bounds_min, bounds_max;
    f32x4 index_origin, index_cells_per_unit;
    i32x4 index_size; /* Zero in a tick without an index. */
    f32x4 flight;     /* That of PLAIN_STYLE. */
    f32 index_reach, tick_time;
    u32 index_capacity, pad0;                                  /* In texels. */
    u32 sprite_styles, floating_styles, solitary_styles, pad2; /* A bit for each; see vxp_style_sets. */
    f32 contact_size, restitution, friction, event_speed;
    u32 tick, is_2d, has_new_depth, max_cells;
    u32 scene_root, mask_low, mask_high, chunk_count;
    i32 view_count, force_count;
    u32 wake_count;
    u32 has_tick_styles; /* Whether any style changes what a collision does. */
    View views[MAX_VIEWS];
    Force forces[MAX_FORCES];
};

#endif
