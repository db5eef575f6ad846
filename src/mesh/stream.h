/* Checking a caller's stream, and putting it on the GPU. `name` is the stream as the caller writes it. */
#ifndef VXP_MESH_STREAM_H
#define VXP_MESH_STREAM_H

#include "mesh/mesh.h"

static inline bool vxp_stream_is_present(vxp_stream stream) {
    return stream.data != NULL || stream.gl_buffer != 0;
}

/* An item of a stream in memory. It need not be aligned. */
static inline const void *vxp_stream_item(vxp_stream stream, size_t item_size, size_t index) {
    return (const char *)stream.data + stream.offset + index * (stream.stride != 0 ? stream.stride : item_size);
}

/* All that can be checked without GL and without reading the items. */
vxp_result vxp_stream_check(vxp_world *world, const char *name, vxp_stream stream, size_t item_size, size_t count);

/* Copies a stream in memory, borrows one in a GL buffer, and makes a zeroed buffer for one that is absent. */
vxp_result vxp_stream_create(vxp_world *world, const char *name, vxp_stream stream, size_t item_size, size_t count,
                             vxp_mesh_stream *made);

/* Whether a borrowed buffer still exists and holds the stream. */
vxp_result vxp_stream_check_buffer(vxp_world *world, const char *name, const vxp_mesh_stream *stream);

/* Brings the padded copy up to date, if the stream has one. */
void vxp_stream_refresh_copy(vxp_gpu *gpu, const vxp_mesh_stream *stream);

/* Whether the two have a byte in common, or might. */
bool vxp_streams_overlap(const vxp_mesh_stream *a, const vxp_mesh_stream *b);

#endif
