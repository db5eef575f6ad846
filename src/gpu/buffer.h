/* GL buffers. A zeroed vxp_buffer is "none". */
#ifndef VXP_GPU_BUFFER_H
#define VXP_GPU_BUFFER_H

#include "gpu/gpu.h"

typedef struct vxp_buffer {
    uint32_t name;
    size_t size;
} vxp_buffer;

/* Zero-filled when `data` is NULL. `what` names the contents, and the setting behind their size, in messages. One
 * larger than a storage block may be is VXP_ERROR_LIMIT. */
vxp_result vxp_buffer_create(vxp_gpu *gpu, const char *what, size_t size, const void *data, vxp_buffer *buffer);

/* Safe on a zeroed buffer, outside a guard and after a lost context. */
void vxp_buffer_destroy(vxp_gpu *gpu, vxp_buffer *buffer);

/* Describes a buffer of the host's, or refuses a name that is none. `argument` names it in the message. */
vxp_result vxp_buffer_borrow(vxp_gpu *gpu, const char *argument, uint32_t name, vxp_buffer *buffer);

void vxp_buffer_write(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, const void *data);
void vxp_buffer_fill(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, uint32_t word);
void vxp_buffer_copy(vxp_gpu *gpu, vxp_buffer to, size_t to_offset, vxp_buffer from, size_t from_offset, size_t size);

/* Blocks until the GPU is done. */
void vxp_buffer_read_wait(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, void *data);

/* A buffer for the CPU to read, of any size. */
vxp_result vxp_buffer_create_staging(vxp_gpu *gpu, const char *what, size_t size, vxp_buffer *buffer);

#endif
