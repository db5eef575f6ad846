/* Decodes soft bodies and fluids: a position and a normal for each key. */
#include "io/vat/export.h"

#include <string.h>

typedef struct normal_source {
    vxp_vat_normals kind;
    const float *texels;
    bool is_rotation, is_signed;
} normal_source;

static bool has_packed_alpha(const vat_export *export) {
    const vxp_float_image *image = &export->images[VAT_POSITIONS];
    bool holds_data = false;
    for (size_t i = 0; image->has_alpha && i < (size_t)image->width * (size_t)image->height; i++) {
        holds_data |= image->texels[4 * i + 3] > 0.0f && image->texels[4 * i + 3] < 1.0f;
    }
    return isnan(export->sidecar.packs_normals) ? holds_data : export->sidecar.packs_normals != 0.0 && image->has_alpha;
}

static vxp_result find_normals(const vat_export *export, normal_source *source, vxp_error *error) {
    const vxp_float_image *positions = &export->images[VAT_POSITIONS];
    const bool is_openvat = export->settings.layout == VXP_VAT_LAYOUT_OPENVAT;
    const bool has_room = positions->height >= 2 * (export->row_count + (int64_t) export->asset->data.frame_count - 1);
    source->is_rotation = export->images[VAT_ROTATIONS].texels != NULL && export->settings.normal_path == NULL;
    source->texels = export->images[source->is_rotation ? VAT_ROTATIONS : VAT_NORMALS].texels;
    source->kind = export->settings.normals;
    if (source->kind == VXP_VAT_NORMALS_INFER) {
        /* Without its sidecar's own frame count, OpenVAT's spare rows may be further frames. */
        const bool is_packed =
            is_openvat ? has_room && !(export->sidecar.frame_count * 2 > positions->height) : has_packed_alpha(export);
        source->kind = source->texels != NULL ? VXP_VAT_NORMALS_TEXTURE
                       : is_packed            ? VXP_VAT_NORMALS_PACKED
                                              : VXP_VAT_NORMALS_COMPUTED;
    }
    VAT_NEED(error, source->kind != VXP_VAT_NORMALS_TEXTURE || source->texels != NULL, "normal_path",
             "--normal-texture", "its %s was not found", "normal texture");
    VAT_NEED(error, source->kind != VXP_VAT_NORMALS_PACKED || (is_openvat ? has_room : positions->has_alpha), "normals",
             "--normals", "%s has no room for packed normals", vxp_path_name(export->paths[VAT_POSITIONS]));
    if (source->kind == VXP_VAT_NORMALS_PACKED && is_openvat) {
        source->kind = VXP_VAT_NORMALS_TEXTURE;
        source->texels = positions->texels + (size_t)(positions->height / 2) * (size_t)positions->width * 4;
    }
    source->is_signed = source->kind == VXP_VAT_NORMALS_TEXTURE &&
                        vxp_export_is_signed(export, source->texels, source->is_rotation ? 4 : 3);
    return VXP_OK;
}

/* Houdini's ten-bit sphere map. */
static void unpack_normal(float alpha, vec3 normal) {
    const float steps = 1023.0f * alpha, whole = floorf(steps / 32.0f + 1.0e-5f);
    const float x = 4.0f * whole / 31.0f - 2.0f, y = 4.0f * (steps - 32.0f * whole) / 31.0f - 2.0f;
    const float squared = x * x + y * y, spread = sqrtf(fmaxf(0.0f, 1.0f - squared / 4.0f));
    glm_vec3_copy((vec3){x * spread, y * spread, 1.0f - squared / 2.0f}, normal);
}

static vxp_vec3 read_normal(const vat_export *export, const normal_source *source, int64_t key) {
    vxp_vat_axes axes = export->settings.axes;
    vec4 value = {0};
    if (source->kind == VXP_VAT_NORMALS_PACKED) {
        unpack_normal(export->images[VAT_POSITIONS].texels[key + 3], value);
        /* VAT 3 packs them Z up whatever its axes. */
        axes = export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_3 ? VXP_VAT_AXES_LEFT_Z_UP : axes;
    }
    for (int i = 0; i < 4 && source->kind == VXP_VAT_NORMALS_TEXTURE; i++) {
        value[i] = source->is_signed ? source->texels[key + i] : 2.0f * source->texels[key + i] - 1.0f;
    }
    vec3 normal;
    if (source->kind == VXP_VAT_NORMALS_TEXTURE && source->is_rotation) {
        vxp_axes_rotation(axes, value);
        glm_quat_rotatev(value, GLM_YUP, normal);
    } else {
        vxp_axes_vector(axes, value);
        glm_vec3_normalize_to(value, normal);
    }
    return vat_vec3(normal);
}

static void find_corner(const vat_export *export, const vxp_vec3 *positions, size_t corner, vec3 point) {
    const uint32_t vertex = export->mesh.indices[corner];
    memcpy(point, &positions[export->asset->data.tracks[vertex]], sizeof(vec3));
    if (export->asset->data.kind == VXP_VAT_OFFSETS) {
        glm_vec3_add(point, export->mesh.vertices[vertex].position, point);
    }
}

