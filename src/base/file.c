#include "base/file.h"

#include "base/check.h"
#include "base/disk.h"
#include "base/memory.h"
#include "base/replace.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static vxp_result check_path(vxp_world *world, const char *path) {
    VXP_REQUIRE(world, path != NULL && path[0] != '\0' && strlen(path) < VXP_PATH_BYTES,
                "path must name a file, in less than %d bytes", VXP_PATH_BYTES);
    return VXP_OK;
}

static vxp_result fail_to_read(vxp_world *world, const char *path) {
    return VXP_FAIL(world, VXP_ERROR_FILE, "cannot read '%s': %s; check that it is a file that you may read", path,
                    strerror(errno));
}

vxp_result vxp_file_read(vxp_world *world, const char *path, size_t max_size, void **bytes, size_t *size) {
    VXP_TRY(check_path(world, path));
    uint64_t length;
    if (vxp_disk_look(path, &length) != VXP_DISK_FILE) {
        return fail_to_read(world, path);
    }
    if (length > max_size) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "'%s' has %llu bytes, and the limit is %zu; check that it is the right file", path,
                        (unsigned long long)length, max_size);
    }
    FILE *file = vxp_disk_open(path);
    if (file == NULL) {
        return fail_to_read(world, path);
    }
    *bytes = vxp_allocate(world, (size_t)length, 1);
    vxp_result result = VXP_ERROR_MEMORY;
    if (*bytes != NULL) {
        *size = fread(*bytes, 1, (size_t)length, file);
        result = ferror(file) ? fail_to_read(world, path) : VXP_OK;
    }
    fclose(file);
    if (result != VXP_OK) {
        vxp_release(world, *bytes);
    }
    return result;
}

vxp_result vxp_file_replace(vxp_world *world, const char *path, const void *bytes, size_t size) {
    VXP_TRY(check_path(world, path));
    const int cause = vxp_replace_file(path, bytes, size);
    if (cause != 0) {
        return VXP_FAIL(world, VXP_ERROR_FILE,
                        "cannot write '%s': %s; check the folder and the free space (any old file is untouched)", path,
                        strerror(cause));
    }
    return VXP_OK;
}
