/* Drawing dust. */
#include "hills.h"

#define SPRITES 200000u
#define LAYERS 10.0
#define NEAREST 8.0f
#define FARTHEST 38.0f

/* Radii spread evenly in their logarithm over a factor of 16, since real dust is both near and far. */
static float random_radius(uint64_t *seed) {
    return exp2f(bench_random(seed, 0.0f, 4.0f));
}

/* Returns how many times their discs cover the screen. */
static double scatter(const bench_screen *screen, float growth, vxp_vec3 *positions, float *sizes, uint32_t count) {
    const double pixels = (double)screen->width * screen->height;
    const double mean_square = 255.0 / (8.0 * log(2.0));
    const float unit_radius = (float)sqrt(LAYERS * pixels / (count * GLM_PI * mean_square));
    mat4 to_world;
    memcpy(to_world, screen->view, sizeof to_world);
    glm_mat4_inv(to_world, to_world);
    uint64_t seed = 3;
    double area = 0.0;
    for (uint32_t i = 0; i < count; i++) {
        const float depth = bench_random(&seed, NEAREST, FARTHEST);
        const float radius = unit_radius * random_radius(&seed);
        vec3 at = {0.0f, 0.0f, -depth};
        at[0] = bench_random(&seed, -1.0f, 1.0f) * depth / screen->projection[0][0];
        at[1] = bench_random(&seed, -1.0f, 1.0f) * depth / screen->projection[1][1];
        glm_mat4_mulv3(to_world, at, 1.0f, at);
        positions[i] = (vxp_vec3){at[0], at[1], at[2]};
        sizes[i] = 4.0f * radius * depth / (screen->projection[1][1] * (float)screen->height * growth);
        area += GLM_PI * radius * radius;
    }
    return area / pixels;
}

/* The ready-made dust in mid life, at its third key. All of it is in view and in front of the hills. */
static void add_dust(bench *run, const bench_screen *screen, uint32_t count) {
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = count;
    pool.gravity_scale = 0.0f;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.speed = (vxp_range){0.0f, 0.0f};
    bench_check(run, vxp_pool_create(run->world, &pool, &launch.pool));
    const vxp_style_desc style = vxp_style_dust();
    const vxp_style_key *key = &style.keys[2];
    launch.life.min = launch.life.max = 0.25f / key->at;
    bench_check(run, vxp_pool_set_style(run->world, launch.pool, 0, &style));
    vxp_vec3 *positions = bench_allocate(count, sizeof *positions);
    float *sizes = bench_allocate(count, sizeof *sizes);
    bench_note(run, "layers", scatter(screen, key->size, positions, sizes, count));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.cells[1] = (vxp_cell){170, 120, 90, 1};
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.count = count;
    arrays.positions = positions;
    arrays.sizes = sizes;
    bench_check(run, vxp_debris_emit_arrays(run->world, &emit, &launch, &arrays));
    bench_check(run, vxp_world_step(run->world, 0.25 + TICK));
    vxp_pool_stats stats;
    bench_check(run, vxp_pool_get_stats_wait(run->world, launch.pool, &stats));
    bench_note(run, "sprites", (double)stats.sprites);
    free(positions);
    free(sizes);
}

static void draw_solids(bench *run, void *user, int round) {
    bench_picture *picture = user;
    bench_picture_clear(run, picture, round);
    picture->desc.parts = VXP_DRAW_SOLIDS;
    bench_picture_draw(run, picture, round);
    picture->desc.parts = VXP_DRAW_SPRITES;
}

/* The time is that of a whole call that draws only the sprites, over the depth of the solids. */
void bench_dust(bench *run) {
    bench_picture picture;
    bench_picture_create(run, &picture, (vec3){0.0f, 50.0f, 26.0f}, (vec3){0.0f, 4.0f, 0.0f});
    bench_hills(run, 1);
    add_dust(run, &picture.screen, bench_count(run, SPRITES));
    bench_measure(run, (bench_work){draw_solids, bench_picture_draw, &picture});
    const bench_work whole = {bench_picture_clear, bench_picture_draw, &picture};
    picture.desc.parts = VXP_DRAW_ALL;
    bench_note(run, "with_hills_ms", bench_time(run, whole).gpu_ms);
    picture.desc.parts = VXP_DRAW_SOLIDS;
    bench_note(run, "hills_alone_ms", bench_time(run, whole).gpu_ms);
    bench_screen_destroy(&picture.screen);
}
