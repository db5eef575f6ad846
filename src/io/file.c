#include "io/file.h"

#include "base/replace.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool vxp_is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool vxp_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool vxp_make_folder(const char *path) {
    return mkdir(path, 0777) == 0 || (errno == EEXIST && vxp_is_folder(path));
}

void vxp_list_folder(const char *folder, void (*visit)(void *user, const char *path), void *user) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        vxp_path path;
        const int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, entries[i]->d_name);
        if (entries[i]->d_name[0] != '.' && length < IO_PATH_SIZE) {
            visit(user, path.text);
        }
        free(entries[i]);
    }
    free(entries);
}

vxp_result vxp_read_whole_file(vxp_arena *arena, const char *path, vxp_bytes *bytes, vxp_error *error) {
    struct stat status;
    IO_CHECK(error, stat(path, &status) == 0, VXP_ERROR_FILE, "cannot be read (%s); check the path", strerror(errno));
    IO_CHECK(error, S_ISREG(status.st_mode), VXP_ERROR_FILE, "is a folder or a device; name an ordinary file");
    IO_CHECK(error, status.st_size <= VXP_FILE_MAX_BYTES, VXP_ERROR_LIMIT,
             "has %lld bytes, past VXP_FILE_MAX_BYTES (%d); split it", (long long)status.st_size, VXP_FILE_MAX_BYTES);
    const size_t size = (size_t)status.st_size;
    uint8_t *data = vxp_arena_allocate(arena, size, 1);
    IO_REQUIRE_MEMORY(error, data);
    FILE *file = fopen(path, "rb");
    IO_CHECK(error, file != NULL, VXP_ERROR_FILE, "cannot be read (%s)", strerror(errno));
    const bool is_whole = fread(data, 1, size, file) == size;
    fclose(file);
    IO_CHECK(error, is_whole, VXP_ERROR_FILE, "could not be read to its end");
    *bytes = (vxp_bytes){data, size};
    return VXP_OK;
}

static vxp_result replace_file(const char *path, const void *bytes, size_t size, vxp_error *error) {
    const int cause = vxp_replace_file(path, bytes, size);
    IO_CHECK(error, cause != EISDIR && cause != EINVAL, VXP_ERROR_FILE,
             "is a folder or a device; name an ordinary file");
    IO_CHECK(error, cause == 0, VXP_ERROR_FILE, "cannot be written (%s); check its folder and the free space",
             strerror(cause));
    return VXP_OK;
}

vxp_result vxp_file_save(const char *path, const void *bytes, size_t size, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE(error, bytes != NULL || size == 0, "bytes must not be NULL");
    IO_REQUIRE(error, size <= PTRDIFF_MAX, "size is %zu; pass the length of bytes", size);
    return vxp_io_blame(error, path, replace_file(path, bytes, size, error));
}
