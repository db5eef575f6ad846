/* The benchmark's rubble in a test's world. */
#ifndef TESTS_BODIES_PILE_H
#define TESTS_BODIES_PILE_H

#include "bodies/yard.h"

#include "host/rubble.h"

enum { MAX_BODIES = 500 };

typedef struct pile {
    yard place;
    vxp_terrain floor, bodies[MAX_BODIES];
    uint32_t count;
} pile;

void pour(pile *made, vxp_world_desc desc, host_rubble_desc rubble);

/* Of the bits of all poses. */
uint64_t digest_of(const pile *heap);

#endif
