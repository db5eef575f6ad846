// Files the sleepers by bucket with a counting sort, in stages: CLEAR, COUNT, and after the scan SCATTER.
#include "debris/contacts/marks.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(std430, binding = FILE_PLACES) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = FILE_RANKS) buffer Ranks { uint ranks[]; };
layout(std430, binding = FILE_STARTS) buffer Starts { uint starts[]; };
layout(std430, binding = FILE_FILE) writeonly buffer File { uint filed_slots[]; };

void main() {
#if defined(CLEAR)
    if (THREAD_INDEX < header.buckets.w) {
        starts[THREAD_INDEX] = 0u;
    }
#else
    uint slot = THREAD_INDEX;
    if (GROUP_INDEX >= header.used.w || (places[slot].w & IS_ASLEEP) == 0u) {
        return;
    }
    uint bucket = bucket_of(cell_of(uintBitsToFloat(places[slot].xyz)) >> BLOCK_SHIFT);
#if defined(COUNT)
    ranks[slot] = atomicAdd(starts[bucket], 1u);
#else
    filed_slots[starts[bucket] + ranks[slot]] = slot;
    if (!is_filed(slot)) {
        atomicOr(chunks[GROUP_INDEX].filed[gl_LocalInvocationID.x / 32u], 1u << slot % 32u);
    }
#endif
#endif
}
