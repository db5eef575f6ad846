/* A set of voxels, for the modules that shatter and draw it. voxels_shared.h has the layouts of its buffers. */
#ifndef VXP_VOXELS_VOXELS_H
#define VXP_VOXELS_VOXELS_H

#include "base/objects.h"
#include "gpu/readback.h"

#include <voxphys/voxels.h>

#include "voxels/voxels_shared.h"

typedef struct vxp_voxels_state {
    vxp_buffer list;   /* A uvec2 a voxel, in an order that is the same on every run. */
    vxp_buffer header; /* A VoxelsHeader. */
    uint32_t capacity;
    vxp_pose pose; /* Its rotation is normalized. */
    uint64_t layers;
    uint32_t revision; /* Rises whenever the voxels are replaced. */
    struct vxp_voxelizer *voxelizer;
    vxp_readback readback;
    vxp_voxel *read_voxels; /* What the last read lent out. */
} vxp_voxels_state;

extern const vxp_object_kind vxp_voxels_kind;

#endif
