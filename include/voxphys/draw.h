/* Drawing terrain, voxels and debris into the host's framebuffer, against the depth that is already there. */
#ifndef VOXPHYS_DRAW_H
#define VOXPHYS_DRAW_H

#include "depth.h"
#include "light.h"
#include "pool.h"

#define VXP_MAX_SHADOW_SIZE 8192
#define VXP_MAX_SPRITES (1u << 21)
/* A `shadow_radius` that covers all 3D terrains in the draw. If it has none, there are no shadows. */
#define VXP_SHADOWS_FIT_TERRAIN (-1.0f)

/* How a renderer lights what it draws. A renderer compiles only the kernels of its own kind of lighting. */
typedef enum vxp_lighting {
    VXP_LIGHTING_BASIC = 0, /* The sun and ambient light. 2D terrain and 2D pools are unlit. */
    /* Adds point and spot lights, flashes, sharp shadows from the sun, and ambient occlusion between terrains. */
    VXP_LIGHTING_3D = 1,
    /* For 2D worlds. Lights lie in the XY plane, 2D terrains give them soft shadows, and `sky_color` is the ambient
     * light on 2D terrain and 2D pools. */
    VXP_LIGHTING_2D = 2,
    VXP_LIGHTING_GBUFFER = 3 /* No lighting. A draw writes each vxp_gbuffer_output, and the host lights them. */
} vxp_lighting;

/* The draw buffers that VXP_LIGHTING_GBUFFER writes. Use glDrawBuffers() to send each one to one of your attachments,
 * or to GL_NONE. */
typedef enum vxp_gbuffer_output {
    /* rgb: the colour, linear with `linear_output` and otherwise sRGB. a: ambient occlusion, where 1 is unoccluded. */
    VXP_GBUFFER_ALBEDO = 0,
    VXP_GBUFFER_NORMAL = 1,   /* The normal, in the encoding that `normals` selects. */
    VXP_GBUFFER_EMISSION = 2, /* rgb: the glow as linear light, which can exceed 1. */
    /* Unsigned integers. r and g: the low and the high half of the id of the terrain, the pool or the set of voxels. r
     * alone is unique among live objects. b: the material. a: a particle's tag, or 0. */
    VXP_GBUFFER_OBJECT = 3,
    /* rg: the surface's current screen position minus its position in the previous frame, in widths and heights of the
     * viewport. */
    VXP_GBUFFER_MOTION = 4
} vxp_gbuffer_output;

typedef struct vxp_renderer_desc {
    uint32_t cookie;
    /* Memory is allocated for a viewport of this size; a larger draw allocates more. Default 1. */
    int32_t width, height;
    int32_t shadow_size;   /* The shadow map's side in texels, or 0 for no shadows. Default 2048. */
    vxp_lighting lighting; /* Default VXP_LIGHTING_BASIC. */
} vxp_renderer_desc;

typedef enum vxp_field_view {
    /* The terrain itself. The other values show distance fields instead, with a 3D field as a slice. */
    VXP_VIEW_COLORS = 0,
    VXP_VIEW_DISTANCE = 1,
    VXP_VIEW_NORMALS = 2,
    VXP_VIEW_VORONOI = 3
} vxp_field_view;

/* Sprites write no depth. A host that draws or lights solid objects after the library must draw the sprites in a later
 * call. */
typedef enum vxp_draw_parts {
    VXP_DRAW_ALL = 0,
    VXP_DRAW_SOLIDS = 1, /* Terrain, voxels and cubes. */
    VXP_DRAW_SPRITES = 2
} vxp_draw_parts;

