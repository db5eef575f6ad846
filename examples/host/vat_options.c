#include "host/vat_options.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* "MIN,MAX" for all axes, as VAT 2 has them, or the two corners. */
static bool read_bounds(const host_command *command, const char *text, vxp_vat_file_desc *desc) {
    float numbers[6];
    int count = 0;
    char *end = NULL;
    for (const char *at = text; count < 6 && (count == 0 || *end == ','); at = end + 1) {
        numbers[count++] = strtof(at, &end);
        count = end == at ? 7 : count;
    }
    if (*end != '\0' || (count != 2 && count != 6)) {
        return !host_report(command->name, "--bounds is \"%s\"; it must be MIN,MAX or X,Y,Z,X,Y,Z", text);
    }
    const size_t step = count == 6, half = (size_t)count / 2;
    desc->has_bounds = true;
    desc->bounds_min = (vxp_vec3){numbers[0], numbers[step], numbers[2 * step]};
    desc->bounds_max = (vxp_vec3){numbers[half], numbers[half + step], numbers[half + 2 * step]};
    return true;
}

static host_parsed parse_joined(const host_command *command, const host_option *extras, size_t extra_count, int argc,
                                char *const *argv) {
    host_option options[64];
    memcpy(options, command->options, command->option_count * sizeof *options);
    for (size_t i = 0; i < extra_count; i++) {
        host_option *extra = &options[command->option_count + i];
        *extra = extras[i];
        /* The command's own option keeps its name. */
        for (size_t own = 0; own < command->option_count && extra->alias != NULL; own++) {
            extra->alias = strcmp(extra->alias, options[own].name) == 0 ? NULL : extra->alias;
        }
    }
    const host_command joined = {command->name, command->summary, options, command->option_count + extra_count};
    return host_parse_arguments(&joined, argc, argv);
}

host_parsed host_parse_with_vat_overrides(const host_command *command, int argc, char *const *argv,
                                          vxp_vat_file_desc *desc) {
    int layout = 0, mode = 0, axes = 0, positions = 0, values = 0, normals = 0, index = 0;
    const char *bounds = NULL;
    float pivots[2] = {NAN, NAN};
    const host_option options[] = {
        {"--layout", NULL, "auto|plain|vat2|vat3|openvat|godot",
         "Of a VAT export. This and all below override what it records or implies.", .choice = &layout},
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
    const host_parsed parsed = parse_joined(command, options, sizeof options / sizeof *options, argc, argv);
    desc->layout = (vxp_vat_layout)layout;
    desc->mode = (vxp_vat_mode)mode;
    desc->axes = (vxp_vat_axes)axes;
    desc->positions = (vxp_vat_positions)positions;
    desc->values = (vxp_vat_values)values;
    desc->normals = (vxp_vat_normals)normals;
    desc->index = (vxp_vat_index)index;
    desc->has_pivot_bounds = !isnan(pivots[0]);
    desc->pivot_bounds = (vxp_range){pivots[0], pivots[1]};
    if (parsed == HOST_PARSED_RUN && bounds != NULL && !read_bounds(command, bounds, desc)) {
        return HOST_PARSED_ERROR;
    }
    return parsed;
}

bool host_names_vat_export(const vxp_vat_file_desc *desc) {
    return desc->layout != VXP_VAT_LAYOUT_INFER || desc->mesh_path != NULL || desc->position_path != NULL;
}
