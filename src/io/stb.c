#include "io/stb.h"

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_ONLY_TGA
#define STBI_ONLY_BMP
#define STBI_ONLY_GIF
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

typedef struct source {
    const uint8_t *at, *end;
    const char *buffer; /* stb's own, which it refills without needing all of it. */
    int ran_out;
} source;

static void skip_bytes(void *user, int count) {
    source *file = user;
    file->at += count < 0 ? 0 : count < file->end - file->at ? count : file->end - file->at;
}

static int read_bytes(void *user, char *data, int wanted) {
    source *file = user;
    const uint8_t *start = file->at;
    skip_bytes(file, wanted);
    const int count = (int)(file->at - start);
    memcpy(data, start, (size_t)count);
    file->buffer = file->buffer != NULL ? file->buffer : data;
    file->ran_out |= count < (data == file->buffer ? 1 : wanted);
    return count;
}

static int is_at_end(void *user) {
    const source *file = user;
    return file->at == file->end;
}

static void *decode(const uint8_t *data, size_t bytes, int bits, int *width, int *height, int *channels) {
    static const stbi_io_callbacks calls = {read_bytes, skip_bytes, is_at_end};
    source file = {.at = data, .end = data + bytes};
    void *pixels = bits == 8 ? (void *)stbi_load_from_callbacks(&calls, &file, width, height, channels, 4)
                             : (void *)stbi_load_16_from_callbacks(&calls, &file, width, height, channels, 4);
    if (pixels != NULL && file.ran_out) {
        free(pixels);
        return stbi__errpuc("it ends too soon", "it ends too soon");
    }
    return pixels;
}

const vxp_stb_functions vxp_stb = {
    .read_size = stbi_info_from_memory,
    .decode = decode,
    .failure_reason = stbi_failure_reason,
    .encode_png = stbi_write_png_to_func,
};
