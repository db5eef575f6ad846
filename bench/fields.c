/* Building fields, and updating them after a carve. */
#include "bench.h"

#include "host/arguments.h"

#include <stdio.h>

#define WAVES 10
#define SCATTERED_CARVES 16

uint8_t *bench_caves(vxp_ivec3 size) {
    const size_t width = (size_t)size.x;
    const float scale = size.z == 1 ? 90.0f : 22.0f;
    uint8_t *mask = bench_allocate(width * (size_t)size.y * (size_t)size.z, 1);
    float *along_x = bench_allocate(width * 2 * WAVES, sizeof(float));
    float *sums = bench_allocate(width, sizeof(float));
    vec4 waves[WAVES];
    uint64_t seed = 1;
    for (size_t wave = 0; wave < WAVES; wave++) {
        for (int part = 0; part < 4; part++) {
            waves[wave][part] =
                bench_random(&seed, -1.0f, 1.0f) * (part < 3 ? (1.0f + 0.4f * (float)wave) / scale : 3.0f);
        }
        for (size_t x = 0; x < width; x++) {
            along_x[2 * wave * width + x] = sinf(waves[wave][0] * (float)x) / (1.0f + 0.4f * (float)wave);
            along_x[(2 * wave + 1) * width + x] = cosf(waves[wave][0] * (float)x) / (1.0f + 0.4f * (float)wave);
        }
    }
    for (int32_t row = 0; row < size.y * size.z; row++) {
        const int32_t z = row / size.y;
        memset(sums, 0, width * sizeof *sums);
        for (size_t wave = 0; wave < WAVES; wave++) {
            const float phase = waves[wave][1] * (float)(row % size.y) + waves[wave][2] * (float)z + waves[wave][3];
            const float sine = sinf(phase);
            const float cosine = cosf(phase);
            for (size_t x = 0; x < width; x++) {
                sums[x] += along_x[2 * wave * width + x] * cosine + along_x[(2 * wave + 1) * width + x] * sine;
            }
        }
        for (size_t x = 0; x < width; x++) {
            mask[(size_t)row * width + x] = sums[x] > 0.0f ? 255 : 0;
        }
    }
    free(along_x);
    free(sums);
    return mask;
}

vxp_terrain bench_terrain_of(bench *run, const vxp_terrain_desc *desc, const uint8_t *mask) {
    const vxp_ivec3 size = desc->size;
    const size_t layer = (size_t)size.x * (size_t)size.y;
    vxp_cell *cells = bench_allocate(layer * 8, sizeof *cells);
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, desc, &terrain));
    for (int32_t z = 0; z < size.z; z += 8) {
        const vxp_region slab = {{0, 0, z}, {size.x, size.y, SDL_min(size.z - z, 8)}};
        for (size_t i = 0; i < layer * (size_t)slab.size.z; i++) {
            cells[i] = (vxp_cell){(uint8_t)(120 + i / (size_t)size.x % 64), 120, 90, mask[(size_t)z * layer + i] != 0};
        }
        bench_check(run, vxp_terrain_write(run->world, terrain, slab, cells));
    }
    bench_check(run, vxp_world_flush(run->world));
    free(cells);
    return terrain;
}

static GLuint make_texture(vxp_ivec3 size, GLenum format, const uint8_t *mask) {
    const GLenum target = size.z == 1 ? GL_TEXTURE_2D : GL_TEXTURE_3D;
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (size.z == 1) {
        glTexImage2D(target, 0, (GLint)format, size.x, size.y, 0, GL_RED, GL_UNSIGNED_BYTE, mask);
    } else {
        glTexImage3D(target, 0, (GLint)format, size.x, size.y, size.z, 0, GL_RED, GL_UNSIGNED_BYTE, mask);
    }
    return texture;
}

typedef struct flooding {
    vxp_ivec3 size;
    vxp_field field;
    vxp_flood_desc source;
    GLuint seeds[2];
    int first_jump;
} flooding;

static void flood(bench *run, void *user, int round) {
    (void)round;
    const flooding *work = user;
    bench_check(run, vxp_field_flood(run->world, work->field, &work->source));
}

static void flood_plainly(bench *run, void *user, int round) {
    (void)run, (void)round;
    const flooding *work = user;
    for (int pass = 0, jump = 2 * work->first_jump; jump >= 1; pass++, jump /= 2) {
        glBindImageTexture(0, work->seeds[pass % 2], 0, GL_TRUE, 0, GL_READ_ONLY, GL_RGBA32F);
        glBindImageTexture(1, work->seeds[1 - pass % 2], 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA32F);
        glUniform1i(0, pass == 0 ? 0 : jump);
        glDispatchCompute((GLuint)(work->size.x + 7) / 8, (GLuint)(work->size.y + 7) / 8,
                          (GLuint)(work->size.z + 1) / 2);
        glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }
}

