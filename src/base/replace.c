#define _XOPEN_SOURCE 700

#include "base/replace.h"

#include "base/disk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_DRAFTS 1000
#define DRAFT_BYTES (VXP_PATH_BYTES + 16)

#ifdef _WIN32

#include "base/wide.h"

#include <io.h>

/* Opening a path follows its links, and makes a missing target, which is deleted again once its name is known. */
static int find_target(const char *path, char target[VXP_PATH_BYTES]) {
    const vxp_disk_entry entry = vxp_disk_look(path, &(uint64_t){0});
    if (entry == VXP_DISK_FOLDER || entry == VXP_DISK_DEVICE) {
        return errno;
    }
    wchar_t wide[VXP_PATH_BYTES];
    const DWORD attributes = GetFileAttributesW(vxp_widen(path, wide));
    if (attributes == INVALID_FILE_ATTRIBUTES || (attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
        snprintf(target, VXP_PATH_BYTES, "%s", path);
        return 0;
    }
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        return EACCES;
    }
    const bool was_missing = GetLastError() != ERROR_ALREADY_EXISTS;
    const DWORD length = GetFinalPathNameByHandleW(file, wide, VXP_PATH_BYTES, 0);
    CloseHandle(file);
    if (length == 0 || length >= VXP_PATH_BYTES) {
        return ENAMETOOLONG;
    }
    if (was_missing) {
        _wremove(wide);
    }
    return vxp_narrow(wide, target) ? 0 : ENAMETOOLONG;
}

static FILE *create_file(const char *path) {
    wchar_t wide[VXP_PATH_BYTES];
    const int descriptor =
        _wopen(vxp_widen(path, wide), _O_BINARY | _O_WRONLY | _O_CREAT | _O_EXCL, _S_IREAD | _S_IWRITE);
    return descriptor >= 0 ? _fdopen(descriptor, "wb") : NULL;
}

static bool sync_file(FILE *file, const char *target) {
    (void)target;
    return _commit(_fileno(file)) == 0;
}

/* A move is written through to the disk. */
static void sync_folder_of(const char *target) {
    (void)target;
}

#else

#include <unistd.h>

#define MAX_LINKS 40 /* As Linux has. */

/* realpath() would fail for a link whose target does not exist yet. */
static int find_target(const char *path, char target[VXP_PATH_BYTES]) {
    snprintf(target, VXP_PATH_BYTES, "%s", path);
    for (int links = 0; links < MAX_LINKS; links++) {
        struct stat status;
        if (lstat(target, &status) != 0) {
            return errno == ENOENT ? 0 : errno;
        }
        if (!S_ISLNK(status.st_mode)) {
            /* A pipe or a device must not be replaced. */
            const int refusal = S_ISDIR(status.st_mode) ? EISDIR : EINVAL;
            return S_ISREG(status.st_mode) ? 0 : refusal;
        }
        char next[VXP_PATH_BYTES];
        const ssize_t length = readlink(target, next, sizeof next);
        if (length <= 0) {
            return errno;
        }
        const size_t kept = next[0] == '/' ? 0 : vxp_folder_length(target);
        if (kept + (size_t)length >= VXP_PATH_BYTES) {
            return ENAMETOOLONG;
        }
        memcpy(target + kept, next, (size_t)length);
        target[kept + (size_t)length] = '\0';
    }
    return ELOOP;
}

static FILE *create_file(const char *path) {
    return fopen(path, "wbx");
}

static bool sync_file(FILE *file, const char *target) {
    struct stat old;
    if (stat(target, &old) == 0) {
        fchmod(fileno(file), old.st_mode & 0777); /* Some file systems have no modes, which is no reason to fail. */
    }
    return fsync(fileno(file)) == 0;
}

/* A new name survives a power cut only once its folder is synced. The file is in place either way, and some file
 * systems cannot sync a folder, so this cannot fail. */
static void sync_folder_of(const char *target) {
    char folder[DRAFT_BYTES];
    snprintf(folder, sizeof folder, "%.*s.", (int)vxp_folder_length(target), target);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

#endif

/* A draft's name does not grow from the target's, which may be as long as the file system allows. */
static FILE *create_draft(const char *target, char draft[DRAFT_BYTES]) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 0; file == NULL && errno == EEXIST && number < MAX_DRAFTS; number++) {
        snprintf(draft, DRAFT_BYTES, "%.*s.vxp-%d.tmp", (int)vxp_folder_length(target), target, number);
        file = create_file(draft);
    }
    return file;
}

int vxp_replace_file(const char *path, const void *bytes, size_t size) {
    char target[VXP_PATH_BYTES], draft[DRAFT_BYTES];
    int cause = strlen(path) < VXP_PATH_BYTES ? find_target(path, target) : ENAMETOOLONG;
    if (cause != 0) {
        return cause;
    }
    FILE *file = create_draft(target, draft);
    if (file == NULL) {
        return errno;
    }
    if ((size > 0 && fwrite(bytes, 1, size, file) != size) || fflush(file) != 0 || !sync_file(file, target)) {
        cause = errno;
    }
    if (fclose(file) != 0 && cause == 0) {
        cause = errno;
    }
    if (cause == 0 && !vxp_disk_move(draft, target)) {
        cause = errno;
    }
    if (cause != 0) {
        vxp_disk_remove(draft);
    } else {
        sync_folder_of(target);
    }
    return cause;
}
