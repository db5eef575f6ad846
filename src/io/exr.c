#include "io/image.h"

#include <tinyexr.h>

#include <stdlib.h>
#include <string.h>

static vxp_result check_features(vxp_bytes file, EXRVersion *version, vxp_error *error) {
    IO_CHECK(error, ParseEXRVersionFromMemory(version, file.data, file.size) == TINYEXR_SUCCESS, VXP_ERROR_FORMAT,
             "is a damaged EXR file; export it again");
    IO_CHECK(error, !version->multipart && !version->non_image, VXP_ERROR_FORMAT,
             "multi-part and deep EXR files are not supported; export a plain RGBA image");
    return VXP_OK;
}

static vxp_result report_damage(const char *reason, vxp_error *error) {
    const char *text = reason != NULL ? reason : "";
    if (strstr(text, "compression type") != NULL) {
        vxp_io_set_message(error, "PXR24, B44, B44A, DWAB and DWAA compression are not supported, and this file has "
                                  "one of them or an unknown one; export with ZIP, PIZ, RLE or none");
    } else {
        vxp_io_set_message(error, "is a damaged EXR file (%.*s); export it again", (int)strcspn(text, "\n"), text);
    }
    FreeEXRErrorMessage(reason);
    return VXP_ERROR_FORMAT;
}

/* The channel called `letter`, alone or after a layer's name; or -1. */
static int find_channel(const EXRHeader *header, const char *letter) {
    int found = -1;
    for (int i = header->num_channels - 1; i >= 0; i--) {
        const char *name = header->channels[i].name, *dot = strrchr(name, '.');
        if (strcmp(name, letter) == 0) {
            return i;
        }
        found = dot != NULL && strcmp(dot + 1, letter) == 0 ? i : found;
    }
    return found;
}

/* Interleaves a tile or a whole image, whose rows are `stride` values apart. */
static void copy_block(vxp_float_image *image, const int channels[4], const EXRTile *block, int64_t left, int64_t top,
                       int stride) {
    for (int64_t y = IO_MAX(top, 0); y < IO_MIN(top + block->height, image->height); y++) {
        for (int64_t x = IO_MAX(left, 0); x < IO_MIN(left + block->width, image->width); x++) {
            float *texel = &image->texels[(y * image->width + x) * 4];
            texel[3] = 1.0f;
            for (int c = 0; c < 4 && channels[c] >= 0; c++) {
                memcpy(&texel[c], block->images[channels[c]] + ((y - top) * stride + x - left) * 4, sizeof *texel);
            }
        }
    }
}

static vxp_result decode_pixels(vxp_arena *arena, vxp_bytes file, EXRHeader *header, vxp_float_image *image,
                                vxp_error *error) {
    const int64_t width = (int64_t)header->data_window.max_x - header->data_window.min_x + 1;
    const int64_t height = (int64_t)header->data_window.max_y - header->data_window.min_y + 1;
    IO_TRY(vxp_image_check_size(width, height, error));
    const int channels[4] = {find_channel(header, "R"), find_channel(header, "G"), find_channel(header, "B"),
                             find_channel(header, "A")};
    IO_CHECK(error, channels[0] >= 0 && channels[1] >= 0 && channels[2] >= 0 && header->num_channels <= 16,
             VXP_ERROR_FORMAT, "must have the channels R, G and B, and at most 16 in all; export it as RGB or RGBA");
    for (int i = 0; i < header->num_channels; i++) {
        IO_CHECK(error, header->pixel_types[i] != TINYEXR_PIXELTYPE_UINT, VXP_ERROR_FORMAT,
                 "32-bit integer EXR channels are not supported; export half or float");
        header->requested_pixel_types[i] = TINYEXR_PIXELTYPE_FLOAT;
    }
    float *texels = vxp_arena_allocate(arena, (size_t)(width * height), 4 * sizeof *texels);
    IO_REQUIRE_MEMORY(error, texels);
    /* Each block of rows says where it belongs; told of a decreasing order, tinyexr would turn the image over. */
    header->line_order = 0;
    EXRImage decoded;
    InitEXRImage(&decoded);
    const char *reason = NULL;
    if (LoadEXRImageFromMemory(&decoded, header, file.data, file.size, &reason) != TINYEXR_SUCCESS) {
        return report_damage(reason, error);
    }
    *image = (vxp_float_image){(int32_t)width, (int32_t)height, texels, channels[3] >= 0, .is_float = true};
    if (decoded.images != NULL) {
        const EXRTile whole = {.width = decoded.width, .height = decoded.height, .images = decoded.images};
        copy_block(image, channels, &whole, 0, 0, decoded.width);
    }
    for (int i = 0; i < decoded.num_tiles; i++) {
        const EXRTile *tile = &decoded.tiles[i];
        copy_block(image, channels, tile, (int64_t)tile->offset_x * header->tile_size_x,
                   (int64_t)tile->offset_y * header->tile_size_y, header->tile_size_x);
    }
    FreeEXRImage(&decoded);
    return VXP_OK;
}

