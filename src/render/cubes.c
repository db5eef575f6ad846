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

/* Gives the next pool or set of voxels its numbers and its handle. Only renderers with surfaces read them, and the
 * others save an upload of their parameters by leaving them alone. */
static void begin_object(vxp_drawing *drawing, uint32_t capacity, size_t cursor) {
    if (drawing->renderer->lighting != VXP_LIGHTING_BASIC) {
        const uint64_t id = vxp_object_id_at(drawing->world, cursor);
        drawing->params.first_cube += drawing->params.cube_count;
        drawing->params.cube_count = capacity;
        drawing->params.object_handle = (u32x4){.x = (u32)id, .y = (u32)(id >> 32)};
    }
}

static void run_over_pixels(const vxp_drawing *drawing, const vxp_dispatch *run) {
    const i32x4 area = drawing->params.area;
    vxp_run_grid(drawing->world->gpu, run, vxp_divide_up((uint32_t)area.z, DRAW_TILE),
                 vxp_divide_up((uint32_t)area.w, DRAW_TILE), 1);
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
    } else if (pass == VXP_CUBE_SURFACES) {
        run_over_pixels(drawing, &run);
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
    } else if (pass == VXP_CUBE_SURFACES) {
        run_over_pixels(drawing, &run);
    } else {
        vxp_run(gpu, &run, vxp_divide_up(voxels->capacity, CHUNK_SLOTS));
    }
}

bool vxp_draw_cubes(vxp_drawing *drawing, vxp_cube_pass pass) {
    bool has_any = false;
    drawing->params.first_cube = drawing->params.cube_count = 0;
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = vxp_object_next(drawing->world, &vxp_pool_kind, &cursor)) != NULL;) {
        if ((pool->desc.layers & drawing->desc->mask) != 0 && !(pool->desc.is_2d && pass == VXP_CUBE_SHADOWS)) {
            begin_object(drawing, vxp_divide_up(pool->desc.capacity, CHUNK_SLOTS) * CHUNK_SLOTS, cursor);
            draw_pool(drawing, pass, pool);
            has_any = true;
        }
    }
    const vxp_voxels_state *voxels;
    for (size_t cursor = 0; (voxels = vxp_object_next(drawing->world, &vxp_voxels_kind, &cursor)) != NULL;) {
        if ((voxels->layers & drawing->desc->mask) != 0) {
            begin_object(drawing, voxels->capacity, cursor);
            draw_voxels(drawing, pass, voxels);
            has_any = true;
        }
    }
    return has_any;
}

/* Measures the depths that have been drawn so far, for the next pass over the cubes. */
static void fill_tiles(vxp_drawing *drawing, vxp_texture tiles) {
    const Camera *camera = &drawing->params.camera;
    const vxp_dispatch run = {.kernel = drawing->renderer->kernels[VXP_DRAW_TILES],
                              VXP_PARAMS(drawing->params),
                              .images = {[DRAW_DEPTH] = drawing->renderer->depths, [DRAW_TILES_IMAGE] = tiles}};
    vxp_run_grid(drawing->world->gpu, &run, vxp_divide_up((uint32_t)camera->width, DRAW_TILE * DRAW_TILE),
                 vxp_divide_up((uint32_t)camera->height, DRAW_TILE * DRAW_TILE), 1);
    drawing->run.textures[DRAW_TILES] = tiles;
}

bool vxp_draw_cube_depths(vxp_drawing *drawing) {
    drawing->run.textures[DRAW_EARLIER_TILES] = drawing->renderer->final_tiles;
    if (!vxp_draw_cubes(drawing, VXP_CUBE_DEPTHS)) {
        return false;
    }
    fill_tiles(drawing, drawing->renderer->first_round_tiles);
    drawing->params.is_second_round = true;
    vxp_draw_cubes(drawing, VXP_CUBE_DEPTHS);
    drawing->params.is_second_round = false;
    return true;
}

void vxp_draw_cube_colors(vxp_drawing *drawing) {
    fill_tiles(drawing, drawing->renderer->final_tiles);
    vxp_draw_cubes(drawing, VXP_CUBE_COLORS);
}

void vxp_draw_large_cubes(vxp_drawing *drawing) {
    const vxp_buffer list = drawing->renderer->large_cubes;
    vxp_attribute attributes[VXP_MAX_ATTRIBUTES] = {0};
    const size_t vectors = vxp_large_cube_vectors(drawing->renderer);
    for (size_t i = 0; i < vectors; i++) {
        attributes[i] =
            (vxp_attribute){list, sizeof(LargeHeader) + i * sizeof(f32x4), (int32_t)(vectors * sizeof(f32x4)), 4};
    }
    drawing->run.kernel = drawing->renderer->kernels[VXP_DRAW_LARGE_CUBES];
    vxp_raster_set_attributes(drawing->world->gpu, &drawing->renderer->raster, attributes);
    vxp_raster_strips(drawing->world->gpu, &drawing->run, list, offsetof(LargeHeader, draw));
}
