// Lists the particles that take part, in stages: MARK, UNFILED, FILED, and at last UNMARK. See marks.glsl.
// The list's order varies from run to run, and no result depends on it.
#include "debris/contacts/marks.glsl"
// A small group takes a whole chunk, since in a resting heap most threads have nothing to do.
layout(local_size_x = GATHER_GROUP) in;

layout(std430, binding = GATHER_PLACES) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = GATHER_MOTIONS) readonly buffer Motions { uvec4 motions[]; };
layout(std430, binding = GATHER_LOOKS) readonly buffer Looks { uvec4 looks[]; };
layout(std430, binding = GATHER_CELLS) buffer Cells { uint cells[]; };
layout(std430, binding = GATHER_MEMBERS) writeonly buffer Members { uint members[]; };
layout(std430, binding = GATHER_STARTS) readonly buffer Starts { uint starts[]; };
layout(std430, binding = GATHER_FILE) readonly buffer File { uint filed_slots[]; };

shared uint listed, first_member, sleepers_visited;
shared uint list[CHUNK_SLOTS];

bool is_solitary(uint slot) {
    return params.solitary_styles != 0u && is_among(looks[slot].z & 15u, params.solitary_styles);
}

// The marks reach back along the last move, since a sleeper must notice that its support has gone.
void mark_around(vec3 position, vec3 velocity) {
    vec3 back = clamp(in_cells(-velocity * params.tick_time), -MAX_MARKED_MOVE, MAX_MARKED_MOVE);
    vec3 reach = in_plane(vec3(MARK_REACH));
    ivec3 cell = cell_of(position);
    vec3 inside = in_cells(position) - vec3(cell);
    ivec3 low = cell + ivec3(floor(inside + min(back, 0.0) - reach));
    ivec3 high = cell + ivec3(floor(inside + max(back, 0.0) + reach));
    for (ivec3 block = low >> BLOCK_SHIFT; block.z <= high.z >> BLOCK_SHIFT.z; block = next_block(block, low, high)) {
        uint bucket = bucket_of(block);
        uint marks = marks_within(block, low, high);
        if ((marks & ~cells[marks_index(bucket)]) != 0u && atomicOr(cells[marks_index(bucket)], marks) == 0u) {
            cells[marked_list_index(atomicAdd(header.marked.w, 1u))] = bucket;
        }
    }
}

bool is_marked(uvec4 place) {
    ivec3 cell = cell_of(uintBitsToFloat(place.xyz));
    ivec3 block = cell >> BLOCK_SHIFT;
    return (cells[marks_index(bucket_of(block))] & marks_within(block, cell, cell)) != 0u;
}

void start_list() {
    if (gl_LocalInvocationID.x == 0u) {
        listed = 0u;
        sleepers_visited = 0u;
    }
    SYNC_GROUP();
}

// One atomic a group reaches memory.
void hand_over_list() {
    SYNC_GROUP();
    uint count = listed;
    if (gl_LocalInvocationID.x == 0u && count != 0u) {
        first_member = atomicAdd(header.spheres.w, count);
    }
    if (gl_LocalInvocationID.x == 0u && sleepers_visited != 0u) {
        atomicAdd(header.unfiled_visits, sleepers_visited);
    }
    SYNC_GROUP();
    for (uint i = gl_LocalInvocationID.x; i < count; i += GATHER_GROUP) {
        members[first_member + i] = list[i];
    }
}

void mark_chunk(uint chunk) {
    for (uint i = gl_LocalInvocationID.x; i < CHUNK_SLOTS; i += GATHER_GROUP) {
        uint slot = chunk * CHUNK_SLOTS + i;
        if (!is_filed(slot) && (places[slot].w & (IS_ALIVE | IS_ASLEEP)) == IS_ALIVE && !is_solitary(slot)) {
            mark_around(uintBitsToFloat(places[slot].xyz), uintBitsToFloat(motions[slot].xyz));
        }
    }
}

void gather_unfiled(uint chunk) {
    bool takes_all = header.check_all_sleepers != 0u;
    start_list();
    for (uint i = gl_LocalInvocationID.x; i < CHUNK_SLOTS; i += GATHER_GROUP) {
        uint slot = chunk * CHUNK_SLOTS + i;
        if (takes_all || !is_filed(slot)) {
            uvec4 place = places[slot];
            bool needs_mark = (place.w & IS_ASLEEP) != 0u && !takes_all;
            if (needs_mark) {
                atomicAdd(sleepers_visited, 1u);
            }
            if ((place.w & IS_ALIVE) != 0u && (!needs_mark || is_marked(place)) && !is_solitary(slot)) {
                list[atomicAdd(listed, 1u)] = slot;
            }
        }
    }
    hand_over_list();
}

void gather_filed(uint bucket) {
    uint end = starts[bucket + 1u];
    for (uint first = starts[bucket]; first < end; first += CHUNK_SLOTS) {
        start_list();
        for (uint i = first + gl_LocalInvocationID.x; i < min(first + CHUNK_SLOTS, end); i += GATHER_GROUP) {
            uint slot = filed_slots[i];
            if (is_filed(slot) && is_marked(places[slot]) && !is_solitary(slot)) {
                list[atomicAdd(listed, 1u)] = slot;
            }
        }
        hand_over_list();
    }
}

void main() {
#if defined(MARK)
    // A chunk that has an awake particle is due.
    if (GROUP_INDEX < header.used.w && int(chunks[GROUP_INDEX].due - params.tick) <= 0) {
        mark_chunk(GROUP_INDEX);
    }
#elif defined(UNFILED)
    if (THREAD_INDEX == 0u) {
        header.marked.xyz = folded_groups(header.marked.w).xyz;
    }
    if (GROUP_INDEX < header.used.w && chunks[GROUP_INDEX].live != 0u) {
        gather_unfiled(GROUP_INDEX);
    }
#elif defined(FILED)
    if (GROUP_INDEX < header.marked.w) {
        gather_filed(cells[marked_list_index(GROUP_INDEX)]);
    }
#elif defined(UNMARK)
    if (THREAD_INDEX < header.marked.w) {
        cells[marks_index(cells[marked_list_index(THREAD_INDEX)])] = 0u;
    }
#endif
}
