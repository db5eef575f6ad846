/* What runs on one CPU core, and what objects cost to create and to keep. Here `ms` is wall time. */
#include "bench.h"

#define RAYS 20000
#define RAY_CELLS 100.0f
#define MOVERS 200
#define MOVER_STEPS 100
#define MEBIBYTE 1048576.0

typedef struct querying {
    vxp_terrain terrain;
    vxp_ivec3 size;
    vxp_vec3 origins[RAYS], ways[RAYS];
    vxp_mover movers[MOVERS];
    uint64_t seed;
    double found;
} querying;

static querying *make_caves(bench *run, vxp_loose_policy loose) {
    querying *work = bench_allocate(1, sizeof *work);
    const int32_t side = bench_side(run, 256, 3);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = work->size = (vxp_ivec3){side, side, side};
    desc.loose = loose;
    desc.border = loose == VXP_LOOSE_STAY ? VXP_BORDER_SOLID : VXP_BORDER_OPEN;
    uint8_t *mask = bench_caves(desc.size);
    work->terrain = bench_terrain_of(run, &desc, mask);
    free(mask);
    return work;
}

static vxp_vec3 empty_place(bench *run, querying *work) {
    vxp_vec3 place;
    vxp_cell cell;
    do {
        place = (vxp_vec3){bench_random(&work->seed, 0.0f, (float)work->size.x),
                           bench_random(&work->seed, 0.0f, (float)work->size.y),
                           bench_random(&work->seed, 0.0f, (float)work->size.z)};
        bench_check(run, vxp_terrain_get_cell(run->world, work->terrain, place, &cell));
    } while (cell.material != 0);
    return place;
}

static vxp_vec3 any_way(querying *work, float length) {
    vec3 way = {bench_random(&work->seed, -1.0f, 1.0f), bench_random(&work->seed, -1.0f, 1.0f),
                bench_random(&work->seed, -1.0f, 1.0f)};
    glm_vec3_scale_as(way, length, way);
    return (vxp_vec3){way[0], way[1], way[2]};
}

/* Only rays that run their whole length, where the caves have room for that. */
static void aim_rays(bench *run, querying *work) {
    const float length = fminf(RAY_CELLS, 0.4f * (float)work->size.x);
    for (int i = 0; i < RAYS; i++) {
        vxp_hit hit = {.found = true};
        for (int tries = 0; tries < 1000 && hit.found; tries++) {
            work->origins[i] = empty_place(run, work);
            work->ways[i] = any_way(work, length);
            bench_check(run, vxp_terrain_cast_ray(run->world, work->terrain, work->origins[i], work->ways[i], &hit));
        }
    }
    bench_note(run, "ray_cells", length);
}

static void cast_rays(bench *run, void *user, int round) {
    (void)round;
    querying *work = user;
    for (int i = 0; i < RAYS; i++) {
        vxp_hit hit;
        bench_check(run, vxp_terrain_cast_ray(run->world, work->terrain, work->origins[i], work->ways[i], &hit));
    }
}

void bench_ray(bench *run) {
    querying *work = make_caves(run, VXP_LOOSE_STAY);
    aim_rays(run, work);
    bench_note(run, "ms", bench_time(run, (bench_work){NULL, cast_rays, work}).cpu_ms / RAYS);
    free(work);
}

/* A character 14 cells tall, walking at half a cell a step. */
static void step_movers(bench *run, void *user, int round) {
    (void)round;
    querying *work = user;
    vxp_mover_desc desc = vxp_mover_desc_default();
    desc.radius = 3.2f;
    desc.height = 14.4f;
    desc.step_height = desc.snap_distance = 4.0f;
    work->found = 0.0;
    for (int i = 0; i < MOVERS * MOVER_STEPS; i++) {
        vxp_mover *mover = &work->movers[i / MOVER_STEPS];
        const vxp_vec3 way = work->ways[i / MOVER_STEPS];
        mover->velocity = (vxp_vec3){way.x, mover->velocity.y - 80.0f * (float)TICK, way.z};
        bench_check(run, vxp_mover_step(run->world, work->terrain, &desc, (float)TICK, mover));
        work->found += mover->is_grounded;
    }
}

static void turn_movers(bench *run, void *user, int round) {
    (void)run, (void)round;
    querying *work = user;
    for (int i = 0; i < MOVERS; i++) {
        const float angle = bench_random(&work->seed, 0.0f, 2.0f * GLM_PIf);
        work->ways[i] = (vxp_vec3){30.0f * cosf(angle), 0.0f, 30.0f * sinf(angle)};
    }
}

