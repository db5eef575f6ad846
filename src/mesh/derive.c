/* The output meshes of deformers and VAT players. */
#include "base/check.h"
#include "base/maths.h"
#include "mesh/stream.h"

static vxp_result create_output(vxp_world *world, const char *name, vxp_stream stream, uint32_t count,
                                vxp_mesh_stream *made) {
    VXP_REQUIRE(world, stream.data == NULL, "%s.data must be NULL: the output goes to a GL buffer", name);
    VXP_TRY(vxp_stream_check(world, name, stream, sizeof(vxp_vec3), count));
    return vxp_stream_create(world, name, stream, sizeof(vxp_vec3), count, made);
}

static vxp_result check_apart(vxp_world *world, const vxp_mesh_state *source, const vxp_mesh_state *mesh) {
    const vxp_mesh_stream *positions = &mesh->streams[VXP_POSITIONS];
    const vxp_mesh_stream *normals = &mesh->streams[VXP_NORMALS];
    VXP_REQUIRE(world, !vxp_streams_overlap(positions, normals),
                "desc.output_positions and desc.output_normals overlap; check their offsets and strides");
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        const vxp_mesh_stream *read = &source->streams[attribute];
        VXP_REQUIRE(world, !vxp_streams_overlap(positions, read) && !vxp_streams_overlap(normals, read),
                    "desc.output_positions or desc.output_normals overlaps a stream of the source, which every update "
                    "reads; write to other bytes");
    }
    return VXP_OK;
}

static vxp_result create_streams(vxp_world *world, const vxp_mesh_state *source, const vxp_mesh_derivation *derivation,
                                 vxp_mesh_state *mesh) {
    const uint32_t count = mesh->vertex_count;
    VXP_TRY(create_output(world, "desc.output_positions", derivation->positions, count, &mesh->streams[VXP_POSITIONS]));
    VXP_TRY(create_output(world, "desc.output_normals", derivation->normals, count, &mesh->streams[VXP_NORMALS]));
    VXP_TRY(check_apart(world, source, mesh));
    for (int attribute = VXP_UVS; attribute <= VXP_COLORS; attribute++) {
        const size_t item_size = source->streams[attribute].item_size;
        if (item_size != 0) {
            VXP_TRY(vxp_stream_create(world, "the output's UVs or colours", (vxp_stream){0}, item_size, count,
                                      &mesh->streams[attribute]));
        }
    }
    /* Copies of a mesh with spare vertices need indices to step over them. */
    const bool is_indexed = source->streams[VXP_INDICES].item_size != 0 ||
                            (derivation->copies > 1 && source->vertex_count != 3 * source->triangle_count);
    if (!is_indexed || derivation->is_unindexed) {
        return VXP_OK;
    }
    return vxp_stream_create(world, "the output's indices", (vxp_stream){0}, sizeof(uint32_t),
                             (size_t)mesh->triangle_count * 3, &mesh->streams[VXP_INDICES]);
}

static void copy_streams(vxp_gpu *gpu, const vxp_kernel *kernel, const vxp_mesh_state *source,
                         const vxp_mesh_derivation *derivation, const vxp_mesh_state *mesh) {
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        const vxp_mesh_stream *from = &source->streams[attribute];
        const vxp_mesh_stream *to = &mesh->streams[attribute];
        const bool is_indices = attribute == VXP_INDICES;
        /* The host's buffers stay untouched until the owner has been created whole. */
        if (to->count == 0 || to->is_borrowed || (from->count == 0 && !is_indices)) {
            continue;
        }
        const ExpandParams params = {.mesh = vxp_mesh_layout(source),
                                     .from = is_indices ? (u32x4){0} : vxp_mesh_stream_layout(from),
                                     .to = vxp_mesh_stream_layout(to),
                                     .items_per_copy = (u32)to->count / derivation->copies,
                                     .item_count = (u32)to->count,
                                     .is_unindexed = derivation->is_unindexed};
        const vxp_dispatch dispatch = {
            .kernel = kernel,
            VXP_PARAMS(params),
            .buffers = {VXP_MESH_TRIANGLES(source), [EXPAND_FROM] = vxp_mesh_buffer(source, (vxp_attribute)attribute),
                        [EXPAND_TO] = to->buffer}};
        vxp_run(gpu, &dispatch, vxp_divide_up(params.item_count, MESH_GROUP));
    }
}

vxp_result vxp_mesh_derive(vxp_world *world, const vxp_mesh_state *source, const vxp_mesh_derivation *derivation,
                           vxp_mesh *mesh) {
    const uint64_t triangles = (uint64_t)source->triangle_count * derivation->copies;
    const uint64_t vertices =
        derivation->is_unindexed ? 3 * triangles : (uint64_t)source->vertex_count * derivation->copies;
    if (vertices > VXP_MAX_VERTICES || triangles > VXP_MAX_TRIANGLES) {
        return VXP_FAIL(
            world, VXP_ERROR_LIMIT,
            "the output would have %llu vertices and %llu triangles, but the limits are %u and %u; split the mesh",
            (unsigned long long)vertices, (unsigned long long)triangles, VXP_MAX_VERTICES, VXP_MAX_TRIANGLES);
    }
    const vxp_kernel *kernel = NULL;
    VXP_TRY(vxp_kernel_get(world->gpu, "mesh/expand.comp", "", &kernel));
    VXP_TRY(vxp_mesh_prepare(world, source));
    uint64_t id = 0;
    vxp_mesh_state *state = vxp_object_create(world, &vxp_mesh_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    *state = (vxp_mesh_state){.vertex_count = (uint32_t)vertices,
                              .triangle_count = (uint32_t)triangles,
                              .look = source->look,
                              .is_derived = true};
    state->look->users++;
    const vxp_result result = create_streams(world, source, derivation, state);
    if (result == VXP_OK) {
        copy_streams(world->gpu, kernel, source, derivation, state);
    }
    return vxp_object_keep(world, &vxp_mesh_kind, id, result, &mesh->id);
}

void vxp_mesh_destroy_derived(vxp_world *world, vxp_mesh mesh) {
    if (vxp_object_find(world, &vxp_mesh_kind, mesh.id) != NULL) {
        vxp_object_destroy(world, &vxp_mesh_kind, mesh.id);
    }
}
