/* Soft data in OpenVAT's layout: remapped Z-up offsets, normals in a texture of their own, and frames down each strip.
 */
#include "io/vat/save.h"

#include <math.h>
#include <string.h>

static float *texel_of(const vat_output *output, uint32_t frame, uint32_t track) {
    const size_t row = (size_t)(track / output->columns) * output->asset->data.frame_count + frame;
    return &output->texels[3 * (row * output->columns + track % output->columns)];
}

static void put_z_up(float *texel, vxp_vec3 vector, float scale, float offset) {
    memcpy(texel, (const float[]){vector.x * scale + offset, -vector.z * scale + offset, vector.y * scale + offset},
           3 * sizeof *texel);
}

/* Absolute keys become offsets from the first frame, which becomes the mesh. */
static vxp_vec3 offset_of(const vxp_vat_data *data, uint32_t frame, uint32_t track) {
    const vxp_vec3 key = data->positions[(size_t)frame * data->track_count + track];
    const vxp_vec3 base = data->kind == VXP_VAT_ABSOLUTE ? data->positions[track] : (vxp_vec3){0};
    return (vxp_vec3){key.x - base.x, key.y - base.y, key.z - base.z};
}

static void add_offsets(vat_output *output, double low[3], double high[3]) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t i = 0; i < data->frame_count * output->track_count; i++) {
        float *texel = texel_of(output, i / output->track_count, i % output->track_count);
        put_z_up(texel, offset_of(data, i / output->track_count, i % output->track_count), 1.0f, 0.0f);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = fmin(low[axis], floor(10.0 * texel[axis]) / 10.0);
            high[axis] = fmax(high[axis], ceil(10.0 * texel[axis]) / 10.0);
        }
    }
    for (size_t i = 0; i < (size_t)3 * output->columns * output->strips * data->frame_count; i++) {
        const double span = high[i % 3] - low[i % 3];
        output->texels[i] = span > 0.0 ? (float)fmin(fmax((output->texels[i] - low[i % 3]) / span, 0.0), 1.0) : 0.0f;
    }
    vxp_output_add_texture(output, "_vat.exr", 3);
}

/* The layout has no way to keep the mesh's own normals, so they are written out. */
static void add_normals(vat_output *output) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t frame = 0; frame < data->frame_count; frame++) {
        for (uint32_t vertex = 0; vertex < output->vertex_count; vertex++) {
            const uint32_t track = vat_track_of(data, vertex);
            vxp_vec3 normal =
                data->normals != NULL ? data->normals[(size_t)frame * data->track_count + track] : (vxp_vec3){0};
            if (normal.x == 0.0f && normal.y == 0.0f && normal.z == 0.0f) {
                memcpy(&normal, output->vertices[vertex].normal, sizeof normal);
            }
            const float length = hypotf(hypotf(normal.x, normal.y), normal.z);
            if (track < output->track_count) {
                put_z_up(texel_of(output, frame, track), normal, 0.5f / fmaxf(length, 1.0e-30f), 0.5f);
            }
        }
    }
    vxp_output_add_texture(output, "_vnrm.exr", 3);
}

static void add_sidecar(vat_output *output, const double low[3], const double high[3]) {
    vxp_json_builder json = {.root = json_object_new_object()};
    json_object *remap = vxp_json_add(&json, json.root, "os-remap", json_object_new_object());
    json_object *minimum = vxp_json_add(&json, remap, "Min", json_object_new_array());
    json_object *maximum = vxp_json_add(&json, remap, "Max", json_object_new_array());
    for (int axis = 0; axis < 3; axis++) {
        vxp_json_add_number(&json, minimum, NULL, low[axis]);
        vxp_json_add_number(&json, maximum, NULL, high[axis]);
    }
    vxp_json_add_integer(&json, remap, "Frames", output->asset->data.frame_count);
    vxp_output_add_clips(output, &json, json.root);
    vxp_output_add_sidecar(output, "-remap_info.json", &json);
}

vxp_result vxp_output_openvat(vat_output *output, vxp_error *error) {
    const vxp_vat_data *data = &output->asset->data;
    IO_REQUIRE(error, data->normals != NULL || output->asset->mesh.normals.data != NULL,
               "asset needs normals in its mesh or its data");
    output->uv_set_count = 2;
    for (uint32_t i = 0; i < output->vertex_count; i++) {
        const uint32_t track = vat_track_of(data, i), strip = track / output->columns;
        output->vertices[i].sets[1][0] = ((float)(track % output->columns) + 0.5f) / (float)output->columns;
        output->vertices[i].sets[1][1] =
            ((float)(strip * data->frame_count) + 0.5f) / (float)(output->strips * data->frame_count);
        if (data->kind == VXP_VAT_ABSOLUTE) {
            memcpy(output->vertices[i].position, &data->positions[track], sizeof(vxp_vec3));
        }
    }
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    add_offsets(output, low, high);
    add_normals(output);
    vxp_output_add_mesh(output, ".glb");
    add_sidecar(output, low, high);
    return VXP_OK;
}
