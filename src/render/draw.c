/* One draw: its settings, and the order of its passes. */
#include "base/camera.h"
#include "base/check.h"
#include "base/stages.h"
#include "debris/pool.h"
#include "depth/view.h"
#include "gpu/timers.h"
#include "render/renderer.h"

#include <cglm/cglm.h>

#include <string.h>

#define MAX_LIGHT 1000.0f

vxp_draw_desc vxp_draw_desc_default(void) {
    return (vxp_draw_desc){.cookie = VXP_COOKIE,
                           .mask = VXP_ALL_LAYERS,
                           .to_sun = {0.5f, 0.8f, 0.3f},
                           .sun_color = {0.85f, 0.78f, 0.66f},
                           .sky_color = {0.28f, 0.34f, 0.44f},
                           .ground_color = {0.14f, 0.12f, 0.1f},
                           .fog_color = {0.6f, 0.7f, 0.8f},
                           .ambient_occlusion = 1.0f,
                           .shadow_radius = VXP_SHADOWS_FIT_TERRAIN,
                           .compute_pixels = 24.0f,
                           .field_slice = 0.5f,
                           .light_shadow_mask = VXP_ALL_LAYERS,
                           .sharp_shadow_distance = 400.0f,
                           .near_shadow_radius = 32.0f,
                           .normals = VXP_NORMALS_UNSIGNED,
                           .frame_time = 1.0f / 60.0f,
                           .max_sprites = 262144,
                           .sprite_shade_cell = 1.0f};
}

