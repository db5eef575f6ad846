/* For --kernels: the GPU time of each compute kernel. The world's GL loader hands out dispatch functions that put a
 * timestamp on either side of each dispatch. */
#ifndef BENCH_KERNEL_TIMES_H
#define BENCH_KERNEL_TIMES_H

#include "host/context.h"

#include <stdio.h>

/* Until this is called, the loader is the host's and the other functions do nothing. */
void kernel_times_enable(bool is_software);
vxp_gl_function kernel_times_loader(const char *name);

/* Around the work of one round, which the second waits for. */
void kernel_times_begin_round(void);
void kernel_times_end_round(void);

/* Keeps the mean of the rounds since the last call, if it is the slowest of the case so far. */
void kernel_times_end_stretch(void);

/* Prints the slowest stretch, if there is one, and forgets it. */
void kernel_times_print(FILE *stream);

#endif
