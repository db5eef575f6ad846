/* A terrain as bytes. docs/saves.md gives the format. Decoding can fail and changes nothing; committing cannot fail. */
#ifndef VXP_TERRAIN_SNAPSHOT_H
#define VXP_TERRAIN_SNAPSHOT_H

#include "terrain/format/bytes.h"
#include "terrain/terrain.h"

typedef struct vxp_snapshot {
    vxp_terrain_state terrain; /* No object of the world: it has only its desc and its bricks. */
} vxp_snapshot;

/* As vxp_terrain_save(). */
vxp_result vxp_snapshot_encode(vxp_world *world, const vxp_terrain_state *terrain, void *bytes, size_t capacity,
                               size_t *size);

/* `target` is the terrain that must have the snapshot's size, or NULL. On success, release the snapshot in the end,
 * whether or not it was committed. */
vxp_result vxp_snapshot_decode(vxp_world *world, const vxp_terrain_state *target, const void *bytes, size_t size,
                               vxp_snapshot *snapshot);

/* Gives the terrain the snapshot's cells and pose, and lists the bricks that differ as changed. */
void vxp_snapshot_commit(vxp_snapshot *snapshot, vxp_terrain_state *terrain);

/* A zeroed snapshot is allowed. */
void vxp_snapshot_release(vxp_world *world, vxp_snapshot *snapshot);

/* The bricks' part of the format. */
void vxp_put_bricks(vxp_writer *writer, const vxp_terrain_state *terrain);
vxp_result vxp_take_bricks(vxp_world *world, vxp_reader *reader, vxp_terrain_state *terrain);

#endif
