/* Voxels on the GPU: made from a mesh as it is posed now, or from a list; then drawn, shattered or read back. */
#ifndef VOXPHYS_VOXELS_H
#define VOXPHYS_VOXELS_H

#include "mesh.h"

#define VXP_MAX_VOXELS_SIDE 1024
/* The driver's storage block must also hold 8 bytes a voxel: 2,097,152 voxels in a portable world. */
#define VXP_MAX_VOXELS (1u << 28)
#define VXP_ALL_TRIANGLES UINT32_MAX

typedef enum vxp_fill {
    VXP_FILL_SHELL = 1, /* Every cell that a triangle cuts. A face between two cells takes the one behind it. */
    VXP_FILL_SOLID = 2  /* Those and the inside, also of meshes with holes, mirrored parts or overlapping parts. */
} vxp_fill;

typedef struct vxp_voxels_desc {
    uint32_t cookie;
    vxp_ivec3 max_size; /* The largest grid that voxelizing may use, 1 to 1024 a side. Default 128 a side. */
    uint32_t capacity;  /* The most voxels held. Those past it, in z, y, x order, are dropped. Default 1,048,576. */
    vxp_fill fill;      /* Default VXP_FILL_SOLID. */
    vxp_pose pose;      /* Places the grid's space in the world. Default: no move. */
    uint64_t layers;    /* Default 1. */
} vxp_voxels_desc;

/* The grid is fitted around the mesh, with the finest cells that `resolution`, `cell_size` and `max_size` all allow. */
typedef struct vxp_voxelize_desc {
    uint32_t cookie;
    vxp_mesh mesh;       /* Required. */
    uint32_t resolution; /* The most cells along the longest side, 1 to 1024. Default 1024. */
    float cell_size;     /* The smallest cell, in units of the grid's space. Default 0. */
    /* Put cell corners on multiples of `cell_size`, as a terrain's are, rather than centre the grid on the mesh. If
     * the mesh does not fit, the cell size is doubled until it does. Default false. */
    bool aligned;
    float transform[16];     /* From the mesh's space to the grid's; affine. Default identity. */
    uint32_t first_triangle; /* Default 0. */
    uint32_t triangle_count; /* Default VXP_ALL_TRIANGLES: up to the end. */
    /* What fills a solid. Default material 0: each inner cell copies the nearest surface cell. */
    vxp_cell inside;
} vxp_voxelize_desc;

/* Voxels as they were when the read was requested, without those shattered by then. */
typedef struct vxp_voxels_contents {
    vxp_voxel_list list;        /* Borrowed until these voxels are next polled, waited for or destroyed. */
    vxp_vec3 origin;            /* The minimum corner of cell (0, 0, 0), in the grid's space. */
    float cell_size;            /* Units. */
    uint32_t dropped;           /* Voxels past the capacity. */
    uint32_t skipped_triangles; /* Those with an index out of range, or a position that is not finite. */
} vxp_voxels_contents;

VXP_API vxp_voxels_desc vxp_voxels_desc_default(void);
VXP_API vxp_voxelize_desc vxp_voxelize_desc_default(void);

/* Starts empty. All memory for voxelizing is set aside here. */
VXP_API vxp_result vxp_voxels_create(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxels *voxels);
VXP_API vxp_result vxp_voxels_destroy(vxp_world *world, vxp_voxels voxels);
VXP_API vxp_result vxp_voxels_set_pose(vxp_world *world, vxp_voxels voxels, vxp_pose pose);

/* Replaces the voxels with those of a mesh. The result is the same on every run. */
VXP_API vxp_result vxp_voxels_voxelize(vxp_world *world, vxp_voxels voxels, const vxp_voxelize_desc *desc);

/* Replaces the voxels with a list's, in its order, whose size is at most 1024 a side. `origin` is the minimum corner of
 * cell (0, 0, 0) in the grid's space, and `cell_size` is in units. */
VXP_API vxp_result vxp_voxels_set_list(vxp_world *world, vxp_voxels voxels, const vxp_voxel_list *list, vxp_vec3 origin,
                                       float cell_size);

/* One read can be in flight; a second request is VXP_ERROR_BUSY. Poll until it is no longer VXP_PENDING. */
VXP_API vxp_result vxp_voxels_request_contents(vxp_world *world, vxp_voxels voxels);
VXP_API vxp_result vxp_voxels_poll_contents(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents);

/* Waits for the read in flight, or, if there is none, for the voxels as they are now. */
VXP_API vxp_result vxp_voxels_read_wait(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents);

#endif
