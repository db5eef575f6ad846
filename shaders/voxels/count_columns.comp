// Counts the cells of every column: of the solid with COUNT_SOLID, else of the shell planes.
#include "voxels/grid.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(binding = VOXELIZE_BITS_UNIT) uniform usampler2D bits;
layout(std430, binding = VOXELIZE_RANKS) writeonly buffer Counts { uint counts[]; };

void main() {
    uint column = THREAD_INDEX;
#ifdef COUNT_SOLID
    uint column_count = grid.row_count;
    uint plane = VOXELIZE_SOLID_PLANE;
    Column words = column_words(plane, column);
#else
    uint column_count = grid.first_column.w;
    uint plane = plane_of_column(column);
    Column words = column_words(plane, column - pick(grid.first_column, plane));
#endif
    if (column >= column_count) {
        return;
    }
    int count = 0;
    for (int i = 0; i < int(words_per_column(plane)); i++) {
        count += bitCount(texelFetch(bits, word_texel(word_of(words, i)), 0).x);
    }
    counts[column] = uint(count);
}
