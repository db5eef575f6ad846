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
    uint first = column_words(plane, row).first;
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
    ivec2 walls = shell_around(axis, cell);
    int place = along(axis, cell).x;
    int down = walls.x >= 0 ? walls.x - place : NOWHERE;
    int up = walls.y < along(axis, grid.header.size.xyz).x ? walls.y - place : NOWHERE;
    return up < abs(down) ? up : down;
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
    bool is_shell = (load_word(word_of(column_through(0u, cell), cell.x >> 5)) >> (cell.x % 32) & 1u) != 0u;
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
