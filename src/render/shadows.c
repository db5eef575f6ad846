/* The sun's shadow map: terrain marched through its field, cubes ray-cast over it, and the host's casters. */
#include "base/camera.h"
#include "base/check.h"
#include "depth/view.h"
#include "render/renderer.h"

#include <cglm/cglm.h>

static const vxp_field_state *next_caster(const vxp_drawing *drawing, size_t *cursor) {
    const vxp_field_state *field;
    do {
        field = vxp_drawing_next_field(drawing, cursor);
    } while (field != NULL && (field->is_2d || field->terrain == NULL));
    return field;
}

/* The box, in the sun's space, that shadows must cover. */
static bool covered_box(const vxp_drawing *drawing, mat4 view, vxp_bounds *box) {
    const vxp_draw_desc *desc = drawing->desc;
    vec3 seen;
    if (desc->shadow_radius != VXP_SHADOWS_FIT_TERRAIN) {
        glm_mat4_mulv3(view, (vec3){desc->shadow_center.x, desc->shadow_center.y, desc->shadow_center.z}, 1.0f, seen);
        const vxp_vec3 center = {seen[0], seen[1], seen[2]};
        *box = vxp_bounds_grow((vxp_bounds){center, center}, desc->shadow_radius);
        return true;
    }
    *box = (vxp_bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    const vxp_field_state *field;
    for (size_t cursor = 0; (field = next_caster(drawing, &cursor)) != NULL;) {
        for (int corner = 0; corner < 8; corner++) {
            const vxp_vec3 point =
                vxp_bounds_corner(vxp_field_bounds(field, vxp_field_whole(field), field->desc.pose), corner);
            glm_mat4_mulv3(view, (vec3){point.x, point.y, point.z}, 1.0f, seen);
            *box = vxp_bounds_union(*box, (vxp_bounds){{seen[0], seen[1], seen[2]}, {seen[0], seen[1], seen[2]}});
        }
    }
    return box->min.x < box->max.x;
}

static bool aim_sun(const vxp_drawing *drawing, int32_t texels, Camera *sun) {
    const f32x4 to_sun = drawing->params.to_sun;
    mat4 view;
    vxp_bounds box;
    glm_look((vec3){0}, (vec3){-to_sun.x, -to_sun.y, -to_sun.z}, fabsf(to_sun.y) < 0.99f ? GLM_YUP : GLM_ZUP, view);
    if (!covered_box(drawing, view, &box)) {
        return false;
    }
    /* Square, and moved by whole texels, so that edges do not crawl when the centre follows the player. */
    const float side = fmaxf(fmaxf(box.max.x - box.min.x, box.max.y - box.min.y), 1.0e-3f);
    const float texel = side / (float)texels;
    const float depth = box.max.z - box.min.z + 2.0f * side;
    view[3][0] = -floorf(box.min.x / texel) * texel;
    view[3][1] = -floorf(box.min.y / texel) * texel;
    view[3][2] = -(box.min.z + depth);
    mat4 projection;
    glm_ortho(0.0f, side, 0.0f, side, 0.0f, depth, projection);
    const vxp_camera camera = vxp_camera_make(view[0], projection[0], texels, texels);
    vxp_camera_fold_unchecked(&camera, sun);
    sun->near_depth = 0.0f;
    return true;
}

static bool is_same_row(f32x4 a, f32x4 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void redraw_terrain(vxp_drawing *drawing, i32x4 area) {
    vxp_draw_area(drawing, VXP_DRAW_CLEAR_SHADOWS, area);
    const vxp_field_state *field;
    for (size_t cursor = 0; (field = next_caster(drawing, &cursor)) != NULL;) {
        vxp_draw_field(drawing, VXP_DRAW_TERRAIN_SHADOWS, field, area);
    }
}

/* Whether the kept map is of these terrains, where they stand now, with changes that their logs still hold. */
static bool can_patch(const vxp_drawing *drawing, const vxp_shadows *shadows, const Camera *sun) {
    size_t count = 0;
    const vxp_field_state *field;
    for (size_t cursor = 0; (field = next_caster(drawing, &cursor)) != NULL; count++) {
        if (count == VXP_CACHED_TERRAINS || shadows->terrains[count].id != field->id ||
            !vxp_pose_equal(shadows->terrains[count].pose, field->desc.pose) ||
            field->revision - shadows->terrains[count].revision > VXP_FIELD_LOG / 4) {
            return false;
        }
    }
    return count == shadows->terrain_count && is_same_row(sun->to_x, shadows->sun.to_x) &&
           is_same_row(sun->to_y, shadows->sun.to_y) && is_same_row(sun->to_depth, shadows->sun.to_depth);
}

static void update_terrain(vxp_drawing *drawing, vxp_shadows *shadows, const Camera *sun) {
    const bool is_patching = can_patch(drawing, shadows, sun);
    if (!is_patching) {
        redraw_terrain(drawing, vxp_area_whole(sun));
    }
    size_t count = 0;
    const vxp_field_state *field;
    for (size_t cursor = 0; (field = next_caster(drawing, &cursor)) != NULL && count < VXP_CACHED_TERRAINS; count++) {
        for (uint64_t revision = shadows->terrains[count].revision; is_patching && revision < field->revision;
             revision++) {
            const vxp_region changed = field->changes[revision % VXP_FIELD_LOG];
            redraw_terrain(drawing, vxp_area_of(sun, vxp_field_bounds(field, changed, field->desc.pose)));
        }
        shadows->terrains[count].id = field->id;
        shadows->terrains[count].revision = field->revision;
        shadows->terrains[count].pose = field->desc.pose;
    }
    shadows->terrain_count = field == NULL ? count : SIZE_MAX;
    shadows->sun = *sun;
}

static vxp_texture as_words(vxp_texture texture) {
    texture.format = VXP_FORMAT_R32UI;
    return texture;
}

static float texel_size(const Camera *sun) {
    return 1.0f / sun->pixels_per_unit;
}

void vxp_draw_shadows(vxp_drawing *drawing, const vxp_depth_view_state *casters) {
    vxp_shadows *shadows = &drawing->renderer->shadows;
    Camera sun;
    shadows->is_cast = shadows->map.name != 0 && aim_sun(drawing, shadows->map.size.x, &sun);
    if (!shadows->is_cast) {
        return;
    }
    const Camera eye = drawing->params.camera;
    const vxp_dispatch picture = drawing->run;
    drawing->params.camera = sun;
    drawing->run.images[DRAW_DEPTH] = as_words(shadows->terrain_map);
    update_terrain(drawing, shadows, &sun);

    drawing->run.images[DRAW_DEPTH] = as_words(shadows->map);
    drawing->run.textures[DRAW_SHADOWS] = shadows->terrain_map;
    if (casters != NULL && casters->captures > 0) {
        drawing->params.has_casters = 1;
        drawing->params.other = casters->camera;
        drawing->run.textures[DRAW_CASTERS] = casters->textures.surface;
    }
    vxp_draw_area(drawing, VXP_DRAW_START_SHADOWS, vxp_area_whole(&sun));
    vxp_draw_cubes(drawing, VXP_DRAW_CUBE_SHADOWS);

    drawing->run = picture;
    drawing->run.textures[DRAW_SHADOWS] = shadows->map;
    drawing->params.camera = eye;
    drawing->params.other = sun;
    drawing->params.to_sun.w = texel_size(&sun);
}

vxp_result vxp_renderer_get_shadow_map(vxp_world *world, vxp_renderer renderer, vxp_shadow_map *map) {
    VXP_ENTER(world);
    const vxp_renderer_state *state = vxp_object_get(world, &vxp_renderer_kind, renderer.id, "renderer");
    if (state == NULL) {
        return VXP_ERROR_HANDLE;
    }
    VXP_REQUIRE_POINTER(world, map);
    VXP_TRY(vxp_gpu_require(world));
    *map = (vxp_shadow_map){0};
    if (state->shadows.is_cast) {
        const Camera *sun = &state->shadows.sun;
        const f32x4 rows[4] = {sun->to_x, sun->to_y, sun->to_depth, sun->to_w};
        for (int row = 0; row < 4; row++) {
            const float scale = row < 2 ? 1.0f / sun->width : 1.0f;
            const float values[4] = {rows[row].x, rows[row].y, rows[row].z, rows[row].w};
            for (int column = 0; column < 4; column++) {
                map->matrix[column * 4 + row] = values[column] * scale;
            }
        }
        map->gl_texture = state->shadows.map.name;
        map->texel_size = texel_size(sun);
    }
    return VXP_OK;
}
