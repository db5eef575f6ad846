#include "mesh/stream.h"

#include "base/check.h"
#include "base/maths.h"

#include <string.h>

#define CHUNK_BYTES 16384

static size_t end_of(const vxp_mesh_stream *stream) {
    return stream->offset + (stream->count - 1) * stream->stride + stream->item_size;
}

static size_t padded_bytes(const vxp_mesh_stream *stream) {
    return end_of(stream) - stream->offset;
}

void vxp_stream_refresh_copy(vxp_gpu *gpu, const vxp_mesh_stream *stream) {
    if (stream->padded.name != 0) {
        vxp_buffer_copy(gpu, stream->padded, 0, stream->buffer, stream->offset, padded_bytes(stream));
    }
}

vxp_result vxp_stream_check(vxp_world *world, const char *name, vxp_stream stream, size_t item_size, size_t count) {
    VXP_REQUIRE(world, stream.data == NULL || stream.gl_buffer == 0, "%s has both data and a buffer; set one", name);
    VXP_REQUIRE(world, stream.stride == 0 || (stream.stride >= item_size && stream.stride <= VXP_MAX_STRIDE),
                "%s.stride is %zu; it must be 0, or from %zu to %u", name, stream.stride, item_size, VXP_MAX_STRIDE);
    VXP_REQUIRE(world, stream.offset <= INT32_MAX, "%s.offset is %zu; it must be below 2 GiB", name, stream.offset);
    const size_t alignment = VXP_MIN(item_size, 4);
    const bool is_borrowed = stream.gl_buffer != 0;
    VXP_REQUIRE(world, !is_borrowed || (stream.offset % alignment == 0 && stream.stride % alignment == 0),
                "%s has offset %zu and stride %zu; in a GL buffer both must be multiples of %zu", name, stream.offset,
                stream.stride, alignment);
    const uint64_t stride = is_borrowed && stream.stride != 0 ? stream.stride : item_size;
    const uint64_t bytes = (is_borrowed ? stream.offset : 0) + (count - 1) * stride + item_size;
    const size_t limit = vxp_gpu_get_limits(world->gpu)->block_bytes;
    if (bytes > limit) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "%s spans %llu bytes, but %s allows only %zu in a buffer; split the mesh", name,
                        (unsigned long long)bytes, world->desc.portable ? "portable mode" : "this driver", limit);
    }
    return VXP_OK;
}

vxp_result vxp_stream_check_buffer(vxp_world *world, const char *name, const vxp_mesh_stream *stream) {
    vxp_buffer buffer;
    VXP_TRY(vxp_buffer_borrow(world->gpu, name, stream->buffer.name, &buffer));
    VXP_REQUIRE(world, buffer.size >= end_of(stream),
                "%s needs %zu bytes for its %zu items, and its GL buffer has %zu; make the buffer larger", name,
                end_of(stream), stream->count, buffer.size);
    return VXP_OK;
}

static void upload(vxp_gpu *gpu, vxp_stream from, const vxp_mesh_stream *to) {
    const size_t size = to->item_size;
    if (from.stride == 0 || from.stride == size) {
        vxp_buffer_write(gpu, to->buffer, 0, to->count * size, vxp_stream_item(from, size, 0));
        return;
    }
    unsigned char chunk[CHUNK_BYTES];
    for (size_t first = 0; first < to->count; first += CHUNK_BYTES / size) {
        const size_t count = VXP_MIN(CHUNK_BYTES / size, to->count - first);
        for (size_t i = 0; i < count; i++) {
            memcpy(chunk + i * size, vxp_stream_item(from, size, first + i), size);
        }
        vxp_buffer_write(gpu, to->buffer, first * size, count * size, chunk);
    }
}

vxp_result vxp_stream_create(vxp_world *world, const char *name, vxp_stream stream, size_t item_size, size_t count,
                             vxp_mesh_stream *made) {
    *made = (vxp_mesh_stream){.stride = item_size, .item_size = item_size, .count = count};
    if (stream.gl_buffer != 0) {
        made->is_borrowed = true;
        made->offset = stream.offset;
        made->stride = stream.stride != 0 ? stream.stride : item_size;
        made->buffer = (vxp_buffer){stream.gl_buffer, end_of(made)};
        VXP_TRY(vxp_stream_check_buffer(world, name, made));
        return end_of(made) % sizeof(u32) != 0
                   ? vxp_buffer_create(world->gpu, name, padded_bytes(made), NULL, &made->padded)
                   : VXP_OK;
    }
    VXP_TRY(vxp_buffer_create(world->gpu, name, count * item_size, NULL, &made->buffer));
    if (stream.data != NULL) {
        upload(world->gpu, stream, made);
    }
    return VXP_OK;
}

bool vxp_streams_overlap(const vxp_mesh_stream *a, const vxp_mesh_stream *b) {
    if (a->buffer.name == 0 || a->buffer.name != b->buffer.name || end_of(a) <= b->offset || end_of(b) <= a->offset) {
        return false;
    }
    if (a->stride != b->stride) {
        return true;
    }
    const size_t gap = (b->offset % a->stride + a->stride - a->offset % a->stride) % a->stride;
    return gap < a->item_size || gap + b->item_size > a->stride;
}

u32x4 vxp_mesh_stream_layout(const vxp_mesh_stream *stream) {
    return (u32x4){(u32)(stream->offset / 4), (u32)(stream->stride / 4), (u32)(stream->item_size / 4), 0};
}
