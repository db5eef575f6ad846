/* The colours and maps of MTL files. assimp's own reader drops the options of a map. */
#include "io/mesh/assimp/reader.h"

#include <stdio.h>
#include <string.h>

typedef struct map_options {
    double offset[3], scale[3];
    bool clamps;
} map_options;

bool vxp_has_blender_header(vxp_bytes text) {
    const char *line = (const char *)text.data;
    line += strspn(line, "\xEF\xBB\xBF \t\r\n");
    return line[0] == '#' && strncmp(line + strspn(line, "# "), "Blender", strlen("Blender")) == 0;
}

/* Steps past the word, and the spaces after it, if the text starts with it in any letter case. */
static bool take_word(const char **text, const char *word) {
    char first[16];
    const size_t length = strcspn(*text, " ");
    snprintf(first, sizeof first, "%.*s", (int)length, *text);
    if (length != strlen(word) || !vxp_ends_with(first, word)) {
        return false;
    }
    *text += length + strspn(*text + length, " ");
    return true;
}

static bool take_any_word(const char **text, const char *const *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (take_word(text, words[i])) {
            return true;
        }
    }
    return false;
}

static int take_numbers(const char **text, double numbers[3]) {
    int count = 0;
    while (count < 3 && vxp_take_decimal(text, &numbers[count])) {
        count++;
    }
    *text += strspn(*text, " ");
    return count;
}

static map_options take_map_options(const char **text) {
    static const char *const with_numbers[] = {"-t", "-mm", "-bm", "-boost", "-texres"};
    static const char *const with_a_word[] = {"-blendu", "-blendv", "-cc", "-imfchan", "-type", "-colorspace"};
    map_options options = {.scale = {1.0, 1.0, 1.0}};
    for (;;) {
        if (take_word(text, "-o")) {
            take_numbers(text, options.offset);
        } else if (take_word(text, "-s")) {
            take_numbers(text, options.scale);
        } else if (take_word(text, "-clamp")) {
            options.clamps = !take_word(text, "off") && take_word(text, "on");
        } else if (take_any_word(text, with_numbers, IO_COUNT_OF(with_numbers))) {
            take_numbers(text, (double[3]){0});
        } else if (take_any_word(text, with_a_word, IO_COUNT_OF(with_a_word))) {
            *text += strcspn(*text, " ");
            *text += strspn(*text, " ");
        } else {
            return options;
        }
    }
}

/* A file's name may hold a '#', so what follows one is a comment only if no such file exists. */
static vxp_path without_comment(const vxp_import *import, const char *text) {
    vxp_path name, found;
    snprintf(name.text, sizeof name.text, "%s", text);
    char *comment = strstr(name.text, " #");
    if (comment != NULL && !vxp_find_reference(import->folder.text, text, &found)) {
        *comment = '\0';
    }
    return name;
}

static vxp_result read_map(vxp_import *import, const char *text, model_material *material, model_image *image,
                           vxp_error *error) {
    const map_options options = take_map_options(&text);
    if (*text == '\0') {
        return VXP_OK;
    }
    image->name = vxp_arena_print(&import->scratch, "%s", without_comment(import, text).text);
    IO_REQUIRE_MEMORY(error, image->name);
    /* The two maps share their UVs, so those of the colour map win. */
    if (image == &material->color || material->color.name == NULL) {
        const float matrix[2][3] = {{(float)options.scale[0], 0.0f, (float)options.offset[0]},
                                    {0.0f, (float)-options.scale[1], (float)(1.0 - options.offset[1])}};
        memcpy(material->uv_matrix, matrix, sizeof matrix);
        material->wrap_u = material->wrap_v = options.clamps ? VXP_WRAP_CLAMP : VXP_WRAP_REPEAT;
    }
    vxp_set_cutoff_from_images(material);
    return VXP_OK;
}

static vxp_result add_material(assimp_reader *reader, const char *name, vxp_error *error) {
    vxp_arena *arena = &reader->import->scratch;
    mtl_material *added = vxp_arena_allocate(arena, 1, sizeof *added);
    IO_REQUIRE_MEMORY(error, added);
    *added = (mtl_material){name, vxp_model_material_default(), reader->mtl_materials};
    vxp_set_diffuse_color(&added->material, (const float[]){0.6f, 0.6f, 0.6f}, false);
    added->material.yields_to_any_colors = true;
    reader->mtl_materials = added;
    return VXP_OK;
}

