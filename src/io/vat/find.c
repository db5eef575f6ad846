/* Finds the files of one export by their names, in its folder and the exporters' subfolders. */
#include "io/vat/export.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The first that fits a name is taken. */
static const struct {
    const char *word;
    vat_role role;
} endings[] = {
    {"pos", VAT_POSITIONS},     {"position", VAT_POSITIONS}, {"positions", VAT_POSITIONS}, {"offset", VAT_POSITIONS},
    {"offsets", VAT_POSITIONS}, {"vat", VAT_POSITIONS},      {"pos2", VAT_FINE_POSITIONS}, {"rot", VAT_ROTATIONS},
    {"norm", VAT_NORMALS},      {"normal", VAT_NORMALS},     {"normals", VAT_NORMALS},     {"nrm", VAT_NORMALS},
    {"vnrm", VAT_NORMALS},      {"lookup", VAT_LOOKUP},      {"col", VAT_COLORS},          {"mesh", VAT_MESH},
    {"vat", VAT_MESH},          {"data", VAT_SIDECAR},       {"remap_info", VAT_SIDECAR}};

/* The best first. Formats that cannot be read are found too, so that they are refused by name. */
static const char *const image_extensions[] = {".exr", ".png", ".tga", ".bmp",  ".tif", ".tiff",
                                               ".hdr", ".dds", ".jpg", ".jpeg", NULL};
static const char *const mesh_extensions[] = {".glb", ".gltf", ".fbx", ".obj", ".ply", NULL};
static const char *const sidecar_extensions[] = {".json", NULL};

typedef struct found_file {
    const char *path, *name; /* The name is the export's, at the start of the file's. */
    size_t name_length;
    vat_role role; /* VAT_ROLES for an image or a JSON file with no known ending. */
    int rank;      /* Lower is better. */
    bool is_openvat;
    struct found_file *next;
} found_file;

typedef struct search {
    vxp_arena *arena;
    found_file *files;
    int depth;
    bool has_failed;
} search;

static int rank_extension(const char *path, vat_role role) {
    const char *const *extensions = role == VAT_MESH      ? mesh_extensions
                                    : role == VAT_SIDECAR ? sidecar_extensions
                                                          : image_extensions;
    for (int i = 0; extensions[i] != NULL; i++) {
        if (vxp_ends_with(path, extensions[i])) {
            return i;
        }
    }
    return -1;
}

static found_file classify(const char *path) {
    const char *name = vxp_path_name(path), *dot = strrchr(name, '.');
    const size_t stem = dot != NULL ? (size_t)(dot - name) : strlen(name);
    for (size_t i = 0; i < IO_COUNT_OF(endings); i++) {
        const size_t length = strlen(endings[i].word), start = stem - length;
        const int rank = rank_extension(name, endings[i].role);
        if (rank >= 0 && length <= stem && vxp_start_alike(name + start, endings[i].word, length) &&
            (start == 0 || strchr("_-. ", name[start - 1]) != NULL)) {
            const bool is_openvat = strcmp(endings[i].word, "vat") == 0 || strcmp(endings[i].word, "remap_info") == 0;
            return (found_file){path, name, start - (start > 0), endings[i].role, rank, is_openvat, NULL};
        }
    }
    const int rank = rank_extension(name, VAT_MESH);
    return (found_file){path, name, stem, rank >= 0 ? VAT_MESH : VAT_ROLES, rank, true, NULL};
}

static void collect(void *user, const char *path) {
    search *state = user;
    if (vxp_is_folder(path) && state->depth < 2) {
        state->depth++;
        vxp_list_folder(path, collect, state);
        state->depth--;
    } else if (classify(path).role != VAT_ROLES && vxp_is_file(path)) {
        const char *copy = vxp_arena_print(state->arena, "%s", path);
        found_file *file = vxp_arena_allocate(state->arena, 1, sizeof *file);
        state->has_failed |= copy == NULL || file == NULL;
        if (!state->has_failed) {
            *file = classify(copy);
            file->next = state->files;
            state->files = file;
        }
    }
}

/* The export's own folder: the file's, or the one above if that is one of an exporter's subfolders. */
static vxp_path find_root(const char *file) {
    static const char *const subfolders[] = {"data", "geo", "tex", "materials", "meshes", "textures"};
    vxp_path folder = vxp_path_folder(file);
    vxp_path resolved;
    const bool exists = vxp_resolve_path(folder.text, &resolved);
    for (size_t i = 0; exists && i < IO_COUNT_OF(subfolders); i++) {
        if (vxp_are_alike(vxp_path_name(resolved.text), subfolders[i])) {
            folder = vxp_path_folder(resolved.text);
        }
    }
    return folder;
}

static bool share_a_name(const found_file *a, const found_file *b) {
    return a->name_length == b->name_length && vxp_start_alike(a->name, b->name, a->name_length);
}

