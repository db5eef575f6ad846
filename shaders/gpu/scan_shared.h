/* The prefix sum's interface between C and GLSL. */
#ifndef VXP_SHADERS_SCAN_H
#define VXP_SHADERS_SCAN_H

#include "lib/shared.h"

#define SCAN_VALUES 0
#define SCAN_SUMS 1
#define SCAN_COUNT 2

#define SCAN_GROUP 256u
#define SCAN_BLOCK 2048u /* Values a group. */
#define SCAN_NO_COUNT_WORD 0xFFFFFFFFu

SHARED_STRUCT(ScanParams) {
    u32 count;
    u32 count_word; /* The word of the count buffer that can lower `count`. */
    u32 pad0, pad1;
};

#endif
