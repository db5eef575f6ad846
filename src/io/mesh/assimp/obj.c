/* OBJ text, made plain before assimp reads it: assimp drops a line that is indented or follows a byte-order mark. */
#include "io/mesh/assimp/reader.h"

#include <assimp/material.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* assimp renumbers vertices. Where their numbers matter, each takes its own along as two digits in its colour. */
#define NUMBER_BASE 4096u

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

/* Counts the words after a line's first. `length` receives the line's length up to the end of the `kept`th. */
static size_t count_values(const char *line, size_t kept, size_t *length) {
    size_t count = 0;
    const char *at = line + strcspn(line, " \n");
    for (*length = (size_t)(at - line); *at == ' '; count++) {
        at += strspn(at, " ");
        at += strcspn(at, " \n");
        *length = count < kept ? (size_t)(at - line) : *length;
    }
    return count;
}

/* A vertex is a position, and then a weight, a colour, or a colour with alpha. assimp skips a line with alpha. */
static vxp_result write_vertex(const vxp_import *import, const char *line, uint32_t number, char **end,
                               vxp_error *error) {
    size_t length = 0;
    const size_t count = count_values(line, import->keeps_order ? 3 : 6, &length);
    IO_CHECK(error, count >= 3 && count <= 7 && count != 5, VXP_ERROR_FORMAT,
             "vertex %u has %zu numbers, and must have 3, 4, 6 or 7; export it again", number + 1, count);
    memcpy(*end, line, length);
    *end += length;
    if (import->keeps_order) {
        *end += sprintf(*end, " %u %u 0", number / NUMBER_BASE, number % NUMBER_BASE);
    }
    return VXP_OK;
}

/* The text only shrinks, except by the numbers of vertices. Material files are read here, and hidden from assimp. */
static vxp_result rewrite(assimp_reader *reader, size_t vertex_count, vxp_error *error) {
    vxp_import *import = reader->import;
    const size_t capacity = import->file.size + 2 + (import->keeps_order ? 16 * vertex_count : 0);
    char *text = vxp_arena_allocate(&import->scratch, capacity, 1), *end = text;
    IO_REQUIRE_MEMORY(error, text);
    uint32_t number = 0;
    for (const char *line = (const char *)import->file.data; *line != '\0'; line = next_line(line)) {
        const size_t length = strcspn(line, "\n");
        reader->has_usemtl |= vxp_starts_with(line, "usemtl ");
        if (vxp_starts_with(line, "v ")) {
            IO_TRY(write_vertex(import, line, number++, &end, error));
        } else if (vxp_starts_with(line, "mtllib ")) {
            const size_t start = strlen("mtllib") + strspn(line + strlen("mtllib"), " ");
            vxp_path names;
            snprintf(names.text, sizeof names.text, "%.*s", (int)(length - start), line + start);
            IO_TRY(vxp_mtl_read_libraries(reader, names.text, error));
        } else {
            memcpy(end, line, length);
            end += length;
        }
        *end++ = '\n';
    }
    import->file = (vxp_bytes){(uint8_t *)text, (size_t)(end - text)};
    return VXP_OK;
}

vxp_result vxp_obj_prepare(assimp_reader *reader, vxp_error *error) {
    vxp_import *import = reader->import;
    IO_CHECK(error, memchr(import->file.data, 0, IO_MIN(import->file.size, 64)) == NULL, VXP_ERROR_FORMAT,
             "is UTF-16 or binary, and an OBJ file is plain text; save it as UTF-8");
    reader->is_from_blender = vxp_has_blender_header(import->file);
    vxp_tidy_obj_text(&import->file);
    size_t vertex_count = 0;
    for (const char *line = (const char *)import->file.data; *line != '\0'; line = next_line(line)) {
        vertex_count += vxp_starts_with(line, "v ");
    }
    IO_CHECK(error, vertex_count > 0, VXP_ERROR_FORMAT, "has no vertices; export the mesh again");
    IO_CHECK(error, vertex_count <= VXP_MAX_VERTICES, VXP_ERROR_LIMIT,
             "has more vertices than VXP_MAX_VERTICES (%u); simplify it", VXP_MAX_VERTICES);
    import->scene.numbered_vertex_count = (uint32_t)vertex_count;
    return rewrite(reader, vertex_count, error);
}

