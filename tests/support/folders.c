#define _XOPEN_SOURCE 700

#include "support/folders.h"

#include <stdio.h>
#include <stdlib.h>

#ifdef _WIN32

#include <windows.h>

#include <shellapi.h>

bool test_make_temporary_folder(char *path, size_t capacity) {
    char parent[MAX_PATH + 1] = "";
    GetTempPathA(sizeof parent, parent);
    snprintf(path, capacity, "%svoxphys-test-%lu-%lu", parent, GetCurrentProcessId(), GetTickCount());
    return CreateDirectoryA(path, NULL);
}

void test_make_folder(const char *path) {
    CreateDirectoryA(path, NULL);
}

void test_remove_folder(const char *path) {
    char list[1024] = ""; /* Two zero bytes end the list. */
    snprintf(list, sizeof list - 1, "%s", path);
    SHFileOperationA(&(SHFILEOPSTRUCTA){.wFunc = FO_DELETE, .pFrom = list, .fFlags = FOF_NO_UI});
}

#else

#include <ftw.h>
#include <sys/stat.h>

bool test_make_temporary_folder(char *path, size_t capacity) {
    const char *parent = getenv("TMPDIR");
    snprintf(path, capacity, "%s/voxphys-test-XXXXXX", parent != NULL ? parent : "/tmp");
    return mkdtemp(path) != NULL;
}

void test_make_folder(const char *path) {
    mkdir(path, 0700);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void test_remove_folder(const char *path) {
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#endif
