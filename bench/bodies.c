/* Rigid bodies, in worlds without GL. Here `ms` is the mean wall time of ticks 121 to 180, while the pile collapses. */
#include "bench.h"
#include "jolt.h"

#include "host/jobs.h"
#include "host/rubble.h"

enum { TICKS = 180, TIMED_TICKS = 60, WORKERS = 8, MAX_SETTLING_TICKS = 20 * 60, MAX_SETTLED_BODIES = 500 };

/* Replaces the run's world. Release the result with free(). */
static vxp_terrain *pour(bench *run, host_rubble_desc *rubble, host_jobs *jobs) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.body_restitution = 0.0f;
    desc.parallel_for = jobs != NULL ? host_jobs_run : NULL;
    desc.user = jobs;
    vxp_world_destroy(run->world);
    run->world = NULL;
    bench_check(run, vxp_world_create(&desc, &run->world, NULL));
    rubble->count = SDL_max(bench_count(run, rubble->count), 2);
    rubble->columns = (uint32_t)SDL_max(ceil(rubble->columns * sqrt(run->share)), 1.0);
    vxp_terrain *bodies = bench_allocate(rubble->count, sizeof *bodies);
    bench_check(run, host_rubble_create(run->world, rubble, &(vxp_terrain){0}, bodies));
    return bodies;
}

static double time_ticks(bench *run, int ticks) {
    const double start = bench_seconds();
    for (int tick = 0; tick < ticks; tick++) {
        bench_check(run, vxp_world_step(run->world, TICK));
    }
    return (bench_seconds() - start) * 1.0e3 / ticks;
}

static double time_collapse(bench *run) {
    time_ticks(run, TICKS - TIMED_TICKS);
    return time_ticks(run, TIMED_TICKS);
}

static vxp_body_stats stats_of(bench *run) {
    vxp_body_stats stats;
    bench_check(run, vxp_world_get_body_stats(run->world, &stats));
    return stats;
}

static int settle(bench *run) {
    int ticks = 0;
    for (; ticks < MAX_SETTLING_TICKS && stats_of(run).asleep < stats_of(run).bodies; ticks++) {
        time_ticks(run, 1);
    }
    return ticks;
}

static void note_jolt(bench *run, const vxp_terrain *bodies, uint32_t count) {
#ifdef BENCH_HAS_JOLT
    double boxes = 0.0;
    const double ms =
        run->wants_baselines ? bench_jolt_time(run->world, bodies, count, TICKS, TIMED_TICKS, &boxes) : -1.0;
    if (ms >= 0.0) {
        bench_note(run, "jolt_ms", ms);
        bench_note(run, "jolt_boxes", boxes);
    }
#else
    (void)run, (void)bodies, (void)count;
#endif
}

static void time_pile(bench *run, host_rubble_desc rubble) {
    vxp_terrain *bodies = pour(run, &rubble, NULL);
    note_jolt(run, bodies, rubble.count);
    bench_note(run, "ms", time_collapse(run));
    bench_note(run, "contacts", stats_of(run).contacts);
    if (rubble.count <= MAX_SETTLED_BODIES) {
        bench_note(run, "asleep_after_s", (TICKS + settle(run)) * TICK);
    }
    free(bodies);
}

void bench_bodies_500(bench *run) {
    time_pile(run, (host_rubble_desc){HOST_RUBBLE_CHUNKS, 500, 7, 1});
}

void bench_bodies_2k(bench *run) {
    time_pile(run, (host_rubble_desc){HOST_RUBBLE_CHUNKS, 2000, 14, 1});
}

void bench_bodies_slabs(bench *run) {
    time_pile(run, (host_rubble_desc){HOST_RUBBLE_SLABS, 500, 7, 1});
}

void bench_bodies_threads(bench *run) {
    host_jobs *jobs = host_jobs_create(WORKERS);
    bench_check(run, jobs != NULL ? VXP_OK : VXP_ERROR_MEMORY);
    free(pour(run, &(host_rubble_desc){HOST_RUBBLE_CHUNKS, 2000, 14, 1}, jobs));
    const double ms = time_collapse(run);
    free(pour(run, &(host_rubble_desc){HOST_RUBBLE_CHUNKS, 2000, 14, 1}, NULL));
    host_jobs_destroy(jobs);
    bench_note(run, "ms", ms);
    bench_note(run, "speedup", time_collapse(run) / ms);
}

/* A layer of chunks that have come to rest. The workers shorten the wait for that. */
void bench_bodies_asleep(bench *run) {
    host_jobs *jobs = host_jobs_create(WORKERS);
    bench_check(run, jobs != NULL ? VXP_OK : VXP_ERROR_MEMORY);
    free(pour(run, &(host_rubble_desc){HOST_RUBBLE_CHUNKS, 10000, 100, 1}, jobs));
    settle(run);
    bench_note(run, "ms", time_ticks(run, TIMED_TICKS));
    bench_note(run, "asleep", stats_of(run).asleep);
    host_jobs_destroy(jobs);
}
