/* GL textures of one level. A zeroed vxp_texture is "none". */
#ifndef VXP_GPU_TEXTURE_H
#define VXP_GPU_TEXTURE_H

#include "gpu/gpu.h"

typedef enum vxp_texture_type {
    VXP_TEXTURE_2D,
    VXP_TEXTURE_ARRAY,
    VXP_TEXTURE_3D,
    VXP_TEXTURE_MULTISAMPLE
} vxp_texture_type;

typedef enum vxp_texture_format {
    VXP_FORMAT_R16UI,
    VXP_FORMAT_R32UI,
    VXP_FORMAT_RG32UI,
    VXP_FORMAT_RGBA32UI,
    VXP_FORMAT_RGBA8,
    VXP_FORMAT_RGBA16F,
    VXP_FORMAT_R32F,
    VXP_FORMAT_RG32F,
    VXP_FORMAT_RGBA32F,
    VXP_FORMAT_HOST /* Borrowed: it can be sampled, and nothing else. */
} vxp_texture_format;

typedef struct vxp_texture {
    uint32_t name;
    vxp_texture_type type;
    vxp_texture_format format;
    vxp_ivec3 size; /* z is 1 for the 2D types. */
    bool is_linear; /* Sampled with linear filtering rather than nearest; both clamp to the edge. */
} vxp_texture;

/* The texels start undefined. `what` names the contents in messages. */
vxp_result vxp_texture_create(vxp_gpu *gpu, const char *what, vxp_texture_type type, vxp_texture_format format,
                              vxp_ivec3 size, vxp_texture *texture);

/* Safe on a zeroed texture, outside a guard and after a lost context. */
void vxp_texture_destroy(vxp_gpu *gpu, vxp_texture *texture);

/* Describes the base level of a texture of the host's, or refuses one that is not of that type or that a float sampler
 * cannot read. `argument` names it in the message. */
vxp_result vxp_texture_borrow(vxp_gpu *gpu, const char *argument, uint32_t name, vxp_texture_type type,
                              vxp_texture *texture);

/* Whether sampling a borrowed texture decodes sRGB. */
bool vxp_texture_is_srgb(vxp_gpu *gpu, vxp_texture texture);

/* These two come after what kernels have stored in the textures. `texels` are tightly packed, in the texture's own
 * format. A copy is of all of `from`, to the same place in a texture of the same type and format. */
void vxp_texture_write(vxp_gpu *gpu, vxp_texture texture, vxp_region region, const void *texels);
void vxp_texture_copy(vxp_gpu *gpu, vxp_texture to, vxp_texture from);

#endif
