#include "gpu/ring.h"

#include "gpu/context.h"

/* Long enough for any frame. After it the write goes ahead, and is the driver's to order. */
#define LONGEST_WAIT_NANOSECONDS 10000000000u

size_t vxp_ring_take(vxp_gpu *gpu, vxp_ring *ring, size_t size) {
    const GladGLContext *gl = &gpu->gl;
    if (ring->used + size > VXP_RING_PART_BYTES) {
        ring->fences[ring->part] = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        ring->part = (ring->part + 1) % VXP_RING_PARTS;
        ring->used = 0;
        GLsync fence = ring->fences[ring->part];
        if (fence != NULL && gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, 0) == GL_TIMEOUT_EXPIRED) {
            gl->ClientWaitSync(fence, GL_SYNC_FLUSH_COMMANDS_BIT, LONGEST_WAIT_NANOSECONDS);
        }
        gl->DeleteSync(fence);
        ring->fences[ring->part] = NULL;
    }
    ring->used += size;
    return ring->part * VXP_RING_PART_BYTES + ring->used - size;
}

void vxp_ring_destroy(vxp_gpu *gpu, vxp_ring *ring) {
    for (size_t part = 0; part < VXP_RING_PARTS && !gpu->is_lost; part++) {
        if (ring->fences[part] != NULL) {
            gpu->gl.DeleteSync(ring->fences[part]);
        }
    }
    vxp_buffer_destroy(gpu, &ring->buffer);
}
