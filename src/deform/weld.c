/* Finds, once, which of a source's vertices coincide and which of those share a normal. */
#include "base/check.h"
#include "base/maths.h"
#include "deform/deformer.h"

/* A point with more smoothing groups than this keeps the rest as hard edges. */
#define GROUPING_ROUNDS 8
/* The cosine of one degree: a source's own normals that are this close are the same one. */
#define SAME_NORMAL 0.99985f

static void run_stage(vxp_gpu *gpu, const vxp_dispatch *dispatch, WeldParams *params, u32 stage) {
    params->stage = stage;
    vxp_run(gpu, dispatch, vxp_divide_up(params->mesh.vertex_count, MESH_GROUP));
}

vxp_result vxp_deformer_weld(vxp_gpu *gpu, const vxp_deformer_state *deformer, const vxp_mesh_state *source,
                             float crease_angle) {
    const bool has_normals = source->streams[VXP_NORMALS].count > 0;
    WeldParams params = {.mesh = vxp_mesh_layout(source),
                         .table_size = 2 * source->vertex_count + 1,
                         .min_cosine = has_normals ? SAME_NORMAL : cosf(crease_angle) - 1.0e-6f};
    const vxp_kernel *kernel = NULL;
    vxp_buffer table;
    VXP_TRY(vxp_kernel_get(gpu, "deform/weld.comp", "", &kernel));
    VXP_TRY(vxp_buffer_create(gpu, "a table of vertices", params.table_size * sizeof(u32), NULL, &table));
    const vxp_dispatch dispatch = {
        .kernel = kernel,
        VXP_PARAMS(params),
        .buffers = {
            VXP_MESH_TRIANGLES(source), [DEFORM_TABLE] = table, [DEFORM_NORMALS] = vxp_mesh_buffer(source, VXP_NORMALS),
            [DEFORM_LABELS] = deformer->leaders, [DEFORM_SUMS] = deformer->directions,
            [DEFORM_GROUPS] = deformer->is_flat ? deformer->leaders : deformer->groups}};
    vxp_run_fill(gpu, table, DEFORM_NO_VERTEX);
    run_stage(gpu, &dispatch, &params, WELD_MEASURE);
    run_stage(gpu, &dispatch, &params, WELD_INSERT);
    run_stage(gpu, &dispatch, &params, WELD_LEAD);
    if (!deformer->is_flat) {
        vxp_deformer_sum_normals(gpu, deformer, source, deformer->leaders, true, deformer->directions);
        vxp_run_fill(gpu, deformer->groups, DEFORM_NO_VERTEX);
        for (int pass = 0; pass < GROUPING_ROUNDS; pass++) {
            vxp_run_fill(gpu, table, DEFORM_NO_VERTEX);
            run_stage(gpu, &dispatch, &params, WELD_PROPOSE);
            run_stage(gpu, &dispatch, &params, WELD_JOIN);
        }
        run_stage(gpu, &dispatch, &params, WELD_FINISH);
    }
    vxp_buffer_destroy(gpu, &table);
    return VXP_OK;
}
