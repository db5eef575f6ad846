/* Timing and results. */
#include "bench.h"

#include "host/arguments.h"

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

static double median(double *values, int count) {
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
    }
    glDeleteQueries(2, queries);
    return (bench_times){median(gpu_ms, samples), median(cpu_ms, samples)};
}

bench_times bench_time(bench *run, bench_work work) {
    bench_raise_clocks(run);
    return bench_time_rounds(run, work, BENCH_WARM_UP, run->samples);
}

/* The world's timers cover what happens between two steps. */
static void note_passes(bench *run, bench_work work) {
    static const char *const names[] = {"field_ms",      "depth_ms",   "deform_ms",   "vat_ms",     "voxelize_ms",
                                        "emit_ms",       "debris_ms",  "contacts_ms", "shadows_ms", "draw_terrain_ms",
                                        "draw_cubes_ms", "resolve_ms", "lights_ms",   "sprites_ms"};
    _Static_assert(sizeof(vxp_timings) == sizeof names / sizeof names[0] * sizeof(float), "every pass has a name");
    const int round = BENCH_WARM_UP + run->samples;
    if (work.prepare != NULL) {
        work.prepare(run, work.user, round);
    }
    bench_check(run, vxp_world_step(run->world, 0.0));
    work.timed(run, work.user, round);
    glFinish();
    bench_check(run, vxp_world_step(run->world, 0.0));
    vxp_timings timings;
    float passes[COUNT_OF(names)];
    bench_check(run, vxp_world_get_timings(run->world, &timings));
    memcpy(passes, &timings, sizeof passes);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (passes[i] > 0.0f) {
            bench_note(run, names[i], passes[i]);
        }
    }
}

void bench_measure(bench *run, bench_work work) {
    const bench_times times = bench_time(run, work);
    bench_note(run, "ms", times.gpu_ms);
    bench_note(run, "cpu_ms", times.cpu_ms);
    if (run->is_profiling) {
        note_passes(run, work);
    }
}
