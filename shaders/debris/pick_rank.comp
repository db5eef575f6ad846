// One group ranks the chunks' picks, and decides how many the output takes. Events add to those still waiting.
#include "debris/pick.glsl"
layout(local_size_x = 1024) in;
#include "lib/group_scan.glsl"

void main() {
    uint thread = gl_LocalInvocationID.x;
    uint share = divide_up(header.used.w, gl_WorkGroupSize.x);
    uint end = params.mode == PICK_OLDEST && header.recycling.w == 0u ? 0u : min((thread + 1u) * share, header.used.w);
    uint sum = 0u;
    for (uint chunk = thread * share; chunk < end; chunk++) {
        sum += chunks[chunk].picked[PICK_LANE];
    }
    uint total;
    uint rank = group_scan(sum, total);
    for (uint chunk = thread * share; chunk < end; chunk++) {
        chunks[chunk].rank = rank;
        rank += chunks[chunk].picked[PICK_LANE];
    }
    if (thread == 0u && params.mode != PICK_OLDEST) {
        bool is_adding = params.mode == PICK_EVENTS;
        uint first = is_adding ? picked.count : 0u;
        uint taken = min(total, params.limit - first);
        picked = PickedHeader(first + taken, (is_adding ? picked.dropped : 0u) + total - taken, first, params.tick);
        header.counters[COUNT_DROPPED] += params.mode == PICK_SPAWNS ? total - taken : 0u;
    }
}
