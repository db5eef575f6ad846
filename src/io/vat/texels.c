/* Finding a key's texel, and bringing its values into the mesh's space. */
#include "io/vat/export.h"

const vxp_float_image *vxp_export_indexed_image(const vat_export *export) {
    const bool looks_up =
        export->settings.layout == VXP_VAT_LAYOUT_HOUDINI_3 && export->settings.mode == VXP_VAT_MODE_FLUID;
    return &export->images[looks_up ? VAT_LOOKUP : VAT_POSITIONS];
}

double vxp_export_row_of(const vat_export *export, float v, double used_height) {
    return floor((1.0 - v) * round(vxp_export_indexed_image(export)->height * used_height));
}

static int64_t look_up(double coarse, double fine, int base, int32_t side) {
    return (int64_t)fmin(fmax(floor((coarse + fine / base) * side), 0.0), side - 1.0);
}

int64_t vxp_export_key(const vat_export *export, uint32_t frame, uint32_t track) {
    const vxp_float_image *indexed = vxp_export_indexed_image(export), *positions = &export->images[VAT_POSITIONS];
    const int64_t row = export->tracks[track].row + (int64_t)frame * export->frame_rows;
    const int64_t key = 4 * (row * indexed->width + export->tracks[track].column);
    if (indexed == positions) {
        return key;
    }
    const float *link = &indexed->texels[key];
    if (link[0] == 0.0f && link[1] == 0.0f && link[2] == 0.0f && link[3] == 0.0f) {
        return -1;
    }
    return 4 * (look_up(link[2], link[3], export->lookup_base, positions->height) * positions->width +
                look_up(link[0], link[1], export->lookup_base, positions->width));
}

void vxp_export_position(const vat_export *export, int64_t key, vec3 position) {
    const float *fine = export->images[VAT_FINE_POSITIONS].texels;
    for (int i = 0; i < 3; i++) {
        double value = export->images[VAT_POSITIONS].texels[key + i] + (fine != NULL ? 0.01 * fine[key + i] : 0.0);
        if (export->settings.values == VXP_VAT_VALUES_REMAPPED) {
            value = export->bounds.low[i] + value * (export->bounds.high[i] - export->bounds.low[i]);
        }
        position[i] = (float)(value * export->settings.units);
    }
    vxp_axes_vector(export->settings.axes, position);
}

bool vxp_export_is_signed(const vat_export *export, const float *texels, int channels) {
    const vxp_vat_data *data = &export->asset->data;
    const uint32_t keys = data->frame_count * data->track_count;
    double signed_error = 0.0, halved_error = 0.0;
    for (uint32_t i = 0; i < keys; i += keys / 4096 + 1) {
        const int64_t key = vxp_export_key(export, i / data->track_count, i % data->track_count);
        double as_signed = 0.0, as_halved = 0.0;
        for (int c = 0; c < channels && key >= 0; c++) {
            as_signed += pow(texels[key + c], 2.0);
            as_halved += pow(2.0 * texels[key + c] - 1.0, 2.0);
        }
        signed_error += fabs(as_signed - 1.0);
        halved_error += fabs(as_halved - 1.0);
    }
    return signed_error < halved_error;
}

bool vxp_export_fits_unit_range(const vat_export *export) {
    const vxp_float_image *image = &export->images[VAT_POSITIONS];
    for (size_t i = 0; i < (size_t)image->width * (size_t)image->height * 4; i++) {
        if (i % 4 != 3 && (image->texels[i] < -0.001f || image->texels[i] > 1.001f)) {
            return false;
        }
    }
    return true;
}
