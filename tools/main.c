/* voxphys, the asset tool. */
#include "tool.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *summary;
    vxp_result (*run)(tool_session *session);
} commands[] = {
    {"info", "Describe an image, a .vox file, a mesh or a VAT export. Needs no GL.", tool_info},
    {"field", "Write the signed distance field of an image or a .vox file, in cells, negative in solid.", tool_field},
    {"voxelize", "Turn a mesh into a .vox file.", tool_voxelize},
    {"vat", "Play one frame of a VAT export on the GPU, Y up and in metres.", tool_vat},
    {"bake", "Shatter a mesh over a floor, and save its debris as a rigid VAT 3 export.", tool_bake},
};

static void print_usage(void) {
    printf("usage: voxphys COMMAND [options]\n\n");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        printf("  %-10s%s\n", commands[i].name, commands[i].summary);
    }
    printf("\n`voxphys COMMAND --help` lists a command's options; `voxphys --version` gives the version.\n");
}

static int finish(tool_session *session, vxp_result result) {
    if (result == VXP_OK) {
        result = tool_end_report(session);
    }
    if (result < VXP_OK && !session->has_reported) {
        host_report(session->name, "%s",
                    session->error.message[0] != '\0' ? session->error.message : vxp_world_error(session->world));
    }
    for (size_t i = 0; i < session->block_count; i++) {
        free(session->blocks[i]);
    }
    vxp_map_free(&session->map);
    vxp_vox_free(&session->vox);
    vxp_mesh_file_free(&session->mesh_file);
    vxp_vat_file_free(&session->vat_file);
    vxp_world_destroy(session->world);
    host_context_close(&session->context);
    return result < VXP_OK;
}

int main(int argc, char **argv) {
    if (argc < 2) {
        return host_report("voxphys", "a command is missing: info, field, voxelize, vat or bake; see --help");
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0) {
        print_usage();
        return 0;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("voxphys %d.%d.%d\n", VXP_VERSION_MAJOR, VXP_VERSION_MINOR, VXP_VERSION_PATCH);
        return 0;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            tool_session session = {.summary = commands[i].summary, .argc = argc - 1, .argv = argv + 1};
            snprintf(session.name, sizeof session.name, "voxphys %s", commands[i].name);
            return finish(&session, commands[i].run(&session));
        }
    }
    return host_report("voxphys", "unknown command \"%s\"; use info, field, voxelize, vat or bake", argv[1]);
}
