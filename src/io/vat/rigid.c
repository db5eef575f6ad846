/* Decodes Houdini's rigid pieces: a pivot for each track, and a position, rotation and scale for each key. */
#include "io/vat/export.h"

typedef struct piece_box {
    vec3 low, high;
} piece_box;

static bool is_vat_2(const vat_export *export) {
    return export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_2;
}

/* VAT 3's "Very High" accuracy hides pivots in bit patterns; the first frame's positions then stand in. */
static bool has_plain_pivots(const vat_export *export) {
    bool is_plain = export->mesh.uv_set_count >= 4;
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count && is_plain; i++) {
        is_plain = fabsf(export->mesh.vertices[i].sets[2][1] - 1.0f) < 1.0e-4f;
    }
    return is_plain;
}

static void read_color_pivot(const vat_export *export, uint32_t track, vec3 pivot) {
    const vxp_vat_file_desc *settings = &export->settings;
    const vxp_range bounds =
        settings->values == VXP_VAT_VALUES_REMAPPED ? settings->pivot_bounds : (vxp_range){0.0f, 1.0f};
    const float *color = export->mesh.vertices[export->tracks[track].vertex].color;
    for (int i = 0; i < 3; i++) {
        pivot[i] = (bounds.min + color[i] * (bounds.max - bounds.min)) * settings->units;
    }
    vxp_axes_vector(settings->axes, pivot);
}

/* How far, on average, the textures' idea of each piece's place is from its box in the mesh, in sizes of a box. */
static double measure_misfit(vat_export *export, piece_box *boxes) {
    vxp_export_choose_bounds(export);
    double distance = 0.0, size = 0.0;
    for (uint32_t track = 0; track < export->asset->data.track_count; track++) {
        vec3 place, center;
        if (is_vat_2(export)) {
            read_color_pivot(export, track, place);
        } else {
            vxp_export_position(export, vxp_export_key(export, 0, track), place);
        }
        glm_vec3_center(boxes[track].low, boxes[track].high, center);
        distance += glm_vec3_distance(place, center);
        size += glm_vec3_distance(boxes[track].low, boxes[track].high);
    }
    return distance / size;
}

