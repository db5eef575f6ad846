/* A terrain as bytes. docs/save-formats.md gives the format. */
#ifndef VXP_TERRAIN_SNAPSHOT_H
#define VXP_TERRAIN_SNAPSHOT_H

#include "terrain/cells/change.h"
#include "terrain/format/bytes.h"

/* A snapshot whose envelope and desc have been checked. It borrows the bytes. */
typedef struct vxp_snapshot {
    vxp_terrain_desc desc;
    vxp_reader cells;
} vxp_snapshot;

vxp_result vxp_snapshot_open(vxp_world *world, const void *bytes, size_t size, vxp_snapshot *snapshot);

/* A snapshot inside another, as its version and its payload. */
void vxp_put_snapshot(vxp_writer *writer, const vxp_terrain_state *terrain);
vxp_result vxp_take_snapshot(vxp_world *world, vxp_reader part, vxp_snapshot *snapshot);

/* Checks the cells, and adds those that differ to the rewrite of a terrain, which must have the snapshot's size. */
vxp_result vxp_snapshot_read(const vxp_snapshot *snapshot, vxp_rewrite *rewrite);

/* Reads them and finishes the rewrite. */
vxp_result vxp_snapshot_restore_cells(vxp_world *world, const vxp_snapshot *snapshot, vxp_terrain_state *terrain);

#endif
