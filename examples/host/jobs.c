/* A tick calls the hook about a hundred times in quick succession, so an idle worker spins for a while before it
 * sleeps. */
#include "host/jobs.h"

#include <SDL.h>

#include <stdatomic.h>
#include <stdlib.h>

enum { MAX_WORKERS = 64, SPINS = 200000 };

struct host_jobs {
    vxp_task *task;
    void *context;
    atomic_int unclaimed; /* Indices below this have not been taken. */
    char apart[64];       /* Keeps the two counters in different cache lines. */
    atomic_int unfinished;
    atomic_int sleepers;
    atomic_bool is_ending;
    SDL_sem *alarm;
    int thread_count, spins;
    SDL_Thread *threads[MAX_WORKERS];
};

static bool run_one(host_jobs *jobs) {
    int left = atomic_load(&jobs->unclaimed);
    while (left > 0 && !atomic_compare_exchange_weak(&jobs->unclaimed, &left, left - 1)) {
    }
    if (left > 0) {
        jobs->task(jobs->context, (uint32_t)(left - 1));
        atomic_fetch_sub(&jobs->unfinished, 1);
    }
    return left > 0;
}

static int work(void *user) {
    host_jobs *jobs = user;
    for (int idle = 0; !atomic_load(&jobs->is_ending);) {
        idle = run_one(jobs) ? 0 : idle + 1;
        if (idle > jobs->spins) {
            atomic_fetch_add(&jobs->sleepers, 1);
            SDL_SemWait(jobs->alarm);
            idle = 0;
        }
    }
    return 0;
}

void host_jobs_run(void *user, vxp_task *task, void *context, uint32_t count) {
    host_jobs *jobs = user;
    jobs->task = task;
    jobs->context = context;
    atomic_store(&jobs->unfinished, (int)count);
    atomic_store(&jobs->unclaimed, (int)count);
    for (int sleepers = atomic_exchange(&jobs->sleepers, 0); sleepers > 0; sleepers--) {
        SDL_SemPost(jobs->alarm);
    }
    for (int idle = 0; atomic_load(&jobs->unfinished) > 0;) {
        if (!run_one(jobs) && ++idle > jobs->spins) {
            SDL_Delay(0);
        }
    }
}

host_jobs *host_jobs_create(int workers) {
    host_jobs *jobs = calloc(1, sizeof *jobs);
    if (jobs == NULL) {
        return NULL;
    }
    /* With more workers than cores, spinning would keep the busy ones from running. */
    jobs->spins = workers <= SDL_GetCPUCount() ? SPINS : 100;
    jobs->alarm = SDL_CreateSemaphore(0);
    bool is_whole = jobs->alarm != NULL;
    while (is_whole && jobs->thread_count < SDL_min(workers - 1, MAX_WORKERS)) {
        jobs->threads[jobs->thread_count] = SDL_CreateThread(work, "worker", jobs);
        is_whole = jobs->threads[jobs->thread_count++] != NULL;
    }
    if (!is_whole) {
        host_jobs_destroy(jobs);
        return NULL;
    }
    return jobs;
}

void host_jobs_destroy(host_jobs *jobs) {
    if (jobs == NULL) {
        return;
    }
    atomic_store(&jobs->is_ending, true);
    for (int i = 0; i < jobs->thread_count; i++) {
        SDL_SemPost(jobs->alarm);
    }
    for (int i = 0; i < jobs->thread_count; i++) {
        SDL_WaitThread(jobs->threads[i], NULL);
    }
    SDL_DestroySemaphore(jobs->alarm);
    free(jobs);
}
