// Sets every word of a buffer.
#include "gpu/fill_shared.h"
#include "lib/kernel.glsl"
layout(local_size_x = FILL_GROUP) in;

PARAMS(FillParams);
layout(std430, binding = 0) writeonly buffer Items { uvec4 items[]; };

void main() {
    if (THREAD_INDEX < params.item_count) {
        items[THREAD_INDEX] = uvec4(params.word);
    }
}
