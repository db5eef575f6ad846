// The instances that a pool collides with near a point.
//
//     for (Walk walk = start_near(point, reach); next_near(walk, point, reach);) { ... walk.instance ... }
//
// Among many instances, a walk of the tree takes most of a tick, since each particle of a warp goes its own way. So a
// small box is answered from the pool's index (see index.comp). Either way the same instances are found.
#include "debris/contact.glsl"

layout(binding = TICK_INDEX) uniform usampler2D index_words;

// A walk's node from here on is an address in the index.
const uint FIRST_INDEXED = NO_NODE + 1u;

uint index_word(uint address) {
    return texelFetch(index_words, INDEX_TEXEL(address), 0).x;
}

Walk start_near(vec3 point, vec3 reach) {
    vec3 at = (point - params.index_origin.xyz) * params.index_cells_per_unit.xyz;
    if (any(greaterThan(reach, vec3(params.index_reach))) || any(lessThan(at, vec3(0.0))) ||
        any(greaterThanEqual(at, vec3(params.index_size.xyz)))) {
        return start_walk(params.scene_root);
    }
    uint address = flat_index(ivec3(at), params.index_size.xyz) * INDEX_CELL_WORDS;
    return start_walk(index_word(address) == INDEX_UNKNOWN ? params.scene_root : FIRST_INDEXED + address);
}

bool next_in_box(inout Walk walk, vec3 low, vec3 high) {
    if (walk.node < FIRST_INDEXED) {
        return next_instance(walk, low, high, uvec2(params.mask_low, params.mask_high));
    }
    do {
        walk.instance = index_word(walk.node++ - FIRST_INDEXED);
    } while (walk.instance != NO_INSTANCE && !sweeps_box(walk.instance, low, high));
    walk.flags = walk.instance != NO_INSTANCE ? instance_flags(walk.instance) : 0u;
    return walk.flags != 0u;
}

bool next_near(inout Walk walk, vec3 point, vec3 reach) {
    return next_in_box(walk, point - reach, point + reach);
}
