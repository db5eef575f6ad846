// One Jacobi iteration: each sphere corrects its step against its neighbours' steps, and then against its planes.
#include "debris/contacts/solver.glsl"
#include "lib/octahedral.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = ITERATE_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = ITERATE_STEPS) readonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = ITERATE_NEXT_STEPS) writeonly buffer NextSteps { uvec4 next_steps[]; };
layout(std430, binding = ITERATE_PLANES) readonly buffer Planes { uvec2 planes[]; };
layout(std430, binding = ITERATE_LISTS) readonly buffer Lists { uint lists[]; };

const float SLOP = 0.995;        // Spheres may overlap this much, so that a lattice of them is at ease.
const float MAX_RECOVERY = 0.06; // Of their summed radii: the most overlap that a pair undoes in a tick.
const float OVER_RELAXATION = 1.15;
const float SHOCK = 2.0;
const float BALANCED_GRIP = 0.1; // Of the friction, or a single column would stand for ever.

// The correction that removes `depth` along `normal`, with as much of the sliding as Coulomb friction allows.
vec3 correction(vec3 relative, vec3 normal, float depth, float friction) {
    vec3 sliding = relative - normal * dot(relative, normal);
    return normal * depth - sliding * min(1.0, friction * depth * inversesqrt(max(dot(sliding, sliding), 1.0e-30)));
}

// The part of a pair's correction that this sphere takes. In a slow heap the upper sphere takes nearly all, so that weight
// need not travel down a layer an iteration; in flight momentum is kept.
float share_of(vec3 normal, float own_radius, float other_radius, float squared_steps) {
    float calm = 400.0 * gravity_step() * gravity_step();
    float bias = clamp(-dot(normal, down()) * SHOCK, -0.96, 0.96) * calm / (calm + squared_steps + 1.0e-30);
    float own_mass = own_radius * own_radius * (1.0 - bias);
    float other_mass = other_radius * other_radius * (1.0 + bias);
    return other_mass / (own_mass + other_mass);
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    uvec4 own_step = steps[sphere];
    uint flags = own_step.w;
    vec3 move = uintBitsToFloat(own_step.xyz);
    uint neighbors = (flags & STEP_STATIC) != 0u ? 0u : count_of(flags, TOUCHING_SHIFT) + count_of(flags, NEARBY_SHIFT);
    vec4 own = spheres[sphere];
    vec3 sum = vec3(0.0);
    float weight = 0.0;
    for (uint i = 0u; i < neighbors; i++) {
        uint other = lists[list_index(sphere, listed_entry(flags, i))];
        vec4 theirs = spheres[other];
        uvec4 other_step = steps[other];
        vec3 other_move = uintBitsToFloat(other_step.xyz);
        vec3 apart = in_plane(own.xyz - theirs.xyz);
        vec3 normal = direction_or(apart, vec3(0.6, 0.8, 0.0) * (other < sphere ? 1.0 : -1.0));
        float reach = own.w + theirs.w;
        float depth = min(reach * SLOP - dot(apart, normal), reach * MAX_RECOVERY) - dot(move - other_move, normal);
        if (depth > 0.0) {
            // A sleeper gives no way, but one that lies on a slow sphere weighs no more than it did awake: the jolt would
            // wake it again.
            float share = (other_step.w & STEP_STATIC) != 0u
                              ? min(2.0 * share_of(normal, own.w, own.w, dot(move, move)), 1.0)
                              : share_of(normal, own.w, theirs.w, min(dot(move, move), dot(other_move, other_move)));
            float grip = is_balanced(flags) || is_balanced(other_step.w) ? BALANCED_GRIP : 1.0;
            sum += share * correction(move - other_move, normal, depth, params.friction * grip);
            weight += share;
        }
    }
    move += sum / max(1.0, weight / OVER_RELAXATION);
    for (uint i = 0u; i < count_of(flags, PLANES_SHIFT); i++) {
        uvec2 plane = planes[plane_index(sphere, i)];
        vec3 normal = octahedral_decode(unpackSnorm2x16(plane.x));
        vec2 least_and_friction = unpackHalf2x16(plane.y);
        float depth = least_and_friction.x * params.contact_size - dot(move, normal);
        move += correction(move, normal, max(depth, 0.0), abs(least_and_friction.y));
    }
    next_steps[sphere] = with_word(move, flags | (weight > 0.0 ? STEP_ACTIVE : 0u));
}
