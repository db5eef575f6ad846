/* Disjoint sets of the numbers from 0 up. Each entry names an earlier member of its set, or itself if it is the first.
 */
#ifndef VXP_BASE_SETS_H
#define VXP_BASE_SETS_H

#include <stdint.h>

static inline void vxp_sets_begin(uint32_t *sets, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = i;
    }
}

/* The first member of a number's set. */
static inline uint32_t vxp_sets_find(uint32_t *sets, uint32_t number) {
    while (sets[number] != number) {
        sets[number] = sets[sets[number]];
        number = sets[number];
    }
    return number;
}

static inline void vxp_sets_join(uint32_t *sets, uint32_t a, uint32_t b) {
    const uint32_t first_a = vxp_sets_find(sets, a), first_b = vxp_sets_find(sets, b);
    if (first_a < first_b) {
        sets[first_b] = first_a;
    } else {
        sets[first_a] = first_b;
    }
}

/* Replaces each entry by the number of its set, in the order of their first members, and returns how many there are. */
static inline uint32_t vxp_sets_number(uint32_t *sets, uint32_t count) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < count; i++) {
        sets[i] = sets[i] == i ? found++ : sets[sets[i]];
    }
    return found;
}

#endif
