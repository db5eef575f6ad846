// Lists each sphere's neighbours, and wakes the sleepers that are hit or have lost a support.
#include "debris/contacts/solver.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = NEIGHBORS_CELLS) readonly buffer Cells { uint cells[]; };
layout(std430, binding = NEIGHBORS_SPHERES) readonly buffer Spheres { vec4 spheres[]; };
layout(std430, binding = NEIGHBORS_STEPS) readonly buffer Steps { uvec4 steps[]; };
layout(std430, binding = NEIGHBORS_FREE_STEPS) writeonly buffer NextSteps { uvec4 next_steps[]; };
layout(std430, binding = NEIGHBORS_LISTS) writeonly buffer Lists { uint lists[]; };

uint touching = 0u;
uint nearby = 0u;
uint supports = 0u;
uint squeezers = 0u;
uint flags;
uint linger;
float support_cosine = 0.0;
vec3 pressure = vec3(0.0);

bool disturbs_sleeper(uvec4 other_step, vec3 towards, float spacing) {
    vec3 move = uintBitsToFloat(other_step.xyz);
    float approach = -dot(move, towards) / gravity_step();
    // A support at rest has one gravity step in it too, as the solver has yet to stop it. One that is still pressed
    // well into the sleeper is only making room, and waking for it would never end.
    bool is_leaving = dot(towards, down()) > BESIDE && spacing > PRESSED &&
                      length(move) > WAKING_DRIFT * gravity_step() && approach < -0.5 * WAKING_DRIFT;
    return is_leaving || approach > (spacing < INSIDE ? WAKING_DRIFT : WAKING_HIT);
}

// For a neighbour that touches, or nearly does.
void take_note_of(uvec4 other_step, vec3 towards, float spacing) {
    bool is_asleep = (flags & STEP_STATIC) != 0u;
    float cosine = dot(towards, down());
    if (is_asleep && disturbs_sleeper(other_step, towards, spacing)) {
        flags |= STEP_WOKEN;
    }
    if (cosine > (is_asleep ? STILL_BELOW : BELOW)) {
        supports++;
        support_cosine = cosine;
        flags |= other_step.w & STEP_CARRIED;
    }
    squeezers += uint(spacing < (is_asleep ? STILL_SQUEEZE : SQUEEZE));
    // The periods for which its neighbours must have lingered before a sphere may sleep.
    uint settling = uint(round(float(MAX_LINGER) * slipperiness()));
    if ((other_step.w & STEP_ASLEEP) != 0u) {
        flags |= STEP_BY_SLEEPER | (cosine > BELOW ? STEP_FIRM : 0u);
    } else if ((other_step.w & STEP_STATIC) == 0u && count_of(other_step.w, LINGER_SHIFT) + 1u < settling) {
        linger = min(linger, count_of(other_step.w, LINGER_SHIFT));
        flags |= STEP_UNSETTLED;
    }
}

void meet(uint sphere, vec4 own, uint other) {
    vec4 theirs = spheres[other];
    if (other == sphere || theirs.w == 0.0) {
        return;
    }
    vec3 apart = in_plane(theirs.xyz - own.xyz);
    float spacing = length(apart) / (own.w + theirs.w);
    vec3 towards = direction_or(apart, vec3(0.0));
    if (params.friction < SLIPPERY_FRICTION && dot(towards, down()) <= BELOW) {
        pressure -= towards - down() * dot(towards, down());
    }
    if (spacing < ((flags & STEP_STATIC) != 0u ? STILL_TOUCH : TOUCH)) {
        take_note_of(steps[other], towards, spacing);
    }
    if (spacing < TOUCH && touching < MAX_NEIGHBORS) {
        lists[list_index(sphere, touching++)] = other;
        nearby = min(nearby, MAX_NEIGHBORS - touching);
    } else if (touching + nearby < MAX_NEIGHBORS) {
        lists[list_index(sphere, MAX_NEIGHBORS - ++nearby)] = other;
    }
}

