/* Rigid data in VAT 3's layout: HDR textures, with the marker triangles and the flags in the bounds. */
#include "io/vat/save.h"

#include <cglm/quat.h>

#include <string.h>

typedef struct rigid_header {
    vat_box bounds; /* In the mesh's axes, in metres. */
    double max_scale;
} rigid_header;

/* The export's units in a metre. */
static double scale_of(const vat_output *output) {
    return round(1.0 / output->settings.units);
}

static float *texel_of(const vat_output *output, uint32_t frame, uint32_t track) {
    return &output->texels[4 * ((size_t)frame * output->strips * output->columns + track)];
}

/* The unit rotation with its largest part positive; returns where that part is. */
static int read_rotation(const vxp_vat_data *data, size_t key, versor q) {
    memcpy(q, &data->rotations[key], sizeof(versor));
    glm_quat_normalize(q);
    int largest = 3;
    for (int i = 0; i < 3; i++) {
        largest = fabsf(q[i]) > fabsf(q[largest]) ? i : largest;
    }
    glm_vec4_scale(q, copysignf(1.0f, q[largest]), q);
    return largest;
}

static void add_positions(vat_output *output, const rigid_header *header) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t frame = 0; frame < data->frame_count; frame++) {
        for (uint32_t track = 0; track < output->track_count; track++) {
            const size_t key = (size_t)frame * data->track_count + track;
            float *texel = texel_of(output, frame, track);
            memcpy(texel, &data->positions[key], sizeof(vxp_vec3));
            glm_vec3_scale(texel, (float)scale_of(output), texel);
            vxp_axes_vector_to_texture(output->settings.axes, texel);
            versor q;
            const int left_out = (read_rotation(data, key, q) + 1) % 4;
            const double scale = data->scales != NULL ? fmax(data->scales[key], 0.0) : 1.0;
            texel[3] = (float)((left_out + 0.998 * (1.0 - scale / header->max_scale)) / 4.0);
        }
    }
    vxp_output_add_texture(output, "_pos.exr", 4);
}

static void add_rotations(vat_output *output) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t frame = 0; frame < data->frame_count; frame++) {
        for (uint32_t track = 0; track < output->track_count; track++) {
            versor q, next;
            const int largest = read_rotation(data, (size_t)frame * data->track_count + track, q);
            read_rotation(data, (size_t)IO_MIN(frame + 1, data->frame_count - 1) * data->track_count + track, next);
            const float cosine = glm_quat_dot(q, next);
            q[largest] = q[3];
            /* The turns until the next frame, signed as that frame's rotation must be. */
            q[3] = copysignf(acosf(fminf(fabsf(cosine), 1.0f)) / GLM_PIf, cosine);
            vxp_axes_rotation_to_texture(output->settings.axes, q);
            memcpy(texel_of(output, frame, track), q, sizeof q);
        }
    }
    vxp_output_add_texture(output, "_rot.exr", 4);
}

/* The stock shaders take a piece's colour from a texture. */
static void add_colors(vat_output *output) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t vertex = 0; vertex < output->vertex_count; vertex++) {
        const uint32_t track = vat_track_of(data, vertex);
        for (uint32_t frame = 0; frame < data->frame_count && track < output->track_count; frame++) {
            memcpy(texel_of(output, frame, track), output->vertices[vertex].color, 4 * sizeof(float));
        }
    }
    vxp_output_add_texture(output, "_col.exr", 4);
}

