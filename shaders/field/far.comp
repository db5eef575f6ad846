// Gives each cell beyond the exact search the best candidate of the nodes around it. A thread takes one row of a block.
//
// Where the candidates lie in different directions, the tip of a thin shape between them can be nearer to a cell than
// they are, and still be the nearest to none of its nodes. The next ring of nodes is closer to the line from the cell
// to that tip, so in 2D it is searched there too.
#include "field/pack.glsl"
#ifdef FIELD_2D
layout(local_size_x = 16, local_size_y = 16) in;
#define RING_STEPS 12
#else
layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
#define RING_STEPS 0
#endif

layout(std430, binding = FIELD_INPUT) readonly buffer Nodes { uint nodes[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray exact_offsets;
layout(binding = FIELD_OFFSETS) writeonly uniform uimage2DArray offsets;

// The ring is searched where the nodes' offsets differ by more than this share of their length.
const float WIDE_SPREAD = 0.5;

// The best candidates so far for the cells of a row, as words with offsets from its first cell.
struct Row {
    ivec4 best_squared;
    uvec4 best;
    ivec3 least_offset, greatest_offset; // From a node to its own candidate.
};

void offer_node(inout Row row, ivec3 first, ivec3 towards, bool is_solid) {
    ivec3 node = clamp_node(first / NODE_SPACING + towards);
    ivec3 candidate;
    if (node_candidate(node, nodes[node_index(node)], is_solid, candidate)) {
        ivec3 offset = candidate - first;
        int across = offset.y * offset.y + offset.z * offset.z;
        uint word = pack_word(false, offset);
        for (int i = 0; i < NODE_SPACING; i++) {
            int apart = across + (offset.x - i) * (offset.x - i);
            row.best[i] = apart < row.best_squared[i] ? word : row.best[i];
            row.best_squared[i] = min(apart, row.best_squared[i]);
        }
        row.least_offset = min(row.least_offset, candidate - node_cell(node));
        row.greatest_offset = max(row.greatest_offset, candidate - node_cell(node));
    }
}

void main() {
    ivec3 local = ivec3(gl_GlobalInvocationID) * ivec3(NODE_SPACING, 1, 1);
    ivec3 first = params.first_block.xyz * NODE_SPACING + local;
    if (any(greaterThanEqual(local, params.blocks.xyz * NODE_SPACING)) ||
        any(greaterThanEqual(first, params.size.xyz))) {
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
    Row row = Row(ivec4(params.reach_squared + 1), uvec4(0u), ivec3(1 << 20), ivec3(-(1 << 20)));
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                offer_node(row, first, ivec3(x, y, z), is_solid);
            }
        }
    }
    vec3 spread = vec3(max(row.greatest_offset - row.least_offset, ivec3(0)));
    if (RING_STEPS > 0 && dot(spread, spread) > WIDE_SPREAD * WIDE_SPREAD * float(row.best_squared.x)) {
        for (int i = 0; i < RING_STEPS; i++) {
            // Three nodes of each side.
            ivec2 towards = ivec2((i & 1) * 4 - 2, i / 4 - 1);
            offer_node(row, first, ivec3((i & 2) == 0 ? towards : towards.yx, 0), is_solid);
        }
    }
    for (int i = 0; i < NODE_SPACING; i++) {
        if (is_far[i]) {
            ivec3 offset =
                row.best_squared[i] <= params.reach_squared ? word_offset(row.best[i]) - ivec3(i, 0, 0) : ivec3(0);
            imageStore(offsets, first + ivec3(i, 0, 0), uvec4(pack_word(is_solid, offset)));
        }
    }
}
