#include "demo/camera.h"

#include <string.h>

#define EYE_HEIGHT 1.6f
#define STEEPEST_PITCH 1.5f

void demo_camera_update(demo_camera *camera, int width, int height) {
    const float aspect = (float)width / (float)height;
    const vxp_vec3 target = camera->target;
    if (camera->mode == DEMO_CAMERA_FLAT) {
        const float half = camera->distance / 2.0f;
        glm_translate_make(camera->view, (vec3){-target.x, -target.y, -half});
        glm_ortho(-half * aspect, half * aspect, -half, half, 0.0f, 2.0f * half, camera->projection);
        return;
    }
    vec3 forward = {-sinf(camera->yaw) * cosf(camera->pitch), -sinf(camera->pitch),
                    -cosf(camera->yaw) * cosf(camera->pitch)};
    vec3 eye = {target.x, target.y, target.z};
    glm_vec3_muladds(forward, -camera->distance, eye);
    const bool is_walking = camera->mode == DEMO_CAMERA_WALK;
    if (is_walking) {
        const vxp_vec3 feet = camera->walker.position;
        glm_vec3_copy((vec3){feet.x, feet.y + EYE_HEIGHT, feet.z}, eye);
    }
    glm_look(eye, forward, GLM_YUP, camera->view);
    glm_perspective(is_walking ? 1.15f : 0.7f, aspect, is_walking ? 0.1f : 0.5f, 600.0f, camera->projection);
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
