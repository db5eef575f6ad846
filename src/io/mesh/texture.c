#include "io/mesh/texture.h"

#include "io/image.h"

#include <stdlib.h>
#include <string.h>

static bool has_transparency(const vxp_image *image) {
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height; i++) {
        if (image->pixels[4 * i + 3] < 255) {
            return true;
        }
    }
    return false;
}

/* Moves the pixels into the arena, also releasing them on failure. */
static vxp_result keep_pixels(vxp_arena *arena, vxp_image *image, vxp_error *error) {
    const size_t bytes = (size_t)image->width * (size_t)image->height * 4;
    uint8_t *kept = vxp_arena_copy(arena, image->pixels, bytes);
    free(image->pixels);
    image->pixels = kept;
    IO_REQUIRE_MEMORY(error, kept);
    return VXP_OK;
}

vxp_result vxp_material_load_image(vxp_arena *arena, const char *path, vxp_mesh_material *material, vxp_error *error) {
    vxp_image image;
    IO_TRY(vxp_image_decode_file(path, &image, error));
    IO_TRY(keep_pixels(arena, &image, error));
    material->pixels = image.pixels;
    material->width = image.width;
    material->height = image.height;
    material->alpha_cutoff = has_transparency(&image) ? IO_CAUTIOUS_CUTOFF : 0.0f;
    return VXP_OK;
}

static bool is_same_image(const model_image *a, const model_image *b) {
    return a->name == NULL || b->name == NULL ? a->name == b->name : strcmp(a->name, b->name) == 0;
}

/* Leaves the image empty, with a warning, if it cannot be had. */
static vxp_result load_image(vxp_import *import, vxp_arena *arena, const model_image *source, vxp_image *image,
                             vxp_error *error) {
    if (source->name == NULL) {
        return VXP_OK;
    }
    vxp_error cause = {"is missing; put it beside the mesh"};
    vxp_result result = VXP_ERROR_FILE;
    vxp_path path;
    if (source->embedded.data != NULL) {
        result = vxp_image_decode(source->embedded, image, &cause);
    } else if (vxp_find_reference(import->folder.text, source->name, &path)) {
        result = vxp_image_decode_file(path.text, image, &cause);
    }
    IO_CHECK(error, result != VXP_ERROR_MEMORY, result, "out of memory");
    if (result != VXP_OK) {
        vxp_warn_once(import->kept, import->warnings, "the texture \"%s\": %s", source->name, cause.message);
        return VXP_OK;
    }
    return keep_pixels(arena, image, error);
}

/* An opacity image means its alpha if it has any, and else its brightness. */
static void copy_opacity(const vxp_image *opacity, vxp_image *image) {
    const size_t channel = has_transparency(opacity) ? 3 : 0;
    for (int64_t y = 0; y < image->height; y++) {
        const uint8_t *row = &opacity->pixels[y * opacity->height / image->height * opacity->width * 4];
        for (int64_t x = 0; x < image->width; x++) {
            image->pixels[(y * image->width + x) * 4 + 3] =
                row[(size_t)(x * opacity->width / image->width * 4) + channel];
        }
    }
}

static vxp_result load_entry(vxp_import *import, vxp_texture_entry *entry, vxp_error *error) {
    vxp_image opacity = {0};
    const model_material *material = entry->material;
    IO_TRY(load_image(import, import->kept, &material->color, &entry->image, error));
    if (!is_same_image(&material->color, &material->opacity)) {
        IO_TRY(load_image(import, &import->scratch, &material->opacity, &opacity, error));
    }
    if (opacity.pixels != NULL && entry->image.pixels == NULL) {
        const size_t bytes = (size_t)opacity.width * (size_t)opacity.height * 4;
        entry->image = (vxp_image){opacity.width, opacity.height, vxp_arena_allocate(import->kept, bytes, 1)};
        IO_REQUIRE_MEMORY(error, entry->image.pixels);
        memset(entry->image.pixels, 255, bytes);
    }
    if (opacity.pixels != NULL) {
        copy_opacity(&opacity, &entry->image);
    }
    entry->has_transparency = entry->image.pixels != NULL && has_transparency(&entry->image);
    return VXP_OK;
}

vxp_result vxp_import_get_texture(vxp_import *import, vxp_texture_cache *cache, const model_material *material,
                                  const vxp_texture_entry **entry, vxp_error *error) {
    for (*entry = cache->first; *entry != NULL; *entry = (*entry)->next) {
        if (is_same_image(&(*entry)->material->color, &material->color) &&
            is_same_image(&(*entry)->material->opacity, &material->opacity)) {
            return VXP_OK;
        }
    }
    vxp_texture_entry *added = vxp_arena_allocate(&import->scratch, 1, sizeof *added);
    IO_REQUIRE_MEMORY(error, added);
    *added = (vxp_texture_entry){.material = material, .next = cache->first};
    IO_TRY(load_entry(import, added, error));
    cache->texels += (size_t)added->image.width * (size_t)added->image.height;
    IO_CHECK(error, cache->texels <= VXP_MAX_MESH_TEXELS, VXP_ERROR_LIMIT,
             "its textures exceed VXP_MAX_MESH_TEXELS (%u); scale them down", VXP_MAX_MESH_TEXELS);
    *entry = cache->first = added;
    return VXP_OK;
}
