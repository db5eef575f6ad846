// The tick of a particle in free flight, which reads and writes only two streams, or inside a heap. One that may touch
// a surface is left as it is, and listed for collide.comp. The list's order varies from run to run, and no result
// depends on it. Only with HAS_STYLES does it read the stream that has the style.
#include "debris/settle.glsl"
#include "debris/surroundings.glsl"
// One warp takes a whole chunk, so that no thread waits for another warp. On NVIDIA, that halves the time.
layout(local_size_x = 32) in;

layout(std430, binding = POOL_WORK) writeonly buffer Work { uint work[]; };
layout(std430, binding = POOL_SCRATCH) readonly buffer Results { uvec4 results[]; }; // The contact solver's.

const uint NEVER_DUE = 0x400000u;

shared uint listed, doubted, first_work, ticks_until_due, any_on_depth;
shared bool is_any_awake;
shared uint list[CHUNK_SLOTS];
shared uint doubts[CHUNK_SLOTS]; // Particles that only the coarse tiles of a depth view have stopped.

#ifdef HAS_CONTACTS
// Inside a heap, the solver has worked out the whole move.
void follow_solver(uint slot, uvec4 place, uvec4 motion, vec3 move, uint result) {
    Cube cube = cube_of(place, motion);
    vec3 start = cube.position;
    cube.position += move;
    uint state = settle(slot, cube, place.w, motion.w, start, 0.0, result);
    if (!is_within_bounds(cube.position)) {
        retire(slot, state, COUNT_ESCAPED);
    }
}
#endif

struct Flight {
    vec3 move, velocity;
};

Flight free_flight(uint slot, vec3 position, vec3 velocity) {
#ifdef HAS_STYLES
    vec4 flight = table.styles[looks[slot].z & 15u].flight;
#else
    vec4 flight = vec4(params.flight.xyz, 1.0);
#endif
    vec3 acceleration = acceleration_at(position, velocity, flight.w);
    return Flight(velocity * flight.y + acceleration * flight.z, velocity * flight.x + acceleration * flight.y);
}

void finish_flight(uint slot, uvec4 place, uint motion_word, Flight flight) {
    vec3 end = uintBitsToFloat(place.xyz) + flight.move;
    places[slot] = with_word(end, place.w & ~IS_TOUCHED);
    motions[slot] = with_word(flight.velocity, motion_word & MOTION_SIZE_MASK);
    if (!is_within_bounds(end)) {
        retire(slot, place.w, COUNT_ESCAPED);
    }
}

// False if the particle needs the full treatment. Both kinds of move share one test of the surroundings, which is most
// of this kernel's code and time.
bool fly(uint slot, uvec4 place, uvec4 motion) {
#ifdef HAS_CONTACTS
    bool is_solved = (place.w & IS_SOLVED) != 0u;
#else
    const bool is_solved = false;
#endif
    vec3 position = uintBitsToFloat(place.xyz);
    Flight flight = Flight(vec3(0.0), uintBitsToFloat(motion.xyz));
    uint result = 0u;
    if (is_solved) {
        flight.move = flight.velocity * params.tick_time + uintBitsToFloat(results[slot].xyz);
        result = results[slot].w;
    } else {
        flight = free_flight(slot, position, flight.velocity);
    }
    bool is_in_contact = is_solved ? (result & RESULT_ON_FLOOR) != 0u : (place.w & (IS_STUCK | IS_ON_DEPTH)) != 0u;
    float reach = size_of(motion.w) * (0.5 * FLIGHT_MARGIN);
    if (is_in_contact || may_touch_scene(position, flight.move, reach)) {
        return false;
    }
    if (may_touch_views(position, flight.move, reach)) {
        // Flight would make a slow particle forget how long it has lingered.
        if (is_solved ||
            (motion.w > MOTION_SIZE_MASK && length(flight.move) < SETTLING_MOVE * anchor_pitch(size_of(motion.w)))) {
            return false;
        }
        doubts[atomicAdd(doubted, 1u)] = slot;
        return true;
    }
#ifdef HAS_CONTACTS
    if (is_solved) {
        follow_solver(slot, place, motion, flight.move, result);
        return true;
    }
#endif
    finish_flight(slot, place, motion.w, flight);
    return true;
}

