#include "io/vat/export.h"

#include <string.h>

vxp_vat_file_desc vxp_vat_file_desc_default(void) {
    return (vxp_vat_file_desc){.cookie = IO_COOKIE,
                               .uv_set = VXP_INFER,
                               .frame_count = VXP_INFER,
                               .frame_rate = VXP_INFER,
                               .units = VXP_INFER,
                               .mesh_units = VXP_INFER,
                               .baked_frame = VXP_INFER};
}

static vxp_result check_desc(const vxp_vat_file_desc *desc, vxp_error *error) {
    const bool has_box = desc->has_bounds, has_pivots = desc->has_pivot_bounds;
    const vxp_vec3 low = has_box ? desc->bounds_min : (vxp_vec3){0}, high = has_box ? desc->bounds_max : (vxp_vec3){0};
    const vxp_range pivots = has_pivots ? desc->pivot_bounds : (vxp_range){0};
    const struct {
        const char *name;
        double value, min, max;
        bool may_be_inferred;
    } checks[] = {{"layout", desc->layout, 0, VXP_VAT_LAYOUT_GODOT, false},
                  {"mode", desc->mode, 0, VXP_VAT_MODE_FLUID, false},
                  {"axes", desc->axes, 0, VXP_VAT_AXES_RIGHT_Z_UP, false},
                  {"positions", desc->positions, 0, VXP_VAT_POSITIONS_ABSOLUTE, false},
                  {"values", desc->values, 0, VXP_VAT_VALUES_REMAPPED, false},
                  {"normals", desc->normals, 0, VXP_VAT_NORMALS_COMPUTED, false},
                  {"index", desc->index, 0, VXP_VAT_INDEX_UV_NORMALIZED, false},
                  {"uv_set", desc->uv_set, 0, IO_UV_SETS - 1, true},
                  {"frame_count", desc->frame_count, 1, VXP_MAX_VAT_FRAMES, true},
                  {"baked_frame", desc->baked_frame, 0, VXP_MAX_VAT_FRAMES - 1, true},
                  {"frame_rate", desc->frame_rate, IO_MIN_FRAME_RATE, IO_MAX_FRAME_RATE, true},
                  {"units", desc->units, 1e-6, 1e6, true},
                  {"mesh_units", desc->mesh_units, 1e-6, 1e6, true},
                  {"bounds_max.x", high.x, -1e9, 1e9, false},
                  {"bounds_min.x", low.x, -1e9, high.x, false},
                  {"bounds_max.y", high.y, -1e9, 1e9, false},
                  {"bounds_min.y", low.y, -1e9, high.y, false},
                  {"bounds_max.z", high.z, -1e9, 1e9, false},
                  {"bounds_min.z", low.z, -1e9, high.z, false},
                  {"pivot_bounds.max", pivots.max, -1e9, 1e9, false},
                  {"pivot_bounds.min", pivots.min, -1e9, pivots.max, false}};
    for (size_t i = 0; i < IO_COUNT_OF(checks); i++) {
        const double value = checks[i].value;
        IO_REQUIRE(error,
                   (value >= checks[i].min && value <= checks[i].max) ||
                       (checks[i].may_be_inferred && value == VXP_INFER),
                   "desc.%s is %g; it must be from %g to %g", checks[i].name, value, checks[i].min, checks[i].max);
    }
    return VXP_OK;
}

static vxp_result read_role(vat_export *export, vxp_arena *arena, vat_role role, vxp_error *error) {
    vxp_bytes file;
    IO_TRY(vxp_read_whole_file(arena, export->paths[role], &file, error));
    if (role == VAT_SIDECAR) {
        return vxp_sidecar_parse(export->kept, file.data, file.size, &export->sidecar, error);
    }
    IO_CHECK(error, !vxp_image_is_jpeg(file), VXP_ERROR_FORMAT,
             "JPEG is lossy and ruins a VAT; export EXR, PNG or TGA");
    vxp_float_image *image = &export->images[role];
    IO_TRY(vxp_image_decode_floats(&export->scratch, file, image, error));
    for (size_t i = 0; image->is_float && i < (size_t)image->width * (size_t)image->height * 4; i++) {
        IO_CHECK(error, fabsf(image->texels[i]) <= 1.0e9f, VXP_ERROR_FORMAT, "texel (%zu, %zu) is %g; export it again",
                 i / 4 % (size_t)image->width, i / 4 / (size_t)image->width, image->texels[i]);
    }
    return VXP_OK;
}

