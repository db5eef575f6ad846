// Hands the solver's velocities and wakings back to the particles. Those that nothing pushed keep their exact flight.
#include "debris/contacts/solver.glsl"
#include "debris/storage.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = APPLY_STEPS) readonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = APPLY_SLOTS) readonly buffer Slots { uint slots[]; };

void main() {
    start_tally();
    SYNC_GROUP();
    uint sphere = THREAD_INDEX;
    uvec4 own_step = sphere < header.spheres.w ? steps[sphere] : uvec4(0u);
    if ((own_step.w & (STEP_ACTIVE | STEP_WOKEN)) != 0u) {
        uint slot = slots[sphere];
        uint state = places[slot].w;
        uint word = motions[slot].w;
        if ((own_step.w & STEP_WOKEN) != 0u) {
            state = wake(slot, state, params.tick) & ~IS_ON_DEPTH;
            word = motion_word_with(word, TICKS_TO_SLEEP / 2u, 0u);
        }
        bool is_solved = (own_step.w & STEP_ACTIVE) != 0u;
        places[slot].w = state | (is_solved ? IS_SOLVED : 0u);
        motions[slot] = with_word(is_solved ? uintBitsToFloat(own_step.xyz) / TICK_TIME : vec3(0.0), word);
    }
    SYNC_GROUP();
    finish_tally();
}
