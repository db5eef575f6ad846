// Sums the crossings of each column into winding numbers, from both ends, and leaves its evidence on each gap.
#define WRITES_GRID
#include "voxels/shell.glsl"
#include "voxels/evidence.glsl"
layout(local_size_x = VOXELIZE_GROUP) in;

layout(std430, binding = VOXELIZE_CROSSINGS) buffer Crossings { uint crossings[]; };

// The bias undoes what a negative field has borrowed from the one above.
int crossings_at(uint axis, uint rank) {
    return int((crossings[2u * rank] + 0x20080200u) >> (10u * axis) & 1023u) - 512;
}

void add_evidence(uint axis, uint rank, uint evidence) {
    atomicOr(crossings[2u * rank + 1u], evidence << (4u * axis));
}

void main() {
    if (THREAD_INDEX >= grid.first_column.w) {
        return;
    }
    uint axis = plane_of_column(THREAD_INDEX);
    uvec2 span = column_ranks(axis, THREAD_INDEX - pick(grid.first_column, axis));
    if (span.y > params.capacity) {
        return;
    }
    int total = 0;
    int crossed = 0;
    for (uint rank = span.x; rank < span.y; rank++) {
        total += crossings_at(axis, rank);
        crossed += abs(crossings_at(axis, rank));
    }
    if (crossed > 1) {
        grid.has_inside = 1u;
    }
    int winding = 0;
    int last_inside = 0;
    uint first_outside = span.x;
    for (uint rank = span.x; rank < span.y; rank++) {
        add_evidence(axis, rank, uint(winding != 0) + uint(winding != total) + (rank > span.x ? EVIDENCE_WALLED : 0u));
        if (winding != 0) {
            if (total == 0 && last_inside * winding < 0) {
                for (uint gap = first_outside; gap < rank; gap++) {
                    add_evidence(axis, gap, EVIDENCE_OPPOSED);
                }
            }
            last_inside = winding;
            first_outside = rank + 1u;
        }
        winding += crossings_at(axis, rank);
    }
}
