/* Scenes with thousands of terrains, and with one very large terrain. */
#include "hills.h"

#define PIECES 2000u
#define RAYS 20000
#define PIECE_SIDE 12
#define PIECE_CELL 0.1f
#define MIB (1024.0 * 1024.0)

typedef struct tumble {
    vec3 center, axis;
    float spin, phase;
} tumble;

/* The picture comes first, so that the picture's own functions can take this. */
typedef struct pieces {
    bench_picture picture;
    uint32_t count;
    vxp_terrain *terrains;
    vxp_pose *poses;
    tumble *tumbles;
    int ticks;
} pieces;

/* A lump: a ball that a few random planes have cut, in mottled stone. */
static void shape_piece(bench *run, vxp_terrain terrain, uint64_t *seed) {
    vec3 planes[6];
    for (size_t i = 0; i < COUNT_OF(planes); i++) {
        glm_vec3_normalize_to(
            (vec3){bench_random(seed, -1.0f, 1.0f), bench_random(seed, -1.0f, 1.0f), bench_random(seed, -1.0f, 1.0f)},
            planes[i]);
    }
    vxp_cell cells[PIECE_SIDE * PIECE_SIDE * PIECE_SIDE];
    for (int i = 0; i < (int)COUNT_OF(cells); i++) {
        const int y = i / PIECE_SIDE % PIECE_SIDE;
        const int z = i / (PIECE_SIDE * PIECE_SIDE);
        vec3 place = {(float)(i % PIECE_SIDE) - 5.5f, (float)y - 5.5f, (float)z - 5.5f};
        bool is_solid = glm_vec3_norm(place) < 7.5f;
        for (size_t plane = 0; plane < COUNT_OF(planes); plane++) {
            is_solid = is_solid && glm_vec3_dot(planes[plane], place) < 4.5f;
        }
        const uint8_t grey = (uint8_t)bench_random(seed, 130.0f, 170.0f);
        cells[i] = (vxp_cell){grey, grey, grey, is_solid};
    }
    const vxp_region all = {.size = {PIECE_SIDE, PIECE_SIDE, PIECE_SIDE}};
    bench_check(run, vxp_terrain_write(run->world, terrain, all, cells));
}

/* What the game's own physics would do: each piece spins, and swings through 2 m at up to 3 m/s. */
static void find_poses(bench *run, void *user, int round) {
    pieces *work = user;
    const float time = (float)work->ticks++ * (float)TICK;
    const float half_side = 0.5f * PIECE_SIDE * PIECE_CELL;
    for (uint32_t i = 0; i < work->count; i++) {
        tumble *own = &work->tumbles[i];
        versor turn;
        vec3 corner;
        glm_quatv(turn, own->phase + own->spin * time, own->axis);
        glm_quat_rotatev(turn, (vec3){-half_side, -half_side, -half_side}, corner);
        glm_vec3_add(corner, own->center, corner);
        work->poses[i] = (vxp_pose){{corner[0], corner[1] + sinf(own->phase + 3.0f * time), corner[2]},
                                    {turn[0], turn[1], turn[2], turn[3]}};
    }
    bench_picture_clear(run, user, round);
}

static void move_and_tick(bench *run, void *user, int round) {
    (void)round;
    const pieces *work = user;
    bench_check(run, vxp_terrains_move(run->world, work->terrains, work->poses, work->count));
    bench_check(run, vxp_world_step(run->world, TICK));
}

static void move_tick_and_draw(bench *run, void *user, int round) {
    move_and_tick(run, user, round);
    bench_picture_draw(run, user, round);
}

