/* host/jobs.h on the thread pool of Windows. */
#include "host/jobs.h"

#include <windows.h>

#include <stdlib.h>

struct host_jobs {
    vxp_task *task;
    void *context;
    LONG unclaimed;
    int workers;
    TP_WORK *work;
};

static void run_tasks(host_jobs *jobs) {
    for (LONG index; (index = InterlockedDecrement(&jobs->unclaimed)) >= 0;) {
        jobs->task(jobs->context, (uint32_t)index);
    }
}

static void CALLBACK help(TP_CALLBACK_INSTANCE *instance, void *jobs, TP_WORK *work) {
    (void)instance, (void)work;
    run_tasks(jobs);
}

void host_jobs_run(void *user, vxp_task *task, void *context, uint32_t count) {
    host_jobs *jobs = user;
    jobs->task = task;
    jobs->context = context;
    jobs->unclaimed = (LONG)count;
    for (int i = 1; i < jobs->workers; i++) {
        SubmitThreadpoolWork(jobs->work);
    }
    run_tasks(jobs);
    /* Helpers that have not started are not needed any more. */
    WaitForThreadpoolWorkCallbacks(jobs->work, TRUE);
}

host_jobs *host_jobs_create(int workers) {
    host_jobs *jobs = calloc(1, sizeof *jobs);
    if (jobs != NULL) {
        jobs->workers = workers;
        jobs->work = CreateThreadpoolWork(help, jobs, NULL);
    }
    if (jobs != NULL && jobs->work == NULL) {
        free(jobs);
        return NULL;
    }
    return jobs;
}

void host_jobs_destroy(host_jobs *jobs) {
    if (jobs != NULL) {
        CloseThreadpoolWork(jobs->work);
        free(jobs);
    }
}
