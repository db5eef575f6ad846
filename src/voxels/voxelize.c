/* From a mesh to a list of voxels.
 *
 * The grid is fitted to the mesh, and triangles are rasterized twice. The first time sets a bit for each cell they
 * touch. A prefix sum over the columns of bits then gives each such cell a slot, where the second time leaves its
 * colour and the signed crossings of the three lines through it. For a solid, those sum to winding numbers along six
 * rays, which vote (after Nooruddin and Turk, "Simplification and repair of polygonal models using volumetric
 * techniques", 2003). So nothing but bits is kept for every cell of the grid. */
#include "base/check.h"
#include "base/maths.h"
#include "gpu/timers.h"
#include "mesh/mesh.h"
#include "voxels/voxelizer.h"

#include <string.h>

#define MIN_ALIGNED_CELL 1.0e-9f

typedef struct job {
    vxp_gpu *gpu;
    const vxp_voxels_state *voxels;
    const vxp_voxelizer *voxelizer;
    const vxp_mesh_state *mesh;
    VoxelizeParams params;
    vxp_grid_extent extent; /* Of the largest grid that the desc allows. */
} job;

vxp_voxelize_desc vxp_voxelize_desc_default(void) {
    return (vxp_voxelize_desc){.cookie = VXP_COOKIE,
                               .resolution = VXP_MAX_VOXELS_SIDE,
                               .transform = {[0] = 1.0f, [5] = 1.0f, [10] = 1.0f, [15] = 1.0f},
                               .triangle_count = VXP_ALL_TRIANGLES};
}

/* Adds the kernel and its parameters to a dispatch. */
static const vxp_dispatch *with_pass(const job *j, vxp_voxelize_pass pass, vxp_dispatch *dispatch) {
    dispatch->kernel = j->voxelizer->kernels[pass];
    dispatch->params = &j->params;
    dispatch->params_size = sizeof j->params;
    dispatch->table = j->voxels->header;
    return dispatch;
}

static void run_threads(const job *j, vxp_voxelize_pass pass, vxp_dispatch *dispatch, uint32_t threads) {
    vxp_run(j->gpu, with_pass(j, pass, dispatch), vxp_divide_up(threads, VOXELIZE_GROUP));
}

static void fit_grid(const job *j) {
    vxp_dispatch dispatch = {.buffers = {VXP_MESH_TRIANGLES(j->mesh), [VOXELIZE_GRID] = j->voxels->header,
                                         [VOXELIZE_BOUNDS] = j->voxelizer->bounds},
                             .images = {j->voxelizer->bits}};
    vxp_run(j->gpu, with_pass(j, VXP_FIND_BOUNDS, &dispatch), vxp_divide_up(j->params.triangle_count, MESH_GROUP));
    run_threads(j, VXP_FIT_GRID, &dispatch, 1);
    run_threads(j, VXP_CLEAR_SHELL, &dispatch, vxp_divide_up(j->extent.words, VOXELIZE_CLEAR_RUN));
}

static void plan(const job *j, vxp_voxelize_pass pass, vxp_buffer sums) {
    run_threads(j, pass, &(vxp_dispatch){.buffers = {[VOXELIZE_GRID] = j->voxels->header, [VOXELIZE_TILES] = sums}}, 1);
}

static void cut_into_tiles(const job *batch) {
    const vxp_buffer tiles = batch->voxelizer->tiles;
    vxp_dispatch dispatch = {.buffers = {VXP_MESH_TRIANGLES(batch->mesh), [VOXELIZE_TILES] = tiles}};
    run_threads(batch, VXP_COUNT_TILES, &dispatch, batch->params.triangle_count);
    vxp_scan_run(batch->gpu, &batch->voxelizer->scan, tiles, batch->params.triangle_count);
    plan(batch, VXP_PLAN_TILES, tiles);
}

