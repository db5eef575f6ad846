#include "gpu/readback.h"

#include "base/check.h"
#include "gpu/context.h"

#include <string.h>

#define WAIT_NANOSECONDS 1000000000u

vxp_result vxp_readback_create(vxp_gpu *gpu, const char *what, size_t slot_size, uint32_t slot_count,
                               vxp_readback *readback) {
    readback->slot_count = slot_count;
    for (uint32_t slot = 0; slot < slot_count; slot++) {
        VXP_TRY(vxp_buffer_create_staging(gpu, what, slot_size, &readback->slots[slot]));
    }
    return VXP_OK;
}

void vxp_readback_destroy(vxp_gpu *gpu, vxp_readback *readback) {
    while (readback->in_flight > 0) {
        vxp_readback_pop(gpu, readback);
    }
    for (uint32_t slot = 0; slot < readback->slot_count; slot++) {
        vxp_buffer_destroy(gpu, &readback->slots[slot]);
    }
    *readback = (vxp_readback){0};
}

static uint32_t next_slot(const vxp_readback *readback) {
    return (readback->oldest + readback->in_flight) % readback->slot_count;
}

vxp_buffer vxp_readback_next(const vxp_readback *readback) {
    return readback->slots[next_slot(readback)];
}

void vxp_readback_submit(vxp_gpu *gpu, vxp_readback *readback) {
    readback->fences[next_slot(readback)] = gpu->gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    readback->in_flight++;
}

bool vxp_readback_has_arrived(vxp_gpu *gpu, const vxp_readback *readback, bool wait) {
    if (readback->in_flight == 0) {
        return false;
    }
    GLenum status;
    do {
        /* The flush makes sure that a host which never swaps still sees the fence pass. */
        status = gpu->gl.ClientWaitSync(readback->fences[readback->oldest], GL_SYNC_FLUSH_COMMANDS_BIT,
                                        wait ? WAIT_NANOSECONDS : 0);
    } while (wait && status == GL_TIMEOUT_EXPIRED);
    return status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
}

void vxp_readback_read(vxp_gpu *gpu, const vxp_readback *readback, size_t offset, size_t size, void *data) {
    if (size == 0) {
        return;
    }
    vxp_bind_buffer(gpu, VXP_TARGET_COPY_READ, readback->slots[readback->oldest].name);
    const void *mapped =
        gpu->gl.MapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, GL_MAP_READ_BIT);
    if (mapped == NULL) {
        /* Only a context that has just been lost refuses; zeros read as "nothing happened". */
        memset(data, 0, size);
        return;
    }
    memcpy(data, mapped, size);
    gpu->gl.UnmapBuffer(GL_COPY_READ_BUFFER);
}

void vxp_readback_pop(vxp_gpu *gpu, vxp_readback *readback) {
    if (!gpu->is_lost) {
        gpu->gl.DeleteSync(readback->fences[readback->oldest]);
    }
    readback->oldest = (readback->oldest + 1) % readback->slot_count;
    readback->in_flight--;
}
