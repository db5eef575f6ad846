/* Timing and results. */
#include "bench.h"

#include "host/arguments.h"
#include "kernel_times.h"

#define MAX_SAMPLES 64

void bench_check(const bench *run, vxp_result result) {
    if (result < VXP_OK) {
        exit(host_report("voxphys-bench", "%s", vxp_world_error(run->world)));
    }
}

void *bench_allocate(size_t count, size_t item_size) {
    void *memory = calloc(count + 1, item_size);
    if (memory == NULL) {
        exit(host_report("voxphys-bench", "out of memory; try --quick"));
    }
    return memory;
}

void bench_note(bench *run, const char *name, double value) {
    if (run->figure_count < BENCH_MAX_FIGURES) {
        run->figures[run->figure_count++] = (bench_figure){name, value};
    }
}

double bench_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool bench_has_time(const bench *run, double start_seconds) {
    return bench_seconds() - start_seconds < run->most_seconds;
}

int32_t bench_side(const bench *run, int32_t full, int dimensions) {
    return (int32_t)lround(full * pow(run->share, 1.0 / dimensions));
}

uint32_t bench_count(const bench *run, uint32_t full) {
    return (uint32_t)lround(full * run->share);
}

float bench_random(uint64_t *state, float min, float max) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return min + (max - min) * (float)(*state >> 40) / 16777216.0f;
}

static int compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

double bench_median(double *values, int count) {
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return values[count / 2];
}

bench_times bench_time_rounds(bench *run, bench_work work, int warm_up, int samples) {
    double gpu_ms[MAX_SAMPLES];
    double cpu_ms[MAX_SAMPLES];
    samples = SDL_min(samples, MAX_SAMPLES);
    GLuint queries[2];
    glGenQueries(2, queries);
    for (int round = 0; round < warm_up + samples; round++) {
        if (work.prepare != NULL) {
            work.prepare(run, work.user, round);
        }
        glFinish();
        if (round >= warm_up) {
            kernel_times_begin_round();
        }
        glQueryCounter(queries[0], GL_TIMESTAMP);
        const double start = bench_seconds();
        work.timed(run, work.user, round);
        const double end = bench_seconds();
        glQueryCounter(queries[1], GL_TIMESTAMP);
        GLuint64 stamps[2];
        glGetQueryObjectui64v(queries[1], GL_QUERY_RESULT, &stamps[1]);
        glGetQueryObjectui64v(queries[0], GL_QUERY_RESULT, &stamps[0]);
        const int sample = SDL_max(round - warm_up, 0);
        gpu_ms[sample] = (double)(int64_t)(stamps[1] - stamps[0]) * 1.0e-6;
        cpu_ms[sample] = (end - start) * 1.0e3;
        if (run->is_software) {
            /* Its compute shaders run outside its timestamps. */
            glFinish();
            gpu_ms[sample] = (bench_seconds() - start) * 1.0e3;
        }
        kernel_times_end_round();
    }
    kernel_times_end_stretch();
    glDeleteQueries(2, queries);
    return (bench_times){bench_median(gpu_ms, samples), bench_median(cpu_ms, samples)};
}

bench_times bench_time(bench *run, bench_work work) {
    bench_raise_clocks(run);
    return bench_time_rounds(run, work, BENCH_WARM_UP, run->samples);
}

static const char *const pass_names[] = {"field_ms",      "depth_ms",   "deform_ms",   "vat_ms",     "voxelize_ms",
                                         "emit_ms",       "debris_ms",  "contacts_ms", "shadows_ms", "draw_terrain_ms",
                                         "draw_cubes_ms", "resolve_ms", "lights_ms",   "sprites_ms"};
_Static_assert(sizeof(vxp_timings) == COUNT_OF(pass_names) * sizeof(float), "every pass has a name");

vxp_timings bench_read_passes(bench *run) {
    vxp_timings timings;
    glFinish();
    bench_check(run, vxp_world_step(run->world, 0.0));
    bench_check(run, vxp_world_get_timings(run->world, &timings));
    return timings;
}

double bench_sum_passes(const vxp_timings *timings) {
    float passes[COUNT_OF(pass_names)];
    memcpy(passes, timings, sizeof passes);
    double sum = 0.0;
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        sum += passes[i];
    }
    return sum;
}

void bench_note_passes(bench *run, const vxp_timings *timings) {
    float passes[COUNT_OF(pass_names)];
    memcpy(passes, timings, sizeof passes);
    for (size_t i = 0; i < COUNT_OF(passes); i++) {
        if (passes[i] > 0.0f) {
            bench_note(run, pass_names[i], passes[i]);
        }
    }
}

/* The world's timers cover what happens between two steps. */
static void profile(bench *run, bench_work work) {
    const int round = BENCH_WARM_UP + run->samples;
    if (work.prepare != NULL) {
        work.prepare(run, work.user, round);
    }
    bench_check(run, vxp_world_step(run->world, 0.0));
    work.timed(run, work.user, round);
    const vxp_timings timings = bench_read_passes(run);
    bench_note_passes(run, &timings);
}

void bench_measure(bench *run, bench_work work) {
    const bench_times times = bench_time(run, work);
    bench_note(run, "ms", times.gpu_ms);
    bench_note(run, "cpu_ms", times.cpu_ms);
    if (run->is_profiling) {
        profile(run, work);
    }
}
