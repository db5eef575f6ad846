/* The file system: whole files, folders, and names as other people's machines wrote them. */
#ifndef VXP_IO_FILE_H
#define VXP_IO_FILE_H

#include "base/disk.h"
#include "io/common.h"

#define IO_PATH_SIZE VXP_PATH_BYTES

typedef struct vxp_path {
    char text[IO_PATH_SIZE];
} vxp_path;

typedef struct vxp_bytes {
    uint8_t *data;
    size_t size;
} vxp_bytes;

/* The whole file, followed by a zero byte. The message does not name the file. */
vxp_result vxp_read_whole_file(vxp_arena *arena, const char *path, vxp_bytes *bytes, vxp_error *error);

typedef struct vxp_file_format {
    const char *extension; /* In lower case, without the dot. */
    vxp_file_kind kind;    /* 0 if it is not supported. */
    const char *name;
    const char *signature; /* `length` bytes at `offset` in the file, or NULL. */
    size_t length, offset;
} vxp_file_format;

/* By the file's first bytes, and then by the extension of `path`, which may be NULL. NULL for an unknown format. */
const vxp_file_format *vxp_identify_format(vxp_bytes start, const char *path);

bool vxp_is_file(const char *path);
bool vxp_is_folder(const char *path);

/* Whether the path is a folder afterwards. Its parent must exist. */
bool vxp_make_folder(const char *path);

/* Calls `visit` with the path of each entry that is not hidden, in name order. */
void vxp_list_folder(const char *folder, void (*visit)(void *user, const char *path), void *user);

/* The absolute path of something that exists, with no "..". Links are followed, except on Windows. */
bool vxp_resolve_path(const char *path, vxp_path *resolved);

/* False if the result does not fit. */
bool vxp_path_join(const char *folder, const char *name, vxp_path *joined);

/* What follows the last slash or backslash. */
const char *vxp_path_name(const char *path);

/* What precedes the name; "." if nothing does. */
vxp_path vxp_path_folder(const char *path);

bool vxp_starts_with(const char *text, const char *start);

/* These ignore the case of ASCII letters. `vxp_start_alike` compares at most `length` bytes. */
bool vxp_start_alike(const char *a, const char *b, size_t length);
bool vxp_are_alike(const char *a, const char *b);
bool vxp_ends_with(const char *text, const char *ending);

/* Finds the file that `reference` means in a file of `folder`: with backslashes, quotes, percent escapes or the wrong
 * letter case, or under a path of another machine whose last parts match here. */
bool vxp_find_reference(const char *folder, const char *reference, vxp_path *found);

#endif
