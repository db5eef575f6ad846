#include "base/camera.h"

#include "base/check.h"
#include "base/maths.h"

#include <cglm/cglm.h>

#include <string.h>

#define ENDLESS_DEPTH 1.0e29f

vxp_camera vxp_camera_make(const float *view, const float *projection, int32_t width, int32_t height) {
    return (vxp_camera){.view = view, .projection = projection, .width = width, .height = height};
}

static bool is_rigid(mat4 view) {
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b < 3; b++) {
            if (fabsf(glm_vec3_dot(view[a], view[b]) - (a == b ? 1.0f : 0.0f)) > 0.01f || view[a][3] != 0.0f) {
                return false;
            }
        }
    }
    return fabsf(view[3][3] - 1.0f) < 0.01f;
}

static bool is_upright(mat4 p) {
    const bool is_perspective = p[2][3] < 0.0f && p[3][3] == 0.0f && p[3][2] != 0.0f;
    const bool is_orthographic = p[2][3] == 0.0f && p[3][3] > 0.0f && p[2][2] != 0.0f;
    return (is_perspective || is_orthographic) && p[0][0] != 0.0f && p[1][1] != 0.0f && p[0][1] == 0.0f &&
           p[1][0] == 0.0f && p[0][2] == 0.0f && p[1][2] == 0.0f && p[0][3] == 0.0f && p[1][3] == 0.0f;
}

static vxp_result check_camera(vxp_world *world, const vxp_camera *camera) {
    VXP_TRY(vxp_check_matrix(world, "desc.camera.view", camera->view));
    VXP_TRY(vxp_check_matrix(world, "desc.camera.projection", camera->projection));
    VXP_TRY(vxp_check_int(world, "desc.camera.clip_depth", camera->clip_depth, 0, VXP_CLIP_ZERO_TO_ONE));
    VXP_TRY(vxp_check_int(world, "desc.camera.width", camera->width, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.camera.height", camera->height, 1, VXP_MAX_VIEWPORT_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.camera.x", camera->x, 0, VXP_MAX_VIEWPORT_SIDE - camera->width));
    return vxp_check_int(world, "desc.camera.y", camera->y, 0, VXP_MAX_VIEWPORT_SIDE - camera->height);
}

static f32x4 row_of(mat4 matrix, int row) {
    return (f32x4){matrix[0][row], matrix[1][row], matrix[2][row], matrix[3][row]};
}

static f32x4 to_world(mat4 eye_to_world, float x, float y, float z, float w) {
    vec4 result;
    glm_mat4_mulv(eye_to_world, (vec4){x, y, z, w}, result);
    return (f32x4){result[0], result[1], result[2], 0.0f};
}

/* `p` takes eye space to pixels; these are its inverse at a given depth. */
static void convert_rays(mat4 view, mat4 p, Camera *converted) {
    mat4 eye_to_world;
    glm_mat4_inv(view, eye_to_world);
    converted->origin[0] = to_world(eye_to_world, -p[3][0] / p[0][0], -p[3][1] / p[1][1], 0.0f, 1.0f);
    converted->origin[1] = to_world(eye_to_world, p[3][3] / p[0][0], 0.0f, 0.0f, 0.0f);
    converted->origin[2] = to_world(eye_to_world, 0.0f, p[3][3] / p[1][1], 0.0f, 0.0f);
    converted->direction[0] = to_world(eye_to_world, p[2][0] / p[0][0], p[2][1] / p[1][1], -1.0f, 0.0f);
    converted->direction[1] = to_world(eye_to_world, -p[2][3] / p[0][0], 0.0f, 0.0f, 0.0f);
    converted->direction[2] = to_world(eye_to_world, 0.0f, -p[2][3] / p[1][1], 0.0f, 0.0f);
}

static float depth_of_window(f32x4 window, double value) {
    const double depth = (window.y - value * window.w) / (value * window.z - window.x);
    return fabs(depth) < ENDLESS_DEPTH ? (float)depth : ENDLESS_DEPTH;
}

static void convert_depth(mat4 p, vxp_clip_depth clip_depth, Camera *converted) {
    f32x4 window = {-p[2][2], p[3][2], -p[2][3], p[3][3]};
    if (clip_depth == VXP_CLIP_MINUS_ONE_TO_ONE) {
        window.x = (window.x + window.z) / 2.0f;
        window.y = (window.y + window.w) / 2.0f;
    }
    const bool is_reversed = window.x * window.w - window.y * window.z < 0.0f;
    converted->window = window;
    converted->far_window = is_reversed ? 0.0f : 1.0f;
    converted->near_depth = depth_of_window(window, 1.0 - converted->far_window);
    converted->far_depth = depth_of_window(window, converted->far_window);
    /* An infinite projection with a safety margin reaches its far value only "beyond infinity". */
    if (converted->far_depth <= converted->near_depth) {
        converted->far_depth = ENDLESS_DEPTH;
    }
}

void vxp_camera_convert_unchecked(const vxp_camera *camera, Camera *converted) {
    mat4 view;
    mat4 projection;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    *converted =
        (Camera){.width = (float)camera->width, .height = (float)camera->height, .x = camera->x, .y = camera->y};
    convert_depth(projection, camera->clip_depth, converted);

    mat4 clip_to_pixels = GLM_MAT4_IDENTITY_INIT;
    clip_to_pixels[0][0] = clip_to_pixels[3][0] = converted->width / 2.0f;
    clip_to_pixels[3][1] = converted->height / 2.0f;
    clip_to_pixels[1][1] = camera->flip_y ? -converted->height / 2.0f : converted->height / 2.0f;
    mat4 eye_to_pixels;
    mat4 world_to_pixels;
    glm_mat4_mul(clip_to_pixels, projection, eye_to_pixels);
    glm_mat4_mul(eye_to_pixels, view, world_to_pixels);
    converted->to_x = row_of(world_to_pixels, 0);
    converted->to_y = row_of(world_to_pixels, 1);
    converted->to_w = row_of(world_to_pixels, 3);
    converted->to_depth = (f32x4){-view[0][2], -view[1][2], -view[2][2], -view[3][2]};
    converted->pixels_per_unit = fmaxf(fabsf(eye_to_pixels[0][0]), fabsf(eye_to_pixels[1][1]));
    convert_rays(view, eye_to_pixels, converted);
}

vxp_result vxp_camera_convert(vxp_world *world, const vxp_camera *camera, Camera *converted) {
    VXP_TRY(check_camera(world, camera));
    mat4 view;
    mat4 projection;
    memcpy(view, camera->view, sizeof view);
    memcpy(projection, camera->projection, sizeof projection);
    VXP_REQUIRE(world, is_rigid(view),
                "desc.camera.view must be a column-major rotation and translation, with no scale");
    VXP_REQUIRE(world, is_upright(projection),
                "desc.camera.projection must be a column-major, right-handed perspective or orthographic projection "
                "with no oblique plane");
    vxp_camera_convert_unchecked(camera, converted);
    return VXP_OK;
}

static void shift(f32x4 rows[3], float x, float y) {
    rows[0].x += rows[1].x * x + rows[2].x * y;
    rows[0].y += rows[1].y * x + rows[2].y * y;
    rows[0].z += rows[1].z * x + rows[2].z * y;
}

void vxp_camera_shift_rays(Camera *camera, float x, float y) {
    shift(camera->origin, x, y);
    shift(camera->direction, x, y);
}
