/* Ticks of many particles. In the two large cases every tenth particle slides on the ground, so that it hits something
 * in every tick, and the rest fly above it; the two kinds are mixed through the slots. In the rain, a tenth lands. */
#include "bench.h"

#define PARTICLES (1u << 24)
#define EMIT_BATCH (1u << 20)
#define CUBE 0.05f
#define GROUND_HALF 24.0f
#define HEAP_LAYERS 32

typedef struct plain_particle {
    vec4 position, velocity, rotation, color;
} plain_particle;

static void place_particle(uint32_t index, uint64_t *seed, vxp_vec3 *position, vxp_vec3 *velocity) {
    const bool slides = index % 10 == 0;
    const float angle = bench_random(seed, 0.0f, 2.0f * GLM_PIf);
    const float speed = bench_random(seed, slides ? 4.0f : 0.0f, 5.0f);
    *position = (vxp_vec3){bench_random(seed, -GROUND_HALF, GROUND_HALF),
                           slides ? CUBE / 2.0f : bench_random(seed, 4.0f, 16.0f),
                           bench_random(seed, -GROUND_HALF, GROUND_HALF)};
    *velocity = (vxp_vec3){speed * cosf(angle), slides ? 0.0f : bench_random(seed, 1.0f, 4.0f), speed * sinf(angle)};
}

static vxp_launch_desc endless_launch(bench *run, const vxp_pool_desc *desc) {
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.life = (vxp_range){1000.0f, 2000.0f};
    bench_check(run, vxp_pool_create(run->world, desc, &launch.pool));
    return launch;
}

typedef void (*placer)(uint32_t index, uint64_t *seed, vxp_vec3 *position, vxp_vec3 *velocity, const void *user);

static vxp_pool fill_pool(bench *run, const vxp_pool_desc *desc, float size, placer place, const void *user) {
    const vxp_launch_desc launch = endless_launch(run, desc);
    vxp_vec3 *positions = bench_allocate(EMIT_BATCH, sizeof *positions);
    vxp_vec3 *velocities = bench_allocate(EMIT_BATCH, sizeof *velocities);
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.size = (vxp_range){size, size};
    vxp_particle_arrays arrays = vxp_particle_arrays_default();
    arrays.positions = positions;
    arrays.velocities = velocities;
    uint64_t seed = 1;
    for (uint32_t first = 0; first < desc->capacity; first += EMIT_BATCH) {
        arrays.count = SDL_min(desc->capacity - first, EMIT_BATCH);
        for (uint32_t i = 0; i < arrays.count; i++) {
            place(first + i, &seed, &positions[i], &velocities[i], user);
        }
        bench_check(run, vxp_debris_emit_arrays(run->world, &emit, &launch, &arrays));
        bench_check(run, vxp_world_flush(run->world));
    }
    free(positions);
    free(velocities);
    return launch.pool;
}

static void place_in_shower(uint32_t index, uint64_t *seed, vxp_vec3 *position, vxp_vec3 *velocity, const void *user) {
    (void)user;
    place_particle(index, seed, position, velocity);
}

static void tick(bench *run, void *user, int round) {
    (void)user, (void)round;
    bench_check(run, vxp_world_step(run->world, TICK));
}

static const bench_work only_ticks = {NULL, tick, NULL};

static void measure_ticks(bench *run, vxp_pool pool, bench_work work) {
    vxp_pool_stats before;
    vxp_pool_stats after;
    bench_check(run, vxp_pool_get_stats_wait(run->world, pool, &before));
    bench_measure(run, work);
    bench_check(run, vxp_pool_get_stats_wait(run->world, pool, &after));
    const uint64_t hits = after.field_hits + after.depth_hits - before.field_hits - before.depth_hits;
    bench_note(run, "particles", (double)after.live);
    bench_note(run, "awake", (double)(after.live - after.asleep));
    bench_note(run, "hits_per_tick", round((double)hits / (double)(after.tick - before.tick)));
}

