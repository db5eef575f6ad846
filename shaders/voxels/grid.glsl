// What all of voxelization's kernels share. Those that change the grid define WRITES_GRID.
#include "lib/kernel.glsl"
#include "voxels/voxelize_shared.h"

PARAMS(VoxelizeParams);
#ifdef WRITES_GRID
layout(std430, binding = VOXELIZE_GRID) buffer Grid { VoxelGrid grid; };
#else
layout(std140, binding = TABLE_BINDING) uniform Grid { VoxelGrid grid; };
#endif

// A cell with the given axis first, and the other two in their order.
ivec3 along(uint axis, ivec3 cell) {
    return axis == 1u ? cell.yxz : axis == 2u ? cell.zxy : cell;
}

uint pick(uvec4 values, uint index) {
    return index == 0u ? values.x : index == 1u ? values.y : index == 2u ? values.z : values.w;
}

uint words_per_column(uint plane) {
    return divide_up(uint(along(plane, grid.header.size.xyz).x), 32u);
}

uint column_of(uint plane, ivec3 cell) {
    ivec3 place = along(plane, cell);
    return uint(place.z * along(plane, grid.header.size.xyz).y + place.y);
}

// Word `i` of a column is `first + i * stride`.
struct Column {
    uint first, stride;
};

// The words of a column along x follow each other. Along y and z, the words of neighbouring columns do, since
// neighbouring threads have cells in a row along x.
Column column_words(uint plane, uint column) {
    uint first = pick(grid.first_word, plane);
    ivec3 size = along(plane, grid.header.size.xyz);
    return plane == 1u || plane == 2u ? Column(first + column, uint(size.y * size.z))
                                      : Column(first + column * words_per_column(plane), 1u);
}

Column column_through(uint plane, ivec3 cell) {
    return column_words(plane, column_of(plane, cell));
}

uint word_of(Column column, int i) {
    return column.first + uint(i) * column.stride;
}

// The solid's word, and that of its doubtful cells, for a word of the shell along x.
uint solid_word(uint word) {
    return grid.first_word.w + word;
}

uint doubt_word(uint word) {
    return grid.first_word.w + grid.first_word.y + word;
}

ivec2 word_texel(uint word) {
    return ivec2(word % VOXELIZE_BITS_ROW, word / VOXELIZE_BITS_ROW);
}

// The shell plane that one of all the planes' columns belongs to.
uint plane_of_column(uint column) {
    return uint(column >= grid.first_column.y) + uint(column >= grid.first_column.z);
}
