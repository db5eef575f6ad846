#include "hills.h"

#include "host/arguments.h"

#define HILLS_WIDTH 51.2f
#define CELL 0.1f
#define TILE 64
#define TOPSOIL_CELLS 2

typedef struct landscape {
    vxp_terrain_desc desc;
    float (*height)(vxp_ivec3 size, float x, float z); /* In metres above the grid's floor. */
} landscape;

static float hills_height(vxp_ivec3 size, float x, float z) {
    (void)size;
    return 1.5f + 0.002f * (x * x + z * z) + 0.45f * sinf(x * 0.483f) + 0.45f * sinf(z * 0.37f);
}

float bench_country_height(vxp_ivec3 size, float x, float z) {
    const float relief =
        0.45f + 0.2f * sinf(x * 0.031f) * cosf(z * 0.027f) + 0.1f * sinf(x * 0.071f + 1.0f) + 0.1f * sinf(z * 0.083f);
    return relief * (float)size.y * CELL + 0.45f * sinf(x * 0.483f) + 0.45f * sinf(z * 0.37f);
}

static vxp_cell soil_at(int32_t depth, uint64_t *seed) {
    if (depth >= TOPSOIL_CELLS) {
        return (vxp_cell){110, 90, 70, 1};
    }
    const float light = bench_random(seed, 0.8f, 1.2f);
    return (vxp_cell){(uint8_t)(bench_random(seed, 70.0f, 100.0f) * light), (uint8_t)(140.0f * light), 60, 1};
}

/* As a game would make it: a box fill for the rock, and a write for the band that the surface runs through. */
static void make_tile(bench *run, const landscape *land, vxp_terrain terrain, vxp_region tile, vxp_cell *cells) {
    const vxp_terrain_desc *desc = &land->desc;
    int32_t heights[TILE][TILE];
    int32_t lowest = desc->size.y;
    int32_t highest = 0;
    for (int32_t z = 0; z < tile.size.z; z++) {
        for (int32_t x = 0; x < tile.size.x; x++) {
            const float height =
                land->height(desc->size, desc->pose.position.x + ((float)(tile.min.x + x) + 0.5f) * desc->cell_size,
                             desc->pose.position.z + ((float)(tile.min.z + z) + 0.5f) * desc->cell_size);
            heights[z][x] = SDL_clamp((int32_t)(height / desc->cell_size), 1, desc->size.y);
            lowest = SDL_min(lowest, heights[z][x]);
            highest = SDL_max(highest, heights[z][x]);
        }
    }
    tile.min.y = SDL_max(lowest - TOPSOIL_CELLS, 0);
    tile.size.y = highest - tile.min.y;
    uint64_t seed = (uint64_t)tile.min.x << 20 | (uint64_t)tile.min.z;
    vxp_edit_desc rock = vxp_edit_desc_default();
    rock.operation = VXP_EDIT_FILL;
    rock.shape = VXP_SHAPE_BOX;
    rock.cell = soil_at(TOPSOIL_CELLS, &seed);
    rock.half_extents = (vxp_vec3){0.5f * (float)tile.size.x * desc->cell_size, (float)tile.min.y * desc->cell_size,
                                   0.5f * (float)tile.size.z * desc->cell_size};
    rock.position = (vxp_vec3){desc->pose.position.x + (float)tile.min.x * desc->cell_size + rock.half_extents.x, 0.0f,
                               desc->pose.position.z + (float)tile.min.z * desc->cell_size + rock.half_extents.z};
    bench_check(run, vxp_terrain_edit(run->world, terrain, &rock, NULL, NULL));
    vxp_cell *cell = cells;
    for (int32_t z = 0; z < tile.size.z; z++) {
        for (int32_t y = tile.min.y; y < highest; y++) {
            for (int32_t x = 0; x < tile.size.x; x++) {
                *cell++ = y < heights[z][x] ? soil_at(heights[z][x] - 1 - y, &seed) : (vxp_cell){0};
            }
        }
    }
    bench_check(run, vxp_terrain_write(run->world, terrain, tile, cells));
}

