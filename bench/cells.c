/* What cells cost on one CPU core, in worlds without GL. Here `ms` is wall time. */
#include "bench.h"

#define MEBIBYTE 1048576.0
#define SMALL_EDITS 1000
#define CHUNK_SIDE 64
#define SOIL_DEPTH 2

static const vxp_cell rock = {110, 105, 100, 1};

typedef struct editing {
    vxp_terrain terrain;
    vxp_ivec3 size;
    uint64_t seed;
    vxp_vec3 places[SMALL_EDITS];
} editing;

static void leave_gl(bench *run) {
    const vxp_world_desc desc = vxp_world_desc_default();
    vxp_world_destroy(run->world);
    run->world = NULL;
    bench_check(run, vxp_world_create(&desc, &run->world, NULL));
}

static void edit_box(bench *run, vxp_terrain terrain, vxp_edit_operation operation, vxp_ivec3 min, vxp_ivec3 size) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = operation;
    edit.shape = VXP_SHAPE_BOX;
    edit.cell = rock;
    edit.half_extents = (vxp_vec3){(float)size.x / 2.0f, (float)size.y / 2.0f, (float)size.z / 2.0f};
    edit.position = (vxp_vec3){(float)min.x + edit.half_extents.x, (float)min.y + edit.half_extents.y,
                               (float)min.z + edit.half_extents.z};
    bench_check(run, vxp_terrain_edit(run->world, terrain, &edit, NULL, NULL));
}

static vxp_terrain make_block(bench *run, const vxp_terrain_desc *desc) {
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, desc, &terrain));
    edit_box(run, terrain, VXP_EDIT_FILL, (vxp_ivec3){0}, desc->size);
    return terrain;
}

static void explode(bench *run, vxp_terrain terrain, vxp_vec3 center, float radius) {
    vxp_explosion_desc explosion = vxp_explosion_desc_default();
    explosion.center = center;
    explosion.radius = radius;
    bench_check(run, vxp_terrain_explode(run->world, terrain, &explosion, NULL, NULL));
}

static void blast_under_ceiling(bench *run, void *user, int round) {
    const editing *work = user;
    const vxp_vec3 size = {(float)work->size.x, (float)work->size.y, (float)work->size.z};
    explode(run, work->terrain, (vxp_vec3){size.x / 2.0f + 7.0f * (float)round, size.y - 10.0f, size.z / 2.0f}, 3.0f);
}

/* The ceiling is an anchor region for `ms`, and of an anchor material for `material_ms`. */
void bench_ceiling(bench *run) {
    leave_gl(run);
    const int32_t side = bench_side(run, 512, 3);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){side, side / 2, side};
    desc.loose = VXP_LOOSE_CRUMBLE;
    desc.anchor_ground = false;
    desc.anchor_count = 1;
    desc.anchors[0] = (vxp_region){{0, desc.size.y - 1, 0}, {side, 1, side}};
    editing work = {.terrain = make_block(run, &desc), .size = desc.size};
    bench_note(run, "ms", bench_time(run, (bench_work){NULL, blast_under_ceiling, &work}).cpu_ms);

    vxp_material_desc material = vxp_material_desc_default();
    material.anchor = true;
    bench_check(run, vxp_material_set(run->world, 2, &material));
    desc.anchor_count = 0;
    work.terrain = make_block(run, &desc);
    vxp_edit_desc paint = vxp_edit_desc_default();
    paint.operation = VXP_EDIT_PAINT;
    paint.shape = VXP_SHAPE_BOX;
    paint.cell.material = 2;
    paint.position.y = (float)desc.size.y;
    paint.half_extents = (vxp_vec3){(float)side, 1.0f, (float)side};
    bench_check(run, vxp_terrain_edit(run->world, work.terrain, &paint, NULL, NULL));
    bench_note(run, "material_ms", bench_time(run, (bench_work){NULL, blast_under_ceiling, &work}).cpu_ms);
}

static void trace_all(bench *run, void *user, int round) {
    (void)round;
    const editing *work = user;
    const vxp_outline *outlines;
    size_t count;
    bench_check(run, vxp_terrain_trace_outlines(run->world, work->terrain, (vxp_region){.size = work->size}, 0.5f,
                                                &outlines, &count));
}

void bench_comb(bench *run) {
    leave_gl(run);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){bench_side(run, 16384, 1), 16, 1};
    editing work = {.terrain = make_block(run, &desc), .size = desc.size};
    for (int32_t x = 1; x < desc.size.x; x += 2) {
        edit_box(run, work.terrain, VXP_EDIT_CARVE, (vxp_ivec3){x, 4, 0}, (vxp_ivec3){1, 12, 1});
    }
    bench_note(run, "ms", bench_time(run, (bench_work){NULL, trace_all, &work}).cpu_ms);
}