// Most of these hit nothing. A loop of their own keeps the sweep's registers out of the main loop.
void resolve_doubt(uint slot) {
    uvec4 place = places[slot];
    uvec4 motion = motions[slot];
    Flight flight = free_flight(slot, uintBitsToFloat(place.xyz), uintBitsToFloat(motion.xyz));
    if (hits_views(uintBitsToFloat(place.xyz), flight.move, 0.5 * size_of(motion.w))) {
        list[atomicAdd(listed, 1u)] = slot;
    } else {
        finish_flight(slot, place, motion.w, flight);
    }
}

void tick_slot(uint slot, uvec4 place, uvec4 motion) {
    if ((place.w & IS_WAITING) != 0u && has_reached(params.tick - 1u, looks[slot].z >> 8)) {
        place.w &= ~IS_WAITING;
        places[slot].w = place.w;
    }
    bool is_mortal = (place.w & IS_ENDLESS) == 0u;
    if (is_mortal && has_reached(params.tick, place.w >> 8)) {
        retire(slot, place.w, COUNT_EXPIRED);
#ifdef HAS_STYLES
        note_death(slot, looks[slot].z & 15u);
#endif
    } else if ((place.w & IS_ASLEEP) != 0u) {
        atomicMin(ticks_until_due, is_mortal ? ((place.w >> 8) - params.tick) & TICK_MASK : NEVER_DUE);
        atomicOr(any_on_depth, place.w & IS_ON_DEPTH);
    } else {
        is_any_awake = true;
        if ((place.w & IS_WAITING) == 0u && !fly(slot, place, motion)) {
            list[atomicAdd(listed, 1u)] = slot;
        }
    }
}

// Makes room for the list, and returns where it goes.
uint reserve_work(uint parity) {
    uint first = atomicAdd(header.work[parity].w, listed);
    uint groups = divide_up(first + listed, COLLIDE_GROUP);
    if (groups != divide_up(first, COLLIDE_GROUP)) {
        atomicMax(header.work[parity].x, min(groups, GROUPS_PER_ROW));
        if (groups > GROUPS_PER_ROW) {
            atomicMax(header.work[parity].y, divide_up(groups, GROUPS_PER_ROW));
        }
    }
    return first;
}

void hand_over_list(uint thread, uint parity) {
    if (thread == 0u && listed != 0u) {
        first_work = reserve_work(parity);
    }
    SYNC_GROUP();
    for (uint i = thread; i < listed; i += gl_WorkGroupSize.x) {
        work[first_work + i] = list[i];
    }
}

void main() {
    uint chunk = GROUP_INDEX;
    uint thread = gl_LocalInvocationID.x;
    uint parity = params.tick & 1u;
    if (chunk == 0u && thread == 0u) {
        header.work[1u - parity] = uvec4(0u, 1u, 1u, 0u);
        header.listed_texels = 0u;
    }
    if (chunk >= params.chunk_count || int(chunks[chunk].due - params.tick) > 0) {
        return;
    }
    uvec4 place = places[chunk * CHUNK_SLOTS + thread];
    uvec4 motion = motions[chunk * CHUNK_SLOTS + thread];
    start_tally();
    if (thread == 0u) {
        listed = 0u;
        doubted = 0u;
        ticks_until_due = NEVER_DUE;
        any_on_depth = 0u;
        is_any_awake = false;
    }
    SYNC_GROUP();
    for (uint i = thread; i < CHUNK_SLOTS; i += gl_WorkGroupSize.x) {
        uint slot = chunk * CHUNK_SLOTS + i;
        // The next slot's words are on their way while this one is worked on.
        uvec4 own_place = place;
        uvec4 own_motion = motion;
        if (i + gl_WorkGroupSize.x < CHUNK_SLOTS) {
            place = places[slot + gl_WorkGroupSize.x];
            motion = motions[slot + gl_WorkGroupSize.x];
        }
        if ((own_place.w & IS_ALIVE) != 0u) {
            tick_slot(slot, own_place, own_motion);
        }
    }
    // Another thread may have ended a doubted particle's wait.
    groupMemoryBarrier();
    SYNC_GROUP();
    for (uint i = thread; i < doubted; i += gl_WorkGroupSize.x) {
        resolve_doubt(doubts[i]);
    }
    SYNC_GROUP();
    finish_tally();
    if (thread == 0u) {
        chunks[chunk].due = params.tick + (is_any_awake ? 1u : ticks_until_due);
        chunks[chunk].on_depth = any_on_depth;
        chunks[chunk].has_bounds = 0u;
    }
    hand_over_list(thread, parity);
}
