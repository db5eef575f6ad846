// The nodes of the jump flood. A node stands for one cell of its block. It holds the kind of that cell, and the nearest
// cell of the other kind that it knows of. That is a position rather than an offset, so that a step of the flood has
// little to unpack.
#include "field/pack.glsl"

// x | y << 16, with "solid" in the top bit. In 3D, z is in a second word.
#ifdef FIELD_2D
#define Node uint
#define FIRST_WORD(node) (node)
const int Z_REACH = 0;
#else
#define Node uvec2
#define FIRST_WORD(node) (node).x
const int Z_REACH = 1;
#endif

const uint NODE_IS_SOLID = 0x80000000u;

// It is beyond the reach of every cell of the largest field, and yet its squared distance fits in 32 bits.
const ivec3 NO_CANDIDATE = ivec3(0xC000, 0, 0);

// `kind` is 0 or NODE_IS_SOLID.
Node pack_node(uint kind, ivec3 cell) {
#ifdef FIELD_2D
    return kind | uint(cell.x | cell.y << 16);
#else
    return uvec2(kind | uint(cell.x | cell.y << 16), cell.z);
#endif
}

// Of a node whose kind is 0.
ivec3 candidate_cell(Node candidate) {
#ifdef FIELD_2D
    return ivec3(candidate & 0xFFFFu, candidate >> 16, 0);
#else
    return ivec3(candidate.x & 0xFFFFu, candidate.x >> 16, candidate.y);
#endif
}

uint squared_distance(ivec3 from, ivec3 to) {
    uvec3 offset = uvec3(to - from);
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

ivec3 node_cell(ivec3 place) {
    return min(place * NODE_SPACING + 1, params.size.xyz - 1) * ivec3(1, 1, Z_REACH);
}

int node_index(ivec3 place) {
    ivec3 local = place - params.first_node.xyz;
    return (local.z * Z_REACH * params.nodes.y + local.y) * params.nodes.x + local.x;
}

ivec3 clamp_node(ivec3 place) {
    return clamp(place, params.first_node.xyz, params.first_node.xyz + params.nodes.xyz - 1);
}

// What the node at `place` offers to a cell of some kind: its own cell if that differs, or else what it knows of.
Node candidate_of(Node node, ivec3 place, uint kind) {
    FIRST_WORD(node) ^= kind;
    return FIRST_WORD(node) >= NODE_IS_SOLID ? pack_node(0u, node_cell(place)) : node;
}
