// One Jacobi iteration: each sphere corrects its step against its neighbours' steps, and then against its planes.
#include "debris/contacts/solver.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = ITERATE_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = ITERATE_STEPS) readonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = ITERATE_NEXT_STEPS) writeonly buffer NextSteps { uvec4 next_steps[]; };
layout(std430, binding = ITERATE_PLANES) readonly buffer Planes { uvec4 planes[]; };
layout(std430, binding = ITERATE_LISTS) readonly buffer Lists { uint lists[]; };

// How readily a sphere yields to an impulse: along gravity in x, and across it in y.
//
// In a slow heap the lower sphere of a pair hardly yields along gravity, after the mass scaling of Macklin and others
// (2014). It still yields sideways, or no heap would push its foot out, and any slope would stand.
vec2 mobility(float inverse_mass, float lowness, float sideways) {
    return inverse_mass * mix(vec2(1.0), vec2(LOWER_MOBILITY, sideways), max(lowness, 0.0));
}

// `vertical` is the squared cosine between a direction and gravity.
float mobility_along(vec2 mobility, float vertical) {
    return mix(mobility.y, mobility.x, vertical);
}

// The own sphere's part of the correction that removes `depth` along `normal`, and as much of the sliding as Coulomb
// friction allows, which has its value at rest in x and when sliding fast in y. Its share of the normal part is in w.
vec4 pair_correction(vec3 relative, vec3 normal, float depth, vec2 friction, vec2 own, vec2 other, vec3 downwards) {
    float vertical = dot(normal, downwards) * dot(normal, downwards);
    float per_depth = 1.0 / mobility_along(own + other, vertical);
    vec3 sliding = relative - normal * dot(relative, normal);
    float per_length = inversesqrt(max(dot(sliding, sliding), 1.0e-30));
    float sinking = dot(sliding, downwards) * per_length;
    float coefficient = mix(friction.x, friction.y, 1.0 / (1.0 + SLIDING_STEPS * gravity_step() * per_length));
    float to_stop = 1.0 / mobility_along(own + other, sinking * sinking);
    float grip = min(to_stop, coefficient * depth * per_depth * per_length);
    vec3 impulse = normal * (depth * per_depth) - sliding * grip;
    return vec4(impulse * own.y + downwards * (dot(impulse, downwards) * (own.x - own.y)),
                mobility_along(own, vertical) * per_depth);
}

vec3 corrected_by_plane(vec3 move, Plane plane, vec3 load) {
    float depth = plane.least - dot(move, plane.normal);
    float pressing = max(depth + max(-dot(load, plane.normal), 0.0), 0.0);
    vec3 relative = move - plane.drift;
    vec3 sliding = relative - plane.normal * dot(relative, plane.normal);
    return move + plane.normal * max(depth, 0.0) - sliding + shortened(sliding, plane.friction * pressing);
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    uvec4 own_step = steps[sphere];
    uint flags = own_step.w;
    vec3 move = uintBitsToFloat(own_step.xyz);
    uint neighbors = count_of(flags, TOUCHING_SHIFT) + count_of(flags, NEARBY_SHIFT);
    neighbors = (flags & STEP_STATIC) != 0u ? 0u : neighbors;
    // Planes are found only for a moving sphere that has neighbours.
    if (neighbors == 0u) {
        next_steps[sphere] = own_step;
        return;
    }
    vec4 own = spheres[sphere];
    vec3 downwards = down();
    float calm_speed = CALM_SPEED * gravity_step();
    float side_mobility = params.is_2d != 0u ? SIDE_MOBILITY_2D : SIDE_MOBILITY;
    side_mobility = min(side_mobility * sqrt(REFERENCE_FRICTION / max(params.friction, 1.0e-6)), 1.0);
    vec4 sum = vec4(0.0);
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
            // Only speed along gravity counts, so that a heap on a fast platform is as stiff as one on the ground.
            bool is_static = (other_step.w & STEP_STATIC) != 0u;
            float speed = min(abs(dot(move, downwards)), abs(dot(is_static ? move : other_move, downwards)));
            float calm = calm_speed * calm_speed / (calm_speed * calm_speed + speed * speed + 1.0e-30);
            float lowness = clamp(dot(normal, downwards) / LOWER_COSINE, -1.0, 1.0) * calm;
            float stiffness = ((flags | other_step.w) & STEP_CARRIED) != 0u ? 1.0 - slipperiness() : 0.0;
            float sideways = side_mobility * mix(1.0, CARRIED_SIDE_MOBILITY, stiffness);
            // A sleeper gives no way, but one that lies on a slow sphere weighs no more than it did awake: the jolt
            // would wake it again.
            vec2 other_mobility =
                is_static ? vec2(theirs.w * theirs.w * max(lowness, 0.0)) : mobility(own.w * own.w, -lowness, sideways);
            vec2 friction = vec2(mix(STATIC_FRICTION, 1.0, stiffness), SLIDING_FRICTION) *
                            (is_balanced(flags) || is_balanced(other_step.w) ? 0.0 : params.friction);
            sum += pair_correction(move - other_move, normal, depth, friction,
                                   mobility(theirs.w * theirs.w, lowness, sideways), other_mobility, downwards);
        }
    }
    move += sum.xyz / max(1.0, sum.w / OVER_RELAXATION);
    vec3 load = downwards * (sum.w > 0.0 ? FOOT_LOAD * gravity_step() : 0.0);
    for (uint i = count_of(flags, PLANES_SHIFT); i > 0u; i--) {
        move = corrected_by_plane(move, unpack_plane(planes[plane_index(sphere, i - 1u)]), load);
    }
    next_steps[sphere] = with_word(move, flags | (sum.w > 0.0 ? STEP_ACTIVE : 0u));
}
