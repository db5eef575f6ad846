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
    if ((own_step.w & (STEP_ACTIVE | STEP_WOKEN | STEP_UNSETTLED)) != 0u) {
        uint slot = slots[sphere];
        uint state = places[slot].w;
        uvec4 motion = motions[slot];
        motion.w = with_linger(motion.w, count_of(own_step.w, LINGER_SHIFT));
        if ((own_step.w & STEP_WOKEN) != 0u) {
            state = wake(slot, state, params.tick) & ~IS_ON_DEPTH;
            motion.w = with_rest(motion.w, TICKS_TO_SLEEP / 2u);
        }
        if ((own_step.w & STEP_UNSETTLED) != 0u) {
            motion.w = with_rest(motion.w, 0u);
        }
        if ((own_step.w & STEP_ACTIVE) != 0u) {
            state |= IS_SOLVED;
            motion.xyz = floatBitsToUint(uintBitsToFloat(own_step.xyz) / params.tick_time);
        }
        places[slot].w = state;
        motions[slot] = motion;
    }
    SYNC_GROUP();
    finish_tally();
}
