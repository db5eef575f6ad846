/* Voxels to and from lists in CPU memory. */
#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "gpu/dispatch.h"
#include "voxels/voxels.h"

#define CHUNK 4096u
#define MIN_CELL_SIZE 1.0e-9f

typedef struct packed_voxel {
    u32 place, cell;
} packed_voxel;

static vxp_result check_list(vxp_world *world, const vxp_voxel_list *list) {
    VXP_REQUIRE_POINTER(world, list);
    VXP_REQUIRE(world, list->voxels != NULL || list->count == 0, "list.voxels is NULL; point it to list.count voxels");
    VXP_REQUIRE(world, list->count <= VXP_MAX_VOXELS, "list.count is %zu; it must be at most %u", list->count,
                VXP_MAX_VOXELS);
    VXP_TRY(vxp_check_int(world, "list.size.x", list->size.x, 0, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_int(world, "list.size.y", list->size.y, 0, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_int(world, "list.size.z", list->size.z, 0, VXP_MAX_VOXELS_SIDE));
    for (size_t i = 0; i < list->count; i++) {
        const vxp_voxel v = list->voxels[i];
        VXP_REQUIRE(world,
                    v.x >= 0 && v.y >= 0 && v.z >= 0 && v.x < list->size.x && v.y < list->size.y && v.z < list->size.z,
                    "list.voxels[%zu] is at (%d, %d, %d); it must lie inside list.size", i, v.x, v.y, v.z);
    }
    return VXP_OK;
}

/* Adds to the header's counts. */
static void upload_list(vxp_gpu *gpu, const vxp_voxels_state *voxels, const vxp_voxel_list *list,
                        VoxelsHeader *header) {
    packed_voxel chunk[CHUNK];
    for (size_t next = 0; next < list->count;) {
        uint32_t filled = 0;
        for (; next < list->count && filled < CHUNK; next++) {
            const vxp_voxel v = list->voxels[next];
            if (v.cell.material != 0 && header->count + filled == voxels->capacity) {
                header->dropped++;
            } else if (v.cell.material != 0) {
                chunk[filled++] = (packed_voxel){(u32)(v.x | v.y << 10 | v.z << 20), vxp_voxels_pack_cell(v.cell)};
            }
        }
        vxp_buffer_write(gpu, voxels->list, header->count * sizeof *chunk, filled * sizeof *chunk, chunk);
        header->count += filled;
    }
}

vxp_result vxp_voxels_set_list(vxp_world *world, vxp_voxels voxels, const vxp_voxel_list *list, vxp_vec3 origin,
                               float cell_size) {
    VXP_ENTER(world);
    vxp_voxels_state *state = NULL;
    VXP_TRY(vxp_voxels_get_usable(world, voxels, &state));
    VXP_TRY(vxp_check_vec3(world, "origin", origin));
    VXP_TRY(vxp_check_float(world, "cell_size", cell_size, MIN_CELL_SIZE, VXP_MAX_MAGNITUDE));
    VXP_TRY(check_list(world, list));
    VoxelsHeader header = {.origin_and_cell_size = vxp_f32x4(origin, cell_size), .size = vxp_i32x4(list->size, 0)};
    vxp_gpu_begin(world->gpu);
    upload_list(world->gpu, state, list, &header);
    vxp_buffer_write(world->gpu, state->header, 0, sizeof header, &header);
    vxp_gpu_end(world->gpu);
    state->revision++;
    return VXP_OK;
}

static void request(vxp_gpu *gpu, vxp_voxels_state *voxels) {
    const vxp_buffer staging = vxp_readback_next(&voxels->readback);
    vxp_buffer_copy(gpu, staging, 0, voxels->header, 0, sizeof(VoxelsHeader));
    vxp_buffer_copy(gpu, staging, sizeof(VoxelsHeader), voxels->list, 0, voxels->list.size);
    vxp_readback_submit(gpu, &voxels->readback);
}

vxp_result vxp_voxels_request_contents(vxp_world *world, vxp_voxels voxels) {
    VXP_ENTER(world);
    vxp_voxels_state *state = NULL;
    VXP_TRY(vxp_voxels_get_usable(world, voxels, &state));
    if (vxp_readback_is_full(&state->readback)) {
        return VXP_FAIL(world, VXP_ERROR_BUSY, "a read of these voxels is in flight; poll it first");
    }
    vxp_gpu_begin(world->gpu);
    request(world->gpu, state);
    vxp_gpu_end(world->gpu);
    return VXP_OK;
}

/* Returns how many of the `count` entries are still there. */
static size_t unpack_list(vxp_gpu *gpu, const vxp_readback *readback, uint32_t count, vxp_voxel *voxels) {
    packed_voxel chunk[CHUNK];
    size_t kept = 0;
    for (uint32_t first = 0; first < count; first += CHUNK) {
        const uint32_t filled = VXP_MIN(CHUNK, count - first);
        vxp_readback_read(gpu, readback, sizeof(VoxelsHeader) + first * sizeof *chunk, filled * sizeof *chunk, chunk);
        for (uint32_t i = 0; i < filled; i++) {
            const int32_t place = (int32_t)chunk[i].place;
            const u32 cell = chunk[i].cell;
            voxels[kept] = (vxp_voxel){
                place & 1023, place >> 10 & 1023, place >> 20 & 1023,
                .cell = {(uint8_t)cell, (uint8_t)(cell >> 8), (uint8_t)(cell >> 16), (uint8_t)(cell >> 24)}};
            kept += cell >> 24 != 0;
        }
    }
    return kept;
}

/* If memory runs out, the read stays in flight. */
static vxp_result receive(vxp_world *world, vxp_voxels_state *voxels, bool wait, vxp_voxels_contents *contents) {
    if (!vxp_readback_has_arrived(world->gpu, &voxels->readback, wait)) {
        return wait ? VXP_FAIL(world, VXP_ERROR_NO_GPU, "the wait failed, so the GL context is lost") : VXP_PENDING;
    }
    VoxelsHeader header;
    vxp_readback_read(world->gpu, &voxels->readback, 0, sizeof header, &header);
    const uint32_t count = VXP_MIN(header.count, voxels->capacity);
    vxp_voxel *read = vxp_allocate(world, VXP_MAX(count, 1), sizeof *read);
    if (read == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_release(world, voxels->read_voxels);
    voxels->read_voxels = read;
    const f32x4 grid = header.origin_and_cell_size;
    *contents = (vxp_voxels_contents){.list = {.voxels = read,
                                               .count = unpack_list(world->gpu, &voxels->readback, count, read),
                                               .size = {header.size.x, header.size.y, header.size.z}},
                                      .origin = {grid.x, grid.y, grid.z},
                                      .cell_size = grid.w,
                                      .dropped = header.dropped,
                                      .skipped_triangles = header.skipped_triangles};
    vxp_readback_pop(world->gpu, &voxels->readback);
    return VXP_OK;
}

static vxp_result read_voxels(vxp_world *world, vxp_voxels voxels, bool wait, vxp_voxels_contents *contents) {
    vxp_voxels_state *state = NULL;
    VXP_TRY(vxp_voxels_get_usable(world, voxels, &state));
    VXP_REQUIRE_POINTER(world, contents);
    const bool was_requested = state->readback.in_flight > 0;
    VXP_REQUIRE(world, wait || was_requested,
                "no read of voxels is in flight; call vxp_voxels_request_contents() first");
    vxp_gpu_begin(world->gpu);
    if (!was_requested) {
        request(world->gpu, state);
    }
    const vxp_result result = receive(world, state, wait, contents);
    if (!was_requested && result != VXP_OK) {
        vxp_readback_pop(world->gpu, &state->readback);
    }
    vxp_gpu_end(world->gpu);
    return result;
}

vxp_result vxp_voxels_poll_contents(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents) {
    VXP_ENTER(world);
    return read_voxels(world, voxels, false, contents);
}

vxp_result vxp_voxels_read_wait(vxp_world *world, vxp_voxels voxels, vxp_voxels_contents *contents) {
    VXP_ENTER(world);
    return read_voxels(world, voxels, true, contents);
}
