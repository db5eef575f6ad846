// The tick of a particle that may touch something: its move, its impact, its spin, and whether it falls asleep.
#include "debris/access.glsl"
#include "debris/slide.glsl"
#include "lib/octahedral.glsl"
layout(local_size_x = COLLIDE_GROUP) in;

// In: the contact solver's push and verdict. Out: the impact.
layout(std430, binding = POOL_SCRATCH) buffer Scratch { uvec4 scratch[]; };

const uint KILL = 1u;
const uint STICK = 2u;
const uint MAX_TREMBLING_TICKS = 90u;

uint pack_move(vec3 move) {
    float largest = max(max(abs(move.x), abs(move.y)), max(abs(move.z), 1.0e-9));
    float exponent = clamp(ceil(log2(largest / 255.0)) + 24.0, 0.0, 31.0);
    ivec3 parts = ivec3(clamp(round(move * exp2(24.0 - exponent)), vec3(-255.0), vec3(255.0))) & 511;
    return uint(parts.x | parts.y << 9 | parts.z << 18) | uint(exponent) << 27;
}

// Turns `share` of the way to lying flat on a face.
vec4 laid_flat(vec4 rotation, vec3 face, float share) {
    vec3 local = vxp_unrotate(rotation, face);
    vec3 axis = vxp_rotate(rotation, unit_axis(least_axis(-abs(local))) * sign(local));
    vec4 turn = normalize(vec4(cross(axis, face), 1.0 + dot(axis, face)));
    return vxp_quat_multiply(normalize(mix(vec4(0.0, 0.0, 0.0, 1.0), turn, share)), rotation);
}

// Returns whether the cube now lies flat and still.
bool update_spin(uint slot, Body body, bool is_borne, bool is_falling_asleep) {
    uvec4 spin = spins[slot];
    bool is_supported = body.support.surface != NO_SURFACE;
    // The rotation is that of the tick's start, so that drawing can run on from it without a jump.
    vec4 rotation = vxp_debris_spun(spin, float((params.tick - 1u - (spin.w >> 16)) & 0xFFFFu), TICK_TIME);
    vec3 rate = spin_rate(spin) * (is_borne ? 0.7 : 1.0);
    vec3 tilt = abs(vxp_unrotate(rotation, body.support.face));
    bool is_flat = is_supported && (is_falling_asleep || max(max(tilt.x, tilt.y), tilt.z) > 0.999);
    if (is_supported) {
        rotation = laid_flat(rotation, body.support.face, is_flat ? 1.0 : 0.3);
        rate = vec3(0.0);
    } else if (body.impact.gap > 0.0) {
        vec3 rolling = cross(body.impact.normal, body.velocity) / (2.0 * body.half_size);
        rate = mix(rate, rolling * min(1.0, 20.0 / max(length(rolling), 1.0e-9)), min(params.friction, 0.5));
    }
    spins[slot] = pack_spin(rotation, is_falling_asleep ? vec3(0.0) : rate, params.tick - 1u);
    return is_flat;
}

// Eases the body out of what it overlaps. Returns a bit for each kind of surface that it is up against.
uint gather_overlaps(inout Body body) {
    bool is_touching = false;
    for (int slot = 0; slot < params.grid_count; slot++) {
        body.push += grid_overlap(slot, body.position, body.half_size, is_touching);
    }
    uint surfaces = uint(is_touching) << FIELD_SURFACE;
    for (int slot = 0; slot < params.collider_count; slot++) {
        vec4 found = collider_distance(slot, body.position);
        float overlap = body.half_size * 0.998 - found.w;
        body.push += found.xyz * max(overlap, 0.0);
        surfaces |= uint(overlap > 0.0) << COLLIDER_SURFACE;
    }
    return surfaces;
}

// Leaves the impact for the pick kernels. Returns the fields for the motion word.
uint report_impact(uint slot, Contact impact, uint style) {
    uint children = impact.gap >= table.styles[style].impact_speed ? table.styles[style].spawn_count : 0u;
    uint flags = (impact.gap >= params.event_speed ? MOTION_EVENT : 0u) | (children != 0u ? MOTION_SPAWN : 0u);
    if (impact.surface == NO_SURFACE || flags == 0u) {
        return 0u;
    }
    uint normal = packSnorm4x8(vec4(octahedral_encode(impact.normal), 0.0, 0.0));
    scratch[slot] = with_word(impact.velocity, normal | packHalf2x16(vec2(0.0, min(impact.gap, 6.0e4))));
    if ((flags & MOTION_EVENT) != 0u) {
        atomicAdd(chunks[slot / CHUNK_SLOTS].picked[0], 1u);
        atomicAdd(tally[COUNT_EVENTS], 1u);
    }
    if (children != 0u) {
        atomicAdd(chunks[slot / CHUNK_SLOTS].picked[1], children);
    }
    return flags | uint(impact.surface) << MOTION_SURFACE_SHIFT | impact.material << MOTION_NOTE_SHIFT;
}

