/* The sprites of one draw: their settings, and the order of their passes. */
#include "render/sprites.h"

#include "base/check.h"
#include "debris/pool.h"
#include "gpu/timers.h"
#include "render/renderer.h"

#include <string.h>

#define MIN_SHADE_CELL 1.0e-3f

_Static_assert(SPRITE_HOST_TEXTURES == VXP_MAX_SPRITE_TEXTURES && SPRITE_GROUP == SPRITE_TILE * SPRITE_TILE / 4 &&
                   SPRITE_GROUP == 1u << SORT_DIGIT_BITS && SPRITE_GROUP == STRIP_BLOCK_WIDTH * STRIP_BLOCK_HEIGHT,
               "a group has a thread for each quad of a tile, each digit, and each texel of a block");

vxp_result vxp_sprites_check(vxp_world *world, const vxp_draw_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.parts", desc->parts, 0, VXP_DRAW_SPRITES));
    VXP_TRY(vxp_check_int(world, "desc.max_sprites", desc->max_sprites, 1, VXP_MAX_SPRITES));
    if (desc->sprite_shade_cell == 0.0f) {
        return VXP_OK;
    }
    return vxp_check_float(world, "desc.sprite_shade_cell", desc->sprite_shade_cell, MIN_SHADE_CELL, VXP_MAX_MAGNITUDE);
}

static const vxp_pool_state *next_pool(const vxp_drawing *drawing, size_t *cursor) {
    const vxp_pool_state *pool;
    do {
        pool = vxp_object_next(drawing->world, &vxp_pool_kind, cursor);
    } while (pool != NULL && (pool->sets.sprites == 0 || (pool->desc.layers & drawing->desc->mask) == 0));
    return pool;
}

static vxp_result borrow_textures(const vxp_drawing *drawing, vxp_sprite_plan *plan) {
    vxp_gpu *gpu = drawing->world->gpu;
    for (uint32_t i = 0; i < VXP_MAX_SPRITE_TEXTURES; i++) {
        const uint32_t name = drawing->desc->sprite_textures[i];
        if (name != 0) {
            VXP_TRY(vxp_texture_borrow(gpu, "one of desc.sprite_textures", name, VXP_TEXTURE_2D, &plan->textures[i]));
            plan->textures[i].is_linear = true;
            plan->given_images |= 2u << i;
            plan->srgb_images |= vxp_texture_is_srgb(gpu, plan->textures[i]) ? 2u << i : 0u;
        }
    }
    return VXP_OK;
}

static vxp_region viewport_of(const vxp_camera *camera) {
    return (vxp_region){{camera->x, camera->y, 0}, {camera->width, camera->height, 1}};
}

vxp_result vxp_sprites_prepare(const vxp_drawing *drawing, vxp_sprite_plan *plan) {
    const vxp_draw_desc *desc = drawing->desc;
    *plan = (vxp_sprite_plan){.room = {.width = desc->camera.width, .height = desc->camera.height}};
    VXP_TRY(borrow_textures(drawing, plan));
    const bool is_wanted = desc->parts == VXP_DRAW_SPRITES ||
                           (desc->parts == VXP_DRAW_ALL && drawing->renderer->lighting != VXP_LIGHTING_GBUFFER);
    const vxp_pool_state *pool;
    for (size_t cursor = 0; is_wanted && (pool = next_pool(drawing, &cursor)) != NULL;) {
        plan->room.chunks += vxp_divide_up(pool->desc.capacity, CHUNK_SLOTS);
    }
    if (plan->room.chunks == 0) {
        return VXP_OK;
    }
    vxp_sprites *sprites = &drawing->renderer->sprites;
    plan->room.sprites = VXP_MIN(plan->room.chunks, vxp_divide_up(desc->max_sprites, SPRITE_GROUP)) * SPRITE_GROUP;
    VXP_TRY(vxp_kernel_get(drawing->world->gpu, VXP_SPRITE_BLEND_FILE,
                           plan->given_images != 0 ? "#define HAS_TEXTURES\n" : "", &plan->blend));
    VXP_TRY(vxp_sprites_make_room(drawing->world->gpu, sprites, plan->room));
    return vxp_depth_copy_prepare_target(drawing->world->gpu, &sprites->depth_copy, viewport_of(&desc->camera),
                                         &plan->has_depth);
}

