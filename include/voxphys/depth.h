/* Depth views: debris collides with whatever the host has drawn into a depth buffer.
 *
 * Capture after the host's opaque geometry and before vxp_renderer_draw(), or debris collides with its own image. */
#ifndef VOXPHYS_DEPTH_H
#define VOXPHYS_DEPTH_H

#include "camera.h"

typedef enum vxp_depth_source {
    VXP_DEPTH_FRAMEBUFFER = 0, /* Its depth attachment, which may be multisampled. Framebuffer 0 is the window. */
    VXP_DEPTH_TEXTURE = 1,     /* A GL_TEXTURE_2D of depth, or with depth in its red channel. */
    VXP_DEPTH_MULTISAMPLE_TEXTURE = 2
} vxp_depth_source;

typedef enum vxp_normal_encoding {
    VXP_NORMALS_FROM_DEPTH = 0,   /* No texture. Normals are reconstructed from depth. */
    VXP_NORMALS_SIGNED = 1,       /* rgb = n */
    VXP_NORMALS_UNSIGNED = 2,     /* rgb = n / 2 + 1/2 */
    VXP_NORMALS_OCTAHEDRAL = 3,   /* rg = the octahedral map about +Z, in 0 to 1 */
    VXP_NORMALS_STEREOGRAPHIC = 4 /* rg = n.xy / (n.z + 1) / 1.7777 / 2 + 1/2 */
} vxp_normal_encoding;

typedef struct vxp_depth_view_desc {
    uint32_t cookie;
    /* Memory is allocated for a viewport of this size; a larger capture allocates more. Default 1. */
    int32_t width, height;
    float thickness;   /* The solid depth behind each surface, in world units. Default 0.5. */
    uint32_t material; /* The material of the surfaces, 1 to 255. Default 1. */
    uint64_t layers;   /* Default 1. */
} vxp_depth_view_desc;

typedef struct vxp_capture_desc {
    uint32_t cookie;
    vxp_camera camera;           /* The camera that rendered the depth. Required. */
    vxp_depth_source source;     /* Default VXP_DEPTH_FRAMEBUFFER. */
    uint32_t gl_depth;           /* The framebuffer or texture. Default 0. */
    vxp_normal_encoding normals; /* Default VXP_NORMALS_FROM_DEPTH. */
    uint32_t gl_normals;         /* A GL_TEXTURE_2D with the same layout as the depth. */
    bool normals_in_view_space;  /* Default false: world space. */
} vxp_capture_desc;

VXP_API vxp_depth_view_desc vxp_depth_view_desc_default(void);
VXP_API vxp_capture_desc vxp_capture_desc_default(void);

/* Nothing collides with a view before its first capture. */
VXP_API vxp_result vxp_depth_view_create(vxp_world *world, const vxp_depth_view_desc *desc, vxp_depth_view *view);
VXP_API vxp_result vxp_depth_view_destroy(vxp_world *world, vxp_depth_view view);
VXP_API vxp_result vxp_depth_view_set_layers(vxp_world *world, vxp_depth_view view, uint64_t layers);

/* Copies the depth. Debris collides with the copy in every tick until the next capture. The call allocates only if the
 * viewport has outgrown the view, or if the framebuffer's depth has a new format or size. */
VXP_API vxp_result vxp_depth_view_capture(vxp_world *world, vxp_depth_view view, const vxp_capture_desc *desc);

#endif
