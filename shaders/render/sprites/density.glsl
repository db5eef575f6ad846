// A grid of the sprites' optical density, through which they shade each other. It has no bounds: it wraps around, with
// a skew that keeps cells at least 50 apart from sharing a word. Its sums are integers, so their order does not matter.
#include "render/sprites/sprites_shared.h"

layout(std430, binding = SPRITE_DENSITY) buffer Density { uint densities[]; };

// The word for an optical depth of 1 across a cell.
const float DENSITY_ONE = 4096.0;

ivec3 cell_corner(int corner) {
    return ivec3(corner, corner >> 1, corner >> 2) & 1;
}

uint density_index(ivec3 cell) {
    return uint(cell.x + 101 * cell.z + 10403 * cell.y) & (DENSITY_CELLS - 1u);
}

float corner_weight(vec3 point, int corner) {
    vec3 weights = mix(1.0 - fract(point), fract(point), vec3(cell_corner(corner)));
    return weights.x * weights.y * weights.z;
}

// Points are in cells, and the cross-section is in square cells.
void add_density(vec3 point, float cross_section) {
    for (int corner = 0; corner < 8; corner++) {
        uint share = uint(cross_section * corner_weight(point, corner) * DENSITY_ONE + 0.5);
        atomicAdd(densities[density_index(ivec3(floor(point)) + cell_corner(corner))], share);
    }
}

float density_at(vec3 point) {
    float sum = 0.0;
    for (int corner = 0; corner < 8; corner++) {
        sum +=
            float(densities[density_index(ivec3(floor(point)) + cell_corner(corner))]) * corner_weight(point, corner);
    }
    return sum / DENSITY_ONE;
}
