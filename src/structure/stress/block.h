/* Stress works on blocks of 8 cells a side. In 3D a block is a brick. In 2D it is an eighth of one, laid out as the
 * first slice of a 3D brick, because a whole 2D brick is too long to follow the bending of a beam. */
#ifndef VXP_STRESS_BLOCK_H
#define VXP_STRESS_BLOCK_H

#include "terrain/terrain.h"

#define VXP_BLOCK_SIDE 8

static inline vxp_ivec3 vxp_block_of(vxp_ivec3 cell) {
    return (vxp_ivec3){cell.x >> 3, cell.y >> 3, cell.z >> 3};
}

static inline vxp_ivec3 vxp_block_origin(vxp_ivec3 block) {
    return (vxp_ivec3){block.x * VXP_BLOCK_SIDE, block.y * VXP_BLOCK_SIDE, block.z * VXP_BLOCK_SIDE};
}

/* The blocks around some cells. Applied to blocks, it gives their areas. */
static inline vxp_region vxp_blocks_around(vxp_region cells) {
    const vxp_ivec3 end = vxp_ivec3_add(vxp_region_end(cells), (vxp_ivec3){7, 7, 7});
    return vxp_region_between(vxp_block_of(cells.min), vxp_block_of(end));
}

static inline vxp_region vxp_all_blocks(const vxp_terrain_state *terrain) {
    return vxp_blocks_around((vxp_region){.size = terrain->desc.size});
}

/* Of a block or of an area in a map. */
static inline uint64_t vxp_block_key(vxp_ivec3 at) {
    return (uint64_t)at.x | (uint64_t)at.z << 12 | (uint64_t)at.y << 24;
}

static inline uint32_t vxp_block_place(vxp_ivec3 cell) {
    return (uint32_t)((cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6);
}

static inline vxp_ivec3 vxp_block_cell(vxp_ivec3 origin, uint32_t place) {
    return vxp_ivec3_add(origin, (vxp_ivec3){(int32_t)place & 7, (int32_t)place >> 3 & 7, (int32_t)place >> 6});
}

static inline const vxp_brick *vxp_block_brick(const vxp_terrain_state *terrain, vxp_ivec3 block) {
    return vxp_terrain_brick(terrain, vxp_brick_of(terrain, vxp_block_origin(block)));
}

vxp_bits vxp_block_solid(const vxp_terrain_state *terrain, vxp_ivec3 block);
bool vxp_block_is_full(const vxp_terrain_state *terrain, vxp_ivec3 block);

/* A section is the cells of one layer across an axis: 8 rows of 8 bits. Its columns run along the lower of the other
 * two axes, and its rows along the higher. */
uint64_t vxp_block_section(const vxp_bits *cells, int axis, int layer);

static inline int vxp_column_axis(int axis) {
    return axis == 0 ? 1 : 0;
}

static inline int vxp_row_axis(int axis) {
    return axis == 2 ? 1 : 2;
}

/* The offset of a section's cell from the block's origin. */
static inline vxp_ivec3 vxp_section_cell(int axis, int32_t layer, int32_t column, int32_t row) {
    if (axis == 0) {
        return (vxp_ivec3){layer, column, row};
    }
    return axis == 1 ? (vxp_ivec3){column, layer, row} : (vxp_ivec3){column, row, layer};
}

#define VXP_FIRST_COLUMN UINT64_C(0x0101010101010101)

/* The faces of the next block that a section's faces adjoin. Ways 0 and 1 are along columns, and 2 and 3 along rows. */
static inline uint64_t vxp_faces_beyond(uint64_t section, int side) {
    if (side < 2) {
        return side == 0 ? (section & VXP_FIRST_COLUMN) << 7 : section >> 7 & VXP_FIRST_COLUMN;
    }
    return side == 2 ? section << 56 : section >> 56;
}

/* The smallest region around a section that is not empty, in layer 0. */
vxp_region vxp_section_region(int axis, uint64_t section);

/* The number of a section's cells, and the sums of their columns, their rows, and the products of those. */
typedef struct vxp_section_sums {
    int32_t area, columns, rows, columns_squared, rows_squared, products;
} vxp_section_sums;

vxp_section_sums vxp_sum_section(uint64_t section);

#endif