/* The depth of a level floor that fills the view. */
static void draw_floor(bench_screen *screen) {
    float *depths = bench_allocate((size_t)screen->width * (size_t)screen->height, sizeof(float));
    mat4 to_world;
    glm_mat4_mul(screen->projection, screen->view, to_world);
    glm_mat4_inv(to_world, to_world);
    for (int32_t i = 0; i < screen->width * screen->height; i++) {
        const int32_t row = i / screen->width;
        const double x = (i % screen->width + 0.5) / screen->width * 2.0 - 1.0;
        const double y = (row + 0.5) / screen->height * 2.0 - 1.0;
        const double z = -(to_world[0][1] * x + to_world[1][1] * y + to_world[3][1]) / to_world[2][1];
        depths[i] = (float)fmin(z * 0.5 + 0.5, 1.0);
    }
    glBindTexture(GL_TEXTURE_2D, screen->depth);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, screen->width, screen->height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    free(depths);
}

static void tick_plainly(bench *run, void *user, int round) {
    (void)round;
    glBindBuffer(GL_SHADER_STORAGE_BUFFER, *(const GLuint *)user);
    glClearBufferSubData(GL_SHADER_STORAGE_BUFFER, GL_R32UI, 0, 4, GL_RED_INTEGER, GL_UNSIGNED_INT, NULL);
    bench_dispatch((bench_count(run, PARTICLES) + 7) / 8);
}

/* Also counts the particles that start in view. */
static void note_plain_ticks(bench *run, bench_screen *screen) {
    const uint32_t count = bench_count(run, PARTICLES);
    plain_particle *particles = bench_allocate(count, sizeof *particles);
    mat4 to_clip;
    glm_mat4_mul(screen->projection, screen->view, to_clip);
    uint64_t seed = 1;
    uint32_t in_view = 0;
    for (uint32_t i = 0; i < count; i++) {
        vxp_vec3 p;
        vxp_vec3 v;
        vec4 clip;
        place_particle(i, &seed, &p, &v);
        particles[i] = (plain_particle){
            {p.x, p.y, p.z, 1000.0f}, {v.x, v.y, v.z, 5.0f}, {0.0f, 0.0f, 0.0f, 1.0f}, {1.0f, 1.0f, 1.0f, 1.0f}};
        glm_mat4_mulv(to_clip, (vec4){p.x, p.y, p.z, 1.0f}, clip);
        in_view += fabsf(clip[0]) < clip[3] && fabsf(clip[1]) < clip[3];
    }
    GLuint buffers[2] = {bench_buffer(count * sizeof *particles, particles),
                         bench_buffer(((size_t)count + 1) * 4, NULL)};
    free(particles);
    const GLuint kernel = bench_kernel("plain_particles.comp", "");
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 0, buffers[0]);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, 1, buffers[1]);
    glBindTexture(GL_TEXTURE_2D, screen->depth);
    glUniformMatrix4fv(0, 1, GL_FALSE, to_clip[0]);
    glUniform1ui(1, count);
    glUniform1f(2, CUBE);
    bench_note(run, "baseline_ms", bench_time(run, (bench_work){NULL, tick_plainly, &buffers[1]}).gpu_ms);
    bench_note(run, "in_view", in_view);
    glUseProgram(0);
    glDeleteProgram(kernel);
    glDeleteBuffers(2, buffers);
}

static void measure_shower(bench *run) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = bench_count(run, PARTICLES);
    measure_ticks(run, fill_pool(run, &desc, CUBE, place_in_shower, NULL), only_ticks);
    bench_note_limit(run, (size_t)desc.capacity * 32, (size_t)desc.capacity * 32);
}

static void capture_floor(bench *run, bench_screen *screen) {
    bench_screen_create(screen, 1920, 1080, (vec3){0.0f, 58.0f, 52.0f}, (vec3){0.0f, 2.0f, 2.0f});
    draw_floor(screen);
    const vxp_depth_view_desc desc = vxp_depth_view_desc_default();
    vxp_capture_desc capture = vxp_capture_desc_default();
    capture.camera = bench_camera(screen);
    capture.source = VXP_DEPTH_TEXTURE;
    capture.gl_depth = screen->depth;
    vxp_depth_view view;
    bench_check(run, vxp_depth_view_create(run->world, &desc, &view));
    bench_check(run, vxp_depth_view_capture(run->world, view, &capture));
}

void bench_debris_depth(bench *run) {
    bench_screen screen;
    capture_floor(run, &screen);
    measure_shower(run);
    if (run->wants_baselines) {
        note_plain_ticks(run, &screen);
    }
    bench_screen_destroy(&screen);
}

