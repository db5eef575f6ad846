// Wakes the sleepers near anything that has changed. One that is still held up goes back to sleep in the same tick.
//
// The changes come as a tree of boxes. A chunk remembers the box around its sleepers, and is not read at all unless
// that box meets a change.
#include "debris/depth_contact.glsl"
#include "debris/storage.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(std430, binding = WAKE_TREE) readonly buffer Tree { WakeBox tree[]; };

const uint DISTURBED = 1u;
const uint FREED = 2u;

shared bool is_wanted, needs_bounds;
shared int corners[6];

// Walks the tree without a stack: after a node comes the sibling of its nearest ancestor that is a first child.
uint changes_within(vec3 low, vec3 high) {
    uint found = 0u;
    for (uint node = min(params.wake_count, 1u); node != 0u;) {
        WakeBox box = tree[node];
        uint offered = DISTURBED | (box.frees_depth_sleepers != 0u ? FREED : 0u);
        bool is_met = (offered & ~found) != 0u && all(greaterThan(high, vec3(box.low_x, box.low_y, box.low_z))) &&
                      all(lessThan(low, vec3(box.high_x, box.high_y, box.high_z)));
        if (is_met && node < params.wake_count) {
            node *= 2u;
        } else {
            found |= is_met ? offered : 0u;
            node = (node + 1u) >> findLSB(node + 1u);
            node = node == 1u ? 0u : node;
        }
    }
    return found;
}

// Swaps between the bits of floats and integers that sort as the floats do.
ivec3 flip_negatives(ivec3 bits) {
    return bits ^ (bits >> 31 & 0x7FFFFFFF);
}

void widen_bounds(vec3 low, vec3 high) {
    ivec3 least = flip_negatives(floatBitsToInt(low));
    ivec3 most = flip_negatives(floatBitsToInt(-high));
    for (int axis = 0; axis < 3; axis++) {
        atomicMin(corners[axis], least[axis]);
        atomicMin(corners[3 + axis], most[axis]);
    }
}

void store_bounds(uint chunk) {
    vec3 low = intBitsToFloat(flip_negatives(ivec3(corners[0], corners[1], corners[2])));
    vec3 high = -intBitsToFloat(flip_negatives(ivec3(corners[3], corners[4], corners[5])));
    chunks[chunk].low_x = low.x;
    chunks[chunk].low_y = low.y;
    chunks[chunk].low_z = low.z;
    chunks[chunk].high_x = high.x;
    chunks[chunk].high_y = high.y;
    chunks[chunk].high_z = high.z;
    chunks[chunk].has_bounds = 1u;
}

bool may_be_disturbed(uint index) {
    Chunk chunk = chunks[index];
    if (params.has_new_depth != 0u && chunk.on_depth != 0u) {
        return true;
    }
    return params.wake_count != 0u &&
           (chunk.has_bounds == 0u || changes_within(vec3(chunk.low_x, chunk.low_y, chunk.low_z),
                                                     vec3(chunk.high_x, chunk.high_y, chunk.high_z)) != 0u);
}

void check_sleeper(uint slot, uvec4 place) {
    vec3 position = uintBitsToFloat(place.xyz);
    uint motion_word = motions[slot].w;
    float size = size_of(motion_word);
    if (needs_bounds) {
        widen_bounds(position - size, position + size);
    }
    uint changes = changes_within(position - size, position + size);
    uint lost_pins = (changes & FREED) != 0u ? IS_ON_DEPTH : 0u;
    if (params.has_new_depth != 0u && (place.w & IS_ON_DEPTH) != 0u && is_support_seen_gone(position, size * 0.5)) {
        lost_pins = IS_ON_DEPTH | IS_STUCK;
    }
    if (changes != 0u || lost_pins != 0u) {
        places[slot].w = wake(slot, place.w, params.tick) & ~lost_pins;
        motions[slot].w = with_linger(with_rest(motion_word, TICKS_TO_SLEEP), WOKEN_LINGER);
    }
}

void main() {
    uint chunk = GROUP_INDEX;
    uint thread = gl_LocalInvocationID.x;
    if (chunk >= header.used.w || chunks[chunk].live == 0u ||
        (params.wake_count == 0u && chunks[chunk].on_depth == 0u)) {
        return;
    }
    start_tally();
    if (thread < 6u) {
        corners[thread] = floatBitsToInt(1.0e30);
    }
    if (thread == 0u) {
        is_wanted = may_be_disturbed(chunk);
        needs_bounds = chunks[chunk].has_bounds == 0u;
    }
    SYNC_GROUP();
    if (is_wanted && (places[THREAD_INDEX].w & IS_ASLEEP) != 0u) {
        check_sleeper(THREAD_INDEX, places[THREAD_INDEX]);
    }
    SYNC_GROUP();
    finish_tally();
    if (thread == 0u && is_wanted && needs_bounds) {
        store_bounds(chunk);
    }
}