static vxp_result read_file(vat_export *export, vat_role role, vxp_error *error) {
    if (export->paths[role] == NULL) {
        return VXP_OK;
    }
    vxp_arena arena = {0};
    const vxp_result result = read_role(export, &arena, role, error);
    vxp_arena_free(&arena);
    return vxp_io_blame(error, vxp_path_name(export->paths[role]), result);
}

vxp_result vxp_export_read_mesh(vat_export *export, bool keeps_order, vxp_error *error) {
    export->mesh = (vxp_import){.path = export->paths[VAT_MESH],
                                .kept = export->kept,
                                .warnings = export->warnings,
                                .keeps_data = true,
                                .keeps_order = keeps_order};
    return vxp_io_blame(error, vxp_path_name(export->mesh.path), vxp_import_mesh(&export->mesh, error));
}

static vxp_result read_files(vat_export *export, vxp_error *error) {
    IO_TRY(read_file(export, VAT_SIDECAR, error));
    VAT_NEED(error, export->paths[VAT_POSITIONS] != NULL, "position_path", "--position-texture", "its %s was not found",
             "position texture (NAME_pos or NAME_vat)");
    VAT_NEED(error, export->paths[VAT_MESH] != NULL, "mesh_path", "--mesh", "its %s was not found",
             "mesh (NAME_mesh or NAME)");
    for (int role = 0; role < VAT_IMAGE_ROLES; role++) {
        vxp_error cause;
        if (role != VAT_COLORS) {
            IO_TRY(read_file(export, (vat_role)role, error));
        } else if (read_file(export, VAT_COLORS, &cause) != VXP_OK) {
            export->images[VAT_COLORS] = (vxp_float_image){0};
            vxp_warn_once(export->kept, export->warnings, "%s", cause.message);
        }
    }
    return vxp_export_read_mesh(export, false, error);
}

static bool is_sane_rate(double rate) {
    return rate >= IO_MIN_FRAME_RATE && rate <= IO_MAX_FRAME_RATE;
}

static vxp_result settle_time(vat_export *export, vxp_error *error) {
    vxp_vat_data *data = &export->asset->data;
    const vxp_sidecar *sidecar = &export->sidecar;
    const double rates[] = {export->settings.frame_rate, sidecar->frame_rate,
                            sidecar->loops_a_second * data->frame_count,
                            sidecar->clip_count > 0 ? sidecar->clips[0].frame_rate : NAN};
    size_t source = 0;
    while (source < IO_COUNT_OF(rates) && !is_sane_rate(rates[source])) {
        source++;
    }
    if (source < IO_COUNT_OF(rates)) {
        data->frame_rate = (float)rates[source];
    } else {
        data->frame_rate = export->settings.layout == VXP_VAT_LAYOUT_OPENVAT ? 24.0f : 30.0f;
        vxp_warn_once(export->kept, export->warnings,
                      "%s comes with no frame rate, so it plays at %g frames per second",
                      vxp_path_name(export->paths[VAT_POSITIONS]), data->frame_rate);
    }
    for (vxp_vat_clip *clip = sidecar->clips; clip != NULL && clip < sidecar->clips + sidecar->clip_count; clip++) {
        IO_CHECK(error, clip->first_frame + clip->frame_count <= data->frame_count, VXP_ERROR_FORMAT,
                 "the clip \"%.80s\" ends at frame %u, and there are %u; fix the sidecar", clip->name,
                 clip->first_frame + clip->frame_count, data->frame_count);
        clip->frame_rate = source == 0 || !is_sane_rate(clip->frame_rate) ? data->frame_rate : clip->frame_rate;
    }
    data->clips = sidecar->clips;
    data->clip_count = sidecar->clip_count;
    return VXP_OK;
}

