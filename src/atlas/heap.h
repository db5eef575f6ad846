/* A texture that serves as a flat array of texels. It grows by copying, so addresses stay valid. */
#ifndef VXP_ATLAS_HEAP_H
#define VXP_ATLAS_HEAP_H

#include "gpu/texture.h"

enum { VXP_HEAP_CLASSES = 256 };

typedef struct vxp_free_blocks {
    uint32_t *addresses;
    size_t count, capacity;
} vxp_free_blocks;

typedef struct vxp_heap {
    const char *what;
    vxp_texture_format format;
    vxp_texture texture;
    uint32_t capacity; /* In texels. */
    uint32_t end;      /* No block from here on has been handed out. */
    bool is_full;      /* It has failed to grow, and does not try again until this is cleared. */
    vxp_free_blocks free_blocks[VXP_HEAP_CLASSES]; /* By size. */
} vxp_heap;

/* Makes the texture hold this many texels. */
vxp_result vxp_heap_reserve(vxp_world *world, vxp_heap *heap, uint64_t texels);
void vxp_heap_destroy(vxp_world *world, vxp_heap *heap);

/* The address of a block, from FIRST_ADDRESS on; or 0 if there is no room. It is given back with the same size. */
uint32_t vxp_heap_take(vxp_world *world, vxp_heap *heap, uint32_t texels);
void vxp_heap_give_back(vxp_world *world, vxp_heap *heap, uint32_t address, uint32_t texels);

#endif
