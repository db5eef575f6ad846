/* One walk through a PLY file before assimp reads it. assimp believes a header's counts, does not read the colours of
 * faces, and gives a vertex on a UV seam the coordinates of only one of its faces. */
#include "io/mesh/assimp/reader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PROPERTIES 128

typedef struct ply_type {
    const char *name, *alias;
    int bytes;
    bool is_float;
} ply_type;

typedef enum ply_role { PLY_RED, PLY_GREEN, PLY_BLUE, PLY_CORNERS, PLY_UVS, PLY_OTHER } ply_role;

typedef struct ply_property {
    const ply_type *type, *count_type; /* The latter is NULL unless it is a list. */
    ply_role role;
} ply_property;

typedef struct ply_element {
    unsigned long long count;
    ply_property properties[MAX_PROPERTIES];
    int property_count;
    bool is_face, has_role[PLY_OTHER + 1];
} ply_element;

typedef struct ply_payload {
    const char *at, *end;
    bool is_text, is_big_endian, is_damaged;
} ply_payload;

static const ply_type *find_type(const char *name) {
    static const ply_type types[] = {{"char", "int8", 1, false},    {"uchar", "uint8", 1, false},
                                     {"short", "int16", 2, false},  {"ushort", "uint16", 2, false},
                                     {"int", "int32", 4, false},    {"uint", "uint32", 4, false},
                                     {"float", "float32", 4, true}, {"double", "float64", 8, true}};
    for (size_t i = 0; i < IO_COUNT_OF(types); i++) {
        if (strcmp(name, types[i].name) == 0 || strcmp(name, types[i].alias) == 0) {
            return &types[i];
        }
    }
    return NULL;
}

/* Binary integers are taken as unsigned, since only counts, indices and colours are used. */
static double take_value(ply_payload *payload, const ply_type *type, bool is_used) {
    double value = 0.0;
    if (payload->is_text) {
        if (!is_used || !vxp_take_decimal(&payload->at, &value)) {
            payload->at += strspn(payload->at, " \t\r\n");
            payload->is_damaged |= *payload->at == '\0';
            payload->at += strcspn(payload->at, " \t\r\n");
        }
        return value;
    }
    uint64_t bits = 0;
    payload->is_damaged |= payload->end - payload->at < type->bytes;
    for (int i = 0; i < type->bytes && !payload->is_damaged; i++) {
        bits |= (uint64_t)(uint8_t)*payload->at++ << 8 * (payload->is_big_endian ? type->bytes - 1 - i : i);
    }
    float narrow;
    memcpy(&narrow, &(uint32_t){(uint32_t)bits}, sizeof narrow);
    memcpy(&value, &bits, sizeof value);
    return !type->is_float ? (double)bits : type->bytes == 4 ? narrow : value;
}

