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

#endif
