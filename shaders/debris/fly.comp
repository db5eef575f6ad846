// The tick of a particle in free flight: two streams read, two written. One that may touch something else is
// left as it is, and listed for collide.comp. The list's order varies from run to run, and no result depends on it.
#include "debris/collider_contact.glsl"
#include "debris/grids.glsl"
#include "debris/storage.glsl"
#include "lib/camera.glsl"

layout(local_size_x = CHUNK_SLOTS) in;

layout(binding = TICK_VIEWS) uniform sampler2D view_tiles[MAX_VIEWS];

const uint SLOTS_A_THREAD = CHUNK_SLOTS / gl_WorkGroupSize.x;
const uint NEVER_DUE = 0x400000u;
// Up to this many, one thread hands the list over, so that the others need not wait for the atomic's round trip.
const uint SHORT_LIST = 32u;

shared uint listed, first_work, ticks_until_due, any_on_depth;
shared bool is_any_awake;
shared uint list[CHUNK_SLOTS];

bool view_is_near(int slot, vec3 point, float reach) {
    vec4 projected = CAMERA_PROJECT(params.views[slot].camera, point);
    if (projected.z + reach < params.views[slot].camera.near_depth) {
        return false;
    }
    float nearest_w = projected.w - reach * params.views[slot].camera.window.z;
    vec2 pixel = projected.xy / projected.w;
    vec2 middle = vec2(params.views[slot].camera.width, params.views[slot].camera.height) * 0.5;
    // Away from the middle of a perspective view, a move along the view axis shifts the pixel too.
    vec2 spread = reach * (params.views[slot].camera.pixels_per_unit + abs(pixel - middle) * params.views[slot].camera.window.z) / nearest_w;
    if (nearest_w > 0.0 && any(greaterThan(abs(pixel - middle), middle + spread))) {
        return false;
    }
    if (nearest_w <= 0.0 || max(spread.x, spread.y) > float(DEPTH_TILE)) {
        return true;
    }
    ivec2 texel = ivec2(clamp(pixel, vec2(0.0), middle * 2.0 - 1.0)) / DEPTH_TILE * ivec2(1, TILE_TEXELS);
    vec2 range = FETCH_OF_4(view_tiles, slot, texel).xy;
    if (projected.z + reach <= range.x || projected.z - reach - params.views[slot].thickness >= range.y) {
        return false;
    }
    vec4 plane = vec4(FETCH_OF_4(view_tiles, slot, texel + ivec2(0, 1)).xy, FETCH_OF_4(view_tiles, slot, texel + ivec2(0, 2)).xy);
    return dot(plane, vec4(point, 1.0)) < reach;
}

bool may_touch(vec3 point, float reach) {
    bool is_near = false;
    for (int slot = 0; slot < params.grid_count; slot++) {
        is_near = is_near || grid_is_near(slot, point, reach + length(grid_carried(slot, point)));
    }
    for (int slot = 0; slot < params.view_count; slot++) {
        is_near = is_near || view_is_near(slot, point, reach);
    }
    for (int slot = 0; slot < params.collider_count; slot++) {
        is_near = is_near || collider_distance(slot, point).w < reach + length(collider_carried(slot, point));
    }
    return is_near;
}

// False if the particle needs the full treatment.
bool fly(uint slot, uvec4 place, uvec4 motion) {
    vec3 position = uintBitsToFloat(place.xyz);
    vec3 velocity = uintBitsToFloat(motion.xyz);
    vec3 acceleration = acceleration_at(position, velocity);
    vec3 move = velocity * params.carry + acceleration * params.drop;
    if ((place.w & NEEDS_COLLIDE) != 0u ||
        may_touch(position + move * 0.5, (length(move) + size_of(motion.w) * 1.1) * 0.5)) {
        return false;
    }
    places[slot] = with_word(position + move, place.w & ~IS_TOUCHED);
    motions[slot] = with_word(velocity * params.decay + acceleration * params.carry, motion.w & 0xFFFFu);
    return true;
}

