// Finds the age from which particles must go to make room, a byte at a time (a radix select).
// BEGIN works out how many; then HISTOGRAM and CHOOSE take turns.
#include "debris/emit_shared.h"
#include "debris/storage.glsl"
#include "debris/age.glsl"
layout(local_size_x = CHUNK_SLOTS) in;
#include "lib/group_scan.glsl"

PARAMS(EmitParams);
layout(std430, binding = POOL_EXTRA) readonly buffer Counts { uint count_words[]; };

shared uint bins[256];

void main() {
    uint thread = gl_LocalInvocationID.x;
#if defined(BEGIN)
    if (thread == 0u) {
        uint wanted = params.count_word == COUNT_IS_GIVEN ? params.count : count_words[params.count_word];
        uint total = min(wanted, params.capacity) + header.counters[COUNT_LIVE];
        header.recycling = total > params.capacity ? uvec4(header.used.xyz, total - params.capacity) : uvec4(0u);
        header.recycle_age = 0u;
    }
#elif defined(HISTOGRAM)
    if (GROUP_INDEX >= header.used.w) {
        return;
    }
    bins[thread] = 0u;
    SYNC_GROUP();
    uint state = places[THREAD_INDEX].w;
    uint age = age_of(state, looks[THREAD_INDEX].z, params.tick) >> params.shift;
    if ((state & IS_ALIVE) != 0u && age >> 8 == header.recycle_age) {
        atomicAdd(bins[age & 255u], 1u);
    }
    SYNC_GROUP();
    if (bins[thread] != 0u) {
        atomicAdd(header.histogram[thread], bins[thread]);
    }
#elif defined(CHOOSE)
    uint digit = 255u - thread;
    uint count = header.histogram[digit];
    uint needed = header.recycling.w;
    header.histogram[digit] = 0u;
    uint total;
    uint older = group_scan(count, total);
    if (older < needed && needed <= older + count) {
        header.recycle_age = header.recycle_age << 8 | digit;
        header.recycling.w = needed - older;
    }
#endif
}
