/* All CPU memory comes from here, so that the world's hooks see it and it is counted. */
#ifndef VXP_BASE_MEMORY_H
#define VXP_BASE_MEMORY_H

#include "base/world_state.h"

/* Zeroed. On failure it leaves a message and returns NULL: the caller returns VXP_ERROR_MEMORY. */
void *vxp_allocate(vxp_world *world, size_t count, size_t item_size);

/* NULL is allowed. */
void vxp_release(vxp_world *world, void *memory);

/* Grows an array to hold `needed` items, keeping its contents. `items` is the address of the array's pointer. */
vxp_result vxp_reserve(vxp_world *world, void *items, size_t *capacity, size_t needed, size_t item_size);

#endif
