#include "depth/view.h"

#include "base/camera.h"
#include "base/check.h"
#include "base/maths.h"
#include "gpu/timers.h"

static void destroy_textures(vxp_gpu *gpu, vxp_depth_textures *textures) {
    vxp_texture_destroy(gpu, &textures->surface);
    vxp_texture_destroy(gpu, &textures->own_tiles);
    vxp_texture_destroy(gpu, &textures->tiles);
}

static void finish_view(vxp_world *world, void *object) {
    vxp_depth_view_state *view = object;
    destroy_textures(world->gpu, &view->textures);
    vxp_depth_copy_destroy(world->gpu, &view->copy);
}

const vxp_object_kind vxp_depth_view_kind = {"depth view", finish_view};

vxp_depth_view_desc vxp_depth_view_desc_default(void) {
    return (vxp_depth_view_desc){
        .cookie = VXP_COOKIE, .width = 1, .height = 1, .thickness = 0.5f, .material = 1, .layers = 1};
}

vxp_capture_desc vxp_capture_desc_default(void) {
    return (vxp_capture_desc){.cookie = VXP_COOKIE};
}

static vxp_ivec3 tiles_of(int32_t width, int32_t height) {
    return (vxp_ivec3){(width + DEPTH_TILE - 1) / DEPTH_TILE, (height + DEPTH_TILE - 1) / DEPTH_TILE, 1};
}

static vxp_result create_textures(vxp_gpu *gpu, vxp_ivec3 tiles, vxp_depth_textures *textures) {
    const vxp_ivec3 pixels = {tiles.x * DEPTH_TILE, tiles.y * DEPTH_TILE, 1};
    const vxp_ivec3 bounds = {tiles.x, tiles.y * TILE_TEXELS, 1};
    VXP_TRY(
        vxp_texture_create(gpu, "depth view pixels", VXP_TEXTURE_2D, VXP_FORMAT_RG32UI, pixels, &textures->surface));
    VXP_TRY(
        vxp_texture_create(gpu, "depth view tiles", VXP_TEXTURE_2D, VXP_FORMAT_RG32F, bounds, &textures->own_tiles));
    return vxp_texture_create(gpu, "depth view tiles", VXP_TEXTURE_2D, VXP_FORMAT_RG32F, bounds, &textures->tiles);
}

static vxp_result make_room(vxp_gpu *gpu, vxp_depth_view_state *view, int32_t width, int32_t height) {
    const vxp_ivec3 current = tiles_of(view->textures.surface.size.x, view->textures.surface.size.y);
    const vxp_ivec3 needed = tiles_of(width, height);
    if (needed.x <= current.x && needed.y <= current.y) {
        return VXP_OK;
    }
    vxp_depth_textures made = {0};
    const vxp_result result =
        create_textures(gpu, (vxp_ivec3){VXP_MAX(needed.x, current.x), VXP_MAX(needed.y, current.y), 1}, &made);
    destroy_textures(gpu, result == VXP_OK ? &view->textures : &made);
    if (result == VXP_OK) {
        view->textures = made;
    }
    return result;
}

static vxp_result order_kernels(vxp_gpu *gpu, vxp_depth_view_state *view) {
    VXP_TRY(vxp_kernel_order(gpu, "depth/capture.comp", "", &view->capture));
    VXP_TRY(vxp_kernel_order(gpu, "depth/capture.comp", "#define MULTISAMPLE\n", &view->capture_multisample));
    return vxp_kernel_order(gpu, "depth/widen.comp", "", &view->widen);
}

static vxp_result set_up(vxp_gpu *gpu, vxp_depth_view_state *view) {
    VXP_TRY(vxp_kernel_await(gpu, order_kernels(gpu, view)));
    VXP_TRY(vxp_depth_copy_create(gpu, &view->copy));
    return make_room(gpu, view, view->desc.width, view->desc.height);
}

vxp_result vxp_depth_view_create(vxp_world *world, const vxp_depth_view_desc *desc, vxp_depth_view *view) {
    VXP_ENTER(world);
    VXP_REQUIRE_DESC(world, desc, vxp_depth_view_desc);
    VXP_REQUIRE_POINTER(world, view);
    VXP_TRY(vxp_check_int(world, "desc.width", desc->width, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.height", desc->height, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_float(world, "desc.thickness", desc->thickness, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.material", desc->material, 1, VXP_MATERIAL_COUNT - 1));
    VXP_TRY(vxp_gpu_require(world));
    uint64_t id;
    vxp_depth_view_state *state = vxp_object_create(world, &vxp_depth_view_kind, sizeof *state, &id);
    if (state == NULL) {
        return VXP_ERROR_MEMORY;
    }
    state->id = id;
    state->desc = *desc;
    vxp_gpu_begin(world->gpu);
    const vxp_result result = set_up(world->gpu, state);
    vxp_gpu_end(world->gpu);
    return vxp_object_keep(world, &vxp_depth_view_kind, id, result, &view->id);
}

vxp_result vxp_depth_view_destroy(vxp_world *world, vxp_depth_view view) {
    VXP_ENTER(world);
    return vxp_object_destroy(world, &vxp_depth_view_kind, view.id);
}

vxp_result vxp_depth_view_set_layers(vxp_world *world, vxp_depth_view view, uint64_t layers) {
    VXP_ENTER(world);
    vxp_depth_view_state *state = vxp_object_get(world, &vxp_depth_view_kind, view.id, "view");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    state->desc.layers = layers;
    return VXP_OK;
}

