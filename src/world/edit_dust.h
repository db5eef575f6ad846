/* The dust of a batch of edits: an even sample of the removed cells, in each pool that asks for dust. */
#ifndef VXP_WORLD_EDIT_DUST_H
#define VXP_WORLD_EDIT_DUST_H

#include "debris/pool.h"
#include "world/edit_batch.h"

/* Before the cells change, and after the debris has been written to the spare items of `debris_pool`, which may be
 * NULL. It writes the dust behind that. */
vxp_result vxp_edit_dust_prepare(const vxp_edit_batch *batch, const vxp_pool_state *debris_pool);

/* After the debris has been queued. */
void vxp_edit_dust_commit(const vxp_edit_batch *batch);

#endif
