/* A queue of fenced staging buffers: how results reach the CPU without a wait. */
#ifndef VXP_GPU_READBACK_H
#define VXP_GPU_READBACK_H

#include "gpu/buffer.h"

enum { VXP_MAX_READBACK_SLOTS = 8 };

typedef struct vxp_readback {
    vxp_buffer slots[VXP_MAX_READBACK_SLOTS];
    void *fences[VXP_MAX_READBACK_SLOTS];
    uint32_t slot_count, oldest, in_flight;
} vxp_readback;

vxp_result vxp_readback_create(vxp_gpu *gpu, const char *what, size_t slot_size, uint32_t slot_count,
                               vxp_readback *readback);

/* Safe on a zeroed queue, outside a guard and after a lost context. */
void vxp_readback_destroy(vxp_gpu *gpu, vxp_readback *readback);

static inline bool vxp_readback_is_full(const vxp_readback *readback) {
    return readback->in_flight == readback->slot_count;
}

/* To send: unless the queue is full, vxp_buffer_copy() into the next slot, then submit. */
vxp_buffer vxp_readback_next(const vxp_readback *readback);
void vxp_readback_submit(vxp_gpu *gpu, vxp_readback *readback);

/* To receive: once the oldest slot has arrived, read from it as often as needed, then pop it. Only `wait` blocks. */
bool vxp_readback_has_arrived(vxp_gpu *gpu, const vxp_readback *readback, bool wait);
void vxp_readback_read(vxp_gpu *gpu, const vxp_readback *readback, size_t offset, size_t size, void *data);
void vxp_readback_pop(vxp_gpu *gpu, vxp_readback *readback);

#endif