static void refill(bench *run, void *user, int round) {
    (void)round;
    editing *work = user;
    edit_box(run, work->terrain, VXP_EDIT_FILL, (vxp_ivec3){0}, work->size);
    for (int i = 0; i < SMALL_EDITS; i++) {
        work->places[i] = (vxp_vec3){bench_random(&work->seed, 0.0f, 64.0f), bench_random(&work->seed, 0.0f, 64.0f),
                                     bench_random(&work->seed, 0.0f, 64.0f)};
    }
}

static void chip(bench *run, void *user, int round) {
    (void)round;
    const editing *work = user;
    for (int i = 0; i < SMALL_EDITS; i++) {
        explode(run, work->terrain, work->places[i], 1.5f);
    }
}

/* A blast of radius 1.5, alone in its world and then among 16,000 other terrains. */
void bench_small_edit(bench *run) {
    leave_gl(run);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){64, 64, 64};
    editing work = {.terrain = make_block(run, &desc), .size = desc.size};
    bench_note(run, "alone_ms", bench_time(run, (bench_work){refill, chip, &work}).cpu_ms / SMALL_EDITS);
    desc.size = (vxp_ivec3){12, 12, 12};
    const uint32_t others = bench_count(run, 16000);
    const double start = bench_seconds();
    for (uint32_t i = 0; i < others; i++) {
        desc.pose.position =
            (vxp_vec3){bench_random(&work.seed, 100.0f, 2000.0f), 0.0f, bench_random(&work.seed, 0.0f, 2000.0f)};
        bench_check(run, vxp_terrain_create(run->world, &desc, &(vxp_terrain){0}));
    }
    bench_note(run, "create_ms", (bench_seconds() - start) * 1.0e3 / others);
    bench_note(run, "ms", bench_time(run, (bench_work){refill, chip, &work}).cpu_ms / SMALL_EDITS);
}

/* A new beam of 250 x 20 x 20 cells in varied colours, which has been a body for a tick. */
static void make_beam(bench *run, void *user, int round) {
    (void)round;
    editing *work = user;
    leave_gl(run);
    bench_check(run, vxp_world_set_gravity(run->world, (vxp_vec3){0}));
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = work->size;
    desc.loose = VXP_LOOSE_FALL;
    desc.is_dynamic = true;
    const size_t count = (size_t)desc.size.x * (size_t)desc.size.y * (size_t)desc.size.z;
    vxp_cell *cells = bench_allocate(count, sizeof *cells);
    for (size_t i = 0; i < count; i++) {
        cells[i] = (vxp_cell){(uint8_t)bench_random(&work->seed, 150.0f, 182.0f), 90, 70, 1};
    }
    bench_check(run, vxp_terrain_create(run->world, &desc, &work->terrain));
    bench_check(run, vxp_terrain_write(run->world, work->terrain, (vxp_region){.size = desc.size}, cells));
    bench_check(run, vxp_world_step(run->world, TICK));
    free(cells);
}

static void cut_beam(bench *run, void *user, int round) {
    (void)round;
    const editing *work = user;
    explode(run, work->terrain, (vxp_vec3){125.0f, 10.0f, 10.0f}, 15.0f);
}

static void chip_beam(bench *run, void *user, int round) {
    (void)round;
    const editing *work = user;
    explode(run, work->terrain, (vxp_vec3){4.0f, 4.0f, 4.0f}, 5.5f);
}

/* A blast cuts a body of 100,000 cells in the middle. For `chip_ms` it cuts off a corner. */
void bench_split(bench *run) {
    editing work = {.size = {250, 20, 20}};
    bench_note(run, "ms", bench_time(run, (bench_work){make_beam, cut_beam, &work}).cpu_ms);
    vxp_terrain_info info;
    bench_check(run, vxp_terrain_get_info(run->world, work.terrain, &info));
    bench_note(run, "kept_cells", (double)info.solid_cells);
    bench_note(run, "chip_ms", bench_time(run, (bench_work){make_beam, chip_beam, &work}).cpu_ms);
}

static int32_t hill_height(vxp_ivec3 size, int32_t x, int32_t z) {
    const float waves = 0.7f * sinf((float)x / 160.0f) * cosf((float)z / 210.0f) + 0.1f * sinf((float)(x + z) / 27.0f);
    return (int32_t)((float)size.y * (0.5f + 0.25f * waves));
}

