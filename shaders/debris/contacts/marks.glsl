// Which sleepers take part in a tick. Each awake particle marks the cells around it, and the sleepers in marked cells
// take part. A block of 4 x 2 x 4 cells has a bit for each, in the word of its bucket.
//
// Sleepers are filed by bucket now and then, so that a tick finds those of the marked buckets without reading the
// others. The marks alone decide who takes part, so no result depends on when the sleepers were filed.
#include "debris/contacts/solver.glsl"

const ivec3 BLOCK_SHIFT = ivec3(2, 1, 2);
const ivec3 BLOCK_LAST = ivec3(3, 1, 3);

uint bucket_of(ivec3 block) {
    uvec3 terms = uvec3(block) * uvec3(1u, 1619u, 31337u);
    return (terms.x + terms.y + terms.z) & (SOLVER_BUCKETS(params.max_cells) - 1u);
}

// These two are places in the buffer of cells.
uint marks_index(uint bucket) {
    return params.max_cells + 1u + bucket;
}

uint marked_list_index(uint entry) {
    return marks_index(SOLVER_BUCKETS(params.max_cells) + entry);
}

// The bits of a block's cells that lie in a box, which must meet the block.
uint marks_within(ivec3 block, ivec3 low, ivec3 high) {
    ivec3 origin = block * (BLOCK_LAST + 1);
    uvec3 first = uvec3(max(low - origin, ivec3(0))) * uvec3(1u, 16u, 4u);
    uvec3 last = uvec3(min(high - origin, BLOCK_LAST)) * uvec3(1u, 16u, 4u);
    uvec3 rows = uvec3(0xFu, 0x10001u, 0x1111u) & (uvec3(0xFFFFFFFFu) << first) & ((uvec3(2u) << last) - 1u);
    return rows.x * rows.y * rows.z;
}

// For going through the blocks of a box of cells. Past the last one, z is beyond the box.
ivec3 next_block(ivec3 block, ivec3 low, ivec3 high) {
    ivec3 first = low >> BLOCK_SHIFT;
    ivec3 last = high >> BLOCK_SHIFT;
    return block.x < last.x   ? block + ivec3(1, 0, 0)
           : block.y < last.y ? ivec3(first.x, block.y + 1, block.z)
                              : ivec3(first.xy, block.z + 1);
}

bool is_filed(uint slot) {
    return (chunks[slot / CHUNK_SLOTS].filed[slot % CHUNK_SLOTS / 32u] >> slot % 32u & 1u) != 0u;
}
