// An exclusive prefix sum in two stages: SUM_BLOCKS and SCAN_BLOCKS. Each block adds up the sums of the blocks before
// it. That work is quadratic, but up to millions of values it costs less than a third dispatch.
#include "gpu/scan_shared.h"
layout(local_size_x = SCAN_GROUP) in;
#include "lib/group_scan.glsl"

PARAMS(ScanParams);
layout(std430, binding = SCAN_VALUES) buffer Values { uint values[]; };
layout(std430, binding = SCAN_SUMS) buffer Sums { uint sums[]; };
layout(std430, binding = SCAN_COUNT) readonly buffer Count { uint count_words[]; };

const uint PER_THREAD = SCAN_BLOCK / SCAN_GROUP;

void main() {
    uint count = params.count;
    if (params.count_word != SCAN_NO_COUNT_WORD) {
        count = min(count, count_words[params.count_word]);
    }
    // Even a sum of no values has a total.
    if (GROUP_INDEX * SCAN_BLOCK >= max(count, 1u)) {
        return;
    }
    uint thread = gl_LocalInvocationID.x;
    uint first = GROUP_INDEX * SCAN_BLOCK + thread * PER_THREAD;
    uint items[PER_THREAD];
    uint sum = 0u;
    for (uint i = 0u; i < PER_THREAD; i++) {
        items[i] = first + i < count ? values[first + i] : 0u;
        sum += items[i];
    }
    uint total;
    uint before = group_scan(sum, total);
#ifdef SUM_BLOCKS
    if (thread == 0u) {
        sums[GROUP_INDEX] = total;
    }
#else
    uint share = 0u;
    for (uint block = thread; block < GROUP_INDEX; block += SCAN_GROUP) {
        share += sums[block];
    }
    uint earlier_blocks;
    group_scan(share, earlier_blocks);
    before += earlier_blocks;
    for (uint i = 0u; i < PER_THREAD; i++) {
        if (first + i < count) {
            values[first + i] = before;
        }
        before += items[i];
    }
    if (thread == 0u && (GROUP_INDEX + 1u) * SCAN_BLOCK >= count) {
        values[count] = earlier_blocks + total;
    }
#endif
}