static piece_box *measure_pieces(vat_export *export) {
    const vxp_vat_data *data = &export->asset->data;
    piece_box *boxes = vxp_arena_allocate(&export->scratch, data->track_count, sizeof *boxes);
    for (uint32_t track = 0; boxes != NULL && track < data->track_count; track++) {
        boxes[track] = (piece_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    }
    for (uint32_t i = 0; boxes != NULL && i < data->vertex_count; i++) {
        piece_box *box = &boxes[data->tracks[i]];
        vec3 point;
        glm_vec3_scale(export->mesh.vertices[i].position, export->settings.mesh_units, point);
        glm_vec3_minv(box->low, point, box->low);
        glm_vec3_maxv(box->high, point, box->high);
    }
    return boxes;
}

vxp_result vxp_export_fit_pieces(vat_export *export, vxp_error *error) {
    IO_CHECK(error, !is_vat_2(export) || export->mesh.has_colors, VXP_ERROR_FORMAT,
             "the mesh lacks the vertex colours that hold its pivots; use the mesh as it was exported");
    piece_box *boxes = measure_pieces(export);
    IO_REQUIRE_MEMORY(error, boxes);
    const vxp_vat_file_desc given = export->settings;
    vxp_vat_file_desc winner = given;
    double best = INFINITY, second = INFINITY;
    for (int axes = VXP_VAT_AXES_RIGHT_Y_UP; axes <= VXP_VAT_AXES_RIGHT_Z_UP; axes++) {
        for (int unit = 0;
             unit < (given.units == VXP_INFER ? 2 : 1) && (given.axes == VXP_VAT_AXES_INFER || (int)given.axes == axes);
             unit++) {
            export->settings.axes = (vxp_vat_axes)axes;
            export->settings.units = given.units != VXP_INFER ? given.units : unit == 0 ? 1.0f : 0.01f;
            const double misfit = measure_misfit(export, boxes);
            second = fmin(second, fmax(best, misfit));
            winner = misfit < best ? export->settings : winner;
            best = fmin(best, misfit);
        }
    }
    export->settings = best < 0.25 && second > 3.0 * best + 0.05 ? winner : given;
    if (best > 1.0 && is_vat_2(export)) {
        vxp_warn_once(export->kept, export->warnings,
                      "the pivots in %s lie far from their pieces; check the axes, units and pivot bounds",
                      vxp_path_name(export->paths[VAT_MESH]));
    }
    return VXP_OK;
}

static void read_pivots(vat_export *export, vxp_vec3 *pivots) {
    const bool is_in_uvs = !is_vat_2(export) && has_plain_pivots(export);
    for (uint32_t track = 0; track < export->asset->data.track_count; track++) {
        const vxp_file_vertex *vertex = &export->mesh.vertices[export->tracks[track].vertex];
        vec3 pivot = {vertex->sets[2][0], vertex->sets[3][0], 1.0f - vertex->sets[3][1]};
        if (is_in_uvs) {
            glm_vec3_scale(pivot, export->settings.mesh_units, pivot);
        } else if (is_vat_2(export)) {
            read_color_pivot(export, track, pivot);
        } else {
            vxp_export_position(export, vxp_export_key(export, 0, track), pivot);
        }
        pivots[track] = vat_vec3(pivot);
    }
    if (!is_in_uvs && !is_vat_2(export)) {
        vxp_warn_once(export->kept, export->warnings,
                      "%s has no plain pivots, so the first frame's positions are used instead",
                      vxp_path_name(export->paths[VAT_MESH]));
    }
}

/* Older VAT 2 exports hold offsets from the pivot; newer ones start at the pivot itself. */
static bool holds_offsets(const vat_export *export, const vxp_vec3 *pivots) {
    if (export->settings.positions != VXP_VAT_POSITIONS_INFER || !is_vat_2(export)) {
        return export->settings.positions == VXP_VAT_POSITIONS_OFFSETS;
    }
    double from_pivots = 0.0, from_zero = 0.0;
    for (uint32_t track = 0; track < export->asset->data.track_count; track++) {
        vec3 position;
        vxp_export_position(export, vxp_export_key(export, 0, track), position);
        from_pivots += glm_vec3_distance(position, (vec3){pivots[track].x, pivots[track].y, pivots[track].z});
        from_zero += glm_vec3_norm(position);
    }
    return from_pivots > 0.1 * from_zero;
}

/* VAT 3 keeps two things in four times the position's alpha: which part of the rotation it left out, and the scale. */
static float split_alpha(const vat_export *export, int64_t key, int *left_out) {
    const vxp_float_image *image = &export->images[VAT_POSITIONS];
    const float quarters = 4.0f * image->texels[key + 3];
    /* An integer channel cannot hold a quarter exactly, and may fall just short of it. */
    const bool is_nudged = !image->is_float && export->max_scale == 1.0;
    *left_out = (int)fminf(fmaxf(floorf(quarters + (is_nudged ? 0.02f : 0.0f)), 0.0f), 3.0f);
    return fmaxf(quarters - (float)*left_out, 0.0f);
}

static bool has_piece_scale(const vat_export *export) {
    const vxp_vat_data *data = &export->asset->data;
    float low = 1.0f, high = 0.0f;
    for (uint32_t i = 0; i < data->frame_count * data->track_count; i++) {
        int left_out;
        const float fraction =
            split_alpha(export, vxp_export_key(export, i / data->track_count, i % data->track_count), &left_out);
        low = fminf(low, fraction);
        high = fmaxf(high, fraction);
    }
    return export->max_scale != 1.0 || high - low > 0.03f;
}

/* Returns the squared length that the texel claims, which is near 1 unless the texture is misread. */
static float read_rotation(const vat_export *export, int64_t key, bool is_signed, vxp_quat *rotation) {
    vec4 q;
    for (int i = 0; i < 4; i++) {
        const float value = export->images[VAT_ROTATIONS].texels[key + i];
        q[i] = is_signed ? value : 2.0f * value - 1.0f;
    }
    vxp_axes_rotation(export->settings.axes, q);
    if (!is_vat_2(export)) {
        int left_out;
        split_alpha(export, key, &left_out);
        const float largest = sqrtf(fmaxf(0.0f, 1.0f - glm_vec3_norm2(q)));
        const int place = left_out == 0 ? 3 : left_out - 1;
        q[3] = q[place];
        q[place] = largest;
    }
    const float squared = glm_vec4_norm2(q);
    glm_quat_normalize(q);
    *rotation = (vxp_quat){q[0], q[1], q[2], q[3]};
    return squared;
}

static vxp_result read_keys(const vat_export *export, vxp_vec3 *positions, vxp_quat *rotations, float *scales,
                            vxp_error *error) {
    const vxp_vat_data *data = &export->asset->data;
    const bool adds_pivot = holds_offsets(export, data->pivots);
    const bool is_signed = is_vat_2(export) ? vxp_export_is_signed(export, export->images[VAT_ROTATIONS].texels, 4)
                                            : export->settings.values == VXP_VAT_VALUES_RAW;
    const uint32_t count = data->frame_count * data->track_count;
    uint32_t misfits = 0;
    for (uint32_t i = 0; i < count; i++) {
        const int64_t key = vxp_export_key(export, i / data->track_count, i % data->track_count);
        const vxp_vec3 base = adds_pivot ? data->pivots[i % data->track_count] : (vxp_vec3){0};
        vec3 position;
        vxp_export_position(export, key, position);
        positions[i] = (vxp_vec3){base.x + position[0], base.y + position[1], base.z + position[2]};
        misfits += fabsf(read_rotation(export, key, is_signed, &rotations[i]) - 1.0f) > 0.2f;
        if (scales != NULL) {
            int left_out;
            const float size = 1.0f - split_alpha(export, key, &left_out) / 0.998f;
            scales[i] = size > 1.0e-5f ? size * (float)export->max_scale : 0.0f;
        }
    }
    VAT_NEED(error, misfits <= count / 4, "layout or desc.values", "--layout, --values",
             "%s does not contain rotations in the form that this layout uses",
             vxp_path_name(export->paths[VAT_ROTATIONS]));
    return VXP_OK;
}

vxp_result vxp_export_decode_rigid(vat_export *export, vxp_error *error) {
    vxp_vat_data *data = &export->asset->data;
    const vat_role with_alpha = is_vat_2(export) ? VAT_ROTATIONS : VAT_POSITIONS;
    IO_CHECK(error, export->images[with_alpha].has_alpha, VXP_ERROR_FORMAT,
             "%s has lost its alpha, which holds part of the rotation; export it as RGBA",
             vxp_path_name(export->paths[with_alpha]));
    if (export->sidecar.packs_scale == 1.0) {
        vxp_warn_once(export->kept, export->warnings, "%s has VAT 2 piece scale, which is not applied",
                      vxp_path_name(export->paths[VAT_SIDECAR]));
    }
    const size_t keys = (size_t)data->frame_count * data->track_count;
    const bool is_scaled = !is_vat_2(export) && has_piece_scale(export);
    vxp_vec3 *positions = vxp_arena_allocate(export->kept, keys + data->track_count, sizeof *positions);
    vxp_quat *rotations = vxp_arena_allocate(export->kept, keys, sizeof *rotations);
    float *scales = is_scaled ? vxp_arena_allocate(export->kept, keys, sizeof *scales) : NULL;
    IO_CHECK(error, positions != NULL && rotations != NULL && (scales != NULL || !is_scaled), VXP_ERROR_MEMORY,
             "out of memory");
    read_pivots(export, positions + keys);
    data->kind = VXP_VAT_RIGID;
    data->pivots = positions + keys;
    data->positions = positions;
    data->rotations = rotations;
    data->scales = scales;
    return read_keys(export, positions, rotations, scales, error);
}
