// Writes a record for each pick, or removes it.
#include "atlas/scene.glsl"
#include "debris/pick.glsl"
#include "lib/octahedral.glsl"
#include "lib/random.glsl"
layout(local_size_x = CHUNK_SLOTS) in;
#include "lib/group_scan.glsl"

layout(std430, binding = POOL_SCRATCH) readonly buffer Hits { uvec4 hits[]; }; // Point, normal and speed.
layout(std430, binding = GATHER_IMPACTS) buffer Impacts { uint impacts[]; };

// How many records the slot gives. A particle that an impact has killed still has its words.
uint pick_weight(uint slot, uvec4 place) {
    if (params.mode == PICK_EVENTS) {
        return uint((impacts[slot] & IMPACT_IS_EVENT) != 0u);
    }
    if (params.mode == PICK_SPAWNS) {
        return (impacts[slot] & IMPACT_SPAWNS) != 0u ? table.styles[looks[slot].z & 15u].spawn_count : 0u;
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
void write_children(uint slot, uvec4 place, uint first, uint count) {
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
            write_children(slot, place, rank, weight);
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
