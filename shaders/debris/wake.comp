// Wakes the sleepers near anything that has changed. One that is still held up goes back to sleep in the same tick.
#include "debris/depth_contact.glsl"
#include "debris/storage.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

void check_sleeper(uint slot, uvec4 place) {
    vec3 position = uintBitsToFloat(place.xyz);
    float size = size_of(motions[slot].w);
    bool is_disturbed = false;
    uint pins = 0u;
    for (int i = 0; i < params.wake_count; i++) {
        if (all(greaterThan(position + size, params.wake_boxes[i].low.xyz)) &&
            all(lessThan(position - size, params.wake_boxes[i].high.xyz))) {
            is_disturbed = true;
            pins |= params.wake_boxes[i].low.w != 0.0 ? IS_ON_DEPTH : 0u;
        }
    }
    if (params.has_new_depth != 0u && (place.w & IS_ON_DEPTH) != 0u && is_support_seen_gone(position, size * 0.5)) {
        is_disturbed = true;
        pins = IS_ON_DEPTH | IS_STUCK;
    }
    if (is_disturbed) {
        places[slot].w = wake(slot, place.w, params.tick) & ~pins;
    }
}

void main() {
    uint chunk = GROUP_INDEX;
    if (chunk >= header.used.w || chunks[chunk].live == 0u || (params.wake_count == 0 && chunks[chunk].on_depth == 0u)) {
        return;
    }
    start_tally();
    SYNC_GROUP();
    uvec4 place = places[THREAD_INDEX];
    if ((place.w & IS_ASLEEP) != 0u) {
        check_sleeper(THREAD_INDEX, place);
    }
    SYNC_GROUP();
    finish_tally();
}
