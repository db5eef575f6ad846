// What the kernels that build a field share.
#include "field/access.glsl"
#include "field/field_shared.h"
#include "lib/kernel.glsl"

PARAMS(FieldParams);

int squared(ivec3 offset) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

uint pack_word(bool is_solid, ivec3 offset) {
    ivec3 bits = params.bits.xyz;
    ivec3 kept = offset & ((ivec3(1) << bits) - 1);
    return uint(is_solid) | uint(kept.x | kept.y << bits.x | kept.z << (bits.x + bits.y)) << 1;
}

ivec3 word_offset(uint word) {
    return vxp_field_word_offset(word, params.bits.xyz);
}
