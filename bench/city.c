/* A frame of a collapse, with all that a game turns on: bodies, debris, dust, lights and stress. */
#include "hills.h"

#include "host/jobs.h"
#include "host/rubble.h"
#include "kernel_times.h"

#define BODIES 2000u
#define DEBRIS (1u << 22)
#define DUST 200000u
#define STRETCH 9
#define FRAMES (20 * STRETCH)
#define SQUARE 12.0f /* Half the side of the square on which the rubble falls, in metres. */
#define CELL 0.1f

enum { LIGHTS = 32, WORKERS = 8, SOIL = 1, BRICK, CONCRETE };
/* In cells. */
enum { TOWN = 640, GROUND = 12, LOT = 200, BAY = 40, STOREY = 32, SLAB = 3, WALL = 4, WINDOW = 14 };

typedef struct city {
    bench_picture picture;
    vxp_terrain town;
    vxp_pool debris, dust;
    size_t cracks;
    vxp_cpu_timings stages; /* Of the last frame's step. */
    vxp_light lights[LIGHTS];
} city;

static double read_clock(void *user) {
    (void)user;
    return bench_seconds();
}

static void replace_world(bench *run, host_jobs *jobs) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gl_loader = kernel_times_loader;
    desc.profile = true;
    desc.read_clock = read_clock;
    desc.portable = run->is_portable;
    desc.parallel_for = host_jobs_run;
    desc.user = jobs;
    vxp_world_destroy(run->world);
    run->world = NULL;
    bench_check(run, vxp_world_create(&desc, &run->world, NULL));
}

/* In cells from the middle of the square. Material 0 carves. */
static void set_box(bench *run, const city *scene, vxp_ivec3 min, vxp_ivec3 size, uint8_t material) {
    static const vxp_cell cells[] = {[SOIL] = {110, 105, 95, SOIL}, {170, 110, 80, BRICK}, {160, 160, 155, CONCRETE}};
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = material != 0 ? VXP_EDIT_FILL : VXP_EDIT_CARVE;
    edit.shape = VXP_SHAPE_BOX;
    edit.half_extents =
        (vxp_vec3){0.5f * CELL * (float)size.x, 0.5f * CELL * (float)size.y, 0.5f * CELL * (float)size.z};
    edit.position = (vxp_vec3){CELL * (float)min.x + edit.half_extents.x, CELL * (float)min.y + edit.half_extents.y,
                               CELL * (float)min.z + edit.half_extents.z};
    edit.cell = material != 0 ? cells[material] : edit.cell;
    bench_check(run, vxp_terrain_edit(run->world, scene->town, &edit, NULL, NULL));
}

/* Rooms of 4 m between brick walls with windows, under a concrete floor. */
static void build_storey(bench *run, const city *scene, vxp_ivec3 at, int32_t bays) {
    const int32_t side = bays * BAY + WALL;
    for (int32_t line = 0; line <= bays; line++) {
        set_box(run, scene, (vxp_ivec3){at.x + line * BAY, at.y, at.z}, (vxp_ivec3){WALL, STOREY, side}, BRICK);
        set_box(run, scene, (vxp_ivec3){at.x, at.y, at.z + line * BAY}, (vxp_ivec3){side, STOREY, WALL}, BRICK);
    }
    for (int32_t along = (BAY + WALL - WINDOW) / 2; along < bays * BAY; along += BAY) {
        set_box(run, scene, (vxp_ivec3){at.x + along, at.y + 10, at.z}, (vxp_ivec3){WINDOW, WINDOW, side}, 0);
        set_box(run, scene, (vxp_ivec3){at.x, at.y + 10, at.z + along}, (vxp_ivec3){side, WINDOW, WINDOW}, 0);
    }
    set_box(run, scene, (vxp_ivec3){at.x, at.y + STOREY - SLAB, at.z}, (vxp_ivec3){side, SLAB, side}, CONCRETE);
}

/* Buildings stand behind the square and on both sides of it. The tallest has just lost the front of its ground floor.
 */
