// Lists the lowest free slots, one for each admitted particle.
#include "debris/emit_shared.h"
layout(local_size_x = CHUNK_SLOTS) in;
#include "debris/storage.glsl"
#include "lib/group_scan.glsl"

PARAMS(EmitParams);
layout(std430, binding = POOL_WORK) writeonly buffer Work { uint work[]; };

void main() {
    uint chunk = GROUP_INDEX;
    if (chunk >= header.used.w) {
        return;
    }
    uint admitted = header.admitted.w;
    uint first = chunk < header.scanned_chunks ? chunks[chunk].rank
                                               : header.scanned_total + (chunk - header.scanned_chunks) * CHUNK_SLOTS;
    uint live = chunks[chunk].live;
    if (first >= admitted || live == CHUNK_SLOTS) {
        return;
    }
    uint slot = THREAD_INDEX;
    bool is_free = slot < params.capacity && (places[slot].w & IS_ALIVE) == 0u;
    uint total;
    uint rank = first + group_scan(uint(is_free), total);
    if (is_free && rank < admitted) {
        work[rank] = slot;
    }
    if (gl_LocalInvocationID.x == 0u) {
        chunks[chunk].live = live + min(total, admitted - first);
        chunks[chunk].due = params.tick;
    }
}