static uint32_t to_index(double value) {
    return value >= 0.0 && value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

/* Sets the face's colour and its count of corners. `corners`, unless it is NULL, has room for `room` of them. */
static void take_record(ply_payload *payload, const ply_element *element, ply_face *face, ply_corner *corners,
                        size_t room) {
    for (const ply_property *property = element->properties; property < element->properties + element->property_count;
         property++) {
        const uint32_t count =
            property->count_type != NULL ? to_index(take_value(payload, property->count_type, true)) : 1;
        const ply_role role = corners != NULL ? property->role : PLY_OTHER;
        face->corner_count = property->role == PLY_CORNERS ? count : face->corner_count;
        for (size_t i = 0; i < count && !payload->is_damaged; i++) {
            const double value = take_value(payload, property->type, role != PLY_OTHER);
            if (role <= PLY_BLUE) {
                const double white = property->type->is_float ? 1.0 : property->type->bytes == 2 ? 65535.0 : 255.0;
                face->color[role] = (float)(value / white);
            } else if (role == PLY_CORNERS && i < room) {
                corners[i].vertex = to_index(value);
            } else if (role == PLY_UVS && i / 2 < room) {
                corners[i / 2].uv[i % 2] = (float)value;
            }
        }
    }
}

static vxp_result keep_faces(assimp_reader *reader, ply_payload payload, const ply_element *element,
                             size_t corner_count, vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    reader->ply_face_count = (size_t)element->count;
    reader->ply_faces = vxp_arena_allocate(arena, reader->ply_face_count, sizeof *reader->ply_faces);
    reader->ply_corners = vxp_arena_allocate(arena, corner_count, sizeof *reader->ply_corners);
    IO_CHECK(error, reader->ply_faces != NULL && reader->ply_corners != NULL, VXP_ERROR_MEMORY, "out of memory");
    for (size_t i = 0, first = 0; i < reader->ply_face_count; first += reader->ply_faces[i++].corner_count) {
        reader->ply_faces[i] = (ply_face){.color = {1.0f, 1.0f, 1.0f, 1.0f}, .first_corner = first};
        take_record(&payload, element, &reader->ply_faces[i], reader->ply_corners + first, corner_count - first);
    }
    reader->has_face_colors = element->has_role[PLY_RED];
    reader->has_face_uvs = element->has_role[PLY_UVS];
    return VXP_OK;
}

static vxp_result read_element(assimp_reader *reader, ply_payload *payload, const ply_element *element,
                               vxp_error *error) {
    IO_CHECK(error, element->count <= VXP_MAX_TRIANGLES, VXP_ERROR_LIMIT,
             "lists %llu items, which exceeds VXP_MAX_TRIANGLES (%u); simplify it", element->count, VXP_MAX_TRIANGLES);
    IO_CHECK(error, !element->is_face || element->has_role[PLY_CORNERS] || element->count == 0, VXP_ERROR_FORMAT,
             "its faces have no vertex_indices; export it again");
    const ply_payload start = *payload;
    size_t corner_count = 0;
    for (uint64_t i = 0; i < element->count && element->property_count > 0 && !payload->is_damaged; i++) {
        ply_face face = {0};
        take_record(payload, element, &face, NULL, 0);
        corner_count += face.corner_count;
    }
    IO_CHECK(error, !payload->is_damaged, VXP_ERROR_FORMAT,
             "contains less data than its header declares; export or copy it again");
    const bool has_extras = element->is_face && (element->has_role[PLY_RED] || element->has_role[PLY_UVS]);
    return has_extras ? keep_faces(reader, start, element, corner_count, error) : VXP_OK;
}

static vxp_result add_property(ply_element *element, char words[5][32], vxp_error *error) {
    static const struct {
        const char *name;
        ply_role role;
    } roles[] = {{"red", PLY_RED},
                 {"green", PLY_GREEN},
                 {"blue", PLY_BLUE},
                 {"vertex_indices", PLY_CORNERS},
                 {"vertex_index", PLY_CORNERS},
                 {"texcoord", PLY_UVS}};
    IO_CHECK(error, element->property_count < MAX_PROPERTIES, VXP_ERROR_LIMIT,
             "has more than %d properties in an element; export fewer", MAX_PROPERTIES);
    const bool is_list = strcmp(words[1], "list") == 0;
    const char *name = words[is_list ? 4 : 2];
    ply_property property = {find_type(words[is_list ? 3 : 1]), is_list ? find_type(words[2]) : NULL, PLY_OTHER};
    IO_CHECK(error, property.type != NULL && (!is_list || property.count_type != NULL), VXP_ERROR_FORMAT,
             "the property \"%s\" has a type that PLY does not define; export it again", name);
    for (size_t i = 0; i < IO_COUNT_OF(roles); i++) {
        if (strcmp(name, roles[i].name) == 0 && is_list == (roles[i].role > PLY_BLUE)) {
            property.role = roles[i].role;
        }
    }
    element->has_role[property.role] = true;
    element->properties[element->property_count++] = property;
    return VXP_OK;
}

vxp_result vxp_ply_prepare(assimp_reader *reader, vxp_error *error) {
    const vxp_bytes file = reader->import->file;
    const char *text = (const char *)file.data, *header_end = strstr(text, "\nend_header");
    const char *last_newline = header_end != NULL ? strchr(header_end + 1, '\n') : NULL;
    IO_CHECK(error, last_newline != NULL, VXP_ERROR_FORMAT,
             "has no complete PLY header with LF or CRLF line endings; export or copy it again");
    ply_payload payload = {.at = last_newline + 1, .end = text + file.size};
    ply_element element = {0};
    for (const char *line = text; line < header_end; line += strcspn(line, "\n") + 1) {
        char copy[256], words[5][32] = {""};
        snprintf(copy, sizeof copy, "%.*s", (int)strcspn(line, "\n"), line);
        sscanf(copy, "%31s %31s %31s %31s %31s", words[0], words[1], words[2], words[3], words[4]);
        /* Such a line would be skipped, and its property lost. */
        const bool has_odd_spacing = strstr(copy, "\xC2\xA0") != NULL || strchr(copy, '\x1B') != NULL;
        IO_CHECK(error, !has_odd_spacing || vxp_starts_with(words[0], "comment"), VXP_ERROR_FORMAT,
                 "a line of its header has a no-break space or an escape code; retype it with plain spaces");
        if (strcmp(words[0], "format") == 0) {
            payload.is_text = strcmp(words[1], "ascii") == 0;
            payload.is_big_endian = strcmp(words[1], "binary_big_endian") == 0;
        } else if (strcmp(words[0], "element") == 0) {
            IO_TRY(read_element(reader, &payload, &element, error));
            element = (ply_element){.count = strtoull(words[2], NULL, 10), .is_face = strcmp(words[1], "face") == 0};
        } else if (strcmp(words[0], "property") == 0) {
            IO_TRY(add_property(&element, words, error));
        }
    }
    return read_element(reader, &payload, &element, error);
}
