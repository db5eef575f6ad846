/* Checks of the library's own invariants. They abort, so they never guard against a caller's mistakes, and they exist
 * only in builds with VXP_VALIDATE set to 1. */
#ifndef VXP_BASE_ASSERT_H
#define VXP_BASE_ASSERT_H

#include <stdio.h>
#include <stdlib.h>

/* The condition is compiled in every build, so that it cannot go stale. */
#define VXP_ASSERT(condition)                                                                                          \
    do {                                                                                                               \
        if (VXP_VALIDATE && !(condition)) {                                                                            \
            fprintf(stderr, "voxphys: %s:%d: invariant broken: %s\n", __FILE__, __LINE__, #condition);                 \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

#endif
