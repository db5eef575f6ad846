#include "tool.h"

#include <math.h>
#include <string.h>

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

typedef struct vat_request {
    const char *path, *output, *clip;
    float frame, seconds; /* The latter is negative unless it is given. */
    vxp_vat_file_desc desc;
} vat_request;

static vxp_result parse(tool_job *job, vat_request *request) {
    const host_option options[] = {
        {"PATH", .help = "An export's folder, its sidecar or any other file of it; with --clip, a glTF or FBX file.",
         .is_required = true, .text = &request->path},
        {"--clip", NULL, "NAME", "The clip to play. `voxphys info` lists them.", .text = &request->clip},
        {"--frame", NULL, "N", "From 0 (the default); a fraction blends two.", .numbers = &request->frame,
         .max = VXP_MAX_VAT_FRAMES},
        {"--time", NULL, "SECONDS", "In place of --frame.", .numbers = &request->seconds, .max = 1e6},
        {"--output", "-o", "OUT.obj", "Save the posed mesh.", .text = &request->output},
        JSON_OPTION(job)};
    TRY(tool_parse_with_overrides(job, options, COUNT_OF(options), &request->desc));
    if (request->output != NULL && !tool_has_extension(request->output, ".obj")) {
        return TOOL_FAIL(job, "-o is \"%s\"; it must end in .obj", request->output);
    }
    if (request->seconds >= 0.0f && request->frame > 0.0f) {
        return TOOL_FAIL(job, "--frame and --time are both given; give one of them");
    }
    return VXP_OK;
}

/* A mesh file may be part of an export, or have clips of its own. */
static vxp_result load(tool_job *job, const vat_request *request) {
    vxp_file_kind kind = VXP_FILE_VAT;
    vxp_file_get_kind(request->path, &kind, NULL);
    vxp_mesh_file *mesh = &job->mesh_file;
    const bool may_have_clips = kind == VXP_FILE_MESH && !host_names_vat_export(&request->desc);
    if (may_have_clips && request->clip != NULL) {
        TRY(vxp_mesh_file_load(request->path, mesh, &job->error));
    }
    if (mesh->clip_count == 0 &&
        vxp_vat_file_load(request->path, &request->desc, &job->vat_file, &job->error) == VXP_OK) {
        return VXP_OK;
    }
    if (may_have_clips && request->clip != NULL) {
        vxp_clips_desc desc = vxp_clips_desc_default();
        desc.names = &request->clip;
        desc.name_count = 1;
        desc.loop = VXP_LOOP_CLAMP;
        desc.frame_rate = request->desc.frame_rate != VXP_INFER ? request->desc.frame_rate : desc.frame_rate;
        return vxp_vat_file_load_clips(request->path, &desc, &job->vat_file, &job->error);
    }
    if (may_have_clips && vxp_mesh_file_load(request->path, mesh, NULL) == VXP_OK && mesh->clip_count > 0) {
        return TOOL_FAIL(job, "%s has animation clips, such as \"%s\"; choose one with --clip", request->path,
                         mesh->clips[0].name);
    }
    return VXP_ERROR_ARGUMENT;
}

/* With no name, the whole animation. */
static vxp_result find_clip(tool_job *job, const char *name, vxp_vat_clip *clip) {
    const vxp_vat_data *data = &job->vat_file.asset.data;
    *clip = (vxp_vat_clip){"all", 0, data->frame_count, data->frame_rate, VXP_LOOP_CLAMP};
    for (uint32_t i = 0; name != NULL && i < data->clip_count; i++) {
        if (strcmp(data->clips[i].name, name) == 0) {
            *clip = data->clips[i];
            break;
        }
    }
    if (name != NULL && strcmp(clip->name, name) != 0) {
        return TOOL_FAIL(job, "the export has no clip \"%s\"; `voxphys info` lists its clips", name);
    }
    return VXP_OK;
}

vxp_result tool_vat(tool_job *job) {
    vat_request request = {.seconds = -1.0f, .desc = vxp_vat_file_desc_default()};
    vxp_vat_clip clip;
    TRY(parse(job, &request));
    TRY(load(job, &request));
    TRY(find_clip(job, request.clip, &clip));
    const vxp_vat_data *data = &job->vat_file.asset.data;
    const float last_frame = (float)(clip.frame_count - 1);
    if (request.seconds >= 0.0f) {
        request.frame = fminf(request.seconds * clip.frame_rate, last_frame);
    }
    if (request.frame > last_frame) {
        return TOOL_FAIL(job, "--frame is %g; the %s has frames 0 to %u", request.frame,
                         request.clip != NULL ? "clip" : "export", clip.frame_count - 1);
    }
    const double frame = (double)clip.first_frame + request.frame;
    posed_frame posed;
    TRY(play(job, frame, &posed));
    keep_shown(data, frame, &posed);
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
