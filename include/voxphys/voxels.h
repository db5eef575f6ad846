/* Sets of voxels on the GPU. You fill a set from a mesh or from a list, and then draw it, shatter it or read it
 * back. */
#ifndef VOXPHYS_VOXELS_H
#define VOXPHYS_VOXELS_H

#include "mesh.h"

#define VXP_MAX_VOXELS_SIDE 1024
/* One of the driver's storage blocks must also hold 8 bytes per voxel, so a portable world allows 2,097,152 voxels. */
#define VXP_MAX_VOXELS (1u << 28)
#define VXP_ALL_TRIANGLES UINT32_MAX

typedef enum vxp_fill {
    VXP_FILL_SHELL = 1, /* Every cell that a triangle intersects. A face between two cells fills the cell behind it. */
    VXP_FILL_SOLID = 2  /* The shell and the inside, even if the mesh has holes, mirrored parts or overlapping parts. */
} vxp_fill;

typedef struct vxp_voxels_desc {
    uint32_t cookie;
    vxp_ivec3 max_size; /* The largest grid that voxelizing may use, 1 to 1024 per side. Default 128 per side. */
    /* The maximum number of voxels. They are sorted by z, y and x, and the excess is dropped. Default 1,048,576. */
    uint32_t capacity;
    vxp_fill fill;   /* Default VXP_FILL_SOLID. */
    vxp_pose pose;   /* Places the grid's space in the world. Default: the origin. */
    uint64_t layers; /* Default 1. */
} vxp_voxels_desc;

/* The grid is fitted around the mesh, with the smallest cells that `resolution`, `cell_size` and `max_size` all
 * allow. */
typedef struct vxp_voxelize_desc {
    uint32_t cookie;
    vxp_mesh mesh;       /* Required. */
    uint32_t resolution; /* The maximum number of cells along the longest side, 1 to 1024. Default 1024. */
    float cell_size;     /* The minimum cell size, in units of the grid's space. Default 0. */
    /* Put cell corners on multiples of `cell_size`, as in a terrain, instead of centring the grid on the mesh. If the
     * mesh does not fit, the cell size is doubled until it does. Default false. */
    bool aligned;
    float transform[16];     /* From the mesh's space to the grid's; affine. Default identity. */
    uint32_t first_triangle; /* Default 0. */
    uint32_t triangle_count; /* Default VXP_ALL_TRIANGLES: up to the end. */
    /* The colour and material of inner cells. Default material 0: each inner cell copies the nearest surface cell. */
    vxp_cell inside;
} vxp_voxelize_desc;

/* The voxels at the time of the request. Shattered voxels are not included. */
typedef struct vxp_voxels_contents {
    vxp_voxel_list list;        /* Valid until the next poll or read of this set, or its destruction. */
    vxp_vec3 origin;            /* The minimum corner of cell (0, 0, 0), in the grid's space. */
    float cell_size;            /* Units. */
    uint32_t dropped;           /* Voxels that exceeded the capacity. */
    uint32_t skipped_triangles; /* Triangles with an index out of range, or a position that is not finite. */
} vxp_voxels_contents;

VXP_API vxp_voxels_desc vxp_voxels_desc_default(void);
VXP_API vxp_voxelize_desc vxp_voxelize_desc_default(void);

/* The set starts empty. This allocates all memory for voxelizing. */
VXP_API vxp_result vxp_voxels_create(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxels *voxels);
VXP_API vxp_result vxp_voxels_destroy(vxp_world *world, vxp_voxels voxels);
VXP_API vxp_result vxp_voxels_set_pose(vxp_world *world, vxp_voxels voxels, vxp_pose pose);

/* Replaces the voxels with those of a mesh. The result is the same on every run. */
VXP_API vxp_result vxp_voxels_voxelize(vxp_world *world, vxp_voxels voxels, const vxp_voxelize_desc *desc);

/* Replaces the voxels with those of a list, in the list's order. The list's size is at most 1024 per side. `origin` is
 * the minimum corner of cell (0, 0, 0) in the grid's space, and `cell_size` is in units. */
VXP_API vxp_result vxp_voxels_set_list(vxp_world *world, vxp_voxels voxels, const vxp_voxel_list *list, vxp_vec3 origin,
                                       float cell_size);

/* Only one read can be pending, and a second request returns VXP_ERROR_BUSY. Poll until the result is no longer
 * VXP_PENDING. */
VXP_API vxp_result vxp_voxels_request_contents(vxp_world *world, vxp_voxels voxels);
VXP_API vxp_result vxp_voxels_poll_contents(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents);

/* Waits for the pending read. If no read is pending, it reads the current voxels and waits for them. */
VXP_API vxp_result vxp_voxels_read_wait(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents);

#endif
