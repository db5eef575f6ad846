/* Recorders, and recording a mesh. */
#include "world/recorder.h"

#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "mesh/mesh.h"
#include "vat/data.h"

static void finish_recorder(vxp_world *world, void *object) {
    const vxp_recorder_state *recorder = object;
    const vxp_mesh_recording *mesh = &recorder->mesh;
    const vxp_debris_recording *debris = &recorder->debris;
    void *const blocks[] = {mesh->positions, mesh->normals,       mesh->indices,       mesh->uvs,
                            mesh->colors,    debris->particles,   debris->slot_pieces, debris->pieces,
                            debris->poses,   debris->asset_memory};
    for (size_t i = 0; i < VXP_COUNT_OF(blocks); i++) {
        vxp_release(world, blocks[i]);
    }
}

static const vxp_object_kind recorder_kind = {"recorder", finish_recorder};

vxp_recorder_desc vxp_recorder_desc_default(void) {
    return (vxp_recorder_desc){.cookie = VXP_COOKIE, .frame_rate = 30.0f};
}

vxp_result vxp_recorder_create(vxp_world *world, const vxp_recorder_desc *desc, vxp_recorder *recorder) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_recorder_desc);
    VXP_REQUIRE_POINTER(world, recorder);
    VXP_REQUIRE(world, (desc->mesh.id != 0) != (desc->pool.id != 0),
                "exactly one of desc.mesh and desc.pool must be set");
    VXP_TRY(vxp_check_float(world, "desc.frame_rate", desc->frame_rate, VXP_MIN_FRAME_RATE, VXP_MAX_FRAME_RATE));
    VXP_TRY(vxp_gpu_require(world));
    if (desc->mesh.id != 0 ? vxp_object_get(world, &vxp_mesh_kind, desc->mesh.id, "desc.mesh") == NULL
                           : vxp_object_get(world, &vxp_pool_kind, desc->pool.id, "desc.pool") == NULL) {
        return VXP_ERROR_HANDLE;
    }
    vxp_recorder_state *state = vxp_object_create(world, &recorder_kind, sizeof *state, &recorder->id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    state->desc = *desc;
    return VXP_OK;
}

vxp_result vxp_recorder_destroy(vxp_world *world, vxp_recorder recorder) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &recorder_kind, recorder.id);
}

vxp_result vxp_recorder_check_room(vxp_world *world, const vxp_recorder_state *recorder, size_t tracks) {
    if (recorder->frame_count == VXP_MAX_VAT_FRAMES ||
        (recorder->frame_count + UINT64_C(1)) * tracks > VXP_MAX_VAT_KEYS) {
        return VXP_FAIL(
            world, VXP_ERROR_LIMIT,
            "frame %u of %zu tracks exceeds VXP_MAX_VAT_FRAMES or VXP_MAX_VAT_KEYS; record fewer frames or tracks",
            recorder->frame_count + 1, tracks);
    }
    return VXP_OK;
}

/* Copies a stream with the bytes between its items, unless that has been done. */
static vxp_result copy_stream(vxp_world *world, const vxp_mesh_stream *stream, void **memory, vxp_stream *copy) {
    if (stream->count == 0 || *memory != NULL) {
        return VXP_OK;
    }
    const size_t bytes = (stream->count - 1) * stream->stride + stream->item_size;
    *memory = vxp_allocate(world, bytes, 1);
    if (*memory == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    vxp_buffer_read_wait(world->gpu, stream->buffer, stream->offset, bytes, *memory);
    vxp_gpu_end(world->gpu);
    *copy = (vxp_stream){.data = *memory, .stride = stream->stride};
    return VXP_OK;
}

static vxp_result capture_mesh(vxp_world *world, vxp_recorder_state *recorder) {
    const vxp_mesh_state *source = vxp_object_get(world, &vxp_mesh_kind, recorder->desc.mesh.id, "the recorder's mesh");
    if (source == NULL) {
        return VXP_ERROR_HANDLE;
    }
    vxp_mesh_recording *recording = &recorder->mesh;
    const size_t count = source->vertex_count, first = recorder->frame_count * count;
    VXP_TRY(vxp_recorder_check_room(world, recorder, count));
    VXP_TRY(vxp_reserve(world, &recording->positions, &recording->position_capacity, first + count, sizeof(vxp_vec3)));
    VXP_TRY(vxp_reserve(world, &recording->normals, &recording->normal_capacity, first + count, sizeof(vxp_vec3)));
    if (recording->indices == NULL) {
        vxp_mesh_info info;
        VXP_TRY(vxp_mesh_get_info(world, recorder->desc.mesh, &info));
        recording->indices = vxp_allocate(world, source->triangle_count, 3 * sizeof *recording->indices);
        if (recording->indices == NULL) {
            return VXP_ERROR_MEMORY;
        }
        recording->mesh = vxp_mesh_desc_default();
        recording->mesh.vertex_count = info.vertex_count;
        recording->mesh.triangle_count = info.triangle_count;
        recording->mesh.color_format = info.color_format;
        recording->mesh.indices.data = recording->indices;
    }
    VXP_TRY(vxp_mesh_read_wait(world, recorder->desc.mesh, recording->positions + first, recording->normals + first,
                               first == 0 ? recording->indices : NULL));
    recording->mesh.normals.stride = source->streams[VXP_NORMALS].item_size;
    VXP_TRY(copy_stream(world, &source->streams[VXP_UVS], &recording->uvs, &recording->mesh.uvs));
    return copy_stream(world, &source->streams[VXP_COLORS], &recording->colors, &recording->mesh.colors);
}

vxp_result vxp_recorder_capture_wait(vxp_world *world, vxp_recorder recorder) {
    VXP_ENTER(world);
    vxp_recorder_state *state = vxp_object_get(world, &recorder_kind, recorder.id, "recorder");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_gpu_require(world));
    world->is_nested = true;
    const vxp_result result =
        state->desc.mesh.id != 0 ? capture_mesh(world, state) : vxp_debris_recording_capture(world, state);
    world->is_nested = false;
    VXP_TRY(result);
    state->frame_count++;
    return VXP_OK;
}

static void describe_mesh(const vxp_mesh_recording *recording, vxp_vat_asset *asset) {
    const bool has_normals = recording->mesh.normals.stride != 0;
    asset->mesh = recording->mesh;
    asset->mesh.positions.data = asset->data.positions = recording->positions;
    asset->mesh.normals.data = asset->data.normals = has_normals ? recording->normals : NULL;
    asset->data.kind = VXP_VAT_ABSOLUTE;
    asset->data.track_count = asset->data.vertex_count = recording->mesh.vertex_count;
}

vxp_result vxp_recorder_get_asset(vxp_world *world, vxp_recorder recorder, vxp_vat_asset *asset) {
    VXP_ENTER(world);
    vxp_recorder_state *state = vxp_object_get(world, &recorder_kind, recorder.id, "recorder");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, asset);
    VXP_REQUIRE(world, state->frame_count > 0, "recorder has no frames yet; call vxp_recorder_capture_wait()");
    vxp_vat_asset made = {vxp_mesh_desc_default(), vxp_vat_data_default()};
    made.data.frame_count = state->frame_count;
    made.data.frame_rate = state->desc.frame_rate;
    if (state->desc.mesh.id != 0) {
        describe_mesh(&state->mesh, &made);
    } else {
        VXP_TRY(vxp_debris_recording_build(world, state, &made));
    }
    *asset = made;
    return VXP_OK;
}
