/* Results as one JSON object, or as "key: value" lines with the same values. */
#include "tool.h"

/* The key for the JSON writer: none in a line, which has printed its own. */
static const char *start(tool_session *session, const char *key) {
    if (!session->has_begun) {
        session->json = session->wants_json ? host_json_begin(stdout) : (host_json){.stream = stdout};
    }
    if (!session->wants_json) {
        printf("%s%s: ", session->has_begun ? "\n" : "", key);
        session->json.needs_comma = false;
    }
    session->has_begun = true;
    return session->wants_json ? key : NULL;
}

void tool_report_text(tool_session *session, const char *key, const char *text) {
    host_json_text(&session->json, start(session, key), text);
}

void tool_report_integer(tool_session *session, const char *key, int64_t value) {
    host_json_integer(&session->json, start(session, key), value);
}

void tool_report_number(tool_session *session, const char *key, double value) {
    host_json_number(&session->json, start(session, key), value);
}

void tool_report_vec3(tool_session *session, const char *key, vxp_vec3 value) {
    host_json_vec3(&session->json, start(session, key), value);
}

void tool_report_ivec3(tool_session *session, const char *key, vxp_ivec3 value) {
    host_json_ivec3(&session->json, start(session, key), value);
}

void tool_report_vat(tool_session *session) {
    static const char *const layouts[] = {"", "plain", "vat2", "vat3", "openvat"};
    static const char *const modes[] = {"", "soft", "soft", "rigid", "fluid"};
    const vxp_vat_data *data = &session->vat_file.asset.data;
    tool_report_text(session, "layout", layouts[session->vat_file.layout]);
    tool_report_text(session, "mode", modes[data->kind]);
    tool_report_integer(session, "frames", data->frame_count);
    tool_report_number(session, "frame_rate", data->frame_rate);
    host_json_open_array(&session->json, start(session, "clips"));
    for (uint32_t i = 0; i < data->clip_count; i++) {
        host_json_open_object(&session->json, NULL);
        host_json_text(&session->json, "name", data->clips[i].name);
        host_json_integer(&session->json, "first_frame", data->clips[i].first_frame);
        host_json_integer(&session->json, "frames", data->clips[i].frame_count);
        host_json_close_object(&session->json);
    }
    host_json_close_array(&session->json);
}

vxp_result tool_end_report(tool_session *session) {
    const vxp_warnings *warnings =
        session->vat_file.storage != NULL ? &session->vat_file.warnings : &session->mesh_file.warnings;
    if (session->wants_json) {
        host_json_open_array(&session->json, start(session, "warnings"));
        for (uint32_t i = 0; i < warnings->count; i++) {
            host_json_text(&session->json, NULL, warnings->lines[i]);
        }
        host_json_close_array(&session->json);
    }
    const bool is_written = session->wants_json ? host_json_end(&session->json) : puts("") >= 0 && fflush(stdout) == 0;
    for (uint32_t i = 0; i < warnings->count; i++) {
        host_report(session->name, "warning: %s", warnings->lines[i]);
    }
    return is_written ? VXP_OK : TOOL_FAIL(session, "standard output cannot be written");
}
