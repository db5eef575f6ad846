/* Renderers with lights or a G-buffer: their settings, and the passes that follow once each pixel has its surface. */
#include "base/check.h"
#include "render/renderer.h"

#include <cglm/cglm.h>

#include <string.h>

#define MAX_FRAME_TIME 10.0f

vxp_result vxp_surfaces_check(vxp_world *world, const vxp_draw_desc *desc) {
    VXP_TRY(vxp_check_float(world, "desc.sharp_shadow_distance", desc->sharp_shadow_distance, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_float(world, "desc.near_shadow_radius", desc->near_shadow_radius, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.normals", desc->normals, VXP_NORMALS_SIGNED, VXP_NORMALS_STEREOGRAPHIC));
    if (desc->previous_view_projection != NULL) {
        VXP_TRY(vxp_check_matrix(world, "desc.previous_view_projection", desc->previous_view_projection));
    }
    return vxp_check_float(world, "desc.frame_time", desc->frame_time, 0.0f, MAX_FRAME_TIME);
}

/* Motion needs only x, y and w of clip space, so the previous frame's depth convention does not matter. */
static void set_gbuffer_params(const vxp_draw_desc *desc, float tick_rate, DrawParams *params) {
    params->earlier_to_clip = params->to_clip;
    if (desc->previous_view_projection != NULL) {
        memcpy(&params->earlier_to_clip, desc->previous_view_projection, sizeof params->earlier_to_clip);
        for (int column = 0; column < 4 && desc->camera.flip_y; column++) {
            params->earlier_to_clip.m[column * 4 + 1] *= -1.0f;
        }
    }
    const mat4 identity = GLM_MAT4_IDENTITY_INIT;
    memcpy(&params->to_normal_space, desc->normals_in_view_space ? desc->camera.view : identity[0],
           sizeof params->to_normal_space);
    params->normal_encoding = (i32)desc->normals;
    params->frame_ticks = desc->frame_time * tick_rate;
}

void vxp_surfaces_set_params(vxp_drawing *drawing) {
    const vxp_draw_desc *desc = drawing->desc;
    const vxp_renderer_state *renderer = drawing->renderer;
    DrawParams *params = &drawing->params;
    const uint64_t casters = desc->mask & desc->light_shadow_mask;
    params->caster_mask = (u32x4){.x = (u32)casters, .y = (u32)(casters >> 32)};
    params->lights_are_2d = renderer->lighting == VXP_LIGHTING_2D;
    params->sharp_distance = desc->sharp_shadow_distance;
    drawing->run.images[DRAW_SURFACES] = renderer->surfaces;
    if (renderer->lighting == VXP_LIGHTING_GBUFFER) {
        drawing->run.images[DRAW_IDENTITIES] = renderer->identities;
        drawing->run.textures[DRAW_SURFACE_TEXTURE] = renderer->surfaces;
        drawing->run.textures[DRAW_IDENTITY_TEXTURE] = renderer->identities;
        set_gbuffer_params(desc, drawing->world->desc.tick_rate, params);
    } else {
        drawing->run.images[DRAW_LIGHT_IMAGE] = renderer->light_image;
    }
}

static void run_pass(vxp_drawing *drawing, vxp_draw_kernel kernel, bool is_needed) {
    if (is_needed && drawing->renderer->kernels[kernel] != NULL) {
        vxp_trace_area(drawing, kernel, vxp_area_whole(&drawing->params.camera), (vxp_buffer){0});
    }
}

void vxp_surfaces_finish(vxp_drawing *drawing, bool has_any) {
    const DrawParams *params = &drawing->params;
    const bool has_sun = params->sun_color.x + params->sun_color.y + params->sun_color.z > 0.0f;
    const bool has_neighbours = vxp_object_count(drawing->world, &vxp_terrain_kind) > 1;
    run_pass(drawing, VXP_DRAW_CONTACT, has_any && has_neighbours && params->occlusion > 0.0f);
    run_pass(drawing, VXP_DRAW_SUNLIGHT, has_any && has_sun && drawing->renderer->shadows.is_cast);
    run_pass(drawing, VXP_DRAW_SHADE, has_any || params->lights_are_2d != 0);
}