static void rasterize(const job *j, vxp_voxelize_pass pass) {
    const vxp_voxelizer *v = j->voxelizer;
    vxp_dispatch dispatch = {
        .buffers = {VXP_MESH_TRIANGLES(j->mesh), [MESH_UVS] = vxp_mesh_buffer(j->mesh, VXP_UVS),
                    [MESH_COLORS] = vxp_mesh_buffer(j->mesh, VXP_COLORS), [VOXELIZE_TILES] = v->tiles},
        .textures = {[MESH_MATERIALS_UNIT] = j->mesh->look->materials, [MESH_TEXELS_UNIT] = j->mesh->look->texels}};
    if (pass == VXP_MARK_SHELL) {
        dispatch.images[0] = v->bits;
    } else {
        dispatch.textures[VOXELIZE_BITS_UNIT] = v->bits;
        dispatch.buffers[VOXELIZE_RANKS] = v->ranks;
        dispatch.buffers[VOXELIZE_COLORS] = v->colors;
        dispatch.buffers[VOXELIZE_CROSSINGS] = v->is_solid ? v->crossings : v->colors;
    }
    const uint32_t count = j->params.triangle_count;
    for (uint32_t done = 0; done < count; done += VOXELIZE_BATCH) {
        job batch = *j;
        batch.params.first_triangle += done;
        batch.params.triangle_count = VXP_MIN(count - done, VOXELIZE_BATCH);
        /* A lone batch still has its tiles from the first time. */
        if (pass == VXP_MARK_SHELL || count > VOXELIZE_BATCH) {
            cut_into_tiles(&batch);
        }
        vxp_run_indirect(j->gpu, with_pass(&batch, pass, &dispatch), j->voxels->header,
                         offsetof(VoxelGrid, tile_groups));
    }
}

/* `count_offset` is where the grid holds the true number of columns. */
static void rank_columns(const job *j, vxp_voxelize_pass pass, vxp_buffer ranks, uint32_t most, size_t count_offset) {
    vxp_dispatch dispatch = {.buffers = {[VOXELIZE_RANKS] = ranks},
                             .textures = {[VOXELIZE_BITS_UNIT] = j->voxelizer->bits}};
    run_threads(j, pass, &dispatch, most);
    vxp_scan_run_counted(j->gpu, &j->voxelizer->scan, ranks, most, j->voxels->header, count_offset);
}

static void clear_paint(const job *j) {
    enum { MOST_THREADS = 1 << 18 }; /* Each takes as many voxels as it must. */
    const vxp_voxelizer *v = j->voxelizer;
    vxp_dispatch dispatch = {.buffers = {[VOXELIZE_RANKS] = v->ranks,
                                         [VOXELIZE_COLORS] = v->colors,
                                         [VOXELIZE_CROSSINGS] = v->is_solid ? v->crossings : v->colors}};
    run_threads(j, VXP_CLEAR_PAINT, &dispatch, VXP_MIN(j->params.capacity, (u32)MOST_THREADS));
}

static void fill_inside(const job *j) {
    const vxp_voxelizer *v = j->voxelizer;
    vxp_dispatch dispatch = {
        .buffers =
            {[VOXELIZE_GRID] = j->voxels->header, [VOXELIZE_RANKS] = v->ranks, [VOXELIZE_CROSSINGS] = v->crossings},
        .textures = {[VOXELIZE_BITS_UNIT] = v->bits},
        .images = {v->bits}};
    run_threads(j, VXP_WIND_COLUMNS, &dispatch, j->extent.columns);
    const i32x4 size = j->params.max_size;
    vxp_run_grid(j->gpu, with_pass(j, VXP_FILL_INSIDE, &dispatch), vxp_divide_up((uint32_t)size.x, 32),
                 vxp_divide_up((uint32_t)size.y, FILL_TILE), vxp_divide_up((uint32_t)size.z, FILL_TILE));
    run_threads(j, VXP_SETTLE_DOUBTS, &dispatch, j->extent.row_words);
    rank_columns(j, VXP_COUNT_SOLID, v->rows, j->extent.rows, offsetof(VoxelGrid, row_count));
}

static void emit_voxels(const job *j) {
    const vxp_voxelizer *v = j->voxelizer;
    const vxp_buffer rows = v->is_solid ? v->rows : v->ranks;
    plan(j, VXP_PLAN_VOXELS, rows);
    vxp_dispatch dispatch = {.buffers = {[VOXELIZE_LIST] = j->voxels->list,
                                         [VOXELIZE_ROWS] = rows,
                                         [VOXELIZE_RANKS] = v->ranks,
                                         [VOXELIZE_COLORS] = v->colors},
                             .textures = {[VOXELIZE_BITS_UNIT] = v->bits}};
    vxp_run_indirect(j->gpu, with_pass(j, VXP_EMIT_VOXELS, &dispatch), j->voxels->header,
                     offsetof(VoxelGrid, voxel_groups));
}

