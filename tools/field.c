#include "tool.h"

#include <math.h>

/* A .npy header is padded to a multiple of 64 bytes. The distances are read in behind it. */
#define NPY_HEADER_BYTES 128

typedef struct distance_grid {
    vxp_ivec3 size;
    size_t count;
    float *values; /* X fastest, then rows from the top, then z. */
    float min, max;
    bool is_image;
} distance_grid;

static vxp_result create_terrain(tool_job *job, const distance_grid *grid, float max_distance, vxp_terrain *terrain) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = grid->size;
    desc.max_distance = max_distance;
    TRY(tool_open_world(job, vxp_world_desc_default()));
    TRY(vxp_terrain_create(job->world, &desc, terrain));
    vxp_cell *cells = job->map.cells;
    if (!grid->is_image) {
        TRY(tool_allocate(job, grid->count, sizeof *cells, &cells));
    }
    for (size_t i = 0; i < job->vox.count; i++) {
        const vxp_voxel voxel = job->vox.voxels[i];
        cells[((int64_t)voxel.z * grid->size.y + voxel.y) * grid->size.x + voxel.x] = voxel.cell;
    }
    return vxp_terrain_write(job->world, *terrain, (vxp_region){.size = grid->size}, cells);
}

static vxp_result read_distances(tool_job *job, vxp_terrain terrain, distance_grid *grid) {
    vxp_field field;
    float *block = NULL;
    TRY(vxp_terrain_get_field(job->world, terrain, &field));
    TRY(tool_allocate(job, grid->count + NPY_HEADER_BYTES / sizeof *block, sizeof *block, &block));
    grid->values = block + NPY_HEADER_BYTES / sizeof *block;
    TRY(vxp_field_read_wait(job->world, field, (vxp_region){.size = grid->size}, grid->values));
    const size_t width = (size_t)grid->size.x, height = (size_t)grid->size.y;
    for (size_t row = 0; row < grid->count / width; row++) {
        float *low = &grid->values[row * width], *high = &grid->values[(row - 2 * (row % height) + height - 1) * width];
        for (size_t x = 0; x < width && low < high; x++) {
            const float swapped = low[x];
            low[x] = high[x];
            high[x] = swapped;
        }
    }
    grid->min = grid->max = grid->values[0];
    for (size_t i = 0; i < grid->count; i++) {
        grid->min = fminf(grid->min, grid->values[i]);
        grid->max = fmaxf(grid->max, grid->values[i]);
    }
    return VXP_OK;
}

static vxp_result save_npy(tool_job *job, const char *path, const distance_grid *grid) {
    char depth[16] = "", dictionary[NPY_HEADER_BYTES];
    if (!grid->is_image) {
        snprintf(depth, sizeof depth, "%d, ", grid->size.z);
    }
    snprintf(dictionary, sizeof dictionary, "{'descr': '%cf4', 'fortran_order': False, 'shape': (%s%d, %d), }",
             SDL_BYTEORDER == SDL_LIL_ENDIAN ? '<' : '>', depth, grid->size.y, grid->size.x);
    char *file = (char *)grid->values - NPY_HEADER_BYTES;
    snprintf(file, NPY_HEADER_BYTES, "\x93NUMPY\1%c%c%c%-117.117s", 0, NPY_HEADER_BYTES - 10, 0, dictionary);
    file[NPY_HEADER_BYTES - 1] = '\n';
    return vxp_file_save(path, file, NPY_HEADER_BYTES + grid->count * sizeof *grid->values, &job->error);
}

/* Orange in solid and blue outside, darker with distance, with contours and a white line at the surface. */
static vxp_result save_picture(tool_job *job, const char *path, const distance_grid *grid, const float *slice) {
    static const float tints[2][3] = {{0.35f, 0.62f, 0.95f}, {0.98f, 0.62f, 0.28f}};
    vxp_image image = {.width = grid->size.x, .height = grid->size.y};
    const size_t count = (size_t)image.width * (size_t)image.height;
    TRY(tool_allocate(job, count, 4, &image.pixels));
    const float reach = fmaxf(-grid->min, grid->max), spacing = exp2f(fmaxf(2.0f, floorf(log2f(reach / 10.0f))));
    for (size_t i = 0; i < count; i++) {
        const float distance = fabsf(slice[i]);
        const float shade =
            (1.0f - 0.7f * sqrtf(distance / reach)) * (0.9f + 0.1f * cosf(6.2831853f * distance / spacing));
        for (size_t c = 0; c < 4; c++) {
            image.pixels[4 * i + c] =
                (uint8_t)(c == 3 || slice[i] == -0.5f ? 255.0f : 255.0f * shade * tints[slice[i] < 0.0f][c]);
        }
    }
    return vxp_image_save_png(path, &image, &job->error);
}

