// One step of the jump flood (Rong and Tan 2006) over the nodes. Both signs travel in one pass, since a node of the
// other kind is itself a candidate. Step 0 takes the first candidates from the exact search.
#include "field/pack.glsl"
#ifdef FIELD_2D
layout(local_size_x = 32, local_size_y = 8) in;
#else
layout(local_size_x = 16, local_size_y = 4, local_size_z = 4) in;
#endif

layout(std430, binding = FIELD_INPUT) readonly buffer Before { uint before[]; };
layout(std430, binding = FIELD_OUTPUT) writeonly buffer After { uint after[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray offsets;

uint flood(ivec3 node, uint word) {
    bool is_solid = vxp_field_word_is_solid(word);
    ivec3 best = word_offset(word);
    int best_squared = word > 1u ? squared(best) : params.node_squared + 1;
    if (best_squared <= params.exact_squared) {
        return word;
    }
    ivec3 cell = node_cell(node);
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                ivec3 other = clamp_node(node + ivec3(x, y, z) * params.jump);
                ivec3 candidate;
                bool has_candidate = node_candidate(other, before[node_index(other)], is_solid, candidate);
                if (has_candidate && squared(candidate - cell) < best_squared) {
                    best = candidate - cell;
                    best_squared = squared(best);
                }
            }
        }
    }
    return pack_word(is_solid, best);
}

void main() {
    if (any(greaterThanEqual(ivec3(gl_GlobalInvocationID), params.nodes.xyz))) {
        return;
    }
    ivec3 node = params.first_node.xyz + ivec3(gl_GlobalInvocationID);
    int index = node_index(node);
    if (params.jump == 0) {
        uint word = texelFetch(offsets, node_cell(node), 0).x;
        after[index] = squared(word_offset(word)) <= params.exact_squared ? word : word & 1u;
    } else {
        after[index] = flood(node, before[index]);
    }
}
