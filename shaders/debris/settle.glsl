// The end of the tick of a particle that has touched a surface or another particle.
#include "debris/rest.glsl"
#include "debris/spin.glsl"

// As vxp_debris_last_move() reads it.
uint pack_move(vec3 move) {
    int exponent;
    frexp(max(max(abs(move.x), abs(move.y)), max(abs(move.z), 1.0e-9)), exponent);
    exponent = clamp(exponent + 16, 0, 31);
    ivec3 parts = ivec3(clamp(round(move * exp2(float(24 - exponent))), vec3(-255.0), vec3(255.0))) & 511;
    return uint(parts.x | parts.y << 9 | parts.z << 18) | uint(exponent) << 27;
}

// Decides whether the particle sleeps, turns it, and writes it back. Returns its state.
uint settle(uint slot, Cube cube, uint state, uint motion_word, vec3 start, float pull, uint result) {
    bool is_falling_asleep = update_rest(motion_word, cube, start, pull, result);
    if (cube.pins != 0u) {
        is_falling_asleep = cube.carrier == NO_INSTANCE;
        cube.velocity = is_falling_asleep ? vec3(0.0) : surface_velocity(cube.carrier, start);
    }
    if ((result & RESULT_ON_FLOOR) != 0u && cube.support.surface == SURFACE_NONE) {
        cube.support = support_of((result & RESULT_ON_DEPTH) != 0u ? SURFACE_DEPTH : SURFACE_FIELD, floor_of(result));
    }
    state = (state & ~(IS_SOLVED | IS_STUCK | IS_ON_DEPTH | IS_TOUCHED)) | cube.pins;
    if (is_falling_asleep) {
        state |= IS_ASLEEP | (cube.support.surface == SURFACE_DEPTH ? IS_ON_DEPTH : 0u);
        cube.velocity = vec3(0.0);
        motion_word = bitfieldInsert(motion_word, supports_in(result), MOTION_SUPPORTS_SHIFT, 2);
        atomicAdd(tally[COUNT_ASLEEP], 1u);
        if ((state & IS_ON_DEPTH) != 0u) {
            atomicOr(chunks[slot / CHUNK_SLOTS].on_depth, 1u);
        }
    } else if (distance(cube.position - start, cube.velocity * params.tick_time) >
               DRAWN_MOVE_TOLERANCE * cube.half_size) {
        state |= IS_TOUCHED;
        looks[slot].w = pack_move(cube.position - start);
    }
    bool lies_flat = (motion_word & MOTION_LIES_FLAT) != 0u && cube.support.surface != SURFACE_NONE &&
                     cube.carrier == NO_INSTANCE && !cube.is_obstructed && !is_falling_asleep;
    if (!lies_flat && (cube.surfaces != 0u || result != 0u || (cube.pins & IS_STUCK) != 0u)) {
        lies_flat = update_spin(slot, cube, result != 0u, is_falling_asleep);
    }
    places[slot] = with_word(cube.position, state);
    motions[slot] = with_word(cube.velocity, (motion_word & ~MOTION_LIES_FLAT) | (lies_flat ? MOTION_LIES_FLAT : 0u));
    return state;
}
