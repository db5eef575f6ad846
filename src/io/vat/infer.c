/* Settles what the caller left open: from the sidecar, or from the files where they leave no doubt. */
#include "io/vat/export.h"

static bool has_image(const vat_export *export, vat_role role) {
    return export->images[role].texels != NULL;
}

static vxp_vat_layout guess_layout(const vat_export *export) {
    if (export->sidecar.layout != VXP_VAT_LAYOUT_INFER) {
        return export->sidecar.layout;
    }
    if (export->settings.index != VXP_VAT_INDEX_INFER) {
        return VXP_VAT_LAYOUT_PLAIN;
    }
    if (has_image(export, VAT_LOOKUP) ||
        (vxp_export_count_markers(export, 1) == 2 && export->mesh.desc.triangle_count > 2)) {
        return VXP_VAT_LAYOUT_HOUDINI_3;
    }
    if (has_image(export, VAT_ROTATIONS) || vxp_ends_with(export->paths[VAT_MESH], "_mesh.fbx")) {
        return VXP_VAT_LAYOUT_HOUDINI_2;
    }
    const char *positions = export->paths[VAT_POSITIONS];
    const bool is_named_so = vxp_ends_with(positions, "_vat.exr") || vxp_ends_with(positions, "_vat.png");
    return is_named_so && export->mesh.uv_set_count > 0 ? VXP_VAT_LAYOUT_OPENVAT : VXP_VAT_LAYOUT_PLAIN;
}

static vxp_result settle_houdini_index(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const bool is_vat_3 = settings->layout == VXP_VAT_LAYOUT_HOUDINI_3;
    settings->mode = settings->mode != VXP_VAT_MODE_INFER ? settings->mode : export->sidecar.mode;
    settings->axes = settings->axes != VXP_VAT_AXES_INFER ? settings->axes : export->sidecar.axes;
    if (settings->mode == VXP_VAT_MODE_INFER && is_vat_3 && has_image(export, VAT_LOOKUP)) {
        settings->mode = VXP_VAT_MODE_FLUID;
    }
    IO_CHECK(error, vxp_export_indexed_image(export)->texels != NULL, VXP_ERROR_FILE,
             "a VAT 3 fluid needs its lookup texture (NAME_lookup); put it beside the position texture");
    if (settings->uv_set == VXP_INFER) {
        const bool may_be_fluid = settings->mode == VXP_VAT_MODE_INFER && !is_vat_3 && export->mesh.uv_set_count == 1;
        settings->uv_set = settings->mode == VXP_VAT_MODE_FLUID || may_be_fluid ? 0 : 1;
    }
    for (int side = 0; side < 2; side++) {
        export->used[side] = isnan(export->sidecar.used[side]) ? 1.0 : export->sidecar.used[side];
    }
    return VXP_OK;
}

vxp_result vxp_export_settle_layout(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const vxp_import *mesh = &export->mesh;
    const bool is_guessed = settings->layout == VXP_VAT_LAYOUT_INFER;
    settings->layout = is_guessed ? guess_layout(export) : settings->layout;
    if (settings->layout == VXP_VAT_LAYOUT_HOUDINI_2 || settings->layout == VXP_VAT_LAYOUT_HOUDINI_3) {
        IO_TRY(settle_houdini_index(export, error));
    } else {
        IO_REQUIRE(error, settings->mode != VXP_VAT_MODE_RIGID,
                   "desc.mode is rigid, which only Houdini's layouts have");
        settings->mode = settings->mode != VXP_VAT_MODE_INFER ? settings->mode : VXP_VAT_MODE_SOFT;
    }
    if (vat_is_plain(export)) {
        IO_TRY(vxp_export_settle_plain_index(export, error));
    } else if (settings->uv_set == VXP_INFER) {
        settings->uv_set =
            mesh->named_index_set >= 0 ? mesh->named_index_set : IO_MAX((int32_t)mesh->uv_set_count - 1, 0);
    }
    VAT_NEED(error, settings->uv_set < (int32_t)mesh->uv_set_count, "uv_set", "--uv-set",
             "the index should be in UV set %d, counted from 0, and the mesh has %u", settings->uv_set,
             mesh->uv_set_count);
    if (is_guessed && settings->layout == VXP_VAT_LAYOUT_PLAIN) {
        IO_TRY(vxp_export_detect_godot(export, error));
    }
    if (settings->layout == VXP_VAT_LAYOUT_GODOT) {
        vxp_export_make_godot_plain(export);
    }
    return settings->layout == VXP_VAT_LAYOUT_HOUDINI_3 ? vxp_export_read_flags(export, error) : VXP_OK;
}