static vxp_result save(tool_job *job, const char *path, const distance_grid *grid, int z) {
    const float *slice = grid->values + (size_t)z * (size_t)grid->size.x * (size_t)grid->size.y;
    if (tool_has_extension(path, ".exr")) {
        return vxp_image_save_exr(path, grid->size.x, grid->size.y, 1, slice, &job->error);
    }
    return tool_has_extension(path, ".npy") ? save_npy(job, path, grid) : save_picture(job, path, grid, slice);
}

static vxp_result load(tool_job *job, const char *path, const char *rule, distance_grid *grid) {
    vxp_file_kind kind;
    TRY(vxp_file_get_kind(path, &kind, &job->error));
    if (kind != VXP_FILE_IMAGE && kind != VXP_FILE_VOX) {
        return TOOL_FAIL(job, "%s: is not an image or a .vox file; `voxphys voxelize` makes one of a mesh", path);
    }
    grid->is_image = kind == VXP_FILE_IMAGE;
    TRY(grid->is_image ? tool_load_map(job, path, rule) : vxp_vox_load(path, &job->vox, &job->error));
    grid->size = grid->is_image ? job->map.size : job->vox.size;
    grid->count = (size_t)grid->size.x * (size_t)grid->size.y * (size_t)grid->size.z;
    return grid->count > 0 ? VXP_OK : TOOL_FAIL(job, "%s: has no voxels, and so no field", path);
}

vxp_result tool_field(tool_job *job) {
    const char *path = NULL, *output = NULL, *rule = "auto";
    float max_distance = VXP_DISTANCE_FULL;
    int slice = -1;
    const host_option options[] = {
        {"FILE", .help = "An image or a .vox file.", .is_required = true, .text = &path},
        {"--output", "-o", "OUT", "OUT.npy or OUT.exr for float32, top row first; OUT.png for a picture.", true,
         .text = &output},
        MASK_OPTION(rule),
        {"--max-distance", NULL, "N", "How far the field reaches, in cells. Default: all the way.",
         .numbers = &max_distance, .min = 1, .max = 16384},
        {"--slice", NULL, "Z", "The layer of a .vox file that EXR and PNG show. Default: the middle.",
         .integers = &slice, .max = VXP_MAX_TERRAIN_SIDE_3D},
        JSON_OPTION(job)};
    TRY(tool_parse(job, options, COUNT_OF(options)));
    if (!tool_has_extension(output, ".npy") && !tool_has_extension(output, ".exr") &&
        !tool_has_extension(output, ".png")) {
        return TOOL_FAIL(job, "-o is \"%s\"; it must end in .npy, .exr or .png", output);
    }
    distance_grid grid = {0};
    TRY(load(job, path, rule, &grid));
    if (slice >= grid.size.z) {
        return TOOL_FAIL(job, "--slice is %d; it must be below %d", slice, grid.size.z);
    }
    vxp_terrain terrain;
    TRY(create_terrain(job, &grid, max_distance, &terrain));
    TRY(read_distances(job, terrain, &grid));
    TRY(save(job, output, &grid, slice >= 0 ? slice : grid.size.z / 2));
    tool_report_integer(job, "width", grid.size.x);
    tool_report_integer(job, "height", grid.size.y);
    tool_report_ivec3(job, "size", grid.size);
    tool_report_integer(job, "solid_cells", (int64_t)(job->map.solid_cells + job->vox.count));
    tool_report_number(job, "distance_min", grid.min);
    tool_report_number(job, "distance_max", grid.max);
    tool_report_text(job, "output", output);
    return VXP_OK;
}
