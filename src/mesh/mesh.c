/* Making a mesh from a caller's desc, and describing it to hosts and kernels. */
#include "mesh/mesh.h"

#include "base/check.h"
#include "base/maths.h"
#include "mesh/look.h"
#include "mesh/stream.h"

#include <string.h>

/* One of a desc's streams, with its shape. */
typedef struct input {
    const char *name;
    vxp_stream stream;
    size_t item_size, count;
} input;

static void finish_mesh(vxp_world *world, void *object) {
    vxp_mesh_state *mesh = object;
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        if (!mesh->streams[attribute].is_borrowed) {
            vxp_buffer_destroy(world->gpu, &mesh->streams[attribute].buffer);
        }
        vxp_buffer_destroy(world->gpu, &mesh->streams[attribute].padded);
    }
    vxp_mesh_look_release(world, mesh->look);
}

const vxp_object_kind vxp_mesh_kind = {"mesh", finish_mesh};

vxp_mesh_desc vxp_mesh_desc_default(void) {
    return (vxp_mesh_desc){.cookie = VXP_COOKIE, .color_format = VXP_COLOR_RGBA8, .index_format = VXP_INDEX_U32};
}

static input input_of(const vxp_mesh_desc *desc, int attribute) {
    const size_t color_sizes[] = {[VXP_COLOR_RGBA8] = 4, [VXP_COLOR_RGB_FLOAT] = 12, [VXP_COLOR_RGBA_FLOAT] = 16};
    const input inputs[VXP_ATTRIBUTE_COUNT] = {
        [VXP_POSITIONS] = {"desc.positions", desc->positions, 12, desc->vertex_count},
        [VXP_NORMALS] = {"desc.normals", desc->normals, 12, desc->vertex_count},
        [VXP_UVS] = {"desc.uvs", desc->uvs, 8, desc->vertex_count},
        [VXP_COLORS] = {"desc.colors", desc->colors, color_sizes[desc->color_format], desc->vertex_count},
        [VXP_INDICES] = {"desc.indices", desc->indices, desc->index_format == VXP_INDEX_U16 ? 2 : 4,
                         (size_t)desc->triangle_count * 3}};
    return inputs[attribute];
}

static vxp_result check_positions(vxp_world *world, input positions) {
    for (size_t i = 0; positions.stream.data != NULL && i < positions.count; i++) {
        vxp_vec3 p;
        memcpy(&p, vxp_stream_item(positions.stream, sizeof p, i), sizeof p);
        VXP_REQUIRE(world,
                    fabsf(p.x) <= VXP_MAX_MAGNITUDE && fabsf(p.y) <= VXP_MAX_MAGNITUDE &&
                        fabsf(p.z) <= VXP_MAX_MAGNITUDE,
                    "desc.positions[%zu] is (%g, %g, %g); each component must be finite and within %g of zero", i, p.x,
                    p.y, p.z, VXP_MAX_MAGNITUDE);
    }
    return VXP_OK;
}

static vxp_result check_indices(vxp_world *world, input indices, uint32_t vertex_count) {
    if (!vxp_stream_is_present(indices.stream)) {
        VXP_REQUIRE(world, indices.count <= vertex_count,
                    "desc.triangle_count needs %zu vertices without desc.indices, and desc.vertex_count is %u",
                    indices.count, vertex_count);
        return VXP_OK;
    }
    VXP_REQUIRE(world, indices.stream.stride == 0 || indices.stream.stride == indices.item_size,
                "desc.indices.stride is %zu; indices must be tightly packed", indices.stream.stride);
    for (size_t i = 0; indices.stream.data != NULL && i < indices.count; i++) {
        uint16_t narrow = 0;
        uint32_t wide = 0;
        memcpy(indices.item_size == 2 ? (void *)&narrow : (void *)&wide,
               vxp_stream_item(indices.stream, indices.item_size, i), indices.item_size);
        VXP_REQUIRE(world, (wide | narrow) < vertex_count,
                    "desc.indices[%zu] is %u; it must be below desc.vertex_count, %u", i, wide | narrow, vertex_count);
    }
    return VXP_OK;
}

static vxp_result check_desc(vxp_world *world, const vxp_mesh_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.vertex_count", desc->vertex_count, 1, VXP_MAX_VERTICES));
    VXP_TRY(vxp_check_int(world, "desc.triangle_count", desc->triangle_count, 1, VXP_MAX_TRIANGLES));
    VXP_TRY(vxp_check_int(world, "desc.color_format", desc->color_format, VXP_COLOR_RGBA8, VXP_COLOR_RGBA_FLOAT));
    VXP_TRY(vxp_check_int(world, "desc.index_format", desc->index_format, VXP_INDEX_U16, VXP_INDEX_U32));
    VXP_REQUIRE(world, vxp_stream_is_present(desc->positions), "desc.positions needs data or a buffer");
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        const input in = input_of(desc, attribute);
        if (vxp_stream_is_present(in.stream)) {
            VXP_TRY(vxp_stream_check(world, in.name, in.stream, in.item_size, in.count));
        }
    }
    VXP_TRY(vxp_mesh_look_check(world, desc));
    VXP_TRY(check_positions(world, input_of(desc, VXP_POSITIONS)));
    return check_indices(world, input_of(desc, VXP_INDICES), desc->vertex_count);
}