static void run_passes(const job *j) {
    const vxp_voxelizer *v = j->voxelizer;
    vxp_timer_start(j->gpu, VXP_PASS(voxelize));
    fit_grid(j);
    rasterize(j, VXP_MARK_SHELL);
    rank_columns(j, VXP_COUNT_SHELL, v->ranks, j->extent.columns, offsetof(VoxelGrid, first_column.w));
    clear_paint(j);
    rasterize(j, VXP_PAINT_SHELL);
    if (v->is_solid) {
        fill_inside(j);
    }
    emit_voxels(j);
    vxp_timer_stop(j->gpu);
}

static vxp_result check_desc(vxp_world *world, const vxp_voxelize_desc *desc, const vxp_mesh_state *mesh) {
    VXP_TRY(vxp_check_int(world, "desc.resolution", desc->resolution, 1, VXP_MAX_VOXELS_SIDE));
    VXP_TRY(vxp_check_float(world, "desc.cell_size", desc->cell_size, desc->aligned ? MIN_ALIGNED_CELL : 0.0f,
                            VXP_MAX_MAGNITUDE));
    const float *m = desc->transform;
    VXP_TRY(vxp_check_matrix(world, "desc.transform", m));
    VXP_REQUIRE(world, fabsf(m[3]) + fabsf(m[7]) + fabsf(m[11]) + fabsf(m[15] - 1.0f) < 1.0e-4f,
                "desc.transform must be affine and column-major, with 0, 0, 0, 1 at [3], [7], [11] and [15]");
    VXP_TRY(vxp_check_int(world, "desc.first_triangle", desc->first_triangle, 0, mesh->triangle_count));
    if (desc->triangle_count == VXP_ALL_TRIANGLES) {
        return VXP_OK;
    }
    return vxp_check_int(world, "desc.triangle_count", desc->triangle_count, 0,
                         mesh->triangle_count - desc->first_triangle);
}

static job describe_job(vxp_gpu *gpu, const vxp_voxels_state *voxels, const vxp_mesh_state *mesh,
                        const vxp_voxelize_desc *desc) {
    const vxp_voxelizer *v = voxels->voxelizer;
    const int32_t side = (int32_t)desc->resolution;
    const vxp_ivec3 size = {VXP_MIN(v->max_size.x, side), VXP_MIN(v->max_size.y, side), VXP_MIN(v->max_size.z, side)};
    const float *m = desc->transform;
    const float determinant =
        vxp_dot((vxp_vec3){m[0], m[1], m[2]}, vxp_cross((vxp_vec3){m[4], m[5], m[6]}, (vxp_vec3){m[8], m[9], m[10]}));
    VoxelizeParams params = {.mesh = vxp_mesh_layout(mesh),
                             .max_size = vxp_i32x4(size, 0),
                             .first_triangle = desc->first_triangle,
                             .triangle_count =
                                 VXP_MIN(desc->triangle_count, mesh->triangle_count - desc->first_triangle),
                             .axis_count = v->is_solid ? 3 : 1,
                             .capacity = voxels->capacity,
                             .min_cell_size = desc->cell_size,
                             .is_aligned = desc->aligned,
                             .has_cutout = mesh->look->has_cutout,
                             .inside = vxp_voxels_pack_cell(desc->inside),
                             .handedness = determinant < 0.0f ? -1.0f : 1.0f};
    memcpy(params.transform.m, m, sizeof params.transform.m);
    return (job){gpu, voxels, v, mesh, params, vxp_grid_extent_of(size, v->is_solid)};
}

vxp_result vxp_voxels_voxelize(vxp_world *world, vxp_voxels voxels, const vxp_voxelize_desc *desc) {
    VXP_ENTER(world);
    vxp_voxels_state *state = NULL;
    VXP_TRY(vxp_voxels_get_usable(world, voxels, &state));
    VXP_REQUIRE_DESC(world, desc, vxp_voxelize_desc);
    const vxp_mesh_state *mesh = vxp_object_get(world, &vxp_mesh_kind, desc->mesh.id, "desc.mesh");
    if (mesh == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_TRY(check_desc(world, desc, mesh));
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_mesh_prepare(world, mesh);
    if (result == VXP_OK) {
        const job described = describe_job(world->gpu, state, mesh, desc);
        run_passes(&described);
        state->revision++;
    }
    vxp_gpu_end(world->gpu);
    return result;
}
