/* Orders bodies by place. Neighbours share shapes and branches of the tree, which are then still in the processor's
 * cache when the next one needs them. No result depends on this order. */
#include "bodies/state.h"

/* The cube around the bodies is cut into this many bins a side. */
enum { SIDE_BITS = 4, SIDE = 1 << SIDE_BITS, BINS = SIDE * SIDE * SIDE };

/* Fewer bodies fit in the cache in any order. */
#define MIN_SORTED 64u

/* Along a Morton curve. */
static uint32_t bin_of(vxp_vec3 center, vxp_vec3 low, float scale) {
    const vxp_vec3 place = vxp_vec3_min(vxp_scale(vxp_sub(center, low), scale), vxp_splat(SIDE - 1));
    const uint32_t x = (uint32_t)place.x, y = (uint32_t)place.y, z = (uint32_t)place.z;
    uint32_t bin = 0;
    for (uint32_t bit = 0; bit < SIDE_BITS; bit++) {
        bin |= ((y >> bit & 1) | (x >> bit & 1) << 1 | (z >> bit & 1) << 2) << 3 * bit;
    }
    return bin;
}

void vxp_order_by_place(vxp_body_state *const *bodies, size_t count, vxp_body_state **ordered) {
    vxp_bounds bounds = vxp_bounds_none();
    for (size_t i = 0; i < count; i++) {
        bounds = vxp_bounds_include(bounds, bodies[i]->center);
        ordered[i] = bodies[i];
    }
    if (count < MIN_SORTED) {
        return;
    }
    const float size = vxp_largest(vxp_sub(bounds.max, bounds.min)), scale = size > 0.0f ? SIDE / size : 0.0f;
    uint32_t next[BINS + 1] = {0};
    for (size_t i = 0; i < count; i++) {
        next[bin_of(bodies[i]->center, bounds.min, scale) + 1]++;
    }
    for (size_t bin = 1; bin < BINS; bin++) {
        next[bin] += next[bin - 1];
    }
    for (size_t i = 0; i < count; i++) {
        ordered[next[bin_of(bodies[i]->center, bounds.min, scale)]++] = bodies[i];
    }
}
