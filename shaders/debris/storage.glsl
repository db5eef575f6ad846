// A pool's streams and table, and counting by group: one atomic a group reaches memory, not one a particle.
#include "debris/control.glsl"

layout(std430, binding = POOL_PLACE) buffer Places { uvec4 places[]; };
layout(std430, binding = POOL_MOTION) buffer Motions { uvec4 motions[]; };
layout(std430, binding = POOL_SPIN) buffer Spins { uvec4 spins[]; };
layout(std430, binding = POOL_LOOK) buffer Looks { uvec4 looks[]; };
layout(std140, binding = TABLE_BINDING) uniform Table { PoolTable table; };

const uint MINUS_ONE = 0xFFFFFFFFu;

shared uint tally[COUNTERS];

// Every thread of the group calls these two, with a barrier between each and the counting.
void start_tally() {
    if (gl_LocalInvocationIndex < uint(COUNTERS)) {
        tally[gl_LocalInvocationIndex] = 0u;
    }
}

void finish_tally() {
    if (gl_LocalInvocationIndex < uint(COUNTERS) && tally[gl_LocalInvocationIndex] != 0u) {
        atomicAdd(header.counters[gl_LocalInvocationIndex], tally[gl_LocalInvocationIndex]);
    }
}

void unfile(uint slot) {
    atomicAnd(chunks[slot / CHUNK_SLOTS].filed[slot % CHUNK_SLOTS / 32u], ~(1u << slot % 32u));
}

// Frees a slot, and counts the cause.
void retire(uint slot, uint state, int cause) {
    places[slot].w = 0u;
    atomicAdd(chunks[slot / CHUNK_SLOTS].live, MINUS_ONE);
    atomicAdd(tally[COUNT_LIVE], MINUS_ONE);
    atomicAdd(tally[cause], 1u);
    if ((state & IS_ASLEEP) != 0u) {
        atomicAdd(tally[COUNT_ASLEEP], MINUS_ONE);
        atomicAdd(tally[COUNT_LOST_SLEEPERS], 1u);
        unfile(slot);
    }
}

// Follows the retiring of a particle whose life has ended, or that an impact has killed.
void note_death(uint slot, uint style) {
    if (table.styles[style].death.amount != 0u) {
        places[slot].w = HAS_JUST_DIED;
    }
}

// Returns the sleeper's state, awake, for the caller to store. `tick` is the one that must see it.
uint wake(uint slot, uint state, uint tick) {
    chunks[slot / CHUNK_SLOTS].due = tick;
    atomicAdd(tally[COUNT_ASLEEP], MINUS_ONE);
    unfile(slot);
    return state & ~IS_ASLEEP;
}
