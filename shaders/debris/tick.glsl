// What the kernels of a tick share: their parameters, and the forces on a particle.
#include "debris/tick_shared.h"
#include "lib/kernel.glsl"
#include "lib/quaternion.glsl"
#include "lib/random.glsl"

PARAMS(TickParams);

#define TICK_TIME params.gravity.w

// A 2D pool has no z.
vec3 in_plane(vec3 vector) {
    return vec3(vector.xy, params.is_2d != 0u ? 0.0 : vector.z);
}

vec3 down() {
    return direction_or(params.gravity.xyz, vec3(0.0));
}

vec3 shortened(vec3 vector, float amount) {
    return vector * max(1.0 - amount / max(length(vector), 1.0e-20), 0.0);
}

// The even acceleration that changes a velocity over a tick as `pull` and drag do.
vec3 with_drag(vec3 pull, vec3 velocity) {
    return (velocity * (params.decay - 1.0) + pull * params.carry) / TICK_TIME;
}

// The curl of a sum of plane waves, which has no divergence (after Bridson and others 2007).
vec3 curl_noise(vec3 point, float phase) {
    vec3 sum = vec3(0.0);
    uint state = 7u;
    for (int wave = 0; wave < 6; wave++) {
        vec3 along = random_direction(state, params.is_2d != 0u);
        vec3 potential = params.is_2d != 0u ? vec3(0.0, 0.0, 1.0) : random_direction(state, false);
        float angle = dot(along, point) * (0.6 + 0.2 * float(wave)) + random(state) * 6.28;
        sum += normalize(cross(along, potential)) * cos(angle + ((wave & 1) == 0 ? phase : -phase));
    }
    return sum * 0.577;
}

vec3 acceleration_at(vec3 position, vec3 velocity) {
    vec3 sum = params.gravity.xyz;
    for (int i = 0; i < params.force_count; i++) {
        vec3 away = in_plane(position - params.forces[i].position.xyz);
        float share = 1.0 - length(away) * params.forces[i].position.w;
        vec3 vector = params.forces[i].vector.xyz;
        float strength = params.forces[i].vector.w * share;
        uint kind = params.forces[i].kind;
        if (share <= 0.0) {
            continue;
        }
        if (kind == 0u) {
            sum += (vector - velocity) * ((1.0 - exp(-strength * TICK_TIME)) / TICK_TIME);
        } else if (kind == 1u) {
            sum -= direction_or(away, vec3(0.0)) * strength;
        } else if (kind == 2u) {
            sum += direction_or(cross(vector, away), vec3(0.0)) * strength;
        } else {
            sum += curl_noise(away * params.forces[i].wave_number, params.forces[i].phase) * strength;
        }
    }
    return in_plane(sum);
}

// A surface that a particle's step runs into.
struct Contact {
    int surface;    // A vxp_surface, NO_SURFACE or UNKNOWN_SURFACE.
    float fraction; // Of the step.
    float gap;      // From the cube to the face when the step began; negative if they overlapped.
    vec3 face;      // The normal that positions resolve against.
    vec3 normal;    // The smoothed one, for the response.
    vec3 velocity;  // Of the surface.
    uint material;
};

const int NO_SURFACE = 0;
const int FIELD_SURFACE = 1;
const int DEPTH_SURFACE_KIND = 2;
const int COLLIDER_SURFACE = 3;
const int UNKNOWN_SURFACE = 4; // The sweep ran out of steps here.

Contact no_contact() {
    return Contact(NO_SURFACE, 2.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), 0u);
}

// How far a point fixed to an obstacle has come during this tick.
vec3 carried(vec3 point, vec3 position, vec4 rotation, Earlier earlier) {
    if (earlier.position.w == 0.0) {
        return vec3(0.0);
    }
    return position + vxp_rotate(rotation, vxp_unrotate(earlier.rotation, point - earlier.position.xyz)) - point;
}

// A texel of one of an array of samplers. The indices are constants, since llvmpipe can read zeros once they vary.
#define FETCH_OF_2(samplers, slot, at, first) \
    ((slot) == first ? texelFetch(samplers[first], at, 0) : texelFetch(samplers[first + 1], at, 0))
#define FETCH_OF_4(samplers, slot, at) ((slot) < 2 ? FETCH_OF_2(samplers, slot, at, 0) : FETCH_OF_2(samplers, slot, at, 2))
#define FETCH_OF_6(samplers, slot, at) ((slot) < 4 ? FETCH_OF_4(samplers, slot, at) : FETCH_OF_2(samplers, slot, at, 4))
