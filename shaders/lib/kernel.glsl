// What every kernel needs: its parameters, and its place in a folded dispatch.
#include "lib/shared.h"

#define PARAMS(type)                                                                                                   \
    layout(std140, binding = PARAMS_BINDING) uniform Params {                                                          \
        type params;                                                                                                   \
    }

// The last row of a folded dispatch can run past the work, so kernels check their index.
#define GROUP_INDEX (gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x)
#define THREAD_INDEX (GROUP_INDEX * gl_WorkGroupSize.x + gl_LocalInvocationID.x)

#define SYNC_GROUP()                                                                                                   \
    memoryBarrierShared();                                                                                             \
    barrier()

uint divide_up(uint value, uint divisor) {
    return (value + divisor - 1u) / divisor;
}

// Indirect arguments for that many groups, in xyz, folded evenly.
uvec4 folded_groups(uint groups) {
    uint rows = max(divide_up(groups, GROUPS_PER_ROW), 1u);
    return uvec4(divide_up(groups, rows), rows, 1u, groups);
}
