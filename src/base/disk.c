#define _XOPEN_SOURCE 700

#include "base/disk.h"

#include <errno.h>
#include <string.h>

#ifdef _WIN32

#include "base/wide.h"

#define SEPARATORS "/\\"

static void set_errno(void) {
    const DWORD code = GetLastError();
    const bool is_missing = code == ERROR_FILE_NOT_FOUND || code == ERROR_PATH_NOT_FOUND || code == ERROR_INVALID_NAME;
    errno = is_missing ? ENOENT : EACCES;
}

/* _wstat64() does not follow links in every C runtime, and fails for a folder that ends in a separator. */
static vxp_disk_entry look(const char *path, uint64_t *size) {
    wchar_t wide[VXP_PATH_BYTES];
    HANDLE file = CreateFileW(vxp_widen(path, wide), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                              OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE) {
        set_errno();
        return VXP_DISK_NOTHING;
    }
    BY_HANDLE_FILE_INFORMATION status;
    const bool is_on_disk = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, &status);
    CloseHandle(file);
    if (!is_on_disk) {
        return VXP_DISK_DEVICE;
    }
    *size = (uint64_t)status.nFileSizeHigh << 32 | status.nFileSizeLow;
    return (status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? VXP_DISK_FOLDER : VXP_DISK_FILE;
}

FILE *vxp_disk_open(const char *path) {
    wchar_t wide[VXP_PATH_BYTES];
    return _wfopen(vxp_widen(path, wide), L"rb");
}

bool vxp_disk_move(const char *from, const char *to) {
    wchar_t wide_from[VXP_PATH_BYTES], wide_to[VXP_PATH_BYTES];
    if (!MoveFileExW(vxp_widen(from, wide_from), vxp_widen(to, wide_to),
                     MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
        set_errno();
        return false;
    }
    return true;
}

void vxp_disk_remove(const char *path) {
    wchar_t wide[VXP_PATH_BYTES];
    _wremove(vxp_widen(path, wide));
}

size_t vxp_drive_length(const char *path) {
    const bool is_letter = (path[0] >= 'A' && path[0] <= 'Z') || (path[0] >= 'a' && path[0] <= 'z');
    return is_letter && path[1] == ':' ? 2 : 0;
}

#else

#include <sys/stat.h>

#define SEPARATORS "/"

static vxp_disk_entry look(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return VXP_DISK_NOTHING;
    }
    *size = (uint64_t)status.st_size;
    if (S_ISDIR(status.st_mode)) {
        return VXP_DISK_FOLDER;
    }
    return S_ISREG(status.st_mode) ? VXP_DISK_FILE : VXP_DISK_DEVICE;
}

FILE *vxp_disk_open(const char *path) {
    return fopen(path, "rb");
}

bool vxp_disk_move(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void vxp_disk_remove(const char *path) {
    remove(path);
}

size_t vxp_drive_length(const char *path) {
    (void)path;
    return 0;
}

#endif

vxp_disk_entry vxp_disk_look(const char *path, uint64_t *size) {
    *size = 0;
    const vxp_disk_entry entry = look(path, size);
    if (entry == VXP_DISK_FOLDER || entry == VXP_DISK_DEVICE) {
        errno = entry == VXP_DISK_FOLDER ? EISDIR : EINVAL;
    }
    return entry;
}

size_t vxp_folder_length(const char *path) {
    const size_t drive = vxp_drive_length(path);
    size_t length = strlen(path);
    while (length > drive && strchr(SEPARATORS, path[length - 1]) == NULL) {
        length--;
    }
    return length;
}
