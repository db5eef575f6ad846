// Writes the list, a voxel a thread, in z, y, x order.
#include "voxels/shell.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_LIST) writeonly buffer List { uvec2 list[]; };
layout(std430, binding = VOXELIZE_ROWS) readonly buffer Rows { uint row_starts[]; };
layout(std430, binding = VOXELIZE_COLORS) readonly buffer Colors { uvec2 colors[]; };

const int NOWHERE = 4096;
const uint PLAIN_GREY = 0x01808080u;

ivec3 cell_of(uint plane, uint voxel) {
    uint row = 0u;
    for (uint stride = 1u << findMSB(grid.row_count); stride > 0u; stride /= 2u) {
        if (row_starts[min(row + stride, grid.row_count)] <= voxel) {
            row += stride;
        }
    }
    int rest = int(voxel - row_starts[row]);
    uint first = first_word_of(plane, row);
    uint x = 0u;
    uint word = load_word(first);
    while (rest >= bitCount(word) && x < 992u) {
        rest -= bitCount(word);
        x += 32u;
        word = load_word(first + x / 32u);
    }
    for (uint width = 16u; width > 0u; width /= 2u) {
        int below = bitCount(word & ((1u << width) - 1u));
        if (rest >= below) {
            rest -= below;
            word >>= width;
            x += width;
        }
    }
    return ivec3(x, row % uint(grid.header.size.y), row / uint(grid.header.size.y));
}

// The signed step to the nearest shell cell along an axis, or NOWHERE.
int step_to_shell(uint axis, ivec3 cell) {
    uint first = first_word_of(axis, column_of(axis, cell));
    int place = along(axis, cell).x;
    int home = place / 32;
    int words = int(words_per_column(axis));
    uint word = load_word(first + uint(home));
    uint below = word & ((1u << (place % 32)) - 1u);
    uint above = word ^ below;
    int best = NOWHERE;
    for (int i = 0; i < words && abs(best) > 32 * (i - 1); i++) {
        if (i > 0) {
            below = home >= i ? load_word(first + uint(home - i)) : 0u;
            above = home + i < words ? load_word(first + uint(home + i)) : 0u;
        }
        int down = below != 0u ? 32 * (home - i) + findMSB(below) - place : NOWHERE;
        int up = above != 0u ? 32 * (home + i) + findLSB(above) - place : NOWHERE;
        best = abs(down) < abs(best) ? down : best;
        best = up < abs(best) ? up : best;
    }
    return best;
}

// The nearest along each axis, which together give a plane; then the shell cell by the foot on that plane, if nearer.
ivec3 nearest_shell(ivec3 cell) {
    ivec3 steps = ivec3(step_to_shell(0u, cell), step_to_shell(1u, cell), step_to_shell(2u, cell));
    ivec3 gaps = abs(steps);
    uint axis = gaps.x <= min(gaps.y, gaps.z) ? 0u : gaps.y <= gaps.z ? 1u : 2u;
    ivec3 unit = ivec3(equal(uvec3(axis), uvec3(0u, 1u, 2u)));
    ivec3 straight = unit * steps;
    vec3 slope = 1.0 / vec3(steps);
    ivec3 foot = clamp(cell + ivec3(round(slope / dot(slope, slope))), ivec3(0), grid.header.size.xyz - 1);
    ivec3 slanted = foot + unit * step_to_shell(axis, foot) - cell;
    ivec3 best = dot(vec3(slanted), vec3(slanted)) < dot(vec3(straight), vec3(straight)) ? slanted : straight;
    return clamp(cell + best, ivec3(0), grid.header.size.xyz - 1);
}

// Only in a list that has overflowed can a shell cell lack a colour.
uint shell_cell(uint rank) {
    uvec2 painted = rank < params.capacity ? colors[rank] : uvec2(0u);
    return painted.y != 0u ? painted.x & 0xFFFFFFu | painted.y << 24 : PLAIN_GREY;
}

uint solid_cell(ivec3 cell) {
    bool is_shell =
        (load_word(first_word_of(0u, column_of(0u, cell)) + uint(cell.x) / 32u) >> (cell.x % 32) & 1u) != 0u;
    if (!is_shell) {
        if (params.inside >> 24 != 0u) {
            return params.inside;
        }
        cell = nearest_shell(cell);
    }
    return shell_cell(rank_of(0u, cell, is_shell));
}

void main() {
    uint voxel = THREAD_INDEX;
    if (voxel >= grid.header.count) {
        return;
    }
    bool is_solid = params.axis_count == 3u;
    ivec3 cell = cell_of(is_solid ? VOXELIZE_SOLID_PLANE : 0u, voxel);
    list[voxel] = uvec2(cell.x | cell.y << 10 | cell.z << 20, is_solid ? solid_cell(cell) : shell_cell(voxel));
}
