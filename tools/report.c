/* Results as one JSON object, or as "key: value" lines with the same values. */
#include "tool.h"

/* The key for the JSON writer: none in a line, which has printed its own. */
static const char *start(tool_job *job, const char *key) {
    if (!job->has_begun) {
        job->json = job->wants_json ? host_json_begin(stdout) : (host_json){.stream = stdout};
    }
    if (!job->wants_json) {
        printf("%s%s: ", job->has_begun ? "\n" : "", key);
        job->json.needs_comma = false;
    }
    job->has_begun = true;
    return job->wants_json ? key : NULL;
}

void tool_report_text(tool_job *job, const char *key, const char *text) {
    host_json_text(&job->json, start(job, key), text);
}

void tool_report_integer(tool_job *job, const char *key, int64_t value) {
    host_json_integer(&job->json, start(job, key), value);
}

void tool_report_number(tool_job *job, const char *key, double value) {
    host_json_number(&job->json, start(job, key), value);
}

void tool_report_vec3(tool_job *job, const char *key, vxp_vec3 value) {
    host_json_vec3(&job->json, start(job, key), value);
}

void tool_report_ivec3(tool_job *job, const char *key, vxp_ivec3 value) {
    host_json_ivec3(&job->json, start(job, key), value);
}

void tool_report_vat(tool_job *job) {
    static const char *const layouts[] = {"", "plain", "vat2", "vat3", "openvat", "godot", "clips"};
    static const char *const modes[] = {"", "soft", "soft", "rigid", "fluid"};
    const vxp_vat_data *data = &job->vat_file.asset.data;
    tool_report_text(job, "layout", layouts[job->vat_file.layout]);
    tool_report_text(job, "mode", modes[data->kind]);
    tool_report_integer(job, "frames", data->frame_count);
    tool_report_number(job, "frame_rate", data->frame_rate);
    host_json_open_array(&job->json, start(job, "clips"));
    for (uint32_t i = 0; i < data->clip_count; i++) {
        host_json_open_object(&job->json, NULL);
        host_json_text(&job->json, "name", data->clips[i].name);
        host_json_integer(&job->json, "first_frame", data->clips[i].first_frame);
        host_json_integer(&job->json, "frames", data->clips[i].frame_count);
        host_json_close_object(&job->json);
    }
    host_json_close_array(&job->json);
}

void tool_report_mesh_clips(tool_job *job) {
    host_json_open_array(&job->json, start(job, "clips"));
    for (uint32_t i = 0; i < job->mesh_file.clip_count; i++) {
        host_json_open_object(&job->json, NULL);
        host_json_text(&job->json, "name", job->mesh_file.clips[i].name);
        host_json_number(&job->json, "seconds", job->mesh_file.clips[i].seconds);
        host_json_close_object(&job->json);
    }
    host_json_close_array(&job->json);
}

void tool_report_vox_scene(tool_job *job) {
    const vxp_vox_scene *scene = &job->vox_scene;
    tool_report_integer(job, "frames", scene->frame_count);
    host_json_open_array(&job->json, start(job, "objects"));
    for (const vxp_vox_object *object = scene->objects; object < scene->objects + scene->object_count; object++) {
        host_json_open_object(&job->json, NULL);
        host_json_text(&job->json, "name", object->name);
        host_json_integer(&job->json, "layer", object->layer);
        host_json_bool(&job->json, "hidden", object->is_hidden);
        host_json_ivec3(&job->json, "size", object->frames[0].voxels.size);
        host_json_integer(&job->json, "solid_cells", (int64_t)object->frames[0].voxels.count);
        host_json_close_object(&job->json);
    }
    host_json_close_array(&job->json);
    host_json_open_array(&job->json, start(job, "emissive_indices"));
    for (int index = 1; index < 256; index++) {
        if (scene->palette[index].surface == VXP_VOX_EMISSIVE) {
            host_json_integer(&job->json, NULL, index);
        }
    }
    host_json_close_array(&job->json);
}

vxp_result tool_end_report(tool_job *job) {
    const vxp_warnings *warnings = job->vat_file.storage != NULL ? &job->vat_file.warnings : &job->mesh_file.warnings;
    if (job->wants_json) {
        host_json_open_array(&job->json, start(job, "warnings"));
        for (uint32_t i = 0; i < warnings->count; i++) {
            host_json_text(&job->json, NULL, warnings->lines[i]);
        }
        host_json_close_array(&job->json);
    }
    const bool is_written = job->wants_json ? host_json_end(&job->json) : puts("") >= 0 && fflush(stdout) == 0;
    for (uint32_t i = 0; i < warnings->count; i++) {
        host_report(job->name, "warning: %s", warnings->lines[i]);
    }
    return is_written ? VXP_OK : TOOL_FAIL(job, "standard output cannot be written");
}
