// The layout of a pool's index: a grid over the crowded part of the scene, in which each cell lists the instances that
// come near it.
//
// The first texels are the cells, each with the address of its list, INDEX_EMPTY or INDEX_UNKNOWN. A list has four
// entries to a texel, and ends with NO_INSTANCE. An entry is an instance and the slabs that its box touches near the
// cell, so most entries are passed over without reading their instances.
#include "debris/contact.glsl"

const uint INDEX_EMPTY = 0u;
const uint INDEX_UNKNOWN = 0xFFFFFFFFu;

ivec2 index_texel(uint address) {
    return ivec2(address % INDEX_ROW_TEXELS, address / INDEX_ROW_TEXELS);
}

// Four bits for each axis. Slabs are half a cell thick and their bits repeat, so boxes that overlap share a bit along
// every axis.
uint slabs_of(vec3 low, vec3 high) {
    ivec3 first = ivec3(floor((low - params.index_origin.xyz) * params.index_cells_per_unit.xyz * 2.0));
    ivec3 last = ivec3(floor((high - params.index_origin.xyz) * params.index_cells_per_unit.xyz * 2.0));
    ivec3 bits = ((ivec3(2) << clamp(last - first, ivec3(0), ivec3(3))) - 1) << (first & 3);
    bits = (bits | bits >> 4) & 15;
    return uint(bits.x | bits.y << 4 | bits.z << 8);
}

// A bit for each of the entries that has one of the slabs along every axis.
uint entries_within(uvec4 entries, uint slabs) {
    uvec4 common_slabs = (entries >> uint(INDEX_SLABS_SHIFT)) & slabs;
    // The addition carries into the top bit of each axis if any of its lower three is set.
    uvec4 axes = (((common_slabs & 0x777u) + 0x777u) | common_slabs) & 0x888u;
    uvec4 bits = uvec4(equal(axes, uvec4(0x888u)));
    return bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3;
}
