// Makes the particles spheres. Those of a cell go in slot order, which undoes the order in which the atomics landed.
#include "debris/contacts/marks.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = ORDER_PLACES) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = ORDER_MOTIONS) readonly buffer Motions { uvec4 motions[]; };
layout(std430, binding = ORDER_ENTRIES) readonly buffer Entries { uint entries[]; };
layout(std430, binding = ORDER_CELLS) readonly buffer Cells { uint cells[]; };
layout(std430, binding = ORDER_SPHERES) writeonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = ORDER_STEPS) writeonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = ORDER_SLOTS) writeonly buffer Slots { uint slots[]; };

// A sleeper may count its supports only if all its neighbours take part.
bool is_marked_all_around(ivec3 cell) {
    ivec3 reach = ivec3(in_plane(vec3(1.0)));
    ivec3 low = cell - reach;
    ivec3 high = cell + reach;
    uint missing = 0u;
    for (ivec3 block = low >> BLOCK_SHIFT; block.z <= high.z >> BLOCK_SHIFT.z && missing == 0u;
         block = next_block(block, low, high)) {
        missing = marks_within(block, low, high) & ~cells[marks_index(bucket_of(block))];
    }
    return missing == 0u;
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    uint slot = entries[sphere];
    uvec4 place = places[slot];
    uvec4 motion = motions[slot];
    vec3 position = uintBitsToFloat(place.xyz);
    ivec3 cell = cell_of(position);
    uint first = cells[cell_key(cell)];
    uint end = cells[cell_key(cell) + 1u];
    bool is_crowded = end - first > MAX_CROWD;
    if (!is_crowded) {
        sphere = first;
        for (uint other = first; other < end; other++) {
            sphere += uint(entries[other] < slot);
        }
    }
    uint flags = linger_of(motion.w) << LINGER_SHIFT | ((motion.w & MOTION_IS_CARRIED) != 0u ? STEP_CARRIED : 0u);
    vec3 velocity = uintBitsToFloat(motion.xyz);
    if ((place.w & IS_WAITING) != 0u) {
        flags = STEP_STATIC;
        velocity = vec3(0.0);
    } else if ((place.w & (IS_ASLEEP | IS_STUCK | IS_ON_DEPTH)) != 0u) {
        bool is_marked = header.check_all_sleepers != 0u || is_marked_all_around(cell);
        bool can_wake = (place.w & (IS_ASLEEP | IS_STUCK)) == IS_ASLEEP;
        flags |= STEP_STATIC | (is_marked && can_wake ? STEP_CHECK : 0u) | supports_of(motion.w) << SUPPORTS_SHIFT;
        flags |= (flags & STEP_CARRIED) == 0u ? STEP_ASLEEP : 0u;
    } else {
        velocity = velocity * params.flight.x + acceleration_at(position, velocity, 1.0) * params.flight.y;
    }
    flags |= size_of(motion.w) > params.contact_size ? STEP_OVERSIZED : 0u;
    spheres[sphere] = vec4(position, is_crowded ? 0.0 : min(size_of(motion.w), params.contact_size) * 0.5);
    steps[sphere] = with_word(velocity * params.tick_time, flags);
    slots[sphere] = slot;
}
