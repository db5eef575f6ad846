/* Drawing cubes, and whole frames. */
#include "hills.h"

#define CUBES (1u << 20)
#define CUBE_PIXELS 3.0f
#define FRAME_CELL 0.125f

/* The picture comes first, so that the picture's own functions can take this. */
typedef struct drawing {
    bench_picture picture;
    vxp_terrain terrain;
    vxp_launch_desc launch;
    uint64_t seed;
} drawing;

static void set_up(bench *run, drawing *work, uint32_t capacity, vec3 eye, vec3 target) {
    bench_picture_create(run, &work->picture, eye, target);
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = capacity;
    pool.friction = 0.05f;
    work->launch = vxp_launch_desc_default();
    work->launch.life = (vxp_range){1000.0f, 2000.0f};
    bench_check(run, vxp_pool_create(run->world, &pool, &work->launch.pool));
}

/* Cubes all through the view, each sized for its depth, after a second of spinning in place. */
void bench_draw(bench *run) {
    drawing work = {.seed = 1};
    const uint32_t count = bench_count(run, CUBES);
    set_up(run, &work, count, (vec3){0.0f, 0.0f, 0.0f}, (vec3){0.0f, 0.0f, -1.0f});
    vxp_vec3 *positions = bench_allocate(count, sizeof *positions);
    float *sizes = bench_allocate(count, sizeof *sizes);
    for (uint32_t i = 0; i < count; i++) {
        const float depth = bench_random(&work.seed, 20.0f, 60.0f);
        positions[i] =
            (vxp_vec3){bench_random(&work.seed, -0.99f, 0.99f) * depth / work.picture.screen.projection[0][0],
                       bench_random(&work.seed, -0.99f, 0.99f) * depth / work.picture.screen.projection[1][1], -depth};
        sizes[i] =
            CUBE_PIXELS * 2.0f * depth / (work.picture.screen.projection[1][1] * (float)work.picture.screen.height);
    }
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[1] = (vxp_cell){200, 80, 20, 1};
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = count;
    arrays.positions = positions;
    arrays.sizes = sizes;
    work.launch.speed = (vxp_range){0.0f, 0.0f};
    bench_check(run, vxp_world_set_gravity(run->world, (vxp_vec3){0}));
    bench_check(run, vxp_debris_emit_arrays(run->world, &emit, &work.launch, &arrays));
    for (int i = 0; i < 4; i++) {
        bench_check(run, vxp_world_step(run->world, 0.25));
    }
    free(positions);
    free(sizes);
    bench_measure(run, (bench_work){bench_picture_clear, bench_picture_draw, &work});
    bench_note(run, "cubes_in_view", count);
    bench_picture_note_coverage(run, &work.picture);
    if (run->wants_baselines) {
        work.picture.desc.compute_pixels = 0.0f;
        bench_note(run, "baseline_ms",
                   bench_time(run, (bench_work){bench_picture_clear, bench_picture_draw, &work}).gpu_ms);
    }
    bench_screen_destroy(&work.picture.screen);
}

/* Hills up to half the grid's height, riddled with caves. */
static vxp_terrain make_hills(bench *run) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){bench_side(run, 512, 3), bench_side(run, 256, 3), bench_side(run, 512, 3)};
    desc.cell_size = FRAME_CELL * 512.0f / (float)desc.size.x;
    desc.pose.position = (vxp_vec3){-32.0f, -10.0f, -32.0f};
    uint8_t *mask = bench_caves(desc.size);
    for (int32_t z = 0; z < desc.size.z; z++) {
        for (int32_t x = 0; x < desc.size.x; x++) {
            const float height =
                10.0f + 2.5f * sinf((float)x * desc.cell_size * 0.3f) + 2.5f * sinf((float)z * desc.cell_size * 0.23f);
            for (int32_t y = 0; y < desc.size.y; y++) {
                uint8_t *cell = &mask[((size_t)z * (size_t)desc.size.y + (size_t)y) * (size_t)desc.size.x + (size_t)x];
                const float level = (float)y * desc.cell_size;
                *cell = level < height && (*cell != 0 || level < 6.0f);
            }
        }
    }
    const vxp_terrain terrain = bench_terrain_of(run, &desc, mask);
    free(mask);
    return terrain;
}

static void step_and_draw(bench *run, void *user, int round) {
    bench_check(run, vxp_world_step(run->world, TICK));
    bench_picture_draw(run, user, round);
}

