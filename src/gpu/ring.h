/* A buffer that the CPU fills round and round, fenced so that it never writes what the GPU has yet to read.
 *
 * All uploads go through one, because glBufferSubData cannot be trusted to order itself: NVIDIA's driver 580 writes at
 * once, under the feet of dispatches and clears that are still queued. */
#ifndef VXP_GPU_RING_H
#define VXP_GPU_RING_H

#include "gpu/buffer.h"

enum { VXP_RING_PARTS = 8, VXP_RING_PART_BYTES = 1 << 20 };

typedef struct vxp_ring {
    vxp_buffer buffer;
    void *fences[VXP_RING_PARTS];
    size_t part, used;
} vxp_ring;

/* Returns the offset of `size` bytes, at most a part's, for a command that is issued before the next call. It waits
 * only if the GPU is a whole ring behind. */
size_t vxp_ring_take(vxp_gpu *gpu, vxp_ring *ring, size_t size);

void vxp_ring_destroy(vxp_gpu *gpu, vxp_ring *ring);

#endif
