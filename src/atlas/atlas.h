/* The atlas: the GPU's copy of the scene and of all cells, which debris and drawing read. atlas_shared.h has its
 * layout. A world gets it with its first pool or renderer. */
#ifndef VXP_ATLAS_ATLAS_H
#define VXP_ATLAS_ATLAS_H

#include "atlas/disturbances.h"
#include "gpu/dispatch.h"

#include "atlas/atlas_shared.h"

#include <voxphys/terrain.h>

typedef struct vxp_atlas vxp_atlas;

/* Within a guard: makes the world's atlas and compiles its kernels, unless it has one. */
vxp_result vxp_atlas_require(vxp_world *world);
void vxp_atlas_destroy(vxp_world *world);

/* Within a guard: bring the atlas, if there is one, up to date for a tick or for a picture. They cost no GL call when
 * nothing has changed. They cannot fail: what finds no memory is left out, counted, and tried again later. */
void vxp_atlas_sync(vxp_world *world);
void vxp_atlas_sync_for_drawing(vxp_world *world, float blend);

/* A desc's `max_distance` as a number of cells. */
static inline float vxp_distance_in_cells(float max_distance, bool is_2d) {
    const float automatic = is_2d ? 32.0f : 8.0f;
    return max_distance == VXP_DISTANCE_AUTO ? automatic : max_distance;
}

/* The object of a flooded field's instance starts with this. */
typedef struct vxp_field_shape {
    vxp_ivec3 size;
    float cell_size;
    uint32_t material;
} vxp_field_shape;

/* Within a guard: gives a flooded field its solid cells, from a texture with 32 cells of a row in each texel. False if
 * the field is not in an atlas yet. */
bool vxp_atlas_copy_field(vxp_world *world, uint32_t instance, vxp_texture occupancy);

/* Names the atlas's textures in a dispatch, after a sync. Returns the node from which a walk starts. */
uint32_t vxp_atlas_bind(const vxp_atlas *atlas, vxp_dispatch *dispatch);

/* Where solid has appeared, gone or moved, as ticks see it and as pictures of 3D terrain show it. A sync adds to them.
 */
const vxp_disturbance_log *vxp_atlas_tick_log(const vxp_atlas *atlas);
const vxp_disturbance_log *vxp_atlas_picture_log(const vxp_atlas *atlas);

/* How often something has found no room. The atlas may be NULL. */
uint64_t vxp_atlas_overflows(const vxp_atlas *atlas);

#endif
