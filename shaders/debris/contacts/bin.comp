// A counting sort into cells of the particles that take part, in stages: CLEAR, COUNT, and after the scan SCATTER.
#include "debris/contacts/solver.glsl"
layout(local_size_x = SOLVER_GROUP) in;

layout(std430, binding = BIN_PLACES) readonly buffer Places { uvec4 places[]; };
layout(std430, binding = BIN_ENTRIES) buffer Entries { uint entries[]; };
layout(std430, binding = BIN_CELLS) buffer Cells { uint cells[]; };
layout(std430, binding = BIN_RANKS) buffer Ranks { uint ranks[]; };
layout(std430, binding = BIN_MEMBERS) readonly buffer Members { uint members[]; };

void main() {
#if defined(CLEAR)
    for (uint i = gl_LocalInvocationID.x; i < CELLS_A_CLEAR && GROUP_INDEX * CELLS_A_CLEAR < header.cells.w;
         i += SOLVER_GROUP) {
        cells[GROUP_INDEX * CELLS_A_CLEAR + i] = 0u;
    }
#else
    uint member = THREAD_INDEX;
    if (member >= header.spheres.w) {
        return;
    }
    uint key = cell_key(cell_of(uintBitsToFloat(places[members[member]].xyz)));
#if defined(COUNT)
    ranks[member] = atomicAdd(cells[key], 1u);
#else
    entries[cells[key] + ranks[member]] = members[member];
#endif
#endif
}