/* A new layer of rain, ten ticks' fall deep. */
static void make_rain(bench *run, void *user, int round) {
    (void)round;
    const vxp_launch_desc *launch = user;
    const float half_depth = -5.0f * (float)TICK * launch->velocity.y;
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.pose.position.y = half_depth + CUBE / 2.0f;
    emit.half_extents = (vxp_vec3){GROUND_HALF, half_depth, GROUND_HALF};
    emit.size = (vxp_range){CUBE, CUBE};
    bench_check(run, vxp_pool_clear(run->world, launch->pool));
    bench_check(run, vxp_debris_emit(run->world, &emit, launch, bench_count(run, PARTICLES)));
    bench_check(run, vxp_world_flush(run->world));
}

void bench_debris_rain(bench *run) {
    bench_screen screen;
    capture_floor(run, &screen);
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = bench_count(run, PARTICLES);
    vxp_launch_desc launch = endless_launch(run, &desc);
    launch.velocity.y = -15.0f;
    launch.speed = (vxp_range){0.0f, 0.0f};
    measure_ticks(run, launch.pool, (bench_work){make_rain, tick, &launch});
    bench_screen_destroy(&screen);
}

/* Ground up to y = 0, in a grid that spans all the particles. */
static void make_ground(bench *run, vxp_ivec3 size, float cell_size, vxp_border border) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    desc.cell_size = cell_size;
    desc.border = border;
    desc.pose.position =
        (vxp_vec3){-0.5f * (float)size.x * cell_size, -8.0f * cell_size, -0.5f * (float)size.z * cell_size};
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.position.y = -4.0f * cell_size;
    fill.half_extents = (vxp_vec3){(float)size.x * cell_size, 4.0f * cell_size, (float)size.z * cell_size};
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, &desc, &terrain));
    bench_check(run, vxp_terrain_edit(run->world, terrain, &fill, NULL, NULL));
}

void bench_debris_field(bench *run) {
    const int32_t side = run->share < 0.05 ? 64 : 256;
    make_ground(run, (vxp_ivec3){side, side, side}, 54.0f / (float)side, VXP_BORDER_OPEN);
    measure_shower(run);
}

static void place_on_ground(uint32_t index, uint64_t *seed, vxp_vec3 *position, vxp_vec3 *velocity, const void *user) {
    (void)index, (void)user;
    place_particle(0, seed, position, velocity);
    *velocity = (vxp_vec3){0};
}

void bench_debris_asleep(bench *run) {
    make_ground(run, (vxp_ivec3){64, 16, 64}, 1.0f, VXP_BORDER_OPEN);
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = bench_count(run, PARTICLES);
    const vxp_pool pool = fill_pool(run, &desc, CUBE, place_on_ground, NULL);
    for (int i = 0; i < 20; i++) {
        tick(run, NULL, 0);
    }
    measure_ticks(run, pool, only_ticks);
}

/* Close-packed layers that skid along the ground and jostle, so that none sleeps while they are timed. */
static void place_in_heap(uint32_t index, uint64_t *seed, vxp_vec3 *position, vxp_vec3 *velocity, const void *user) {
    const uint32_t side = *(const uint32_t *)user;
    const uint32_t layer = index / (side * side);
    const uint32_t row = index / side % side;
    const float inset = (layer % 2 == 0 ? 0.5f : 1.0f) - 0.5f * (float)side;
    *position =
        (vxp_vec3){((float)(index % side) + inset + bench_random(seed, -0.03f, 0.03f)) * 0.1f,
                   0.05f + 0.0715f * (float)layer, ((float)row + inset + bench_random(seed, -0.03f, 0.03f)) * 0.1f};
    *velocity = (vxp_vec3){bench_random(seed, 3.5f, 4.5f), 0.0f, bench_random(seed, -0.5f, 0.5f)};
}

static void measure_heap(bench *run, uint32_t full_count) {
    vxp_pool_desc desc = vxp_pool_desc_default();
    desc.capacity = bench_count(run, full_count);
    desc.contacts = true;
    const uint32_t side = (uint32_t)ceil(sqrt((double)desc.capacity / HEAP_LAYERS));
    make_ground(run, (vxp_ivec3){(int32_t)side + 48, 48, (int32_t)side + 16}, 0.1f, VXP_BORDER_OPEN);
    measure_ticks(run, fill_pool(run, &desc, 0.1f, place_in_heap, &side), only_ticks);
}

void bench_contacts(bench *run) {
    measure_heap(run, 1u << 20);
}

void bench_contacts_tenfold(bench *run) {
    measure_heap(run, 10u << 20);
}
