// Splits each solved step into the velocity that the particle keeps and a push that it does not. Undoing an overlap
// must not make speed: along its correction a sphere keeps no more than it, or something that touches it, had.
#include "debris/contacts/result.glsl"
#include "debris/contacts/solver.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = RESULT_FREE_STEPS) readonly buffer FreeSteps { uvec4 free_steps[]; };
layout(std430, binding = RESULT_STEPS) buffer Steps { uvec4 steps[]; };
layout(std430, binding = RESULT_PLANES) readonly buffer Planes { uvec4 planes[]; };
layout(std430, binding = RESULT_LISTS) readonly buffer Lists { uint lists[]; };
layout(std430, binding = RESULT_SLOTS) readonly buffer Slots { uint slots[]; };
layout(std430, binding = RESULT_SCRATCH) writeonly buffer Scratch { uvec4 scratch[]; };
layout(std430, binding = RESULT_SPHERES) readonly buffer Spheres { vec4 spheres[]; };

// What lying against a plane means for a sphere's sleep.
uint result_on(Plane plane, float radius) {
    if (dot(plane.drift, plane.normal) - plane.least > PLANE_TOUCH * radius) {
        return 0u;
    }
    uint result = plane.drift != vec3(0.0) ? RESULT_CARRIED : RESULT_TOUCHES_FIXED;
    if (dot(plane.normal, down()) < -FLOOR_COSINE) {
        result |= RESULT_ON_FLOOR | (plane.is_depth ? RESULT_ON_DEPTH : 0u) |
                  packSnorm4x8(vec4(0.0, 0.0, octahedral_encode(plane.normal)));
    }
    return result;
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w || (steps[sphere].w & STEP_ACTIVE) == 0u) {
        return;
    }
    uint flags = steps[sphere].w;
    vec3 move = uintBitsToFloat(steps[sphere].xyz);
    vec3 free_move = uintBitsToFloat(free_steps[sphere].xyz);
    vec3 direction = direction_or(move - free_move, vec3(0.0));
    float offered = dot(free_move, direction);
    for (uint i = 0u; i < count_of(flags, TOUCHING_SHIFT) + count_of(flags, NEARBY_SHIFT); i++) {
        uint other = lists[list_index(sphere, listed_entry(flags, i))];
        offered = max(offered, dot(uintBitsToFloat(free_steps[other].xyz), direction));
    }
    // With no support to count, a sleeper would never notice that it had been left in the air.
    bool is_by_sleeper = (flags & STEP_BY_SLEEPER) != 0u && count_of(flags, SUPPORTS_SHIFT) != 0u;
    uint result = RESULT_IS_SOLVED | ((flags & STEP_FIRM) != 0u ? RESULT_FIRM : 0u) |
                  (is_by_sleeper ? RESULT_TOUCHES_FIXED : 0u) | ((flags & STEP_CARRIED) != 0u ? RESULT_CARRIED : 0u);
    for (uint i = 0u; i < count_of(flags, PLANES_SHIFT); i++) {
        Plane plane = unpack_plane(planes[plane_index(sphere, i)]);
        uint more = result_on(plane, spheres[sphere].w);
        // A surface offers its speed along its normal, and by friction along its face.
        offered = max(offered, dot(plane.drift, direction));
        offered = max(offered, dot(plane.drift, plane.normal) * max(dot(plane.normal, direction), 0.0));
        result |= (result & RESULT_ON_FLOOR) != 0u ? more & (RESULT_CARRIED | RESULT_TOUCHES_FIXED) : more;
    }
    result |= (result & RESULT_ON_FLOOR) != 0u ? RESULT_FIRM : count_of(flags, SUPPORTS_SHIFT) << RESULT_SUPPORTS_SHIFT;
    // A balanced sphere starts to slip slowly, so only lingering shows that it is wedged.
    if (length(move) < HEAP_RESTING_STEPS * gravity_step() && !is_balanced(flags)) {
        result |= RESULT_AT_REST;
    }
    vec3 push = direction * max(dot(move, direction) - max(offered, 0.0), 0.0);
    steps[sphere].xyz = floatBitsToUint(move - push);
    scratch[slots[sphere]] = with_word(push, result);
}
