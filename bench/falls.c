/* Cubes that are emitted at random in a box above the hills, and fall until they are at rest. */
#include "hills.h"

#define MANY (1u << 24)
#define FEW (1u << 20)
#define STRETCH 9
#define MAX_TICKS (15 * 60)
#define QUICK_TICKS STRETCH

enum { TERRAIN_LAYER = 1, OTHER_LAYER = 2 };

typedef struct fall {
    uint32_t count; /* In a full run. */
    float size, half_width;
    bool has_contacts;
    uint64_t mask;
} fall;

static const fall small_cubes = {MANY, 0.05f, 18.0f, false, VXP_ALL_LAYERS};
static const fall fewer_cubes = {MANY / 4, 0.05f, 18.0f, false, VXP_ALL_LAYERS};
static const fall small_heap = {FEW, 0.1f, 8.0f, true, VXP_ALL_LAYERS};
static const fall large_heap = {MANY, 0.05f, 18.0f, true, VXP_ALL_LAYERS};

static vxp_pool release(bench *run, fall cubes) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = bench_count(run, cubes.count);
    desc.contacts = cubes.has_contacts;
    desc.contact_size = cubes.size;
    desc.mask = cubes.mask;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.life = (vxp_range){1000.0f, 2000.0f};
    launch.speed = (vxp_range){0.0f, 0.0f};
    bench_check(run, vxp_pool_create(run->world, &desc, &launch.pool));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.pose.position.y = 11.0f;
    emit.half_extents = (vxp_vec3){cubes.half_width, 6.0f, cubes.half_width};
    emit.size = (vxp_range){cubes.size, cubes.size};
    emit.cells[1] = (vxp_cell){200, 80, 20, 1};
    bench_check(run, vxp_debris_emit(run->world, &emit, &launch, desc.capacity));
    bench_check(run, vxp_world_flush(run->world));
    return launch.pool;
}

static void tick(bench *run, void *user, int round) {
    (void)user, (void)round;
    bench_check(run, vxp_world_step(run->world, TICK));
}

static const bench_work ticks = {NULL, tick, NULL};

static uint64_t count_awake(bench *run, vxp_pool pool) {
    vxp_pool_stats stats;
    bench_check(run, vxp_pool_get_stats_wait(run->world, pool, &stats));
    return stats.live - stats.asleep;
}

static int tick_limit(const bench *run) {
    return run->samples == 1 ? QUICK_TICKS : MAX_TICKS;
}

/* Notes the slowest stretch by its median, over the whole fall, or 15 s of it. */
static void time_fall(bench *run, vxp_pool pool) {
    double slowest = 0.0;
    int slowest_at = 0;
    int done = 0;
    vxp_timings passes = {0};
    bench_raise_clocks(run);
    const double start = bench_seconds();
    for (; done < tick_limit(run) && bench_has_time(run, start) && count_awake(run, pool) > 0; done += STRETCH) {
        const double ms = bench_time_rounds(run, ticks, 0, STRETCH).gpu_ms;
        if (ms > slowest) {
            slowest = ms;
            slowest_at = done;
            passes = run->is_profiling ? bench_read_passes(run) : passes;
        }
    }
    bench_note(run, "ms", slowest);
    bench_note(run, "slowest_at_tick", slowest_at);
    bench_note(run, "ticks", done);
    bench_note_passes(run, &passes);
    bench_note(run, "awake_at_end", (double)count_awake(run, pool));
}

static void settle(bench *run, vxp_pool pool, uint64_t most_awake) {
    for (int done = 0; done < tick_limit(run) && count_awake(run, pool) > most_awake; done++) {
        tick(run, NULL, 0);
    }
}

/* The hills' depth, from above and to one side. */
static void capture_hills(bench *run, bench_picture *picture) {
    bench_picture_create(run, picture, (vec3){0.0f, 44.0f, 38.0f}, (vec3){0.0f, 2.0f, 2.0f});
    bench_picture_draw(run, picture, 0);
    vxp_depth_view_desc desc = vxp_depth_view_desc_default();
    desc.layers = OTHER_LAYER;
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = picture->desc.camera;
    capture.source = VXP_DEPTH_TEXTURE;
    capture.gl_depth = picture->screen.depth;
    vxp_depth_view view;
    bench_check(run, vxp_depth_view_create(run->world, &desc, &view));
    bench_check(run, vxp_depth_view_capture(run->world, view, &capture));
}

static void fall_on_hills(bench *run, fall cubes) {
    bench_hills(run, TERRAIN_LAYER);
    time_fall(run, release(run, cubes));
}

void bench_debris_hills(bench *run) {
    fall_on_hills(run, small_cubes);
}

void bench_debris_hills_depth(bench *run) {
    bench_picture picture;
    bench_hills(run, TERRAIN_LAYER);
    capture_hills(run, &picture);
    fall cubes = small_cubes;
    cubes.mask = OTHER_LAYER;
    time_fall(run, release(run, cubes));
    bench_screen_destroy(&picture.screen);
}

static void fall_in_game(bench *run, fall cubes) {
    bench_picture picture;
    bench_hills(run, TERRAIN_LAYER);
    capture_hills(run, &picture);
    vxp_collider_desc character = vxp_collider_desc_default();
    character.shape = VXP_COLLIDER_CAPSULE;
    character.pose.position.y = 2.5f;
    bench_check(run, vxp_collider_create(run->world, &character, &(vxp_collider){0}));
    vxp_force_desc wind = vxp_force_desc_default();
    wind.vector = (vxp_vec3){2.0f, 0.0f, 1.0f};
    wind.strength = 0.3f;
    bench_check(run, vxp_force_create(run->world, &wind, &(vxp_force){0}));
    time_fall(run, release(run, cubes));
    bench_screen_destroy(&picture.screen);
}

void bench_debris_game(bench *run) {
    fall_in_game(run, small_cubes);
}

void bench_debris_hills_quarter(bench *run) {
    fall_on_hills(run, fewer_cubes);
}

void bench_debris_game_quarter(bench *run) {
    fall_in_game(run, fewer_cubes);
}

void bench_heap_pour(bench *run) {
    fall_on_hills(run, small_heap);
}

void bench_heap_pour_large(bench *run) {
    fall_on_hills(run, large_heap);
}

/* The end of the pour, so that the particles that are still awake lie all through the pool. */
void bench_heap_resting(bench *run) {
    bench_hills(run, TERRAIN_LAYER);
    const vxp_pool pool = release(run, large_heap);
    settle(run, pool, bench_count(run, large_heap.count) / 1000);
    bench_note(run, "awake", (double)count_awake(run, pool));
    bench_measure(run, ticks);
    bench_note(run, "awake_at_end", (double)count_awake(run, pool));
}

void bench_draw_heap(bench *run) {
    bench_picture picture;
    bench_picture_create(run, &picture, (vec3){0.0f, 13.0f, 8.0f}, (vec3){0.0f, 4.0f, 0.0f});
    bench_hills(run, TERRAIN_LAYER);
    settle(run, release(run, small_heap), bench_count(run, small_heap.count) / 1000);
    bench_measure(run, (bench_work){bench_picture_clear, bench_picture_draw, &picture});
    bench_picture_note_coverage(run, &picture);
    bench_screen_destroy(&picture.screen);
}
