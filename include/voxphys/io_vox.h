/* MagicaVoxel's .vox files. They are Z up; the lists here are Y up, turned and not mirrored. */
#ifndef VOXPHYS_IO_VOX_H
#define VOXPHYS_IO_VOX_H

#include "base.h"

#define VXP_VOX_MAX_VOXELS (1 << 27)    /* Over all visible instances, before overlaps are merged. */
#define VXP_VOX_MAX_INSTANCES (1 << 20) /* Nodes of the scene graph, each counted once for every path to it. */
#define VXP_VOX_MAX_DEPTH 256           /* Nodes from the root to a model. */
#define VXP_VOX_MAX_SIDE 65536          /* Cells across the whole scene. */

/* The visible scene at its first frame, one voxel a cell, in the smallest box that holds it. Every voxel has material
 * 1. Where instances overlap the later one wins. Free the list with vxp_vox_free(). */
VXP_API vxp_result vxp_vox_load(const char *path, vxp_voxel_list *list, vxp_error *error);
VXP_API vxp_result vxp_vox_load_memory(const void *bytes, size_t size, vxp_voxel_list *list, vxp_error *error);

/* Only for lists from the two functions above. */
VXP_API void vxp_vox_free(vxp_voxel_list *list);

/* Up to 255 colours are kept exactly, and more are reduced to 255. Materials are not kept, and voxels of material 0
 * are left out. A list over 256 cells a side is split into models that line up. */
VXP_API vxp_result vxp_vox_save(const char *path, const vxp_voxel_list *list, vxp_error *error);

#endif
