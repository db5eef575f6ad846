#include "host/rubble.h"

#include <SDL.h>
#include <cglm/cglm.h>

#include <stdlib.h>
#include <string.h>

enum { SEED_SPACING = 8, SEEDS = 14, BLOCK = SEEDS * SEED_SPACING, MAX_SIDE = 3 * SEED_SPACING, FLOOR_CELLS = 8 };

typedef struct quarry {
    uint64_t random;
    vec3 seeds[SEEDS][SEEDS][SEEDS];
    uint16_t owners[BLOCK][BLOCK][BLOCK]; /* The nearest seed. */
    uint32_t next_seed;
    vxp_ivec3 size; /* Of the piece in `cells`. */
    vxp_cell cells[MAX_SIDE * MAX_SIDE * MAX_SIDE];
} quarry;

static const vxp_cell stone = {150, 145, 135, 1};

static float draw(quarry *source, float min, float max) {
    source->random = source->random * 6364136223846793005u + 1442695040888963407u;
    return min + (max - min) * (float)(source->random >> 40) / 16777216.0f;
}

static uint16_t nearest_seed(quarry *source, int x, int y, int z) {
    vec3 center = {(float)x + 0.5f, (float)y + 0.5f, (float)z + 0.5f};
    float best = INFINITY;
    int owner = 0;
    for (int k = SDL_max(z / SEED_SPACING - 1, 0); k <= SDL_min(z / SEED_SPACING + 1, SEEDS - 1); k++) {
        for (int j = SDL_max(y / SEED_SPACING - 1, 0); j <= SDL_min(y / SEED_SPACING + 1, SEEDS - 1); j++) {
            for (int i = SDL_max(x / SEED_SPACING - 1, 0); i <= SDL_min(x / SEED_SPACING + 1, SEEDS - 1); i++) {
                const float *seed = source->seeds[k][j][i];
                const float dx = seed[0] - center[0], dy = seed[1] - center[1], dz = seed[2] - center[2];
                const float distance = dx * dx + dy * dy + dz * dz;
                owner = distance < best ? (k * SEEDS + j) * SEEDS + i : owner;
                best = distance < best ? distance : best;
            }
        }
    }
    return (uint16_t)owner;
}

static void cut_block(quarry *source) {
    for (int i = 0; i < SEEDS * SEEDS * SEEDS; i++) {
        const int at[3] = {i % SEEDS, i / SEEDS % SEEDS, i / (SEEDS * SEEDS)};
        for (int axis = 0; axis < 3; axis++) {
            source->seeds[at[2]][at[1]][at[0]][axis] =
                draw(source, (float)at[axis], (float)at[axis] + 1.0f) * SEED_SPACING;
        }
    }
    for (int i = 0; i < BLOCK * BLOCK * BLOCK; i++) {
        source->owners[i / (BLOCK * BLOCK)][i / BLOCK % BLOCK][i % BLOCK] =
            nearest_seed(source, i % BLOCK, i / BLOCK % BLOCK, i / (BLOCK * BLOCK));
    }
}

/* Copies out a seed's cells, in the smallest grid that holds them, and returns their number. */
static int take_chunk(quarry *source, uint32_t seed) {
    const int home[3] = {(int)seed % SEEDS, (int)seed / SEEDS % SEEDS, (int)seed / (SEEDS * SEEDS)};
    int first[3], last[3], low[3] = {BLOCK, BLOCK, BLOCK}, high[3] = {0, 0, 0}, count = 0;
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = SDL_max(home[axis] - 1, 0) * SEED_SPACING;
        last[axis] = SDL_min(home[axis] + 2, SEEDS) * SEED_SPACING - 1;
    }
    for (int z = first[2]; z <= last[2]; z++) {
        for (int y = first[1]; y <= last[1]; y++) {
            for (int x = first[0]; x <= last[0]; x++) {
                if (source->owners[z][y][x] == seed) {
                    glm_ivec3_minv(low, (ivec3){x, y, z}, low);
                    glm_ivec3_maxv(high, (ivec3){x, y, z}, high);
                    count++;
                }
            }
        }
    }
    source->size = (vxp_ivec3){high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1};
    vxp_cell *cell = source->cells;
    for (int z = low[2]; z <= high[2]; z++) {
        for (int y = low[1]; y <= high[1]; y++) {
            for (int x = low[0]; x <= high[0]; x++) {
                *cell++ = source->owners[z][y][x] == seed ? stone : (vxp_cell){0};
            }
        }
    }
    return count;
}

