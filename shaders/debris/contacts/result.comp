// Splits each solved step into the velocity that the particle keeps and a push that it does not. Undoing an overlap must
// not make speed: along its correction a sphere keeps no more than it, or something that touches it, already had.
#include "debris/contacts/solver.glsl"
#include "lib/octahedral.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = RESULT_FREE_STEPS) readonly buffer FreeSteps { uvec4 free_steps[]; };
layout(std430, binding = RESULT_STEPS) buffer Steps { uvec4 steps[]; };
layout(std430, binding = RESULT_PLANES) readonly buffer Planes { uvec2 planes[]; };
layout(std430, binding = RESULT_LISTS) readonly buffer Lists { uint lists[]; };
layout(std430, binding = RESULT_SLOTS) readonly buffer Slots { uint slots[]; };
layout(std430, binding = RESULT_SCRATCH) writeonly buffer Scratch { uvec4 scratch[]; };

const float RESTING = 0.35;  // In gravity steps.
const float BALANCED = 0.02; // Sideways, for a sphere on one other: any more and it is about to slip off.
const float WEDGED = 0.15;   // The same with others beside it, between which it trembles.

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w || (steps[sphere].w & STEP_ACTIVE) == 0u) {
        return;
    }
    uint flags = steps[sphere].w;
    vec3 move = uintBitsToFloat(steps[sphere].xyz);
    vec3 free_move = uintBitsToFloat(free_steps[sphere].xyz);
    vec3 way = direction_or(move - free_move, vec3(0.0));
    float offered = dot(free_move, way);
    for (uint i = 0u; i < count_of(flags, TOUCHING_SHIFT) + count_of(flags, NEARBY_SHIFT); i++) {
        uint other = lists[list_index(sphere, listed_entry(flags, i))];
        offered = max(offered, dot(uintBitsToFloat(free_steps[other].xyz), way));
    }
    uint verdict = ((flags & STEP_FIRM) != 0u ? VERDICT_FIRM : 0u) | count_of(flags, BEARERS_SHIFT) << VERDICT_BEARERS_SHIFT;
    for (uint i = 0u; i < count_of(flags, PLANES_SHIFT); i++) {
        uvec2 plane = planes[plane_index(sphere, i)];
        vec3 normal = octahedral_decode(unpackSnorm2x16(plane.x));
        float least = unpackHalf2x16(plane.y).x;
        offered = max(offered, max(least, 0.0) * params.contact_size * max(dot(normal, way), 0.0));
        if (dot(normal, down()) < -0.7 && least <= 0.0 && least > -0.03) {
            verdict = VERDICT_FIRM | VERDICT_ON_PLANE | (plane.y >> 31 != 0u ? VERDICT_ON_DEPTH : 0u) |
                      packSnorm4x8(vec4(0.0, 0.0, octahedral_encode(normal)));
        }
    }
    vec3 push = way * max(dot(move, way) - max(offered, 0.0), 0.0);
    float drift = count_of(flags, TOUCHING_SHIFT) < 3u ? BALANCED : WEDGED;
    bool is_slipping = is_balanced(flags) && length(cross(move, down())) > drift * gravity_step();
    verdict |= length(move) < RESTING * gravity_step() && !is_slipping ? VERDICT_AT_REST : 0u;
    steps[sphere].xyz = floatBitsToUint(move - push);
    scratch[slots[sphere]] = with_word(push, verdict);
}