/* Weighted by area. */
static void compute_normals(const vat_export *export, const vxp_vec3 *positions, vxp_vec3 *normals) {
    for (size_t first = 0; first < (size_t)3 * export->mesh.desc.triangle_count; first += 3) {
        vec3 points[3], area;
        for (size_t i = 0; i < 3; i++) {
            find_corner(export, positions, first + i, points[i]);
        }
        glm_vec3_sub(points[1], points[0], points[1]);
        glm_vec3_sub(points[2], points[0], points[2]);
        glm_vec3_cross(points[1], points[2], area);
        for (size_t i = 0; i < 3; i++) {
            vxp_vec3 *sum = &normals[export->asset->data.tracks[export->mesh.indices[first + i]]];
            *sum = (vxp_vec3){sum->x + area[0], sum->y + area[1], sum->z + area[2]};
        }
    }
    for (vxp_vec3 *sum = normals; sum < normals + export->asset->data.track_count; sum++) {
        const float length = hypotf(hypotf(sum->x, sum->y), sum->z);
        *sum = length > 0.0f ? (vxp_vec3){sum->x / length, sum->y / length, sum->z / length}
                             : (vxp_vec3){0.0f, 1.0f, 0.0f};
    }
}

static bool is_unused(const vat_export *export, uint32_t frame, const vxp_vec3 *positions, const uint32_t tracks[3]) {
    if (export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_3) {
        return vxp_export_key(export, frame, tracks[0]) < 0 && vxp_export_key(export, frame, tracks[1]) < 0 &&
               vxp_export_key(export, frame, tracks[2]) < 0;
    }
    const vxp_vec3 a = positions[tracks[0]], b = positions[tracks[1]], c = positions[tracks[2]];
    return a.x == b.x && a.y == b.y && a.z == b.z && a.x == c.x && a.y == c.y && a.z == c.z;
}

/* Moves a fluid's unused triangles onto a used vertex, where they cannot stretch the frame's bounds. */
static void hide_unused(const vat_export *export, uint32_t frame, vxp_vec3 *positions, vxp_vec3 *normals) {
    const vxp_vat_data *data = &export->asset->data;
    vxp_vec3 refuge = {0};
    for (int is_moving = 0; is_moving < 2; is_moving++) {
        for (size_t first = 0; first < (size_t)3 * export->mesh.desc.triangle_count; first += 3) {
            const uint32_t *corners = &export->mesh.indices[first];
            const uint32_t tracks[3] = {data->tracks[corners[0]], data->tracks[corners[1]], data->tracks[corners[2]]};
            if (!is_unused(export, frame, positions, tracks)) {
                refuge = is_moving ? refuge : positions[tracks[0]];
                continue;
            }
            for (int i = 0; i < 3 && is_moving; i++) {
                positions[tracks[i]] = refuge;
                normals[tracks[i]] = (vxp_vec3){0};
            }
        }
    }
}

static void decode_frame(const vat_export *export, const normal_source *source, uint32_t frame, vxp_vec3 *positions,
                         vxp_vec3 *normals) {
    for (uint32_t track = 0; track < export->asset->data.track_count; track++) {
        /* An all-zero link in a triangle that is in use means the first texel. */
        const int64_t key = IO_MAX(vxp_export_key(export, frame, track), 0);
        vec3 position;
        vxp_export_position(export, key, position);
        positions[track] = vat_vec3(position);
        normals[track] = read_normal(export, source, key);
    }
    if (source->kind == VXP_VAT_NORMALS_COMPUTED) {
        compute_normals(export, positions, normals);
    }
    if (export->asset->data.kind == VXP_VAT_FLUID) {
        hide_unused(export, frame, positions, normals);
    }
}

static vxp_result remove_baked_frame(vat_export *export, vxp_error *error) {
    const vxp_vat_data *data = &export->asset->data;
    const uint32_t frame = (uint32_t) export->settings.baked_frame;
    IO_REQUIRE(error, data->kind == VXP_VAT_OFFSETS && frame < data->frame_count,
               "desc.baked_frame is %u; it is for offsets, and must be below %u", frame, data->frame_count);
    for (uint32_t i = 0; i < data->vertex_count; i++) {
        vec3 offset;
        vxp_export_position(export, vxp_export_key(export, frame, data->tracks[i]), offset);
        glm_vec3_sub(export->mesh.vertices[i].position, offset, export->mesh.vertices[i].position);
    }
    return VXP_OK;
}

vxp_result vxp_export_decode_soft(vat_export *export, vxp_error *error) {
    vxp_vat_data *data = &export->asset->data;
    const bool is_fluid = export->settings.mode == VXP_VAT_MODE_FLUID;
    if (export->settings.layout == VXP_VAT_LAYOUT_PLAIN && export->settings.positions == VXP_VAT_POSITIONS_INFER &&
        !is_fluid) {
        IO_TRY(vxp_export_settle_plain_positions(export, error));
    }
    data->kind = is_fluid                                                   ? VXP_VAT_FLUID
                 : export->settings.positions == VXP_VAT_POSITIONS_ABSOLUTE ? VXP_VAT_ABSOLUTE
                                                                            : VXP_VAT_OFFSETS;
    if (export->settings.baked_frame != VXP_INFER) {
        IO_TRY(remove_baked_frame(export, error));
    }
    normal_source source;
    IO_TRY(find_normals(export, &source, error));
    const size_t keys = (size_t)data->frame_count * data->track_count;
    vxp_vec3 *positions = vxp_arena_allocate(export->kept, 2 * keys, sizeof *positions);
    IO_REQUIRE_MEMORY(error, positions);
    for (uint32_t frame = 0; frame < data->frame_count; frame++) {
        vxp_vec3 *first = positions + (size_t)frame * data->track_count;
        decode_frame(export, &source, frame, first, first + keys);
    }
    data->positions = positions;
    data->normals = positions + keys;
    return VXP_OK;
}
