/* Images, and 2D terrain from them. */
#ifndef VOXPHYS_IO_IMAGE_H
#define VOXPHYS_IO_IMAGE_H

#include "base.h"

#define VXP_IMAGE_MAX_SIDE 65536
#define VXP_IMAGE_MAX_PIXELS (1 << 28)

typedef struct vxp_image {
    int32_t width, height;
    uint8_t *pixels; /* RGBA, a byte each, top row first. */
} vxp_image;

/* PNG of any depth (16-bit samples keep their high byte), JPEG, TGA, BMP or GIF. Free it with vxp_image_free(). */
VXP_API vxp_result vxp_image_load(const char *path, vxp_image *image, vxp_error *error);

/* For a loaded image; it is zeroed. NULL and a zeroed one are allowed, as in every _free function here. */
VXP_API void vxp_image_free(vxp_image *image);

/* The pixels may be the caller's own. */
VXP_API vxp_result vxp_image_save_png(const char *path, const vxp_image *image, vxp_error *error);

/* Lossless 32-bit floats, top row first. `channels` is 1 (Y), 3 (RGB) or 4 (RGBA), interleaved in `values`. */
VXP_API vxp_result vxp_image_save_exr(const char *path, int32_t width, int32_t height, int32_t channels,
                                      const float *values, vxp_error *error);

/* Which pixels are solid. */
typedef enum vxp_solid_rule {
    /* ALPHA if that leaves any pixel empty; else KEY if the border has the key's colour; else NON_BLACK. */
    VXP_SOLID_AUTO = 0,
    VXP_SOLID_ALPHA = 1,     /* Alpha of 128 or more. */
    VXP_SOLID_NON_BLACK = 2, /* Any of red, green and blue above 0. */
    VXP_SOLID_KEY = 3        /* Any colour but the key. */
} vxp_solid_rule;

typedef struct vxp_color_material {
    uint32_t color;   /* 0xRRGGBB. */
    uint8_t material; /* 0 leaves the cell empty. */
} vxp_color_material;

typedef struct vxp_map_desc {
    uint32_t cookie;
    vxp_solid_rule rule;    /* Default VXP_SOLID_AUTO. */
    uint32_t key;           /* 0xRRGGBB. Default magenta, 0xFF00FF. */
    uint8_t jpeg_tolerance; /* JPEG only: how far a channel may be from black; twice that from the key. Default 40. */
    uint8_t material;       /* Of the solid cells, 1 to 255. Default 1. */
    /* A pixel with one of these colours gets its material whatever the rule, unless VXP_SOLID_ALPHA finds it
     * transparent. Of several that match, the nearest wins, and then the first. Default none. */
    const vxp_color_material *color_materials;
    uint32_t color_material_count;
    uint8_t
        color_tolerance; /* How far a channel may be from such a colour; in JPEG at least jpeg_tolerance. Default 0. */
} vxp_map_desc;

/* An image as cells, ready for vxp_terrain_write(). */
typedef struct vxp_map {
    vxp_ivec3 size;      /* Width, height and 1. */
    vxp_cell *cells;     /* X runs fastest, and the first row is the bottom of the image. Empty cells are all zero. */
    size_t solid_cells;  /* How many have a material. */
    vxp_solid_rule rule; /* The one that was used: never VXP_SOLID_AUTO. */
} vxp_map;

VXP_API vxp_map_desc vxp_map_desc_default(void);

/* Sets `rule`, and `key` with it, from "auto", "alpha", "non-black" or "key=RRGGBB". */
VXP_API vxp_result vxp_map_desc_parse_rule(vxp_map_desc *desc, const char *text, vxp_error *error);

/* Free the map with vxp_map_free(). */
VXP_API vxp_result vxp_map_load(const char *path, const vxp_map_desc *desc, vxp_map *map, vxp_error *error);
VXP_API void vxp_map_free(vxp_map *map);

#endif