static void build_town(bench *run, city *scene) {
    static const vxp_material_preset presets[] = {VXP_MATERIAL_SOIL, VXP_MATERIAL_BRICK, VXP_MATERIAL_CONCRETE};
    static const int32_t lots[][3] = {{0, -1, 7}, {-1, -1, 4}, {1, -1, 5}, {-1, 0, 3}, {1, 0, 4}}; /* x, z, storeys. */
    for (uint32_t i = 0; i < COUNT_OF(presets); i++) {
        const vxp_material_desc material = vxp_material_desc_preset(presets[i]);
        bench_check(run, vxp_material_set(run->world, SOIL + i, &material));
    }
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){TOWN, 256, TOWN};
    desc.cell_size = CELL;
    desc.pose.position = (vxp_vec3){-0.5f * CELL * TOWN, -CELL * GROUND, -0.5f * CELL * TOWN};
    desc.loose = VXP_LOOSE_FALL;
    bench_check(run, vxp_terrain_create(run->world, &desc, &scene->town));
    set_box(run, scene, (vxp_ivec3){-TOWN / 2, -GROUND, -TOWN / 2}, (vxp_ivec3){TOWN, GROUND, TOWN}, SOIL);
    const int32_t bays = SDL_max(bench_side(run, 3, 3), 1);
    const int32_t side = bays * BAY + WALL;
    for (size_t i = 0; i < COUNT_OF(lots); i++) {
        for (int32_t storey = 0; storey < SDL_max(bench_side(run, lots[i][2], 3), 2); storey++) {
            const vxp_ivec3 at = {lots[i][0] * LOT - side / 2, storey * STOREY, lots[i][1] * LOT - side / 2};
            build_storey(run, scene, at, bays);
        }
    }
    bench_check(run, vxp_terrain_accept_as_built(run->world, scene->town));
    set_box(run, scene, (vxp_ivec3){-side / 2, 0, -LOT - side / 2 + side / 3}, (vxp_ivec3){side, STOREY - SLAB, side},
            0);
}

/* The pile of bodies_2k, on the town's ground. */
static void drop_rubble(bench *run) {
    const host_rubble_desc rubble = {HOST_RUBBLE_CHUNKS, SDL_max(bench_count(run, BODIES), 2),
                                     (uint32_t)SDL_max(bench_side(run, 14, 2), 1), 1};
    vxp_terrain *bodies = bench_allocate(rubble.count, sizeof *bodies);
    vxp_terrain floor;
    bench_check(run, host_rubble_create(run->world, &rubble, &floor, bodies));
    bench_check(run, vxp_terrain_destroy(run->world, floor));
    free(bodies);
}

static void fill_air(bench *run, const vxp_launch_desc *launch, float size, float height, uint32_t count) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.pose.position.y = 0.5f * height + 0.5f;
    emit.half_extents = (vxp_vec3){SQUARE, 0.5f * height, SQUARE};
    emit.size = (vxp_range){size, size};
    emit.cells[0] = (vxp_cell){170, 110, 80, 1};
    emit.cells[1] = (vxp_cell){150, 150, 145, 1};
    bench_check(run, vxp_debris_emit(run->world, &emit, launch, count));
}

static void add_particles(bench *run, city *scene) {
    vxp_pool_desc pool = vxp_pool_desc_default();
    /* With a quarter more, about that many are awake while the pile forms. */
    pool.capacity = bench_count(run, DEBRIS + DEBRIS / 4);
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.life = (vxp_range){1000.0f, 2000.0f};
    launch.speed = (vxp_range){0.0f, 3.0f};
    bench_check(run, vxp_pool_create(run->world, &pool, &launch.pool));
    fill_air(run, &launch, 0.05f, 24.0f, pool.capacity);
    scene->debris = launch.pool;

    const vxp_dust_desc dust = vxp_dust_desc_default();
    launch.style = dust.style;
    launch.life = dust.life;
    launch.speed = dust.speed;
    pool.capacity = bench_count(run, DUST);
    bench_check(run, vxp_pool_create(run->world, &pool, &launch.pool));
    bench_check(run, vxp_pool_set_dust(run->world, launch.pool, &dust));
    fill_air(run, &launch, dust.size, 8.0f, pool.capacity);
    scene->dust = launch.pool;
}

/* Lamps stand in a ring around the square. */
static void light_up(bench *run, city *scene) {
    bench_picture *picture = &scene->picture;
    bench_picture_create_lit(run, picture, (vec3){8.0f, 14.0f, 36.0f}, (vec3){0.0f, 7.0f, -4.0f}, VXP_LIGHTING_3D);
    for (int i = 0; i < LIGHTS; i++) {
        const float angle = 2.0f * GLM_PIf * (float)i / LIGHTS;
        vxp_light *light = &scene->lights[i];
        *light = vxp_light_default();
        light->position = (vxp_vec3){1.1f * SQUARE * cosf(angle), 5.0f, 1.1f * SQUARE * sinf(angle)};
        memcpy(light->color, (const float[]){6.0f, 4.2f, 2.2f}, sizeof light->color);
        light->range = 14.0f;
    }
    picture->desc.lights = scene->lights;
    picture->desc.light_count = LIGHTS;
}

