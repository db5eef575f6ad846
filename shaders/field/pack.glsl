// What the kernels that build a field share.
#include "field/access.glsl"
#include "field/field_shared.h"
#include "lib/kernel.glsl"

PARAMS(FieldParams);

int squared(ivec3 offset) {
    return offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

uint pack_word(bool is_solid, ivec3 offset) {
    ivec3 bits = params.bits.xyz;
    ivec3 kept = offset & ((ivec3(1) << bits) - 1);
    return uint(is_solid) | uint(kept.x | kept.y << bits.x | kept.z << (bits.x + bits.y)) << 1;
}

ivec3 word_offset(uint word) {
    return vxp_field_word_offset(word, params.bits.xyz);
}

// The cell whose word a node carries.
ivec3 node_cell(ivec3 node) {
    return min(node * NODE_SPACING + 1, params.size.xyz - 1);
}

int node_index(ivec3 node) {
    ivec3 local = node - params.first_node.xyz;
    return (local.z * params.nodes.y + local.y) * params.nodes.x + local.x;
}

ivec3 clamp_node(ivec3 node) {
    return clamp(node, params.first_node.xyz, params.first_node.xyz + params.nodes.xyz - 1);
}

// The cell of the other kind that a node knows of, for a cell that is solid or not. False if it knows none.
bool node_candidate(ivec3 node, uint word, bool is_solid, out ivec3 candidate) {
    bool is_other_kind = vxp_field_word_is_solid(word) != is_solid;
    candidate = node_cell(node) + (is_other_kind ? ivec3(0) : word_offset(word));
    return is_other_kind || word > 1u;
}

#ifdef FIELD_2D
const int Z_REACH = 0;
#else
const int Z_REACH = 1;
#endif