static vxp_result make_header(const vat_output *output, rigid_header *header, vxp_error *error) {
    const vxp_vat_data *data = &output->asset->data;
    *header = (rigid_header){{{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}, 1.0};
    double largest = 0.0;
    for (size_t key = 0; key < (size_t)data->frame_count * data->track_count; key++) {
        const double position[3] = {data->positions[key].x, data->positions[key].y, data->positions[key].z};
        for (int axis = 0; axis < 3; axis++) {
            header->bounds.low[axis] = fmin(header->bounds.low[axis], floor(10.0 * position[axis]) / 10.0);
            header->bounds.high[axis] = fmax(header->bounds.high[axis], ceil(10.0 * position[axis]) / 10.0);
        }
        largest = data->scales != NULL ? fmax(largest, data->scales[key]) : 0.0;
    }
    IO_CHECK(error, largest <= 64.0 && output->strips < 1000, VXP_ERROR_LIMIT,
             "VAT 3 holds scales up to 64, and %u pieces; save it in parts", 999 * VAT_MAX_COLUMNS);
    /* A largest scale other than 1 is the only sign that scale is in use. */
    header->max_scale = data->scales != NULL ? exp2(ceil(log2(fmax(largest, 2.0)))) : 1.0;
    const uint32_t hundreds = output->strips / 100;
    header->bounds.low[1] -= (output->strips % 100) / 1000.0;
    header->bounds.high[1] += (1.0 - 1.0 / header->max_scale) / 10.0;
    header->bounds.high[2] += (50 + hundreds) / 1000.0;
    return VXP_OK;
}

static void finish_mesh(vat_output *output, const rigid_header *header) {
    const vxp_vat_data *data = &output->asset->data;
    const float scale = (float)scale_of(output);
    output->uv_set_count = 4;
    for (uint32_t i = 0; i < output->vertex_count; i++) {
        const uint32_t track = vat_track_of(data, i), strip = track / output->columns;
        const vxp_vec3 pivot = data->pivots != NULL ? data->pivots[track] : (vxp_vec3){0};
        const float sets[3][2] = {{((float)(track % output->columns) + 0.5f) / (float)output->columns,
                                   ((float)strip + 0.5f) / (float)(output->strips * data->frame_count)},
                                  {scale * pivot.x, 0.0f},
                                  {scale * pivot.y, scale * pivot.z}};
        memcpy(&output->vertices[i].sets[1], sets, sizeof sets);
    }
    for (uint32_t i = 0; i < VAT_MARKER_VERTICES; i++) {
        const double *corner = i < 3 ? header->bounds.low : header->bounds.high;
        output->vertices[output->vertex_count] =
            (vat_vertex){.position = {(float)corner[0], (float)corner[1], (float)corner[2]},
                         .normal = {0.0f, 1.0f, 0.0f},
                         .tangent = {1.0f, 0.0f, 0.0f, 1.0f},
                         .sets[1] = {0.0f, 1.0f}};
        output->indices[3 * output->triangle_count + i] = output->vertex_count++;
    }
    output->triangle_count += VAT_MARKER_VERTICES / 3;
    for (uint32_t i = 0; i < output->vertex_count; i++) {
        glm_vec3_scale(output->vertices[i].position, scale, output->vertices[i].position);
    }
}

static void add_sidecar(vat_output *output, const rigid_header *header) {
    static const char *const axis_systems[] = {[VXP_VAT_AXES_RIGHT_Y_UP] = "Right-Handed Y-Up",
                                               [VXP_VAT_AXES_LEFT_Y_UP] = "Left-Handed Y-Up",
                                               [VXP_VAT_AXES_LEFT_Z_UP] = "Left-Handed Z-Up",
                                               [VXP_VAT_AXES_RIGHT_Z_UP] = "Right-Handed Z-Up"};
    static const char *const low_keys[] = {"Bound Min X", "Bound Min Y", "Bound Min Z"};
    static const char *const high_keys[] = {"Bound Max X", "Bound Max Y", "Bound Max Z"};
    const vxp_vat_data *data = &output->asset->data;
    vxp_json_builder json = {.root = json_object_new_array()};
    json_object *object = vxp_json_add(&json, json.root, NULL, json_object_new_object());
    vxp_json_add_text(&json, object, "Name", vxp_json_safe_text(&output->arena, output->name));
    vxp_json_add_text(&json, object, "Axis System", axis_systems[output->settings.axes]);
    vxp_json_add_text(&json, object, "VAT Type", "Rigidbody");
    const vat_box bounds = vxp_axes_box(output->settings.axes, header->bounds, false);
    for (int axis = 0; axis < 3; axis++) {
        vxp_json_add_number(&json, object, low_keys[axis], bounds.low[axis] * scale_of(output));
        vxp_json_add_number(&json, object, high_keys[axis], bounds.high[axis] * scale_of(output));
    }
    vxp_json_add_integer(&json, object, "Frame Count", data->frame_count);
    vxp_json_add_number(&json, object, "Houdini FPS", data->frame_rate);
    vxp_json_add_integer(&json, object, "Two Position Textures", 0);
    vxp_json_add_integer(&json, object, "Use HDR Textures", 1);
    if (data->clip_count > 0) {
        vxp_output_add_clips(output, &json, object);
    }
    vxp_output_add_sidecar(output, "_data.json", &json);
}

vxp_result vxp_output_houdini_rigid(vat_output *output, vxp_error *error) {
    const vxp_vat_data *data = &output->asset->data;
    for (uint32_t i = 0; i < 3 * output->triangle_count; i++) {
        IO_REQUIRE(error, vat_track_of(data, output->indices[i]) == vat_track_of(data, output->indices[i - i % 3]),
                   "triangle %u of asset.mesh spans two rigid pieces; give its corners one track", i / 3);
    }
    rigid_header header;
    IO_TRY(make_header(output, &header, error));
    add_positions(output, &header);
    add_rotations(output);
    add_colors(output);
    finish_mesh(output, &header);
    vxp_output_add_mesh(output, "_mesh.glb");
    add_sidecar(output, &header);
    return VXP_OK;
}