static void note_scene(bench *run, const city *scene) {
    vxp_body_stats bodies;
    vxp_pool_stats debris, dust;
    bench_check(run, vxp_world_get_body_stats(run->world, &bodies));
    bench_check(run, vxp_pool_get_stats_wait(run->world, scene->debris, &debris));
    bench_check(run, vxp_pool_get_stats_wait(run->world, scene->dust, &dust));
    bench_note(run, "awake_bodies", bodies.bodies - bodies.asleep);
    bench_note(run, "debris", (double)debris.live);
    bench_note(run, "awake_debris", (double)(debris.live - debris.asleep));
    bench_note(run, "dust", (double)dust.sprites);
}

/* Timestamps around a frame would count the GPU's wait for the rigid bodies, so the GPU's time is the sum of the
 * world's passes. A software renderer has no such times, and gets the wall time. */
static bench_times time_frame(bench *run, city *scene, vxp_timings *passes) {
    const vxp_damage *damage;
    size_t cracks;
    bench_picture_clear(run, &scene->picture, 0);
    const double start = bench_seconds();
    bench_check(run, vxp_world_step(run->world, TICK));
    bench_picture_draw(run, &scene->picture, 0);
    const double cpu_ms = (bench_seconds() - start) * 1.0e3;
    bench_check(run, vxp_world_get_damage(run->world, &damage, &cracks));
    bench_check(run, vxp_world_get_cpu_timings(run->world, &scene->stages));
    scene->cracks += cracks;
    *passes = bench_read_passes(run);
    return (bench_times){run->is_software ? (bench_seconds() - start) * 1.0e3 : bench_sum_passes(passes), cpu_ms};
}

/* Notes the slowest stretch on the GPU with what was in it, and the slowest on the CPU, each by its median. */
static void time_collapse(bench *run, city *scene) {
    const int stretch = run->samples == 1 ? 2 : STRETCH;
    const int frames = run->samples == 1 ? stretch : FRAMES;
    double slowest_gpu_ms = -1.0, slowest_cpu_ms = 0.0;
    vxp_cpu_timings stages = {0};
    int done = 0;
    bench_raise_clocks(run);
    for (const double start = bench_seconds(); done < frames && bench_has_time(run, start); done += stretch) {
        double gpu_ms[STRETCH], cpu_ms[STRETCH];
        vxp_timings passes = {0};
        for (int frame = 0; frame < stretch; frame++) {
            kernel_times_begin_round();
            const bench_times times = time_frame(run, scene, &passes);
            kernel_times_end_round();
            gpu_ms[frame] = times.gpu_ms;
            cpu_ms[frame] = times.cpu_ms;
        }
        kernel_times_end_stretch();
        const bench_times median = {bench_median(gpu_ms, stretch), bench_median(cpu_ms, stretch)};
        if (median.cpu_ms > slowest_cpu_ms) {
            slowest_cpu_ms = median.cpu_ms;
            stages = scene->stages;
        }
        if (median.gpu_ms > slowest_gpu_ms) {
            slowest_gpu_ms = median.gpu_ms;
            run->figure_count = 0;
            bench_note(run, "ms", slowest_gpu_ms);
            bench_note(run, "slowest_at_tick", done);
            note_scene(run, scene);
            bench_note_passes(run, &passes);
        }
    }
    bench_note(run, "cpu_ms", slowest_cpu_ms);
    bench_note(run, "cpu_step_ms", stages.step);
    bench_note(run, "cpu_bodies_ms", stages.bodies);
    bench_note(run, "cpu_contacts_ms", stages.contacts);
    bench_note(run, "cpu_solver_ms", stages.solver);
    bench_note(run, "cpu_damage_ms", stages.damage);
    bench_note(run, "cpu_debris_ms", stages.debris);
    bench_note(run, "ticks", done);
    bench_note(run, "cracks", (double)scene->cracks);
}

void bench_frame_city(bench *run) {
    host_jobs *jobs = host_jobs_create(WORKERS);
    bench_check(run, jobs != NULL ? VXP_OK : VXP_ERROR_MEMORY);
    replace_world(run, jobs);
    city scene = {0};
    build_town(run, &scene);
    drop_rubble(run);
    add_particles(run, &scene);
    light_up(run, &scene);
    time_collapse(run, &scene);
    bench_picture_save(run, &scene.picture, "frame_city");
    bench_screen_destroy(&scene.picture.screen);
    /* The world must not outlive its workers. */
    vxp_world_destroy(run->world);
    run->world = NULL;
    host_jobs_destroy(jobs);
}
