#include "demo/animation.h"

#include <stdio.h>

static const char *const looping_words[] = {"walk", "run", "idle", "dance"};

static bool has_word(const char *name, const char *word) {
    for (; *name != '\0'; name++) {
        if (SDL_strncasecmp(name, word, SDL_strlen(word)) == 0) {
            return true;
        }
    }
    return false;
}

/* The first clip for each word, or else the file's first clip. */
static uint32_t choose_clips(const vxp_mesh_file *mesh, const char *names[COUNT_OF(looping_words)]) {
    uint32_t count = 0;
    for (size_t word = 0; word < COUNT_OF(looping_words); word++) {
        for (uint32_t i = 0; i < mesh->clip_count; i++) {
            if (has_word(mesh->clips[i].name, looping_words[word])) {
                names[count++] = mesh->clips[i].name;
                break;
            }
        }
    }
    if (count == 0) {
        names[count++] = "0";
    }
    return count;
}

static vxp_result load_clips(const demo_app *demo, uint32_t max_clips, vxp_vat_file *file, vxp_error *error) {
    const char *names[COUNT_OF(looping_words)] = {demo->file_options.clip};
    vxp_clips_desc desc = vxp_clips_desc_default();
    desc.names = names;
    desc.name_count = 1;
    if (demo->file_options.vat.frame_rate != VXP_INFER) {
        desc.frame_rate = demo->file_options.vat.frame_rate;
    }
    if (names[0] != NULL) {
        return vxp_vat_file_load_clips(demo->file, &desc, file, error);
    }
    vxp_mesh_file mesh = {0};
    vxp_result result = vxp_mesh_file_load(demo->file, &mesh, error);
    if (result == VXP_OK) {
        const uint32_t count = choose_clips(&mesh, names);
        desc.name_count = SDL_min(count, max_clips);
        result = vxp_vat_file_load_clips(demo->file, &desc, file, error);
    }
    vxp_mesh_file_free(&mesh);
    return result;
}

bool demo_load_animation(demo_app *demo, uint32_t max_clips, vxp_vat_file *file) {
    vxp_error error;
    const vxp_result result = demo->file_kind == VXP_FILE_MESH
                                  ? load_clips(demo, max_clips, file, &error)
                                  : vxp_vat_file_load(demo->file, &demo->file_options.vat, file, &error);
    if (result != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    demo_print_warnings(&file->warnings);
    return true;
}

void demo_print_warnings(const vxp_warnings *warnings) {
    for (uint32_t i = 0; i < warnings->count; i++) {
        fprintf(stderr, "warning: %s\n", warnings->lines[i]);
    }
}
