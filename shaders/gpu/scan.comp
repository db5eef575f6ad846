// An exclusive prefix sum in three stages: SUM_BLOCKS, SCAN_BLOCK_SUMS (one group) and SCAN_BLOCKS.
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
    uint thread = gl_LocalInvocationID.x;
    uint sum = 0u;
    uint total;
#ifdef SCAN_BLOCK_SUMS
    uint blocks = divide_up(count, SCAN_BLOCK);
    uint share = divide_up(blocks, SCAN_GROUP);
    uint end = min((thread + 1u) * share, blocks);
    for (uint i = thread * share; i < end; i++) {
        sum += sums[i];
    }
    uint before = group_scan(sum, total);
    for (uint i = thread * share; i < end; i++) {
        uint item = sums[i];
        sums[i] = before;
        before += item;
    }
    if (thread == 0u) {
        values[count] = total;
    }
#else
    if (GROUP_INDEX * SCAN_BLOCK >= count) {
        return;
    }
    uint first = GROUP_INDEX * SCAN_BLOCK + thread * PER_THREAD;
    uint items[PER_THREAD];
    for (uint i = 0u; i < PER_THREAD; i++) {
        items[i] = first + i < count ? values[first + i] : 0u;
        sum += items[i];
    }
    uint before = group_scan(sum, total);
#ifdef SUM_BLOCKS
    if (thread == 0u) {
        sums[GROUP_INDEX] = total;
    }
#else
    before += sums[GROUP_INDEX];
    for (uint i = 0u; i < PER_THREAD; i++) {
        if (first + i < count) {
            values[first + i] = before;
        }
        before += items[i];
    }
#endif
#endif
}
