// How many children a slot has in this tick: from an impact, at its death, and along its path.
#include "debris/pick.glsl"
#include "lib/random.glsl"

layout(std430, binding = PICK_IMPACTS) buffer Impacts { uint impacts[]; };

// The rate adds up tick by tick, in fixed point, and a child is born whenever the sum passes a whole number. Each slot
// starts at a sum of its own, so that the particles of one burst do not keep step.
uint trail_count(uint slot, uint state, uint birth_word) {
    uint rate = table.styles[birth_word & 15u].trail.amount;
    uint age = age_of(state, birth_word, params.tick);
    if ((state & (IS_ALIVE | IS_ASLEEP)) != IS_ALIVE || age == 0u) {
        return 0u;
    }
    uint fraction = (hash(slot) + (age - 1u) * rate) & ((1u << TRAIL_FRACTION_BITS) - 1u);
    return (fraction + rate) >> TRAIL_FRACTION_BITS;
}

// A particle that has died in this tick still has all its words but its state.
uvec3 child_counts(uint slot, uint state) {
    bool has_hit = (impacts[slot] & IMPACT_SPAWNS) != 0u;
    if (!has_hit && (params.is_shedding == 0u || state == 0u)) {
        return uvec3(0u);
    }
    uint birth_word = looks[slot].z;
    uint style = birth_word & 15u;
    return uvec3(has_hit ? table.styles[style].spawn_count : 0u,
                 state == HAS_JUST_DIED ? table.styles[style].death.amount : 0u, trail_count(slot, state, birth_word));
}

uint child_total(uint slot, uint state) {
    uvec3 counts = child_counts(slot, state);
    return counts.x + counts.y + counts.z;
}
