/* Stress, in worlds without GL and on one thread. A building of a million cells loses a corner. */
#include "bench.h"

enum { SOIL = 1, BRICK, CONCRETE };
enum { GROUND = 12, STOREY = 32, WALL = 4, SLAB = 3, BAY = 40, LOT = 136, TICKS = 360, OTHERS = 200 };

typedef struct building {
    vxp_ivec3 corner;
    int32_t bays, storeys;
} building;

static void edit_box(bench *run, vxp_terrain terrain, vxp_ivec3 min, vxp_ivec3 size, uint8_t material) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.operation = material != 0 ? VXP_EDIT_FILL : VXP_EDIT_CARVE;
    edit.shape = VXP_SHAPE_BOX;
    edit.half_extents = (vxp_vec3){0.05f * (float)size.x, 0.05f * (float)size.y, 0.05f * (float)size.z};
    edit.position = (vxp_vec3){0.1f * (float)min.x + edit.half_extents.x, 0.1f * (float)min.y + edit.half_extents.y,
                               0.1f * (float)min.z + edit.half_extents.z};
    edit.cell = (vxp_cell){170, 110, 80, material};
    bench_check(run, vxp_terrain_edit(run->world, terrain, &edit, NULL, NULL));
}

/* A brick wall of one storey along x or z, with a window or a door in each bay. */
static void build_wall(bench *run, vxp_terrain terrain, vxp_ivec3 at, int32_t bays, bool is_along_x) {
    enum { PIER = 14, SILL = 10, LINTEL = 24 };
    const int32_t length = bays * BAY + WALL;
    const int32_t parts[2][2] = {{0, SILL}, {LINTEL, STOREY - SLAB - LINTEL}};
    for (int i = 0; i < 2; i++) {
        edit_box(run, terrain, (vxp_ivec3){at.x, at.y + parts[i][0], at.z},
                 (vxp_ivec3){is_along_x ? length : WALL, parts[i][1], is_along_x ? WALL : length}, BRICK);
    }
    for (int32_t bay = 0; bay <= bays; bay++) {
        const int32_t from = SDL_max(bay * BAY - PIER, 0), span = SDL_min(bay * BAY + WALL + PIER, length) - from;
        edit_box(run, terrain, (vxp_ivec3){at.x + (is_along_x ? from : 0), at.y, at.z + (is_along_x ? 0 : from)},
                 (vxp_ivec3){is_along_x ? span : WALL, LINTEL, is_along_x ? WALL : span}, BRICK);
    }
}

/* Rooms of 4 m between brick walls, on concrete floors. */
static void build(bench *run, vxp_terrain terrain, building plan) {
    const int32_t side = plan.bays * BAY + WALL;
    for (vxp_ivec3 at = plan.corner; at.y < plan.corner.y + plan.storeys * STOREY; at.y += STOREY) {
        for (int32_t line = 0; line <= plan.bays; line++) {
            build_wall(run, terrain, (vxp_ivec3){at.x, at.y, at.z + line * BAY}, plan.bays, true);
            build_wall(run, terrain, (vxp_ivec3){at.x + line * BAY, at.y, at.z}, plan.bays, false);
        }
        edit_box(run, terrain, (vxp_ivec3){at.x, at.y + STOREY - SLAB, at.z}, (vxp_ivec3){side, SLAB, side}, CONCRETE);
    }
}

static uint64_t solid_cells(bench *run, vxp_terrain terrain) {
    vxp_terrain_info info;
    bench_check(run, vxp_terrain_get_info(run->world, terrain, &info));
    return info.solid_cells;
}

static vxp_terrain create_ground(bench *run, int32_t side) {
    const vxp_material_preset presets[] = {VXP_MATERIAL_SOIL, VXP_MATERIAL_BRICK, VXP_MATERIAL_CONCRETE};
    vxp_world_destroy(run->world);
    run->world = NULL;
    const vxp_world_desc world = vxp_world_desc_default();
    bench_check(run, vxp_world_create(&world, &run->world, NULL));
    for (uint32_t i = 0; i < COUNT_OF(presets); i++) {
        const vxp_material_desc material = vxp_material_desc_preset(presets[i]);
        bench_check(run, vxp_material_set(run->world, SOIL + i, &material));
    }
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){side, 256, side};
    desc.cell_size = 0.1f;
    desc.loose = VXP_LOOSE_FALL;
    vxp_terrain terrain;
    bench_check(run, vxp_terrain_create(run->world, &desc, &terrain));
    edit_box(run, terrain, (vxp_ivec3){0, 0, 0}, (vxp_ivec3){side, GROUND, side}, SOIL);
    return terrain;
}

