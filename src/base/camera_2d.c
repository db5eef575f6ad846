/* The camera helper for 2D games. */
#include <voxphys/camera.h>

#include <math.h>
#include <string.h>

vxp_camera_2d vxp_camera_2d_default(int32_t width, int32_t height) {
    return (vxp_camera_2d){.zoom = 1.0f, .width = width, .height = height, .depth = 1000.0f};
}

/* The world coordinate at the left or the top of the window. `units` is the signed size of a pixel. */
static double first_edge(float center, int32_t pixels, double units, bool snaps) {
    const double edge = center / units - 0.5 * pixels;
    return (snaps ? round(edge) : edge) * units;
}

/* The window's top left corner in the world, and the world units to the next pixel on the right and below. */
typedef struct window_place {
    double left, top, step_x, step_y;
} window_place;

static window_place place_of(const vxp_camera_2d *camera) {
    const double step_x = 1.0 / camera->zoom;
    const double step_y = camera->y_down ? step_x : -step_x;
    return (window_place){first_edge(camera->center.x, camera->width, step_x, camera->snaps),
                          first_edge(camera->center.y, camera->height, step_y, camera->snaps), step_x, step_y};
}

vxp_camera vxp_camera_from_2d(vxp_camera_2d *camera) {
    if (camera == NULL) {
        return (vxp_camera){0};
    }
    const window_place place = place_of(camera);
    const double half_width = 0.5 * camera->width * place.step_x;
    const double half_height = 0.5 * camera->height * place.step_y;
    memset(camera->view, 0, sizeof camera->view);
    memset(camera->projection, 0, sizeof camera->projection);
    camera->view[0] = camera->view[5] = camera->view[10] = camera->view[15] = 1.0f;
    camera->view[12] = (float)-(place.left + half_width);
    camera->view[13] = (float)-(place.top + half_height);
    camera->view[14] = -camera->center.z;
    /* A zoom that is not positive would mirror the picture. It gives a projection that draws refuse instead. */
    if (camera->zoom > 0.0f && camera->depth > 0.0f) {
        camera->projection[0] = (float)(1.0 / half_width);
        camera->projection[5] = (float)(-1.0 / half_height);
        camera->projection[10] = -1.0f / camera->depth;
        camera->projection[15] = 1.0f;
    }
    return vxp_camera_make(camera->view, camera->projection, camera->width, camera->height);
}

vxp_vec3 vxp_camera_2d_to_world(const vxp_camera_2d *camera, float x, float y) {
    if (camera == NULL) {
        return (vxp_vec3){0};
    }
    const window_place place = place_of(camera);
    return (vxp_vec3){(float)(place.left + x * place.step_x), (float)(place.top + y * place.step_y), camera->center.z};
}

vxp_vec3 vxp_camera_2d_to_window(const vxp_camera_2d *camera, vxp_vec3 point) {
    if (camera == NULL) {
        return (vxp_vec3){0};
    }
    const window_place place = place_of(camera);
    return (vxp_vec3){(float)((point.x - place.left) / place.step_x), (float)((point.y - place.top) / place.step_y),
                      0.0f};
}
