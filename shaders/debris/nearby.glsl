// The instances that a pool collides with near a point.
//
//     for (Walk walk = start_near(point, reach); next_near(walk, point, reach);) { ... walk.instance ... }
//
// Among many instances, a walk of the tree takes most of a tick, since each particle of a warp goes its own way. So a
// small box is answered from the pool's index. Either way the same instances are found.
#include "debris/index.glsl"

layout(binding = TICK_INDEX) uniform usampler2D index_texels;

// A walk's node from here on is the number of an entry in the index.
const uint FIRST_INDEXED = NO_NODE + 1u;

Walk start_near(vec3 point, vec3 reach) {
    vec3 at = (point - params.index_origin.xyz) * params.index_cells_per_unit.xyz;
    if (any(greaterThan(reach, vec3(params.index_reach))) || any(lessThan(at, vec3(0.0))) ||
        any(greaterThanEqual(at, vec3(params.index_size.xyz)))) {
        return start_walk(params.scene_root);
    }
    uint list = texelFetch(index_texels, index_texel(flat_index(ivec3(at), params.index_size.xyz)), 0).x;
    return start_walk(list == INDEX_UNKNOWN ? params.scene_root
                      : list == INDEX_EMPTY ? NO_NODE
                                            : FIRST_INDEXED + 4u * list);
}

bool next_in_box(inout Walk walk, vec3 low, vec3 high) {
    if (walk.node < FIRST_INDEXED) {
        return next_instance(walk, low, high, uvec2(params.mask_low, params.mask_high));
    }
    uint slabs = slabs_of(low, high);
    walk.flags = 0u;
    while (walk.flags == 0u) {
        uvec4 entries = texelFetch(index_texels, index_texel((walk.node - FIRST_INDEXED) / 4u), 0);
        int lane = findLSB(entries_within(entries, slabs) & 15u << walk.node % 4u);
        walk.node = (walk.node & ~3u) + (lane < 0 ? 4u : uint(lane) + 1u);
        if (lane >= 0) {
            uvec2 pair = lane < 2 ? entries.xy : entries.zw;
            uint entry = (lane & 1) == 0 ? pair.x : pair.y;
            if (entry == NO_INSTANCE) {
                break;
            }
            walk.instance = bitfieldExtract(entry, 0, INDEX_SLABS_SHIFT);
            walk.flags = sweeps_box(walk.instance, low, high) ? instance_flags(walk.instance) : 0u;
        }
    }
    return walk.flags != 0u;
}

bool next_near(inout Walk walk, vec3 point, vec3 reach) {
    return next_in_box(walk, point - reach, point + reach);
}
