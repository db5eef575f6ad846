#include "io/file.h"

#include "base/replace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool vxp_is_file(const char *path) {
    return vxp_disk_look(path, &(uint64_t){0}) == VXP_DISK_FILE;
}

bool vxp_is_folder(const char *path) {
    return vxp_disk_look(path, &(uint64_t){0}) == VXP_DISK_FOLDER;
}

vxp_result vxp_read_whole_file(vxp_arena *arena, const char *path, vxp_bytes *bytes, vxp_error *error) {
    uint64_t length;
    const vxp_disk_entry entry = vxp_disk_look(path, &length);
    IO_CHECK(error, entry != VXP_DISK_NOTHING, VXP_ERROR_FILE, "cannot be read (%s); check the path", strerror(errno));
    IO_CHECK(error, entry == VXP_DISK_FILE, VXP_ERROR_FILE, "is a folder or a device; name an ordinary file");
    IO_CHECK(error, length <= VXP_FILE_MAX_BYTES, VXP_ERROR_LIMIT,
             "has %llu bytes, which exceeds VXP_FILE_MAX_BYTES (%d); split it", (unsigned long long)length,
             VXP_FILE_MAX_BYTES);
    const size_t size = (size_t)length;
    uint8_t *data = vxp_arena_allocate(arena, size, 1);
    IO_REQUIRE_MEMORY(error, data);
    FILE *file = vxp_disk_open(path);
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
