#include "io/image.h"

#include "io/stb.h"

#include <stdlib.h>
#include <string.h>

static bool has_format(vxp_bytes file, const char *name) {
    const vxp_file_format *format = vxp_identify_format(file, NULL);
    return format != NULL && strcmp(format->name, name) == 0;
}

bool vxp_image_is_jpeg(vxp_bytes file) {
    return has_format(file, "JPEG");
}

vxp_result vxp_image_check_size(int64_t width, int64_t height, vxp_error *error) {
    IO_CHECK(
        error,
        width <= VXP_IMAGE_MAX_SIDE && height <= VXP_IMAGE_MAX_SIDE &&
            (width < 1 || height < 1 || width * height <= VXP_IMAGE_MAX_PIXELS),
        VXP_ERROR_LIMIT,
        "is %lldx%lld, which exceeds VXP_IMAGE_MAX_SIDE (%d) or VXP_IMAGE_MAX_PIXELS (%d); scale it down or split it",
        (long long)width, (long long)height, VXP_IMAGE_MAX_SIDE, VXP_IMAGE_MAX_PIXELS);
    IO_CHECK(error, width >= 1 && height >= 1, VXP_ERROR_FORMAT, "is %lldx%lld, so it has no pixels", (long long)width,
             (long long)height);
    return VXP_OK;
}

static int64_t read_big_endian(const uint8_t *bytes) {
    return (int64_t)bytes[0] << 24 | bytes[1] << 16 | bytes[2] << 8 | bytes[3];
}

static vxp_result check_header(vxp_bytes file, vxp_error *error) {
    const vxp_file_format *format = vxp_identify_format(file, NULL);
    IO_CHECK(error, format == NULL || format->kind == VXP_FILE_IMAGE, VXP_ERROR_FORMAT,
             "the %s format is not supported here; save it as PNG", format->name);
    /* stb would call a PNG past its own limits unknown. */
    if (file.size >= 24 && has_format(file, "PNG") && memcmp(file.data + 12, "IHDR", 4) == 0) {
        return vxp_image_check_size(read_big_endian(file.data + 16), read_big_endian(file.data + 20), error);
    }
    int width = 0, height = 0, channels = 0;
    IO_CHECK(error, vxp_stb.read_size(file.data, (int)file.size, &width, &height, &channels), VXP_ERROR_FORMAT,
             "is not a PNG, JPEG, TGA, BMP or GIF image, or is damaged; save it again");
    /* A BMP that starts at the top has a negative height. */
    return vxp_image_check_size(width, llabs(height), error);
}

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

/* RGBA of 8 or 16 bits. It goes through callbacks to notice a file that is cut short, which stb pads with zeros. */
static vxp_result decode(vxp_bytes bytes, int bits, vxp_image *image, int *channels, vxp_error *error) {
    static const stbi_io_callbacks calls = {read_bytes, skip_bytes, is_at_end};
    IO_TRY(check_header(bytes, error));
    source file = {.at = bytes.data, .end = bytes.data + bytes.size};
    int width = 0, height = 0;
    void *pixels = bits == 8 ? (void *)vxp_stb.decode_8(&calls, &file, &width, &height, channels, 4)
                             : (void *)vxp_stb.decode_16(&calls, &file, &width, &height, channels, 4);
    if (pixels != NULL && !file.ran_out) {
        *image = (vxp_image){width, height, pixels};
        return VXP_OK;
    }
    const char *reason =
        pixels != NULL || vxp_stb.failure_reason() == NULL ? "data is missing" : vxp_stb.failure_reason();
    free(pixels);
    IO_CHECK(error, strcmp(reason, "outofmem") != 0, VXP_ERROR_MEMORY, "out of memory");
    return IO_FAIL(error, VXP_ERROR_FORMAT, "is damaged or cut short (%s); save it again", reason);
}

vxp_result vxp_image_decode(vxp_bytes file, vxp_image *image, vxp_error *error) {
    return decode(file, 8, image, &(int){0}, error);
}

vxp_result vxp_image_decode_floats(vxp_arena *arena, vxp_bytes file, vxp_float_image *image, vxp_error *error) {
    if (has_format(file, "EXR")) {
        return vxp_exr_decode(arena, file, image, error);
    }
    vxp_image wide;
    int channels = 0;
    IO_TRY(decode(file, 16, &wide, &channels, error));
    uint16_t *samples = (uint16_t *)wide.pixels;
    const size_t count = (size_t)wide.width * (size_t)wide.height * 4;
    float *texels = vxp_arena_allocate(arena, count, sizeof *texels);
    for (size_t i = 0; texels != NULL && i < count; i++) {
        texels[i] = (float)samples[i] / 65535.0f;
    }
    free(samples);
    IO_REQUIRE_MEMORY(error, texels);
    *image = (vxp_float_image){wide.width, wide.height, texels, .has_alpha = channels % 2 == 0};
    return VXP_OK;
}

vxp_result vxp_image_decode_file(const char *path, vxp_image *image, vxp_error *error) {
    vxp_arena arena = {0};
    vxp_bytes file;
    vxp_result result = vxp_read_whole_file(&arena, path, &file, error);
    if (result == VXP_OK) {
        result = vxp_image_decode(file, image, error);
    }
    vxp_arena_free(&arena);
    return result;
}

vxp_result vxp_image_load(const char *path, vxp_image *image, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, image);
    return vxp_io_blame(error, path, vxp_image_decode_file(path, image, error));
}

void vxp_image_free(vxp_image *image) {
    if (image != NULL) {
        free(image->pixels);
        *image = (vxp_image){0};
    }
}

static void append_encoded(void *writer, void *data, int bytes) {
    vxp_byte_array_append(writer, data, (size_t)bytes);
}

void vxp_png_encode(int32_t width, int32_t height, const uint8_t *pixels, vxp_byte_array *writer) {
    if (!vxp_stb.encode_png(append_encoded, writer, width, height, 4, pixels, width * 4)) {
        writer->has_failed = true;
    }
}

vxp_result vxp_image_save_png(const char *path, const vxp_image *image, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, image);
    IO_REQUIRE_POINTER(error, image->pixels);
    IO_REQUIRE(error, image->width > 0 && image->height > 0, "image.width and image.height must be 1 or more");
    IO_TRY(vxp_io_blame(error, path, vxp_image_check_size(image->width, image->height, error)));
    vxp_byte_array writer = {0};
    vxp_png_encode(image->width, image->height, image->pixels, &writer);
    return vxp_byte_array_save(&writer, path, error);
}
