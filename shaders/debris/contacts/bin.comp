// A counting sort of the particles into cells, in stages: CLEAR, MARK, COUNT, and after the scan SCATTER.
// Sleepers far from anything that moves are left out, and so are particles whose style touches no others.
#include "debris/contacts/solver.glsl"
layout(local_size_x = CHUNK_SLOTS) in;

layout(std430, binding = BIN_PLACES) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = BIN_ENTRIES) buffer Entries { uint entries[]; };
layout(std430, binding = BIN_CELLS) buffer Cells { uint cells[]; };
layout(std430, binding = BIN_RANKS) buffer Ranks { uint ranks[]; };
layout(std430, binding = BIN_LOOKS) readonly buffer Looks { uvec4 looks[]; };

const uint LEFT_OUT = 0xFFFFFFFFu;

bool is_solitary(uint slot) {
    return params.solitary_styles != 0u && is_among(looks[slot].z & 15u, params.solitary_styles);
}

bool takes_part(uint state, ivec3 cell) {
    bool is_wanted = (state & IS_ASLEEP) == 0u || header.check_all_sleepers != 0u;
    for (int corner = 0; corner < 8 && !is_wanted; corner++) {
        is_wanted = cells[mark_index(cell, 1, corner)] == params.tick;
    }
    return is_wanted;
}

void main() {
#if defined(CLEAR)
    for (uint i = 0u; i < 4u && GROUP_INDEX * 1024u < header.cells.w; i++) {
        cells[GROUP_INDEX * 1024u + i * CHUNK_SLOTS + gl_LocalInvocationID.x] = 0u;
    }
#else
    uint slot = THREAD_INDEX;
#if defined(SCATTER)
    if (slot == 0u) {
        uint spheres = cells[header.cells.w];
        header.spheres = uvec4(folded_groups(divide_up(spheres, SOLVER_GROUP)).xyz, spheres);
    }
#endif
    if (GROUP_INDEX >= header.used.w || (places[slot].w & IS_ALIVE) == 0u) {
        return;
    }
    uvec4 place = places[slot];
    ivec3 cell = cell_of(uintBitsToFloat(place.xyz));
#if defined(MARK)
    bool disturbs = (place.w & IS_ASLEEP) == 0u && header.counters[COUNT_ASLEEP] != 0u && !is_solitary(slot);
    for (int corner = 0; corner < 8 && disturbs; corner++) {
        uint mark = mark_index(cell, 2, corner);
        if (cells[mark] != params.tick) {
            cells[mark] = params.tick;
        }
    }
#elif defined(COUNT)
    ranks[slot] = takes_part(place.w, cell) && !is_solitary(slot) ? atomicAdd(cells[cell_key(cell)], 1u) : LEFT_OUT;
#elif defined(SCATTER)
    if (ranks[slot] != LEFT_OUT) {
        entries[cells[cell_key(cell)] + ranks[slot]] = slot;
    }
#endif
#endif
}
