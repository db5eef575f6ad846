/* A camera, as depth views and renderers take it. */
#ifndef VOXPHYS_CAMERA_H
#define VOXPHYS_CAMERA_H

#include "base.h"

#define VXP_MAX_VIEWPORT_SIDE 16384

typedef enum vxp_clip_depth {
    VXP_CLIP_MINUS_ONE_TO_ONE = 0, /* OpenGL's default. */
    VXP_CLIP_ZERO_TO_ONE = 1       /* As after glClipControl(..., GL_ZERO_TO_ONE). */
} vxp_clip_depth;

/* Reversed Z and an infinite far plane are recognized from the projection. The depth range is taken as 0 to 1. */
typedef struct vxp_camera {
    const float *view;         /* World to eye, rigid; the eye looks along -Z. For a cglm mat4, pass `matrix[0]`. */
    const float *projection;   /* Perspective or orthographic; it may be off-centre, but not oblique. */
    vxp_clip_depth clip_depth; /* What the projection maps the near and far planes to. */
    bool flip_y;               /* Rows run downwards, as after glClipControl(GL_UPPER_LEFT, ...). */
    int32_t x, y;              /* The viewport, in pixels of the texture or framebuffer. */
    int32_t width, height;
} vxp_camera;

/* A camera with OpenGL's conventions and a viewport at (0, 0). It points at the matrices, which calls then copy. */
VXP_API vxp_camera vxp_camera_make(const float *view, const float *projection, int32_t width, int32_t height);

/* An orthographic camera for a 2D world in the XY plane. Larger z is in front. */
typedef struct vxp_camera_2d {
    vxp_vec3 center;                /* The world point in the middle of the window. Default: the origin. */
    float zoom;                     /* Pixels for each unit; more than 0. Default 1. */
    int32_t width, height;          /* Of the window, in pixels. */
    float depth;                    /* It sees this far in front of `center` and behind it, in units. Default 1,000. */
    bool y_down;                    /* The world's y grows towards the bottom of the window. Default false. */
    bool snaps;                     /* It moves by whole pixels, so that pixel art does not shimmer. Default false. */
    float view[16], projection[16]; /* vxp_camera_from_2d() writes these. Your own shaders can use them too. */
} vxp_camera_2d;

VXP_API vxp_camera_2d vxp_camera_2d_default(int32_t width, int32_t height);

/* Updates the matrices in `camera`, and returns a camera that points at them. Draws and captures refuse the result if
 * `camera` is NULL or has a bad value. */
VXP_API vxp_camera vxp_camera_from_2d(vxp_camera_2d *camera);

/* Between world points and window pixels, which count from the top left corner as a mouse position does. A world point
 * gets the z of the camera's centre, and a window point gets a z of 0. With a NULL camera both return zero. */
VXP_API vxp_vec3 vxp_camera_2d_to_world(const vxp_camera_2d *camera, float x, float y);
VXP_API vxp_vec3 vxp_camera_2d_to_window(const vxp_camera_2d *camera, vxp_vec3 point);

#endif
