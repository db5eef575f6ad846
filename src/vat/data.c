#include "vat/data.h"

#include "base/check.h"
#include "base/maths.h"

vxp_vat_data vxp_vat_data_default(void) {
    return (vxp_vat_data){.cookie = VXP_COOKIE, .kind = VXP_VAT_OFFSETS, .frame_rate = 30.0f};
}

uint32_t vxp_vat_clip_count(const vxp_vat_data *data) {
    return VXP_MAX(data->clip_count, 1);
}

vxp_vat_clip vxp_vat_clip_at(const vxp_vat_data *data, uint32_t index) {
    return data->clip_count > 0 ? data->clips[index]
                                : (vxp_vat_clip){"all", 0, data->frame_count, data->frame_rate, VXP_LOOP_REPEAT};
}

bool vxp_vat_needs_mesh_normals(const vxp_vat_data *data) {
    if (data->kind == VXP_VAT_RIGID || data->normals == NULL) {
        return true;
    }
    for (size_t key = 0; key < (size_t)data->frame_count * data->track_count; key++) {
        if (vxp_dot(data->normals[key], data->normals[key]) == 0.0f) {
            return true;
        }
    }
    return false;
}

static vxp_result check_counts(vxp_world *world, const vxp_vat_data *data) {
    VXP_TRY(vxp_check_int(world, "data.kind", data->kind, VXP_VAT_OFFSETS, VXP_VAT_FLUID));
    VXP_TRY(vxp_check_int(world, "data.frame_count", data->frame_count, 1, VXP_MAX_VAT_FRAMES));
    VXP_TRY(vxp_check_int(world, "data.track_count", data->track_count, 1, VXP_MAX_VAT_KEYS));
    VXP_TRY(vxp_check_int(world, "data.clip_count", data->clip_count, 0, VXP_MAX_VAT_CLIPS));
    VXP_TRY(vxp_check_float(world, "data.frame_rate", data->frame_rate, VXP_MIN_FRAME_RATE, VXP_MAX_FRAME_RATE));
    if ((uint64_t)data->frame_count * data->track_count > VXP_MAX_VAT_KEYS) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "data has %u frames of %u tracks, which exceeds VXP_MAX_VAT_KEYS (%u); split it",
                        data->frame_count, data->track_count, VXP_MAX_VAT_KEYS);
    }
    VXP_REQUIRE(world, data->positions != NULL, "data.positions must not be NULL");
    VXP_REQUIRE(world, data->kind != VXP_VAT_RIGID || data->rotations != NULL,
                "data.rotations must not be NULL for VXP_VAT_RIGID");
    VXP_REQUIRE(world, data->clips != NULL || data->clip_count == 0, "data.clips must not be NULL");
    VXP_REQUIRE(world, data->tracks != NULL || data->track_count >= data->vertex_count,
                "data.track_count is %u; without data.tracks, each of the %u vertices needs its own track",
                data->track_count, data->vertex_count);
    return VXP_OK;
}

static vxp_result check_clip(vxp_world *world, const vxp_vat_data *data, uint32_t index) {
    const vxp_vat_clip clip = data->clips[index];
    VXP_REQUIRE(world, clip.name != NULL, "data.clips[%u].name must not be NULL", index);
    VXP_REQUIRE(world, clip.frame_count > 0 && (uint64_t)clip.first_frame + clip.frame_count <= data->frame_count,
                "data.clips[%u] has %u frames from frame %u; it needs at least one frame, and all must be below "
                "data.frame_count, %u",
                index, clip.frame_count, clip.first_frame, data->frame_count);
    VXP_TRY(vxp_check_int(world, "a loop in data.clips", clip.loop, VXP_LOOP_REPEAT, VXP_LOOP_PING_PONG));
    return vxp_check_float(world, "a frame_rate in data.clips", clip.frame_rate, VXP_MIN_FRAME_RATE,
                           VXP_MAX_FRAME_RATE);
}

static vxp_result check_vectors(vxp_world *world, const char *name, const vxp_vec3 *vectors, size_t count) {
    for (size_t i = 0; vectors != NULL && i < count; i++) {
        VXP_TRY(vxp_check_vec3(world, name, vectors[i]));
    }
    return VXP_OK;
}

vxp_result vxp_vat_data_check(vxp_world *world, const vxp_vat_data *data) {
    VXP_TRY(check_counts(world, data));
    for (uint32_t i = 0; i < data->clip_count; i++) {
        VXP_TRY(check_clip(world, data, i));
    }
    for (uint32_t i = 0; data->tracks != NULL && i < data->vertex_count; i++) {
        VXP_REQUIRE(world, data->tracks[i] < data->track_count,
                    "data.tracks[%u] is %u; it must be below data.track_count, %u", i, data->tracks[i],
                    data->track_count);
    }
    const size_t keys = (size_t)data->frame_count * data->track_count;
    VXP_TRY(check_vectors(world, "a key of data.positions", data->positions, keys));
    if (data->kind != VXP_VAT_RIGID) {
        return check_vectors(world, "a key of data.normals", data->normals, keys);
    }
    for (size_t key = 0; key < keys; key++) {
        VXP_TRY(vxp_check_quat(world, "a key of data.rotations", data->rotations[key]));
        if (data->scales != NULL) {
            VXP_TRY(vxp_check_float(world, "a key of data.scales", data->scales[key], 0.0f, VXP_MAX_MAGNITUDE));
        }
    }
    return check_vectors(world, "one of data.pivots", data->pivots, data->track_count);
}
