#include "voxels/voxelizer.h"

#include "base/check.h"
#include "base/maths.h"
#include "base/memory.h"

#include <string.h>

static const vxp_kernel_file sources[VXP_VOXELIZE_PASS_COUNT] = {
    [VXP_FIND_BOUNDS] = {"voxels/bounds.comp", ""},
    [VXP_FIT_GRID] = {"voxels/fit.comp", ""},
    [VXP_CLEAR_SHELL] = {"voxels/clear.comp", ""},
    [VXP_COUNT_TILES] = {"voxels/count_tiles.comp", ""},
    [VXP_PLAN_TILES] = {"voxels/plan.comp", "#define PLAN_TILES\n"},
    [VXP_MARK_SHELL] = {"voxels/mark.comp", ""},
    [VXP_COUNT_SHELL] = {"voxels/count_columns.comp", ""},
    [VXP_CLEAR_PAINT] = {"voxels/clear_paint.comp", ""},
    [VXP_PAINT_SHELL] = {"voxels/paint.comp", ""},
    [VXP_PLAN_VOXELS] = {"voxels/plan.comp", ""},
    [VXP_EMIT_VOXELS] = {"voxels/emit.comp", ""},
    [VXP_WIND_COLUMNS] = {"voxels/wind.comp", ""},
    [VXP_FILL_INSIDE] = {"voxels/fill.comp", ""},
    [VXP_SETTLE_DOUBTS] = {"voxels/settle.comp", ""},
    [VXP_COUNT_SOLID] = {"voxels/count_columns.comp", "#define COUNT_SOLID\n"},
};

vxp_grid_extent vxp_grid_extent_of(vxp_ivec3 size, bool is_solid) {
    const uint32_t x = (uint32_t)size.x;
    const uint32_t y = (uint32_t)size.y;
    const uint32_t z = (uint32_t)size.z;
    vxp_grid_extent extent = {.rows = y * z, .row_words = y * z * vxp_divide_up(x, 32)};
    extent.columns = extent.rows + (is_solid ? x * z + x * y : 0);
    extent.words = extent.row_words + (is_solid ? x * z * vxp_divide_up(y, 32) + x * y * vxp_divide_up(z, 32) : 0);
    return extent;
}

static vxp_result create_words(vxp_gpu *gpu, const char *what, size_t count, vxp_buffer *buffer) {
    return vxp_buffer_create(gpu, what, count * sizeof(u32), NULL, buffer);
}

static vxp_result set_up(vxp_gpu *gpu, uint32_t capacity, vxp_voxelizer *made) {
    const char *const for_size = "the grid for desc.max_size";
    const char *const for_capacity = "voxels for desc.capacity";
    const vxp_grid_extent extent = vxp_grid_extent_of(made->max_size, made->is_solid);
    const uint32_t words = extent.words + (made->is_solid ? 2 * extent.row_words : 0);
    const vxp_ivec3 bits_size = {(int32_t)VXP_MIN(words, VOXELIZE_BITS_ROW),
                                 (int32_t)vxp_divide_up(words, VOXELIZE_BITS_ROW), 1};
    VXP_TRY(vxp_texture_create(gpu, for_size, VXP_TEXTURE_2D, VXP_FORMAT_R32UI, bits_size, &made->bits));
    VXP_TRY(create_words(gpu, "a mesh's bounds", 6, &made->bounds));
    VXP_TRY(create_words(gpu, "the tiles of triangles", VOXELIZE_BATCH + 1, &made->tiles));
    VXP_TRY(create_words(gpu, for_size, (size_t)extent.columns + 1, &made->ranks));
    VXP_TRY(create_words(gpu, for_capacity, (size_t)capacity * 2, &made->colors));
    if (made->is_solid) {
        VXP_TRY(create_words(gpu, for_size, (size_t)extent.rows + 1, &made->rows));
        VXP_TRY(create_words(gpu, for_capacity, (size_t)capacity * 2, &made->crossings));
    }
    vxp_kernel_file files[VXP_VOXELIZE_PASS_COUNT];
    memcpy(files, sources, sizeof files);
    if (made->is_solid) {
        files[VXP_PAINT_SHELL].defines = "#define SOLID\n";
    }
    VXP_TRY(vxp_kernel_get_all(gpu, files, made->is_solid ? VXP_VOXELIZE_PASS_COUNT : VXP_WIND_COLUMNS, made->kernels));
    return vxp_scan_create(gpu, VXP_MAX(extent.columns, VOXELIZE_BATCH), &made->scan);
}

vxp_result vxp_voxelizer_create(vxp_world *world, const vxp_voxels_desc *desc, vxp_voxelizer **voxelizer) {
    *voxelizer = vxp_allocate(world, 1, sizeof **voxelizer);
    if (*voxelizer == NULL) {
        return VXP_ERROR_MEMORY;
    }
    (*voxelizer)->max_size = desc->max_size;
    (*voxelizer)->is_solid = desc->fill == VXP_FILL_SOLID;
    return set_up(world->gpu, desc->capacity, *voxelizer);
}

void vxp_voxelizer_destroy(vxp_world *world, vxp_voxelizer *voxelizer) {
    if (voxelizer == NULL) {
        return;
    }
    vxp_buffer *const buffers[] = {&voxelizer->bounds, &voxelizer->tiles, &voxelizer->ranks,
                                   &voxelizer->colors, &voxelizer->rows,  &voxelizer->crossings};
    for (size_t i = 0; i < VXP_COUNT_OF(buffers); i++) {
        vxp_buffer_destroy(world->gpu, buffers[i]);
    }
    vxp_texture_destroy(world->gpu, &voxelizer->bits);
    vxp_scan_destroy(world->gpu, &voxelizer->scan);
    vxp_release(world, voxelizer);
}
