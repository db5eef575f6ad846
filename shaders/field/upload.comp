// Copies changed bricks into the cell texture and the occupancy bits. A group takes a brick, a thread eight cells.
// The input starts with two items a brick: its origin and where its cells are, then the value of a uniform one.
#include "field/pack.glsl"
layout(local_size_x = 64) in;

layout(std430, binding = FIELD_INPUT) readonly buffer Bricks { uvec4 items[]; };
layout(binding = FIELD_OCCUPANCY, r32ui) uniform uimage2DArray occupancy;
layout(binding = FIELD_CELLS) writeonly uniform uimage2DArray cells;

void main() {
    if (GROUP_INDEX >= params.count) {
        return;
    }
    int thread = int(gl_LocalInvocationID.x);
    uvec4 brick = items[GROUP_INDEX * 2u];
#ifdef FIELD_2D
    ivec3 first = ivec3(brick.xyz) + ivec3((thread & 3) * 8, thread >> 2, 0);
#else
    ivec3 first = ivec3(brick.xyz) + ivec3(0, thread & 7, thread >> 3);
#endif
    if (any(greaterThanEqual(first, params.size.xyz))) {
        return;
    }
    uint solid_bits = 0u;
    for (int part = 0; part < 2; part++) {
        uvec4 four = brick.w == UNIFORM_BRICK ? items[GROUP_INDEX * 2u + 1u].xxxx : items[brick.w + uint(thread * 2 + part)];
        for (int i = 0; i < 4; i++) {
            int x = part * 4 + i;
            solid_bits |= uint(four[i] >> 24 != 0u) << x;
            if (first.x + x < params.size.x) {
                imageStore(cells, first + ivec3(x, 0, 0), uvec4(four[i]));
            }
        }
    }
    ivec3 word = ivec3(first.x >> 5, first.yz);
    imageAtomicAnd(occupancy, word, ~(0xFFu << (first.x & 31)));
    imageAtomicOr(occupancy, word, solid_bits << (first.x & 31));
}
