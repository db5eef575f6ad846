/* Telling files apart, and saving them safely. */
#ifndef VOXPHYS_IO_FILE_H
#define VOXPHYS_IO_FILE_H

#include "base.h"

/* The largest file that any loader reads. */
#define VXP_FILE_MAX_BYTES 2000000000

typedef enum vxp_file_kind {
    VXP_FILE_IMAGE = 1, /* PNG, JPEG, TGA, BMP or GIF. */
    VXP_FILE_VOX = 2,   /* MagicaVoxel. */
    VXP_FILE_MESH = 3,  /* glTF, GLB, OBJ, FBX, PLY or STL. */
    VXP_FILE_VAT = 4    /* A folder, a .json sidecar or an .exr texture: what a VAT export is made of. */
} vxp_file_kind;

/* Goes by the file's first bytes, and then by its extension. Any other kind is VXP_ERROR_FORMAT. */
VXP_API vxp_result vxp_file_get_kind(const char *path, vxp_file_kind *kind, vxp_error *error);

/* Writes beside `path` and renames, so a failure leaves an old file as it was. All saving here works that way. */
VXP_API vxp_result vxp_file_save(const char *path, const void *bytes, size_t size, vxp_error *error);

#endif
