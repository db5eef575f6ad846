// Pushes particles away from a point, wakes them, and sets them tumbling.
#include "debris/access.glsl"
#include "debris/emit_shared.h"
#include "debris/storage.glsl"
#include "debris/tuning.glsl"
#include "lib/random.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

PARAMS(BlastParams);

void push(uint slot, uvec4 place, vec3 away) {
    bool is_2d = params.is_2d != 0u;
    uvec4 motion = motions[slot];
    float speed = params.speed * (1.0 - length(away) / params.radius);
    vec3 velocity = uintBitsToFloat(motion.xyz) + direction_or(away, vec3(0.0, 1.0, 0.0)) * speed;
    motions[slot] = with_word(velocity, motion.w & MOTION_SIZE_MASK);
    uint state = place.w & ~(IS_STUCK | IS_ON_DEPTH);
    if ((place.w & IS_ASLEEP) != 0u) {
        state = wake(slot, state, params.tick) | IS_TOUCHED;
        looks[slot].w = 0u;
        uint seed = hash(slot ^ hash(params.tick));
        vec3 axis = random_direction(seed, false) * vec3(float(!is_2d), float(!is_2d), 1.0);
        vec3 rate = axis * min(abs(speed) / size_of(motion.w) * BLAST_SPIN_SHARE, MAX_BLAST_SPIN);
        spins[slot] = pack_spin(vxp_debris_spun(spins[slot], 0.0, params.tick_time), rate, params.tick);
    }
    places[slot].w = state;
}

void main() {
    if (GROUP_INDEX >= header.used.w || chunks[GROUP_INDEX].live == 0u) {
        return;
    }
    start_tally();
    SYNC_GROUP();
    uvec4 place = places[THREAD_INDEX];
    vec3 away = (uintBitsToFloat(place.xyz) - params.center.xyz) * vec3(1.0, 1.0, float(params.is_2d == 0u));
    if ((place.w & IS_ALIVE) != 0u && length(away) < params.radius) {
        push(THREAD_INDEX, place, away);
    }
    SYNC_GROUP();
    finish_tally();
}