void bench_mover(bench *run) {
    querying *work = make_caves(run, VXP_LOOSE_STAY);
    for (int i = 0; i < MOVERS; i++) {
        bool overlaps = true;
        for (int tries = 0; tries < 1000 && overlaps; tries++) {
            const vxp_vec3 feet = work->movers[i].position = empty_place(run, work);
            const vxp_capsule body = {{feet.x, feet.y + 3.2f, feet.z}, {feet.x, feet.y + 11.2f, feet.z}, 3.2f};
            bench_check(run, vxp_terrain_overlap(run->world, work->terrain, body, &overlaps));
        }
    }
    bench_note(run, "ms",
               bench_time(run, (bench_work){turn_movers, step_movers, work}).cpu_ms / (MOVERS * MOVER_STEPS));
    bench_note(run, "grounded_share", work->found / (MOVERS * MOVER_STEPS));
    free(work);
}

static void aim_at_wall(bench *run, void *user, int round) {
    (void)round;
    querying *work = user;
    vxp_hit hit = {0};
    /* In a quick run the blasts can use up the whole small terrain. */
    for (int tries = 0; tries < RAYS && !hit.found; tries++) {
        bench_check(run, vxp_terrain_cast_ray(run->world, work->terrain, empty_place(run, work),
                                              any_way(work, RAY_CELLS), &hit));
    }
    work->origins[0] = hit.point;
}

static void blast_wall(bench *run, void *user, int round) {
    (void)round;
    const querying *work = user;
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = work->origins[0];
    explosion.radius = 12.0f;
    bench_check(run, vxp_terrain_explode(run->world, work->terrain, &explosion, NULL, NULL));
}

void bench_loose_pieces(bench *run) {
    querying *work = make_caves(run, VXP_LOOSE_CRUMBLE);
    bench_note(run, "ms", bench_time(run, (bench_work){aim_at_wall, blast_wall, work}).cpu_ms);
    free(work);
}

typedef struct ledger {
    vxp_world_info info;
    double time;
} ledger;

static void note_cost(bench *run, ledger *last, const char *ms_name, const char *gpu_name, const char *cpu_name) {
    bench_check(run, vxp_world_flush(run->world));
    glFinish();
    ledger now = {.time = bench_seconds()};
    bench_check(run, vxp_world_get_info(run->world, &now.info));
    bench_note(run, ms_name, (now.time - last->time) * 1.0e3);
    bench_note(run, gpu_name, (double)(now.info.gpu_bytes - last->info.gpu_bytes) / MEBIBYTE);
    bench_note(run, cpu_name, (double)(now.info.cpu_bytes - last->info.cpu_bytes) / MEBIBYTE);
    *last = now;
}

/* The times include compiling, unless the driver has the shaders in its cache. */
void bench_creation(bench *run) {
    vxp_world_destroy(run->world);
    const double start = bench_seconds();
    ledger last = {.time = start};
    vxp_world_desc world = vxp_world_desc_default();
    world.gl_loader = host_gl_loader;
    run->world = NULL;
    bench_check(run, vxp_world_create(&world, &run->world, NULL));
    note_cost(run, &last, "ms", "world_gpu_mib", "world_cpu_mib");

    vxp_terrain_desc terrain = vxp_terrain_desc_default();
    terrain.size = (vxp_ivec3){bench_side(run, 512, 3), bench_side(run, 256, 3), bench_side(run, 512, 3)};
    bench_check(run, vxp_terrain_create(run->world, &terrain, &(vxp_terrain){0}));
    note_cost(run, &last, "terrain_ms", "terrain_gpu_mib", "terrain_cpu_mib");

    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = bench_count(run, 1u << 20);
    bench_check(run, vxp_pool_create(run->world, &pool, &(vxp_pool){0}));
    note_cost(run, &last, "pool_ms", "pool_gpu_mib", "pool_cpu_mib");
    pool.contacts = true;
    bench_check(run, vxp_pool_create(run->world, &pool, &(vxp_pool){0}));
    note_cost(run, &last, "contact_pool_ms", "contact_pool_gpu_mib", "contact_pool_cpu_mib");

    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    vxp_depth_view_desc view = vxp_depth_view_desc_default();
    view.width = renderer.width = bench_side(run, 1920, 2);
    view.height = renderer.height = bench_side(run, 1080, 2);
    bench_check(run, vxp_renderer_create(run->world, &renderer, &(vxp_renderer){0}));
    note_cost(run, &last, "renderer_ms", "renderer_gpu_mib", "renderer_cpu_mib");
    bench_check(run, vxp_depth_view_create(run->world, &view, &(vxp_depth_view){0}));
    note_cost(run, &last, "depth_view_ms", "depth_view_gpu_mib", "depth_view_cpu_mib");

    const vxp_voxels_desc voxels = vxp_voxels_desc_default();
    bench_check(run, vxp_voxels_create(run->world, &voxels, &(vxp_voxels){0}));
    note_cost(run, &last, "voxels_ms", "voxels_gpu_mib", "voxels_cpu_mib");
    bench_note(run, "total_ms", (bench_seconds() - start) * 1.0e3);
}
