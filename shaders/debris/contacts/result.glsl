// What the contact solver tells the collide kernel of a particle, in one word that is never 0.
#include "lib/octahedral.glsl"

const uint RESULT_IS_SOLVED = 1u;
const uint RESULT_AT_REST = 2u;
const uint RESULT_FIRM = 4u;          // It lies on a still floor or on a sleeper.
const uint RESULT_TOUCHES_FIXED = 8u; // It touches a still surface or a sleeper, on any side.
const uint RESULT_CARRIED = 16u;      // A moving surface holds it up, perhaps through other particles.
const uint RESULT_ON_FLOOR = 32u;     // The top two bytes are the floor's octahedral normal.
const uint RESULT_ON_DEPTH = 64u;
const int RESULT_SUPPORTS_SHIFT = 8; // Two bits: how many particles it lies on.

vec3 floor_of(uint result) {
    return octahedral_decode(unpackSnorm4x8(result).zw);
}

uint supports_in(uint result) {
    return bitfieldExtract(result, RESULT_SUPPORTS_SHIFT, 2);
}
