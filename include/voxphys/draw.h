/* Drawing terrain, voxels and debris into the host's framebuffer, against the depth that is already there. */
#ifndef VOXPHYS_DRAW_H
#define VOXPHYS_DRAW_H

#include "camera.h"

#define VXP_MAX_SHADOW_SIZE 8192
/* A `shadow_radius` that covers the 3D terrains being drawn. With none there are no shadows. */
#define VXP_SHADOWS_FIT_TERRAIN (-1.0f)

typedef struct vxp_renderer_desc {
    uint32_t cookie;
    int32_t width, height; /* Memory is set aside for a viewport of this size; a larger draw grows it. Default 1. */
    int32_t shadow_size;   /* The shadow map's side in texels, or 0 for no shadows. Default 2048. */
} vxp_renderer_desc;

typedef enum vxp_field_view {
    VXP_VIEW_COLORS = 0, /* The terrain itself. The others show every field instead, a 3D one as a slice. */
    VXP_VIEW_DISTANCE = 1,
    VXP_VIEW_NORMALS = 2,
    VXP_VIEW_VORONOI = 3
} vxp_field_view;

/* Colours of light and fog are linear, 0 to 1,000. 2D terrain and 2D pools are drawn unlit. */
typedef struct vxp_draw_desc {
    uint32_t cookie;
    vxp_camera camera; /* Required. */
    uint64_t mask;     /* The layers to draw. Default VXP_ALL_LAYERS. */

    vxp_vec3 to_sun;    /* Default (0.5, 0.8, 0.3). */
    float sun_color[3]; /* Default (0.85, 0.78, 0.66). */
    /* Ambient light from above and below. Default (0.28, 0.34, 0.44) and (0.14, 0.12, 0.1). */
    float sky_color[3], ground_color[3];
    float fog_color[3];      /* Default (0.6, 0.7, 0.8). */
    float fog_density;       /* Per unit of depth. Default 0. */
    float ambient_occlusion; /* 0 to 1. On 2D terrain it shades the edges. Default 1. */

    vxp_vec3 shadow_center; /* With a radius in units, the sphere in which shadows fall. Default: the origin. */
    float shadow_radius;    /* Default VXP_SHADOWS_FIT_TERRAIN. */
    /* A view captured with an orthographic camera that looks along the sunlight: what it shows casts shadows too.
     * Default null. */
    vxp_depth_view shadow_casters;

    /* Cubes up to this many pixels across are ray-cast in compute, and larger ones instanced. 0 instances them all,
     * which can be faster on cards with strong rasterizers. Up to 128; default 24. */
    float compute_pixels;
    /* Write linear light, with glow above 1, for an sRGB or floating-point target. Default false: sRGB values. */
    bool linear_output;
    vxp_field_view field_view; /* Default VXP_VIEW_COLORS. */
    float field_slice;         /* Where along its z a 3D field is sliced, 0 to 1. Default 0.5. */
} vxp_draw_desc;

/* The last draw's shadows, for the host's own surfaces. */
typedef struct vxp_shadow_map {
    /* A GL_TEXTURE_2D for a sampler2D, or 0 if there were none. Borrowed for the renderer's life. */
    uint32_t gl_texture;
    /* Takes a world point to texture coordinates in xy, and in z to its depth from the sun in world units. The point is
     * in shadow where that exceeds the texel's red. */
    float matrix[16];
    float texel_size; /* World units. */
} vxp_shadow_map;

VXP_API vxp_renderer_desc vxp_renderer_desc_default(void);
VXP_API vxp_draw_desc vxp_draw_desc_default(void);

VXP_API vxp_result vxp_renderer_create(vxp_world *world, const vxp_renderer_desc *desc, vxp_renderer *renderer);
VXP_API vxp_result vxp_renderer_destroy(vxp_world *world, vxp_renderer renderer);

/* Draws into the bound draw framebuffer's first colour buffer, testing and writing its depth, and clears nothing.
 * Debris is drawn between the last two ticks. */
VXP_API vxp_result vxp_renderer_draw(vxp_world *world, vxp_renderer renderer, const vxp_draw_desc *desc);

VXP_API vxp_result vxp_renderer_get_shadow_map(vxp_world *world, vxp_renderer renderer, vxp_shadow_map *map);

#endif
