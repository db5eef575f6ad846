// The exact search near a surface, one axis after another (Saito and Toriwaki 1994), within one tile.
//
// A key is a candidate: "this cell is solid" in bit 31, the squared distance from bit 16, and the biased offsets below,
// so that min() picks the nearest and breaks ties the same way in every tile. Rows beyond the grid repeat its edge,
// which is always nearer than they are.
#include "field/pack.glsl"

layout(std430, binding = FIELD_INPUT) readonly buffer Tiles { uint listed_tiles[]; };
layout(binding = FIELD_OCCUPANCY) uniform usampler2DArray occupancy;
layout(binding = FIELD_OFFSETS) writeonly uniform uimage2DArray offsets;

const int SOLID_BIT = int(0x80000000u);
const int BIAS = 1 << (AXIS_BITS - 1);
const int NO_OFFSET = BIAS | BIAS << AXIS_BITS | (AXIS_BITS == 5 ? BIAS << 10 : 0);

shared uint kinds_seen; // Bit 0: an empty cell. Bit 1: a solid one.

ivec3 tile_position() {
    int tile = int(params.has_tile_list != 0u ? listed_tiles[GROUP_INDEX] : GROUP_INDEX);
    return ivec3(tile % params.tiles.x, tile / params.tiles.x % params.tiles.y,
                 tile / (params.tiles.x * params.tiles.y));
}

uint occupancy_word(int word, int y, int z) {
    ivec3 last = ivec3((params.size.x - 1) >> 5, params.size.yz - 1);
    return texelFetch(occupancy, clamp(ivec3(word, y, z), ivec3(0), last), 0).x;
}

// Which of the 32 cells from `first_x` on lie inside the grid.
uint inside_bits(int first_x) {
    int low = clamp(-first_x, 0, 32);
    int high = clamp(params.size.x - first_x, 0, 32);
    return high > low ? 0xFFFFFFFFu >> (32 - (high - low)) << low : 0u;
}

uint kinds_in(uint row, uint inside) {
    return uint((~row & inside) != 0u) | uint((row & inside) != 0u) << 1;
}

// From how far the nearest cell of the other kind is on each side.
int row_key(bool is_solid, int left, int right) {
    int dx = left <= right ? -left : right;
    return (is_solid ? SOLID_BIT : 0) + (dx * dx << 16) + NO_OFFSET + dx;
}

// What the cell `away` along `axis` offers to one of the kind `solid_bit`: itself if it differs, else what it found.
int offer(int key, int solid_bit, int away, int axis) {
    return max(key ^ solid_bit, NO_OFFSET) + (away * away << 16) + away * (1 << (axis * AXIS_BITS));
}

void store_key(ivec3 cell, int solid_bit, int key) {
    ivec3 offset = (ivec3(key, key >> AXIS_BITS, key >> (2 * AXIS_BITS)) & ((1 << AXIS_BITS) - 1)) - BIAS;
    if (all(lessThan(cell, params.size.xyz))) {
        bool is_found = key >> 16 <= params.exact_squared;
        imageStore(offsets, cell, uvec4(pack_word(solid_bit != 0, is_found ? offset : ivec3(0))));
    }
}

const int NOTHING_FOUND = 0x7FFF0000;
