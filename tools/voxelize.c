#include "tool.h"

#include <math.h>

#define FIRST_CAPACITY 2097152.0

/* Room for the mesh's own shape, rather than for a cube. */
static vxp_ivec3 grid_size(const vxp_mesh_file *file, int resolution) {
    const double sides[3] = {file->bounds_max.x - file->bounds_min.x, file->bounds_max.y - file->bounds_min.y,
                             file->bounds_max.z - file->bounds_min.z};
    const double longest = fmax(sides[0], fmax(sides[1], sides[2]));
    int32_t cells[3];
    for (int axis = 0; axis < 3; axis++) {
        cells[axis] = (int32_t)fmin(resolution, ceil(resolution * sides[axis] / longest) + 1.0);
    }
    return (vxp_ivec3){cells[0], cells[1], cells[2]};
}

vxp_result tool_make_voxels(tool_job *job, int resolution, vxp_fill fill, vxp_voxels *voxels,
                            vxp_voxels_contents *contents) {
    vxp_voxelize_desc work = vxp_voxelize_desc_default();
    work.resolution = (uint32_t)resolution;
    TRY(vxp_mesh_create(job->world, &job->mesh_file.desc, &work.mesh));
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.fill = fill;
    desc.max_size = grid_size(&job->mesh_file, resolution);
    desc.capacity = (uint32_t)fmin(FIRST_CAPACITY, (double)desc.max_size.x * desc.max_size.y * desc.max_size.z);
    for (;;) {
        TRY(vxp_voxels_create(job->world, &desc, voxels));
        TRY(vxp_voxels_voxelize(job->world, *voxels, &work));
        TRY(vxp_voxels_read_wait(job->world, *voxels, contents));
        if (contents->dropped == 0) {
            return contents->list.count > 0
                       ? VXP_OK
                       : TOOL_FAIL(job, "the mesh gives no voxels: its triangles have no area, or are all cut out");
        }
        desc.capacity += contents->dropped;
        if (desc.capacity > VXP_VOX_MAX_VOXELS) {
            return TOOL_FAIL(job, "%u voxels are more than %d; lower --resolution, or use --fill shell", desc.capacity,
                             VXP_VOX_MAX_VOXELS);
        }
        TRY(vxp_voxels_destroy(job->world, *voxels));
    }
}

vxp_result tool_voxelize(tool_job *job) {
    const char *path = NULL, *output = NULL, *texture = NULL;
    int resolution = 64, is_shell = 0;
    const host_option options[] = {
        {"MESH", .help = "glTF, GLB, OBJ, FBX, PLY or STL.", .is_required = true, .text = &path},
        {"--resolution", NULL, "N", "Cells along the longest side. Default 64.", .integers = &resolution, .min = 1,
         .max = VXP_MAX_VOXELS_SIDE},
        FILL_OPTION(is_shell),
        TEXTURE_OPTION(texture),
        UP_OPTION(job),
        {"--output", "-o", "OUT.vox", "Where to save. Without it, the voxels are only counted.", .text = &output},
        JSON_OPTION(job)};
    TRY(tool_parse(job, options, COUNT_OF(options)));
    if (output != NULL && !tool_has_extension(output, ".vox")) {
        return TOOL_FAIL(job, "-o is \"%s\"; it must end in .vox", output);
    }
    TRY(tool_load_mesh(job, path, texture));
    TRY(tool_open_world(job, vxp_world_desc_default()));
    vxp_voxels voxels;
    vxp_voxels_contents contents;
    TRY(tool_make_voxels(job, resolution, is_shell ? VXP_FILL_SHELL : VXP_FILL_SOLID, &voxels, &contents));
    if (output != NULL) {
        TRY(vxp_vox_save(output, &contents.list, &job->error));
        tool_report_text(job, "output", output);
    }
    tool_report_integer(job, "solid_cells", (int64_t)contents.list.count);
    tool_report_ivec3(job, "size", contents.list.size);
    tool_report_number(job, "cell_size", contents.cell_size);
    tool_report_vec3(job, "origin", contents.origin);
    return VXP_OK;
}
