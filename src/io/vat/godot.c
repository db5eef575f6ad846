/* Blender's vertex animation add-on for Godot. It writes the plain layout upside down, with offsets from frame 0 in
 * left-handed Z-up axes, and records none of that. */
#include "io/vat/export.h"

#include <string.h>

/* Mean cosines between frame 0's normals and the mesh's. The smooth normal at a cube's corner scores only 0.58. */
#define MIN_AGREEMENT 0.4
#define MIN_LEAD 0.15

/* The mean error in the length of normals beyond which Blender's view transform has distorted their image. */
#define MAX_LENGTH_ERROR 0.05

static float *row_of(const vxp_float_image *image, int32_t row) {
    return &image->texels[(size_t)row * (size_t)image->width * 4];
}

static bool is_at_rest(const vxp_float_image *image, int32_t row) {
    for (size_t i = 0; i < (size_t)image->width * 4; i++) {
        if (i % 4 != 3 && row_of(image, row)[i] != 0.0f) {
            return false;
        }
    }
    return true;
}

static void decode_normal(const float *texel, vec3 normal) {
    for (int i = 0; i < 3; i++) {
        normal[i] = 2.0f * texel[i] - 1.0f;
    }
}

static double measure_agreement(const vat_export *export, int32_t row, vxp_vat_axes axes) {
    const vxp_float_image *image = &export->images[VAT_NORMALS];
    double sum = 0.0;
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        vxp_file_vertex *vertex = &export->mesh.vertices[i];
        const float place = vertex->sets[export->settings.uv_set][0] * (float)image->width;
        vec3 normal;
        decode_normal(row_of(image, row) + 4 * (size_t)glm_clamp(place, 0.0f, (float)(image->width - 1)), normal);
        glm_vec3_normalize(normal);
        vxp_axes_vector(axes, normal);
        sum += glm_vec3_dot(normal, vertex->normal);
    }
    return sum / export->mesh.desc.vertex_count;
}

vxp_result vxp_export_detect_godot(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const vxp_float_image *positions = &export->images[VAT_POSITIONS], *normals = &export->images[VAT_NORMALS];
    if (settings->index != VXP_VAT_INDEX_UV_NORMALIZED || !positions->is_float ||
        !is_at_rest(positions, positions->height - 1)) {
        return VXP_OK;
    }
    if (normals->texels != NULL) {
        const double as_godot = measure_agreement(export, normals->height - 1, VXP_VAT_AXES_LEFT_Z_UP);
        const double as_plain = measure_agreement(export, 0, settings->axes);
        if (as_godot > MIN_AGREEMENT && as_godot > as_plain + MIN_LEAD) {
            settings->layout = VXP_VAT_LAYOUT_GODOT;
            return VXP_OK;
        }
        if (as_plain > MIN_AGREEMENT && as_plain > as_godot + MIN_LEAD) {
            return VXP_OK;
        }
    }
    /* A plain export may also end at rest. Only the add-on's file name, or a start that is not at rest, raises doubt.
     */
    const bool has_its_name = strcmp(vxp_path_name(export->paths[VAT_POSITIONS]), "offsets.exr") == 0;
    VAT_NEED(error, settings->positions != VXP_VAT_POSITIONS_INFER || (is_at_rest(positions, 0) && !has_its_name),
             "layout", "--layout godot or --layout plain", "%s",
             "its bottom row is at rest, so it may be from Blender's add-on for Godot, which starts there");
    return VXP_OK;
}

static void flip_rows(const vxp_float_image *image) {
    for (int32_t row = 0; image->texels != NULL && row < image->height / 2; row++) {
        float *top = row_of(image, row), *bottom = row_of(image, image->height - 1 - row);
        for (size_t i = 0; i < (size_t)image->width * 4; i++) {
            glm_swapf(&top[i], &bottom[i]);
        }
    }
}

static bool are_distorted(const vxp_float_image *normals) {
    double error = 0.0;
    for (size_t column = 0; column < (size_t)normals->width; column++) {
        vec3 normal;
        decode_normal(&normals->texels[4 * column], normal);
        error += fabs(glm_vec3_norm(normal) - 1.0);
    }
    return error > MAX_LENGTH_ERROR * normals->width;
}

void vxp_export_make_godot_plain(vat_export *export) {
    vxp_vat_file_desc *settings = &export->settings;
    for (int role = 0; role < VAT_IMAGE_ROLES; role++) {
        flip_rows(&export->images[role]);
    }
    if (settings->axes == VXP_VAT_AXES_INFER) {
        settings->axes = VXP_VAT_AXES_LEFT_Z_UP;
    }
    if (settings->positions == VXP_VAT_POSITIONS_INFER) {
        settings->positions = VXP_VAT_POSITIONS_OFFSETS;
    }
    /* The add-on stores smooth normals, so computed ones are what an undistorted image would hold. */
    const vxp_float_image *normals = &export->images[VAT_NORMALS];
    if (settings->normals == VXP_VAT_NORMALS_INFER && normals->texels != NULL && are_distorted(normals)) {
        settings->normals = VXP_VAT_NORMALS_COMPUTED;
    }
}
