/* A set of voxels, for the modules that shatter and draw it. voxels_shared.h has the layouts of its buffers. */
#ifndef VXP_VOXELS_VOXELS_H
#define VXP_VOXELS_VOXELS_H

#include "base/objects.h"
#include "gpu/readback.h"

#include <voxphys/voxels.h>

#include "voxels/voxels_shared.h"

typedef struct vxp_voxels_state {
    vxp_buffer list;   /* A uvec2 a voxel, in an order that is the same on every run. */
    vxp_buffer header; /* Begins with a VoxelsHeader. */
    uint32_t capacity;
    vxp_pose pose; /* Its rotation is normalized. */
    uint64_t layers;
    uint32_t revision; /* Rises whenever the voxels are replaced. */
    struct vxp_voxelizer *voxelizer;
    vxp_readback readback;
    vxp_voxel *read_voxels; /* What the last read lent out. */
} vxp_voxels_state;

extern const vxp_object_kind vxp_voxels_kind;

/* The object behind a handle, in a world whose GPU can be used. */
vxp_result vxp_voxels_get_usable(vxp_world *world, vxp_voxels voxels, vxp_voxels_state **state);

static inline u32 vxp_voxels_pack_cell(vxp_cell cell) {
    return (u32)cell.r | (u32)cell.g << 8 | (u32)cell.b << 16 | (u32)cell.material << 24;
}

#endif