static double time_tick(bench *run) {
    const double start = bench_seconds();
    bench_check(run, vxp_world_step(run->world, TICK));
    return (bench_seconds() - start) * 1.0e3;
}

typedef struct outcome {
    double slowest_ms, mean_ms;
    int first_crack_tick;
    size_t damage_count;
    uint32_t bodies;
} outcome;

/* Removes a square of the ground floor. The ticks are the same in every round, so each one's least time is its time
 * without the machine's noise. */
static outcome time_loss(bench *run, vxp_terrain terrain, vxp_ivec3 corner, int32_t side, int rounds) {
    size_t size;
    bench_check(run, vxp_world_save(run->world, NULL, 0, &size));
    void *saved = bench_allocate(size, 1);
    bench_check(run, vxp_world_save(run->world, saved, size, &size));
    double times[TICKS];
    outcome found = {0};
    for (int round = 0; round < rounds; round++) {
        edit_box(run, terrain, corner, (vxp_ivec3){side, STOREY - SLAB, side}, 0);
        for (int tick = 0; tick < TICKS; tick++) {
            const double ms = time_tick(run);
            times[tick] = round == 0 ? ms : fmin(times[tick], ms);
            const vxp_damage *damage;
            size_t count;
            bench_check(run, vxp_world_get_damage(run->world, &damage, &count));
            found.first_crack_tick = found.first_crack_tick == 0 && count > 0 ? tick + 1 : found.first_crack_tick;
            found.damage_count += round == 0 ? count : 0;
        }
        vxp_body_stats stats;
        bench_check(run, vxp_world_get_body_stats(run->world, &stats));
        found.bodies = stats.bodies;
        bench_check(run, vxp_world_load(run->world, saved, size));
        time_tick(run);
    }
    for (int tick = 0; tick < TICKS && rounds > 0; tick++) {
        found.slowest_ms = fmax(found.slowest_ms, times[tick]);
        found.mean_ms += times[tick] / TICKS;
    }
    free(saved);
    return found;
}

/* The building outlasts the loss of its corner room. Without a corner of two rooms by two it falls, and then the
 * ticks are those of rigid bodies. */
static void time_damage(bench *run, vxp_terrain terrain, building plan) {
    const outcome room = time_loss(run, terrain, plan.corner, BAY + WALL, SDL_min(run->samples, 3));
    bench_note(run, "ms", room.slowest_ms);
    bench_note(run, "first_crack_tick", room.first_crack_tick);
    bench_note(run, "cracks", (double)room.damage_count);
    const outcome fall = time_loss(run, terrain, plan.corner, 2 * BAY + WALL, 1);
    bench_note(run, "fall_first_crack_tick", fall.first_crack_tick);
    bench_note(run, "fall_mean_ms", fall.mean_ms);
    bench_note(run, "fall_slowest_ms", fall.slowest_ms);
    bench_note(run, "fall_bodies", fall.bodies);
}

static void time_town(bench *run, int32_t lots_across, uint32_t others) {
    const vxp_terrain terrain = create_ground(run, lots_across == 1 ? 256 : SDL_min(lots_across * LOT + 8, 2048));
    const building target = {{11, GROUND, 13}, run->share < 0.05 ? 1 : 3, SDL_max(bench_side(run, 7, 1), 2)};
    const uint64_t ground = solid_cells(run, terrain);
    build(run, terrain, target);
    bench_note(run, "cells", (double)(solid_cells(run, terrain) - ground));
    for (int32_t lot = 1; lot <= (int32_t)others; lot++) {
        build(
            run, terrain,
            (building){{11 + lot % lots_across * LOT, GROUND, 13 + lot / lots_across * LOT}, 2 + lot % 2, 2 + lot % 5});
    }
    const double start = bench_seconds();
    bench_check(run, vxp_terrain_accept_as_built(run->world, terrain));
    bench_note(run, "accept_ms", (bench_seconds() - start) * 1.0e3);
    time_tick(run);
    bench_note(run, "idle_ms", time_tick(run));
    time_damage(run, terrain, target);
}

void bench_stress_building(bench *run) {
    time_town(run, 1, 0);
}

void bench_stress_town(bench *run) {
    const uint32_t others = bench_count(run, OTHERS);
    time_town(run, (int32_t)ceil(sqrt(others + 1.0)), others);
}
