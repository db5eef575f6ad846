#include "io/file.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *vxp_path_name(const char *path) {
    const char *name = path + vxp_folder_length(path), *backslash = strrchr(name, '\\');
    return backslash != NULL ? backslash + 1 : name;
}

vxp_path vxp_path_folder(const char *path) {
    vxp_path folder = {"."};
    const size_t length = vxp_folder_length(path);
    if (length > 0) {
        /* A root keeps its separator: "/" and "C:\" are folders, but "" and "C:" mean other ones. */
        const bool is_root = length <= vxp_drive_length(path) + 1;
        snprintf(folder.text, sizeof folder.text, "%.*s", (int)(is_root ? length : length - 1), path);
    }
    return folder;
}

bool vxp_path_join(const char *folder, const char *name, vxp_path *joined) {
    const char *separator = folder[vxp_folder_length(folder)] != '\0' ? "/" : "";
    return snprintf(joined->text, sizeof joined->text, "%s%s%s", folder, separator, name) < IO_PATH_SIZE;
}

/* tolower() depends on the locale. */
static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool vxp_start_alike(const char *a, const char *b, size_t length) {
    for (size_t i = 0; i < length && (a[i] != '\0' || b[i] != '\0'); i++) {
        if (lower_case(a[i]) != lower_case(b[i])) {
            return false;
        }
    }
    return true;
}

bool vxp_are_alike(const char *a, const char *b) {
    return vxp_start_alike(a, b, SIZE_MAX);
}

bool vxp_starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

bool vxp_ends_with(const char *text, const char *ending) {
    const size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && vxp_are_alike(text + length - ending_length, ending);
}

typedef struct name_search {
    const char *name;
    vxp_path match;
} name_search;

static void match_any_case(void *user, const char *path) {
    name_search *search = user;
    if (search->match.text[0] == '\0' && vxp_are_alike(vxp_path_name(path), search->name)) {
        snprintf(search->match.text, IO_PATH_SIZE, "%s", path);
    }
}

/* Steps from the folder `path` to its entry `name`, preferring the exact spelling. */
static bool enter(vxp_path *path, const char *name) {
    name_search search = {.name = name};
    if (!vxp_path_join(path->text, name, &search.match)) {
        return false;
    }
    if (!vxp_is_file(search.match.text) && !vxp_is_folder(search.match.text)) {
        search.match.text[0] = '\0';
        vxp_list_folder(path->text, match_any_case, &search);
    }
    *path = search.match;
    return path->text[0] != '\0';
}

static bool follow(const char *folder, const char *relative, vxp_path *found) {
    snprintf(found->text, IO_PATH_SIZE, "%s", folder);
    while (*relative != '\0') {
        const size_t length = strcspn(relative, "/");
        vxp_path name;
        snprintf(name.text, IO_PATH_SIZE, "%.*s", (int)length, relative);
        if (length > 0 && !enter(found, name.text)) {
            return false;
        }
        relative += length + (relative[length] == '/');
    }
    return vxp_is_file(found->text);
}

static vxp_path tidy(const char *reference, bool decodes_escapes) {
    vxp_path path = {""};
    size_t length = 0;
    for (const char *at = reference + strspn(reference, " \t\""); *at != '\0' && length + 1 < IO_PATH_SIZE; at++) {
        if (decodes_escapes && *at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            path.text[length++] = (char)strtol((const char[]){at[1], at[2], '\0'}, NULL, 16);
            at += 2;
        } else {
            path.text[length++] = (char)(*at == '\\' ? '/' : *at);
        }
    }
    while (length > 0 && strchr(" \t\r\"", path.text[length - 1]) != NULL) {
        path.text[--length] = '\0';
    }
    return path;
}

/* On Windows, a path that starts with "//" or "/?" can name another machine, which loading a file must not contact. */
static bool is_absolute(const char *reference) {
    return reference[vxp_drive_length(reference)] == '/' && reference[1] != '/' && reference[1] != '?';
}

static bool find_tidy(const char *folder, const char *reference, vxp_path *found) {
    if (is_absolute(reference) && vxp_is_file(reference)) {
        snprintf(found->text, IO_PATH_SIZE, "%s", reference);
        return true;
    }
    for (const char *tail = reference; tail != NULL; tail = strchr(tail + 1, '/')) {
        if (follow(folder, tail, found)) {
            return true;
        }
    }
    static const char *const usual_folders[] = {"textures", "../textures"};
    for (size_t i = 0; i < IO_COUNT_OF(usual_folders); i++) {
        vxp_path relative;
        snprintf(relative.text, IO_PATH_SIZE, "%s/%.1024s", usual_folders[i], vxp_path_name(reference));
        if (follow(folder, relative.text, found)) {
            return true;
        }
    }
    return false;
}

bool vxp_find_reference(const char *folder, const char *reference, vxp_path *found) {
    const vxp_path plain = tidy(reference, false), decoded = tidy(reference, true);
    return (plain.text[0] != '\0' && find_tidy(folder, plain.text, found)) ||
           (decoded.text[0] != '\0' && strchr(reference, '%') != NULL && find_tidy(folder, decoded.text, found));
}
