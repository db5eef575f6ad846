#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define SIGNATURE(text) (text), sizeof(text) - 1

/* Formats of kind 0 are known only so that a message can name them. */
static const vxp_file_format formats[] = {
    {"png", VXP_FILE_IMAGE, "PNG", SIGNATURE("\x89PNG"), 0},
    {"jpg", VXP_FILE_IMAGE, "JPEG", SIGNATURE("\xFF\xD8\xFF"), 0},
    {"jpeg", VXP_FILE_IMAGE, "JPEG", NULL, 0, 0},
    {"gif", VXP_FILE_IMAGE, "GIF", SIGNATURE("GIF8"), 0},
    {"tga", VXP_FILE_IMAGE, "TGA", NULL, 0, 0},
    {"bmp", VXP_FILE_IMAGE, "BMP", NULL, 0, 0},
    {"vox", VXP_FILE_VOX, "MagicaVoxel", SIGNATURE("VOX "), 0},
    {"glb", VXP_FILE_MESH, "GLB", SIGNATURE("glTF"), 0},
    {"gltf", VXP_FILE_MESH, "glTF", NULL, 0, 0},
    {"fbx", VXP_FILE_MESH, "FBX", SIGNATURE("Kaydara FBX"), 0},
    {"obj", VXP_FILE_MESH, "OBJ", NULL, 0, 0},
    {"ply", VXP_FILE_MESH, "PLY", NULL, 0, 0},
    {"stl", VXP_FILE_MESH, "STL", NULL, 0, 0},
    {"exr", VXP_FILE_VAT, "EXR", SIGNATURE("v/1\x01"), 0},
    {"json", VXP_FILE_VAT, "JSON", NULL, 0, 0},
    {"tif", 0, "TIFF", SIGNATURE("II*\0"), 0},
    {"tiff", 0, "TIFF", SIGNATURE("MM\0*"), 0},
    {"webp", 0, "WebP", SIGNATURE("WEBP"), 8},
    {"dds", 0, "DDS", SIGNATURE("DDS "), 0},
    {"ktx2", 0, "KTX", SIGNATURE("\xABKTX"), 0},
    {"psd", 0, "Photoshop", SIGNATURE("8BPS"), 0},
    {"hdr", 0, "Radiance", SIGNATURE("#?RA"), 0},
    {"avif", 0, "HEIF or AVIF", SIGNATURE("ftyp"), 4},
};

const vxp_file_format *vxp_identify_format(vxp_bytes start, const char *path) {
    const char *dot = path != NULL ? strrchr(path, '.') : NULL;
    const vxp_file_format *by_extension = NULL;
    for (const vxp_file_format *format = formats; format < formats + IO_COUNT_OF(formats); format++) {
        /* The free text at the start of an STL or OBJ file must not pass for an unsupported image. */
        const bool may_match = format->kind != 0 || by_extension == NULL;
        if (may_match && format->signature != NULL && start.size >= format->offset + format->length &&
            memcmp(start.data + format->offset, format->signature, format->length) == 0) {
            return format;
        }
        if (dot != NULL && strlen(dot + 1) == strlen(format->extension) && vxp_ends_with(dot, format->extension)) {
            by_extension = format;
        }
    }
    return by_extension;
}

static vxp_result find_kind(const char *path, vxp_file_kind *kind, vxp_error *error) {
    if (vxp_is_folder(path)) {
        *kind = VXP_FILE_VAT;
        return VXP_OK;
    }
    errno = EINVAL;
    FILE *file = vxp_is_file(path) ? vxp_disk_open(path) : NULL;
    IO_CHECK(error, file != NULL, VXP_ERROR_FILE, "cannot be read (%s); check the path", strerror(errno));
    uint8_t start[16];
    const size_t length = fread(start, 1, sizeof start, file);
    fclose(file);
    IO_CHECK(error, length > 0, VXP_ERROR_FORMAT, "is empty; save or copy it again");
    const vxp_file_format *format = vxp_identify_format((vxp_bytes){start, length}, path);
    IO_CHECK(error, format != NULL && format->kind != 0, VXP_ERROR_FORMAT,
             "is of an unknown kind; use an image (PNG, JPEG, TGA, BMP, GIF), a .vox file, a mesh (glTF, GLB, "
             "OBJ, FBX, PLY, STL) or a VAT export");
    *kind = format->kind;
    return VXP_OK;
}

vxp_result vxp_file_get_kind(const char *path, vxp_file_kind *kind, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, kind);
    return vxp_io_blame(error, path, find_kind(path, kind, error));
}
