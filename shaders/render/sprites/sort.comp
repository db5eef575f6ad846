// One digit of a radix sort of the sprites. It runs twice: to count each block's digits, and after a scan to move the
// keys. Each digit has a bit for each thread that holds it, so that a key's place among its equals is a count of bits.
#include "lib/kernel.glsl"
#include "render/sprites/records.glsl"
layout(local_size_x = SPRITE_GROUP) in;

PARAMS(SpriteParams);
layout(std430, binding = SPRITE_SORTED_KEYS) writeonly buffer SortedKeys { uvec2 sorted_keys[]; };
layout(std430, binding = SPRITE_COUNTS) buffer Counts { uint counts[]; }; // By digit, and then by block.

const uint WORDS = SPRITE_GROUP / 32u;

shared uint holders[WORDS * SPRITE_GROUP]; // By word, and then by digit.

uint holders_below(uint digit, uint thread) {
    uint count = 0u;
    for (uint word = 0u; word < WORDS; word++) {
        uint mask = word < thread / 32u ? 0xFFFFFFFFu : word == thread / 32u ? (1u << (thread % 32u)) - 1u : 0u;
        count += uint(bitCount(holders[word * SPRITE_GROUP + digit] & mask));
    }
    return count;
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    uint block = gl_WorkGroupID.x;
    uint blocks = header.sprites.x;
    for (uint word = 0u; word < WORDS; word++) {
        holders[word * SPRITE_GROUP + thread] = 0u;
    }
    SYNC_GROUP();
    bool has_key = gl_GlobalInvocationID.x < header.sprites.w;
    uvec2 key = has_key ? keys[gl_GlobalInvocationID.x] : uvec2(0u);
    uint digit = key.x >> params.shift & (SPRITE_GROUP - 1u);
    if (has_key) {
        atomicOr(holders[thread / 32u * SPRITE_GROUP + digit], 1u << (thread % 32u));
    }
    SYNC_GROUP();
    if (params.is_writing == 0u) {
        counts[thread * blocks + block] = holders_below(thread, SPRITE_GROUP);
    } else if (has_key) {
        sorted_keys[counts[digit * blocks + block] + holders_below(digit, thread)] = key;
    }
}