void tick_particle(uint slot) {
    uvec4 place = places[slot];
    uvec4 motion = motions[slot];
    uint style = params.has_impact_styles != 0u ? looks[slot].z & 15u : 0u;
    vec3 start = uintBitsToFloat(place.xyz);
    Body body = Body(start, uintBitsToFloat(motion.xyz), vec3(0.0), size_of(motion.w) * 0.5, vec3(0.0), 0u,
                     no_contact(), no_contact());
    vec3 pull = acceleration_at(start, body.velocity);
    bool is_solved = (place.w & IS_SOLVED) != 0u;
    uint verdict = 0u;
    if (is_solved) {
        body.push = uintBitsToFloat(scratch[slot].xyz);
        verdict = scratch[slot].w;
    } else {
        body.acceleration = with_drag(pull, body.velocity);
    }
    bool is_free = lift_out(body.position, 1.0);
    // A woken particle that was stuck, or lay on a depth surface that may be out of sight, is only being checked.
    uint pins = body.position == start ? place.w & (IS_STUCK | IS_ON_DEPTH) : 0u;
    vec3 clear_start = body.position;
    uint action = table.styles[style].impact;
    float action_speed = max(table.styles[style].impact_speed, 1.0e-20);
    if (is_free && pins == 0u) {
        slide(body, action != 0u ? action_speed : 1.0e30);
    }
    uint against = gather_overlaps(body);
    bool is_loose = (against & 1u << COLLIDER_SURFACE) != 0u || (pins == IS_STUCK && against == 0u);
    pins = is_loose ? 0u : pins;
    action = body.impact.gap >= action_speed ? action : 0u;
    if (action == STICK && body.impact.surface != COLLIDER_SURFACE) {
        pins = IS_STUCK | (body.impact.surface == DEPTH_SURFACE_KIND ? IS_ON_DEPTH : 0u);
    }
    body.push = in_plane(pins == 0u ? body.push : vec3(0.0));
    if (body.push != vec3(0.0)) {
        body.position += body.push * clear_fraction(body.position, body.push);
    }
    if (is_in_solid(body.position)) {
        // Rounding at a corner, or a moving terrain that has caught up.
        body.position = clear_start;
        is_free = is_free && lift_out(body.position, 0.0) && !is_in_solid(body.position);
    }

    float creep = 0.01 * length(pull) * TICK_TIME;
    bool is_supported = body.support.surface != NO_SURFACE && body.support.velocity == vec3(0.0);
    bool is_at_rest = is_solved ? (verdict & VERDICT_AT_REST) != 0u
                                : is_supported && length(body.velocity) <= creep &&
                                      distance(body.position, start) <= 0.004 * body.half_size;
    uint rest = is_at_rest ? min(rest_of(motion.w) + 1u, TICKS_TO_SLEEP) : is_solved ? rest_of(motion.w) / 2u : 0u;
    // A particle in a heap can tremble for ever without getting anywhere.
    bool is_trembling = is_solved && distance(body.position, start) < 0.6 * length(pull) * TICK_TIME * TICK_TIME;
    uint trembled = is_trembling && note_of(motion.w) < MAX_TREMBLING_TICKS ? note_of(motion.w) + 1u : 0u;
    bool is_falling_asleep = pins != 0u || trembled == MAX_TREMBLING_TICKS || (rest == TICKS_TO_SLEEP && (is_supported || (verdict & VERDICT_FIRM) != 0u));
    uint state = (place.w & ~(IS_SOLVED | IS_STUCK | IS_ON_DEPTH | IS_TOUCHED)) | pins;
    uint impact_fields = report_impact(slot, body.impact, style);
    if ((verdict & VERDICT_ON_PLANE) != 0u && body.support.surface == NO_SURFACE) {
        body.support.face = octahedral_decode(unpackSnorm4x8(verdict).zw);
        body.support.surface = (verdict & VERDICT_ON_DEPTH) != 0u ? DEPTH_SURFACE_KIND : FIELD_SURFACE;
    }
    if (is_falling_asleep) {
        state |= IS_ASLEEP | (body.support.surface == DEPTH_SURFACE_KIND ? IS_ON_DEPTH : 0u);
        body.velocity = vec3(0.0);
        atomicAdd(tally[COUNT_ASLEEP], 1u);
        if ((state & IS_ON_DEPTH) != 0u) {
            atomicOr(chunks[slot / CHUNK_SLOTS].on_depth, 1u);
        }
    } else if (distance(body.position - start, body.velocity * TICK_TIME) > 0.1 * body.half_size) {
        // Drawing goes back along the velocity, unless the move was another.
        state |= IS_TOUCHED;
        looks[slot].w = pack_move(body.position - start);
    }
    bool lies_flat = note_of(motion.w) == NOTE_LIES_FLAT && body.support.surface != NO_SURFACE && !is_falling_asleep;
    if ((body.surfaces != 0u || is_solved) && !lies_flat) {
        lies_flat = update_spin(slot, body, is_solved, is_falling_asleep);
    }
    uint note = is_falling_asleep ? (verdict >> VERDICT_BEARERS_SHIFT) & 15u : lies_flat ? NOTE_LIES_FLAT : trembled;
    places[slot] = with_word(body.position, state);
    motions[slot] = with_word(body.velocity, motion_word_with(motion.w, rest, impact_fields == 0u ? note : 0u) | impact_fields);
    for (int surface = FIELD_SURFACE; surface <= COLLIDER_SURFACE; surface++) {
        if ((body.surfaces & 1u << surface) != 0u) {
            atomicAdd(tally[COUNT_FIELD_HITS - FIELD_SURFACE + surface], 1u);
        }
    }
    if (!is_free || action == KILL) {
        retire(slot, state, is_free ? COUNT_KILLED : COUNT_BURIED);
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
