// The tick of a particle that may touch something: its move, its impact, whether it falls asleep, and its spin.

// Unrolled, it is no faster, and takes NVIDIA's compiler half as long again. Other compilers ignore the pragma.
#pragma optionNV(unroll none)
#include "debris/settle.glsl"
#include "debris/slide.glsl"
layout(local_size_x = COLLIDE_GROUP) in;

layout(std430, binding = POOL_WORK) readonly buffer Work { uint work[]; };
layout(std430, binding = COLLIDE_IMPACTS) writeonly buffer Impacts { uint impacts[]; };

const float MAX_HALF_FLOAT = 6.0e4;

// A woken particle that was stuck, or lay on a depth surface that may be out of sight, stays pinned unless its terrain
// has gone or something has come into it.
void keep_pins(inout Cube cube, uint state, Overlaps overlaps) {
    uint pins = state & (IS_STUCK | IS_ON_DEPTH);
    if (overlaps.is_buried || overlaps.is_in_collider || (pins == IS_STUCK && overlaps.host == NO_INSTANCE)) {
        return;
    }
    cube.pins = pins;
    if (pins == IS_STUCK && (instance_flags(overlaps.host) & INSTANCE_HAS_MOVED) != 0u) {
        cube.carrier = overlaps.host;
        cube.position += in_plane(overlaps.to_host);
    }
}

// Until the particle is written back, its slot has what it began with, which therefore needs no registers.
vec3 start_of(uint slot) {
    return uintBitsToFloat(places[slot].xyz);
}

// Returns false if the particle is buried too deep to get out. `is_buried` is whether it began in solid.
bool leave_solid(uint slot, inout Cube cube, bool is_buried) {
    uint burier = solid_at(cube.position);
    if (burier == NO_INSTANCE) {
        return true;
    }
    // In still terrain, only rounding at a corner ends a sweep in solid.
    bool is_rounding = !is_buried && cube.carrier == NO_INSTANCE && (instance_flags(burier) & INSTANCE_HAS_MOVED) == 0u;
    cube.pins = 0u;
    if (is_rounding) {
        cube.position = start_of(slot);
        return true;
    }
    uint parked_word = park(cube);
    bool is_free = lift_out(cube.position, burier);
    unpark(cube, parked_word);
    return is_free;
}

// Returns whether the centre is in solid.
bool meet_overlaps(inout Cube cube, uint state) {
    // Too slow to climb its own size.
    bool is_slow = dot(cube.velocity, cube.velocity) < 4.0 * length(params.gravity.xyz) * cube.half_size;
    Overlaps overlaps = find_overlaps(cube.position, cube.half_size, is_slow);
    keep_pins(cube, state, overlaps);
    // The solver undoes the overlaps of its spheres. A push from here would drive them into their neighbours.
    if ((state & IS_SOLVED) == 0u || overlaps.is_in_collider) {
        cube.recovery = overlaps.push / params.tick_time;
    }
    return overlaps.is_buried;
}

// Leaves the impact for the pick kernels, and counts the surfaces that were touched.
void report(uint slot, Cube cube) {
    for (uint surface = SURFACE_FIELD; surface <= SURFACE_COLLIDER; surface++) {
        if ((cube.surfaces & 1u << surface) != 0u) {
            atomicAdd(tally[uint(COUNT_FIELD_HITS) + surface - SURFACE_FIELD], 1u);
        }
    }
    float speed = cube.impact.speed;
    uint children = children_at(speed, cube.style);
    bool is_event = speed >= params.event_speed;
    if (speed == 0.0 || (!is_event && children == 0u)) {
        return;
    }
    uint packed_speed = packHalf2x16(vec2(0.0, min(speed, MAX_HALF_FLOAT)));
    scratch[slot].w = cube.impact.normal | packed_speed;
    impacts[slot] = cube.impact.word | (is_event ? IMPACT_IS_EVENT : 0u) | (children != 0u ? IMPACT_SPAWNS : 0u);
    if (is_event) {
        atomicAdd(chunks[slot / CHUNK_SLOTS].picked[PICK_EVENTS], 1u);
        atomicAdd(tally[COUNT_EVENTS], 1u);
    }
    if (children != 0u) {
        atomicAdd(chunks[slot / CHUNK_SLOTS].picked[PICK_SPAWNS], children);
    }
}

void stick(inout Cube cube) {
    uint surface = bitfieldExtract(cube.impact.word, IMPACT_SURFACE_SHIFT, 2);
    if (surface != SURFACE_COLLIDER) {
        cube.pins = IS_STUCK | (surface == SURFACE_DEPTH ? IS_ON_DEPTH : 0u);
    }
}

void tick_particle(uint slot) {
    make_shortlist(slot);
    uvec4 place = places[slot];
    Cube cube = cube_of(place, motions[slot]);
    cube.style = params.has_tick_styles != 0u ? looks[slot].z & 15u : PLAIN_STYLE;
    bool is_solved = (place.w & IS_SOLVED) != 0u;
    vec3 start = cube.position;
    bool is_buried = meet_overlaps(cube, place.w);
    vec3 pull = acceleration_at(start, cube.velocity, table.styles[cube.style].flight.w);
    float pull_strength = length(pull);
    if (is_solved) {
        cube.recovery += uintBitsToFloat(scratch[slot].xyz) / params.tick_time;
    } else {
        cube.acceleration = with_drag(pull, cube.velocity, table.styles[cube.style].flight);
    }
    if (!is_buried && slide(slot, cube) && cube.support.surface != SURFACE_NONE) {
        stop_if_wedged(cube, start_of(slot));
    }
    bool is_free = leave_solid(slot, cube, is_buried);
    uint action = cube.impact.speed >= stop_speed(cube.style) ? table.styles[cube.style].impact : ACTION_BOUNCE;
    if (action == ACTION_STICK) {
        stick(cube);
    }
    uint result = is_solved ? scratch[slot].w : 0u;
    report(slot, cube);
    uint state = settle(slot, cube, places[slot].w, motions[slot].w, start_of(slot), pull_strength, result);
    if (!is_free || action == ACTION_KILL || !is_within_bounds(cube.position)) {
        retire(slot, state, !is_free ? COUNT_BURIED : action == ACTION_KILL ? COUNT_KILLED : COUNT_ESCAPED);
        if (is_free && action == ACTION_KILL) {
            note_death(slot, cube.style);
        }
    }
}

void main() {
    start_tally();
    SYNC_GROUP();
    if (THREAD_INDEX < header.work[params.tick & 1u].w) {
        tick_particle(work[THREAD_INDEX]);
    }
    SYNC_GROUP();
    finish_tally();
}
