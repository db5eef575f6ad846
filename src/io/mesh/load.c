#include "io/mesh/import.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A mesh that floats cannot divide into this many steps is visibly coarse when it is voxelized. */
#define FEWEST_FLOAT_STEPS 2048.0f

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

static vxp_result read_scene(vxp_import *import, vxp_error *error) {
    IO_TRY(vxp_read_whole_file(&import->scratch, import->path, &import->file, error));
    const vxp_file_format *format = vxp_identify_format(import->file, import->path);
    IO_CHECK(error, import->file.size > 0 && format != NULL && format->kind == VXP_FILE_MESH, VXP_ERROR_FORMAT,
             "is %s; use glTF, GLB, OBJ, FBX, PLY or STL", import->file.size == 0 ? "empty" : "not a mesh file");
    import->folder = vxp_path_folder(import->path);
    if (strcmp(format->extension, "gltf") == 0 || strcmp(format->extension, "glb") == 0) {
        bool is_version_1 = false;
        import->scene.has_linear_colors = true;
        IO_TRY(vxp_import_read_gltf(import, &is_version_1, error));
        if (!is_version_1) {
            return VXP_OK;
        }
    }
    return vxp_import_read_with_assimp(import, format->extension, error);
}

static int compare_materials(const void *first, const void *second) {
    const model_part *a = first, *b = second;
    const int64_t difference = (int64_t)a->primitive->material - b->primitive->material;
    return difference != 0 ? (difference > 0) - (difference < 0) : (a->order > b->order) - (a->order < b->order);
}

static vxp_result list_clips(vxp_import *import, vxp_error *error) {
    import->clips = vxp_arena_allocate(import->kept, import->scene.clip_count, sizeof *import->clips);
    IO_REQUIRE_MEMORY(error, import->clips);
    for (uint32_t i = 0; i < import->scene.clip_count; i++) {
        const model_clip *clip = &import->scene.clips[i];
        const char *name = clip->name[0] != '\0' ? vxp_arena_print(import->kept, "%s", clip->name)
                                                 : vxp_arena_print(import->kept, "%u", i);
        IO_REQUIRE_MEMORY(error, name);
        import->clips[i] = (vxp_file_clip){name, clip->seconds};
    }
    return VXP_OK;
}

vxp_result vxp_import_scene(vxp_import *import, vxp_error *error) {
    model_scene *scene = &import->scene;
    import->desc = vxp_mesh_desc_default();
    import->named_index_set = -1;
    IO_TRY(read_scene(import, error));
    IO_CHECK(error, scene->part_count > 0, VXP_ERROR_FORMAT, "has no triangles; export faces, not points or lines");
    if (!import->keeps_order) {
        qsort(scene->parts, scene->part_count, sizeof *scene->parts, compare_materials);
    }
    IO_TRY(list_clips(import, error));
    IO_TRY(vxp_import_make_materials(import, error));
    return vxp_import_flatten(import, error);
}

vxp_result vxp_import_mesh(vxp_import *import, vxp_error *error) {
    const vxp_result result = vxp_import_scene(import, error);
    vxp_arena_free(&import->scratch);
    return result;
}

static void find_bounds(const vxp_file_vertex *vertices, vxp_mesh_file *file) {
    vxp_vec3 low = {INFINITY, INFINITY, INFINITY}, high = {-INFINITY, -INFINITY, -INFINITY};
    for (uint32_t i = 0; i < file->desc.vertex_count; i++) {
        const float *point = vertices[i].position;
        low = (vxp_vec3){fminf(low.x, point[0]), fminf(low.y, point[1]), fminf(low.z, point[2])};
        high = (vxp_vec3){fmaxf(high.x, point[0]), fmaxf(high.y, point[1]), fmaxf(high.z, point[2])};
    }
    file->bounds_min = low;
    file->bounds_max = high;
}

/* Survey and CAD data often lies millions of units from the origin. */
static void check_precision(vxp_import *import, const vxp_mesh_file *file) {
    const vxp_vec3 low = file->bounds_min, high = file->bounds_max;
    const float size = fmaxf(high.x - low.x, fmaxf(high.y - low.y, high.z - low.z));
    const float distance = fmaxf(fabsf(low.x), fmaxf(fabsf(low.y), fabsf(low.z)));
    const float step = nextafterf(distance, FLT_MAX) - distance;
    if (size < FEWEST_FLOAT_STEPS * step) {
        vxp_warn_once(import->kept, import->warnings,
                      "%s lies %g units from the origin, where floats have a precision of only %g, so its shape is "
                      "rounded; move it to the origin before exporting",
                      vxp_path_name(import->path), distance, step);
    }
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
    loaded.desc = import.desc;
    find_bounds(import.vertices, &loaded);
    check_precision(&import, &loaded);
    loaded.clips = import.clips;
    loaded.clip_count = import.scene.clip_count;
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

static void turn_y_up(float vector[3]) {
    const float y = vector[1];
    vector[1] = vector[2];
    vector[2] = 0.0f - y; /* Negation would turn 0 into -0. */
}

vxp_result vxp_mesh_file_convert_z_up(vxp_mesh_file *file, vxp_error *error) {
    IO_REQUIRE(error, file != NULL && file->storage != NULL, "file must come from vxp_mesh_file_load()");
    /* The stream is read-only for the caller, and the file owns its memory. */
    vxp_file_vertex *vertices;
    memcpy(&vertices, &file->desc.positions.data, sizeof file->desc.positions.data);
    for (uint32_t i = 0; i < file->desc.vertex_count; i++) {
        turn_y_up(vertices[i].position);
        turn_y_up(vertices[i].normal);
    }
    find_bounds(vertices, file);
    return VXP_OK;
}

void vxp_mesh_file_free(vxp_mesh_file *file) {
    if (file != NULL) {
        vxp_arena_free(&(vxp_arena){file->storage});
        *file = (vxp_mesh_file){0};
    }
}
