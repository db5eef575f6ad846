#include "tool.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static vxp_result conclude_parsing(tool_job *job, host_parsed parsed) {
    job->has_reported = parsed == HOST_PARSED_ERROR;
    return parsed == HOST_PARSED_RUN ? VXP_OK : parsed == HOST_PARSED_HELP ? VXP_PENDING : VXP_ERROR_ARGUMENT;
}

vxp_result tool_parse(tool_job *job, const host_option *options, size_t count) {
    const host_command command = {job->name, job->summary, options, count};
    return conclude_parsing(job, host_parse_arguments(&command, job->argc, job->argv));
}

vxp_result tool_parse_with_overrides(tool_job *job, const host_option *options, size_t count, vxp_vat_file_desc *desc) {
    const host_command command = {job->name, job->summary, options, count};
    return conclude_parsing(job, host_parse_with_vat_overrides(&command, job->argc, job->argv, desc));
}

void tool_set_message(tool_job *job, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(job->error.message, sizeof job->error.message, format, arguments);
    va_end(arguments);
}

vxp_result tool_allocate(tool_job *job, size_t count, size_t item_size, void *memory) {
    void *block = job->block_count < COUNT_OF(job->blocks) ? calloc(count + 1, item_size) : NULL;
    if (block == NULL) {
        return TOOL_FAIL(job, "out of memory");
    }
    job->blocks[job->block_count++] = block;
    memcpy(memory, &block, sizeof block);
    return VXP_OK;
}

vxp_result tool_open_world(tool_job *job, vxp_world_desc desc) {
    if (!host_context_open(&job->context, (host_context_desc){0}, &job->error)) {
        return VXP_ERROR_NO_GPU;
    }
    desc.gl_loader = host_gl_loader;
    return vxp_world_create(&desc, &job->world, &job->error);
}

vxp_result tool_load_map(tool_job *job, const char *path, const char *rule) {
    vxp_map_desc desc = vxp_map_desc_default();
    TRY(vxp_map_desc_parse_rule(&desc, rule, &job->error));
    return vxp_map_load(path, &desc, &job->map, &job->error);
}

vxp_result tool_load_mesh(tool_job *job, const char *path, const char *texture) {
    TRY(vxp_mesh_file_load(path, &job->mesh_file, &job->error));
    if (job->is_z_up) {
        TRY(vxp_mesh_file_convert_z_up(&job->mesh_file, &job->error));
    }
    return texture != NULL ? vxp_mesh_file_set_texture(&job->mesh_file, texture, &job->error) : VXP_OK;
}

bool tool_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && SDL_strcasecmp(dot, extension) == 0;
}
