// One step of the jump flood (Rong and Tan 2006) over the nodes. Both signs travel in one pass, since a node of the
// other kind is itself a candidate. Step 0 takes the first candidates from the exact search.
#pragma optionNV(unroll all)
#include "field/nodes.glsl"
#ifdef FIELD_2D
layout(local_size_x = 32, local_size_y = 8) in;
#else
layout(local_size_x = 16, local_size_y = 4, local_size_z = 4) in;
#endif

layout(std430, binding = FIELD_INPUT) readonly buffer Before { Node before[]; };
layout(std430, binding = FIELD_OUTPUT) writeonly buffer After { Node after[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray offsets;

Node first_node(ivec3 cell) {
    uint word = texelFetch(offsets, cell, 0).x;
    bool is_exact = word > 1u && squared(word_offset(word)) <= params.exact_squared;
    return pack_node(word << 31, is_exact ? cell + word_offset(word) : NO_CANDIDATE);
}

Node flood(ivec3 place, Node own) {
    ivec3 cell = node_cell(place);
    uint kind = FIRST_WORD(own) & NODE_IS_SOLID;
    Node best = candidate_of(own, place, kind);
    uint best_squared = min(squared_distance(cell, candidate_cell(best)), uint(params.node_squared) + 1u);
    if (best_squared <= uint(params.exact_squared)) {
        return own;
    }
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                if (ivec3(x, y, z) == ivec3(0)) {
                    continue;
                }
                ivec3 other = clamp_node(place + ivec3(x, y, z) * params.jump);
                Node candidate = candidate_of(before[node_index(other)], other, kind);
                uint apart = squared_distance(cell, candidate_cell(candidate));
                best = apart < best_squared ? candidate : best;
                best_squared = min(apart, best_squared);
            }
        }
    }
    FIRST_WORD(best) |= kind;
    return best;
}

void main() {
    if (all(lessThan(ivec3(gl_GlobalInvocationID), params.nodes.xyz))) {
        ivec3 place = params.first_node.xyz + ivec3(gl_GlobalInvocationID);
        int index = node_index(place);
        after[index] = params.jump == 0 ? first_node(node_cell(place)) : flood(place, before[index]);
    }
}
