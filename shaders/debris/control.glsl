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
    return unpackHalf2x16(motion_word).x;
}

uint rest_of(uint motion_word) {
    return (motion_word >> MOTION_REST_SHIFT) & 15u;
}

uint note_of(uint motion_word) {
    return (motion_word >> MOTION_NOTE_SHIFT) & 255u;
}

// The size, with a rest count and a note, and no impact.
uint motion_word_with(uint motion_word, uint rest, uint note) {
    return (motion_word & 0xFFFFu) | note << MOTION_NOTE_SHIFT | rest << MOTION_REST_SHIFT;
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
