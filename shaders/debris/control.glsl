// The control buffer, and the fields of a particle's words.
#include "debris/pool_shared.h"
#include "lib/kernel.glsl"

layout(std430, binding = POOL_CONTROL) buffer Control {
    PoolHeader header;
    Chunk chunks[];
};

// Whether `tick` has reached `moment`, both modulo 2^24.
bool has_reached(uint tick, uint moment) {
    return ((tick - moment) & TICK_MASK) < 0x800000u;
}

float size_of(uint motion_word) {
    return unpackHalf2x16(motion_word & MOTION_SIZE_MASK).x;
}

uint rest_of(uint motion_word) {
    return bitfieldExtract(motion_word, MOTION_REST_SHIFT, 4);
}

uint linger_of(uint motion_word) {
    return bitfieldExtract(motion_word, MOTION_LINGER_SHIFT, 3);
}

uint anchor_of(uint motion_word) {
    return bitfieldExtract(motion_word, MOTION_ANCHOR_SHIFT, 6);
}

uint supports_of(uint motion_word) {
    return motion_word >> MOTION_SUPPORTS_SHIFT;
}

uint with_rest(uint motion_word, uint rest) {
    return bitfieldInsert(motion_word, rest, MOTION_REST_SHIFT, 4);
}

uint with_linger(uint motion_word, uint linger) {
    return bitfieldInsert(motion_word, linger, MOTION_LINGER_SHIFT, 3);
}

uvec4 with_word(vec3 vector, uint word) {
    return uvec4(floatBitsToUint(vector), word);
}

uvec4 pack_spin(vec4 rotation, vec3 rate, uint tick) {
    rate = clamp(rate, vec3(-1.0e4), vec3(1.0e4));
    return uvec4(packSnorm2x16(rotation.xy), packSnorm2x16(rotation.zw), packHalf2x16(rate.xy),
                 (packHalf2x16(vec2(rate.z, 0.0)) & 0xFFFFu) | tick << 16);
}

vec3 spin_rate(uvec4 spin) {
    return vec3(unpackHalf2x16(spin.z), unpackHalf2x16(spin.w).x);
}
