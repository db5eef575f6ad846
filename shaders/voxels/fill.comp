// Makes the solid, a word a thread. A cell is inside if four of its six rays say so, which outvotes holes, unless it
// lies in a ring; or if it is walled in between parts of opposite winding, which cancel where a mirrored part overlaps
// another.
#include "voxels/shell.glsl"
#include "voxels/evidence.glsl"
#include "voxels/ring.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_CROSSINGS) readonly buffer Crossings { uint crossings[]; };
layout(binding = 0, r32ui) writeonly uniform uimage2D solid_image;

// The gap after a column's last cell has the evidence of the gap before its first.
uint evidence_at(uint axis, uvec2 span, uint rank) {
    if (span.x == span.y || span.y > params.capacity) {
        return 0u;
    }
    return crossings[2u * (rank == span.y ? span.x : rank) + 1u] >> (4u * axis) & 15u;
}

uint evidence_along(uint axis, ivec3 cell) {
    uvec2 span = column_ranks(axis, column_of(axis, cell));
    if (span.x == span.y) {
        return 0u;
    }
    bool is_shell;
    return evidence_at(axis, span, span.x + count_before(axis, cell, is_shell));
}

uint votes_along(uint axis, ivec3 cell) {
    return evidence_along(axis, cell) & EVIDENCE_VOTES;
}

uint count_votes(ivec3 cell, uint x_evidence) {
    uvec3 by_column = uvec3(x_evidence, evidence_along(1u, cell), evidence_along(2u, cell));
    uvec3 by_axis = by_column & uvec3(EVIDENCE_VOTES);
    uint votes = by_axis.x + by_axis.y + by_axis.z;
    uint in_all = by_column.x & by_column.y & by_column.z;
    uint in_any = by_column.x | by_column.y | by_column.z;
    if ((in_all & EVIDENCE_WALLED) != 0u && (in_any & EVIDENCE_OPPOSED) != 0u) {
        return 6u;
    }
    // A cell in a ring counts as doubtful, so that one in line with two holes of a flat part is still filled.
    for (uint axis = 0u; axis < 3u && (votes == 4u || votes == 5u); axis++) {
        if (pick(uvec4(by_axis, 0u), axis) < 2u && is_in_ring(axis, cell)) {
            return 3u;
        }
    }
    // Lone votes, with no axis on which both rays agree, come from open sheets unless the cell is walled in.
    return (in_any & 2u) != 0u || (in_all & EVIDENCE_WALLED) != 0u ? votes : 0u;
}

void main() {
    uint word = THREAD_INDEX;
    if (word >= grid.first_word.y) {
        return;
    }
    ivec3 size = grid.header.size.xyz;
    int row = int(word / words_per_column(0u));
    ivec3 first = ivec3(32u * (word % words_per_column(0u)), row % size.y, row / size.y);
    uvec2 span = column_ranks(0u, uint(row));
    uint shell = load_word(word);
    uint solid = shell;
    uint doubtful = 0u;
    if (grid.has_inside != 0u) {
        bool is_shell;
        uint rank = span.x + count_before(0u, first, is_shell);
        uint evidence = evidence_at(0u, span, rank);
        for (int i = 0; i < min(32, size.x - first.x); i++) {
            if ((shell >> i & 1u) != 0u) {
                evidence = evidence_at(0u, span, ++rank);
            } else {
                uint votes = count_votes(first + ivec3(i, 0, 0), evidence);
                solid |= uint(votes >= 4u) << i;
                doubtful |= uint(votes / 2u == 1u) << i;
            }
        }
    }
    imageStore(solid_image, word_texel(solid_word(word)), uvec4(solid));
    imageStore(solid_image, word_texel(doubt_word(word)), uvec4(doubtful));
}
