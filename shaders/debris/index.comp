// Fills a pool's index for this tick: a grid over the crowded part of the scene, in which each cell lists the instances
// that come near it. Neighbouring threads have neighbouring cells, so these walks of the tree are fast.
#include "debris/contact.glsl"
#include "debris/control.glsl"
layout(local_size_x = INDEX_BLOCK, local_size_y = INDEX_BLOCK, local_size_z = INDEX_BLOCK) in;

layout(binding = INDEX_IMAGE) writeonly uniform uimage2D index_words;

void store(uint address, uint word) {
    imageStore(index_words, INDEX_TEXEL(address), uvec4(word));
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 size = params.index_size.xyz;
    if (any(greaterThanEqual(cell, size))) {
        return;
    }
    uint address = flat_index(cell, size) * INDEX_CELL_WORDS;
    uint awake = header.counters[COUNT_LIVE] - header.counters[COUNT_ASLEEP];
    if (awake < uint(size.x * size.y * size.z) / INDEX_CELLS_A_PARTICLE) {
        store(address, INDEX_UNKNOWN);
        return;
    }
    vec3 side = 1.0 / params.index_cells_per_unit.xyz;
    vec3 middle = params.index_origin.xyz + (vec3(cell) + 0.5) * side;
    vec3 reach = side * (0.5 + INDEX_ROUNDING) + params.index_reach + abs(middle) * MOVE_ROUNDING;
    uint count = 0u;
    uvec2 mask = uvec2(params.mask_low, params.mask_high);
    for (Walk walk = start_walk(params.scene_root);
         count < INDEX_CELL_WORDS && next_instance(walk, middle - reach, middle + reach, mask); count++) {
        store(address + count, walk.instance);
    }
    if (count < INDEX_CELL_WORDS) {
        store(address + count, NO_INSTANCE);
    } else {
        store(address, INDEX_UNKNOWN);
    }
}
