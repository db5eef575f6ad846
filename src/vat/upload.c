#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"
#include "vat/data.h"

#include "lib/shared.h"

#include <string.h>

/* vat.glsl goes to hosts as it is written, so it has these as literals. */
#define ROW_TEXELS 16384
_Static_assert(VXP_VAT_OFFSETS == 1 && VXP_VAT_RIGID == 3 && VXP_VAT_FLUID == 4, "as in vat.glsl");
_Static_assert(VXP_LOOP_CLAMP == 2 && VXP_LOOP_PING_PONG == 3, "as in vat.glsl");

/* Fills the texture a row at a time, so that the keys are never all copied. */
typedef struct row_writer {
    vxp_gpu *gpu;
    vxp_texture texture;
    u32x4 *row;
    int32_t x, y;
} row_writer;

static void flush_row(row_writer *writer) {
    if (writer->x > 0) {
        vxp_texture_write(writer->gpu, writer->texture, (vxp_region){{0, writer->y++, 0}, {writer->x, 1, 1}},
                          writer->row);
    }
    writer->x = 0;
}

static void put_texel(row_writer *writer, u32x4 texel) {
    writer->row[writer->x++] = texel;
    if (writer->x == ROW_TEXELS) {
        flush_row(writer);
    }
}

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static void put_vector(row_writer *writer, vxp_vec3 vector, uint32_t last) {
    put_texel(writer, (u32x4){bits_of(vector.x), bits_of(vector.y), bits_of(vector.z), last});
}

static uint32_t pack_normal(vxp_vec3 normal) {
    if (vxp_dot(normal, normal) == 0.0f) {
        return 0;
    }
    const vxp_vec3 unit = vxp_scale(normal, 1.0f / (fabsf(normal.x) + fabsf(normal.y) + fabsf(normal.z)));
    const float x = unit.z >= 0.0f ? unit.x : copysignf(1.0f - fabsf(unit.y), unit.x);
    const float y = unit.z >= 0.0f ? unit.y : copysignf(1.0f - fabsf(unit.x), unit.y);
    return (uint32_t)(x * 32767.0f + 32768.5f) | (uint32_t)(y * 32767.0f + 32768.5f) << 16;
}

static void put_key(row_writer *writer, const vxp_vat_data *data, size_t key) {
    if (data->kind != VXP_VAT_RIGID) {
        put_vector(writer, data->positions[key], data->normals != NULL ? pack_normal(data->normals[key]) : 0);
        return;
    }
    const vxp_quat rotation = vxp_quat_normalize(data->rotations[key]);
    put_vector(writer, data->positions[key], bits_of(data->scales != NULL ? data->scales[key] : 1.0f));
    put_vector(writer, (vxp_vec3){rotation.x, rotation.y, rotation.z}, bits_of(rotation.w));
}

vxp_result vxp_vat_upload(vxp_world *world, const vxp_vat_data *data, vxp_texture *texture) {
    const bool is_rigid = data->kind == VXP_VAT_RIGID;
    const uint32_t keys = data->frame_count * data->track_count;
    const uint32_t first_vertex = 1 + vxp_vat_clip_count(data), first_key = first_vertex + data->vertex_count;
    const uint32_t texels = first_key + keys * (is_rigid ? 2 : 1);
    const vxp_ivec3 size = {(int32_t)VXP_MIN(texels, ROW_TEXELS), (int32_t)vxp_divide_up(texels, ROW_TEXELS), 1};
    VXP_TRY(
        vxp_texture_create(world->gpu, "the keys of desc.data", VXP_TEXTURE_2D, VXP_FORMAT_RGBA32UI, size, texture));
    row_writer writer = {world->gpu, *texture, .row = vxp_allocate(world, (size_t)size.x, sizeof *writer.row)};
    if (writer.row == NULL) {
        return VXP_ERROR_MEMORY;
    }
    put_texel(&writer, (u32x4){data->kind, data->track_count, first_vertex, first_key});
    for (uint32_t i = 0; i < vxp_vat_clip_count(data); i++) {
        const vxp_vat_clip clip = vxp_vat_clip_at(data, i);
        put_texel(&writer, (u32x4){clip.first_frame, clip.frame_count, bits_of(clip.frame_rate), clip.loop});
    }
    for (uint32_t vertex = 0; vertex < data->vertex_count; vertex++) {
        const uint32_t track = data->tracks != NULL ? data->tracks[vertex] : vertex;
        put_vector(&writer, is_rigid && data->pivots != NULL ? data->pivots[track] : (vxp_vec3){0}, track);
    }
    for (size_t key = 0; key < keys; key++) {
        put_key(&writer, data, key);
    }
    flush_row(&writer);
    vxp_release(world, writer.row);
    return VXP_OK;
}
