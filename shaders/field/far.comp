// Gives each cell beyond the exact search the best candidate of the nodes around it. A thread takes one row of a block.
//
// Where the candidates lie in different directions, the tip of a thin shape between them can be nearer to a cell than
// they are, and still be the nearest to none of its nodes. The next ring of nodes is closer to the line from the cell
// to that tip, so in 2D it is searched there too.
#pragma optionNV(unroll all)
#include "field/nodes.glsl"
#ifdef FIELD_2D
layout(local_size_x = 16, local_size_y = 16) in;
#define RING_STEPS 12
#else
layout(local_size_x = 8, local_size_y = 8, local_size_z = 4) in;
#define RING_STEPS 0
#endif

layout(std430, binding = FIELD_INPUT) readonly buffer Nodes { Node nodes[]; };
layout(binding = FIELD_OFFSETS) uniform usampler2DArray exact_offsets;
layout(binding = FIELD_OFFSETS) writeonly uniform uimage2DArray offsets;

// The ring is searched where the nodes' offsets differ by more than this share of their length.
const float WIDE_SPREAD = 0.5;

// The best candidates so far for the cells of a row. The squared distance of cell i lacks the term i * i, which is the
// same for every candidate, and has a bias that keeps it positive.
struct Row {
    uvec4 scores;
    Node best[NODE_SPACING];
    ivec2 least_offset, greatest_offset; // From a node to its own candidate.
};

const uint SCORE_BIAS = uint(NODE_SPACING * NODE_SPACING);
const uvec4 MISSING_TERMS = uvec4(0u, 1u, 4u, 9u);

void offer_node(inout Row row, ivec3 first, ivec3 towards, uint kind) {
    ivec3 place = clamp_node(ivec3(uvec3(first) / uint(NODE_SPACING)) + towards);
    Node candidate = candidate_of(nodes[node_index(place)], place, kind);
    ivec3 cell = candidate_cell(candidate);
    uint first_score = squared_distance(first * ivec3(1, 1, Z_REACH), cell) + SCORE_BIAS;
    for (int i = 0; i < NODE_SPACING; i++) {
        uint score = first_score - uint(2 * i * (cell.x - first.x));
        row.best[i] = score < row.scores[i] ? candidate : row.best[i];
        row.scores[i] = min(score, row.scores[i]);
    }
    if (RING_STEPS > 0 && cell.x != NO_CANDIDATE.x) {
        row.least_offset = min(row.least_offset, cell.xy - node_cell(place).xy);
        row.greatest_offset = max(row.greatest_offset, cell.xy - node_cell(place).xy);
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
    uint kind = is_solid ? NODE_IS_SOLID : 0u;
    uvec4 too_far = uint(params.reach_squared) + 1u + SCORE_BIAS - MISSING_TERMS;
    Row row = Row(too_far, Node[](Node(0u), Node(0u), Node(0u), Node(0u)), ivec2(1 << 20), ivec2(-(1 << 20)));
    for (int z = -Z_REACH; z <= Z_REACH; z++) {
        for (int y = -1; y <= 1; y++) {
            for (int x = -1; x <= 1; x++) {
                offer_node(row, first, ivec3(x, y, z), kind);
            }
        }
    }
    vec2 spread = vec2(max(row.greatest_offset - row.least_offset, ivec2(0)));
    if (RING_STEPS > 0 && dot(spread, spread) > WIDE_SPREAD * WIDE_SPREAD * float(row.scores.x - SCORE_BIAS)) {
        for (int i = 0; i < RING_STEPS; i++) {
            // Three nodes of each side.
            ivec2 towards = ivec2((i & 1) * 4 - 2, i / 4 - 1);
            offer_node(row, first, ivec3((i & 2) == 0 ? towards : towards.yx, 0), kind);
        }
    }
    for (int i = 0; i < NODE_SPACING; i++) {
        if (is_far[i]) {
            ivec3 cell = first + ivec3(i, 0, 0);
            ivec3 offset = row.scores[i] < too_far[i] ? candidate_cell(row.best[i]) - cell : ivec3(0);
            imageStore(offsets, cell, uvec4(pack_word(is_solid, offset)));
        }
    }
}
