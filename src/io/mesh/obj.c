/* OBJ text, made plain before assimp reads it: assimp drops a line that is indented or follows a byte-order mark. */
#include "io/mesh/import.h"

#include <stdio.h>
#include <string.h>

static bool is_blank(uint8_t letter) {
    return letter == ' ' || letter == '\t';
}

void vxp_tidy_obj_text(vxp_bytes *text) {
    uint8_t *data = text->data;
    size_t size = 0, line_start = 0;
    bool is_comment = false;
    for (size_t at = strncmp((const char *)data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; at <= text->size; at++) {
        const uint8_t letter = data[at];
        if (letter == '\r' || letter == '\n' || at == text->size) {
            while (size > line_start && is_blank(data[size - 1])) {
                size--;
            }
            if (size > line_start && data[size - 1] == '\\') {
                data[size - 1] = ' ';
                at += letter == '\r' && data[at + 1] == '\n';
            } else if (size > line_start && at < text->size) {
                data[size++] = '\n';
                line_start = size;
            }
            is_comment = false;
            continue;
        }
        /* Names may hold a '#', and numbers never do. */
        is_comment |= letter == '#' && (size == line_start || strchr("vfK", data[line_start]) != NULL);
        if (!is_comment && (size > line_start || !is_blank(letter))) {
            data[size++] = letter == '\t' ? ' ' : letter;
        }
    }
    data[size] = '\0';
    text->size = size;
}

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

static vxp_result check_library(vxp_import *import, const char *line, vxp_error *error) {
    vxp_path name, found;
    line += strspn(line, " ");
    snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(line, "\n"), line);
    if (!vxp_find_reference(import->folder.text, name.text, &found)) {
        vxp_warn_once(import->kept, import->warnings, "the material file \"%s\" is missing; put it beside %s",
                      name.text, vxp_path_name(import->path));
        return VXP_OK;
    }
    vxp_arena arena = {0};
    vxp_bytes text;
    const vxp_result result = vxp_read_whole_file(&arena, found.text, &text, NULL);
    if (result != VXP_OK || strstr((const char *)text.data, "newmtl") == NULL) {
        vxp_warn_once(import->kept, import->warnings,
                      "the material file \"%s\" has no readable materials; export it again", name.text);
    }
    vxp_arena_free(&arena);
    IO_CHECK(error, result != VXP_ERROR_MEMORY, result, "out of memory");
    return VXP_OK;
}

/* The length of a "v" line up to the end of its third number. */
static int position_length(const char *line) {
    const char *at = line + 1;
    for (int i = 0; i < 3; i++) {
        at += strspn(at, " ");
        at += strcspn(at, " \n");
    }
    return (int)(at - line);
}

/* assimp renumbers vertices, so each takes its own number along as its colour. */
static vxp_result number_vertices(vxp_import *import, size_t vertex_count, vxp_error *error) {
    const size_t capacity = import->file.size + 16 * vertex_count + 2;
    char *text = vxp_arena_allocate(&import->scratch, capacity, 1);
    IO_REQUIRE_MEMORY(error, text);
    size_t size = 0, number = 0;
    for (const char *line = (const char *)import->file.data; *line != '\0'; line = next_line(line)) {
        if (strncmp(line, "v ", 2) == 0) {
            size += (size_t)snprintf(text + size, capacity - size, "%.*s %zu %zu 0\n", position_length(line), line,
                                     number / 4096, number % 4096);
            number++;
        } else {
            size += (size_t)snprintf(text + size, capacity - size, "%.*s\n", (int)strcspn(line, "\n"), line);
        }
    }
    import->file = (vxp_bytes){(uint8_t *)text, size};
    import->desc.vertex_count = (uint32_t)vertex_count;
    return VXP_OK;
}

vxp_result vxp_import_prepare_obj(vxp_import *import, vxp_error *error) {
    IO_CHECK(error, memchr(import->file.data, 0, IO_MIN(import->file.size, 64)) == NULL, VXP_ERROR_FORMAT,
             "is UTF-16 or binary, and an OBJ file is plain text; save it as UTF-8");
    vxp_tidy_obj_text(&import->file);
    size_t vertex_count = 0;
    for (const char *line = (const char *)import->file.data; *line != '\0'; line = next_line(line)) {
        if (strncmp(line, "mtllib ", 7) == 0) {
            IO_TRY(check_library(import, line + 7, error));
        } else if (strncmp(line, "v ", 2) == 0) {
            vertex_count++;
        }
    }
    IO_CHECK(error, vertex_count > 0, VXP_ERROR_FORMAT, "has no vertices; export the mesh again");
    IO_CHECK(error, vertex_count <= VXP_MAX_VERTICES, VXP_ERROR_LIMIT,
             "has more vertices than VXP_MAX_VERTICES (%u); simplify it", VXP_MAX_VERTICES);
    return import->keeps_order ? number_vertices(import, vertex_count, error) : VXP_OK;
}