static vxp_result read_statement(assimp_reader *reader, const char *line, bool is_from_blender, vxp_error *error) {
    static const char *const other_numbers[] = {"Ka", "Ks", "Ke", "Ns", "Ni", "Tr"};
    const char *text = line;
    if (take_word(&text, "newmtl")) {
        return add_material(reader, text, error);
    }
    model_material *material = reader->mtl_materials != NULL ? &reader->mtl_materials->material : NULL;
    const bool is_diffuse = take_word(&text, "Kd");
    if (is_diffuse || take_any_word(&text, other_numbers, IO_COUNT_OF(other_numbers))) {
        double color[3] = {0};
        const int count = take_numbers(&text, color);
        IO_CHECK(error, count == 3 || *text == '\0' || *text == '#', VXP_ERROR_FORMAT,
                 "\"%.60s\" must have numbers after its first word; repair it", line);
        IO_CHECK(error, !is_diffuse || count == 1 || count == 3, VXP_ERROR_FORMAT,
                 "\"%.60s\" must have one number or three; repair it", line);
        if (is_diffuse && material != NULL) {
            const float rgb[3] = {(float)color[0], (float)color[count == 3 ? 1 : 0], (float)color[count == 3 ? 2 : 0]};
            vxp_set_diffuse_color(material, rgb, is_from_blender);
            material->yields_to_any_colors = false;
        }
    } else if (material != NULL && take_word(&text, "map_Kd")) {
        return read_map(reader->import, text, material, &material->color, error);
    } else if (material != NULL && take_word(&text, "map_d")) {
        return read_map(reader->import, text, material, &material->opacity, error);
    }
    return VXP_OK;
}

static vxp_result read_library(assimp_reader *reader, const char *path, vxp_error *error) {
    vxp_import *import = reader->import;
    vxp_bytes text = {0};
    const vxp_result result = vxp_read_whole_file(&import->scratch, path, &text, NULL);
    IO_CHECK(error, result != VXP_ERROR_MEMORY, result, "out of memory");
    const mtl_material *before = reader->mtl_materials;
    if (result == VXP_OK) {
        const bool is_from_blender = reader->is_from_blender || vxp_has_blender_header(text);
        vxp_tidy_obj_text(&text);
        for (char *line = (char *)text.data, *next; *line != '\0'; line = next) {
            const size_t length = strcspn(line, "\n");
            next = line + length + (line[length] == '\n');
            line[length] = '\0';
            IO_TRY(vxp_io_blame(error, vxp_path_name(path), read_statement(reader, line, is_from_blender, error)));
        }
    }
    if (reader->mtl_materials == before) {
        vxp_warn_once(import->kept, import->warnings,
                      "the material file \"%s\" %shas no readable materials; export it again", vxp_path_name(path),
                      result == VXP_OK && text.size == 0 ? "is empty, so it " : "");
    }
    return VXP_OK;
}

/* The format separates names with spaces, and exporters write names that hold spaces. The whole is tried first. */
vxp_result vxp_mtl_read_libraries(assimp_reader *reader, const char *names, vxp_error *error) {
    vxp_import *import = reader->import;
    const vxp_path whole = without_comment(import, names);
    vxp_path name, found;
    if (vxp_find_reference(import->folder.text, whole.text, &found)) {
        return read_library(reader, found.text, error);
    }
    bool has_missing = false, has_found = false;
    for (const char *word = whole.text; *word != '\0'; word += strspn(word, " ")) {
        snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(word, " "), word);
        word += strlen(name.text);
        if (vxp_find_reference(import->folder.text, name.text, &found)) {
            has_found = true;
            IO_TRY(read_library(reader, found.text, error));
        } else {
            has_missing = true;
        }
    }
    if (!has_missing) {
        return VXP_OK;
    }
    const char *own_name = vxp_path_name(import->path);
    vxp_warn_once(import->kept, import->warnings, "the material file \"%s\" is missing; put it beside %s", whole.text,
                  own_name);
    /* An OBJ file and its MTL file are often renamed together, which leaves the old name inside. */
    snprintf(name.text, sizeof name.text, "%.*smtl", (int)(strlen(own_name) - strlen("obj")), own_name);
    const bool has_namesake = !has_found && vxp_find_reference(import->folder.text, name.text, &found);
    return has_namesake ? read_library(reader, found.text, error) : VXP_OK;
}
