// Fits the grid around the bounds and lays out its planes; then resets the bounds for the next time.
#define WRITES_GRID
layout(local_size_x = 1) in;
#include "voxels/grid.glsl"

layout(std430, binding = VOXELIZE_BOUNDS) buffer Bounds { uint bounds[6]; };

// A mesh that sticks out by less than this many cells is squeezed in, since that is rounding.
const float SLACK = 1.0 / 32.0;

vec3 from_ordered(uvec3 word) {
    return uintBitsToFloat(word ^ (uvec3(ivec3(~word) >> 31) | 0x80000000u));
}

vec4 fit_centered(vec3 low, vec3 high, out vec3 size) {
    vec3 limit = vec3(params.max_size.xyz);
    vec3 needed = (high - low) / limit;
    float cell = max(max(needed.x, needed.y), max(needed.z, max(params.min_cell_size, 1.0e-30)));
    size = clamp(ceil((high - low) / cell - SLACK), vec3(1.0), limit);
    return vec4(0.5 * (low + high - size * cell), cell);
}

vec4 fit_aligned(vec3 low, vec3 high, out vec3 size) {
    vec3 limit = vec3(params.max_size.xyz);
    float cell = 0.5 * params.min_cell_size;
    vec3 first;
    int doublings = 0;
    do {
        cell *= 2.0;
        first = floor(low / cell + SLACK);
        size = max(ceil(high / cell - SLACK) - first, vec3(1.0));
        // One cell of any size may be unable to hold a mesh that lies across a multiple, so it is squeezed.
        size = mix(size, ceil((high - low) / cell - SLACK), equal(limit, vec3(1.0)));
    } while (any(greaterThan(size, limit)) && ++doublings < 100);
    size = clamp(size, vec3(1.0), limit);
    return vec4(first * cell, cell);
}

void main() {
    vec3 size = vec3(1.0);
    vec4 placement = vec4(0.0, 0.0, 0.0, 1.0);
    if (bounds[0] != 0u) {
        vec3 high = from_ordered(uvec3(bounds[0], bounds[1], bounds[2]));
        vec3 low = from_ordered(~uvec3(bounds[3], bounds[4], bounds[5]));
        if (params.is_aligned != 0u) {
            placement = fit_aligned(low, high, size);
        } else {
            placement = fit_centered(low, high, size);
        }
    }
    grid.header = VoxelsHeader(placement, ivec4(size, 0), 0u, 0u, grid.invalid_triangles, 0u);

    uvec3 cells = uvec3(size);
    uvec3 columns = cells.yxx * cells.zzy * uvec3(lessThan(uvec3(0u, 1u, 2u), uvec3(params.axis_count)));
    uvec3 words = columns * ((cells + 31u) / 32u);
    grid.first_column = uvec4(0u, columns.x, columns.x + columns.y, columns.x + columns.y + columns.z);
    grid.first_word = uvec4(0u, words.x, words.x + words.y, words.x + words.y + words.z);
    grid.row_count = columns.x;
    grid.has_inside = 0u;

    grid.invalid_triangles = 0u;
    for (int i = 0; i < 6; i++) {
        bounds[i] = 0u;
    }
}
