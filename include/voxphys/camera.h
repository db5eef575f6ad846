/* Cameras for depth views and renderers. */
#ifndef VOXPHYS_CAMERA_H
#define VOXPHYS_CAMERA_H

#include "base.h"

#define VXP_MAX_VIEWPORT_SIDE 16384

typedef enum vxp_clip_depth {
    VXP_CLIP_MINUS_ONE_TO_ONE = 0, /* OpenGL's default. */
    VXP_CLIP_ZERO_TO_ONE = 1       /* As after glClipControl(..., GL_ZERO_TO_ONE). */
} vxp_clip_depth;

/* Reversed Z and an infinite far plane are detected from the projection. glDepthRange must be 0 to 1. */
typedef struct vxp_camera {
    /* A rigid transform from world space to view space, in which the camera looks along -Z. For a cglm mat4, pass
     * `matrix[0]`. */
    const float *view;
    const float *projection;   /* Perspective or orthographic; it may be off-centre, but not oblique. */
    vxp_clip_depth clip_depth; /* The clip-space range of the near and far planes. */
    bool flip_y;               /* Rows run downwards, as after glClipControl(GL_UPPER_LEFT, ...). */
    int32_t x, y;              /* The viewport, in pixels of the texture or framebuffer. */
    int32_t width, height;
} vxp_camera;

/* Returns a camera with OpenGL's conventions and a viewport at (0, 0). The camera points to your matrices, so keep them
 * alive until the draw or capture has returned. */
VXP_API vxp_camera vxp_camera_make(const float *view, const float *projection, int32_t width, int32_t height);

/* An orthographic camera for a 2D world in the XY plane. Larger z is in front. */
typedef struct vxp_camera_2d {
    vxp_vec3 center;       /* The world point in the middle of the window. Default: the origin. */
    float zoom;            /* Pixels per world unit. It must be above 0. Default 1. */
    int32_t width, height; /* The size of the window, in pixels. */
    float depth;           /* The visible distance in front of `center` and behind it, in units. Default 1,000. */
    bool y_down;           /* The world's y grows towards the bottom of the window. Default false. */
    bool snaps;            /* Move by whole pixels, so that pixel art does not shimmer. Default false. */
    float view[16], projection[16]; /* vxp_camera_from_2d() writes these. Your own shaders can use them too. */
} vxp_camera_2d;

VXP_API vxp_camera_2d vxp_camera_2d_default(int32_t width, int32_t height);

/* Updates the matrices in `camera`, and returns a camera that points to them. Draws and captures reject the result if
 * `camera` is NULL or has a bad value. */
VXP_API vxp_camera vxp_camera_from_2d(vxp_camera_2d *camera);

/* These convert between world points and window pixels. Pixels count from the top left corner, as a mouse position
 * does. A world point gets the z of the camera's centre, and a window point gets a z of 0. With a NULL camera, both
 * functions return zero. */
VXP_API vxp_vec3 vxp_camera_2d_to_world(const vxp_camera_2d *camera, float x, float y);
VXP_API vxp_vec3 vxp_camera_2d_to_window(const vxp_camera_2d *camera, vxp_vec3 point);

#endif
