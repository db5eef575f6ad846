// Turns a batch's settings into a new particle.
#include "debris/control.glsl"
#include "debris/emit_shared.h"
#include "lib/quaternion.glsl"
#include "lib/random.glsl"

PARAMS(EmitParams);

struct Newborn {
    uvec4 place, motion, spin, look;
};

uint random_state(int batch, uint index) {
    return hash(params.batches[batch].random_seed ^ hash(index));
}

vec3 launch_velocity(int batch, vec3 position, inout uint state) {
    bool is_2d = params.is_2d != 0u;
    vec3 any_direction = random_direction(state, is_2d);
    vec3 away = (position - params.batches[batch].center.xyz) * vec3(1.0, 1.0, float(!is_2d));
    vec3 outwards = direction_or(away, any_direction);
    vec3 direction = direction_or(mix(outwards, any_direction, params.batches[batch].scatter), any_direction);
    return params.batches[batch].velocity.xyz +
           direction * mix(params.batches[batch].speed_min, params.batches[batch].speed_max, random(state));
}

vec3 inherited_velocity(int batch, vec3 position) {
    return params.batches[batch].pivot_velocity.xyz +
           cross(params.batches[batch].angular_velocity.xyz, position - params.batches[batch].pivot.xyz);
}

void place_particle(inout InitialState initial, vec3 position) {
    initial.x = position.x;
    initial.y = position.y;
    initial.z = position.z;
}

// What the batch gives a particle at `position`, for the caller to amend.
InitialState launch_particle(int batch, vec3 position, inout uint state) {
    InitialState initial;
    place_particle(initial, position);
    initial.size = mix(params.batches[batch].size_min, params.batches[batch].size_max, random(state));
    initial.velocity = vec4(launch_velocity(batch, position, state), 0.0);
    uint color_a = params.batches[batch].color_a;
    uint color_b = params.batches[batch].color_b;
    uint blend = packUnorm4x8(mix(unpackUnorm4x8(color_a), unpackUnorm4x8(color_b), random(state)));
    initial.cell = (blend & 0xFFFFFFu) | (color_a & 0xFF000000u);
    initial.tag = params.batches[batch].tag;
    initial.style = params.batches[batch].style;
    uint life_span = params.batches[batch].life_max - params.batches[batch].life_min;
    initial.life = params.batches[batch].life_min + uint(random(state) * float(life_span) + 0.5);
    return initial;
}

Newborn give_birth(int batch, InitialState initial, uint delay, inout uint state) {
    bool is_2d = params.is_2d != 0u;
    uint birth = params.tick + delay;
    uint flags = IS_ALIVE | IS_TOUCHED | (initial.life == 0u ? IS_ENDLESS : 0u) | (delay != 0u ? IS_WAITING : 0u);
    vec3 axis = random_direction(state, false);
    axis = is_2d ? vec3(0.0, 0.0, axis.z < 0.0 ? -1.0 : 1.0) : axis;
    vec3 rate = axis * mix(params.batches[batch].spin_min, params.batches[batch].spin_max, random(state));
    return Newborn(with_word(vec3(initial.x, initial.y, initial.z), flags | (birth + initial.life) << 8),
                   with_word(vec3(initial.velocity.xy, is_2d ? 0.0 : initial.velocity.z),
                             packHalf2x16(vec2(clamp(initial.size, 1.0e-4, 1.0e4), 0.0))),
                   pack_spin(params.batches[batch].rotation, rate, birth),
                   uvec4(initial.cell, initial.tag, initial.style | birth << 8, 0u));
}
