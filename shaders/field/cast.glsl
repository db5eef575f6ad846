// Rays through a field's cells: the field skips open space, and the cells decide the hit.
// The includer defines GRID(slot), a Grid, and GRID_WORD(slot, cell), the field's texel.
#include "field/access.glsl"
#include "field/grid_shared.h"
#include "lib/quaternion.glsl"

const float CELL_DIAGONAL = 1.74;
const float FLOOD_ERROR = 3.0;

bool grid_is_2d(int slot) {
    return GRID(slot).size.z == 1;
}

// World space to cells. A 2D grid is endless along z.
vec3 grid_vector(int slot, vec3 vector) {
    vec3 local = vxp_unrotate(GRID(slot).rotation, vector) / GRID(slot).position.w;
    return vec3(local.xy, grid_is_2d(slot) ? 0.0 : local.z);
}

vec3 grid_point(int slot, vec3 point) {
    return grid_vector(slot, point - GRID(slot).position.xyz) + vec3(0.0, 0.0, grid_is_2d(slot) ? 0.5 : 0.0);
}

bool grid_contains(int slot, ivec3 cell) {
    return all(lessThan(uvec3(cell), uvec3(GRID(slot).size.xyz)));
}

bool grid_is_solid(int slot, ivec3 cell) {
    return grid_contains(slot, cell) ? vxp_field_word_is_solid(GRID_WORD(slot, cell)) : GRID(slot).size.w != 0;
}

// How far any point of an empty cell certainly is from solid. Can be negative.
float grid_clearance(int slot, uint word) {
    float apart = length(vec3(vxp_field_word_offset(word, GRID(slot).bits.xyz)));
    apart = word <= 1u ? GRID(slot).far_reach : apart;
    return max(min(apart, GRID(slot).exact_reach), apart - FLOOD_ERROR) - CELL_DIAGONAL;
}

int least_axis(vec3 values) {
    return values.x <= values.y && values.x <= values.z ? 0 : values.y <= values.z ? 1 : 2;
}

const int CAST_MISSED = 0;
const int CAST_HIT = 1;
const int CAST_GAVE_UP = 2; // The ray is clear up to `fraction`, and unknown beyond.

struct Cast {
    int outcome;
    float fraction;
    ivec3 cell;
    int axis; // Of the face that was entered.
};

// From `from` to `from + delta`, in cells.
Cast grid_cast(int slot, vec3 from, vec3 delta, int max_steps) {
    vec3 size = vec3(GRID(slot).size.xyz);
    bvec3 is_still = lessThan(abs(delta), vec3(1.0e-20));
    vec3 forward = vec3(greaterThan(delta, vec3(0.0)));
    vec3 per_cell = 1.0 / mix(delta, vec3(1.0), is_still);
    vec3 entries = mix(((1.0 - forward) * size - from) * per_cell, vec3(-1.0e30), is_still);
    vec3 exits = mix((forward * size - from) * per_cell, vec3(1.0e30), is_still);
    float leave = min(min(exits.x, exits.y), exits.z);
    Cast ray = Cast(CAST_MISSED, max(max(max(entries.x, entries.y), entries.z), 0.0), ivec3(0), least_axis(-entries));
    vec3 outside = vec3(lessThan(from, vec3(0.0))) + vec3(greaterThanEqual(from, size));
    if (ray.fraction > min(leave, 1.0) || dot(outside, vec3(is_still)) > 0.0) {
        return ray;
    }
    float per_length = inversesqrt(max(dot(delta, delta), 1.0e-30));
    ivec3 last = GRID(slot).size.xyz - 1;
    ivec3 stride = ivec3(forward) * 2 - 1;
    ray.cell = clamp(ivec3(floor(from + delta * ray.fraction)), ivec3(0), last);
    ray.outcome = CAST_GAVE_UP;
    for (int steps = 0; steps < max_steps && ray.outcome == CAST_GAVE_UP; steps++) {
        uint word = GRID_WORD(slot, ray.cell);
        float clearance = grid_clearance(slot, word);
        if (vxp_field_word_is_solid(word)) {
            ray.outcome = CAST_HIT;
        } else if (clearance > 1.0 && ray.fraction < leave) {
            ray.fraction = min(ray.fraction + clearance * per_length, leave);
            ray.cell = clamp(ivec3(floor(from + delta * ray.fraction)), ivec3(0), last);
            ray.outcome = ray.fraction > 1.0 ? CAST_MISSED : CAST_GAVE_UP;
        } else {
            vec3 crossings = mix((vec3(ray.cell) + forward - from) * per_cell, vec3(1.0e30), is_still);
            ray.axis = least_axis(crossings);
            ray.fraction = max(ray.fraction, min(min(crossings.x, crossings.y), crossings.z));
            ray.cell += stride * ivec3(equal(ivec3(0, 1, 2), ivec3(ray.axis)));
            if (ray.fraction > 1.0) {
                ray.outcome = CAST_MISSED;
            } else if (!grid_contains(slot, ray.cell)) {
                ray.outcome = GRID(slot).size.w != 0 ? CAST_HIT : CAST_MISSED;
            }
        }
    }
    return ray;
}
