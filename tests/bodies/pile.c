#include "bodies/pile.h"

void pour(pile *made, vxp_world_desc desc, host_rubble_desc rubble) {
    *made = (pile){.count = rubble.count};
    yard_reset(&made->place, &desc);
    assert_ok(made->place.world, host_rubble_create(made->place.world, &rubble, &made->floor, made->bodies));
}

uint64_t digest_of(const pile *heap) {
    uint64_t digest = 0;
    for (uint32_t i = 0; i < heap->count; i++) {
        const vxp_pose pose = grid_info(heap->place.world, heap->bodies[i]).pose;
        uint32_t words[7];
        memcpy(words, &pose, sizeof words);
        for (size_t k = 0; k < COUNT_OF(words); k++) {
            digest = digest * 1099511628211u + words[k];
        }
    }
    return digest;
}
