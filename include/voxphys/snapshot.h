/* Snapshots of a terrain: compact, versioned, checksummed, and the same bytes on every machine. They need no GL. */
#ifndef VOXPHYS_SNAPSHOT_H
#define VOXPHYS_SNAPSHOT_H

#include "base.h"

/* The largest file that is read; no terrain's snapshot is larger. */
#define VXP_MAX_SNAPSHOT_BYTES ((size_t)1200 << 20)

/* Writes the terrain's cells, pose and desc. `*size` gets the number of bytes; with `bytes` NULL that is all that
 * happens. Materials belong to the world, and are not saved. */
VXP_API vxp_result vxp_terrain_save(vxp_world *world, vxp_terrain terrain, void *bytes, size_t capacity, size_t *size);

/* If `*terrain` is null, creates the terrain that was saved. Otherwise replaces the cells and the pose of that terrain,
 * which must be of the same size. A snapshot that is cut short or damaged gets VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_terrain_load(vxp_world *world, const void *bytes, size_t size, vxp_terrain *terrain);

/* The same with a file, whose path is in UTF-8. These wait for the disk. A save goes to a new file beside the old one,
 * and takes its place only once it is whole. */
VXP_API vxp_result vxp_terrain_save_file(vxp_world *world, vxp_terrain terrain, const char *path);
VXP_API vxp_result vxp_terrain_load_file(vxp_world *world, const char *path, vxp_terrain *terrain);

#endif
