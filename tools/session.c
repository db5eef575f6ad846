#include "tool.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

vxp_result tool_parse(tool_session *session, const host_option *options, size_t count) {
    const host_command command = {session->name, session->summary, options, count};
    const host_parsed parsed = host_parse_arguments(&command, session->argc, session->argv);
    session->has_reported = parsed == HOST_PARSED_ERROR;
    return parsed == HOST_PARSED_RUN ? VXP_OK : parsed == HOST_PARSED_HELP ? VXP_PENDING : VXP_ERROR_ARGUMENT;
}

void tool_set_message(tool_session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(session->error.message, sizeof session->error.message, format, arguments);
    va_end(arguments);
}

vxp_result tool_allocate(tool_session *session, size_t count, size_t item_size, void *memory) {
    void *block = session->block_count < COUNT_OF(session->blocks) ? calloc(count + 1, item_size) : NULL;
    if (block == NULL) {
        return TOOL_FAIL(session, "out of memory");
    }
    session->blocks[session->block_count++] = block;
    memcpy(memory, &block, sizeof block);
    return VXP_OK;
}

vxp_result tool_open_world(tool_session *session, vxp_world_desc desc) {
    if (!host_context_open(&session->context, (host_context_desc){0}, &session->error)) {
        return VXP_ERROR_NO_GPU;
    }
    desc.gl_loader = host_gl_loader;
    return vxp_world_create(&desc, &session->world, &session->error);
}

vxp_result tool_load_map(tool_session *session, const char *path, const char *rule) {
    vxp_map_desc desc = vxp_map_desc_default();
    TRY(vxp_map_desc_parse_rule(&desc, rule, &session->error));
    return vxp_map_load(path, &desc, &session->map, &session->error);
}

vxp_result tool_load_mesh(tool_session *session, const char *path, const char *texture) {
    TRY(vxp_mesh_file_load(path, &session->mesh_file, &session->error));
    return texture != NULL ? vxp_mesh_file_set_texture(&session->mesh_file, texture, &session->error) : VXP_OK;
}

bool tool_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && SDL_strcasecmp(dot, extension) == 0;
}
