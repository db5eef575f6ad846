// Decides the cells on which the vote was close, such as those in line with several holes, a word a thread. Each looks
// past other doubtful cells in six directions, and is filled if it sees more inner cells than empty ones, or
// nothing but shell.
#include "voxels/grid.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(binding = 0, r32ui) uniform uimage2D bits_image;

const int MAX_LOOK = 31;

// The shell, solid and doubtful bits of a word. Other threads fill only doubtful cells, whose solid bit is ignored.
uvec3 load_planes(ivec3 place) {
    ivec3 size = ivec3(words_per_column(0u), grid.header.size.yz);
    if (any(lessThan(place, ivec3(0))) || any(greaterThanEqual(place, size))) {
        return uvec3(0u);
    }
    uint word = uint((place.z * size.y + place.y) * size.x + place.x);
    return uvec3(imageLoad(bits_image, word_texel(word)).x, imageLoad(bits_image, word_texel(solid_word(word))).x,
                 imageLoad(bits_image, word_texel(doubt_word(word))).x);
}

// Which of the word's doubtful cells see an inner cell that way, which an empty one, and which a cell of the shell.
uvec3 look_along(ivec3 place, uvec3 own, ivec3 direction) {
    uvec3 next = load_planes(place + direction);
    uvec3 seen = uvec3(0u);
    uint looking = own.z;
    for (int steps = 1; steps <= MAX_LOOK && looking != 0u; steps++) {
        uvec3 there = direction.x > 0   ? own >> steps | next << (32 - steps)
                      : direction.x < 0 ? own << steps | next >> (32 - steps)
                                        : load_planes(place + direction * steps);
        seen |= uvec3(there.y & ~there.x, ~there.y, there.x) & looking & ~there.z;
        looking &= there.z;
    }
    return seen;
}

// Adds 1 to those of 32 four-bit counters that `mask` picks; bit k of each counter is in component k.
uvec4 count_up(uvec4 count, uint mask) {
    return count ^ uvec4(mask, mask & count.x, mask & count.x & count.y, mask & count.x & count.y & count.z);
}

void main() {
    int word = int(THREAD_INDEX);
    if (THREAD_INDEX >= grid.first_word.y || grid.has_inside == 0u) {
        return;
    }
    int width = int(words_per_column(0u));
    ivec3 place = ivec3(word % width, word / width % grid.header.size.y, word / width / grid.header.size.y);
    uvec3 own = load_planes(place);
    if (own.z == 0u) {
        return;
    }
    // 1 + 6 + inner - empty, which reaches 8 just when the inner cells are more.
    uvec4 count = uvec4(0xFFFFFFFFu, 0u, 0u, 0u);
    uint sealed = own.z;
    for (int i = 0; i < 6; i++) {
        uvec3 seen = look_along(place, own, ivec3(equal(ivec3(i / 2), ivec3(0, 1, 2))) * (i % 2 * 2 - 1));
        count = count_up(count_up(count, seen.x), ~seen.y);
        sealed &= seen.z;
    }
    imageStore(bits_image, word_texel(solid_word(THREAD_INDEX)), uvec4(own.y | sealed | (count.w & own.z)));
}