/* Whether two files can be of one export, and not of two with the same name in sibling folders. */
static bool share_a_root(const found_file *a, const found_file *b) {
    vxp_path first, second;
    return vxp_resolve_path(find_root(a->path).text, &first) && vxp_resolve_path(find_root(b->path).text, &second) &&
           strcmp(first.text, second.text) == 0;
}

/* Some file with that role, and in `other` one of another export, if there is any. */
static const found_file *find_any(const found_file *files, vat_role role, const found_file **other) {
    const found_file *first = NULL;
    *other = NULL;
    for (const found_file *file = files; file != NULL && *other == NULL; file = file->next) {
        if (file->role == role && first == NULL) {
            first = file;
        } else if (file->role == role &&
                   (role == VAT_SIDECAR || !share_a_name(file, first) || !share_a_root(file, first))) {
            *other = file;
        }
    }
    return first;
}

static vxp_result choose_lead(const found_file *files, found_file *lead, vxp_error *error) {
    const found_file *other = NULL, *first = find_any(files, VAT_SIDECAR, &other);
    first = first != NULL ? first : find_any(files, VAT_POSITIONS, &other);
    VAT_NEED(error, first != NULL, "position_path", "--position-texture", "holds no %s",
             "sidecar (NAME_data.json, NAME-remap_info.json) and no position texture (NAME_pos, NAME_vat)");
    IO_REQUIRE(error, other == NULL, "holds several exports, such as %s and %s; name one of those files", other->name,
               first->name);
    *lead = *first;
    return VXP_OK;
}

static const char *find_fellow(const found_file *files, const found_file *lead, vat_role role) {
    const found_file *best = NULL, *other = NULL;
    int best_rank = 0;
    for (const found_file *file = files; file != NULL; file = file->next) {
        if (file->role == role && share_a_name(file, lead)) {
            const int rank = file->rank + 16 * (file->is_openvat != lead->is_openvat) + 32 * !share_a_root(file, lead);
            best = best == NULL || rank < best_rank ? file : best;
            best_rank = best == file ? rank : best_rank;
        }
    }
    /* Where there is only one export, its main files may have any names. */
    if (best == NULL && (role == VAT_MESH || role == VAT_POSITIONS)) {
        const found_file *other_sidecar = NULL;
        find_any(files, VAT_SIDECAR, &other_sidecar);
        find_any(files, VAT_POSITIONS, &other);
        best = other == NULL && other_sidecar == NULL ? find_any(files, role, &other) : NULL;
    }
    /* Only a mesh or positions are taken from another export's folder. */
    const bool is_near = best_rank < 32 || role == VAT_MESH || role == VAT_POSITIONS;
    return best != NULL && other == NULL && is_near ? best->path : NULL;
}

static const char *given_path(const vxp_vat_file_desc *settings, vat_role role) {
    const char *const paths[VAT_ROLES] = {[VAT_MESH] = settings->mesh_path,
                                          [VAT_POSITIONS] = settings->position_path,
                                          [VAT_NORMALS] = settings->normal_path,
                                          [VAT_ROTATIONS] = settings->rotation_path};
    return paths[role];
}

vxp_result vxp_export_find_files(vat_export *export, const char *path, vxp_error *error) {
    const bool is_folder = vxp_is_folder(path);
    IO_CHECK(error, is_folder || vxp_is_file(path), VXP_ERROR_FILE, "is not a file or a folder; check the path");
    search state = {.arena = &export->scratch};
    vxp_list_folder(is_folder ? path : find_root(path).text, collect, &state);
    IO_CHECK(error, !state.has_failed, VXP_ERROR_MEMORY, "out of memory");
    found_file lead;
    if (is_folder && export->settings.position_path == NULL) {
        IO_TRY(choose_lead(state.files, &lead, error));
    } else {
        lead = classify(is_folder ? export->settings.position_path : path);
        lead.role = lead.role != VAT_ROLES              ? lead.role
                    : vxp_ends_with(lead.path, ".json") ? VAT_SIDECAR
                                                        : VAT_POSITIONS;
    }
    for (int role = 0; role < VAT_ROLES; role++) {
        const char *given = given_path(&export->settings, (vat_role)role);
        export->paths[role] = given != NULL            ? given
                              : role == (int)lead.role ? lead.path
                                                       : find_fellow(state.files, &lead, (vat_role)role);
        /* Textures go by the position texture's name, where that is not the mesh's. */
        if (export->paths[role] == NULL && role < VAT_IMAGE_ROLES && export->paths[VAT_POSITIONS] != NULL) {
            const found_file positions = classify(export->paths[VAT_POSITIONS]);
            export->paths[role] = find_fellow(state.files, &positions, (vat_role)role);
        }
    }
    return VXP_OK;
}
