#include "demo/camera.h"

#include <string.h>

#define EYE_HEIGHT 1.6f
#define STEEPEST_PITCH 1.5f
#define FAR_PLANE 800.0f

vxp_vec3 demo_camera_forward(const demo_camera *camera) {
    return (vxp_vec3){-sinf(camera->yaw) * cosf(camera->pitch), -sinf(camera->pitch),
                      -cosf(camera->yaw) * cosf(camera->pitch)};
}

vxp_vec3 demo_camera_eye(const demo_camera *camera) {
    if (camera->mode == DEMO_CAMERA_WALK) {
        const vxp_vec3 feet = camera->walker.position;
        return (vxp_vec3){feet.x, feet.y + EYE_HEIGHT, feet.z};
    }
    return demo_ray_point((demo_ray){camera->target, demo_camera_forward(camera)}, -camera->distance);
}

bool demo_camera_is_first_person(const demo_camera *camera) {
    return camera->mode == DEMO_CAMERA_WALK && !camera->is_fixed;
}

void demo_camera_update(demo_camera *camera, int width, int height) {
    const float aspect = (float)width / (float)height;
    const vxp_vec3 target = camera->is_fixed ? camera->fixed_target : camera->target;
    if (camera->mode == DEMO_CAMERA_FLAT) {
        const float half = fmaxf(camera->is_fixed ? camera->fixed_eye.z : camera->distance, 1.0f) / 2.0f;
        const float depth = fmaxf(half, 10.0f);
        glm_translate_make(camera->view, (vec3){-target.x, -target.y, -depth});
        glm_ortho(-half * aspect, half * aspect, -half, half, 0.0f, 2.0f * depth, camera->projection);
        return;
    }
    const vxp_vec3 eye = camera->is_fixed ? camera->fixed_eye : demo_camera_eye(camera);
    const vxp_vec3 forward = camera->is_fixed ? (vxp_vec3){target.x - eye.x, target.y - eye.y, target.z - eye.z}
                                              : demo_camera_forward(camera);
    const bool is_near = demo_camera_is_first_person(camera);
    glm_look((vec3){eye.x, eye.y, eye.z}, (vec3){forward.x, forward.y, forward.z}, GLM_YUP, camera->view);
    glm_perspective(is_near            ? 1.15f
                    : camera->is_fixed ? 0.85f
                                       : 0.7f,
                    aspect, is_near ? 0.1f : 0.5f, FAR_PLANE, camera->projection);
}

void demo_camera_turn(demo_camera *camera, float yaw, float pitch) {
    camera->yaw += yaw;
    camera->pitch = glm_clamp(camera->pitch + pitch, -STEEPEST_PITCH, STEEPEST_PITCH);
}

vxp_vec3 demo_camera_heading(const demo_camera *camera, float right, float forward) {
    const float sine = sinf(camera->yaw);
    const float cosine = cosf(camera->yaw);
    return (vxp_vec3){right * cosine - forward * sine, 0.0f, -right * sine - forward * cosine};
}

demo_ray demo_camera_ray(const demo_camera *camera, float x, float y) {
    mat4 view;
    mat4 to_clip;
    memcpy(view, camera->view, sizeof view);
    memcpy(to_clip, camera->projection, sizeof to_clip);
    glm_mat4_mul(to_clip, view, to_clip);
    vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        glm_unproject((vec3){x, 1.0f - y, 0.95f * (float)i}, to_clip, (vec4){0.0f, 0.0f, 1.0f, 1.0f}, ends[i]);
    }
    glm_vec3_sub(ends[1], ends[0], ends[1]);
    glm_vec3_normalize(ends[1]);
    return (demo_ray){{ends[0][0], ends[0][1], ends[0][2]}, {ends[1][0], ends[1][1], ends[1][2]}};
}

float demo_ray_to_sphere(demo_ray ray, vxp_vec3 center, float radius) {
    vec3 to_center = {center.x - ray.origin.x, center.y - ray.origin.y, center.z - ray.origin.z};
    const float along = glm_vec3_dot(to_center, (vec3){ray.direction.x, ray.direction.y, ray.direction.z});
    const float inside = radius * radius - glm_vec3_norm2(to_center) + along * along;
    return inside >= 0.0f ? along - sqrtf(inside) : -1.0f;
}

vxp_vec3 demo_ray_point(demo_ray ray, float distance) {
    return (vxp_vec3){ray.origin.x + ray.direction.x * distance, ray.origin.y + ray.direction.y * distance,
                      ray.origin.z + ray.direction.z * distance};
}

float demo_distance(vxp_vec3 a, vxp_vec3 b) {
    return glm_vec3_distance((vec3){a.x, a.y, a.z}, (vec3){b.x, b.y, b.z});
}
