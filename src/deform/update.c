/* A deformer's work on the GPU: displacing, denting and recomputing normals. */
#include "base/check.h"
#include "base/maths.h"
#include "deform/deformer.h"
#include "gpu/timers.h"

#define MIN_DENT_RADIUS 1.0e-9f

void vxp_deformer_sum_normals(vxp_gpu *gpu, const vxp_deformer_state *deformer, const vxp_mesh_state *mesh,
                              vxp_buffer labels, bool is_unwelded, vxp_buffer sums) {
    const NormalParams params = {.mesh = vxp_mesh_layout(mesh), .is_unwelded = is_unwelded};
    const vxp_dispatch dispatch = {
        .kernel = deformer->sum_normals,
        VXP_PARAMS(params),
        .buffers = {VXP_MESH_TRIANGLES(mesh), [DEFORM_LABELS] = labels, [DEFORM_SUMS] = sums}};
    vxp_run_fill(gpu, sums, 0);
    vxp_run(gpu, &dispatch, vxp_divide_up(mesh->triangle_count, MESH_GROUP));
}

/* The source with the displaced positions in place of its own. */
static vxp_mesh_state posed_mesh(const vxp_deformer_state *deformer, const vxp_mesh_state *source,
                                 const vxp_mesh_state *output) {
    vxp_mesh_state posed = *source;
    const vxp_mesh_stream own = {.buffer = deformer->posed, .stride = sizeof(vxp_vec3), .item_size = sizeof(vxp_vec3)};
    posed.streams[VXP_POSITIONS] = deformer->is_flat ? own : output->streams[VXP_POSITIONS];
    return posed;
}

static void write_normals(vxp_gpu *gpu, const vxp_deformer_state *deformer, const vxp_mesh_state *posed,
                          const vxp_mesh_state *output) {
    if (!deformer->is_flat) {
        vxp_deformer_sum_normals(gpu, deformer, posed, deformer->groups, false, deformer->sums);
    }
    const NormalParams params = {.mesh = vxp_mesh_layout(posed),
                                 .output_positions = vxp_mesh_stream_layout(&output->streams[VXP_POSITIONS]),
                                 .output_normals = vxp_mesh_stream_layout(&output->streams[VXP_NORMALS])};
    const vxp_dispatch dispatch = {
        .kernel = deformer->write_normals,
        VXP_PARAMS(params),
        .buffers = {VXP_MESH_TRIANGLES(posed), [DEFORM_OUTPUT_NORMALS] = vxp_mesh_buffer(output, VXP_NORMALS),
                    [DEFORM_NORMALS] = vxp_mesh_buffer(posed, VXP_NORMALS), [DEFORM_LABELS] = deformer->groups,
                    [DEFORM_SUMS] = deformer->sums, [DEFORM_OUTPUT] = vxp_mesh_buffer(output, VXP_POSITIONS)}};
    vxp_run(gpu, &dispatch, vxp_divide_up(output->vertex_count, MESH_GROUP));
}

vxp_result vxp_deformer_run(vxp_world *world, vxp_deformer_state *deformer, const vxp_mesh_state *source, double time) {
    vxp_gpu *gpu = world->gpu;
    const vxp_mesh_state *output = vxp_object_find(world, &vxp_mesh_kind, deformer->output.id);
    const vxp_mesh_state posed = posed_mesh(deformer, source, output);
    DisplaceParams params = {.mesh = vxp_mesh_layout(source),
                             .posed = vxp_mesh_stream_layout(&posed.streams[VXP_POSITIONS]),
                             .has_dents = deformer->has_dents};
    vxp_dispatch dispatch = {
        .kernel = deformer->displace,
        VXP_PARAMS(params),
        .buffers = {VXP_MESH_TRIANGLES(source), [DEFORM_UVS] = vxp_mesh_buffer(source, VXP_UVS),
                    [DEFORM_NORMALS] = vxp_mesh_buffer(source, VXP_NORMALS), [DEFORM_LABELS] = deformer->leaders,
                    [DEFORM_SUMS] = deformer->directions, [DEFORM_DENTS] = deformer->dents,
                    [DEFORM_OUTPUT] = vxp_mesh_buffer(&posed, VXP_POSITIONS)}};
    VXP_TRY(vxp_mesh_prepare(world, source));
    VXP_TRY(vxp_mesh_prepare(world, output));
    VXP_TRY(vxp_deformer_bind_stack(gpu, deformer, time, &params, &dispatch));
    vxp_timer_start(gpu, VXP_PASS(deform));
    if (params.needs_normals && !deformer->has_directions) {
        vxp_deformer_sum_normals(gpu, deformer, source, deformer->leaders, false, deformer->directions);
        deformer->has_directions = !source->is_derived && !source->streams[VXP_POSITIONS].is_borrowed;
    }
    vxp_run(gpu, &dispatch, vxp_divide_up(source->vertex_count, MESH_GROUP));
    write_normals(gpu, deformer, &posed, output);
    vxp_timer_stop(gpu);
    return VXP_OK;
}

vxp_result vxp_deformer_update(vxp_world *world, vxp_deformer deformer, double time) {
    VXP_ENTER(world);
    vxp_deformer_state *state = NULL;
    const vxp_mesh_state *source = NULL;
    VXP_TRY(vxp_deformer_get_usable(world, deformer, &state, &source));
    VXP_REQUIRE(world, fabs(time) <= VXP_MAX_DEFORM_TIME, "time is %g; it must be within %g of zero", time,
                VXP_MAX_DEFORM_TIME);
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_deformer_run(world, state, source, time);
    vxp_gpu_end(world->gpu);
    return result;
}

vxp_result vxp_deformer_add_dent(vxp_world *world, vxp_deformer deformer, vxp_vec3 center, float radius,
                                 vxp_vec3 push) {
    VXP_ENTER(world);
    vxp_deformer_state *state = NULL;
    const vxp_mesh_state *source = NULL;
    VXP_TRY(vxp_deformer_get_usable(world, deformer, &state, &source));
    VXP_TRY(vxp_check_vec3(world, "center", center));
    VXP_TRY(vxp_check_float(world, "radius", radius, MIN_DENT_RADIUS, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_vec3(world, "push", push));
    const DentParams params = {vxp_mesh_layout(source), vxp_f32x4(center, radius), vxp_f32x4(push, 0.0f)};
    const vxp_dispatch dispatch = {.kernel = state->dent,
                                   VXP_PARAMS(params),
                                   .buffers = {VXP_MESH_TRIANGLES(source), [DEFORM_DENTS] = state->dents}};
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_mesh_prepare(world, source);
    if (result == VXP_OK) {
        vxp_timer_start(world->gpu, VXP_PASS(deform));
        if (!state->has_dents) {
            vxp_run_fill(world->gpu, state->dents, 0);
        }
        vxp_run(world->gpu, &dispatch, vxp_divide_up(source->vertex_count, MESH_GROUP));
        vxp_timer_stop(world->gpu);
        state->has_dents = true;
    }
    vxp_gpu_end(world->gpu);
    return result;
}

vxp_result vxp_deformer_clear_dents(vxp_world *world, vxp_deformer deformer) {
    VXP_ENTER(world);
    vxp_deformer_state *state = NULL;
    const vxp_mesh_state *source = NULL;
    VXP_TRY(vxp_deformer_get_usable(world, deformer, &state, &source));
    state->has_dents = false;
    return VXP_OK;
}
