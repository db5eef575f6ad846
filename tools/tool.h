/* What the tool's commands share. The job owns all that a command loads, so a command can return at any failure. */
#ifndef TOOL_H
#define TOOL_H

#include "host/arguments.h"
#include "host/context.h"
#include "host/json.h"
#include "host/vat_options.h"

#include <voxphys/io.h>
#include <voxphys/voxphys.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const vxp_result tried = (call);                                                                               \
        if (tried != VXP_OK) {                                                                                         \
            return tried;                                                                                              \
        }                                                                                                              \
    } while (0)

typedef struct tool_job {
    char name[32]; /* "voxphys field". */
    const char *summary;
    int argc;
    char *const *argv;
    bool wants_json, has_reported, has_begun;
    int is_z_up;
    host_json json;
    vxp_error error; /* If it is empty after a failure, the world has the message. */
    host_context context;
    vxp_world *world;
    vxp_map map;
    vxp_voxel_list vox;
    vxp_vox_scene vox_scene;
    vxp_mesh_file mesh_file;
    vxp_vat_file vat_file;
    void *blocks[4];
    size_t block_count;
} tool_job;

#define JSON_OPTION(job)                                                                                               \
    { "--json", .help = "Print one JSON object.", .flag = &(job)->wants_json }
#define MASK_OPTION(rule)                                                                                              \
    {                                                                                                                  \
        "--mask", .value = "RULE",                                                                                     \
                  .help = "Which pixels are solid: auto (the default), alpha, non-black or key=RRGGBB.",               \
                  .text = &(rule)                                                                                      \
    }
#define FILL_OPTION(is_shell)                                                                                          \
    { "--fill", .value = "solid|shell", .help = "Fill the inside (the default), or not.", .choice = &(is_shell) }
#define UP_OPTION(job)                                                                                                 \
    { "--up", .value = "y|z", .help = "The mesh file's up axis. Default y.", .choice = &(job)->is_z_up }
#define TEXTURE_OPTION(path)                                                                                           \
    { "--texture", .value = "IMAGE", .help = "Colour the mesh with this, in place of its materials.", .text = &(path) }

vxp_result tool_info(tool_job *job);
vxp_result tool_field(tool_job *job);
vxp_result tool_voxelize(tool_job *job);
vxp_result tool_vat(tool_job *job);
vxp_result tool_bake(tool_job *job);

/* VXP_PENDING after --help, which ends the command as a success. */
vxp_result tool_parse(tool_job *job, const host_option *options, size_t count);
vxp_result tool_parse_with_overrides(tool_job *job, const host_option *options, size_t count, vxp_vat_file_desc *desc);

void tool_set_message(tool_job *job, const char *format, ...) HOST_PRINTF(2, 3);
#define TOOL_FAIL(job, ...) (tool_set_message(job, __VA_ARGS__), VXP_ERROR_ARGUMENT)

/* Zeroed; `memory` is the address of a pointer. A command has four. */
vxp_result tool_allocate(tool_job *job, size_t count, size_t item_size, void *memory);

/* Opens a headless context, and a world on it. */
vxp_result tool_open_world(tool_job *job, vxp_world_desc desc);

vxp_result tool_load_map(tool_job *job, const char *path, const char *rule);
vxp_result tool_load_mesh(tool_job *job, const char *path, const char *texture);

/* Voxelizes the loaded mesh with `resolution` cells along its longest side, in as much room as that takes. */
vxp_result tool_make_voxels(tool_job *job, int resolution, vxp_fill fill, vxp_voxels *voxels,
                            vxp_voxels_contents *contents);

/* Results, as JSON members or as lines. Report them last: a failure must leave standard output empty. */
void tool_report_text(tool_job *job, const char *key, const char *text);
void tool_report_integer(tool_job *job, const char *key, int64_t value);
void tool_report_number(tool_job *job, const char *key, double value);
void tool_report_vec3(tool_job *job, const char *key, vxp_vec3 value);
void tool_report_ivec3(tool_job *job, const char *key, vxp_ivec3 value);
void tool_report_vat(tool_job *job);
void tool_report_mesh_clips(tool_job *job);
void tool_report_vox_scene(tool_job *job);

/* Adds the loaders' warnings, and ends the output. */
vxp_result tool_end_report(tool_job *job);

/* system.c. Whether the path is a folder afterwards; its parent must exist. */
bool tool_make_folder(const char *path);

/* What follows the path's folder. */
const char *tool_file_name(const char *path);

/* Makes a Windows console show UTF-8 until the program ends. */
void tool_prepare_console(void);

bool tool_has_extension(const char *path, const char *extension);

#endif