static SpriteParams params_of(const vxp_drawing *drawing, const vxp_sprite_plan *plan) {
    const vxp_draw_desc *desc = drawing->desc;
    const vxp_camera *camera = &desc->camera;
    const uint32_t with_depth =
        drawing->renderer->sprites.depth_copy.samples > 0 ? SCENE_WITH_SAMPLES : SCENE_WITH_DEPTH;
    return (SpriteParams){.camera = drawing->params.camera,
                          .clock = drawing->params.clock,
                          .fog = {desc->fog_color[0], desc->fog_color[1], desc->fog_color[2], desc->fog_density},
                          .scale_x = camera->projection[0] * 0.5f * (float)camera->width,
                          .scale_y = camera->projection[5] * (camera->flip_y ? -0.5f : 0.5f) * (float)camera->height,
                          .cells_per_unit = desc->sprite_shade_cell > 0.0f ? 1.0f / desc->sprite_shade_cell : 0.0f,
                          .capacity = VXP_MIN(plan->room.sprites, desc->max_sprites),
                          .tile_columns = vxp_divide_up((uint32_t)camera->width, SPRITE_TILE),
                          .scene = plan->has_depth ? with_depth : SCENE_WITHOUT_DEPTH,
                          .is_linear_output = desc->linear_output,
                          .given_images = plan->given_images,
                          .srgb_images = plan->srgb_images};
}

static vxp_dispatch dispatch_of(const vxp_sprites *sprites, vxp_sprite_kernel kernel, const SpriteParams *params) {
    return (vxp_dispatch){.kernel = sprites->kernels[kernel],
                          VXP_PARAMS(*params),
                          .buffers = {[SPRITE_HEADER] = sprites->header,
                                      [SPRITE_KEYS] = sprites->keys[0],
                                      [SPRITE_COUNTS] = sprites->counts,
                                      [SPRITE_RECORDS] = sprites->records,
                                      [SPRITE_DENSITY] = sprites->density}};
}

/* Leaves `first_chunk` after the last pool's chunks, where the scan puts the total. */
static void project_pools(const vxp_drawing *drawing, SpriteParams *params, bool is_writing) {
    vxp_dispatch run = dispatch_of(&drawing->renderer->sprites, VXP_SPRITE_PROJECT, params);
    params->is_writing = is_writing;
    params->first_chunk = 0;
    const vxp_pool_state *pool;
    for (size_t cursor = 0; (pool = next_pool(drawing, &cursor)) != NULL;) {
        params->chunk_count = vxp_divide_up(pool->desc.capacity, CHUNK_SLOTS);
        params->is_2d = pool->desc.is_2d;
        memcpy(run.buffers, pool->streams, sizeof pool->streams);
        run.buffers[POOL_CONTROL] = pool->control;
        run.table = pool->table_buffer;
        vxp_run(drawing->world->gpu, &run, params->chunk_count);
        params->first_chunk += params->chunk_count;
    }
}

static void list_sprites(const vxp_drawing *drawing, SpriteParams *params) {
    vxp_gpu *gpu = drawing->world->gpu;
    const vxp_sprites *sprites = &drawing->renderer->sprites;
    const vxp_dispatch begin = dispatch_of(sprites, VXP_SPRITE_BEGIN, params);
    if (params->cells_per_unit > 0.0f) {
        vxp_run_fill(gpu, sprites->density, 0);
    }
    project_pools(drawing, params, false);
    vxp_scan_run(gpu, &sprites->scan, sprites->counts, params->first_chunk);
    project_pools(drawing, params, true);
    vxp_run(gpu, &begin, 1);
}

/* The sort has an odd number of passes, so the keys start in the second buffer. */
static void light_sprites(const vxp_drawing *drawing) {
    const vxp_sprites *sprites = &drawing->renderer->sprites;
    vxp_dispatch run = drawing->run;
    run.kernel = sprites->kernels[VXP_SPRITE_LIGHT];
    run.buffers[SPRITE_HEADER] = sprites->header;
    run.buffers[SPRITE_KEYS] = sprites->keys[1];
    run.buffers[SPRITE_RECORDS] = sprites->records;
    run.buffers[SPRITE_DENSITY] = sprites->density;
    vxp_run_indirect(drawing->world->gpu, &run, sprites->header, offsetof(SpriteHeader, sprites));
}

