/* One walk through a PLY file. assimp believes a header's counts, and does not read the colours of faces. */
#include "io/mesh/import.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PROPERTIES 128

typedef struct ply_property {
    int bytes, count_bytes; /* The latter is 0 unless it is a list. */
    int channel;            /* 0 to 2 for a byte of red, green or blue; else -1. */
    bool is_corners;
} ply_property;

typedef struct ply_element {
    unsigned long long count;
    ply_property properties[MAX_PROPERTIES];
    int property_count;
    bool has_colors, lacks_corners;
} ply_element;

typedef struct ply_body {
    const char *at, *end;
    bool is_text, is_big_endian, is_damaged;
} ply_body;

static int type_bytes(const char *type) {
    if (strstr(type, "char") != NULL || strchr(type, '8') != NULL) {
        return 1;
    }
    if (strstr(type, "short") != NULL || strstr(type, "16") != NULL) {
        return 2;
    }
    return strcmp(type, "double") == 0 || strstr(type, "64") != NULL ? 8 : 4;
}

/* Whole numbers come back right; others are only stepped over. */
static uint64_t take_value(ply_body *body, int bytes) {
    if (body->is_text) {
        body->at += strspn(body->at, " \t\r\n");
        const size_t length = strcspn(body->at, " \t\r\n");
        const uint64_t value = strtoull(body->at, NULL, 10);
        body->is_damaged |= length == 0;
        body->at += length;
        return value;
    }
    uint64_t value = 0;
    body->is_damaged |= body->end - body->at < bytes;
    for (int i = 0; i < bytes && !body->is_damaged; i++) {
        value |= (uint64_t)(uint8_t)*body->at++ << 8 * (body->is_big_endian ? bytes - 1 - i : i);
    }
    return value;
}

/* Returns the record's number of triangles. */
static uint64_t take_record(ply_body *body, const ply_element *element, float color[4]) {
    uint64_t corners = 0;
    for (const ply_property *property = element->properties; property < element->properties + element->property_count;
         property++) {
        const uint64_t count = property->count_bytes > 0 ? take_value(body, property->count_bytes) : 1;
        corners = property->is_corners ? count : corners;
        for (uint64_t i = 0; i < count && !body->is_damaged; i++) {
            const uint64_t value = take_value(body, property->bytes);
            if (property->channel >= 0) {
                color[property->channel] = (float)value / 255.0f;
            }
        }
    }
    return corners > 2 ? corners - 2 : 0;
}

/* Returns the number of triangles, and fills `colors` for each of them unless that is NULL. */
static size_t take_element(ply_body *body, const ply_element *element, float (*colors)[4]) {
    size_t triangles = 0;
    for (uint64_t i = 0; i < element->count && element->property_count > 0 && !body->is_damaged; i++) {
        float color[4] = {1.0f, 1.0f, 1.0f, 1.0f};
        const size_t first = triangles;
        triangles += take_record(body, element, color);
        for (size_t triangle = first; colors != NULL && triangle < triangles; triangle++) {
            memcpy(colors[triangle], color, sizeof color);
        }
    }
    return triangles;
}

static vxp_result read_element(vxp_import *import, ply_body *body, const ply_element *element, vxp_error *error) {
    IO_CHECK(error, element->count <= VXP_MAX_TRIANGLES, VXP_ERROR_LIMIT,
             "lists %llu items, past VXP_MAX_TRIANGLES (%u); simplify it", element->count, VXP_MAX_TRIANGLES);
    IO_CHECK(error, !element->lacks_corners || element->count == 0, VXP_ERROR_FORMAT,
             "its faces have no vertex_indices; export it again");
    ply_body again = *body;
    const size_t triangles = take_element(body, element, NULL);
    IO_CHECK(error, !body->is_damaged, VXP_ERROR_FORMAT, "holds less than its header lists; export or copy it again");
    if (element->has_colors && triangles > 0) {
        import->face_colors = vxp_arena_allocate(&import->scratch, triangles, sizeof *import->face_colors);
        IO_REQUIRE_MEMORY(error, import->face_colors);
        import->face_color_count = take_element(&again, element, import->face_colors);
    }
    return VXP_OK;
}

static void add_property(ply_element *element, char words[5][32]) {
    static const char *const channels[] = {"red", "green", "blue"};
    const bool is_list = strcmp(words[1], "list") == 0;
    ply_property property = {
        .bytes = type_bytes(words[is_list ? 3 : 1]),
        .count_bytes = is_list ? type_bytes(words[2]) : 0,
        .channel = -1,
        .is_corners = is_list && (strcmp(words[4], "vertex_indices") == 0 || strcmp(words[4], "vertex_index") == 0)};
    for (int i = 0; i < 3; i++) {
        if (property.bytes == 1 && strcmp(words[2], channels[i]) == 0) {
            property.channel = i;
            element->has_colors = true;
        }
    }
    element->lacks_corners &= !property.is_corners;
    element->properties[element->property_count++] = property;
}

vxp_result vxp_import_check_ply(vxp_import *import, vxp_error *error) {
    const char *text = (const char *)import->file.data, *header_end = strstr(text, "\nend_header");
    const char *last_newline = header_end != NULL ? strchr(header_end + 1, '\n') : NULL;
    IO_CHECK(error, last_newline != NULL, VXP_ERROR_FORMAT, "has no whole PLY header; export or copy it again");
    ply_body body = {.at = last_newline + 1, .end = text + import->file.size};
    ply_element element = {0};
    for (const char *line = text; line < header_end; line += strcspn(line, "\n") + 1) {
        char copy[256], words[5][32] = {""};
        snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\n"), line);
        sscanf(copy, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
        if (strcmp(words[0], "format") == 0) {
            body.is_text = strcmp(words[1], "ascii") == 0;
            body.is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            IO_TRY(read_element(import, &body, &element, error));
            element =
                (ply_element){.count = strtoull(words[2], NULL, 10), .lacks_corners = strcmp(words[1], "face") == 0};
        } else if (strcmp(words[0], "property") == 0) {
            IO_CHECK(error, element.property_count < MAX_PROPERTIES, VXP_ERROR_LIMIT,
                     "has more than %d properties in an element; export fewer", MAX_PROPERTIES);
            add_property(&element, words);
        }
    }
    return read_element(import, &body, &element, error);
}