static void note_plain_flood(bench *run, flooding *work, float max_distance) {
    const vxp_ivec3 size = work->size;
    work->seeds[0] = make_texture(size, GL_RGBA32F, NULL);
    work->seeds[1] = make_texture(size, GL_RGBA32F, NULL);
    for (work->first_jump = 1; (float)(2 * work->first_jump) < fminf(max_distance, (float)size.x);) {
        work->first_jump *= 2;
    }
    const GLuint kernel = bench_kernel("plain_flood.comp", size.z == 1 ? "#define FLAT\n" : "");
    glBindTexture(size.z == 1 ? GL_TEXTURE_2D : GL_TEXTURE_3D, work->source.gl_texture);
    bench_note(run, "baseline_ms", bench_time(run, (bench_work){NULL, flood_plainly, work}).gpu_ms);
    glUseProgram(0);
    glDeleteProgram(kernel);
    glDeleteTextures(2, work->seeds);
}

static void save_mask(const bench *run, vxp_ivec3 size, const uint8_t *mask) {
    char path[4096];
    snprintf(path, sizeof path, "%s/caves_%dx%dx%d.raw", run->mask_folder, size.z, size.y, size.x);
    const size_t bytes = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    SDL_RWops *file = SDL_RWFromFile(path, "wb");
    if (file == NULL || SDL_RWwrite(file, mask, 1, bytes) != bytes || SDL_RWclose(file) != 0) {
        exit(host_report("voxphys-bench", "cannot write %s; --save-masks needs a folder that exists", path));
    }
}

static void scatter_cells(uint8_t *mask, size_t cells, float share) {
    uint64_t seed = 6;
    memset(mask, 0, cells);
    for (size_t i = 0; i <= (size_t)((float)cells * share); i++) {
        mask[(size_t)bench_random(&seed, 0.0f, (float)(cells - 1))] = 255;
    }
}

static void raise_hills(uint8_t *mask, vxp_ivec3 size) {
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t x = 0; x < size.x; x++) {
            const float waves = sinf(25.0f * (float)x / (float)size.x) + sinf(19.0f * (float)z / (float)size.z);
            for (int32_t y = 0; y < size.y; y++) {
                mask[((size_t)z * (size_t)size.y + (size_t)y) * (size_t)size.x + (size_t)x] =
                    (float)y < (0.2f + 0.04f * waves) * (float)size.y ? 255 : 0;
            }
        }
    }
}

/* Notes each mask's time, and the slowest as `ms`. Distances are longest in the sparse masks. */
static void measure_masks(bench *run, flooding *work, uint8_t *mask) {
    static const char *const names[] = {"hills_ms", "sparse_ms", "sparsest_ms"};
    const size_t cells = (size_t)work->size.x * (size_t)work->size.y * (size_t)work->size.z;
    bench_times slowest = bench_time(run, (bench_work){NULL, flood, work});
    bench_note(run, "caves_ms", slowest.gpu_ms);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (i == 0) {
            raise_hills(mask, work->size);
        } else {
            scatter_cells(mask, cells, i == 1 ? 1.0e-2f : 1.0e-5f);
        }
        flooding other = *work;
        other.source.gl_texture = make_texture(work->size, GL_R8, mask);
        const bench_times times = bench_time(run, (bench_work){NULL, flood, &other});
        glDeleteTextures(1, &other.source.gl_texture);
        bench_note(run, names[i], times.gpu_ms);
        slowest = times.gpu_ms > slowest.gpu_ms ? times : slowest;
    }
    bench_note(run, "ms", slowest.gpu_ms);
    bench_note(run, "cpu_ms", slowest.cpu_ms);
}

static void build_field(bench *run, vxp_ivec3 size, float max_distance) {
    uint8_t *mask = bench_caves(size);
    if (run->mask_folder != NULL) {
        save_mask(run, size, mask);
    }
    flooding work = {.size = size, .source = vxp_flood_desc_default()};
    work.source.gl_texture = make_texture(size, GL_R8, mask);
    vxp_field_desc desc = vxp_field_desc_default();
    vxp_field_info info;
    desc.size = size;
    desc.max_distance = max_distance;
    bench_check(run, vxp_field_create(run->world, &desc, &work.field));
    bench_check(run, vxp_field_get_info(run->world, work.field, &info));
    if (max_distance == VXP_DISTANCE_FULL) {
        measure_masks(run, &work, mask);
    } else {
        bench_measure(run, (bench_work){NULL, flood, &work});
    }
    free(mask);
    const size_t cells = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    if (run->wants_baselines) {
        note_plain_flood(run, &work, info.max_distance);
    }
    bench_note_limit(run, cells, cells * (max_distance == VXP_DISTANCE_AUTO ? 2 : 4));
    bench_note(run, "cells", (double)cells);
    glDeleteTextures(1, &work.source.gl_texture);
}

