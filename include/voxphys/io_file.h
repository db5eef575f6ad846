/* Identifying files, and saving them safely. */
#ifndef VOXPHYS_IO_FILE_H
#define VOXPHYS_IO_FILE_H

#include "base.h"

/* The largest file that any loader reads. */
#define VXP_FILE_MAX_BYTES 2000000000

typedef enum vxp_file_kind {
    VXP_FILE_IMAGE = 1, /* PNG, JPEG, TGA, BMP or GIF. */
    VXP_FILE_VOX = 2,   /* MagicaVoxel. */
    VXP_FILE_MESH = 3,  /* glTF, GLB, OBJ, FBX, PLY or STL. */
    VXP_FILE_VAT = 4    /* A folder, a .json sidecar or an .exr texture, as in a VAT export. */
} vxp_file_kind;

/* Identifies a file by its first bytes, and then by its extension. An unknown kind returns VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_file_get_kind(const char *path, vxp_file_kind *kind, vxp_error *error);

/* Writes a new file beside `path` and then renames it, so a failure leaves the old file intact. All saving functions of
 * this library work in that way. */
VXP_API vxp_result vxp_file_save(const char *path, const void *bytes, size_t size, vxp_error *error);

#endif
