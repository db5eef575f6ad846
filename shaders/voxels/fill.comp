// Makes the solid. A cell is inside if four of its six rays say so, which outvotes holes, unless it lies in a ring.
// It is also inside if it is walled in between parts of opposite winding, which cancel where a mirrored part overlaps
// another.
//
// A group takes a tile that is one word long. Evidence changes only at the shell, so each thread first follows one
// run of cells along each axis, and then decides the cells of its run along z.
#include "voxels/shell.glsl"
#include "voxels/evidence.glsl"
#include "voxels/ring.glsl"
layout(local_size_x = 32, local_size_y = FILL_TILE) in;

layout(std430, binding = VOXELIZE_CROSSINGS) readonly buffer Crossings { uint crossings[]; };
layout(binding = 0, r32ui) writeonly uniform uimage2D solid_image;

// By z and then by x or y within the tile. A cell's four bits are in the order of its column.
shared uint y_evidence[FILL_TILE][32];
shared uint x_evidence[FILL_TILE][FILL_TILE][32 / FILL_TILE];
shared uint shell_words[FILL_TILE][FILL_TILE], solid_words[FILL_TILE][FILL_TILE], doubt_words[FILL_TILE][FILL_TILE];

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

// Four bits for each of the tile's cells in a column, from `first` on.
uint evidence_through_tile(uint axis, ivec3 first) {
    if (any(greaterThanEqual(first, grid.header.size.xyz))) {
        return 0u;
    }
    uvec2 span = column_ranks(axis, column_of(axis, first));
    if (span.x == span.y) {
        return 0u;
    }
    bool is_shell;
    uint rank = span.x + count_before(axis, first, is_shell);
    int place = along(axis, first).x;
    uint shell = bitfieldExtract(load_word(word_of(column_through(axis, first), place >> 5)), place & 31, FILL_TILE);
    uint all_cells = evidence_at(axis, span, rank) * 0x11111111u;
    for (; shell != 0u; shell &= shell - 1u) {
        int shift = 4 * findLSB(shell);
        all_cells = bitfieldInsert(all_cells, evidence_at(axis, span, ++rank) * 0x11111111u, shift, 32 - shift);
    }
    return all_cells;
}

uint count_votes(ivec3 cell, uvec3 by_column) {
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

void decide_cells(ivec3 origin, int x, int y) {
    int part = x % 4;
    x_evidence[y][x / 4][part] = evidence_through_tile(0u, origin + ivec3(part * FILL_TILE, x / 4, y));
    y_evidence[y][x] = evidence_through_tile(1u, origin + ivec3(x, 0, y));
    uint z_evidence = evidence_through_tile(2u, origin + ivec3(x, y, 0));
    SYNC_GROUP();
    for (int z = 0; z < FILL_TILE; z++) {
        ivec3 cell = origin + ivec3(x, y, z);
        uvec3 runs = uvec3(x_evidence[z][y][x / FILL_TILE], y_evidence[z][x], z_evidence);
        uvec3 by_column = runs >> 4 * ivec3(x % FILL_TILE, y, z) & 15u;
        if (by_column != uvec3(0u) && (shell_words[z][y] >> x & 1u) == 0u &&
            all(lessThan(cell, grid.header.size.xyz))) {
            uint votes = count_votes(cell, by_column);
            if (votes >= 4u) {
                atomicOr(solid_words[z][y], 1u << x);
            } else if (votes >= 2u) {
                atomicOr(doubt_words[z][y], 1u << x);
            }
        }
    }
    SYNC_GROUP();
}

void main() {
    ivec3 origin = ivec3(gl_WorkGroupID) * ivec3(32, FILL_TILE, FILL_TILE);
    if (any(greaterThanEqual(origin, grid.header.size.xyz))) {
        return;
    }
    int x = int(gl_LocalInvocationID.x);
    int y = int(gl_LocalInvocationID.y);
    // Some threads also look after a word each.
    ivec3 row = origin + ivec3(0, x, y);
    bool has_word = x < FILL_TILE && all(lessThan(row, grid.header.size.xyz));
    uint word = word_of(column_through(0u, row), origin.x >> 5);
    if (has_word) {
        shell_words[y][x] = load_word(word);
        solid_words[y][x] = doubt_words[y][x] = 0u;
    }
    if (grid.has_inside != 0u) {
        decide_cells(origin, x, y);
    }
    if (has_word) {
        imageStore(solid_image, word_texel(solid_word(word)), uvec4(shell_words[y][x] | solid_words[y][x]));
        imageStore(solid_image, word_texel(doubt_word(word)), uvec4(doubt_words[y][x]));
    }
}
