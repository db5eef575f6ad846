/* A private copy of stb's codecs, so that a host's own copy and its global flip settings neither clash nor interfere.
 */
#ifndef VXP_IO_STB_H
#define VXP_IO_STB_H

#include <stb_image.h>

#include <stdint.h>

typedef struct vxp_stb_functions {
    int (*read_size)(const uint8_t *file, int bytes, int *width, int *height, int *channels);
    uint8_t *(*decode_8)(const stbi_io_callbacks *calls, void *user, int *width, int *height, int *channels,
                         int wanted);
    uint16_t *(*decode_16)(const stbi_io_callbacks *calls, void *user, int *width, int *height, int *channels,
                           int wanted);
    const char *(*failure_reason)(void);
    int (*encode_png)(void (*write)(void *user, void *data, int bytes), void *user, int width, int height, int channels,
                      const void *pixels, int row_bytes);
} vxp_stb_functions;

extern const vxp_stb_functions vxp_stb;

#endif
