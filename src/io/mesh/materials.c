/* Gives each run of parts that look alike a vxp_mesh_material, with its texture decoded. */
#include "io/mesh/texture.h"

#include <math.h>
#include <string.h>

/* A vertex colour this bright is white that was rounded to 8 bits or a few decimals. */
#define WHITE 0.995f

typedef struct part_look {
    uint32_t material;
    bool has_uvs, ignores_factor;
} part_look;

float vxp_srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : fminf(powf((value + 0.055f) / 1.055f, 2.4f), 1.0f);
}

/* A new layer of vertex colours is white, and exporters write it whether or not the artist painted it. */
static bool is_painted(const model_primitive *primitive) {
    for (size_t i = 0; i < (size_t)4 * primitive->vertex_count; i++) {
        if (i % 4 != 3 && primitive->colors[i] < WHITE) {
            return true;
        }
    }
    return false;
}

static part_look find_look(const model_scene *scene, const model_primitive *primitive) {
    const model_material *material = &scene->materials[primitive->material];
    const bool yields_to_colors =
        primitive->colors != NULL &&
        (material->yields_to_any_colors || (material->yields_to_painted_colors && is_painted(primitive)));
    const bool has_uvs = primitive->uv_sets[0] != NULL;
    return (part_look){primitive->material, has_uvs, yields_to_colors};
}

static vxp_result make_material(vxp_import *import, vxp_texture_cache *cache, part_look look,
                                vxp_mesh_material *material, vxp_error *error) {
    const model_material *source = &import->scene.materials[look.material];
    const vxp_texture_entry *texture = NULL;
    IO_TRY(vxp_import_get_texture(import, cache, source, &texture, error));
    const bool is_textured = texture->image.pixels != NULL && look.has_uvs;
    if (is_textured) {
        material->pixels = texture->image.pixels;
        material->width = texture->image.width;
        material->height = texture->image.height;
        material->wrap_u = source->wrap_u;
        material->wrap_v = source->wrap_v;
    } else if (texture->image.pixels != NULL) {
        vxp_warn_once(import->kept, import->warnings, "the texture \"%s\" is on a mesh with no UVs",
                      source->color.name != NULL ? source->color.name : source->opacity.name);
    }
    /* Without its texture, a coloured factor is the best that is left. A grey one, or black, is only a placeholder. */
    const bool is_grey = source->factor[0] == source->factor[1] && source->factor[1] == source->factor[2];
    const bool has_color_texture = source->color.name != NULL && (is_textured || is_grey);
    if (!look.ignores_factor && !(source->yields_to_texture && has_color_texture)) {
        for (int i = 0; i < 4; i++) {
            material->factor[i] = fminf(fmaxf(source->factor[i], 0.0f), 1.0f);
        }
    }
    if (!source->cuts_only_by_texture || (is_textured && texture->has_transparency)) {
        material->alpha_cutoff = fminf(fmaxf(source->alpha_cutoff, 0.0f), 1.0f);
    }
    return VXP_OK;
}

vxp_result vxp_import_make_materials(vxp_import *import, vxp_error *error) {
    const model_scene *scene = &import->scene;
    import->materials = vxp_arena_allocate(import->kept, scene->part_count, sizeof *import->materials);
    IO_REQUIRE_MEMORY(error, import->materials);
    import->desc.materials = import->materials;
    vxp_texture_cache cache = {0};
    uint32_t first_triangle = 0;
    part_look last = {0};
    for (uint32_t i = 0; i < scene->part_count; i++) {
        const part_look look = find_look(scene, scene->parts[i].primitive);
        if (i == 0 || look.material != last.material || look.has_uvs != last.has_uvs ||
            look.ignores_factor != last.ignores_factor) {
            IO_CHECK(error, import->desc.material_count < VXP_MAX_MESH_MATERIALS, VXP_ERROR_LIMIT,
                     "has more materials than VXP_MAX_MESH_MATERIALS (%u); merge some", VXP_MAX_MESH_MATERIALS);
            vxp_mesh_material *material = &import->materials[import->desc.material_count++];
            *material = vxp_mesh_material_default();
            material->first_triangle = first_triangle;
            IO_TRY(make_material(import, &cache, look, material, error));
        }
        last = look;
        first_triangle += scene->parts[i].primitive->triangle_count;
    }
    return VXP_OK;
}