static void create_pieces(bench *run, pieces *work) {
    *work = (pieces){.count = SDL_max(bench_count(run, PIECES), 8)};
    bench_picture_create(run, &work->picture, (vec3){0.0f, 22.0f, 38.0f}, (vec3){0.0f, 4.0f, 0.0f});
    bench_hills(run, 1);
    work->terrains = bench_allocate(work->count, sizeof *work->terrains);
    work->poses = bench_allocate(work->count, sizeof *work->poses);
    work->tumbles = bench_allocate(work->count, sizeof *work->tumbles);
    uint64_t seed = 4;
    for (uint32_t i = 0; i < work->count; i++) {
        tumble *own = &work->tumbles[i];
        *own = (tumble){
            {bench_random(&seed, -20.0f, 20.0f), bench_random(&seed, 5.0f, 12.0f), bench_random(&seed, -20.0f, 20.0f)},
            {bench_random(&seed, -1.0f, 1.0f), bench_random(&seed, -1.0f, 1.0f), 0.5f},
            bench_random(&seed, 1.0f, 4.0f),
            bench_random(&seed, 0.0f, 2.0f * GLM_PIf)};
    }
    find_poses(run, work, 0);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){PIECE_SIDE, PIECE_SIDE, PIECE_SIDE};
    desc.cell_size = PIECE_CELL;
    const double start = bench_seconds();
    for (uint32_t i = 0; i < work->count; i++) {
        desc.pose = work->poses[i];
        bench_check(run, vxp_terrain_create(run->world, &desc, &work->terrains[i]));
    }
    bench_note(run, "create_us", (bench_seconds() - start) * 1.0e6 / work->count);
    for (uint32_t i = 0; i < work->count; i++) {
        shape_piece(run, work->terrains[i], &seed);
    }
}

static void destroy_pieces(const pieces *work) {
    free(work->terrains);
    free(work->poses);
    free(work->tumbles);
    bench_screen_destroy(&work->picture.screen);
}

/* Long enough for the scene's tree to be as it is in a running game. */
static void warm_up(bench *run, pieces *work) {
    for (int i = 0; i < (run->samples > 1 ? 45 : 1); i++) {
        find_poses(run, work, 0);
        move_and_tick(run, work, 0);
    }
}

void bench_pieces_draw(bench *run) {
    pieces work;
    create_pieces(run, &work);
    warm_up(run, &work);
    bench_measure(run, (bench_work){find_poses, move_tick_and_draw, &work});
    bench_note(run, "pieces", work.count);
    bench_picture_note_coverage(run, &work.picture);
    destroy_pieces(&work);
}

typedef struct rays {
    vxp_vec3 origins[RAYS], ways[RAYS];
    int hits;
} rays;

static void cast_rays(bench *run, void *user, int round) {
    (void)round;
    rays *work = user;
    work->hits = 0;
    for (int i = 0; i < RAYS; i++) {
        vxp_hit hit;
        bench_check(run, vxp_world_cast_ray(run->world, work->origins[i], work->ways[i], VXP_ALL_LAYERS, &hit));
        work->hits += hit.found;
    }
}

/* Rays of 100 cells, in any direction, from anywhere in the swarm. It also notes what moving the pieces costs. */
void bench_world_ray(bench *run) {
    pieces swarm;
    create_pieces(run, &swarm);
    warm_up(run, &swarm);
    rays *work = bench_allocate(1, sizeof *work);
    uint64_t seed = 5;
    for (int i = 0; i < RAYS; i++) {
        vec3 way = {bench_random(&seed, -1.0f, 1.0f), bench_random(&seed, -1.0f, 1.0f),
                    bench_random(&seed, -1.0f, 1.0f)};
        glm_vec3_scale_as(way, 100.0f * PIECE_CELL, way);
        work->origins[i] = (vxp_vec3){bench_random(&seed, -20.0f, 20.0f), bench_random(&seed, 5.0f, 12.0f),
                                      bench_random(&seed, -20.0f, 20.0f)};
        work->ways[i] = (vxp_vec3){way[0], way[1], way[2]};
    }
    const double ms = bench_time(run, (bench_work){NULL, cast_rays, work}).cpu_ms / RAYS;
    bench_note(run, "ms", ms);
    bench_note(run, "us", ms * 1.0e3);
    bench_note(run, "hit_share", (double)work->hits / RAYS);
    bench_note(run, "move_ms", bench_time(run, (bench_work){find_poses, move_and_tick, &swarm}).cpu_ms);
    free(work);
    destroy_pieces(&swarm);
}

