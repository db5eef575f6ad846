/* The life of a deformer. */
#include "deform/deformer.h"

#include "base/check.h"

#include <string.h>

#define HALF_TURN 3.1415928f

static void finish_deformer(vxp_world *world, void *object) {
    vxp_deformer_state *deformer = object;
    vxp_buffer *const buffers[] = {&deformer->leaders, &deformer->directions, &deformer->dents,
                                   &deformer->groups,  &deformer->sums,       &deformer->posed};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(world->gpu, buffers[i]);
    }
    vxp_kernel_destroy(world->gpu, deformer->own_displace);
    vxp_mesh_destroy_derived(world, deformer->output);
}

const vxp_object_kind vxp_deformer_kind = {"deformer", finish_deformer};

vxp_deformer_desc vxp_deformer_desc_default(void) {
    return (vxp_deformer_desc){.cookie = VXP_COOKIE, .shading = VXP_SHADING_SMOOTH, .crease_angle = 0.87f};
}

static vxp_result get_kernels(vxp_gpu *gpu, const char *glsl, vxp_deformer_state *deformer) {
    const char *const displace = "deform/displace.comp";
    if (glsl != NULL) {
        VXP_TRY(vxp_kernel_create(gpu, displace, "#define HAS_GLSL\n", glsl, &deformer->own_displace));
        deformer->displace = deformer->own_displace;
    } else {
        VXP_TRY(vxp_kernel_get(gpu, displace, "", &deformer->displace));
    }
    VXP_TRY(vxp_kernel_get(gpu, "deform/dent.comp", "", &deformer->dent));
    VXP_TRY(vxp_kernel_get(gpu, "deform/sum_normals.comp", "", &deformer->sum_normals));
    return vxp_kernel_get(gpu, deformer->is_flat ? "deform/flat.comp" : "deform/smooth.comp", "",
                          &deformer->write_normals);
}

static vxp_result create_buffers(vxp_gpu *gpu, size_t vertex_count, vxp_deformer_state *deformer) {
    const char *const what = "vertices of desc.source";
    const size_t vectors = vertex_count * sizeof(vxp_vec3);
    VXP_TRY(vxp_buffer_create(gpu, what, (vertex_count + 1) * sizeof(u32), NULL, &deformer->leaders));
    VXP_TRY(vxp_buffer_create(gpu, what, vectors, NULL, &deformer->directions));
    VXP_TRY(vxp_buffer_create(gpu, what, vectors, NULL, &deformer->dents));
    if (deformer->is_flat) {
        return vxp_buffer_create(gpu, what, vectors, NULL, &deformer->posed);
    }
    VXP_TRY(vxp_buffer_create(gpu, what, vertex_count * sizeof(u32), NULL, &deformer->groups));
    return vxp_buffer_create(gpu, what, vectors, NULL, &deformer->sums);
}

static vxp_result set_up(vxp_world *world, const vxp_deformer_desc *desc, const vxp_mesh_state *source,
                         vxp_deformer_state *deformer) {
    deformer->source = desc->source;
    deformer->is_flat = desc->shading == VXP_SHADING_FLAT;
    deformer->has_uvs = source->streams[VXP_UVS].count > 0;
    const vxp_mesh_derivation derivation = {.copies = 1,
                                            .is_unindexed = deformer->is_flat,
                                            .positions = desc->output_positions,
                                            .normals = desc->output_normals};
    VXP_TRY(get_kernels(world->gpu, desc->glsl, deformer));
    VXP_TRY(
        vxp_deformer_take_stack(world, deformer, "desc.displacements", desc->displacements, desc->displacement_count));
    VXP_TRY(vxp_mesh_derive(world, source, &derivation, &deformer->output));
    VXP_TRY(create_buffers(world->gpu, source->vertex_count, deformer));
    VXP_TRY(vxp_deformer_weld(world->gpu, deformer, source, desc->crease_angle));
    return vxp_deformer_run(world, deformer, source, 0.0);
}

vxp_result vxp_deformer_create(vxp_world *world, const vxp_deformer_desc *desc, vxp_deformer *deformer) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_deformer_desc);
    VXP_REQUIRE_POINTER(world, deformer);
    VXP_TRY(vxp_gpu_require(world));
    const vxp_mesh_state *source = vxp_object_get(world, &vxp_mesh_kind, desc->source.id, "desc.source");
    if (source == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(vxp_check_int(world, "desc.shading", desc->shading, VXP_SHADING_SMOOTH, VXP_SHADING_FLAT));
    VXP_TRY(vxp_check_float(world, "desc.crease_angle", desc->crease_angle, 0.0f, HALF_TURN));
    VXP_REQUIRE(world, desc->glsl == NULL || strlen(desc->glsl) <= VXP_MAX_GLSL_BYTES,
                "desc.glsl must be at most %u bytes long", VXP_MAX_GLSL_BYTES);
    uint64_t id = 0;
    vxp_deformer_state *state = vxp_object_create(world, &vxp_deformer_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world, desc, source, state);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_deformer_kind, id, result, &deformer->id);
}

vxp_result vxp_deformer_destroy(vxp_world *world, vxp_deformer deformer) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_deformer_kind, deformer.id);
}

vxp_result vxp_deformer_get_usable(vxp_world *world, vxp_deformer deformer, vxp_deformer_state **state,
                                   const vxp_mesh_state **source) {
    *state = vxp_object_get(world, &vxp_deformer_kind, deformer.id, "deformer");
    if (*state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    *source = vxp_object_find(world, &vxp_mesh_kind, (*state)->source.id);
    if (*source == NULL) {
        return VXP_FAIL(world, VXP_ERROR_HANDLE,
                        "the deformer's source was destroyed; keep it while the deformer runs");
    }
    return vxp_gpu_require(world);
}

vxp_result vxp_deformer_get_info(vxp_world *world, vxp_deformer deformer, vxp_deformer_info *info) {
    VXP_ENTER(world);
    const vxp_deformer_state *state = vxp_object_get(world, &vxp_deformer_kind, deformer.id, "deformer");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, info);
    *info = (vxp_deformer_info){.mesh = state->output};
    return VXP_OK;
}

vxp_result vxp_deformer_set_displacements(vxp_world *world, vxp_deformer deformer,
                                          const vxp_displacement *displacements, uint32_t count) {
    VXP_ENTER(world);
    vxp_deformer_state *state = NULL;
    const vxp_mesh_state *source = NULL;
    VXP_TRY(vxp_deformer_get_usable(world, deformer, &state, &source));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_deformer_take_stack(world, state, "displacements", displacements, count);
    vxp_gpu_end(world->gpu);
    return result;
}
