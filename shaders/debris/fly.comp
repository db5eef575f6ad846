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

shared uint listed, first_work, ticks_until_due, any_on_depth;
shared bool is_any_awake;
shared uint list[CHUNK_SLOTS];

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

// False if the particle needs the full treatment. Both kinds of move share one test of the surroundings, which is most
// of this kernel's code and time.
bool fly(uint slot, uvec4 place, uvec4 motion) {
#ifdef HAS_CONTACTS
    bool is_solved = (place.w & IS_SOLVED) != 0u;
#else
    const bool is_solved = false;
#endif
    vec3 position = uintBitsToFloat(place.xyz);
    vec3 velocity = uintBitsToFloat(motion.xyz);
    vec3 move;
    uint result = 0u;
    if (is_solved) {
        move = velocity * params.tick_time + uintBitsToFloat(results[slot].xyz);
        result = results[slot].w;
    } else {
#ifdef HAS_STYLES
        vec4 flight = table.styles[looks[slot].z & 15u].flight;
#else
        vec4 flight = vec4(params.flight.xyz, 1.0);
#endif
        vec3 acceleration = acceleration_at(position, velocity, flight.w);
        move = velocity * flight.y + acceleration * flight.z;
        velocity = velocity * flight.x + acceleration * flight.y;
    }
    bool is_in_contact = is_solved ? (result & RESULT_ON_FLOOR) != 0u : (place.w & (IS_STUCK | IS_ON_DEPTH)) != 0u;
    float size = size_of(motion.w);
    bool is_settling = is_solved || (motion.w > MOTION_SIZE_MASK && length(move) < SETTLING_MOVE * anchor_pitch(size));
    if (is_in_contact || may_touch(position, move, 0.5 * size, is_settling)) {
        return false;
    }
#ifdef HAS_CONTACTS
    if (is_solved) {
        follow_solver(slot, place, motion, move, result);
        return true;
    }
#endif
    places[slot] = with_word(position + move, place.w & ~IS_TOUCHED);
    motions[slot] = with_word(velocity, motion.w & MOTION_SIZE_MASK);
    if (!is_within_bounds(position + move)) {
        retire(slot, place.w, COUNT_ESCAPED);
    }
    return true;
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
    SYNC_GROUP();
    finish_tally();
    if (thread == 0u) {
        chunks[chunk].due = params.tick + (is_any_awake ? 1u : ticks_until_due);
        chunks[chunk].on_depth = any_on_depth;
        chunks[chunk].has_bounds = 0u;
    }
    hand_over_list(thread, parity);
}
