#include "gpu/buffer.h"

#include "base/check.h"
#include "base/maths.h"
#include "gpu/context.h"

static size_t bound_size(const GladGLContext *gl, GLenum target) {
    GLint64 size = 0;
    gl->GetBufferParameteri64v(target, GL_BUFFER_SIZE, &size);
    return (size_t)size;
}

static vxp_result allocate(vxp_gpu *gpu, const char *what, size_t size, GLenum usage, vxp_buffer *buffer) {
    const GladGLContext *gl = &gpu->gl;
    /* Whole 16-byte items, and never none, so that any buffer can be bound as any array. */
    const size_t padded = size == 0 ? 16 : (size + 15) / 16 * 16;
    GLuint name = 0;
    gl->GenBuffers(1, &name);
    vxp_bind_buffer(gpu, VXP_TARGET_COPY_WRITE, name);
    /* Immutable storage stays in the GPU's own memory, whatever is copied out of it. */
    if (usage == GL_DYNAMIC_COPY && gl->ARB_buffer_storage && !gpu->world->desc.portable) {
        gl->BufferStorage(GL_COPY_WRITE_BUFFER, (GLsizeiptr)padded, NULL, GL_DYNAMIC_STORAGE_BIT);
    } else {
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)padded, NULL, usage);
    }
    /* The size tells of failure without glGetError, which would swallow an error of the host's. */
    if (bound_size(gl, GL_COPY_WRITE_BUFFER) != padded) {
        gl->GetError();
        gl->DeleteBuffers(1, &name);
        return VXP_FAIL(gpu->world, VXP_ERROR_MEMORY,
                        "out of GPU memory for %zu bytes of %s; use a smaller size or capacity", size, what);
    }
    vxp_label(gpu, GL_BUFFER, name, what);
    *buffer = (vxp_buffer){name, padded};
    gpu->bytes += padded;
    return VXP_OK;
}

vxp_result vxp_buffer_create(vxp_gpu *gpu, const char *what, size_t size, const void *data, vxp_buffer *buffer) {
    if (size > gpu->limits.block_bytes) {
        return VXP_FAIL(gpu->world, VXP_ERROR_LIMIT,
                        "%zu bytes of %s exceed the %zu that %s allows in a buffer; use a smaller size or capacity",
                        size, what, gpu->limits.block_bytes,
                        gpu->world->desc.portable ? "portable mode" : "this driver");
    }
    VXP_TRY(allocate(gpu, what, size, GL_DYNAMIC_COPY, buffer));
    if (data != NULL) {
        static const char padding[16] = {0};
        vxp_buffer_write(gpu, *buffer, 0, size, data);
        vxp_buffer_write(gpu, *buffer, size, buffer->size - size, padding);
    } else {
        vxp_buffer_fill(gpu, *buffer, 0, buffer->size, 0);
    }
    return VXP_OK;
}

vxp_result vxp_buffer_create_staging(vxp_gpu *gpu, const char *what, size_t size, vxp_buffer *buffer) {
    return allocate(gpu, what, size, GL_STREAM_READ, buffer);
}

vxp_result vxp_buffer_create_own(vxp_gpu *gpu) {
    const size_t ring_bytes = (size_t)VXP_RING_PARTS * VXP_RING_PART_BYTES;
    VXP_TRY(allocate(gpu, "kernel parameters", ring_bytes, GL_DYNAMIC_DRAW, &gpu->params.buffer));
    VXP_TRY(allocate(gpu, "room for uploads", ring_bytes, GL_STREAM_DRAW, &gpu->uploads.buffer));
    return allocate(gpu, "room for reads", VXP_RING_PART_BYTES, GL_STREAM_READ, &gpu->read_staging);
}

void vxp_buffer_destroy(vxp_gpu *gpu, vxp_buffer *buffer) {
    if (buffer->name == 0) {
        return;
    }
    if (!gpu->is_lost) {
        gpu->gl.DeleteBuffers(1, &buffer->name);
    }
    vxp_forget_bindings(gpu);
    gpu->bytes -= buffer->size;
    *buffer = (vxp_buffer){0};
}

vxp_result vxp_buffer_borrow(vxp_gpu *gpu, const char *argument, uint32_t name, vxp_buffer *buffer) {
    VXP_REQUIRE(gpu->world, gpu->gl.IsBuffer(name), "%s is %u, which is not a buffer of the current GL context",
                argument, name);
    vxp_bind_buffer(gpu, VXP_TARGET_COPY_READ, name);
    *buffer = (vxp_buffer){name, bound_size(&gpu->gl, GL_COPY_READ_BUFFER)};
    return VXP_OK;
}

void vxp_buffer_write(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, const void *data) {
    for (size_t done = 0; done < size; done += VXP_RING_PART_BYTES) {
        const size_t part = VXP_MIN(size - done, (size_t)VXP_RING_PART_BYTES);
        const size_t staged = vxp_ring_take(gpu, &gpu->uploads, (part + 63) / 64 * 64);
        vxp_bind_buffer(gpu, VXP_TARGET_COPY_READ, gpu->uploads.buffer.name);
        gpu->gl.BufferSubData(GL_COPY_READ_BUFFER, (GLintptr)staged, (GLsizeiptr)part, (const char *)data + done);
        vxp_buffer_copy(gpu, buffer, offset + done, gpu->uploads.buffer, staged, part);
    }
}

void vxp_buffer_fill(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, uint32_t word) {
    if (size == 0) {
        return;
    }
    /* Drivers may unpack the word as they would a pixel; zero needs none. */
    if (word != 0) {
        vxp_reset_unpacking(gpu);
    }
    vxp_bind_buffer(gpu, VXP_TARGET_COPY_WRITE, buffer.name);
    gpu->gl.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)offset, (GLsizeiptr)size, GL_RED_INTEGER,
                               GL_UNSIGNED_INT, word != 0 ? &word : NULL);
}

void vxp_buffer_copy(vxp_gpu *gpu, vxp_buffer to, size_t to_offset, vxp_buffer from, size_t from_offset, size_t size) {
    if (size > 0) {
        vxp_bind_buffer(gpu, VXP_TARGET_COPY_READ, from.name);
        vxp_bind_buffer(gpu, VXP_TARGET_COPY_WRITE, to.name);
        gpu->gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)from_offset, (GLintptr)to_offset,
                                  (GLsizeiptr)size);
    }
}

/* By way of a staging buffer: once the CPU has read a buffer, a driver may keep it in system memory, and then stalls on
 * every indirect dispatch from it. */
void vxp_buffer_read_wait(vxp_gpu *gpu, vxp_buffer buffer, size_t offset, size_t size, void *data) {
    for (size_t done = 0; done < size; done += gpu->read_staging.size) {
        const size_t part = VXP_MIN(size - done, gpu->read_staging.size);
        vxp_buffer_copy(gpu, gpu->read_staging, 0, buffer, offset + done, part);
        gpu->gl.GetBufferSubData(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)part, (char *)data + done);
    }
}
