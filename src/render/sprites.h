/* Translucent and additive sprites. shaders/render/sprites/sprites_shared.h describes the passes. */
#ifndef VXP_RENDER_SPRITES_H
#define VXP_RENDER_SPRITES_H

#include "gpu/depth_copy.h"
#include "gpu/scan.h"

#include "render/sprites/sprites_shared.h"

#include <voxphys/draw.h>

#define VXP_SPRITE_BLEND_FILE "render/sprites/blend.comp"

typedef enum vxp_sprite_kernel {
    VXP_SPRITE_PUFFS,
    VXP_SPRITE_PROJECT,
    VXP_SPRITE_BEGIN,
    VXP_SPRITE_LIGHT,
    VXP_SPRITE_SORT,
    VXP_SPRITE_STRIPS,
    VXP_SPRITE_COMPOSITE,
    VXP_SPRITE_KERNELS
} vxp_sprite_kernel;

/* What a draw needs memory for. */
typedef struct vxp_sprite_room {
    uint32_t sprites; /* A multiple of SPRITE_GROUP. */
    uint32_t chunks;  /* Of all pools that have sprites. */
    int32_t width, height;
} vxp_sprite_room;

/* A renderer's. It is zeroed until the first draw of a pool that has a sprite style. */
typedef struct vxp_sprites {
    bool is_set_up;
    const vxp_kernel *kernels[VXP_SPRITE_KERNELS];
    vxp_buffer header, density;
    vxp_texture puffs;
    vxp_depth_copy depth_copy;
    /* These grow. */
    vxp_sprite_room room;
    vxp_buffer records, keys[2], counts;
    vxp_scan scan;
    vxp_texture strips, layer;
} vxp_sprites;

/* What preparing has found for one draw. */
typedef struct vxp_sprite_plan {
    vxp_sprite_room room; /* It has no chunks if there is nothing to draw. */
    vxp_texture textures[VXP_MAX_SPRITE_TEXTURES];
    uint32_t given_images, srgb_images;
    bool has_depth;
    const vxp_kernel *blend; /* A draw without textures has a leaner one. */
} vxp_sprite_plan;

struct vxp_drawing;

/* sprites_memory.c */
vxp_result vxp_sprites_make_room(vxp_gpu *gpu, vxp_sprites *sprites, vxp_sprite_room needed);
/* Gets the kernels that a first draw of sprites without textures would otherwise wait for. */
vxp_result vxp_sprites_compile(vxp_gpu *gpu);
void vxp_sprites_destroy(vxp_gpu *gpu, vxp_sprites *sprites);

/* sprites.c. Preparing does all that can fail, before anything is drawn. Drawing comes after everything solid, and
 * needs the drawing's shadows and lights. */
vxp_result vxp_sprites_check(vxp_world *world, const vxp_draw_desc *desc);
vxp_result vxp_sprites_prepare(const struct vxp_drawing *drawing, vxp_sprite_plan *plan);
void vxp_sprites_draw(struct vxp_drawing *drawing, const vxp_sprite_plan *plan);

#endif
