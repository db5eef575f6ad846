/* Rigid bodies, in worlds without GL. Here `ms` is the mean wall time of ticks 121 to 180, while the pile collapses. */
#include "bench.h"
#include "jolt.h"

#include "host/jobs.h"
#include "host/rubble.h"

enum { TICKS = 180, TIMED_TICKS = 60, WORKERS = 8, MAX_SETTLING_TICKS = 20 * 60, MAX_SETTLED_BODIES = 500 };

static void replace_world(bench *run, host_jobs *jobs) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.body_restitution = 0.0f;
    desc.parallel_for = jobs != NULL ? host_jobs_run : NULL;
    desc.user = jobs;
    vxp_world_destroy(run->world);
    run->world = NULL;
    bench_check(run, vxp_world_create(&desc, &run->world, NULL));
}

/* Replaces the run's world. Release the result with free(). */
static vxp_terrain *pour(bench *run, host_rubble_desc *rubble, host_jobs *jobs) {
    replace_world(run, jobs);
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

static void add_box(bench *run, vxp_ivec3 size, vxp_pose pose, bool is_dynamic) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    desc.cell_size = HOST_RUBBLE_CELL;
    desc.pose = pose;
    desc.is_dynamic = is_dynamic;
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.position = pose.position;
    fill.half_extents = (vxp_vec3){1000.0f, 1000.0f, 1000.0f};
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, &desc, &terrain));
    bench_check(run, vxp_terrain_edit(run->world, terrain, &fill, NULL, NULL));
}

/* Walls of loose bricks, which lie on the ground and across each other. They start at rest, so the solver puts them to
 * sleep within a second or two. */
void bench_bodies_asleep(bench *run) {
    enum { ALONG = 50, COURSES = 4, WALL = ALONG * COURSES };
    const vxp_ivec3 brick = {8, 4, 5};
    const float pitch = 0.9f, height = HOST_RUBBLE_CELL * (float)brick.y;
    const uint32_t count = SDL_max(bench_count(run, 10000), 2);
    replace_world(run, NULL);
    add_box(run, (vxp_ivec3){480, 8, 480}, vxp_pose_at((vxp_vec3){-1.0f, -8.0f * HOST_RUBBLE_CELL, -1.0f}), false);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t wall = i / WALL, course = i % WALL / ALONG;
        const float along = (float)(i % ALONG) + 0.3f * (float)(course % 2);
        add_box(run, brick, vxp_pose_at((vxp_vec3){pitch * along, height * (float)course, pitch * (float)wall}), true);
    }
    settle(run);
    /* In the tick after bodies fall asleep, the scene takes them off its list of moving things, once. */
    const double first_ms = time_ticks(run, 1);
    bench_note(run, "ms", time_ticks(run, TIMED_TICKS));
    bench_note(run, "first_ms", first_ms);
    bench_note(run, "asleep", stats_of(run).asleep);
}
