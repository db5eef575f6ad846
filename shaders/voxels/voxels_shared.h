/* What kernels know of a set of voxels. Its list has a uvec2 a voxel: x | y << 10 | z << 20, then the four bytes of a
 * vxp_cell, red lowest. A voxel of material 0 is gone, and is skipped. */
#ifndef VXP_SHADERS_VOXELS_H
#define VXP_SHADERS_VOXELS_H

#include "lib/shared.h"

SHARED_STRUCT(VoxelsHeader) {
    f32x4 origin_and_cell_size; /* The grid's minimum corner, in the pose's space. */
    i32x4 size;                 /* Cells a side. */
    u32 count;                  /* Entries of the list, at most its capacity. */
    u32 dropped, skipped_triangles, pad;
};

#endif