static vxp_ivec3 square(const bench *run, int32_t full) {
    const int32_t side = SDL_max(bench_side(run, full, 2), 128);
    return (vxp_ivec3){side, side, 1};
}

static vxp_ivec3 cube(const bench *run, int32_t full) {
    const int32_t side = bench_side(run, full, 3);
    return (vxp_ivec3){side, side, side};
}

void bench_field_2d_full(bench *run) {
    build_field(run, square(run, 4096), VXP_DISTANCE_FULL);
}

void bench_field_3d_full(bench *run) {
    build_field(run, cube(run, 256), VXP_DISTANCE_FULL);
}

void bench_field_3d_band(bench *run) {
    build_field(run, cube(run, 256), VXP_DISTANCE_AUTO);
}

typedef struct carving {
    vxp_terrain terrain;
    vxp_ivec3 size;
    float radius;
    int carves;
    vxp_vec3 places[SCATTERED_CARVES];
    uint64_t seed;
    double removed;
} carving;

/* Each carve is centred in solid, and the last round's holes are plugged, so that there is always something to remove.
 */
static void find_places(bench *run, void *user, int round) {
    carving *work = user;
    vxp_edit_desc plug = vxp_edit_desc_default();
    plug.operation = VXP_EDIT_FILL;
    plug.radius = work->radius;
    for (int i = 0; i < work->carves && round > 0; i++) {
        plug.position = work->places[i];
        bench_check(run, vxp_terrain_edit(run->world, work->terrain, &plug, NULL, NULL));
    }
    bench_check(run, vxp_world_flush(run->world));
    for (int i = 0; i < work->carves; i++) {
        vxp_cell cell = {0};
        for (int tries = 0; tries < 100 && cell.material == 0; tries++) {
            work->places[i] = (vxp_vec3){bench_random(&work->seed, 0.1f, 0.9f) * (float)work->size.x,
                                         bench_random(&work->seed, 0.1f, 0.9f) * (float)work->size.y,
                                         bench_random(&work->seed, 0.1f, 0.9f) * (float)work->size.z};
            bench_check(run, vxp_terrain_get_cell(run->world, work->terrain, work->places[i], &cell));
        }
    }
}

static void carve(bench *run, void *user, int round) {
    (void)round;
    carving *work = user;
    vxp_edit_desc edit = vxp_edit_desc_default();
    vxp_edit_report report;
    edit.radius = work->radius;
    for (int i = 0; i < work->carves; i++) {
        edit.position = work->places[i];
        bench_check(run, vxp_terrain_edit(run->world, work->terrain, &edit, NULL, &report));
        work->removed += report.removed_cells;
    }
    bench_check(run, vxp_world_flush(run->world));
}

static void carve_caves(bench *run, vxp_ivec3 size, float radius) {
    /* Only --quick makes a map so small that full carves would empty it. */
    radius = fminf(radius, (float)size.x / 12.0f);
    /* A world sends its cells to the GPU once it has a pool or a renderer. */
    const vxp_renderer_desc renderer = vxp_renderer_desc_default();
    bench_check(run, vxp_renderer_create(run->world, &renderer, &(vxp_renderer){0}));
    uint8_t *mask = bench_caves(size);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    carving work = {
        .terrain = bench_terrain_of(run, &desc, mask), .size = size, .radius = radius, .carves = 1, .seed = 3};
    free(mask);
    bench_measure(run, (bench_work){find_places, carve, &work});
    bench_note(run, "cells_removed", round(work.removed / (BENCH_WARM_UP + run->samples + run->is_profiling)));
    work.carves = SCATTERED_CARVES;
    bench_note(run, "sixteen_ms", bench_time(run, (bench_work){find_places, carve, &work}).gpu_ms);
    work.carves = 1;
    bench_check(run, vxp_terrain_get_field(run->world, work.terrain, &(vxp_field){0}));
    bench_note(run, "with_field_ms", bench_time(run, (bench_work){find_places, carve, &work}).gpu_ms);
}

void bench_carve_2d(bench *run) {
    carve_caves(run, square(run, 4096), 25.0f);
}

void bench_carve_2d_small_map(bench *run) {
    carve_caves(run, square(run, 1024), 25.0f);
}

void bench_carve_3d(bench *run) {
    carve_caves(run, cube(run, 512), 12.0f);
}
