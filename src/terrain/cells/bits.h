/* Sets of a brick's cells, a bit each. A word is an 8x8 slice of a 3D brick, or two rows of a 2D one. */
#ifndef VXP_TERRAIN_BITS_H
#define VXP_TERRAIN_BITS_H

#include <voxphys/base.h>

#define VXP_BRICK_CELLS 512u
#define VXP_BRICK_WORDS 8u

typedef struct vxp_bits {
    uint64_t words[VXP_BRICK_WORDS];
} vxp_bits;

static inline uint32_t vxp_word_count(uint64_t word) {
    word -= word >> 1 & 0x5555555555555555u;
    word = (word & 0x3333333333333333u) + (word >> 2 & 0x3333333333333333u);
    return (uint32_t)(((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0Fu) * 0x0101010101010101u >> 56);
}

/* The place of the lowest or the highest set bit, of which there must be one. */
static inline uint32_t vxp_word_lowest(uint64_t word) {
#ifdef __GNUC__
    return (uint32_t)__builtin_ctzll(word);
#else
    return vxp_word_count(~word & (word - 1));
#endif
}

static inline uint32_t vxp_word_highest(uint64_t word) {
#ifdef __GNUC__
    return 63 - (uint32_t)__builtin_clzll(word);
#else
    for (uint32_t shift = 1; shift < 64; shift *= 2) {
        word |= word >> shift;
    }
    return vxp_word_count(word) - 1;
#endif
}

/* `count` set bits, 1 to 64, from `first` up. */
static inline uint64_t vxp_word_run(uint32_t first, uint32_t count) {
    return UINT64_MAX >> ((64 - count) & 63) << first;
}

static inline bool vxp_bits_has(const vxp_bits *bits, uint32_t place) {
    return (bits->words[place / 64] >> place % 64 & 1) != 0;
}

static inline void vxp_bits_set(vxp_bits *bits, uint32_t place) {
    bits->words[place / 64] |= (uint64_t)1 << place % 64;
}

static inline void vxp_bits_clear(vxp_bits *bits, uint32_t place) {
    bits->words[place / 64] &= ~((uint64_t)1 << place % 64);
}

static inline void vxp_bits_add(vxp_bits *bits, const vxp_bits *other) {
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        bits->words[word] |= other->words[word];
    }
}

static inline void vxp_bits_keep(vxp_bits *bits, const vxp_bits *other) {
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        bits->words[word] &= other->words[word];
    }
}

static inline void vxp_bits_remove(vxp_bits *bits, const vxp_bits *other) {
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        bits->words[word] &= ~other->words[word];
    }
}

static inline bool vxp_bits_meet(const vxp_bits *a, const vxp_bits *b) {
    uint64_t shared = 0;
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        shared |= a->words[word] & b->words[word];
    }
    return shared != 0;
}

static inline bool vxp_bits_equal(const vxp_bits *a, const vxp_bits *b) {
    uint64_t different = 0;
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        different |= a->words[word] ^ b->words[word];
    }
    return different == 0;
}

static inline bool vxp_bits_any(const vxp_bits *bits) {
    return vxp_bits_meet(bits, bits);
}

static inline bool vxp_bits_all(const vxp_bits *bits) {
    uint64_t common = UINT64_MAX;
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        common &= bits->words[word];
    }
    return common == UINT64_MAX;
}

static inline uint32_t vxp_bits_count(const vxp_bits *bits) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        count += vxp_word_count(bits->words[word]);
    }
    return count;
}

/* The first member at or after `place`, or VXP_BRICK_CELLS. */
static inline uint32_t vxp_bits_next(const vxp_bits *bits, uint32_t place) {
    for (; place < VXP_BRICK_CELLS; place = (place | 63) + 1) {
        const uint64_t rest = bits->words[place / 64] >> place % 64;
        if (rest != 0) {
            return place + vxp_word_lowest(rest);
        }
    }
    return VXP_BRICK_CELLS;
}

/* A loop over the members in rising order. Its body may clear the current one. */
#define VXP_EACH_BIT(place, bits)                                                                                      \
    for (uint32_t(place) = vxp_bits_next(bits, 0); (place) < VXP_BRICK_CELLS;                                          \
         (place) = vxp_bits_next(bits, (place) + 1))

/* False if no member is in the box from cell `min` to cell `max`, both counted from the brick's origin. */
static inline bool vxp_bits_any_between(const vxp_bits *bits, vxp_ivec3 min, vxp_ivec3 max, bool is_2d) {
    /* All words are read, since a loop of varying length costs more. In 2D an extra row may be counted. */
    const uint32_t first = (uint32_t)(is_2d ? min.y / 2 : min.z), last = (uint32_t)(is_2d ? max.y / 2 : max.z);
    uint64_t merged = 0;
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        merged |= bits->words[i] & -(uint64_t)(i - first <= last - first);
    }
    const uint64_t row = vxp_word_run((uint32_t)min.x, (uint32_t)(max.x - min.x + 1));
    return is_2d ? (merged & (row | row << 32)) != 0
                 : (merged & row * 0x0101010101010101u &
                    vxp_word_run((uint32_t)min.y * 8, (uint32_t)(max.y - min.y + 1) * 8)) != 0;
}

extern const vxp_bits vxp_no_bits, vxp_all_bits;

/* The members and their neighbours by a face, within the brick. */
vxp_bits vxp_bits_spread(const vxp_bits *bits, bool is_2d);

/* The cells of the next brick that members touch. `face` is twice the axis, plus one for its positive side. */
vxp_bits vxp_bits_cross(const vxp_bits *bits, bool is_2d, int face);

/* The smallest region, counted from the brick's origin, around a set that is not empty. */
vxp_region vxp_bits_region(const vxp_bits *bits, bool is_2d);

/* The cells of such a region. */
vxp_bits vxp_bits_of_region(vxp_region region, bool is_2d);

/* Takes a box of members out of the set: from the lowest, at `place`, as far as it goes along x, then y, then z. */
vxp_ivec3 vxp_bits_take_box(vxp_bits *bits, uint32_t place, bool is_2d);

#endif