static bool has_whole_pieces(const vat_export *export) {
    const uint32_t *tracks = export->asset->data.tracks, *indices = export->mesh.indices;
    for (size_t i = 0; i < (size_t)3 * export->mesh.desc.triangle_count; i++) {
        if (tracks[indices[i]] != tracks[indices[i - i % 3]]) {
            return false;
        }
    }
    return true;
}

static vxp_result settle_mode(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const bool has_pieces = has_whole_pieces(export);
    if (settings->mode == VXP_VAT_MODE_INFER) {
        const bool is_loose = export->asset->data.track_count == 3 * export->mesh.desc.triangle_count;
        const bool is_vat_3 = settings->layout == VXP_VAT_LAYOUT_HOUDINI_3;
        VAT_NEED(error, has_pieces || is_vat_3 || is_loose == (settings->uv_set == 0), "mode", "--mode", "%s",
                 "the mode is not recorded, and the mesh could be soft or fluid");
        settings->mode = has_pieces              ? VXP_VAT_MODE_RIGID
                         : is_loose && !is_vat_3 ? VXP_VAT_MODE_FLUID
                                                 : VXP_VAT_MODE_SOFT;
    }
    if (settings->mode == VXP_VAT_MODE_RIGID) {
        VAT_NEED(error, has_pieces, "mode or desc.uv_set", "--mode, --uv-set", "%s",
                 "it cannot be rigid: the corners of a triangle move apart");
        VAT_NEED(error, has_image(export, VAT_ROTATIONS), "rotation_path or desc.mode", "--rotation-texture, --mode",
                 "it is rigid, and its %s was not found", "rotation texture (NAME_rot)");
    }
    return VXP_OK;
}

static vxp_result check_fellows(vat_export *export, vxp_error *error) {
    IO_CHECK(error, export->sidecar.is_split != 1.0 || has_image(export, VAT_FINE_POSITIONS), VXP_ERROR_FILE,
             "has two position textures, and the second (NAME_pos2) was not found; put it beside the first");
    if (export->sidecar.is_split == 0.0 || export->settings.layout == VXP_VAT_LAYOUT_OPENVAT) {
        export->images[VAT_FINE_POSITIONS].texels = NULL;
    }
    const bool has_rotations =
        export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_3 || export->settings.mode == VXP_VAT_MODE_RIGID;
    if (!has_rotations || export->settings.mode == VXP_VAT_MODE_RIGID) {
        export->images[has_rotations ? VAT_NORMALS : VAT_ROTATIONS].texels = NULL;
    }
    const vxp_float_image *positions = &export->images[VAT_POSITIONS];
    for (int role = VAT_FINE_POSITIONS; role <= VAT_NORMALS; role++) {
        const vxp_float_image *image = &export->images[role];
        IO_CHECK(error,
                 image->texels == NULL || (image->width == positions->width && image->height == positions->height),
                 VXP_ERROR_FORMAT, "%s is %dx%d, and the position texture %dx%d; export them together",
                 vxp_path_name(export->paths[role]), image->width, image->height, positions->width, positions->height);
    }
    return VXP_OK;
}

/* OpenVAT's sidecar looks the same with "No Remap", but its bounds are the offsets' own, rounded outwards to 0.1. */
static bool spans_bounds_unmapped(const vat_export *export) {
    const vxp_vat_data *data = &export->asset->data;
    vat_box seen = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (uint32_t i = 0; i < data->frame_count * data->track_count; i++) {
        const float *texel =
            &export->images[VAT_POSITIONS].texels[vxp_export_key(export, i / data->track_count, i % data->track_count)];
        for (int axis = 0; axis < 3; axis++) {
            seen.low[axis] = fmin(seen.low[axis], texel[axis]);
            seen.high[axis] = fmax(seen.high[axis], texel[axis]);
        }
    }
    bool fits_raw = true, fits_remapped = true, leaves_unit_range = false;
    for (int axis = 0; axis < 3; axis++) {
        const double low = export->bounds.low[axis], high = export->bounds.high[axis];
        fits_raw &= fabs(seen.low[axis] - low - 0.05) < 0.051 && fabs(high - seen.high[axis] - 0.05) < 0.051;
        fits_remapped &= fmax(seen.low[axis], 1.0 - seen.high[axis]) * (high - low) < 0.101;
        leaves_unit_range |= seen.low[axis] < -0.01 || seen.high[axis] > 1.01;
    }
    return (fits_raw && !fits_remapped) || leaves_unit_range;
}

