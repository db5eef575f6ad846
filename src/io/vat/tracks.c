/* Ties each vertex to its texels, and counts the frames. */
#include "io/unique.h"
#include "io/vat/export.h"

/* Whether u times `scale` is a whole number at every vertex, give or take the file's rounding. */
static bool lies_on_edges(const vat_export *export, double scale) {
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        const double place = export->mesh.vertices[i].sets[export->settings.uv_set][0] * scale;
        if (fabs(place - round(place)) > 0.02) {
            return false;
        }
    }
    return true;
}

static vxp_result address_vertices(vat_export *export, vxp_unique *unique, uint32_t *tracks, vxp_error *error) {
    const vxp_vat_file_desc *settings = &export->settings;
    const vxp_float_image *image = vxp_export_indexed_image(export);
    const bool is_plain = vat_is_plain(export), is_numbered = is_plain && settings->index == VXP_VAT_INDEX_VERTEX;
    const double scale =
        is_plain && settings->index == VXP_VAT_INDEX_UV_WHOLE ? 1.0 : round(image->width * export->used[0]);
    const double nudge = !is_numbered && lies_on_edges(export, scale) ? 0.5 : 0.0;
    for (uint32_t i = 0; i < export->mesh.desc.vertex_count; i++) {
        const float *uv = export->mesh.vertices[i].sets[is_numbered ? 0 : settings->uv_set];
        const double column = is_numbered ? i : floor(uv[0] * scale + nudge) - (uv[0] == 1.0f && scale > 1.0);
        const double row = is_plain ? 0.0 : vxp_export_row_of(export, uv[1], export->used[1]);
        VAT_NEED(error, column >= 0.0 && column < image->width && row >= 0.0 && row < image->height,
                 "uv_set or desc.index", "--uv-set, --index", "a vertex points at texel (%g, %g) of a %dx%d texture",
                 column, row, image->width, image->height);
        tracks[i] = vxp_unique_put(unique, &(vat_track){(int32_t)column, (int32_t)row, i});
        export->row_count = IO_MAX(export->row_count, (int32_t)row + 1);
    }
    return VXP_OK;
}

static vxp_result count_frames(vat_export *export, vxp_error *error) {
    const bool is_openvat = export->settings.layout == VXP_VAT_LAYOUT_OPENVAT;
    const int64_t height = (int64_t)round(vxp_export_indexed_image(export)->height * export->used[1]);
    export->frame_rows = is_openvat ? 1 : export->row_count;
    int64_t frames = export->settings.frame_count;
    if (frames == VXP_INFER && !isnan(export->sidecar.frame_count)) {
        frames = (int64_t) export->sidecar.frame_count;
    } else if (frames == VXP_INFER) {
        VAT_NEED(error, !is_openvat && height > 0 && height % export->frame_rows == 0, "frame_count", "--frame-count",
                 "the number of frames is not recorded, and %lld rows do not determine it", (long long)height);
        frames = height / export->frame_rows;
    }
    const int64_t needed = export->row_count + (frames - 1) * export->frame_rows;
    VAT_NEED(error, needed <= height, "frame_count or desc.uv_set", "--frame-count, --uv-set",
             "%lld frames need %lld rows, and the texture has %lld: it may have been resized", (long long)frames,
             (long long)needed, (long long)height);
    IO_CHECK(error, frames * export->asset->data.track_count <= VXP_MAX_VAT_KEYS, VXP_ERROR_LIMIT,
             "has more keys than VXP_MAX_VAT_KEYS (%u); export fewer frames", VXP_MAX_VAT_KEYS);
    export->asset->data.frame_count = (uint32_t)frames;
    return VXP_OK;
}

vxp_result vxp_export_find_tracks(vat_export *export, vxp_error *error) {
    vxp_vat_data *data = &export->asset->data;
    data->vertex_count = export->mesh.desc.vertex_count;
    uint32_t *tracks = vxp_arena_allocate(export->kept, data->vertex_count, sizeof *tracks);
    IO_REQUIRE_MEMORY(error, tracks);
    vxp_unique unique = {.item_size = sizeof(vat_track), .key_size = offsetof(vat_track, vertex)};
    IO_TRY(vxp_unique_reserve(&export->scratch, &unique, data->vertex_count, error));
    IO_TRY(address_vertices(export, &unique, tracks, error));
    export->tracks = unique.items;
    data->tracks = tracks;
    data->track_count = unique.count;
    return count_frames(export, error);
}
