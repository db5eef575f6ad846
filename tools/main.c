/* voxphys, the asset tool. */
#include "tool.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    vxp_result (*run)(tool_job *job);
} commands[] = {
    {"info", "Describe an image, a .vox file, a mesh or a VAT export. Needs no GL.", tool_info},
    {"field", "Write the signed distance field of an image or a .vox file, in cells, negative in solid.", tool_field},
    {"voxelize", "Turn a mesh into a .vox file.", tool_voxelize},
    {"vat", "Play one frame of a VAT export, or of a mesh file's clip, on the GPU.", tool_vat},
    {"bake", "Shatter a mesh over a floor, and save its debris as a rigid VAT 3 export.", tool_bake},
};

static void print_usage(void) {
    printf("usage: voxphys COMMAND [options]\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-10s%s\n", commands[i].name, commands[i].summary);
    }
    printf("\n`voxphys COMMAND --help` lists a command's options; `voxphys --version` gives the version.\n");
}

static int finish(tool_job *job, vxp_result result) {
    if (result == VXP_OK) {
        result = tool_end_report(job);
    }
    if (result < VXP_OK && !job->has_reported) {
        host_report(job->name, "%s", job->error.message[0] != '\0' ? job->error.message : vxp_world_error(job->world));
    }
    for (size_t i = 0; i < job->block_count; i++) {
        free(job->blocks[i]);
    }
    vxp_map_free(&job->map);
    vxp_vox_free(&job->vox);
    vxp_vox_scene_free(&job->vox_scene);
    vxp_mesh_file_free(&job->mesh_file);
    vxp_vat_file_free(&job->vat_file);
    vxp_world_destroy(job->world);
    host_context_close(&job->context);
    return result < VXP_OK;
}

int main(int argc, char **argv) {
    tool_prepare_console();
    if (argc < 2) {
        return host_report("voxphys", "a command is missing: info, field, voxelize, vat or bake; see --help");
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage();
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        const vxp_version_number version = vxp_version();
        printf("voxphys %d.%d.%d\n", version.major, version.minor, version.patch);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            tool_job job = {.summary = commands[i].summary, .argc = argc - 1, .argv = argv + 1};
            snprintf(job.name, sizeof job.name, "voxphys %s", commands[i].name);
            return finish(&job, commands[i].run(&job));
        }
    }
    return host_report("voxphys", "unknown command \"%s\"; use info, field, voxelize, vat or bake", argv[1]);
}
