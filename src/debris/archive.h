/* A pool's part of a world snapshot. docs/save-formats.md gives the format. */
#ifndef VXP_DEBRIS_ARCHIVE_H
#define VXP_DEBRIS_ARCHIVE_H

#include "debris/pool.h"
#include "terrain/format/bytes.h"

/* Slots that a restore sends at a time, and the items of the scratch memory that it needs. */
enum { VXP_RESTORE_SLOTS = 16384, VXP_RESTORE_ITEMS = VXP_RESTORE_SLOTS * VXP_STREAMS };

/* Within a guard. Writes version 2. Blocks. */
vxp_result vxp_pool_put_wait(vxp_world *world, vxp_pool_state *pool, vxp_writer *writer);

/* Reads past a pool's part, in the reader's version, and reserves the memory that restoring it needs. Damage leaves the
 * reader bad. */
vxp_result vxp_pool_check_archive(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader);

/* Takes a part that has been checked, under the conditions of vxp_pool_put_wait(), once the world has its tick. */
void vxp_pool_restore(vxp_world *world, vxp_pool_state *pool, vxp_reader *reader, u32x4 *scratch);

#endif
