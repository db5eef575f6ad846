#include "io/mesh/import.h"

#include <assimp/cimport.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void vxp_warn_once(vxp_arena *arena, vxp_warnings *warnings, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    for (uint32_t i = 0; i < warnings->count; i++) {
        if (strcmp(warnings->lines[i], text) == 0) {
            return;
        }
    }
    if (warnings->count < IO_COUNT_OF(warnings->lines)) {
        const char *line = vxp_arena_print(arena, "%s", text);
        warnings->lines[warnings->count++] = line != NULL ? line : "a warning was lost: out of memory";
    }
}

static bool starts_with(vxp_bytes file, const char *text) {
    return strncmp((const char *)file.data, text, strlen(text)) == 0;
}

static vxp_result run_stages(vxp_import *import, vxp_error *error) {
    IO_TRY(vxp_read_whole_file(&import->scratch, import->path, &import->file, error));
    vxp_file_kind kind;
    IO_CHECK(error, vxp_file_get_kind(import->path, &kind, NULL) == VXP_OK && kind == VXP_FILE_MESH, VXP_ERROR_FORMAT,
             "is %s; use glTF, GLB, OBJ, FBX, PLY or STL", import->file.size == 0 ? "empty" : "not a mesh file");
    import->folder = vxp_path_folder(import->path);
    import->is_gltf = starts_with(import->file, "glTF") || vxp_ends_with(import->path, ".gltf");
    import->is_obj = !import->is_gltf && vxp_ends_with(import->path, ".obj");
    if (import->is_gltf) {
        IO_TRY(vxp_import_check_gltf(import, error));
    } else if (import->is_obj) {
        IO_TRY(vxp_import_prepare_obj(import, error));
    } else if (vxp_ends_with(import->path, ".ply")) {
        IO_TRY(vxp_import_check_ply(import, error));
    }
    IO_TRY(vxp_import_read_scene(import, error));
    IO_TRY(vxp_import_list_parts(import, error));
    IO_TRY(vxp_import_read_materials(import, error));
    return vxp_import_flatten(import, error);
}

vxp_result vxp_import_mesh(vxp_import *import, vxp_error *error) {
    import->desc = vxp_mesh_desc_default();
    const vxp_result result = run_stages(import, error);
    aiReleaseImport(import->scene);
    vxp_arena_free(&import->scratch);
    return result;
}

static void find_bounds(const vxp_import *import, vxp_mesh_file *file) {
    vxp_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < import->desc.vertex_count; i++) {
        const float *point = import->vertices[i].position;
        low = (vxp_vec3){fminf(low.x, point[0]), fminf(low.y, point[1]), fminf(low.z, point[2])};
        high = (vxp_vec3){fmaxf(high.x, point[0]), fmaxf(high.y, point[1]), fmaxf(high.z, point[2])};
    }
    file->bounds_min = low;
    file->bounds_max = high;
}

vxp_result vxp_mesh_file_load(const char *path, vxp_mesh_file *file, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_POINTER(error, file);
    vxp_arena kept = {0};
    vxp_mesh_file loaded = {0};
    vxp_import import = {.path = path, .kept = &kept, .warnings = &loaded.warnings};
    const vxp_result result = vxp_import_mesh(&import, error);
    if (result != VXP_OK) {
        vxp_arena_free(&kept);
        return vxp_io_blame(error, path, result);
    }
    find_bounds(&import, &loaded);
    loaded.desc = import.desc;
    loaded.storage = kept.blocks;
    *file = loaded;
    return VXP_OK;
}

static vxp_result replace_materials(vxp_arena *arena, vxp_mesh_desc *desc, const char *path, vxp_error *error) {
    vxp_mesh_material *material = vxp_arena_allocate(arena, 1, sizeof *material);
    IO_REQUIRE_MEMORY(error, material);
    *material = vxp_mesh_material_default();
    IO_TRY(vxp_material_load_image(arena, path, material, error));
    desc->materials = material;
    desc->material_count = 1;
    return VXP_OK;
}

vxp_result vxp_mesh_file_set_texture(vxp_mesh_file *file, const char *image_path, vxp_error *error) {
    IO_REQUIRE(error, file != NULL && file->storage != NULL, "file must come from vxp_mesh_file_load()");
    IO_REQUIRE_POINTER(error, image_path);
    IO_REQUIRE(error, file->desc.uvs.data != NULL, "the mesh has no UVs to show %s with; unwrap it", image_path);
    vxp_arena arena = {file->storage};
    const vxp_result result = replace_materials(&arena, &file->desc, image_path, error);
    file->storage = arena.blocks;
    return vxp_io_blame(error, image_path, result);
}

void vxp_mesh_file_free(vxp_mesh_file *file) {
    if (file != NULL) {
        vxp_arena_free(&(vxp_arena){file->storage});
        *file = (vxp_mesh_file){0};
    }
}
