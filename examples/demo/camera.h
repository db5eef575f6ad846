/* The demo's camera. Its matrices use GL's usual conventions. */
#ifndef DEMO_CAMERA_H
#define DEMO_CAMERA_H

#include <voxphys/voxphys.h>

#include <cglm/cglm.h>

typedef struct demo_ray {
    vxp_vec3 origin, direction;
} demo_ray;

typedef enum demo_camera_mode {
    DEMO_CAMERA_ORBIT, /* Round `target`, which the keys fly about. */
    DEMO_CAMERA_WALK,  /* From the eyes of `walker`. */
    DEMO_CAMERA_FLAT /* Orthographic, at `target` along -Z; `distance` is the height that it shows. The scene steers it.
                      */
} demo_camera_mode;

typedef struct demo_camera {
    demo_camera_mode mode;
    vxp_vec3 target;
    float yaw, pitch, distance;
    vxp_mover walker;
    /* While it is fixed it looks from `fixed_eye` at `fixed_target`, in any mode. A flat camera shows the height
     * `fixed_eye.z`. */
    bool is_fixed;
    vxp_vec3 fixed_eye, fixed_target;
    mat4 view, projection;
} demo_camera;

void demo_camera_update(demo_camera *camera, int width, int height);
void demo_camera_turn(demo_camera *camera, float yaw, float pitch);

/* Those of the player, even while the camera is fixed. */
vxp_vec3 demo_camera_eye(const demo_camera *camera);
vxp_vec3 demo_camera_forward(const demo_camera *camera);
bool demo_camera_is_first_person(const demo_camera *camera);

/* A level direction from the camera's own right and forward. */
vxp_vec3 demo_camera_heading(const demo_camera *camera, float right, float forward);

/* Through the point of the picture that is `x` from its left and `y` from its top, both 0 to 1. */
demo_ray demo_camera_ray(const demo_camera *camera, float x, float y);

/* How far along the ray a sphere is met, or a negative number. */
float demo_ray_to_sphere(demo_ray ray, vxp_vec3 center, float radius);
vxp_vec3 demo_ray_point(demo_ray ray, float distance);
float demo_distance(vxp_vec3 a, vxp_vec3 b);

#endif
