/* The plain layout records nothing, so the mesh and the first frame have to show how it is meant. */
#include "io/vat/export.h"

/* An index has one v throughout, or else counts exactly to the last column. */
static vxp_vat_index recognize_index(const vat_export *export, int32_t set) {
    const vxp_file_vertex *vertices = export->mesh.vertices;
    bool has_one_v = true, is_whole = true;
    float low = INFINITY, high = -INFINITY;
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        const float *uv = vertices[i].sets[set];
        has_one_v &= uv[1] == vertices[0].sets[set][1];
        is_whole &= fabsf(2.0f * uv[0] - roundf(2.0f * uv[0])) < 0.01f;
        low = fminf(low, uv[0]);
        high = fmaxf(high, uv[0]);
    }
    if (is_whole && high > 1.25f && (has_one_v || floorf(high) + 1.0f == (float)export->images[VAT_POSITIONS].width)) {
        return VXP_VAT_INDEX_UV_WHOLE;
    }
    return has_one_v && low >= 0.0f && low < high && high <= 1.0f ? VXP_VAT_INDEX_UV_NORMALIZED : VXP_VAT_INDEX_INFER;
}

vxp_result vxp_export_settle_plain_index(vat_export *export, vxp_error *error) {
    vxp_vat_file_desc *settings = &export->settings;
    const int32_t last_set = (int32_t) export->mesh.uv_set_count - 1;
    for (int32_t set = last_set; set >= 0 && settings->index != VXP_VAT_INDEX_VERTEX; set--) {
        const vxp_vat_index seen = settings->uv_set == VXP_INFER || settings->uv_set == set
                                       ? recognize_index(export, set)
                                       : VXP_VAT_INDEX_INFER;
        if (seen != VXP_VAT_INDEX_INFER) {
            settings->index = settings->index != VXP_VAT_INDEX_INFER ? settings->index : seen;
            settings->uv_set = set;
        }
    }
    if (settings->index == VXP_VAT_INDEX_UV_WHOLE || settings->index == VXP_VAT_INDEX_UV_NORMALIZED) {
        settings->uv_set = settings->uv_set != VXP_INFER ? settings->uv_set : IO_MAX(last_set, 0);
        return VXP_OK;
    }
    const bool is_given = settings->index == VXP_VAT_INDEX_VERTEX;
    VAT_NEED(error, is_given || (settings->uv_set == VXP_INFER && last_set < 1), "index or desc.layout",
             "--index, --layout", "%s",
             "with no sidecar the plain layout is assumed, and no UV set is clearly an index");
    IO_TRY(vxp_export_read_mesh(export, true, error));
    const uint32_t columns = (uint32_t) export->images[VAT_POSITIONS].width, vertices = export->mesh.desc.vertex_count;
    VAT_NEED(error, columns == vertices || (is_given && columns > vertices), "index", "--index",
             "the texture has %u columns and the mesh %u vertices", columns, vertices);
    settings->index = VXP_VAT_INDEX_VERTEX;
    settings->uv_set = VXP_INFER;
    return VXP_OK;
}

vxp_result vxp_export_settle_plain_positions(vat_export *export, vxp_error *error) {
    const uint32_t count = export->asset->data.track_count;
    double from_zero = 0.0, from_mesh = 0.0, key_sum[3] = {0}, rest_sum[3] = {0};
    double covariance = 0.0, key_variance = 0.0, rest_variance = 0.0;
    for (uint32_t track = 0; track < count; track++) {
        float *rest = export->mesh.vertices[export->tracks[track].vertex].position;
        vec3 key;
        vxp_export_position(export, vxp_export_key(export, 0, track), key);
        from_zero += glm_vec3_norm(key);
        from_mesh += glm_vec3_distance(key, rest);
        for (int i = 0; i < 3; i++) {
            key_sum[i] += key[i];
            rest_sum[i] += rest[i];
            covariance += (double)key[i] * rest[i];
            key_variance += (double)key[i] * key[i];
            rest_variance += (double)rest[i] * rest[i];
        }
    }
    for (int i = 0; i < 3; i++) {
        covariance -= key_sum[i] * rest_sum[i] / count;
        key_variance -= key_sum[i] * key_sum[i] / count;
        rest_variance -= rest_sum[i] * rest_sum[i] / count;
    }
    /* Small keys with the mesh's own shape may as well be positions in a larger unit. */
    const bool has_mesh_shape =
        key_variance > 1.0e-9 * rest_variance && covariance > 0.95 * sqrt(key_variance * rest_variance);
    const bool is_absolute = from_mesh < 0.35 * from_zero, is_offsets = from_zero < 0.35 * from_mesh && !has_mesh_shape;
    VAT_NEED(error, is_absolute || is_offsets, "positions", "--positions", "%s",
             "the first frame is neither clearly offsets nor clearly the mesh's positions (check the axes, units and "
             "bounds too; an export from Blender's add-on for Godot needs --layout godot)");
    export->settings.positions = is_absolute ? VXP_VAT_POSITIONS_ABSOLUTE : VXP_VAT_POSITIONS_OFFSETS;
    return VXP_OK;
}
