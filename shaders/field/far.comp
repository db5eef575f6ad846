// Gives each cell beyond the exact search the best candidate of the nodes round it. A thread takes one row of a block.
#include "field/pack.glsl"
#ifdef FIELD_2D
layout(local_size_x = 16, local_size_y = 16) in;
#else
layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
#endif

layout(std430, binding = FIELD_INPUT) readonly buffer Nodes { uint nodes[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray exact_offsets;
layout(binding = FIELD_OFFSETS) writeonly uniform uimage2DArray offsets;

void main() {
    ivec3 local = ivec3(gl_GlobalInvocationID) * ivec3(NODE_SPACING, 1, 1);
    ivec3 first = params.first_block.xyz * NODE_SPACING + local;
    if (any(greaterThanEqual(local, params.blocks.xyz * NODE_SPACING)) || any(greaterThanEqual(first, params.size.xyz))) {
        return;
    }
    // A far cell has only its own kind in its row, as the exact search reaches past the row's ends.
    bvec4 is_far;
    bool is_solid = false;
    for (int i = 0; i < NODE_SPACING; i++) {
        uint word = vxp_field_word(exact_offsets, first + ivec3(i, 0, 0));
        is_far[i] = first.x + i < params.size.x && (word <= 1u || squared(word_offset(word)) > params.exact_squared);
        is_solid = vxp_field_word_is_solid(word);
    }
    if (!any(is_far)) {
        return;
    }
    ivec4 best_squared = ivec4(params.reach_squared + 1);
    uvec4 best = uvec4(0u);
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                ivec3 node = clamp_node(first / NODE_SPACING + ivec3(x, y, z));
                ivec3 candidate;
                bool has_candidate = node_candidate(node, nodes[node_index(node)], is_solid, candidate);
                ivec3 offset = candidate - first;
                int across = has_candidate ? offset.y * offset.y + offset.z * offset.z : 1 << 30;
                uint word = pack_word(false, offset);
                for (int i = 0; i < NODE_SPACING; i++) {
                    int apart = across + (offset.x - i) * (offset.x - i);
                    best[i] = apart < best_squared[i] ? word : best[i];
                    best_squared[i] = min(apart, best_squared[i]);
                }
            }
        }
    }
    for (int i = 0; i < NODE_SPACING; i++) {
        if (is_far[i]) {
            ivec3 offset = best_squared[i] <= params.reach_squared ? word_offset(best[i]) - ivec3(i, 0, 0) : ivec3(0);
            imageStore(offsets, first + ivec3(i, 0, 0), uvec4(pack_word(is_solid, offset)));
        }
    }
}
