#include "io/exporter.h"

#include <stdio.h>

static uint8_t *put(uint8_t *at, const void *bytes, size_t count) {
    memcpy(at, bytes, count);
    return at + count;
}

static uint8_t *put_big_endian(uint8_t *at, uint32_t value, int bytes) {
    while (bytes-- > 0) {
        *at++ = (uint8_t)(value >> (8 * bytes));
    }
    return at;
}

/* One stored deflate block. The checksums are left zero, as the decoder does not read them. */
static size_t encode_png_16(uint8_t *file, uint32_t width, uint32_t height, const float *texels) {
    const uint32_t bytes = height * (1 + 8 * width);
    uint8_t *at = put(file, "\x89PNG\r\n\x1a\n\0\0\0\rIHDR", 16);
    at = put(put_big_endian(put_big_endian(at, width, 4), height, 4), "\x10\x06\0\0\0\0\0\0", 9);
    at = put(put_big_endian(at, bytes + 11, 4), "IDAT\x78\x01\x01", 7);
    at = put(at, (const uint8_t[]){(uint8_t)bytes, (uint8_t)(bytes >> 8), (uint8_t)~bytes, (uint8_t)(~bytes >> 8)}, 4);
    for (uint32_t i = 0; i < 4 * width * height; i++) {
        at = put_big_endian(at + (i % (4 * width) == 0), (uint32_t)lroundf(texels[i] * 65535.0f), 2);
    }
    return (size_t)(put(at + 12, "IEND\0\0\0", 8) - file);
}

/* Blue first, and the bottom row first. */
static size_t encode_tga(uint8_t *file, int width, int height, const uint8_t *pixels) {
    uint8_t *at =
        put(file, (const uint8_t[18]){[2] = 2, [12] = (uint8_t)width, [14] = (uint8_t)height, [16] = 32, 8}, 18);
    for (int i = 0; i < width * height; i++) {
        const uint8_t *pixel = &pixels[(size_t)4 * (size_t)((height - 1 - i / width) * width + i % width)];
        at = put(at, (const uint8_t[]){pixel[2], pixel[1], pixel[0], pixel[3]}, 4);
    }
    return (size_t)(at - file);
}

void export_write_image(const char *stem, export_image format, int width, int height, const float *texels) {
    char name[256];
    snprintf(name, sizeof name, "%s.%s", stem, format == EXPORT_EXR ? "exr" : format == EXPORT_TGA ? "TGA" : "png");
    uint8_t pixels[4096] = {0}, file[16384] = {0};
    for (int i = 0; i < 4 * width * height && format != EXPORT_EXR; i++) {
        assert_between(texels[i], 0.0, 1.0);
        pixels[i] = (uint8_t)lroundf(texels[i] * 255.0f);
    }
    if (format == EXPORT_EXR) {
        assert_done(vxp_image_save_exr(test_scratch(name).text, width, height, 4, texels, &test_error));
    } else if (format == EXPORT_PNG_8) {
        assert_done(vxp_image_save_png(test_scratch(name).text, &(vxp_image){width, height, pixels}, &test_error));
    } else {
        test_write_file(name, file,
                        format == EXPORT_TGA ? encode_tga(file, width, height, pixels)
                                             : encode_png_16(file, (uint32_t)width, (uint32_t)height, texels));
    }
}