static void blast_step_and_draw(bench *run, void *user, int round) {
    drawing *work = user;
    const vxp_vec3 above = {bench_random(&work->seed, -20.0f, 20.0f), 20.0f, bench_random(&work->seed, -20.0f, 20.0f)};
    vxp_hit hit;
    bench_check(run, vxp_terrain_cast_ray(run->world, work->terrain, above, (vxp_vec3){0.0f, -40.0f, 0.0f}, &hit));
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = hit.point;
    explosion.radius = 12.0f * FRAME_CELL;
    explosion.push_radius = 2.0f * explosion.radius;
    bench_check(run, vxp_terrain_explode(run->world, work->terrain, &explosion, &work->launch, NULL));
    step_and_draw(run, user, round);
}

static void note_blast_hitch(bench *run, drawing *work) {
    bench_raise_clocks(run);
    for (int round = 0; round < BENCH_WARM_UP; round++) {
        step_and_draw(run, work, round);
    }
    for (int blast = 1; blast <= 10; blast++) {
        bench_picture_clear(run, work, 0);
        glFinish();
        const double start = bench_seconds();
        blast_step_and_draw(run, work, 0);
        glFinish();
        if (blast == 1 || blast == 10) {
            bench_note(run, blast == 1 ? "first_blast_wall_ms" : "tenth_blast_wall_ms",
                       (bench_seconds() - start) * 1.0e3);
        }
    }
}

/* Cubes that skid over the hills, most of them touching the ground in any tick. */
static void scatter_on_ground(bench *run, drawing *work, const vxp_emit_desc *emit, uint32_t count) {
    vxp_vec3 *positions = bench_allocate(count, sizeof *positions);
    for (uint32_t i = 0; i < count; i++) {
        const vxp_vec3 above = {bench_random(&work->seed, -26.0f, 26.0f), 6.0f,
                                bench_random(&work->seed, -22.0f, 22.0f)};
        vxp_hit hit;
        bench_check(run, vxp_terrain_cast_ray(run->world, work->terrain, above, (vxp_vec3){0.0f, -40.0f, 0.0f}, &hit));
        positions[i] = (vxp_vec3){hit.point.x, hit.point.y + FRAME_CELL / 2.0f, hit.point.z};
    }
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = count;
    arrays.positions = positions;
    vxp_launch_desc launch = work->launch;
    launch.velocity.x = 1.0f;
    launch.speed = (vxp_range){0.0f, 0.0f};
    bench_check(run, vxp_debris_emit_arrays(run->world, emit, &launch, &arrays));
    free(positions);
}

static void measure_frame(bench *run, uint32_t full_count) {
    drawing work = {.seed = 2};
    const uint32_t count = bench_count(run, full_count);
    set_up(run, &work, count + count / 4, (vec3){0.0f, 32.0f, 58.0f}, (vec3){0.0f, 2.0f, 0.0f});
    work.terrain = make_hills(run);
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position.y = 11.0f;
    emit.shape = VXP_EMIT_BOX;
    emit.half_extents = (vxp_vec3){26.0f, 6.0f, 22.0f};
    emit.size = (vxp_range){FRAME_CELL, FRAME_CELL};
    vxp_launch_desc shower = work.launch;
    shower.velocity.y = 1.0f;
    shower.speed = (vxp_range){0.0f, 3.0f};
    shower.scatter = 1.0f;
    bench_check(run, vxp_debris_emit(run->world, &emit, &shower, count - count / 6));
    scatter_on_ground(run, &work, &emit, count / 6);
    note_blast_hitch(run, &work);
    bench_measure(run, (bench_work){bench_picture_clear, blast_step_and_draw, &work});
    vxp_pool_stats stats;
    bench_check(run, vxp_pool_get_stats_wait(run->world, work.launch.pool, &stats));
    bench_note(run, "awake", (double)(stats.live - stats.asleep));
    bench_note(run, "hits_per_tick", round((double)stats.field_hits / (double)stats.tick));
    bench_picture_note_coverage(run, &work.picture);
    bench_note(run, "ordinary_frame_cpu_ms",
               bench_time(run, (bench_work){bench_picture_clear, step_and_draw, &work}).cpu_ms);
    bench_screen_destroy(&work.picture.screen);
}

void bench_frame(bench *run) {
    measure_frame(run, 1u << 22);
}

void bench_frame_fourfold(bench *run) {
    measure_frame(run, 1u << 24);
}
