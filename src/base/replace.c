#ifndef _XOPEN_SOURCE
#define _XOPEN_SOURCE 700
#endif

#include "base/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#define MAX_DRAFTS 1000
#define DRAFT_BYTES (VXP_PATH_BYTES + 16)

#ifdef _WIN32
#define SEPARATORS "/\\:"
#else
#define SEPARATORS "/"
#endif

/* The length of the path up to and with its last separator. */
static size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && strchr(SEPARATORS, path[length - 1]) == NULL) {
        length--;
    }
    return length;
}

#ifdef _WIN32

#include "base/wide.h"

#include <io.h>

/* Opening a path follows its links, and makes a missing target, which is deleted again once its name is known. */
static int find_target(const char *path, char target[VXP_PATH_BYTES]) {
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
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, target, VXP_PATH_BYTES, NULL, NULL) > 0 ? 0 : ENAMETOOLONG;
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

static bool swap_in(const char *draft, const char *target) {
    wchar_t wide_draft[VXP_PATH_BYTES], wide_target[VXP_PATH_BYTES];
    errno = EACCES; /* Windows has its own codes, and this is the usual cause. */
    return MoveFileExW(vxp_widen(draft, wide_draft), vxp_widen(target, wide_target),
                       MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

static void remove_file(const char *path) {
    wchar_t wide[VXP_PATH_BYTES];
    _wremove(vxp_widen(path, wide));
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
        const size_t kept = next[0] == '/' ? 0 : folder_length(target);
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

static bool swap_in(const char *draft, const char *target) {
    if (rename(draft, target) != 0) {
        return false;
    }
    /* The new name survives a power cut only once its folder is synced. The file is in place either way, and some file
     * systems cannot sync a folder, so this is no reason to fail. */
    char folder[DRAFT_BYTES];
    snprintf(folder, sizeof folder, "%.*s.", (int)folder_length(target), target);
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
    return true;
}

static void remove_file(const char *path) {
    remove(path);
}

#endif

/* A draft's name does not grow from the target's, which may be as long as the file system allows. */
static FILE *create_draft(const char *target, char draft[DRAFT_BYTES]) {
    FILE *file = NULL;
    errno = EEXIST;
    for (int number = 0; file == NULL && errno == EEXIST && number < MAX_DRAFTS; number++) {
        snprintf(draft, DRAFT_BYTES, "%.*s.vxp-%d.tmp", (int)folder_length(target), target, number);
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
    if (cause == 0 && !swap_in(draft, target)) {
        cause = errno;
    }
    if (cause != 0) {
        remove_file(draft);
    }
    return cause;
}