static vxp_result set_up(vxp_world *world, const vxp_mesh_desc *desc, vxp_mesh_state *mesh) {
    mesh->vertex_count = desc->vertex_count;
    mesh->triangle_count = desc->triangle_count;
    VXP_TRY(vxp_mesh_look_create(world, desc, &mesh->look));
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        const input in = input_of(desc, attribute);
        if (vxp_stream_is_present(in.stream)) {
            VXP_TRY(vxp_stream_create(world, in.name, in.stream, in.item_size, in.count, &mesh->streams[attribute]));
        }
    }
    return VXP_OK;
}

vxp_result vxp_mesh_create(vxp_world *world, const vxp_mesh_desc *desc, vxp_mesh *mesh) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_mesh_desc);
    VXP_REQUIRE_POINTER(world, mesh);
    VXP_TRY(vxp_gpu_require(world));
    VXP_TRY(check_desc(world, desc));
    uint64_t id = 0;
    vxp_mesh_state *state = vxp_object_create(world, &vxp_mesh_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, desc, state);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_mesh_kind, id, result, &mesh->id);
}

vxp_result vxp_mesh_destroy(vxp_world *world, vxp_mesh mesh) {
    VXP_ENTER(world);
    const vxp_mesh_state *state = vxp_object_find(world, &vxp_mesh_kind, mesh.id);
    VXP_REQUIRE(world, state == NULL || !state->is_derived,
                "mesh is the output of a deformer or a VAT player; destroy that deformer or player instead");
    return vxp_object_destroy(world, &vxp_mesh_kind, mesh.id);
}

static vxp_stream describe(const vxp_mesh_state *mesh, vxp_attribute attribute) {
    const vxp_mesh_stream *stream = &mesh->streams[attribute];
    return (vxp_stream){.gl_buffer = stream->buffer.name, .offset = stream->offset, .stride = stream->stride};
}

vxp_result vxp_mesh_get_info(vxp_world *world, vxp_mesh mesh, vxp_mesh_info *info) {
    VXP_ENTER(world);
    const vxp_mesh_state *state = vxp_object_get(world, &vxp_mesh_kind, mesh.id, "mesh");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, info);
    const size_t color_size = state->streams[VXP_COLORS].item_size;
    const vxp_color_format float_format = color_size == 12 ? VXP_COLOR_RGB_FLOAT : VXP_COLOR_RGBA_FLOAT;
    *info = (vxp_mesh_info){.vertex_count = state->vertex_count,
                            .triangle_count = state->triangle_count,
                            .positions = describe(state, VXP_POSITIONS),
                            .normals = describe(state, VXP_NORMALS),
                            .uvs = describe(state, VXP_UVS),
                            .colors = describe(state, VXP_COLORS),
                            .indices = describe(state, VXP_INDICES),
                            .color_format = color_size > 4 ? float_format : VXP_COLOR_RGBA8,
                            .index_format = state->streams[VXP_INDICES].item_size == 2 ? VXP_INDEX_U16 : VXP_INDEX_U32};
    return VXP_OK;
}

vxp_result vxp_mesh_prepare(vxp_world *world, const vxp_mesh_state *mesh) {
    static const char *const names[VXP_ATTRIBUTE_COUNT] = {"the mesh's position stream", "the mesh's normal stream",
                                                           "the mesh's UV stream", "the mesh's colour stream",
                                                           "the mesh's index stream"};
    bool has_borrowed = false;
    for (int attribute = 0; attribute < VXP_ATTRIBUTE_COUNT; attribute++) {
        if (mesh->streams[attribute].is_borrowed) {
            has_borrowed = true;
            VXP_TRY(vxp_stream_check_buffer(world, names[attribute], &mesh->streams[attribute]));
        }
    }
    if (has_borrowed) {
        vxp_gpu_await_host_writes(world->gpu);
        vxp_stream_refresh_copy(world->gpu, &mesh->streams[VXP_INDICES]);
    }
    return VXP_OK;
}

MeshLayout vxp_mesh_layout(const vxp_mesh_state *mesh) {
    const vxp_mesh_stream *indices = &mesh->streams[VXP_INDICES];
    const size_t index_offset = indices->padded.name != 0 ? 0 : indices->offset;
    return (MeshLayout){
        .positions = vxp_mesh_stream_layout(&mesh->streams[VXP_POSITIONS]),
        .normals = vxp_mesh_stream_layout(&mesh->streams[VXP_NORMALS]),
        .uvs = vxp_mesh_stream_layout(&mesh->streams[VXP_UVS]),
        .colors = vxp_mesh_stream_layout(&mesh->streams[VXP_COLORS]),
        .indices = {(u32)(index_offset / VXP_MAX(indices->item_size, 1)), 0, (u32)indices->item_size, 0},
        .vertex_count = mesh->vertex_count,
        .triangle_count = mesh->triangle_count,
        .material_count = mesh->look->material_count,
        .material_period = mesh->look->triangle_count};
}

vxp_buffer vxp_mesh_buffer(const vxp_mesh_state *mesh, vxp_attribute attribute) {
    const vxp_mesh_stream *stream =
        &mesh->streams[mesh->streams[attribute].buffer.name != 0 ? attribute : VXP_POSITIONS];
    return stream->padded.name != 0 ? stream->padded : stream->buffer;
}
