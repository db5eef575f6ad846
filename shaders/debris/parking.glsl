// A sweep through cells needs nearly all the registers that a kernel should take on AMD. So while a cube searches its
// surroundings, what it does not need for that is parked in shared memory, and its small fields share a word. NVIDIA's
// large groups have no room for that, so there the parked values are ordinary variables.
#include "debris/cube.glsl"

const uint PARKED_VELOCITY = 0u;
const uint PARKED_ACCELERATION = 1u;
const uint PARKED_RECOVERY = 2u;
const uint PARKED_LATEST = 3u;
const uint PARKED_EARLIER = 4u;
const uint PARKED_SHORTLIST = 5u;
const uint PARKED_VECTORS = 6u;

#ifdef COLLIDE_PARKS
shared uvec4 parked[PARKED_VECTORS * COLLIDE_GROUP];
#define PARKED(place) parked[(place)*COLLIDE_GROUP + gl_LocalInvocationIndex]
#else
uvec4 parked[PARKED_VECTORS];
#define PARKED(place) parked[place]
#endif

// Returns the word for unpark().
uint park(Cube cube) {
    PARKED(PARKED_VELOCITY) = with_word(cube.velocity, cube.support.face);
    PARKED(PARKED_ACCELERATION) = with_word(cube.acceleration, floatBitsToUint(cube.impact.speed));
    PARKED(PARKED_RECOVERY) = with_word(cube.recovery, cube.impact.word);
#ifdef COLLIDE_PARKS
    // No other thread reads them. But without this, a compiler would keep them in registers too.
    memoryBarrierShared();
#endif
    return uint(cube.is_obstructed) | cube.surfaces | cube.pins | cube.style << 8 | cube.support.surface << 13 |
           cube.impact.normal << 16;
}

void unpark(inout Cube cube, uint word) {
    cube.velocity = uintBitsToFloat(PARKED(PARKED_VELOCITY).xyz);
    cube.acceleration = uintBitsToFloat(PARKED(PARKED_ACCELERATION).xyz);
    cube.recovery = uintBitsToFloat(PARKED(PARKED_RECOVERY).xyz);
    cube.is_obstructed = (word & 1u) != 0u;
    cube.surfaces = word & (1u << SURFACE_FIELD | 1u << SURFACE_DEPTH | 1u << SURFACE_COLLIDER);
    cube.pins = word & (IS_STUCK | IS_ON_DEPTH);
    cube.style = bitfieldExtract(word, 8, 5);
    cube.support = Support(bitfieldExtract(word, 13, 2), PARKED(PARKED_VELOCITY).w);
    cube.impact = Impact(uintBitsToFloat(PARKED(PARKED_ACCELERATION).w), word >> 16, PARKED(PARKED_RECOVERY).w);
}