static void sort_sprites(vxp_gpu *gpu, const vxp_sprites *sprites, SpriteParams *params) {
    vxp_dispatch run = dispatch_of(sprites, VXP_SPRITE_SORT, params);
    for (uint32_t pass = 0; pass < SORT_KEY_BITS / SORT_DIGIT_BITS; pass++) {
        run.buffers[SPRITE_KEYS] = sprites->keys[1 - pass % 2];
        run.buffers[SPRITE_SORTED_KEYS] = sprites->keys[pass % 2];
        params->shift = pass * SORT_DIGIT_BITS;
        params->is_writing = false;
        vxp_run_indirect(gpu, &run, sprites->header, offsetof(SpriteHeader, sprites));
        vxp_scan_run_counted(gpu, &sprites->scan, sprites->counts, sprites->room.sprites, sprites->header,
                             offsetof(SpriteHeader, digit_counts));
        params->is_writing = true;
        vxp_run_indirect(gpu, &run, sprites->header, offsetof(SpriteHeader, sprites));
    }
}

static void blend_sprites(vxp_gpu *gpu, const vxp_sprites *sprites, const vxp_sprite_plan *plan,
                          const SpriteParams *params) {
    vxp_dispatch strips = dispatch_of(sprites, VXP_SPRITE_STRIPS, params);
    strips.images[SPRITE_TARGET] = sprites->strips;
    vxp_run_indirect(gpu, &strips, sprites->header, offsetof(SpriteHeader, strip_texels));

    vxp_dispatch blend = strips;
    blend.kernel = plan->blend;
    memcpy(blend.textures, plan->textures, sizeof plan->textures);
    blend.textures[SPRITE_PUFFS] = sprites->puffs;
    blend.textures[SPRITE_STRIPS] = sprites->strips;
    if (plan->has_depth) {
        blend.textures[params->scene == SCENE_WITH_SAMPLES ? SPRITE_SCENE_SAMPLES : SPRITE_SCENE_DEPTH] =
            sprites->depth_copy.texture;
    }
    blend.images[SPRITE_TARGET] = sprites->layer;
    vxp_gpu_await_host_writes(gpu);
    vxp_run_indirect(gpu, &blend, sprites->header, offsetof(SpriteHeader, tiles));
}

static void composite(const vxp_drawing *drawing, const SpriteParams *params) {
    vxp_gpu *gpu = drawing->world->gpu;
    vxp_renderer_state *renderer = drawing->renderer;
    const vxp_sprites *sprites = &renderer->sprites;
    const vxp_camera *camera = &drawing->desc->camera;
    const vxp_dispatch draw = {.kernel = sprites->kernels[VXP_SPRITE_COMPOSITE],
                               VXP_PARAMS(*params),
                               .table = sprites->header,
                               .textures = {[SPRITE_LAYER] = sprites->layer}};
    vxp_raster_begin(gpu, &renderer->raster,
                     (vxp_raster_desc){camera->x, camera->y, camera->width, camera->height,
                                       .is_linear = drawing->desc->linear_output});
    vxp_raster_blend_strips(gpu, &renderer->raster, &draw, sprites->header, offsetof(SpriteHeader, draw));
    vxp_raster_end(gpu, &renderer->raster);
}

void vxp_sprites_draw(vxp_drawing *drawing, const vxp_sprite_plan *plan) {
    if (plan->room.chunks == 0) {
        return;
    }
    vxp_gpu *gpu = drawing->world->gpu;
    vxp_sprites *sprites = &drawing->renderer->sprites;
    SpriteParams params = params_of(drawing, plan);
    vxp_timer_start(gpu, VXP_PASS(sprites));
    if (plan->has_depth) {
        vxp_depth_copy_take_target(gpu, &sprites->depth_copy, viewport_of(&drawing->desc->camera));
    }
    list_sprites(drawing, &params);
    light_sprites(drawing);
    sort_sprites(gpu, sprites, &params);
    blend_sprites(gpu, sprites, plan, &params);
    composite(drawing, &params);
    vxp_timer_stop(gpu);
}
