/* Images, and 2D terrain from them. */
#ifndef VOXPHYS_IO_IMAGE_H
#define VOXPHYS_IO_IMAGE_H

#include "base.h"

#define VXP_IMAGE_MAX_SIDE 65536
#define VXP_IMAGE_MAX_PIXELS (1 << 28)

typedef struct vxp_image {
    int32_t width, height;
    uint8_t *pixels; /* RGBA with one byte per channel. The top row is first. */
} vxp_image;

/* Loads a PNG, JPEG, TGA, BMP or GIF file. Only the high byte of a 16-bit sample is used. Free the image with
 * vxp_image_free(). */
VXP_API vxp_result vxp_image_load(const char *path, vxp_image *image, vxp_error *error);

/* Frees a loaded image, and zeroes the struct. Like every _free function here, it accepts NULL and a zeroed struct. */
VXP_API void vxp_image_free(vxp_image *image);

/* The image may point to your own pixels. */
VXP_API vxp_result vxp_image_save_png(const char *path, const vxp_image *image, vxp_error *error);

/* Saves 32-bit floats without loss. The top row is first. `channels` is 1 (Y), 3 (RGB) or 4 (RGBA), interleaved in
 * `values`. */
VXP_API vxp_result vxp_image_save_exr(const char *path, int32_t width, int32_t height, int32_t channels,
                                      const float *values, vxp_error *error);

/* Which pixels are solid. */
typedef enum vxp_solid_rule {
    /* Uses ALPHA if that leaves any pixel empty. Otherwise it uses KEY if the border has the key's colour, and
     * NON_BLACK if it does not. */
    VXP_SOLID_AUTO = 0,
    VXP_SOLID_ALPHA = 1,     /* Alpha of 128 or more. */
    VXP_SOLID_NON_BLACK = 2, /* Any of red, green and blue above 0. */
    VXP_SOLID_KEY = 3        /* Any colour except the key. */
} vxp_solid_rule;

typedef struct vxp_color_material {
    uint32_t color;   /* 0xRRGGBB. */
    uint8_t material; /* 0 leaves the cell empty. */
} vxp_color_material;

typedef struct vxp_map_desc {
    uint32_t cookie;
    vxp_solid_rule rule; /* Default VXP_SOLID_AUTO. */
    uint32_t key;        /* 0xRRGGBB. Default magenta, 0xFF00FF. */
    /* In a JPEG file, a channel may differ from black by this much, and from the key by twice as much. Default 40. */
    uint8_t jpeg_tolerance;
    uint8_t material; /* The material of the solid cells, 1 to 255. Default 1. */
    /* A pixel with one of these colours gets its material under any rule, unless VXP_SOLID_ALPHA finds the pixel
     * transparent. If several colours match, the nearest is used, and the first wins a tie. Default none. */
    const vxp_color_material *color_materials;
    uint32_t color_material_count;
    /* How much a channel may differ from such a colour. In a JPEG file, at least jpeg_tolerance is used. Default 0. */
    uint8_t color_tolerance;
} vxp_map_desc;

/* An image as cells, ready for vxp_terrain_write(). */
typedef struct vxp_map {
    vxp_ivec3 size;      /* Width, height and 1. */
    vxp_cell *cells;     /* x varies fastest, and the first row is the bottom of the image. Empty cells are all zero. */
    size_t solid_cells;  /* The number of cells that have a material. */
    vxp_solid_rule rule; /* The rule that was used. It is never VXP_SOLID_AUTO. */
} vxp_map;

VXP_API vxp_map_desc vxp_map_desc_default(void);

/* Sets `rule`, and `key` with it, from "auto", "alpha", "non-black" or "key=RRGGBB". */
VXP_API vxp_result vxp_map_desc_parse_rule(vxp_map_desc *desc, const char *text, vxp_error *error);

/* Free the map with vxp_map_free(). */
VXP_API vxp_result vxp_map_load(const char *path, const vxp_map_desc *desc, vxp_map *map, vxp_error *error);
VXP_API void vxp_map_free(vxp_map *map);

#endif
