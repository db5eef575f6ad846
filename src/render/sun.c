/* The sun's camera. Any change to it draws all the terrains' shadows again, so it changes as seldom as it can. */
#include "base/camera.h"
#include "render/renderer.h"

#include <cglm/cglm.h>

/* The box around the terrains is rounded outwards to about this part of its width, so that a piece that moves at its
 * edge changes it only now and then. */
#define FIT_STEP (1.0f / 32.0f)

/* The near map's centre is this many of its radii in front of the eye, so that the eye is just within its sharp part.
 */
#define NEAR_LEAD 0.6f

static vxp_bounds turned(const vxp_mat3 *turn, vxp_bounds box, vxp_vec3 offset) {
    const vxp_vec3 middle = vxp_bounds_center(box);
    const vxp_vec3 center = vxp_add(vxp_mat3_apply(turn, middle), offset);
    const vxp_vec3 reach = vxp_mat3_reach(turn, vxp_sub(box.max, middle));
    return (vxp_bounds){vxp_sub(center, reach), vxp_add(center, reach)};
}

/* The box in the sun's space around one that is given in the space of a pose. */
static vxp_bounds seen_from_sun(vxp_quat to_sun_space, vxp_bounds local, vxp_pose pose) {
    const vxp_mat3 turn = vxp_mat3_of(vxp_quat_multiply(to_sun_space, pose.rotation));
    return turned(&turn, local, vxp_rotate(to_sun_space, pose.position));
}

static vxp_bounds measure_terrains(const vxp_drawing *drawing, vxp_quat to_sun_space) {
    const vxp_scene *scene = drawing->world->scene;
    vxp_bounds box = vxp_bounds_none();
    for (uint32_t i = 0; i < scene->count; i++) {
        const vxp_instance *instance = &scene->instances[i];
        if (instance->desc.kind == VXP_INSTANCE_TERRAIN && !instance->desc.is_prism &&
            (instance->desc.layers & drawing->desc->mask) != 0) {
            const vxp_pose pose = vxp_instance_drawn_pose(instance, vxp_drawing_blend(drawing));
            box = vxp_bounds_union(box, seen_from_sun(to_sun_space, instance->desc.local_bounds, pose));
        }
    }
    return box;
}

/* Only a change that reaches the faces of the box can move them. */
static bool may_have_changed(const vxp_drawing *drawing, vxp_quat to_sun_space) {
    const vxp_shadows *shadows = &drawing->renderer->shadows;
    if (!shadows->has_terrain_box || shadows->mask != drawing->desc->mask ||
        !vxp_vec3_equal(shadows->to_sun, drawing->desc->to_sun)) {
        return true;
    }
    const vxp_disturbance_log *log = vxp_atlas_picture_log(drawing->world->atlas);
    const vxp_mat3 turn = vxp_mat3_of(to_sun_space);
    /* For rounding, since the box of a terrain that stands on a face must not count as inside. */
    const float margin = 1.0e-4f * fmaxf(shadows->terrain_box.max.x - shadows->terrain_box.min.x, 0.0f);
    uint64_t cursor = shadows->cursor;
    for (vxp_disturbance change; vxp_disturbances_next(log, &cursor, &change);) {
        const vxp_bounds seen = vxp_bounds_grow(turned(&turn, change.bounds, (vxp_vec3){0}), margin);
        if ((change.layers & shadows->mask) != 0 && !vxp_bounds_hold(shadows->terrain_box, seen)) {
            return true;
        }
    }
    return false;
}

static vxp_bounds rounded_outwards(vxp_bounds box) {
    const float side = fmaxf(fmaxf(box.max.x - box.min.x, box.max.y - box.min.y), 1.0e-3f);
    const float step = exp2f(floorf(log2f(side))) * FIT_STEP;
    return (vxp_bounds){
        {floorf(box.min.x / step) * step, floorf(box.min.y / step) * step, floorf(box.min.z / step) * step},
        {ceilf(box.max.x / step) * step, ceilf(box.max.y / step) * step, ceilf(box.max.z / step) * step}};
}

/* The box, in the sun's space, that shadows must cover. */
static bool find_covered_box(const vxp_drawing *drawing, vxp_quat to_sun_space, vxp_bounds *box) {
    const vxp_draw_desc *desc = drawing->desc;
    vxp_shadows *shadows = &drawing->renderer->shadows;
    if (desc->shadow_radius != VXP_SHADOWS_FIT_TERRAIN) {
        const vxp_vec3 center = vxp_rotate(to_sun_space, desc->shadow_center);
        *box = vxp_bounds_grow((vxp_bounds){center, center}, desc->shadow_radius);
        shadows->has_terrain_box = false;
        return true;
    }
    if (may_have_changed(drawing, to_sun_space)) {
        shadows->terrain_box = measure_terrains(drawing, to_sun_space);
        shadows->to_sun = desc->to_sun;
        shadows->has_terrain_box = true;
    }
    if (shadows->terrain_box.min.x > shadows->terrain_box.max.x) {
        return false;
    }
    *box = rounded_outwards(shadows->terrain_box);
    return true;
}

bool vxp_aim_sun(const vxp_drawing *drawing, Camera *sun) {
    const int32_t texels = drawing->renderer->shadows.map.size.x;
    const f32x4 to_sun = drawing->params.to_sun;
    mat4 view;
    versor turn;
    vxp_bounds box;
    glm_look((vec3){0}, (vec3){-to_sun.x, -to_sun.y, -to_sun.z}, fabsf(to_sun.y) < 0.99f ? GLM_YUP : GLM_ZUP, view);
    glm_mat4_quat(view, turn);
    if (!find_covered_box(drawing, (vxp_quat){turn[0], turn[1], turn[2], turn[3]}, &box)) {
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
    vxp_camera_convert_unchecked(&camera, sun);
    sun->near_depth = 0.0f;
    return true;
}

static vxp_vec3 at_middle(const Camera *camera, const f32x4 rows[3]) {
    const float x = 0.5f * camera->width, y = 0.5f * camera->height;
    return (vxp_vec3){rows[0].x + rows[1].x * x + rows[2].x * y, rows[0].y + rows[1].y * x + rows[2].y * y,
                      rows[0].z + rows[1].z * x + rows[2].z * y};
}

static f32x4 scaled(f32x4 row, float factor) {
    return (f32x4){row.x * factor, row.y * factor, row.z * factor, row.w * factor};
}

/* Zooms one axis about a point, by whole texels of the result, and returns the old texel at which it now begins. */
static float zoom_axis(f32x4 *row, vxp_vec3 center, float gain, float texels) {
    const float middle = vxp_dot((vxp_vec3){row->x, row->y, row->z}, center) + row->w;
    const float first = floorf(middle * gain - 0.5f * texels);
    *row = scaled(*row, gain);
    row->w -= first;
    return first / gain;
}

f32x4 vxp_aim_near_sun(const Camera *eye, float gain, float radius, const Camera *sun, Camera *near_sun) {
    const vxp_vec3 center =
        vxp_add_scaled(at_middle(eye, eye->origin), at_middle(eye, eye->direction), NEAR_LEAD * radius);
    *near_sun = *sun;
    const f32x4 window = {zoom_axis(&near_sun->to_x, center, gain, sun->width),
                          zoom_axis(&near_sun->to_y, center, gain, sun->height), gain, 0.0f};
    vxp_camera_shift_rays(near_sun, window.x, window.y);
    near_sun->origin[1] = scaled(sun->origin[1], 1.0f / gain);
    near_sun->origin[2] = scaled(sun->origin[2], 1.0f / gain);
    near_sun->pixels_per_unit *= gain;
    return window;
}
