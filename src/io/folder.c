/* Making, listing and resolving folders, on POSIX and on Windows. */
#define _XOPEN_SOURCE 700

#include "io/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef void folder_visitor(void *user, const char *path);

static void visit_entry(const char *folder, const char *name, folder_visitor *visit, void *user) {
    vxp_path path;
    if (name[0] != '.' && vxp_path_join(folder, name, &path)) {
        visit(user, path.text);
    }
}

#ifdef _WIN32

#include "base/wide.h"

#include <direct.h>

typedef struct entry_name {
    char text[3 * MAX_PATH]; /* A UTF-16 unit takes at most three bytes in UTF-8. */
} entry_name;

static int make_folder(const char *path) {
    wchar_t wide[VXP_PATH_BYTES];
    return _wmkdir(vxp_widen(path, wide));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const entry_name *)a)->text, ((const entry_name *)b)->text);
}

void vxp_list_folder(const char *folder, folder_visitor *visit, void *user) {
    vxp_path pattern;
    wchar_t wide[VXP_PATH_BYTES];
    WIN32_FIND_DATAW entry;
    if (!vxp_path_join(folder, "*", &pattern)) {
        return;
    }
    HANDLE search = FindFirstFileW(vxp_widen(pattern.text, wide), &entry);
    if (search == INVALID_HANDLE_VALUE) {
        return;
    }
    vxp_byte_array list = {0};
    do {
        entry_name name = {""};
        if (WideCharToMultiByte(CP_UTF8, 0, entry.cFileName, -1, name.text, sizeof name.text, NULL, NULL) > 0) {
            vxp_byte_array_append(&list, &name, sizeof name);
        }
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    entry_name *names = (entry_name *)list.data;
    const size_t count = list.has_failed ? 0 : list.size / sizeof *names;
    if (count > 0) {
        qsort(names, count, sizeof *names, compare_names);
    }
    for (size_t i = 0; i < count; i++) {
        visit_entry(folder, names[i].text, visit, user);
    }
    free(list.data);
}

bool vxp_resolve_path(const char *path, vxp_path *resolved) {
    wchar_t wide[VXP_PATH_BYTES], full[VXP_PATH_BYTES];
    /* GetFinalPathNameByHandleW() would also follow links, but Windows takes its result only with backslashes. */
    DWORD length = GetFullPathNameW(vxp_widen(path, wide), VXP_PATH_BYTES, full, NULL);
    if (length == 0 || length >= VXP_PATH_BYTES) {
        return false;
    }
    if (length > 3 && full[length - 1] == L'\\') {
        full[length - 1] = L'\0';
    }
    /* This fails for a path that does not exist. */
    length = GetLongPathNameW(full, wide, VXP_PATH_BYTES);
    return length > 0 && length < VXP_PATH_BYTES && vxp_narrow(wide, resolved->text);
}

#else

#include <dirent.h>
#include <sys/stat.h>

static int make_folder(const char *path) {
    return mkdir(path, 0777);
}

void vxp_list_folder(const char *folder, folder_visitor *visit, void *user) {
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int i = 0; i < count; i++) {
        visit_entry(folder, entries[i]->d_name, visit, user);
        free(entries[i]);
    }
    free(entries);
}

bool vxp_resolve_path(const char *path, vxp_path *resolved) {
    char *text = realpath(path, NULL);
    const bool fits = text != NULL && snprintf(resolved->text, sizeof resolved->text, "%s", text) < IO_PATH_SIZE;
    free(text);
    return fits;
}

#endif

bool vxp_make_folder(const char *path) {
    if (make_folder(path) == 0) {
        return true;
    }
    const int cause = errno;
    const bool exists = vxp_is_folder(path);
    errno = cause;
    return exists;
}
