#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct kind_sign {
    const char *text;
    vxp_file_kind kind;
} kind_sign;

static const kind_sign signatures[] = {
    {"\x89PNG", VXP_FILE_IMAGE}, {"\xFF\xD8\xFF", VXP_FILE_IMAGE}, {"GIF8", VXP_FILE_IMAGE},  {"VOX ", VXP_FILE_VOX},
    {"glTF", VXP_FILE_MESH},     {"Kaydara FBX", VXP_FILE_MESH},   {"v/1\x01", VXP_FILE_VAT},
};

static const kind_sign extensions[] = {
    {".png", VXP_FILE_IMAGE}, {".jpg", VXP_FILE_IMAGE}, {".jpeg", VXP_FILE_IMAGE}, {".tga", VXP_FILE_IMAGE},
    {".bmp", VXP_FILE_IMAGE}, {".gif", VXP_FILE_IMAGE}, {".vox", VXP_FILE_VOX},    {".gltf", VXP_FILE_MESH},
    {".glb", VXP_FILE_MESH},  {".obj", VXP_FILE_MESH},  {".fbx", VXP_FILE_MESH},   {".ply", VXP_FILE_MESH},
    {".stl", VXP_FILE_MESH},  {".json", VXP_FILE_VAT},  {".exr", VXP_FILE_VAT},
};

static vxp_result find_kind(const char *path, vxp_file_kind *kind, vxp_error *error) {
    if (vxp_is_folder(path)) {
        *kind = VXP_FILE_VAT;
        return VXP_OK;
    }
    errno = EINVAL;
    FILE *file = vxp_is_file(path) ? fopen(path, "rb") : NULL;
    IO_CHECK(error, file != NULL, VXP_ERROR_FILE, "cannot be read (%s); check the path", strerror(errno));
    char start[16] = "";
    const size_t length = fread(start, 1, sizeof start - 1, file);
    fclose(file);
    IO_CHECK(error, length > 0, VXP_ERROR_FORMAT, "is empty; save or copy it again");
    for (size_t i = 0; i < IO_COUNT_OF(signatures); i++) {
        if (strncmp(start, signatures[i].text, strlen(signatures[i].text)) == 0) {
            *kind = signatures[i].kind;
            return VXP_OK;
        }
    }
    for (size_t i = 0; i < IO_COUNT_OF(extensions); i++) {
        if (vxp_ends_with(path, extensions[i].text)) {
            *kind = extensions[i].kind;
            return VXP_OK;
        }
    }
    return IO_FAIL(error, VXP_ERROR_FORMAT,
                   "is of an unknown kind; use an image (PNG, JPEG, TGA, BMP, GIF), a .vox file, a mesh (glTF, GLB, "
                   "OBJ, FBX, PLY, STL) or a VAT export");
}

vxp_result vxp_file_get_kind(const char *path, vxp_file_kind *kind, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, kind);
    return vxp_io_blame(error, path, find_kind(path, kind, error));
}