static void take_piece(quarry *source, host_rubble_kind kind, uint32_t number) {
    if (kind == HOST_RUBBLE_CHUNKS) {
        for (int cells = 0; cells < 300 || cells > 1000;) {
            cells = take_chunk(source, source->next_seed++ % (SEEDS * SEEDS * SEEDS));
        }
        return;
    }
    const int32_t length = (int32_t)draw(source, 0.0f, 7.0f), width = (int32_t)draw(source, 8.0f, 15.0f);
    source->size = number % 2 == 0 ? (vxp_ivec3){8 + length, 2, width} : (vxp_ivec3){12 + length * 4 / 3, 3, 3};
    for (int32_t i = 0; i < source->size.x * source->size.y * source->size.z; i++) {
        source->cells[i] = stone;
    }
}

static vxp_result create_floor(vxp_world *world, float width, vxp_terrain *floor) {
    const int32_t side = (int32_t)((width + 30.0f) / HOST_RUBBLE_CELL);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = (vxp_ivec3){side, FLOOR_CELLS, side};
    desc.cell_size = HOST_RUBBLE_CELL;
    desc.pose.position = (vxp_vec3){-0.5f * HOST_RUBBLE_CELL * (float)side, -FLOOR_CELLS * HOST_RUBBLE_CELL,
                                    -0.5f * HOST_RUBBLE_CELL * (float)side};
    vxp_edit_desc fill = vxp_edit_desc_default();
    fill.operation = VXP_EDIT_FILL;
    fill.shape = VXP_SHAPE_BOX;
    fill.half_extents = (vxp_vec3){width + 30.0f, 1.0f, width + 30.0f};
    const vxp_result result = vxp_terrain_create(world, &desc, floor);
    return result == VXP_OK ? vxp_terrain_edit(world, *floor, &fill, NULL, NULL) : result;
}

/* Evenly over all rotations: a random direction in four dimensions. */
static void draw_rotation(quarry *source, versor rotation) {
    for (float squared = 0.0f; squared < 0.01f || squared > 1.0f;) {
        for (int i = 0; i < 4; i++) {
            rotation[i] = draw(source, -1.0f, 1.0f);
        }
        squared = glm_vec4_norm2(rotation);
    }
    glm_quat_normalize(rotation);
}

vxp_result host_rubble_create(vxp_world *world, const host_rubble_desc *desc, vxp_terrain *floor, vxp_terrain *bodies) {
    quarry *source = calloc(1, sizeof *source);
    if (source == NULL) {
        return VXP_ERROR_MEMORY;
    }
    source->random = desc->seed;
    if (desc->kind == HOST_RUBBLE_CHUNKS) {
        cut_block(source);
    }
    const float pitch = desc->kind == HOST_RUBBLE_CHUNKS ? 1.7f : 2.1f, middle = 0.5f * (float)(desc->columns - 1);
    vxp_result result = create_floor(world, pitch * (float)desc->columns, floor);
    for (uint32_t i = 0; i < desc->count && result == VXP_OK; i++) {
        take_piece(source, desc->kind, i);
        const vxp_ivec3 size = source->size;
        const uint32_t row = i / desc->columns % desc->columns, layer = i / (desc->columns * desc->columns);
        versor rotation;
        vec3 half;
        draw_rotation(source, rotation);
        glm_quat_rotatev(rotation, (vec3){(float)size.x, (float)size.y, (float)size.z}, half);
        glm_vec3_scale(half, 0.5f * HOST_RUBBLE_CELL, half);
        vxp_terrain_desc piece = vxp_terrain_desc_default();
        piece.size = size;
        piece.cell_size = HOST_RUBBLE_CELL;
        piece.is_dynamic = true;
        piece.pose = (vxp_pose){{((float)(i % desc->columns) - middle) * pitch - half[0],
                                 ((float)layer + 0.7f) * pitch - half[1], ((float)row - middle) * pitch - half[2]},
                                {rotation[0], rotation[1], rotation[2], rotation[3]}};
        result = vxp_terrain_create(world, &piece, &bodies[i]);
        result =
            result == VXP_OK ? vxp_terrain_write(world, bodies[i], (vxp_region){.size = size}, source->cells) : result;
    }
    free(source);
    return result;
}