/* A mesh without colours of its own takes those of the colour texture's first frame. */
static void finish_mesh(vat_export *export) {
    const vxp_float_image *colors = &export->images[VAT_COLORS], *positions = &export->images[VAT_POSITIONS];
    vxp_import *mesh = &export->mesh;
    const bool is_fluid = export->settings.mode == VXP_VAT_MODE_FLUID;
    const bool holds_pivots =
        export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_2 && export->settings.mode == VXP_VAT_MODE_RIGID;
    const bool has_own = mesh->has_colors && !holds_pivots;
    const bool takes_texture =
        !has_own && !is_fluid && colors->width == positions->width && colors->height == positions->height;
    for (uint32_t i = 0; i < mesh->desc.vertex_count; i++) {
        float *color = mesh->vertices[i].color;
        if (takes_texture) {
            memcpy(color, &colors->texels[vxp_export_key(export, 0, export->asset->data.tracks[i])], 3 * sizeof *color);
            color[3] = 1.0f;
        }
        for (int c = 0; c < 4; c++) {
            color[c] = fminf(fmaxf(color[c], 0.0f), 1.0f);
        }
    }
    export->asset->mesh = mesh->desc;
    export->asset->mesh.colors = has_own || takes_texture
                                     ? (vxp_stream){.data = mesh->vertices->color, .stride = sizeof *mesh->vertices}
                                     : (vxp_stream){0};
    if (export->settings.uv_set == 0) {
        export->asset->mesh.uvs = (vxp_stream){0};
        for (uint32_t i = 0; i < mesh->desc.material_count; i++) {
            mesh->materials[i].pixels = NULL;
        }
    }
}

static vxp_result run_stages(vat_export *export, const char *path, vxp_error *error) {
    IO_TRY(vxp_export_find_files(export, path, error));
    IO_TRY(read_files(export, error));
    IO_TRY(vxp_export_settle_layout(export, error));
    IO_TRY(vxp_export_find_tracks(export, error));
    IO_TRY(vxp_export_settle_meaning(export, error));
    IO_TRY(settle_time(export, error));
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        glm_vec3_scale(export->mesh.vertices[i].position, export->settings.mesh_units,
                       export->mesh.vertices[i].position);
    }
    IO_TRY(export->settings.mode == VXP_VAT_MODE_RIGID ? vxp_export_decode_rigid(export, error)
                                                       : vxp_export_decode_soft(export, error));
    finish_mesh(export);
    return VXP_OK;
}

vxp_result vxp_vat_file_load(const char *path, const vxp_vat_file_desc *desc, vxp_vat_file *file, vxp_error *error) {
    IO_REQUIRE_POINTER(error, path);
    IO_REQUIRE_DESC(error, desc, vxp_vat_file_desc);
    IO_REQUIRE_POINTER(error, file);
    IO_TRY(check_desc(desc, error));
    vxp_arena kept = {0};
    vxp_vat_file loaded = {.asset.data = vxp_vat_data_default()};
    vat_export export = {.settings = *desc,
                         .kept = &kept,
                         .warnings = &loaded.warnings,
                         .asset = &loaded.asset,
                         .sidecar = vxp_sidecar_empty(),
                         .used = {1.0, 1.0},
                         .max_scale = 1.0};
    const vxp_result result = run_stages(&export, path, error);
    vxp_arena_free(&export.scratch);
    if (result != VXP_OK) {
        vxp_arena_free(&kept);
        return vxp_io_blame(error, path, result);
    }
    loaded.layout = export.settings.layout;
    loaded.storage = kept.blocks;
    *file = loaded;
    return VXP_OK;
}

void vxp_vat_file_free(vxp_vat_file *file) {
    if (file != NULL) {
        vxp_arena_free(&(vxp_arena){file->storage});
        *file = (vxp_vat_file){0};
    }
}
