// An exclusive prefix sum over one group, whose size is a multiple of 16. Include it after the local size.
#include "lib/kernel.glsl"

const uint SCAN_RUNS = gl_WorkGroupSize.x / 16u;
shared uint scan_values[gl_WorkGroupSize.x + SCAN_RUNS]; // One spare word a run avoids bank conflicts.
shared uint scan_run_starts[SCAN_RUNS + 1u];

// Every thread of the group must call it. Returns the sum of the lower threads' values.
uint group_scan(uint value, out uint total) {
    uint thread = gl_LocalInvocationID.x;
    scan_values[thread + thread / 16u] = value;
    SYNC_GROUP();
    if (thread < SCAN_RUNS) {
        uint sum = 0u;
        for (uint i = thread * 17u; i < thread * 17u + 16u; i++) {
            uint item = scan_values[i];
            scan_values[i] = sum;
            sum += item;
        }
        scan_run_starts[thread + 1u] = sum;
    }
    SYNC_GROUP();
    if (thread == 0u) {
        uint sum = 0u;
        scan_run_starts[0] = 0u;
        for (uint run = 1u; run <= SCAN_RUNS; run++) {
            sum += scan_run_starts[run];
            scan_run_starts[run] = sum;
        }
    }
    SYNC_GROUP();
    total = scan_run_starts[SCAN_RUNS];
    uint before = scan_run_starts[thread / 16u] + scan_values[thread + thread / 16u];
    SYNC_GROUP();
    return before;
}
