/* Debris and intact voxels, ray-cast or instanced. */
#include "debris/pool.h"
#include "render/renderer.h"
#include "voxels/voxels.h"

/* For buffers that may be destroyed before the renderer is. */
static void draw_borrowed(vxp_drawing *drawing, const vxp_dispatch *run, const vxp_attribute *attributes,
                          vxp_buffer arguments, size_t offset) {
    vxp_gpu *gpu = drawing->world->gpu;
    vxp_raster_set_attributes(gpu, &drawing->renderer->raster, attributes);
    vxp_raster_strips(gpu, run, arguments, offset);
    vxp_raster_set_attributes(gpu, &drawing->renderer->raster, NULL);
}

static void draw_pool(vxp_drawing *drawing, vxp_cube_pass pass, const vxp_pool_state *pool) {
    vxp_dispatch run = drawing->run;
    vxp_attribute attributes[VXP_MAX_ATTRIBUTES];
    drawing->params.is_unlit = pool->desc.is_2d;
    run.kernel = drawing->renderer->pool_kernels[pass];
    run.table = pool->table_buffer;
    run.buffers[POOL_CONTROL] = pool->control;
    for (int stream = 0; stream < VXP_STREAMS; stream++) {
        run.buffers[stream] = pool->streams[stream];
        attributes[stream] = (vxp_attribute){pool->streams[stream], 0, sizeof(u32x4), 4};
    }
    if (pass == VXP_CUBE_INSTANCES) {
        draw_borrowed(drawing, &run, attributes, pool->control, VXP_HEADER_AT(draw));
    } else {
        vxp_pool_run_chunks(drawing->world->gpu, pool, &run);
    }
}

static void draw_voxels(vxp_drawing *drawing, vxp_cube_pass pass, const vxp_voxels_state *voxels) {
    vxp_gpu *gpu = drawing->world->gpu;
    vxp_dispatch run = drawing->run;
    drawing->params.object_position = vxp_f32x4(voxels->pose.position, 0.0f);
    drawing->params.object_rotation = vxp_quat_f32x4(voxels->pose.rotation);
    run.kernel = drawing->renderer->voxel_kernels[pass];
    run.table = voxels->header;
    run.buffers[POOL_PLACE] = voxels->list;
    if (pass == VXP_CUBE_INSTANCES) {
        /* The list of large cubes is idle, and lends its arguments. */
        const vxp_buffer arguments = drawing->renderer->large_cubes;
        const vxp_attribute attributes[VXP_MAX_ATTRIBUTES] = {{voxels->list, 0, 2 * sizeof(u32), 2}};
        vxp_buffer_copy(gpu, arguments, offsetof(LargeHeader, draw.y), voxels->header, offsetof(VoxelsHeader, count),
                        sizeof(u32));
        draw_borrowed(drawing, &run, attributes, arguments, offsetof(LargeHeader, draw));
    } else {
        vxp_run(gpu, &run, vxp_divide_up(voxels->capacity, CHUNK_SLOTS));
    }
}

bool vxp_draw_cubes(vxp_drawing *drawing, vxp_cube_pass pass) {
    bool has_any = false;
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(drawing->world, &vxp_pool_kind, &cursor)) != NULL;) {
        if ((pool->desc.layers & drawing->desc->mask) != 0 && !(pool->desc.is_2d && pass == VXP_CUBE_SHADOWS)) {
            draw_pool(drawing, pass, pool);
            has_any = true;
        }
    }
    const vxp_voxels_state *voxels;
    for (size_t cursor = 0; (voxels = vxp_object_next(drawing->world, &vxp_voxels_kind, &cursor)) != NULL;) {
        if ((voxels->layers & drawing->desc->mask) != 0) {
            draw_voxels(drawing, pass, voxels);
            has_any = true;
        }
    }
    return has_any;
}

void vxp_draw_large_cubes(vxp_drawing *drawing) {
    const vxp_buffer list = drawing->renderer->large_cubes;
    vxp_attribute attributes[VXP_MAX_ATTRIBUTES] = {0};
    for (size_t i = 0; i < 3; i++) {
        attributes[i] = (vxp_attribute){list, sizeof(LargeHeader) + i * sizeof(f32x4), 3 * sizeof(f32x4), 4};
    }
    drawing->run.kernel = drawing->renderer->kernels[VXP_DRAW_LARGE_CUBES];
    vxp_raster_set_attributes(drawing->world->gpu, &drawing->renderer->raster, attributes);
    vxp_raster_strips(drawing->world->gpu, &drawing->run, list, offsetof(LargeHeader, draw));
}
