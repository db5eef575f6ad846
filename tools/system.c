/* What the tool does differently on Windows. Paths are in UTF-8. */
#include "tool.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32

#include <windows.h>

#define SEPARATORS "/\\:"

static UINT old_code_page;

static void restore_console(void) {
    fflush(NULL);
    SetConsoleOutputCP(old_code_page);
}

void tool_prepare_console(void) {
    old_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
    }
}

bool tool_make_folder(const char *path) {
    wchar_t wide[4096];
    if (MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, (int)COUNT_OF(wide)) == 0) {
        return false;
    }
    const DWORD attributes = GetFileAttributesW(wide);
    return attributes != INVALID_FILE_ATTRIBUTES ? (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0
                                                 : CreateDirectoryW(wide, NULL) != 0;
}

#else

#include <sys/stat.h>

#define SEPARATORS "/"

void tool_prepare_console(void) {
}

bool tool_make_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? S_ISDIR(status.st_mode) : mkdir(path, 0777) == 0;
}

#endif

const char *tool_file_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && strchr(SEPARATORS, name[-1]) == NULL) {
        name--;
    }
    return name;
}