static vxp_result check_desc(vxp_world *world, const vxp_draw_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_draw_desc);
    VXP_TRY(vxp_check_vec3(world, "desc.to_sun", desc->to_sun));
    VXP_REQUIRE(world, vxp_length(desc->to_sun) > 1.0e-6f, "desc.to_sun must not be zero");
    for (int channel = 0; channel < 3; channel++) {
        VXP_TRY(vxp_check_float(world, "desc.sun_color", desc->sun_color[channel], 0.0f, MAX_LIGHT));
        VXP_TRY(vxp_check_float(world, "desc.sky_color", desc->sky_color[channel], 0.0f, MAX_LIGHT));
        VXP_TRY(vxp_check_float(world, "desc.ground_color", desc->ground_color[channel], 0.0f, MAX_LIGHT));
        VXP_TRY(vxp_check_float(world, "desc.fog_color", desc->fog_color[channel], 0.0f, MAX_LIGHT));
    }
    VXP_TRY(vxp_check_float(world, "desc.fog_density", desc->fog_density, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.ambient_occlusion", desc->ambient_occlusion, 0.0f, 1.0f));
    VXP_TRY(vxp_check_vec3(world, "desc.shadow_center", desc->shadow_center));
    if (desc->shadow_radius != VXP_SHADOWS_FIT_TERRAIN) {
        VXP_TRY(vxp_check_float(world, "desc.shadow_radius", desc->shadow_radius, 1.0e-3f, VXP_MAX_MAGNITUDE));
    }
    VXP_TRY(vxp_check_float(world, "desc.compute_pixels", desc->compute_pixels, 0.0f, MAX_CUBE_PIXELS));
    VXP_TRY(vxp_check_int(world, "desc.field_view", desc->field_view, 0, VXP_VIEW_VORONOI));
    VXP_TRY(vxp_surfaces_check(world, desc));
    return vxp_check_float(world, "desc.field_slice", desc->field_slice, 0.0f, 1.0f);
}

static vxp_result find_casters(vxp_world *world, const vxp_draw_desc *desc, const vxp_depth_view_state **casters) {
    *casters = NULL;
    if (desc->shadow_casters.id == 0) {
        return VXP_OK;
    }
    *casters = vxp_object_get(world, &vxp_depth_view_kind, desc->shadow_casters.id, "desc.shadow_casters");
    if (*casters == NULL) {
        return VXP_ERROR_HANDLE;
    }
    const Camera *camera = &(*casters)->camera;
    const vxp_vec3 forward = {camera->to_depth.x, camera->to_depth.y, camera->to_depth.z};
    VXP_REQUIRE(world,
                (*casters)->captures == 0 ||
                    (camera->window.z == 0.0f && vxp_dot(forward, vxp_direction(desc->to_sun, forward)) < -0.999f),
                "desc.shadow_casters must be captured with an orthographic camera that looks against desc.to_sun");
    return VXP_OK;
}

static f32x4 color_vector(const float color[3]) {
    return (f32x4){color[0], color[1], color[2], 0.0f};
}

/* Instanced cubes go through our own clip conventions, whatever the host has set, to the same pixels and depths. */
static vxp_raster_desc set_clip_matrix(vxp_drawing *drawing) {
    const vxp_camera *camera = &drawing->desc->camera;
    const bool is_zero_to_one = camera->clip_depth == VXP_CLIP_ZERO_TO_ONE;
    const bool can_keep_range = vxp_gpu_get_limits(drawing->world->gpu)->clip_control && !drawing->world->desc.portable;
    mat4 view;
    mat4 projection;
    mat4 to_clip = GLM_MAT4_IDENTITY_INIT;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    to_clip[1][1] = camera->flip_y ? -1.0f : 1.0f;
    if (is_zero_to_one && !can_keep_range) {
        to_clip[2][2] = 2.0f;
        to_clip[3][2] = -1.0f;
    }
    const bool is_mirrored = to_clip[1][1] * projection[0][0] * projection[1][1] * glm_mat4_det(view) < 0.0f;
    glm_mat4_mul(to_clip, projection, to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    memcpy(&drawing->params.to_clip, to_clip, sizeof to_clip);
    return (vxp_raster_desc){camera->x,
                             camera->y,
                             camera->width,
                             camera->height,
                             .is_depth_reversed = drawing->params.camera.far_window == 0.0f,
                             .is_clip_zero_to_one = is_zero_to_one && can_keep_range,
                             .is_mirrored = is_mirrored,
                             .is_linear = drawing->desc->linear_output,
                             .extra_color_buffers =
                                 drawing->renderer->lighting == VXP_LIGHTING_GBUFFER ? VXP_GBUFFER_MOTION : 0};
}

static void set_params(vxp_drawing *drawing) {
    const vxp_draw_desc *desc = drawing->desc;
    DrawParams *params = &drawing->params;
    params->to_sun = vxp_f32x4(vxp_direction(desc->to_sun, desc->to_sun), 0.0f);
    params->sun_color = color_vector(desc->sun_color);
    params->sky_color = color_vector(desc->sky_color);
    params->ground_color = color_vector(desc->ground_color);
    params->fog_color = color_vector(desc->fog_color);
    params->occlusion = desc->ambient_occlusion;
    params->fog_density = desc->fog_density;
    params->compute_pixels = desc->compute_pixels;
    params->is_linear_output = desc->linear_output;
    params->mask_low = (u32)desc->mask;
    params->mask_high = (u32)(desc->mask >> 32);
    params->clock = vxp_pool_clock(drawing->world);
    params->field_view = (i32)desc->field_view;
    params->field_slice = desc->field_slice;
    for (size_t i = 0; i < VXP_COUNT_OF(params->glows); i++) {
        const vxp_material_desc *four = &drawing->world->materials[i * 4];
        params->glows[i] = (f32x4){four[0].glow, four[1].glow, four[2].glow, four[3].glow};
    }
    drawing->run = (vxp_dispatch){
        VXP_PARAMS(*params),
        .buffers = {[DRAW_LARGE] = drawing->renderer->large_cubes, [DRAW_STRESS] = drawing->renderer->stress},
        .images = {[DRAW_DEPTH] = drawing->renderer->depths, [DRAW_COLOR] = drawing->renderer->colors}};
}

/* Returns whether there was any. */
static bool draw_terrains(vxp_drawing *drawing, i32x4 whole) {
    if (drawing->desc->field_view != VXP_VIEW_COLORS) {
        return vxp_draw_fields(drawing);
    }
    const bool has_any = vxp_object_count(drawing->world, &vxp_terrain_kind) > 0;
    if (has_any) {
        vxp_trace_area(drawing, drawing->desc->show_stress ? VXP_DRAW_STRESS : VXP_DRAW_TERRAIN, whole,
                       (vxp_buffer){0});
    }
    return has_any;
}

static void next_pass(vxp_gpu *gpu, vxp_pass pass) {
    vxp_timer_stop(gpu);
    vxp_timer_start(gpu, pass);
}

/* Cubes go first, so that terrain rays stop at them; they are coloured last, where they are still in front. */
static void draw(vxp_drawing *drawing, const vxp_depth_view_state *casters) {
    vxp_gpu *gpu = drawing->world->gpu;
    vxp_renderer_state *renderer = drawing->renderer;
    const i32x4 whole = vxp_area_whole(&drawing->params.camera);
    const vxp_raster_desc raster = set_clip_matrix(drawing);
    const bool has_surfaces = renderer->lighting != VXP_LIGHTING_BASIC;
    if (has_surfaces) {
        vxp_surfaces_set_params(drawing);
    }
    vxp_timer_start(gpu, VXP_PASS(shadows));
    vxp_draw_shadows(drawing, casters);
    if (vxp_renderer_has_lights(renderer)) {
        next_pass(gpu, VXP_PASS(lights));
        vxp_lights_prepare(drawing);
    }
    if (drawing->desc->parts == VXP_DRAW_SPRITES) {
        vxp_timer_stop(gpu);
        return;
    }

    next_pass(gpu, VXP_PASS(draw_cubes));
    const bool races = drawing->desc->choose_by_timing && drawing->desc->compute_pixels > 0.0f;
    const bool uses_compute = races ? !vxp_race_begin_draw(gpu, &renderer->race) : drawing->desc->compute_pixels > 0.0f;
    vxp_draw_area(drawing, VXP_DRAW_CLEAR, whole);
    const bool has_cubes = uses_compute && vxp_draw_cube_depths(drawing);
    next_pass(gpu, VXP_PASS(draw_terrain));
    const bool has_terrains = draw_terrains(drawing, whole);
    next_pass(gpu, VXP_PASS(draw_cubes));
    drawing->run.textures[DRAW_DEPTH] = renderer->depths;
    drawing->run.textures[DRAW_COLOR] = renderer->colors;
    /* So that the passes from here on can share one upload of their parameters. */
    drawing->params.area = whole;
    if (has_cubes) {
        vxp_draw_cube_colors(drawing);
    }
    if (has_cubes && has_surfaces) {
        vxp_draw_cubes(drawing, VXP_CUBE_SURFACES);
    }
    if (has_surfaces) {
        next_pass(gpu, VXP_PASS(lights));
        vxp_surfaces_finish(drawing, has_cubes || has_terrains);
        next_pass(gpu, VXP_PASS(draw_cubes));
    }
    if (has_cubes && !races && drawing->desc->ambient_occlusion > 0.0f && renderer->kernels[VXP_DRAW_OCCLUDE] != NULL) {
        vxp_draw_area(drawing, VXP_DRAW_OCCLUDE, whole);
    }

    vxp_raster_begin(gpu, &renderer->raster, raster);
    if (has_cubes) {
        vxp_draw_large_cubes(drawing);
    } else if (!uses_compute) {
        vxp_draw_cubes(drawing, VXP_CUBE_INSTANCES);
    }
    next_pass(gpu, VXP_PASS(resolve));
    if (has_cubes || has_terrains) {
        drawing->run.kernel = renderer->kernels[VXP_DRAW_RESOLVE];
        vxp_raster_cover(gpu, &renderer->raster, &drawing->run);
    }
    vxp_raster_end(gpu, &renderer->raster);
    vxp_race_end_draw(gpu, &renderer->race);
    vxp_timer_stop(gpu);
}

static vxp_result prepare_and_draw(vxp_drawing *drawing, const vxp_depth_view_state *casters) {
    vxp_world *world = drawing->world;
    VXP_TRY(vxp_raster_check_target(world->gpu));
    if (drawing->desc->field_view != VXP_VIEW_COLORS) {
        VXP_TRY(vxp_field_prepare_views(world, drawing->desc->mask));
    }
    if (drawing->desc->show_stress) {
        VXP_TRY(vxp_stress_view_prepare(world, drawing->renderer));
    }
    vxp_sprite_plan sprites;
    VXP_TRY(vxp_sprites_prepare(drawing, &sprites));
    VXP_TRY(vxp_renderer_make_room(world->gpu, drawing->renderer, drawing->desc->camera.width,
                                   drawing->desc->camera.height));
    vxp_atlas_sync_for_drawing(world, vxp_drawing_blend(drawing));
    vxp_field_sync_all(world);
    vxp_pool_flush_all(world);
    set_params(drawing);
    draw(drawing, casters);
    drawing->renderer->has_drawn |= drawing->desc->parts != VXP_DRAW_SPRITES;
    vxp_sprites_draw(drawing, &sprites);
    return VXP_OK;
}

vxp_result vxp_renderer_draw(vxp_world *world, vxp_renderer renderer, const vxp_draw_desc *desc) {
    VXP_ENTER(world);
    vxp_drawing drawing = {.world = world, .desc = desc};
    drawing.renderer = vxp_object_get(world, &vxp_renderer_kind, renderer.id, "renderer");
    if (drawing.renderer == NULL) {
        return VXP_ERROR_HANDLE;
    }
    const vxp_depth_view_state *casters;
    VXP_TRY(check_desc(world, desc));
    VXP_TRY(vxp_lights_check(world, drawing.renderer, desc));
    VXP_TRY(vxp_sprites_check(world, desc));
    VXP_TRY(vxp_camera_convert(world, &desc->camera, &drawing.params.camera));
    VXP_TRY(find_casters(world, desc, &casters));
    VXP_TRY(vxp_gpu_require(world));
    vxp_gpu_begin(world->gpu);
    const vxp_stage stage = VXP_STAGE_BEGIN(world, draw);
    const vxp_result result = prepare_and_draw(&drawing, casters);
    vxp_stage_end(world, stage);
    vxp_gpu_end(world->gpu);
    return result;
}
