// When a particle falls asleep. Only one that something still holds up may, and there are two ways to it:
//
// - Rest: it has not moved for TICKS_TO_SLEEP ticks, or LONE_TICKS_TO_SLEEP in a pool without contacts. Nearly all
//   particles sleep this way.
// - Lingering: it has trembled or rocked for about a second without getting anywhere. A particle that floats can
//   be that slow in free flight, so this way is closed to it.
//
// A sprite never sleeps, since the least change of the air should move it.
#include "debris/contacts/result.glsl"
#include "debris/cube.glsl"

float anchor_pitch(float size) {
    float pitch = clamp(ANCHOR_PITCH_STEPS * gravity_step(), MIN_ANCHOR_PITCH * size, MAX_ANCHOR_PITCH * size);
    float gravity = length(params.gravity.xyz);
    return gravity > 0.0 ? min(pitch, gravity * FALLING_ANCHOR_PITCH) : pitch;
}

// Counts on while the particle stays within a cell of its anchor, and otherwise starts again from a new anchor. The
// anchor's low bits are enough, since a move of a whole cell in one tick starts again too.
uint lingered(uint motion_word, vec3 start, vec3 position, bool counts) {
    // The lattice is twice as coarse along gravity, since a ledge can lift a cube by half its size again and again.
    vec3 pitch = anchor_pitch(size_of(motion_word)) * (1.0 + abs(down()));
    uvec3 cell = uvec3(fract(position / (4.0 * pitch)) * 4.0) & 3u;
    uvec3 anchor = uvec3(anchor_of(motion_word)) >> uvec3(0u, 2u, 4u);
    if (any(equal((cell - anchor) & 3u, uvec3(2u))) || any(greaterThanEqual(abs(position - start), pitch))) {
        return bitfieldInsert(with_linger(motion_word, 0u), cell.x | cell.y << 2 | cell.z << 4, MOTION_ANCHOR_SHIFT, 6);
    }
    // The periods of all particles end together, so that those which shake each other can sleep together.
    bool ends_period = params.tick % uint(max(round(LINGER_PERIOD / params.tick_time), 1.0)) == 0u;
    return with_linger(motion_word, min(linger_of(motion_word) + uint(counts && ends_period), MAX_LINGER));
}

// Updates the motion word's counts after a move from `start` under the acceleration `pull`. `result` is the contact
// solver's, or 0. Returns whether the particle falls asleep.
bool update_rest(inout uint motion_word, Cube cube, vec3 start, float pull, uint result) {
    bool is_solved = result != 0u;
    bool is_carried = cube.carrier != NO_INSTANCE || (result & RESULT_CARRIED) != 0u;
    bool is_supported = cube.support.surface != SURFACE_NONE;
    float moved = distance(cube.position, start) / cube.half_size;
    bool is_still = is_solved ? (result & RESULT_AT_REST) != 0u && moved <= HEAP_RESTING_MOVE
                              : is_supported && moved <= RESTING_MOVE &&
                                    length(cube.velocity) <= RESTING_SPEED * pull * params.tick_time;
    uint gain = params.max_cells != 0u ? 1u : TICKS_TO_SLEEP / LONE_TICKS_TO_SLEEP;
    uint rest = is_still    ? min(rest_of(motion_word) + gain, TICKS_TO_SLEEP)
                : is_solved ? rest_of(motion_word) / 2u
                            : 0u;
    // However slowly a cube slides on one plain face, it is going somewhere, and friction alone decides when it stops.
    bool is_gliding = !is_solved && is_supported && !is_still && !cube.is_obstructed && cube.recovery == vec3(0.0);
    motion_word = lingered(with_rest(motion_word, rest), start, cube.position, !is_gliding) & ~MOTION_IS_CARRIED;
    if (is_carried) {
        motion_word = with_linger(with_rest(motion_word, 0u), 0u) | MOTION_IS_CARRIED;
        return false;
    }
    bool has_rested = rest == TICKS_TO_SLEEP && (is_supported || (result & RESULT_FIRM) != 0u);
    bool has_lingered = linger_of(motion_word) == MAX_LINGER && !is_gliding &&
                        !is_among(cube.style, params.floating_styles) &&
                        (cube.surfaces != 0u || (result & RESULT_TOUCHES_FIXED) != 0u);
    return (has_rested || has_lingered) && !is_among(cube.style, params.sprite_styles);
}
