// Copies the solid bits of changed bricks into the field's occupancy. A group takes a brick, and a thread eight cells
// of a row, which can lie in two texels when the field is of a region.
#include "field/pack.glsl"
layout(local_size_x = 64) in;

layout(std430, binding = FIELD_INPUT) readonly buffer Bricks { FieldBrick bricks[]; };
layout(binding = FIELD_OCCUPANCY, r32ui) uniform uimage2DArray occupancy;

void replace_bits(ivec3 texel, uint mask, uint bits) {
    if (mask != 0u) {
        imageAtomicAnd(occupancy, texel, ~mask);
        imageAtomicOr(occupancy, texel, bits & mask);
    }
}

void main() {
    if (GROUP_INDEX >= params.count) {
        return;
    }
    int thread = int(gl_LocalInvocationID.x);
#ifdef FIELD_2D
    ivec3 first = bricks[GROUP_INDEX].origin.xyz + ivec3((thread & 3) * 8, thread >> 2, 0);
#else
    ivec3 first = bricks[GROUP_INDEX].origin.xyz + ivec3(0, thread & 7, thread >> 3);
#endif
    if (any(lessThan(first, ivec3(-7, 0, 0))) || any(greaterThanEqual(first, params.size.xyz))) {
        return;
    }
    uint bits = bitfieldExtract(bricks[GROUP_INDEX].solid[thread >> 2], (thread & 3) * 8, 8);
    uint mask = (0xFFu << max(-first.x, 0)) & (0xFFu >> max(first.x + 8 - params.size.x, 0));
    int shift = first.x & 31;
    ivec3 texel = ivec3(first.x >> 5, first.yz);
    replace_bits(texel, mask << shift, bits << shift);
    if (shift > 24) {
        replace_bits(texel + ivec3(1, 0, 0), mask >> (32 - shift), bits >> (32 - shift));
    }
}
