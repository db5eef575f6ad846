/* Voxelizing into a dense grid, and the CPU oracles that judge it. */
#ifndef TESTS_VOXELS_GRID_H
#define TESTS_VOXELS_GRID_H

#include "support/shapes.h"

/* `contents.list.voxels` is NULL. Release `cells` with free(). */
typedef struct dense_grid {
    vxp_voxels_contents contents;
    vxp_ivec3 size;
    size_t cell_count;
    vxp_cell *cells;
} dense_grid;

vxp_voxels make_voxels(vxp_world *world, vxp_fill fill, int32_t side, uint32_t capacity);
vxp_voxelize_desc at_resolution(vxp_mesh mesh, uint32_t resolution);
vxp_voxelize_desc on_unit_lattice(vxp_mesh mesh);

/* Also checks that the list is in order, without repeats, and that nothing was dropped. Up to 128 cells a side. */
dense_grid voxelize(vxp_world *world, vxp_fill fill, vxp_voxelize_desc desc);

/* Empty outside the grid. */
vxp_cell cell_at(const dense_grid *grid, int32_t x, int32_t y, int32_t z);
vxp_ivec3 place_of(const dense_grid *grid, size_t index);
vxp_vec3 center_of(const dense_grid *grid, size_t index);

#define assert_size(grid, width, height, depth)                                                                        \
    assert_that((grid).size.x == (width) && (grid).size.y == (height) && (grid).size.z == (depth),                     \
                "the grid is %dx%dx%d", (grid).size.x, (grid).size.y, (grid).size.z)

/* Every cell that a triangle clearly cuts is set, and none that all clearly miss. */
void assert_exact_shell(const dense_grid *grid, const test_shape *shape);

/* The generalized winding number, from solid angles. */
double winding_number(const test_shape *shape, vxp_vec3 from);

#endif
