/* Paths as Windows takes them. */
#ifndef VXP_BASE_WIDE_H
#define VXP_BASE_WIDE_H

#ifdef _WIN32

#include "base/disk.h"

#include <windows.h>

/* From UTF-8. A path that does not fit becomes one that names no file. */
static inline const wchar_t *vxp_widen(const char *path, wchar_t wide[VXP_PATH_BYTES]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, VXP_PATH_BYTES) > 0 ? wide : L"";
}

/* To UTF-8. False if the path does not fit. */
static inline bool vxp_narrow(const wchar_t *wide, char path[VXP_PATH_BYTES]) {
    return WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, VXP_PATH_BYTES, NULL, NULL) > 0;
}

#endif

#endif