static bool has_raw_values(const vat_export *export) {
    switch (export->settings.layout) {
    case VXP_VAT_LAYOUT_HOUDINI_3:
        return export->sidecar.is_hdr != 0.0;
    case VXP_VAT_LAYOUT_HOUDINI_2:
        return isnan(export->sidecar.is_normalized) ? !vxp_export_fits_unit_range(export)
                                                    : export->sidecar.is_normalized == 0.0;
    case VXP_VAT_LAYOUT_OPENVAT:
        return export->images[VAT_POSITIONS].is_float && spans_bounds_unmapped(export);
    default:
        return export->images[VAT_POSITIONS].is_float && isnan(export->bounds.low[0]);
    }
}

static vxp_result settle_values(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    vxp_export_choose_bounds(export);
    if (settings->values == VXP_VAT_VALUES_INFER) {
        settings->values = has_raw_values(export) ? VXP_VAT_VALUES_RAW : VXP_VAT_VALUES_REMAPPED;
        VAT_NEED(error, settings->values == VXP_VAT_VALUES_REMAPPED || export->images[VAT_POSITIONS].is_float, "values",
                 "--values", "the sidecar promises raw values, which %s cannot hold",
                 vxp_path_name(export->paths[VAT_POSITIONS]));
    }
    if (settings->values == VXP_VAT_VALUES_RAW) {
        return VXP_OK;
    }
    bool has_bounds = true;
    for (int axis = 0; axis < 3; axis++) {
        has_bounds &= export->bounds.low[axis] <= export->bounds.high[axis];
    }
    if (!settings->has_pivot_bounds && export->sidecar.pivot_low <= export->sidecar.pivot_high) {
        settings->has_pivot_bounds = true;
        settings->pivot_bounds = (vxp_range){(float)export->sidecar.pivot_low, (float)export->sidecar.pivot_high};
    }
    const bool has_pivots = settings->has_pivot_bounds || settings->layout != VXP_VAT_LAYOUT_HOUDINI_2 ||
                            settings->mode != VXP_VAT_MODE_RIGID;
    VAT_NEED(error, has_bounds || has_pivots, "bounds_min, desc.bounds_max and desc.pivot_bounds",
             "--bounds, --pivot-bounds", "no sidecar gives the %s",
             "position bounds (posMin, posMax) and pivot bounds (pivMin, pivMax)");
    VAT_NEED(error, has_bounds, "bounds_min and desc.bounds_max", "--bounds",
             "no sidecar gives the %s that its texels from 0 to 1 span", "position bounds");
    VAT_NEED(error, has_pivots, "pivot_bounds", "--pivot-bounds", "no sidecar gives the %s",
             "pivot bounds (pivMin, pivMax)");
    return VXP_OK;
}

static void fill_space(vxp_vat_file_desc *settings, vxp_vat_axes axes, float units) {
    settings->axes = settings->axes != VXP_VAT_AXES_INFER ? settings->axes : axes;
    settings->units = settings->units != VXP_INFER ? settings->units : units;
}

static vxp_result settle_space(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const bool is_openvat = settings->layout == VXP_VAT_LAYOUT_OPENVAT;
    if (is_openvat || vat_is_plain(export)) {
        fill_space(settings, is_openvat ? VXP_VAT_AXES_RIGHT_Z_UP : VXP_VAT_AXES_RIGHT_Y_UP, 1.0f);
    }
    if (settings->mesh_units == VXP_INFER) {
        const bool is_blender_fbx = is_openvat && export->mesh.fbx_units > 0.0f;
        settings->mesh_units = settings->layout == VXP_VAT_LAYOUT_HOUDINI_2 ? 0.01f
                               : is_blender_fbx                             ? export->mesh.fbx_units
                                                                            : settings->units;
    }
    if (settings->mode == VXP_VAT_MODE_RIGID) {
        IO_TRY(vxp_export_fit_pieces(export, error));
    }
    if (export->sidecar.is_unity_shape) {
        fill_space(settings, VXP_VAT_AXES_LEFT_Y_UP, 1.0f);
    }
    VAT_NEED(error, settings->axes != VXP_VAT_AXES_INFER || settings->units != VXP_INFER, "axes and desc.units",
             "--axes, --units", "the axes and units are not recorded (%s)",
             "the Unreal preset has left-z-up and 0.01, Unity's left-y-up and 1");
    VAT_NEED(error, settings->axes != VXP_VAT_AXES_INFER, "axes", "--axes", "the axes are not recorded (%s)",
             "Unreal has left-z-up, Unity left-y-up");
    VAT_NEED(error, settings->units != VXP_INFER, "units", "--units", "the units are not recorded (%s)",
             "1 for metres, 0.01 for centimetres");
    vxp_export_choose_bounds(export);
    return VXP_OK;
}

vxp_result vxp_export_settle_meaning(vat_export *export, vxp_error *error) {
    IO_TRY(settle_mode(export, error));
    IO_TRY(check_fellows(export, error));
    IO_TRY(settle_values(export, error));
    return settle_space(export, error);
}