/* Fills the rock below a chunk as a box, and writes only the band that holds its surface. */
static void generate_chunk(bench *run, editing *work, vxp_region band, vxp_cell *cells) {
    int32_t heights[CHUNK_SIDE][CHUNK_SIDE], low = INT32_MAX, high = 0;
    for (int32_t i = 0; i < band.size.x * band.size.z; i++) {
        const int32_t x = i % band.size.x, z = i / band.size.x;
        heights[z][x] = hill_height(work->size, band.min.x + x, band.min.z + z);
        low = heights[z][x] < low ? heights[z][x] : low;
        high = heights[z][x] > high ? heights[z][x] : high;
    }
    band.min.y = (low - SOIL_DEPTH) / 8 * 8;
    band.size.y = high - band.min.y;
    vxp_cell *cell = cells;
    for (int32_t row = 0; row < band.size.y * band.size.z; row++) {
        for (int32_t x = 0; x < band.size.x; x++, cell++) {
            const int32_t depth = heights[row / band.size.y][x] - (band.min.y + row % band.size.y);
            *cell = depth > SOIL_DEPTH ? rock : (vxp_cell){0};
            if (depth > 0 && depth <= SOIL_DEPTH) {
                *cell = (vxp_cell){70, (uint8_t)bench_random(&work->seed, 100.0f, 164.0f), 50, 2};
            }
        }
    }
    edit_box(run, work->terrain, VXP_EDIT_FILL, (vxp_ivec3){band.min.x, 0, band.min.z},
             (vxp_ivec3){band.size.x, band.min.y, band.size.z});
    bench_check(run, vxp_terrain_write(run->world, work->terrain, band, cells));
}

static void generate_hills(bench *run, editing *work) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = work->size;
    bench_check(run, vxp_terrain_create(run->world, &desc, &work->terrain));
    vxp_cell *cells = bench_allocate((size_t)CHUNK_SIDE * CHUNK_SIDE * (size_t)desc.size.y, sizeof *cells);
    for (int32_t z = 0; z < desc.size.z; z += CHUNK_SIDE) {
        for (int32_t x = 0; x < desc.size.x; x += CHUNK_SIDE) {
            generate_chunk(run, work, (vxp_region){{x, 0, z}, {CHUNK_SIDE, 0, CHUNK_SIDE}}, cells);
        }
    }
    free(cells);
}

static void carve_hill(bench *run, void *user, int round) {
    (void)round;
    editing *work = user;
    const float x = bench_random(&work->seed, 0.0f, (float)work->size.x);
    const float z = bench_random(&work->seed, 0.0f, (float)work->size.z);
    explode(run, work->terrain, (vxp_vec3){x, (float)hill_height(work->size, (int32_t)x, (int32_t)z), z}, 12.0f);
}

static void note_time(bench *run, const char *name, double *last) {
    const double now = bench_seconds();
    bench_note(run, name, (now - *last) * 1.0e3);
    *last = now;
}

/* Hills of 4096 x 512 x 4096 with 64 shades of grass. `ms` is a carve of radius 12, and `small_ms` the same in 512 x
 * 512 x 512. */
void bench_large_terrain(bench *run) {
    leave_gl(run);
    const int32_t side = (bench_side(run, 4096, 2) + CHUNK_SIDE - 1) / CHUNK_SIDE * CHUNK_SIDE;
    editing work = {.size = {side, 512, side}};
    double time = bench_seconds();
    generate_hills(run, &work);
    note_time(run, "generate_ms", &time);
    uint64_t hash;
    bench_check(run, vxp_terrain_hash(run->world, work.terrain, &hash));
    note_time(run, "first_hash_ms", &time);
    carve_hill(run, &work, 0);
    bench_check(run, vxp_terrain_hash(run->world, work.terrain, &hash));
    note_time(run, "hash_ms", &time);
    vxp_world_info info;
    bench_check(run, vxp_world_get_info(run->world, &info));
    bench_note(run, "cpu_mib", (double)info.cpu_bytes / MEBIBYTE);

    size_t size;
    bench_check(run, vxp_terrain_save(run->world, work.terrain, NULL, 0, &size));
    void *bytes = bench_allocate(size, 1);
    bench_check(run, vxp_terrain_save(run->world, work.terrain, bytes, size, &size));
    note_time(run, "save_ms", &time);
    bench_note(run, "saved_mib", (double)size / MEBIBYTE);
    bench_check(run, vxp_terrain_destroy(run->world, work.terrain));
    bench_check(run, vxp_terrain_load(run->world, bytes, size, &work.terrain));
    note_time(run, "load_ms", &time);
    free(bytes);

    bench_note(run, "ms", bench_time(run, (bench_work){NULL, carve_hill, &work}).cpu_ms);
    work.size.x = work.size.z = side < 512 ? side : 512;
    generate_hills(run, &work);
    bench_note(run, "small_ms", bench_time(run, (bench_work){NULL, carve_hill, &work}).cpu_ms);
}
