// One group ranks the free slots, decides how many new particles fit, and moves the mark of used chunks.
// With no new particles it only lowers that mark.
#include "debris/emit_shared.h"
layout(local_size_x = 1024) in;
#include "debris/control.glsl"
#include "lib/group_scan.glsl"

PARAMS(EmitParams);
layout(std430, binding = POOL_EXTRA) readonly buffer Counts { uint count_words[]; };

shared uint chunks_in_use;

uint free_slots(uint chunk, uint live) {
    return min(params.capacity - chunk * CHUNK_SLOTS, CHUNK_SLOTS) - live;
}

void main() {
    uint thread = gl_LocalInvocationID.x;
    uint used = header.used.w;
    if (thread == 0u) {
        chunks_in_use = 0u;
    }
    SYNC_GROUP();
    uint share = divide_up(used, gl_WorkGroupSize.x);
    uint end = min((thread + 1u) * share, used);
    uint sum = 0u;
    uint last_in_use = 0u;
    for (uint chunk = thread * share; chunk < end; chunk++) {
        uint live = chunks[chunk].live;
        sum += free_slots(chunk, live);
        last_in_use = live != 0u ? chunk + 1u : last_in_use;
    }
    uint total;
    uint rank = group_scan(sum, total);
    uint wanted = params.count_word == COUNT_IS_GIVEN ? params.count : count_words[params.count_word];
    uint admitted = min(wanted, total + params.capacity - min(used * CHUNK_SLOTS, params.capacity));
    for (uint chunk = thread * share; chunk < end; chunk++) {
        chunks[chunk].rank = rank;
        last_in_use = rank < admitted ? max(last_in_use, chunk + 1u) : last_in_use;
        rank += free_slots(chunk, chunks[chunk].live);
    }
    if (last_in_use != 0u) {
        atomicMax(chunks_in_use, last_in_use);
    }
    SYNC_GROUP();
    if (thread == 0u) {
        uint now_used = admitted > total ? used + divide_up(admitted - total, CHUNK_SLOTS) : chunks_in_use;
        header.scanned_chunks = used;
        header.scanned_total = total;
        // Never no groups, since the first also empties the work list.
        header.used = uvec4(folded_groups(max(now_used, 1u)).xyz, now_used);
        header.admitted = uvec4(folded_groups(divide_up(admitted, CHUNK_SLOTS)).xyz, admitted);
        header.draw = uvec4(CUBE_STRIP_VERTICES, min(now_used * CHUNK_SLOTS, params.capacity), 0u, 0u);
        header.counters[COUNT_LIVE] += admitted;
        header.counters[COUNT_EMITTED] += admitted;
        header.counters[COUNT_DROPPED] += wanted - admitted;
    }
}
