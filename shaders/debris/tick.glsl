// What the kernels of a tick share: their parameters, and the forces on a particle.
#include "debris/tick_shared.h"
#include "debris/tuning.glsl"
#include "lib/kernel.glsl"
#include "lib/quaternion.glsl"
#include "lib/random.glsl"

PARAMS(TickParams);

// A 2D pool has no z.
vec3 in_plane(vec3 vector) {
    return vec3(vector.xy, params.is_2d != 0u ? 0.0 : vector.z);
}

vec3 down() {
    return direction_or(params.gravity.xyz, vec3(0.0));
}

float gravity_step() {
    return length(params.gravity.xyz) * params.tick_time * params.tick_time;
}

bool is_within_bounds(vec3 position) {
    return clamp(position, params.bounds_min.xyz, params.bounds_max.xyz) == position;
}

bool is_among(uint style, uint styles) {
    return (styles >> style & 1u) != 0u;
}

vec3 unit_axis(int axis) {
    return vec3(equal(ivec3(0, 1, 2), ivec3(axis)));
}

vec3 shortened(vec3 vector, float amount) {
    return vector * max(1.0 - amount / max(length(vector), 1.0e-20), 0.0);
}

// The even acceleration that changes a velocity over a tick as `pull` and drag do.
vec3 with_drag(vec3 pull, vec3 velocity, vec4 flight) {
    return (velocity * (flight.x - 1.0) + pull * flight.y) / params.tick_time;
}

// The curl of a sum of plane waves, which has no divergence (after Bridson and others 2007).
vec3 curl_noise(vec3 point, float phase) {
    const int WAVES = 6;
    vec3 sum = vec3(0.0);
    uint state = 7u;
    for (int wave = 0; wave < WAVES; wave++) {
        vec3 along = random_direction(state, params.is_2d != 0u);
        vec3 potential = params.is_2d != 0u ? vec3(0.0, 0.0, 1.0) : random_direction(state, false);
        float angle = dot(along, point) * (0.6 + 0.2 * float(wave)) + random(state) * 6.28;
        sum += normalize(cross(along, potential)) * cos(angle + ((wave & 1) == 0 ? phase : -phase));
    }
    return sum * sqrt(2.0 / float(WAVES));
}

vec3 acceleration_at(vec3 position, vec3 velocity, float gravity_scale) {
    vec3 sum = params.gravity.xyz * gravity_scale;
    for (int i = 0; i < params.force_count; i++) {
        vec3 away = in_plane(position - params.forces[i].position.xyz);
        float share = 1.0 - length(away) * params.forces[i].inverse_radius;
        vec3 vector = params.forces[i].vector.xyz;
        float strength = params.forces[i].strength * share;
        uint kind = params.forces[i].kind;
        if (share <= 0.0) {
            continue;
        }
        if (kind == FORCE_WIND) {
            sum += (vector - velocity) * ((1.0 - exp(-strength * params.tick_time)) / params.tick_time);
        } else if (kind == FORCE_ATTRACTOR) {
            sum -= direction_or(away, vec3(0.0)) * strength;
        } else if (kind == FORCE_VORTEX) {
            sum += direction_or(cross(vector, away), vec3(0.0)) * strength;
        } else {
            sum += curl_noise(away * params.forces[i].wave_number, params.forces[i].phase) * strength;
        }
    }
    return in_plane(sum);
}
