/* Decoding and encoding pixels. Rows run from the top, and messages do not name the file. */
#ifndef VXP_IO_IMAGE_H
#define VXP_IO_IMAGE_H

#include "io/file.h"

typedef struct vxp_float_image {
    int32_t width, height;
    float *texels; /* RGBA; integer channels map to 0..1, and a missing alpha is 1. */
    bool has_alpha;
    bool is_float; /* False if the file holds integers. */
} vxp_float_image;

vxp_result vxp_image_check_size(int64_t width, int64_t height, vxp_error *error);
bool vxp_image_is_jpeg(vxp_bytes file);

/* Release the pixels with free(). */
vxp_result vxp_image_decode(vxp_bytes file, vxp_image *image, vxp_error *error);
vxp_result vxp_image_decode_file(const char *path, vxp_image *image, vxp_error *error);

/* At the file's full precision. */
vxp_result vxp_image_decode_floats(vxp_arena *arena, vxp_bytes file, vxp_float_image *image, vxp_error *error);
vxp_result vxp_exr_decode(vxp_arena *arena, vxp_bytes file, vxp_float_image *image, vxp_error *error);

void vxp_png_encode(int32_t width, int32_t height, const uint8_t *pixels, vxp_byte_array *writer);
void vxp_exr_encode(int32_t width, int32_t height, int32_t channels, const float *values, vxp_byte_array *writer);

#endif
