// Writes a record for each pick, or removes it.
#include "atlas/scene.glsl"
#include "debris/access.glsl"
#include "debris/children.glsl"
#include "lib/octahedral.glsl"
layout(local_size_x = CHUNK_SLOTS) in;
#include "lib/group_scan.glsl"

layout(std430, binding = POOL_SCRATCH) readonly buffer Hits { uvec4 hits[]; }; // Point, normal and speed.

// How many records the slot gives.
uint pick_weight(uint slot, uvec4 place) {
    if (params.mode == PICK_EVENTS) {
        return uint((impacts[slot] & IMPACT_IS_EVENT) != 0u);
    }
    if (params.mode == PICK_SPAWNS) {
        return child_total(slot, place.w);
    }
    return uint(is_picked(slot, place));
}

void write_event(uint slot, uint rank) {
    uint impact = impacts[slot];
    if (rank < params.limit) {
        uint instance = impact & IMPACT_INSTANCE_MASK;
        bool is_named = bitfieldExtract(impact, IMPACT_SURFACE_SHIFT, 2) != SURFACE_DEPTH &&
                        (selected_flags(instance, uvec2(0xFFFFFFFFu)) & INSTANCE_IS_FIELD) == 0u;
        uvec2 handle = is_named ? instance_handle(instance) : uvec2(0u);
        items[rank * 3u] = hits[slot];
        items[rank * 3u + 1u] = uvec4(impact, looks[slot].xy, params.tick);
        items[rank * 3u + 2u] = uvec4(handle, 0u, 0u);
    }
    impacts[slot] = impact & ~IMPACT_IS_EVENT;
}

// Children start at the parent's centre, which is known to be clear, and fly off the surface.
void write_impact_children(uint slot, uvec4 place, uint first, uint count) {
    uvec4 look = looks[slot];
    uint style = look.z & 15u;
    vec3 normal = octahedral_decode(unpackSnorm4x8(hits[slot].w).xy);
    float speed = unpackHalf2x16(hits[slot].w).y * table.styles[style].spawn_speed;
    float size = size_of(motions[slot].w) * table.styles[style].spawn_size;
    uint life_span = table.styles[style].spawn_life_max - table.styles[style].spawn_life_min;
    uint state = hash(params.random_seed ^ hash(slot));
    for (uint rank = first; rank < min(first + count, params.limit); rank++) {
        vec3 direction = direction_or(normal + random_direction(state, params.is_2d != 0u), normal);
        items[rank * 3u] = uvec4(place.xyz, floatBitsToUint(size));
        items[rank * 3u + 1u] = with_word(direction * speed * mix(0.5, 1.0, random(state)), 0u);
        uint life = table.styles[style].spawn_life_min + uint(random(state) * float(life_span) + 0.5);
        items[rank * 3u + 2u] = uvec4(look.xy, life, table.styles[style].spawn_style);
    }
    impacts[slot] &= ~IMPACT_SPAWNS;
}

// They fly off in any direction, from points spread evenly over the `path` that ends at the parent's centre.
void write_shed_children(uint slot, uvec4 place, Children children, vec3 path, uint first, uint count) {
    uvec4 motion = motions[slot];
    uint state = hash(params.random_seed ^ hash(slot ^ hash(first)));
    for (uint i = 0u; i < count && first + i < params.limit; i++) {
        uint item = (first + i) * 3u;
        vec3 position = uintBitsToFloat(place.xyz) - path * ((float(i) + 0.5) / float(count));
        vec3 direction = random_direction(state, params.is_2d != 0u);
        float speed = mix(children.speed_min, children.speed_max, random(state));
        uint life = children.life_min + uint(random(state) * float(children.life_max - children.life_min) + 0.5);
        items[item] = with_word(position, floatBitsToUint(size_of(motion.w) * children.size));
        items[item + 1u] = with_word(direction * speed + uintBitsToFloat(motion.xyz) * children.inherit_motion, 0u);
        items[item + 2u] = uvec4(looks[slot].xy, life, children.style);
    }
}

void write_children(uint slot, uvec4 place, uint first) {
    uvec3 counts = child_counts(slot, place.w);
    uvec4 look = looks[slot];
    uint style = look.z & 15u;
    vec3 path = (place.w & IS_TOUCHED) != 0u ? vxp_debris_last_move(look.w)
                                             : uintBitsToFloat(motions[slot].xyz) * params.tick_time;
    write_impact_children(slot, place, first, counts.x);
    write_shed_children(slot, place, table.styles[style].death, vec3(0.0), first + counts.x, counts.y);
    write_shed_children(slot, place, table.styles[style].trail, path, first + counts.x + counts.y, counts.z);
    if (place.w == HAS_JUST_DIED) {
        places[slot].w = 0u;
    }
}

void write_particle(uint slot, uvec4 place, uint rank) {
    items[rank * 4u] = place;
    items[rank * 4u + 1u] = motions[slot];
    items[rank * 4u + 2u] = spins[slot];
    items[rank * 4u + 3u] = uvec4(looks[slot].xyz, slot);
}

void main() {
    uint chunk = GROUP_INDEX;
    if (chunk >= header.used.w || chunks[chunk].picked[PICK_LANE] == 0u) {
        return;
    }
    start_tally();
    uint slot = THREAD_INDEX;
    uvec4 place = places[slot];
    uint weight = pick_weight(slot, place);
    uint total;
    uint rank = chunks[chunk].rank + group_scan(weight, total);
    if (weight != 0u) {
        if (params.mode == PICK_EVENTS) {
            write_event(slot, picked.first_new + rank);
        } else if (params.mode == PICK_SPAWNS) {
            write_children(slot, place, rank);
        } else if (params.mode == PICK_OLDEST) {
            if (rank < header.recycling.w) {
                retire(slot, place.w, COUNT_RECYCLED);
            }
        } else if (rank < params.limit) {
            write_particle(slot, place, rank);
            if (params.mode == PICK_RUBBLE) {
                retire(slot, place.w, COUNT_COLLECTED);
            }
        }
    }
    SYNC_GROUP();
    finish_tally();
    if (gl_LocalInvocationID.x == 0u) {
        chunks[chunk].picked[PICK_LANE] = 0u;
    }
}