static void assign_material(assimp_reader *reader, uint32_t index) {
    vxp_import *import = reader->import;
    struct aiString name = {0};
    aiGetMaterialString(reader->scene->mMaterials[index], AI_MATKEY_NAME, &name);
    /* Scanning programs write one material, and never name it in the OBJ file. */
    const mtl_material *found = reader->mtl_materials;
    while (found != NULL && reader->has_usemtl && strcmp(found->name, name.data) != 0) {
        found = found->next;
    }
    if (found != NULL) {
        import->scene.materials[index] = found->material;
        return;
    }
    import->scene.materials[index].yields_to_any_colors = true;
    /* Blender writes the last two names for faces with no material. */
    const bool is_stand_in =
        strcmp(name.data, "DefaultMaterial") == 0 || strcmp(name.data, "None") == 0 || strcmp(name.data, "(null)") == 0;
    if (reader->mtl_materials != NULL && !is_stand_in) {
        vxp_warn_once(import->kept, import->warnings, "the material \"%.80s\" of %s is in none of its material files",
                      name.data, vxp_path_name(import->path));
    }
}

static vxp_result recover_numbers(vxp_import *import, model_primitive *primitive, vxp_error *error) {
    uint32_t *numbers = vxp_arena_allocate(&import->scratch, primitive->vertex_count, sizeof *numbers);
    IO_REQUIRE_MEMORY(error, numbers);
    for (size_t i = 0; primitive->colors != NULL && i < primitive->vertex_count; i++) {
        const uint32_t number =
            (uint32_t)primitive->colors[4 * i] * NUMBER_BASE + (uint32_t)primitive->colors[4 * i + 1];
        numbers[i] = IO_MIN(number, import->scene.numbered_vertex_count - 1);
    }
    primitive->numbers = numbers;
    primitive->colors = NULL;
    return VXP_OK;
}

/* Some programs count colours to 255. */
static vxp_result scale_colors(assimp_reader *reader, vxp_error *error) {
    model_primitive *const end = reader->primitives + reader->scene->mNumMeshes;
    float brightest = 0.0f;
    for (const model_primitive *primitive = reader->primitives; primitive < end; primitive++) {
        for (size_t i = 0; primitive->colors != NULL && i < (size_t)4 * primitive->vertex_count; i++) {
            brightest = fmaxf(brightest, primitive->colors[i]);
        }
    }
    for (model_primitive *primitive = reader->primitives; brightest > 2.0f && primitive < end; primitive++) {
        float *colors = vxp_arena_allocate(&reader->import->scratch, primitive->vertex_count, 4 * sizeof *colors);
        IO_REQUIRE_MEMORY(error, colors);
        for (size_t i = 0; primitive->colors != NULL && i < (size_t)4 * primitive->vertex_count; i++) {
            colors[i] = i % 4 == 3 ? 1.0f : primitive->colors[i] / 255.0f;
        }
        primitive->colors = primitive->colors != NULL ? colors : NULL;
    }
    return VXP_OK;
}

vxp_result vxp_obj_finish(assimp_reader *reader, vxp_error *error) {
    for (uint32_t i = 0; i < reader->scene->mNumMaterials; i++) {
        assign_material(reader, i);
    }
    for (uint32_t i = 0; reader->import->keeps_order && i < reader->scene->mNumMeshes; i++) {
        IO_TRY(recover_numbers(reader->import, &reader->primitives[i], error));
    }
    return reader->import->keeps_data ? VXP_OK : scale_colors(reader, error);
}
