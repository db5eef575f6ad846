/* Paths as Windows takes them. */
#ifndef VXP_BASE_WIDE_H
#define VXP_BASE_WIDE_H

#ifdef _WIN32

#include "base/replace.h"

#include <windows.h>

/* From UTF-8. A path that does not fit becomes one that names no file. */
static inline const wchar_t *vxp_widen(const char *path, wchar_t wide[VXP_PATH_BYTES]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, VXP_PATH_BYTES) > 0 ? wide : L"";
}

#endif

#endif
