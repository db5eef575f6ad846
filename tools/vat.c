#include "tool.h"

#include <math.h>
#include <stdlib.h>

/* Room for an OBJ line of three floats or of three corners. */
#define LINE_BYTES 64

typedef struct posed_frame {
    vxp_vec3 *positions, *normals;
    uint32_t *indices; /* Of the triangles that the frame shows. */
    uint32_t vertex_count, triangle_count;
    vxp_vec3 low, high;
} posed_frame;

static vxp_result play(tool_job *job, double frame, posed_frame *posed) {
    vxp_vat_data data = job->vat_file.asset.data;
    data.clip_count = 0;
    vxp_vat_desc desc = vxp_vat_desc_default();
    desc.data = &data;
    vxp_vat vat;
    vxp_vat_info info;
    TRY(tool_open_world(job, vxp_world_desc_default()));
    TRY(vxp_mesh_create(job->world, &job->vat_file.asset.mesh, &desc.source));
    TRY(vxp_vat_create(job->world, &desc, &vat));
    TRY(vxp_vat_update(job->world, vat, frame / data.frame_rate));
    TRY(vxp_vat_get_info(job->world, vat, &info));
    *posed = (posed_frame){.vertex_count = data.vertex_count, .triangle_count = info.instance_triangles};
    TRY(tool_allocate(job, posed->vertex_count, sizeof *posed->positions, &posed->positions));
    TRY(tool_allocate(job, posed->vertex_count, sizeof *posed->normals, &posed->normals));
    TRY(tool_allocate(job, posed->triangle_count, 3 * sizeof *posed->indices, &posed->indices));
    return vxp_mesh_read_wait(job->world, info.mesh, posed->positions, posed->normals, posed->indices);
}

/* A fluid's unused triangles, and rigid pieces with no size. */
static bool is_hidden(const vxp_vat_data *data, double frame, uint32_t vertex) {
    const size_t key = (size_t)frame * data->track_count + data->tracks[vertex];
    if (data->kind == VXP_VAT_FLUID) {
        return data->normals[key].x == 0.0f && data->normals[key].y == 0.0f && data->normals[key].z == 0.0f;
    }
    return data->scales != NULL && data->scales[key] == 0.0f &&
           data->scales[key + (frame > floor(frame) ? data->track_count : 0)] == 0.0f;
}

static void keep_shown(const vxp_vat_data *data, double frame, posed_frame *posed) {
    size_t kept = 0;
    for (size_t first = 0; first < (size_t)3 * posed->triangle_count; first += 3) {
        const uint32_t *corners = &posed->indices[first];
        if (is_hidden(data, frame, corners[0]) && is_hidden(data, frame, corners[1]) &&
            is_hidden(data, frame, corners[2])) {
            continue;
        }
        for (size_t i = 0; i < 3; i++, kept++) {
            const vxp_vec3 p = posed->positions[corners[i]], low = kept > 0 ? posed->low : p,
                           high = kept > 0 ? posed->high : p;
            posed->low = (vxp_vec3){fminf(low.x, p.x), fminf(low.y, p.y), fminf(low.z, p.z)};
            posed->high = (vxp_vec3){fmaxf(high.x, p.x), fmaxf(high.y, p.y), fmaxf(high.z, p.z)};
            posed->indices[kept] = corners[i];
        }
    }
    posed->triangle_count = (uint32_t)(kept / 3);
}

static vxp_result save_obj(tool_job *job, const char *path, const posed_frame *posed) {
    char *text = NULL;
    TRY(tool_allocate(job, (size_t)2 * posed->vertex_count + posed->triangle_count, LINE_BYTES, &text));
    char *end = text;
    for (uint32_t i = 0; i < posed->vertex_count; i++) {
        const vxp_vec3 p = posed->positions[i], n = posed->normals[i];
        end += snprintf(end, LINE_BYTES, "v %.8g %.8g %.8g\n", p.x, p.y, p.z);
        end += snprintf(end, LINE_BYTES, "vn %.5g %.5g %.5g\n", n.x, n.y, n.z);
    }
    for (const uint32_t *at = posed->indices; at < posed->indices + (size_t)3 * posed->triangle_count; at += 3) {
        end += snprintf(end, LINE_BYTES, "f %u//%u %u//%u %u//%u\n", at[0] + 1, at[0] + 1, at[1] + 1, at[1] + 1,
                        at[2] + 1, at[2] + 1);
    }
    return vxp_file_save(path, text, (size_t)(end - text), &job->error);
}

/* "MIN,MAX" for all axes, as VAT 2 has them, or the two corners. */
static vxp_result read_bounds(tool_job *job, const char *text, vxp_vat_file_desc *desc) {
    float numbers[6];
    int count = 0;
    char *end = NULL;
    for (const char *at = text; count < 6 && (count == 0 || *end == ','); at = end + 1) {
        numbers[count++] = strtof(at, &end);
        count = end == at ? 7 : count;
    }
    if (*end != '\0' || (count != 2 && count != 6)) {
        return TOOL_FAIL(job, "--bounds is \"%s\"; it must be MIN,MAX or X,Y,Z,X,Y,Z", text);
    }
    const size_t step = count == 6, half = (size_t)count / 2;
    desc->has_bounds = true;
    desc->bounds_min = (vxp_vec3){numbers[0], numbers[step], numbers[2 * step]};
    desc->bounds_max = (vxp_vec3){numbers[half], numbers[half + step], numbers[half + 2 * step]};
    return VXP_OK;
}

