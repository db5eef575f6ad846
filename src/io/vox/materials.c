/* What a .vox file says about each palette entry's surface: MATL chunks, and the older MATT chunks. */
#include "io/vox/scene.h"

#include <math.h>

/* The bit of MATT's property mask for the power of an emissive surface. Each bit that is set has one float. */
#define MATT_POWER_BIT 4

static float read_number(vox_cursor text, bool *is_damaged) {
    char copy[64] = "";
    memcpy(copy, text.at, IO_MIN(text.left, sizeof copy - 1));
    double value = 0.0;
    *is_damaged |= !vxp_take_decimal(&(const char *){copy}, &value);
    return (float)fmin(fmax(value, 0.0), 100.0);
}

static float take_float(vox_cursor *chunk) {
    float value;
    memcpy(&value, &(int32_t){vox_take_int(chunk)}, sizeof value);
    return fminf(fmaxf(value, 0.0f), 100.0f);
}

static vxp_vox_color read_dictionary(vox_cursor *chunk) {
    static const char *const types[] = {[VXP_VOX_DIFFUSE] = "_diffuse",
                                        [VXP_VOX_METAL] = "_metal",
                                        [VXP_VOX_GLASS] = "_glass",
                                        [VXP_VOX_EMISSIVE] = "_emit"};
    vxp_vox_color color = {0};
    float weight = 0.0f, emission = -1.0f;
    for (uint32_t left = (uint32_t)vox_take_int(chunk); left > 0 && !chunk->is_damaged; left--) {
        const vox_cursor key = vox_take_array(chunk, 1);
        const vox_cursor value = vox_take_array(chunk, 1);
        for (size_t type = 0; type < IO_COUNT_OF(types) && vox_is_text(key, "_type"); type++) {
            color.surface = vox_is_text(value, types[type]) ? (vxp_vox_surface)type : color.surface;
        }
        emission = vox_is_text(key, "_emit") ? read_number(value, &chunk->is_damaged) : emission;
        weight = vox_is_text(key, "_weight") ? read_number(value, &chunk->is_damaged) : weight;
        color.power = vox_is_text(key, "_flux") ? read_number(value, &chunk->is_damaged) : color.power;
    }
    /* Older versions have one weight for every type of surface. */
    color.emission = emission >= 0.0f ? emission : weight;
    return color;
}

static vxp_vox_color read_fields(vox_cursor *chunk) {
    const uint32_t type = (uint32_t)vox_take_int(chunk);
    vxp_vox_color color = {.surface = type <= VXP_VOX_EMISSIVE ? (vxp_vox_surface)type : VXP_VOX_DIFFUSE};
    color.emission = take_float(chunk);
    const uint32_t mask = (uint32_t)vox_take_int(chunk);
    for (int bit = 0; bit <= MATT_POWER_BIT; bit++) {
        const float value = (mask >> bit & 1) != 0 ? take_float(chunk) : 0.0f;
        color.power = bit == MATT_POWER_BIT ? value : color.power;
    }
    return color;
}

void vxp_vox_read_material(vox_cursor chunk, bool is_old_form, vox_scene *scene) {
    const int32_t index = vox_take_int(&chunk);
    const vxp_vox_color read = is_old_form ? read_fields(&chunk) : read_dictionary(&chunk);
    scene->has_damaged_material |= chunk.is_damaged;
    if (index >= 1 && index <= 255) {
        /* The editor keeps the sliders of other types of surface in the file. */
        const bool emits = read.surface == VXP_VOX_EMISSIVE;
        scene->palette[index] = (vxp_vox_color){scene->palette[index].cell, read.surface, emits ? read.emission : 0.0f,
                                                emits ? read.power : 0.0f};
    }
}