static vxp_terrain make_landscape(bench *run, landscape land) {
    const vxp_ivec3 size = land.desc.size;
    land.desc.pose.position =
        (vxp_vec3){-0.5f * (float)size.x * land.desc.cell_size, 0.0f, -0.5f * (float)size.z * land.desc.cell_size};
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, &land.desc, &terrain));
    vxp_cell *cells = bench_allocate((size_t)TILE * TILE * (size_t)size.y, sizeof *cells);
    for (int32_t z = 0; z < size.z; z += TILE) {
        for (int32_t x = 0; x < size.x; x += TILE) {
            const vxp_region tile = {{x, 0, z}, {SDL_min(size.x - x, TILE), 0, SDL_min(size.z - z, TILE)}};
            make_tile(run, &land, terrain, tile, cells);
        }
    }
    free(cells);
    bench_check(run, vxp_world_flush(run->world));
    return terrain;
}

vxp_terrain bench_hills(bench *run, uint64_t layers) {
    landscape land = {vxp_terrain_desc_default(), hills_height};
    land.desc.size = (vxp_ivec3){bench_side(run, 512, 3), bench_side(run, 128, 3), bench_side(run, 512, 3)};
    land.desc.cell_size = HILLS_WIDTH / (float)land.desc.size.x;
    land.desc.layers = layers;
    return make_landscape(run, land);
}

vxp_terrain bench_country(bench *run, vxp_ivec3 size) {
    landscape land = {vxp_terrain_desc_default(), bench_country_height};
    land.desc.size = size;
    land.desc.cell_size = CELL;
    return make_landscape(run, land);
}

void bench_picture_create(bench *run, bench_picture *picture, vec3 eye, vec3 target) {
    bench_picture_create_lit(run, picture, eye, target, VXP_LIGHTING_BASIC);
}

void bench_picture_create_lit(bench *run, bench_picture *picture, vec3 eye, vec3 target, vxp_lighting lighting) {
    bench_screen_create(&picture->screen, bench_side(run, 1920, 2), bench_side(run, 1080, 2), eye, target);
    vxp_renderer_desc renderer = vxp_renderer_desc_default();
    renderer.lighting = lighting;
    renderer.width = picture->screen.width;
    renderer.height = picture->screen.height;
    renderer.shadow_size = bench_side(run, renderer.shadow_size, 2);
    bench_check(run, vxp_renderer_create(run->world, &renderer, &picture->renderer));
    picture->desc = vxp_draw_desc_default();
    picture->desc.camera = bench_camera(&picture->screen);
}

void bench_picture_clear(bench *run, void *picture, int round) {
    (void)run, (void)picture, (void)round;
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void bench_picture_draw(bench *run, void *picture, int round) {
    (void)round;
    const bench_picture *own = picture;
    bench_check(run, vxp_renderer_draw(run->world, own->renderer, &own->desc));
}

void bench_picture_note_coverage(bench *run, const bench_picture *picture) {
    const size_t count = (size_t)picture->screen.width * (size_t)picture->screen.height;
    float *depths = bench_allocate(count, sizeof(float));
    glReadPixels(0, 0, picture->screen.width, picture->screen.height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    size_t covered = 0;
    for (size_t i = 0; i < count; i++) {
        covered += depths[i] < 1.0f;
    }
    bench_note(run, "pixels_covered", (double)covered);
    free(depths);
}

void bench_picture_save(const bench *run, const bench_picture *picture, const char *name) {
    if (run->picture_folder == NULL) {
        return;
    }
    const int32_t width = picture->screen.width, height = picture->screen.height;
    char path[1024];
    SDL_snprintf(path, sizeof path, "%s/%s.bmp", run->picture_folder, name);
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormat(0, width, height, 24, SDL_PIXELFORMAT_RGB24);
    for (int32_t y = 0; surface != NULL && y < height; y++) {
        glReadPixels(0, height - 1 - y, width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     (uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch);
    }
    if (surface == NULL || SDL_SaveBMP(surface, path) != 0) {
        exit(host_report("voxphys-bench", "cannot save %s: %s", path, SDL_GetError()));
    }
    SDL_FreeSurface(surface);
}