void tick_slot(uint slot, uvec4 place, uvec4 motion) {
    if ((place.w & IS_HELD) != 0u && has_reached(params.tick - 1u, looks[slot].z >> 8)) {
        place.w &= ~IS_HELD;
        places[slot].w = place.w;
    }
    bool is_mortal = (place.w & IS_ENDLESS) == 0u;
    if (is_mortal && has_reached(params.tick, place.w >> 8)) {
        retire(slot, place.w, COUNT_EXPIRED);
    } else if ((place.w & IS_ASLEEP) != 0u) {
        atomicMin(ticks_until_due, is_mortal ? ((place.w >> 8) - params.tick) & TICK_MASK : NEVER_DUE);
        atomicOr(any_on_depth, place.w & IS_ON_DEPTH);
    } else {
        is_any_awake = true;
        if ((place.w & IS_HELD) != 0u) {
            return;
        }
        if (!fly(slot, place, motion)) {
            list[atomicAdd(listed, 1u)] = slot;
        }
    }
}

// Makes room for the list, and returns where it goes.
uint reserve_work(uint parity) {
    uint first = atomicAdd(header.work[parity].w, listed);
    uint groups = divide_up(first + listed, COLLIDE_GROUP);
    if (groups != divide_up(first, COLLIDE_GROUP)) {
        atomicMax(header.work[parity].x, min(groups, GROUPS_PER_ROW));
        if (groups > GROUPS_PER_ROW) {
            atomicMax(header.work[parity].y, divide_up(groups, GROUPS_PER_ROW));
        }
    }
    return first;
}

void hand_over_list(uint thread, uint parity) {
    if (listed > SHORT_LIST) {
        if (thread == 0u) {
            first_work = reserve_work(parity);
        }
        SYNC_GROUP();
        for (uint i = thread; i < listed; i += gl_WorkGroupSize.x) {
            work[first_work + i] = list[i];
        }
    } else if (listed != 0u && thread == 0u) {
        uint first = reserve_work(parity);
        for (uint i = 0u; i < listed; i++) {
            work[first + i] = list[i];
        }
    }
}

void main() {
    uint chunk = GROUP_INDEX;
    uint thread = gl_LocalInvocationID.x;
    uint parity = params.tick & 1u;
    if (chunk == 0u && thread == 0u) {
        header.work[1u - parity] = uvec4(0u, 1u, 1u, 0u);
    }
    if (chunk >= params.chunk_count || int(chunks[chunk].due - params.tick) > 0) {
        return;
    }
    uvec4 own_places[SLOTS_A_THREAD];
    uvec4 own_motions[SLOTS_A_THREAD];
    for (uint i = 0u; i < SLOTS_A_THREAD; i++) {
        own_places[i] = places[chunk * CHUNK_SLOTS + i * gl_WorkGroupSize.x + thread];
        own_motions[i] = motions[chunk * CHUNK_SLOTS + i * gl_WorkGroupSize.x + thread];
    }
    start_tally();
    if (thread == 0u) {
        listed = 0u;
        ticks_until_due = NEVER_DUE;
        any_on_depth = 0u;
        is_any_awake = false;
    }
    SYNC_GROUP();
    for (uint i = 0u; i < SLOTS_A_THREAD; i++) {
        if ((own_places[i].w & IS_ALIVE) != 0u) {
            tick_slot(chunk * CHUNK_SLOTS + i * gl_WorkGroupSize.x + thread, own_places[i], own_motions[i]);
        }
    }
    SYNC_GROUP();
    finish_tally();
    if (thread == 0u) {
        chunks[chunk].due = params.tick + (is_any_awake ? 1u : ticks_until_due);
        chunks[chunk].on_depth = any_on_depth;
    }
    hand_over_list(thread, parity);
}
