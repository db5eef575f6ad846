// Between world points and pixels. These are macros so that a camera in a uniform block is never copied whole.
#include "lib/camera_shared.h"

#define CAMERA_ROW(row, point) dot(row, vec4(point, 1.0))

// (pixel x times w, pixel y times w, depth, w)
#define CAMERA_PROJECT(camera, point)                                                                                  \
    vec4(CAMERA_ROW(camera.to_x, point), CAMERA_ROW(camera.to_y, point), CAMERA_ROW(camera.to_depth, point),           \
         CAMERA_ROW(camera.to_w, point))

#define CAMERA_ACROSS(rows, pixel) (rows[0].xyz + rows[1].xyz * (pixel).x + rows[2].xyz * (pixel).y)
#define CAMERA_ORIGIN(camera, pixel) CAMERA_ACROSS(camera.origin, pixel)
#define CAMERA_DIRECTION(camera, pixel) CAMERA_ACROSS(camera.direction, pixel)
#define CAMERA_POINT(camera, pixel, depth) (CAMERA_ORIGIN(camera, pixel) + CAMERA_DIRECTION(camera, pixel) * (depth))

float window_of_depth(vec4 window, float depth) {
    return (window.x * depth + window.y) / (window.z * depth + window.w);
}

float depth_of_window(vec4 window, float value) {
    return (window.y - value * window.w) / (value * window.z - window.x);
}