vxp_result vxp_exr_decode(vxp_arena *arena, vxp_bytes file, vxp_float_image *image, vxp_error *error) {
    EXRVersion version;
    IO_TRY(check_features(file, &version, error));
    EXRHeader header;
    InitEXRHeader(&header);
    const char *reason = NULL;
    const vxp_result result =
        ParseEXRHeaderFromMemory(&header, &version, file.data, file.size, &reason) == TINYEXR_SUCCESS
            ? decode_pixels(arena, file, &header, image, error)
            : report_damage(reason, error);
    FreeEXRHeader(&header);
    return result;
}

void vxp_exr_encode(int32_t width, int32_t height, int32_t channels, const float *values, vxp_byte_array *writer) {
    const size_t pixels = (size_t)width * (size_t)height, count = (size_t)channels;
    float *planes = malloc(pixels * count * sizeof *planes);
    if (planes == NULL) {
        writer->has_failed = true;
        return;
    }
    EXRChannelInfo infos[4] = {0};
    unsigned char *plane_starts[4] = {0};
    int types[4] = {0};
    /* The format lists channels by name: A, B, G, R. */
    for (size_t c = 0; c < count; c++) {
        const size_t source = count - 1 - c;
        infos[c].name[0] = (count == 1 ? "Y" : "RGBA")[source];
        types[c] = TINYEXR_PIXELTYPE_FLOAT;
        plane_starts[c] = (unsigned char *)&planes[c * pixels];
        for (size_t i = 0; i < pixels; i++) {
            planes[c * pixels + i] = values[i * count + source];
        }
    }
    const EXRImage image = {.images = plane_starts, .width = width, .height = height, .num_channels = channels};
    const EXRHeader header = {.channels = infos,
                              .pixel_types = types,
                              .requested_pixel_types = types,
                              .num_channels = channels,
                              .compression_type = TINYEXR_COMPRESSIONTYPE_ZIP};
    unsigned char *encoded = NULL;
    const size_t bytes = SaveEXRImageToMemory(&image, &header, &encoded, NULL);
    writer->has_failed |= bytes == 0;
    vxp_byte_array_append(writer, encoded, bytes);
    free(encoded);
    free(planes);
}

vxp_result vxp_image_save_exr(const char *path, int32_t width, int32_t height, int32_t channels, const float *values,
                              vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, values);
    IO_REQUIRE(error, width > 0 && height > 0, "width and height must be 1 or more");
    IO_REQUIRE(error, channels == 1 || channels == 3 || channels == 4, "channels is %d; it must be 1, 3 or 4",
               channels);
    IO_TRY(vxp_io_blame(error, path, vxp_image_check_size(width, height, error)));
    vxp_byte_array writer = {0};
    vxp_exr_encode(width, height, channels, values, &writer);
    return vxp_byte_array_save(&writer, path, error);
}