static vxp_result borrow_covering(vxp_world *world, const char *argument, uint32_t name, vxp_texture_type shape,
                                  const vxp_camera *camera, vxp_texture *texture) {
    VXP_TRY(vxp_texture_borrow(world->gpu, argument, name, shape, texture));
    VXP_REQUIRE(world, camera->x + camera->width <= texture->size.x && camera->y + camera->height <= texture->size.y,
                "%s is %dx%d, and desc.camera's viewport must lie inside it", argument, texture->size.x,
                texture->size.y);
    return VXP_OK;
}

static vxp_result find_depth(vxp_world *world, vxp_depth_view_state *view, const vxp_capture_desc *desc,
                             vxp_texture *depth) {
    const vxp_camera *camera = &desc->camera;
    if (desc->source != VXP_DEPTH_FRAMEBUFFER) {
        const vxp_texture_type shape = desc->source == VXP_DEPTH_TEXTURE ? VXP_TEXTURE_2D : VXP_TEXTURE_MULTISAMPLE;
        return borrow_covering(world, "desc.gl_depth", desc->gl_depth, shape, camera, depth);
    }
    const vxp_region viewport = {{camera->x, camera->y, 0}, {camera->width, camera->height, 1}};
    VXP_TRY(vxp_depth_copy_take(world->gpu, &view->copy, desc->gl_depth, viewport));
    *depth = view->copy.texture;
    return VXP_OK;
}

static void set_normal_axes(const vxp_capture_desc *desc, CaptureParams *params) {
    static const float identity[16] = {[0] = 1.0f, [5] = 1.0f, [10] = 1.0f};
    const float *to_normal_space = desc->normals_in_view_space ? desc->camera.view : identity;
    for (int axis = 0; axis < 3; axis++) {
        params->normal_axes[axis] =
            (f32x4){to_normal_space[axis], to_normal_space[4 + axis], to_normal_space[8 + axis], 0.0f};
    }
}

static vxp_result capture(vxp_world *world, vxp_depth_view_state *view, const vxp_capture_desc *desc,
                          CaptureParams params) {
    vxp_gpu *gpu = world->gpu;
    vxp_dispatch run = {.kernel = view->capture, VXP_PARAMS(params)};
    if (desc->normals != VXP_NORMALS_FROM_DEPTH) {
        VXP_TRY(borrow_covering(world, "desc.gl_normals", desc->gl_normals, VXP_TEXTURE_2D, &desc->camera,
                                &run.textures[DEPTH_NORMALS]));
    }
    VXP_TRY(find_depth(world, view, desc, &run.textures[DEPTH_SOURCE]));
    VXP_TRY(make_room(gpu, view, desc->camera.width, desc->camera.height));
    if (run.textures[DEPTH_SOURCE].type == VXP_TEXTURE_MULTISAMPLE) {
        float position[2];
        vxp_depth_copy_locate_sample(gpu, &view->copy, run.textures[DEPTH_SOURCE], position);
        vxp_camera_shift_rays(&params.camera, position[0] - 0.5f, position[1] - 0.5f);
        run.kernel = view->capture_multisample;
    }
    set_normal_axes(desc, &params);
    run.images[DEPTH_SURFACE] = view->textures.surface;
    run.images[DEPTH_TILES] = view->textures.own_tiles;
    const vxp_ivec3 tiles = tiles_of(desc->camera.width, desc->camera.height);
    vxp_gpu_await_host_writes(gpu);
    vxp_run_grid(gpu, &run, (uint32_t)tiles.x, (uint32_t)tiles.y, 1);
    const vxp_dispatch widen = {.kernel = view->widen,
                                VXP_PARAMS(params),
                                .textures = {[DEPTH_SOURCE] = view->textures.own_tiles},
                                .images = {[DEPTH_TILES] = view->textures.tiles}};
    vxp_run_grid(gpu, &widen, vxp_divide_up((uint32_t)tiles.x, 8), vxp_divide_up((uint32_t)tiles.y, 8), 1);
    view->camera = params.camera;
    view->captures++;
    return VXP_OK;
}

vxp_result vxp_depth_view_capture(vxp_world *world, vxp_depth_view view, const vxp_capture_desc *desc) {
    VXP_ENTER(world);
    vxp_depth_view_state *state = vxp_object_get(world, &vxp_depth_view_kind, view.id, "view");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_DESC(world, desc, vxp_capture_desc);
    VXP_TRY(vxp_check_int(world, "desc.source", desc->source, 0, VXP_DEPTH_MULTISAMPLE_TEXTURE));
    VXP_TRY(vxp_check_int(world, "desc.normals", desc->normals, 0, VXP_NORMALS_STEREOGRAPHIC));
    CaptureParams params = {.encoding = (i32)desc->normals};
    VXP_TRY(vxp_camera_convert(world, &desc->camera, &params.camera));
    VXP_TRY(vxp_gpu_require(world));
    vxp_gpu_begin(world->gpu);
    vxp_timer_start(world->gpu, VXP_PASS(depth));
    const vxp_result result = capture(world, state, desc, params);
    vxp_timer_stop(world->gpu);
    vxp_gpu_end(world->gpu);
    return result;
}
