#define _XOPEN_SOURCE 700

#include "base/file.h"

#include "base/check.h"
#include "base/memory.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PATH_BYTES 4096
#define MAX_DRAFTS 1000

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#include <windows.h>

static const wchar_t *widen(const char *path, wchar_t wide[PATH_BYTES]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, PATH_BYTES) > 0 ? wide : L"";
}

static bool find_size(const char *path, uint64_t *size) {
    wchar_t wide[PATH_BYTES];
    struct _stat64 status;
    const bool found = _wstat64(widen(path, wide), &status) == 0;
    *size = found ? (uint64_t)status.st_size : 0;
    return found;
}

static FILE *open_file(const char *path, bool is_new) {
    wchar_t wide[PATH_BYTES];
    const int flags = _O_BINARY | (is_new ? _O_WRONLY | _O_CREAT | _O_EXCL : _O_RDONLY);
    const int descriptor = _wopen(widen(path, wide), flags, _S_IREAD | _S_IWRITE);
    return descriptor >= 0 ? _fdopen(descriptor, is_new ? "wb" : "rb") : NULL;
}

static bool find_target(const char *path, char target[PATH_BYTES]) {
    return snprintf(target, PATH_BYTES, "%s", path) > 0;
}

static bool sync_file(FILE *file, const char *target) {
    (void)target;
    return _commit(_fileno(file)) == 0;
}

static bool swap_in(const char *draft, const char *target) {
    wchar_t wide_draft[PATH_BYTES], wide_target[PATH_BYTES];
    errno = EACCES; /* Windows has its own codes, and this is the usual cause. */
    return MoveFileExW(widen(draft, wide_draft), widen(target, wide_target),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void remove_file(const char *path) {
    wchar_t wide[PATH_BYTES];
    _wremove(widen(path, wide));
}

#else

#include <sys/stat.h>
#include <unistd.h>

/* Fails for all but ordinary files: a pipe would block, and a device must not be replaced. */
static bool find_size(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    *size = (uint64_t)status.st_size;
    errno = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
    return S_ISREG(status.st_mode);
}

static FILE *open_file(const char *path, bool is_new) {
    return fopen(path, is_new ? "wbx" : "rb");
}

/* Follows links, so that a linked save stays linked. */
static bool find_target(const char *path, char target[PATH_BYTES]) {
    uint64_t size;
    if (find_size(path, &size)) {
        return realpath(path, target) != NULL;
    }
    return errno == ENOENT && snprintf(target, PATH_BYTES, "%s", path) > 0;
}

static bool sync_file(FILE *file, const char *target) {
    struct stat old;
    if (stat(target, &old) == 0) {
        fchmod(fileno(file), old.st_mode & 0777); /* Some file systems have no modes, which is no reason to fail. */
    }
    return fsync(fileno(file)) == 0;
}

static bool swap_in(const char *draft, const char *target) {
    return rename(draft, target) == 0;
}

static void remove_file(const char *path) {
    remove(path);
}

#endif

static vxp_result check_path(vxp_world *world, const char *path) {
    VXP_REQUIRE(world, path != NULL && path[0] != '\0' && strlen(path) < PATH_BYTES,
                "path must name a file, in less than %d bytes", PATH_BYTES);
    return VXP_OK;
}

static vxp_result fail_to_read(vxp_world *world, const char *path) {
    return VXP_FAIL(world, VXP_ERROR_FILE, "cannot read '%s': %s; check that it is a file that you may read", path,
                    strerror(errno));
}

vxp_result vxp_file_read(vxp_world *world, const char *path, size_t max_size, void **bytes, size_t *size) {
    VXP_TRY(check_path(world, path));
    uint64_t length;
    if (!find_size(path, &length)) {
        return fail_to_read(world, path);
    }
    if (length > max_size) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "'%s' has %llu bytes, and the limit is %zu; check that it is the right file", path,
                        (unsigned long long)length, max_size);
    }
    FILE *file = open_file(path, false);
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

/* Returns 0, or the errno of what failed. */
static int write_and_swap(const char *target, const void *bytes, size_t size) {
    char draft[PATH_BYTES + 16];
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 0; file == NULL && errno == EEXIST && number < MAX_DRAFTS; number++) {
        snprintf(draft, sizeof draft, "%s.new%d", target, number);
        file = open_file(draft, true);
    }
    if (file == NULL) {
        return errno;
    }
    int cause = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && sync_file(file, target) ? 0 : errno;
    cause = fclose(file) != 0 && cause == 0 ? errno : cause;
    cause = cause == 0 && !swap_in(draft, target) ? errno : cause;
    if (cause != 0) {
        remove_file(draft);
    }
    return cause;
}

vxp_result vxp_file_replace(vxp_world *world, const char *path, const void *bytes, size_t size) {
    VXP_TRY(check_path(world, path));
    char target[PATH_BYTES];
    const int cause = find_target(path, target) ? write_and_swap(target, bytes, size) : errno;
    if (cause != 0) {
        return VXP_FAIL(world, VXP_ERROR_FILE,
                        "cannot write '%s': %s; any old file is untouched, so check the folder and the free space",
                        path, strerror(cause));
    }
    return VXP_OK;
}
