/* What the benchmark's cases share: a world, timing, and their results. A failure ends the program with its cause. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "host/context.h"

#include <voxphys/voxphys.h>

#include <cglm/cglm.h>

#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define TICK (1.0 / 60.0)

enum { BENCH_MAX_FIGURES = 32 };

typedef struct bench_figure {
    const char *name;
    double value;
} bench_figure;

/* One run of one case, in a world of its own. */
typedef struct bench {
    vxp_world *world;
    double share; /* Of the full workload: 1, a tenth, or less for --quick. */
    int samples;
    bool wants_baselines, is_profiling, is_software, is_portable;
    double most_seconds;        /* For a case that runs until its scene is at rest. */
    const char *mask_folder;    /* Where to save the fields' masks, or NULL. */
    const char *picture_folder; /* The same for pictures. */
    bench_figure figures[BENCH_MAX_FIGURES];
    int figure_count;
} bench;

typedef struct bench_case {
    const char *name;
    void (*run)(bench *run);
} bench_case;

void bench_check(const bench *run, vxp_result result);
void *bench_allocate(size_t count, size_t item_size);
void bench_note(bench *run, const char *name, double value);
double bench_seconds(void);
bool bench_has_time(const bench *run, double start_seconds);
/* Sorts the values. */
double bench_median(double *values, int count);

/* A side of a grid or picture of `dimensions` dimensions that has the run's share of the full one's size. */
int32_t bench_side(const bench *run, int32_t full, int dimensions);
uint32_t bench_count(const bench *run, uint32_t full);
float bench_random(uint64_t *state, float min, float max);

/* `prepare` is not timed, and may be NULL. */
typedef struct bench_work {
    void (*prepare)(bench *run, void *user, int round);
    void (*timed)(bench *run, void *user, int round);
    void *user;
} bench_work;

/* Medians after a warm-up. GPU time lies between timestamps; CPU time is that of the calls, from an idle GPU. */
typedef struct bench_times {
    double gpu_ms, cpu_ms;
} bench_times;

enum { BENCH_WARM_UP = 3 };

bench_times bench_time(bench *run, bench_work work);

/* The same over `samples` rounds after `warm_up` others, with the GPU's clock as it is. */
bench_times bench_time_rounds(bench *run, bench_work work, int warm_up, int samples);

/* Waits for the passes since the last step began. The world must be profiling. */
vxp_timings bench_read_passes(bench *run);
double bench_sum_passes(const vxp_timings *timings);
void bench_note_passes(bench *run, const vxp_timings *timings);

/* Notes `ms` and `cpu_ms`, and with --profile the passes. */
void bench_measure(bench *run, bench_work work);

/* Notes `limit_ms`: a kernel that only reads and writes that many bytes. */
void bench_note_limit(bench *run, size_t read_bytes, size_t written_bytes);

/* An idle GPU runs at a fraction of its clock: this keeps it busy until it is up to speed, and leaves GL as it was. */
void bench_raise_clocks(const bench *run);

GLuint bench_kernel(const char *file, const char *defines);
GLuint bench_buffer(size_t bytes, const void *data);
void bench_dispatch(uint32_t groups);

/* A bound framebuffer of colour and 32-bit depth, with a camera for it. */
typedef struct bench_screen {
    GLuint framebuffer, color, depth;
    int32_t width, height;
    mat4 view, projection;
} bench_screen;

void bench_screen_create(bench_screen *screen, int32_t width, int32_t height, vec3 eye, vec3 target);
void bench_screen_destroy(const bench_screen *screen);
vxp_camera bench_camera(const bench_screen *screen);

/* Winding caves, about half solid: a byte a cell, 0 or 255. Release it with free(). */
uint8_t *bench_caves(vxp_ivec3 size);
vxp_terrain bench_terrain_of(bench *run, const vxp_terrain_desc *desc, const uint8_t *mask);

void bench_debris_depth(bench *run);
void bench_debris_rain(bench *run);
void bench_debris_field(bench *run);
void bench_debris_asleep(bench *run);
void bench_contacts(bench *run);
void bench_contacts_tenfold(bench *run);
void bench_field_2d_full(bench *run);
void bench_field_3d_full(bench *run);
void bench_field_3d_band(bench *run);
void bench_carve_2d(bench *run);
void bench_carve_2d_small_map(bench *run);
void bench_carve_3d(bench *run);
void bench_draw(bench *run);
void bench_frame(bench *run);
void bench_frame_fourfold(bench *run);
void bench_voxelize_shell(bench *run);
void bench_voxelize_solid(bench *run);
void bench_displace(bench *run);
void bench_vat(bench *run);
void bench_ray(bench *run);
void bench_world_ray(bench *run);
void bench_bodies_500(bench *run);
void bench_bodies_2k(bench *run);
void bench_bodies_threads(bench *run);
void bench_bodies_slabs(bench *run);
void bench_bodies_asleep(bench *run);
void bench_stress_building(bench *run);
void bench_stress_town(bench *run);
void bench_mover(bench *run);
void bench_loose_pieces(bench *run);
void bench_split(bench *run);
void bench_ceiling(bench *run);
void bench_comb(bench *run);
void bench_small_edit(bench *run);
void bench_large_terrain(bench *run);
void bench_creation(bench *run);
void bench_debris_hills(bench *run);
void bench_debris_hills_depth(bench *run);
void bench_debris_game(bench *run);
void bench_debris_hills_quarter(bench *run);
void bench_debris_game_quarter(bench *run);
void bench_frame_city(bench *run);
void bench_heap_pour(bench *run);
void bench_heap_pour_large(bench *run);
void bench_heap_resting(bench *run);
void bench_dust(bench *run);
void bench_draw_heap(bench *run);
void bench_pieces_draw(bench *run);
void bench_pieces_debris(bench *run);
void bench_world_large(bench *run);
void bench_lights(bench *run);

#endif