// A row of cells may run past the last sphere and on from the first.
uint wrapped(uint sphere, uint total) {
    return min(sphere, sphere - total);
}

// A bit for each of up to 32 spheres that is near. Few are, so the threads of a warp first find them in step with each
// other, and four at a time so that the reads overlap.
uint find_near(vec4 own, uint first, uint count, uint total) {
    uint near = 0u;
    for (uint four = 0u; four < count; four += 4u) {
        for (uint i = 0u; i < 4u; i++) {
            uint place = min(four + i, count - 1u);
            vec4 theirs = spheres[wrapped(first + place, total)];
            vec3 apart = in_plane(theirs.xyz - own.xyz);
            float reach = (own.w + theirs.w) * CELL_MARGIN;
            near |= uint(dot(apart, apart) < reach * reach) << place;
        }
    }
    return near;
}

void search(uint sphere, vec4 own) {
    ivec3 cell = cell_of(own.xyz);
    uint total = header.spheres.w;
    int z_reach = params.is_2d != 0u ? 0 : 1;
    // From below, so that a full list at least has what supports the sphere.
    for (int y = -1; y <= 1; y++) {
        for (int z = -z_reach; z <= z_reach; z++) {
            uint key = cell_key(cell + ivec3(-1, y, z));
            uint first = cells[key];
            uint end = key + 3u <= header.cells.w ? cells[key + 3u] : total + cells[key + 3u - header.cells.w];
            end = end - first > 3u * MAX_CROWD ? first : end;
            for (; first < end; first += 32u) {
                for (uint near = find_near(own, first, min(end - first, 32u), total); near != 0u; near &= near - 1u) {
                    meet(sphere, own, wrapped(first + uint(findLSB(near)), total));
                }
            }
        }
    }
}

vec3 nudge(vec3 position) {
    uvec3 bits = floatBitsToUint(position);
    uint state = hash(bits.x ^ hash(bits.y ^ hash(bits.z)));
    vec3 any_direction = random_direction(state, params.is_2d != 0u);
    return direction_or(any_direction - down() * dot(any_direction, down()), vec3(0.0)) *
           (BALANCE_NUDGE * gravity_step());
}

void main() {
    uint sphere = THREAD_INDEX;
    if (sphere >= header.spheres.w) {
        return;
    }
    vec4 own = spheres[sphere];
    uvec4 own_step = steps[sphere];
    vec3 move = uintBitsToFloat(own_step.xyz);
    flags = own_step.w & ~STEP_CARRIED;
    linger = count_of(flags, LINGER_SHIFT);
    if (own.w != 0.0 && (flags & (STEP_STATIC | STEP_CHECK)) != STEP_STATIC) {
        search(sphere, own);
        supports = max(supports, uint(squeezers >= 2u));
    }
    if ((flags & STEP_CHECK) != 0u && own.w != 0.0 &&
        ((flags & (STEP_WOKEN | STEP_CARRIED | STEP_UNSETTLED)) != 0u || supports < count_of(flags, SUPPORTS_SHIFT))) {
        flags = (flags & ~(STEP_STATIC | STEP_ASLEEP)) | STEP_WOKEN;
        linger = min(linger, WOKEN_LINGER);
        move = params.gravity.xyz * (params.tick_time * params.tick_time);
    }
    if ((flags & STEP_STATIC) == 0u && supports == 1u &&
        1.0 - support_cosine * support_cosine < BALANCE_SINE * BALANCE_SINE) {
        move += nudge(own.xyz);
    }
    if ((flags & STEP_STATIC) == 0u && supports != 0u) {
        move += pressure * (LIQUID_PRESSURE * slipperiness() * gravity_step());
    }
    flags = with_count(with_count(flags, TOUCHING_SHIFT, touching), NEARBY_SHIFT, nearby);
    flags = with_count(with_count(flags, SUPPORTS_SHIFT, min(supports, MAX_SUPPORTS)), LINGER_SHIFT, linger);
    next_steps[sphere] = with_word(move, flags);
}
