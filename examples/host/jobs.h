/* A small job system on SDL's threads, in the form that a world's `parallel_for` hook takes. */
#ifndef HOST_JOBS_H
#define HOST_JOBS_H

#include <voxphys/world.h>

typedef struct host_jobs host_jobs;

/* The calling thread counts as one of the workers. NULL if memory or threads run out. */
host_jobs *host_jobs_create(int workers);
void host_jobs_destroy(host_jobs *jobs);

/* `user` is a host_jobs, which the world's desc passes on. */
void host_jobs_run(void *user, vxp_task *task, void *context, uint32_t count);

#endif
