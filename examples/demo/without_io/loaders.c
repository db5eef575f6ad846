/* Takes the place of voxphys::io in a demo that is built without it. Every file is refused with an explanation, so the
 * demo has only its generated scenes. Screenshots still work. */
#include <voxphys/io.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include <SDL.h>

#include <stdio.h>

static vxp_result fail(vxp_error *error, const char *path, const char *cause) {
    if (error != NULL) {
        snprintf(error->message, sizeof error->message, "%.300s: %s", path, cause);
    }
    return VXP_ERROR_FILE;
}

static vxp_result refuse(vxp_error *error, const char *path) {
    return fail(error, path,
                "this demo was built without voxphys::io; install the packages that CMake names, and rebuild");
}

typedef struct png_file {
    SDL_RWops *stream;
    bool is_whole;
} png_file;

static void write_bytes(void *user, void *bytes, int size) {
    png_file *file = user;
    file->is_whole = file->is_whole && SDL_RWwrite(file->stream, bytes, (size_t)size, 1) == 1;
}

vxp_result vxp_image_save_png(const char *path, const vxp_image *image, vxp_error *error) {
    png_file file = {SDL_RWFromFile(path, "wb"), true};
    if (file.stream == NULL) {
        return fail(error, path, "cannot be created; check its folder");
    }
    const bool is_encoded =
        stbi_write_png_to_func(write_bytes, &file, image->width, image->height, 4, image->pixels, 0);
    const bool is_closed = SDL_RWclose(file.stream) == 0;
    return is_encoded && is_closed && file.is_whole ? VXP_OK
                                                    : fail(error, path, "cannot be written; check the free space");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the header fixes the signature. */
vxp_result vxp_file_get_kind(const char *path, vxp_file_kind *kind, vxp_error *error) {
    (void)kind;
    return refuse(error, path);
}

vxp_result vxp_map_load(const char *path, const vxp_map_desc *desc, vxp_map *map, vxp_error *error) {
    (void)desc, (void)map;
    return refuse(error, path);
}

vxp_result vxp_vox_load(const char *path, vxp_voxel_list *list, vxp_error *error) {
    (void)list;
    return refuse(error, path);
}

vxp_result vxp_vox_scene_load(const char *path, vxp_vox_scene *scene, vxp_error *error) {
    (void)scene;
    return refuse(error, path);
}

vxp_result vxp_vox_scene_set_materials(vxp_vox_scene *scene, const uint8_t materials[256], vxp_error *error) {
    (void)scene, (void)materials;
    return refuse(error, "the scene");
}

vxp_result vxp_vox_scene_merge(const vxp_vox_scene *scene, const bool *is_chosen, uint32_t frame, vxp_voxel_list *list,
                               vxp_ivec3 *origin, vxp_error *error) {
    (void)scene, (void)is_chosen, (void)frame, (void)list, (void)origin;
    return refuse(error, "the scene");
}

vxp_result vxp_mesh_file_load(const char *path, vxp_mesh_file *file, vxp_error *error) {
    (void)file;
    return refuse(error, path);
}

vxp_result vxp_mesh_file_convert_z_up(vxp_mesh_file *file, vxp_error *error) {
    (void)file;
    return refuse(error, "the mesh");
}

vxp_result vxp_vat_file_load(const char *path, const vxp_vat_file_desc *desc, vxp_vat_file *file, vxp_error *error) {
    (void)desc, (void)file;
    return refuse(error, path);
}

vxp_result vxp_vat_file_load_clips(const char *path, const vxp_clips_desc *desc, vxp_vat_file *file, vxp_error *error) {
    (void)desc, (void)file;
    return refuse(error, path);
}

/* Nothing is ever loaded, so no desc is read and nothing needs to be freed. */

vxp_map_desc vxp_map_desc_default(void) {
    return (vxp_map_desc){0};
}

vxp_clips_desc vxp_clips_desc_default(void) {
    return (vxp_clips_desc){0};
}

vxp_vat_file_desc vxp_vat_file_desc_default(void) {
    return (vxp_vat_file_desc){0};
}

void vxp_map_free(vxp_map *map) {
    (void)map;
}

void vxp_vox_free(vxp_voxel_list *list) {
    (void)list;
}

void vxp_vox_scene_free(vxp_vox_scene *scene) {
    (void)scene;
}

void vxp_mesh_file_free(vxp_mesh_file *file) {
    (void)file;
}

void vxp_vat_file_free(vxp_vat_file *file) {
    (void)file;
}
