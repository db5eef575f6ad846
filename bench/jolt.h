/* Jolt Physics on the scene of a bodies_* case, as a baseline. */
#ifndef BENCH_JOLT_H
#define BENCH_JOLT_H

#include <voxphys/voxphys.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Copies the bodies as compounds of their merged boxes, over a box whose top is at 0, and steps them on one thread.
 * Returns the mean milliseconds of the last `timed_ticks`, and sets the mean number of boxes. Negative on failure. */
double bench_jolt_time(vxp_world *world, const vxp_terrain *bodies, size_t count, int ticks, int timed_ticks,
                       double *boxes);

#ifdef __cplusplus
}
#endif

#endif