void bench_pieces_debris(bench *run) {
    pieces work;
    create_pieces(run, &work);
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = bench_count(run, 1u << 20);
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.life = (vxp_range){1000.0f, 2000.0f};
    launch.speed = (vxp_range){0.0f, 0.0f};
    launch.velocity.y = -3.0f;
    bench_check(run, vxp_pool_create(run->world, &pool, &launch.pool));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.pose.position.y = 17.0f;
    emit.half_extents = (vxp_vec3){20.0f, 3.0f, 20.0f};
    emit.size = (vxp_range){0.05f, 0.05f};
    bench_check(run, vxp_debris_emit(run->world, &emit, &launch, pool.capacity));
    /* By then the rain is among the pieces, and it stays there while it is timed. */
    warm_up(run, &work);
    vxp_pool_stats before;
    vxp_pool_stats after;
    bench_check(run, vxp_pool_get_stats_wait(run->world, launch.pool, &before));
    bench_measure(run, (bench_work){find_poses, move_and_tick, &work});
    bench_check(run, vxp_pool_get_stats_wait(run->world, launch.pool, &after));
    bench_note(run, "awake", (double)(after.live - after.asleep));
    bench_note(run, "hits_per_tick",
               round((double)(after.field_hits - before.field_hits) / (double)(after.tick - before.tick)));
    destroy_pieces(&work);
}

typedef struct digging {
    vxp_terrain terrain;
    vxp_ivec3 size;
    uint64_t seed;
} digging;

static void carve_surface(bench *run, void *user, int round) {
    (void)round;
    digging *work = user;
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.radius = 1.2f;
    edit.position.x = bench_random(&work->seed, -0.04f, 0.04f) * (float)work->size.x;
    edit.position.z = bench_random(&work->seed, -0.04f, 0.04f) * (float)work->size.z;
    edit.position.y = bench_country_height(work->size, edit.position.x, edit.position.z);
    bench_check(run, vxp_terrain_edit(run->world, work->terrain, &edit, NULL, NULL));
    bench_check(run, vxp_world_flush(run->world));
}

static double time_view(bench *run, bench_picture *picture, vec3 eye, vec3 target) {
    glm_lookat(eye, target, GLM_YUP, picture->screen.view);
    picture->desc.camera = bench_camera(&picture->screen);
    return bench_time(run, (bench_work){bench_picture_clear, bench_picture_draw, picture}).gpu_ms;
}

void bench_world_large(bench *run) {
    bench_picture picture;
    bench_picture_create(run, &picture, (vec3){0.0f, 1.0f, 1.0f}, (vec3){0.0f, 0.0f, 0.0f});
    digging large = {.size = {bench_side(run, 4096, 2), 512, bench_side(run, 4096, 2)}, .seed = 5};
    const double start = bench_seconds();
    large.terrain = bench_country(run, large.size);
    bench_note(run, "generate_s", bench_seconds() - start);
    /* From near one corner across the whole map. */
    const float corner = 0.045f * (float)large.size.x;
    const float ground = bench_country_height(large.size, corner, corner);
    const double ground_ms =
        time_view(run, &picture, (vec3){corner, ground + 1.8f, corner}, (vec3){0.0f, ground, 0.0f});
    const double air_ms = time_view(run, &picture, (vec3){corner, 120.0f, corner}, (vec3){0.0f, 0.0f, 0.0f});
    vxp_world_info info;
    bench_check(run, vxp_world_get_info(run->world, &info));
    bench_note(run, "ms", fmax(ground_ms, air_ms));
    bench_note(run, "ground_ms", ground_ms);
    bench_note(run, "air_ms", air_ms);
    bench_picture_note_coverage(run, &picture);
    bench_note(run, "gpu_mib", (double)info.gpu_bytes / MIB);
    bench_note(run, "cpu_mib", (double)info.cpu_bytes / MIB);

    const bench_times in_large = bench_time(run, (bench_work){NULL, carve_surface, &large});
    digging small = {.size = {256, 512, 256}, .seed = 5};
    small.terrain = bench_country(run, small.size);
    const bench_times in_small = bench_time(run, (bench_work){NULL, carve_surface, &small});
    bench_note(run, "carve_ms", in_large.gpu_ms);
    bench_note(run, "carve_cpu_ms", in_large.cpu_ms);
    bench_note(run, "small_carve_ms", in_small.gpu_ms);
    bench_note(run, "small_carve_cpu_ms", in_small.cpu_ms);
    bench_screen_destroy(&picture.screen);
}
