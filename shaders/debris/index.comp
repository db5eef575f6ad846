// Fills a pool's index for this tick. Neighbouring threads have neighbouring cells, so these walks of the tree are
// fast. The first walk measures a list, and the second writes it. Where the lists lie, and which of them find no room,
// varies from run to run, and no result depends on it.
#include "debris/control.glsl"
#include "debris/index.glsl"
layout(local_size_x = INDEX_BLOCK, local_size_y = INDEX_BLOCK, local_size_z = INDEX_BLOCK) in;

layout(binding = INDEX_IMAGE) writeonly uniform uimage2D index_texels;

uint count_instances(vec3 low, vec3 high) {
    uint count = 0u;
    uvec2 mask = uvec2(params.mask_low, params.mask_high);
    for (Walk walk = start_walk(params.scene_root); count <= MAX_INDEX_LIST && next_instance(walk, low, high, mask);) {
        count++;
    }
    return count;
}

// The entries of a texel enter at its end, so that no component is chosen by a variable.
void write_list(uint address, uint texels, vec3 low, vec3 high) {
    Walk walk = start_walk(params.scene_root);
    uvec4 entries = uvec4(0u);
    for (uint i = 0u; i < 4u * texels; i++) {
        uint entry = NO_INSTANCE;
        if (next_instance(walk, low, high, uvec2(params.mask_low, params.mask_high))) {
            Box swept = swept_box(walk.instance);
            entry = walk.instance | slabs_of(clamp(swept.low, low, high), clamp(swept.high, low, high))
                                        << INDEX_SLABS_SHIFT;
        }
        entries = uvec4(entries.yzw, entry);
        if (i % 4u == 3u) {
            imageStore(index_texels, index_texel(address + i / 4u), entries);
        }
    }
}

uint list_cell(ivec3 cell, uint cell_count) {
    uint awake = header.counters[COUNT_LIVE] - header.counters[COUNT_ASLEEP];
    if (awake <= cell_count / INDEX_CELLS_A_PARTICLE) {
        return INDEX_UNKNOWN;
    }
    vec3 side = 1.0 / params.index_cells_per_unit.xyz;
    vec3 middle = params.index_origin.xyz + (vec3(cell) + 0.5) * side;
    vec3 reach = side * (0.5 + INDEX_ROUNDING) + params.index_reach + abs(middle) * MOVE_ROUNDING;
    uint count = count_instances(middle - reach, middle + reach);
    if (count == 0u || count > MAX_INDEX_LIST) {
        return count == 0u ? INDEX_EMPTY : INDEX_UNKNOWN;
    }
    uint texels = count / 4u + 1u;
    uint address = cell_count + atomicAdd(header.listed_texels, texels);
    if (address + texels > params.index_capacity) {
        return INDEX_UNKNOWN;
    }
    write_list(address, texels, middle - reach, middle + reach);
    return address;
}

void main() {
    ivec3 cell = ivec3(gl_GlobalInvocationID);
    ivec3 size = params.index_size.xyz;
    if (all(lessThan(cell, size))) {
        imageStore(index_texels, index_texel(flat_index(cell, size)),
                   uvec4(list_cell(cell, uint(size.x * size.y * size.z))));
    }
}
