// Lists each sphere's neighbours, and wakes the sleepers that are hit or have lost what bore them.
#include "debris/contacts/solver.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = NEIGHBORS_CELLS) readonly buffer Cells { uint cells[]; };
layout(std430, binding = NEIGHBORS_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = NEIGHBORS_STEPS) readonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = NEIGHBORS_FREE_STEPS) writeonly buffer NextSteps { uvec4 next_steps[]; };
layout(std430, binding = NEIGHBORS_LISTS) writeonly buffer Lists { uint lists[]; };

const float TOUCH = 1.04;      // In radii summed.
const float STILL_TOUCH = 1.15; // A sleeper is slower to miss a bearer than it was to count it.
const float PRESSED = 0.96;
const float BELOW = 0.25;       // Cosines from straight down: within this a neighbour is under a sphere,
const float BESIDE = -0.1;      // and within this it may bear it, by wedging it.
const float WAKING_HIT = 8.0;  // In gravity steps, as are the next.
const float WAKING_DRIFT = 1.8;

uint touching = 0u;
uint nearby = 0u;
uint bearers = 0u;
uint below = 0u;
uint flags;

void meet_as_sleeper(uint other, vec3 towards, float spacing) {
    uvec4 other_step = steps[other];
    vec3 move = uintBitsToFloat(other_step.xyz);
    bool is_bearer = spacing < STILL_TOUCH && dot(towards, down()) > 2.0 * BESIDE;
    float approach = -dot(move, towards) / gravity_step();
    // A bearer at rest has one gravity step in it too, as the solver has yet to stop it.
    // One that is still pressed well into the sleeper is only making room, and waking for it would never end.
    bool is_leaving = is_bearer && spacing > PRESSED && length(move) > WAKING_DRIFT * gravity_step() && approach < -0.5 * WAKING_DRIFT;
    bool is_hit = approach > (spacing < 0.7 ? WAKING_DRIFT : WAKING_HIT) && spacing < STILL_TOUCH;
    flags |= is_leaving || is_hit ? STEP_WOKEN : 0u;
    bearers += uint(is_bearer);
}

void meet(uint sphere, vec4 own, uint other) {
    vec4 theirs = spheres[other];
    vec3 apart = in_plane(theirs.xyz - own.xyz);
    float reach = own.w + theirs.w;
    float squared = dot(apart, apart);
    if (squared >= reach * reach * (CELL_MARGIN * CELL_MARGIN) || other == sphere || theirs.w == 0.0) {
        return;
    }
    float spacing = sqrt(squared) / reach;
    vec3 towards = direction_or(apart, vec3(0.0));
    if ((flags & STEP_STATIC) != 0u) {
        meet_as_sleeper(other, towards, spacing);
    } else if (spacing < TOUCH && dot(towards, down()) > BESIDE) {
        bearers++;
        flags |= (steps[other].w & (STEP_STATIC | STEP_HELD)) == STEP_STATIC ? STEP_FIRM : 0u;
    }
    below += uint(spacing < STILL_TOUCH && dot(towards, down()) > BELOW);
    if (spacing < TOUCH && touching < MAX_NEIGHBORS) {
        lists[list_index(sphere, touching++)] = other;
        nearby = min(nearby, MAX_NEIGHBORS - touching);
    } else if (touching + nearby < MAX_NEIGHBORS) {
        lists[list_index(sphere, MAX_NEIGHBORS - ++nearby)] = other;
    }
}

void search(uint sphere, vec4 own) {
    ivec3 cell = cell_of(own.xyz);
    uint total = header.spheres.w;
    int z_reach = params.is_2d != 0u ? 0 : 1;
    // From below, so that a full list at least has what bears the sphere.
    for (int y = -1; y <= 1; y++) {
        for (int z = -z_reach; z <= z_reach; z++) {
            uint key = cell_key(cell + ivec3(-1, y, z));
            uint first = cells[key];
            uint end = key + 3u <= header.cells.w ? cells[key + 3u] : total + cells[key + 3u - header.cells.w];
            end = end - first > 3u * MAX_CROWD ? first : end;
            for (uint other = first; other < end; other++) {
                meet(sphere, own, other < total ? other : other - total);
            }
        }
    }
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    vec4 own = spheres[sphere];
    uvec4 own_step = steps[sphere];
    flags = own_step.w;
    if (own.w != 0.0 && (flags & (STEP_STATIC | STEP_CHECK)) != STEP_STATIC) {
        search(sphere, own);
        if ((flags & STEP_WOKEN) != 0u || bearers < count_of(flags, BEARERS_SHIFT)) {
            flags = STEP_WOKEN;
            own_step.xyz = floatBitsToUint(params.gravity.xyz * (TICK_TIME * TICK_TIME));
        }
    }
    flags |= below >= 2u ? STEP_STEADY : 0u;
    flags = (flags & ~0xFFFFu) | touching << TOUCHING_SHIFT | nearby << NEARBY_SHIFT | min(bearers, 15u) << BEARERS_SHIFT;
    next_steps[sphere] = uvec4(own_step.xyz, flags);
}