/* Colours of light and fog are linear, 0 to 1,000. */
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

    vxp_vec3 shadow_center; /* The centre of the sphere that the shadow map covers. Default: the origin. */
    float shadow_radius;    /* That sphere's radius, in units. Default VXP_SHADOWS_FIT_TERRAIN. */
    /* A depth view that was captured with an orthographic camera that looks along the sunlight. Its surfaces cast
     * shadows too. Default null. */
    vxp_depth_view shadow_casters;

    /* Cubes up to this many pixels across are ray-cast in a compute shader, and larger cubes are instanced. 0 instances
     * all cubes, which can be faster on GPUs with strong rasterizers. Up to 128; default 24. */
    float compute_pixels;
    /* Write linear light, with glow above 1, for an sRGB or floating-point target. Default false: sRGB values. */
    bool linear_output;
    vxp_field_view field_view; /* Default VXP_VIEW_COLORS. */
    float field_slice;         /* The position of the slice along a 3D field's z axis, 0 to 1. Default 0.5. */

    /* For renderers that have lights. Other renderers reject a `light_count` above 0, and ignore the other fields. */
    const vxp_light *lights;    /* Read during the call. Default NULL. */
    uint32_t light_count;       /* Up to VXP_MAX_LIGHTS. Default 0. */
    uint64_t light_shadow_mask; /* The layers that block lights, among those that are drawn. Default VXP_ALL_LAYERS. */
    /* Up to this depth from the camera, in units, each pixel gets the shadows of terrains and bodies from a ray to the
     * sun. Farther pixels use the shadow map. Default 400. */
    float sharp_shadow_distance;
    /* In a sphere of this radius in front of the camera, in units, debris and `shadow_casters` cast into a second,
     * finer shadow map. It needs sharp shadows, and 0 turns it off. Default 32. */
    float near_shadow_radius;

    /* For VXP_LIGHTING_GBUFFER. Other renderers ignore these fields. */
    vxp_normal_encoding normals; /* Any value except VXP_NORMALS_FROM_DEPTH. Default VXP_NORMALS_UNSIGNED. */
    bool normals_in_view_space;  /* Default false: world space. */
    /* The previous frame's projection times its view, for motion vectors. Default NULL: the camera has not moved. */
    const float *previous_view_projection;
    float frame_time; /* The game time since the previous frame, for motion vectors. 0 to 10 seconds; default 1/60. */

    vxp_draw_parts parts; /* Default VXP_DRAW_ALL, which with VXP_LIGHTING_GBUFFER draws only the solids. */
    /* If more sprites are in view, those in the newest pools and the highest slots are not drawn. The default, 262,144,
     * is also the maximum in a portable world. */
    uint32_t max_sprites;
    /* GL_TEXTURE_2D names for the styles that have a `texture`: sRGB colours, alpha that is not premultiplied, and the
     * top row first. A style whose entry is 0, the default, is drawn as if it had no texture. */
    uint32_t sprite_textures[VXP_MAX_SPRITE_TEXTURES];
    /* Translucent sprites shade each other through a grid with cells of this size, which should be about the radius of
     * a sprite. 0 turns that off. World units; default 1. */
    float sprite_shade_cell;
    /* A debug view that colours terrain by its stress (see damage.h): grey with no load, and then blue, green, yellow
     * and red at each quarter of its strength. Its first use compiles a kernel. Default false. */
    bool show_stress;
    /* From time to time, measure one draw with `compute_pixels` and one that instances every cube, and continue with
     * the faster method. This never waits for the GPU. Cubes then do not darken in crevices, so that both methods look
     * alike. Default false. */
    bool choose_by_timing;
} vxp_draw_desc;

/* The shadow map of the last draw, with which the host can shade its own surfaces. */
typedef struct vxp_shadow_map {
    /* A GL_TEXTURE_2D for a sampler2D, or 0 if the draw had no shadows. The renderer owns it. */
    uint32_t gl_texture;
    /* Transforms a world point to texture coordinates in xy, and to its depth from the sun in z, in world units. The
     * point is in shadow if that depth is greater than the texel's red value. */
    float matrix[16];
    float texel_size; /* World units. */
} vxp_shadow_map;

VXP_API vxp_renderer_desc vxp_renderer_desc_default(void);
VXP_API vxp_draw_desc vxp_draw_desc_default(void);

VXP_API vxp_result vxp_renderer_create(vxp_world *world, const vxp_renderer_desc *desc, vxp_renderer *renderer);
VXP_API vxp_result vxp_renderer_destroy(vxp_world *world, vxp_renderer renderer);

/* Draws into the bound draw framebuffer's first colour buffer, or into its G-buffer. It tests and writes the
 * depth, and clears nothing. Debris is drawn between the last two ticks. */
VXP_API vxp_result vxp_renderer_draw(vxp_world *world, vxp_renderer renderer, const vxp_draw_desc *desc);

VXP_API vxp_result vxp_renderer_get_shadow_map(vxp_world *world, vxp_renderer renderer, vxp_shadow_map *map);

/* For VXP_LIGHTING_2D: returns the last draw's light at every pixel, including empty pixels. Multiply your own
 * background and sprites by it. It is a GL_TEXTURE_2D of linear light that includes the ambient light. Texel (0, 0) is
 * the corner of the viewport, and the texture may be larger than the viewport, so use texelFetch(). It is valid until
 * the renderer's next draw. Before the first draw `*gl_texture` is 0. */
VXP_API vxp_result vxp_renderer_get_light_texture(vxp_world *world, vxp_renderer renderer, uint32_t *gl_texture);

#endif