typedef struct vat_request {
    const char *path, *output;
    float frame;
    vxp_vat_file_desc desc;
} vat_request;

static vxp_result parse(tool_job *job, vat_request *request) {
    vxp_vat_file_desc *desc = &request->desc;
    int layout = 0, mode = 0, axes = 0, positions = 0, values = 0, normals = 0, index = 0;
    const char *bounds = NULL;
    float pivots[2] = {NAN, NAN};
    const host_option options[] = {
        {"PATH", .help = "The export's folder, its sidecar, or any other file of it.", .is_required = true,
         .text = &request->path},
        {"--frame", NULL, "N", "From 0 (the default); a fraction blends two.", .numbers = &request->frame,
         .max = VXP_MAX_VAT_FRAMES},
        {"--output", "-o", "OUT.obj", "Save the posed mesh.", .text = &request->output},
        JSON_OPTION(job),
        {"--layout", NULL, "auto|plain|vat2|vat3|openvat", "This and all below override what is recorded or inferred.",
         .choice = &layout},
        {"--mode", NULL, "auto|soft|rigid|fluid", "What was exported.", .choice = &mode},
        {"--axes", NULL, "auto|right-y-up|left-y-up|left-z-up|right-z-up",
         "Of the textures: Unity has left-y-up, Unreal left-z-up, Blender right-z-up.", .choice = &axes},
        {"--units", NULL, "METRES", "A unit of the textures and bounds: 0.01 for centimetres.", .numbers = &desc->units,
         .min = 1e-5, .max = 1e5},
        {"--mesh-units", NULL, "METRES", "A unit of the mesh.", .numbers = &desc->mesh_units, .min = 1e-5, .max = 1e5},
        {"--frame-count", "--frames", "N", "How many frames there are.", .integers = &desc->frame_count, .min = 1,
         .max = VXP_MAX_VAT_FRAMES},
        {"--frame-rate", "--fps", "N", "Frames a second.", .numbers = &desc->frame_rate, .min = 0.01, .max = 1e5},
        {"--bounds", NULL, "MIN,MAX", "Position bounds in the textures' axes and units; or X,Y,Z,X,Y,Z.",
         .text = &bounds},
        {"--pivot-bounds", NULL, "MIN,MAX", "VAT 2's pivMin and pivMax.", .numbers = pivots, .count = 2, .min = -1e9,
         .max = 1e9},
        {"--positions", NULL, "auto|offsets|absolute", "What the position texture holds.", .choice = &positions},
        {"--values", NULL, "auto|raw|remapped", "Whether its texels stand as they are, or span the bounds.",
         .choice = &values},
        {"--normals", NULL, "auto|texture|packed|computed", "Where normals come from.", .choice = &normals},
        {"--index", NULL, "auto|vertex|uv-whole|uv-normalized", "How a vertex of the plain layout finds its column.",
         .choice = &index},
        {"--uv-set", NULL, "N", "The UV set with the index, from 0.", .integers = &desc->uv_set, .max = 3},
        {"--baked-frame", NULL, "N", "A frame whose offsets the exporter left in the mesh.",
         .integers = &desc->baked_frame, .max = VXP_MAX_VAT_FRAMES - 1},
        {"--mesh", NULL, "FILE", "The mesh, if its name is unusual.", .text = &desc->mesh_path},
        {"--position-texture", NULL, "FILE", "Likewise.", .text = &desc->position_path},
        {"--normal-texture", NULL, "FILE", "Likewise.", .text = &desc->normal_path},
        {"--rotation-texture", NULL, "FILE", "Likewise.", .text = &desc->rotation_path}};
    TRY(tool_parse(job, options, COUNT_OF(options)));
    desc->layout = (vxp_vat_layout)layout;
    desc->mode = (vxp_vat_mode)mode;
    desc->axes = (vxp_vat_axes)axes;
    desc->positions = (vxp_vat_positions)positions;
    desc->values = (vxp_vat_values)values;
    desc->normals = (vxp_vat_normals)normals;
    desc->index = (vxp_vat_index)index;
    desc->has_pivot_bounds = !isnan(pivots[0]);
    desc->pivot_bounds = (vxp_range){pivots[0], pivots[1]};
    if (request->output != NULL && !tool_has_extension(request->output, ".obj")) {
        return TOOL_FAIL(job, "-o is \"%s\"; it must end in .obj", request->output);
    }
    return bounds != NULL ? read_bounds(job, bounds, desc) : VXP_OK;
}

vxp_result tool_vat(tool_job *job) {
    vat_request request = {.desc = vxp_vat_file_desc_default()};
    TRY(parse(job, &request));
    TRY(vxp_vat_file_load(request.path, &request.desc, &job->vat_file, &job->error));
    const vxp_vat_data *data = &job->vat_file.asset.data;
    if (request.frame > (float)(data->frame_count - 1)) {
        return TOOL_FAIL(job, "--frame is %g; the export has frames 0 to %u", request.frame, data->frame_count - 1);
    }
    posed_frame posed;
    TRY(play(job, request.frame, &posed));
    keep_shown(data, request.frame, &posed);
    if (request.output != NULL) {
        TRY(save_obj(job, request.output, &posed));
        tool_report_text(job, "output", request.output);
    }
    tool_report_vat(job);
    tool_report_number(job, "frame", request.frame);
    tool_report_integer(job, "triangles", posed.triangle_count);
    tool_report_vec3(job, "bounds_min", posed.low);
    tool_report_vec3(job, "bounds_max", posed.high);
    return VXP_OK;
}
