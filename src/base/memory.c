#include "base/memory.h"

#include "base/check.h"

#include <string.h>

/* Each block starts with its size; 16 bytes keep malloc's alignment. */
#define HEADER_BYTES ((size_t)16)

void *vxp_allocate(vxp_world *world, size_t count, size_t item_size) {
    unsigned char *block = NULL;
    const size_t bytes = count * item_size + HEADER_BYTES;
    if (item_size == 0 || count <= (SIZE_MAX / 2) / item_size) {
        block = world->desc.allocate(world->desc.user, bytes);
    }
    if (block == NULL) {
        vxp_set_message(world,
                        "out of memory for %zu items of %zu bytes; free some memory, or use a smaller size or count",
                        count, item_size);
        return NULL;
    }
    memset(block, 0, bytes);
    memcpy(block, &bytes, sizeof bytes);
    world->cpu_bytes += bytes;
    return block + HEADER_BYTES;
}

void vxp_release(vxp_world *world, void *memory) {
    if (memory == NULL) {
        return;
    }
    unsigned char *block = (unsigned char *)memory - HEADER_BYTES;
    size_t bytes;
    memcpy(&bytes, block, sizeof bytes);
    world->cpu_bytes -= bytes;
    world->desc.release(world->desc.user, block);
}

vxp_result vxp_reserve(vxp_world *world, void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (needed <= *capacity) {
        return VXP_OK;
    }
    const size_t generous = *capacity + *capacity / 2 + 8;
    const size_t grown = needed > generous ? needed : generous;
    void *larger = vxp_allocate(world, grown, item_size);
    if (larger == NULL) {
        return VXP_ERROR_MEMORY;
    }
    void *old;
    memcpy(&old, items, sizeof old);
    if (old != NULL) {
        memcpy(larger, old, *capacity * item_size);
        vxp_release(world, old);
    }
    memcpy(items, &larger, sizeof larger);
    *capacity = grown;
    return VXP_OK;
}
