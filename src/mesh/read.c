/* Copying a posed mesh to the CPU. */
#include "base/check.h"
#include "base/maths.h"
#include "mesh/mesh.h"

#include <string.h>

#define CHUNK_BYTES 32768

/* Tightly packed. */
static void read_stream(vxp_gpu *gpu, const vxp_mesh_stream *stream, void *items) {
    const size_t size = stream->item_size;
    if (stream->stride == size) {
        vxp_buffer_read_wait(gpu, stream->buffer, stream->offset, stream->count * size, items);
        return;
    }
    unsigned char chunk[CHUNK_BYTES];
    const size_t chunk_items = (CHUNK_BYTES - size) / stream->stride + 1;
    for (size_t first = 0; first < stream->count; first += chunk_items) {
        const size_t count = VXP_MIN(chunk_items, stream->count - first);
        vxp_buffer_read_wait(gpu, stream->buffer, stream->offset + first * stream->stride,
                             (count - 1) * stream->stride + size, chunk);
        for (size_t i = 0; i < count; i++) {
            memcpy((char *)items + (first + i) * size, chunk + i * stream->stride, size);
        }
    }
}

static void read_indices(vxp_gpu *gpu, const vxp_mesh_state *mesh, uint32_t *indices) {
    const vxp_mesh_stream *stream = &mesh->streams[VXP_INDICES];
    read_stream(gpu, stream, indices);
    /* Backwards, since 16-bit indices widen in place. */
    for (uint32_t i = 3 * mesh->triangle_count; stream->item_size != sizeof *indices && i-- > 0;) {
        uint16_t narrow = 0;
        memcpy(&narrow, (const char *)indices + i * stream->item_size, stream->item_size);
        indices[i] = stream->item_size != 0 ? narrow : i;
    }
}

static vxp_result read_mesh(vxp_world *world, const vxp_mesh_state *mesh, vxp_vec3 *positions, vxp_vec3 *normals,
                            uint32_t *indices) {
    VXP_TRY(vxp_mesh_prepare(world, mesh));
    if (positions != NULL) {
        read_stream(world->gpu, &mesh->streams[VXP_POSITIONS], positions);
    }
    if (normals != NULL) {
        memset(normals, 0, mesh->vertex_count * sizeof *normals);
        read_stream(world->gpu, &mesh->streams[VXP_NORMALS], normals);
    }
    if (indices != NULL) {
        read_indices(world->gpu, mesh, indices);
    }
    return VXP_OK;
}

vxp_result vxp_mesh_read_wait(vxp_world *world, vxp_mesh mesh, vxp_vec3 *positions, vxp_vec3 *normals,
                              uint32_t *indices) {
    VXP_ENTER(world);
    const vxp_mesh_state *state = vxp_object_get(world, &vxp_mesh_kind, mesh.id, "mesh");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_gpu_require(world));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = read_mesh(world, state, positions, normals, indices);
    vxp_gpu_end(world->gpu);
    return result;
}
