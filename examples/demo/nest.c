#include "demo/nest.h"

#include <stdlib.h>

#define CELL_SIZE 0.0625f
#define MAP_HEIGHT 40.0f /* An image is scaled towards this. */

enum { COLUMNS = 1024, ROWS = 640, LEVELS = 3, ROOMS = 4 };

static float hash(int x, int y, uint32_t seed) {
    uint32_t bits = ((uint32_t)x * 0x9E3779B1u ^ (uint32_t)y * 0x85EBCA77u) + seed * 0xC2B2AE3Du;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6Du;
    bits = (bits ^ bits >> 13) * 0x297A2D39u;
    return (float)(bits >> 8) / 16777216.0f;
}

/* Smooth, from 0 to 1, with features a unit apart. */
static float noise(float x, float y, uint32_t seed) {
    const int left = (int)floorf(x), low = (int)floorf(y);
    const float across = glm_smooth(x - (float)left), up = glm_smooth(y - (float)low);
    return glm_lerp(glm_lerp(hash(left, low, seed), hash(left + 1, low, seed), across),
                    glm_lerp(hash(left, low + 1, seed), hash(left + 1, low + 1, seed), across), up);
}

static vxp_cell shaded(uint32_t color, float light, uint8_t material) {
    uint8_t parts[3];
    for (int i = 0; i < 3; i++) {
        parts[i] = (uint8_t)fminf((float)(color >> (16 - 8 * i) & 255) * light, 255.0f);
    }
    return (vxp_cell){parts[0], parts[1], parts[2], material};
}

/* In a grid of `spacing`, that share of the squares holds a lump. Returns its light from above, or 0 outside one. */
static float lump_at(float x, float y, float spacing, float share, bool is_pointed, uint32_t seed) {
    const int column = (int)(x / spacing), row = (int)(y / spacing);
    const float radius = 0.12f + 0.16f * hash(column, row, seed + 1);
    const float across = (x / spacing - (float)column - 0.3f - 0.4f * hash(column, row, seed + 2)) / radius;
    const float up = (y / spacing - (float)row - 0.3f - 0.4f * hash(column, row, seed + 3)) / radius;
    const float reach = is_pointed ? 1.7f * fabsf(across - 0.3f * up) + fabsf(up) : hypotf(across, 1.4f * up);
    return hash(column, row, seed) < share && reach < 1.0f ? 0.85f + 0.3f * up - (across > 0.3f * up ? 0.18f : 0.0f)
                                                           : 0.0f;
}

static float surface_at(float x, uint32_t seed) {
    return 30.5f + 2.5f * noise(x / 9.0f, 0.0f, seed) + 0.5f * noise(x / 2.0f, 7.0f, seed);
}

static vxp_cell ground_at(int column, int row, uint32_t seed) {
    static const uint32_t strata[] = {0x8A5A36, 0xB07840, 0xC99552, 0xA8623A, 0x8C4E3A, 0xB98450, 0x7A4A3C, 0x96603E};
    const float x = (float)column * CELL_SIZE, y = (float)row * CELL_SIZE, depth = surface_at(x, seed) - y;
    const float grain = 0.93f + 0.14f * hash(column / 2, row / 2, seed);
    if (depth < 0.35f + 0.35f * hash(column / 2, -1, seed)) {
        return depth < 0.0f ? (vxp_cell){0} : shaded(0x7CC242, grain - 0.45f * depth, DEMO_SOIL);
    }
    if (y < 0.6f + noise(x / 1.5f, 3.0f, seed)) {
        return shaded(0x4A4856, grain, DEMO_ROCK);
    }
    const float crystal = depth > 5.0f ? lump_at(x, y, 2.6f, 0.2f, true, seed + 10) : 0.0f;
    /* Blasts cannot break a boulder, so they cut it loose. */
    const float boulder = depth > 1.0f ? lump_at(x, y, 2.3f, 0.4f, false, seed + 30) : 0.0f;
    if (boulder > 0.0f) {
        return shaded(0x7C7A88, grain * boulder, DEMO_ROCK);
    }
    const float pebble = lump_at(x, y, 1.4f, 0.22f, false, seed + 20);
    if (crystal > 0.0f || pebble > 0.0f) {
        return crystal > 0.0f ? shaded(0x45D8F0, crystal, DEMO_CRYSTAL) : shaded(0xA89C92, grain * pebble, DEMO_SOIL);
    }
    const float layer = depth / 2.2f + 1.5f * noise(x / 7.0f, y / 5.0f, seed + 4) + 0.8f * (grain - 1.0f);
    return shaded(strata[(size_t)layer % COUNT_OF(strata)], grain, DEMO_SOIL);
}

static bool create_terrain(demo_app *demo, vxp_terrain_desc desc, const vxp_cell *cells, vxp_terrain *terrain) {
    return demo_check(demo, vxp_terrain_create(demo->world, &desc, terrain)) &&
           demo_check(demo, vxp_terrain_write(demo->world, *terrain, (vxp_region){.size = desc.size}, cells));
}

static bool create_map(demo_nest *nest, demo_app *demo, vxp_ivec3 size, float cell_size, vxp_loose_policy loose,
                       const vxp_cell *cells) {
    *nest = (demo_nest){.width = (float)size.x * cell_size, .height = (float)size.y * cell_size};
    nest->start = (vxp_vec3){nest->width / 2.0f, nest->height / 2.0f, 0.0f};
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = size;
    desc.cell_size = cell_size;
    desc.border = VXP_BORDER_SOLID;
    desc.layers = DEMO_SOLID_LAYER;
    desc.max_distance = VXP_DISTANCE_FULL; /* So that the Voronoi view covers the map. */
    desc.loose = loose;
    desc.min_piece_cells = 40;
    return create_terrain(demo, desc, cells, &demo->terrain);
}

static vxp_cell hills_at(float x, float y, uint32_t seed) {
    if (y < 31.5f + 4.0f * noise(x / 6.0f, 20.0f, seed)) {
        return shaded(0x5E9A78, 1.0f, DEMO_SOIL);
    }
    return y < 32.5f + 5.0f * noise(x / 8.0f, 30.0f, seed) + noise(x / 1.5f, 40.0f, seed)
               ? shaded(0x86A8BC, 1.0f, DEMO_SOIL)
               : (vxp_cell){0};
}

/* The tunnels' back wall is the undug ground again, dark and coarser. Far hills lie behind it. It overwrites the cells.
 */
static bool create_backdrop(demo_app *demo, vxp_cell *cells) {
    vxp_terrain_desc wall = vxp_terrain_desc_default();
    wall.size = (vxp_ivec3){COLUMNS / 2, ROWS / 2 - 3, 1};
    wall.cell_size = 2.0f * CELL_SIZE;
    wall.pose.position.z = -3.0f;
    wall.layers = DEMO_BACKDROP_LAYER;
    for (int i = 0; i < wall.size.x * wall.size.y; i++) {
        const vxp_cell front = cells[(2 * (i / wall.size.x) + 6) * COLUMNS + 2 * (i % wall.size.x)];
        cells[i] = (vxp_cell){(uint8_t)(20 + front.r / 5), (uint8_t)(16 + front.g / 5), (uint8_t)(28 + front.b / 5),
                              front.material != 0 ? DEMO_SOIL : 0};
    }
    if (!create_terrain(demo, wall, cells, &(vxp_terrain){0})) {
        return false;
    }
    vxp_terrain_desc hills = wall;
    hills.pose.position.z = -4.0f;
    hills.layers = DEMO_HORIZON_LAYER;
    for (int i = 0; i < hills.size.x * hills.size.y; i++) {
        const int row = i / hills.size.x;
        cells[i] = hills_at((float)(i % hills.size.x) * hills.cell_size, (float)row * hills.cell_size, demo->seed);
    }
    return create_terrain(demo, hills, cells, &(vxp_terrain){0});
}

static void dig(demo_app *demo, vxp_vec3 from, vxp_vec3 to, float radius) {
    vxp_edit_desc edit = vxp_edit_desc_default();
    edit.shape = VXP_SHAPE_CAPSULE;
    edit.position = from;
    edit.end = to;
    edit.radius = radius;
    demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &edit, NULL, NULL));
}

static void dig_tunnel(demo_app *demo, vxp_vec3 from, vxp_vec3 to) {
    enum { STEPS = 24 };
    const float phase = demo_random(demo, 0.0f, 6.0f);
    vxp_vec3 last = from;
    for (int step = 1; step <= STEPS; step++) {
        const float share = (float)step / STEPS, sway = 0.8f * sinf(GLM_PIf * share) * sinf(phase + 8.0f * share);
        const vxp_vec3 next = {glm_lerp(from.x, to.x, share), glm_lerp(from.y, to.y, share) + sway, 0.0f};
        dig(demo, last, next, 1.15f + 0.15f * sinf(phase + 15.0f * share));
        last = next;
    }
}

/* Rooms in staggered levels, each joined by a ramp to one or two of the level above. */
static void dig_nest(demo_nest *nest, demo_app *demo) {
    vxp_vec3 rooms[LEVELS][ROOMS];
    for (int level = 0; level < LEVELS; level++) {
        for (int i = 0; i < ROOMS; i++) {
            const vxp_vec3 room = {6.5f + 14.5f * (float)i + (level % 2 == 0 ? 7.5f : 0.0f) +
                                       demo_random(demo, -1.0f, 1.0f),
                                   23.0f - 8.3f * (float)level + demo_random(demo, -1.0f, 1.0f), 0.0f};
            const float half = demo_random(demo, 1.0f, 2.2f);
            dig(demo, (vxp_vec3){room.x - half, room.y + 0.5f, 0.0f}, (vxp_vec3){room.x + half, room.y + 0.6f, 0.0f},
                1.7f);
            dig(demo, (vxp_vec3){room.x - 0.5f, room.y + 1.1f, 0.0f}, (vxp_vec3){room.x + 0.5f, room.y + 1.1f, 0.0f},
                2.0f);
            rooms[level][i] = room;
            if (level > 0) {
                dig_tunnel(demo, rooms[level - 1][i], room);
            }
            if (i > 0 && (i + level) % 2 == 0) {
                dig_tunnel(demo, rooms[level][i - 1], room);
            } else if (level > 0 && i > 0) {
                dig_tunnel(demo, rooms[level - 1][i - 1], rooms[level][i - 1 + level % 2]);
            }
        }
    }
    for (int i = 1; i < ROOMS; i += 2) {
        const float x = rooms[0][i].x - 10.0f;
        dig_tunnel(demo, rooms[0][i], (vxp_vec3){x, surface_at(x, demo->seed) + 0.5f, 0.0f});
    }
    nest->start = (vxp_vec3){25.0f, surface_at(25.0f, demo->seed) + 1.5f, 0.0f};
}

bool demo_create_nest(demo_nest *nest, demo_app *demo) {
    vxp_material_desc rock = vxp_material_desc_default();
    vxp_material_desc crystal = vxp_material_desc_default();
    rock.hardness = VXP_INDESTRUCTIBLE;
    crystal.glow = 1.2f;
    crystal.anchor = true; /* They hold up the islands between the tunnels. */
    demo_check(demo, vxp_material_set(demo->world, DEMO_ROCK, &rock));
    demo_check(demo, vxp_material_set(demo->world, DEMO_CRYSTAL, &crystal));
    vxp_cell *cells = malloc(sizeof *cells * COLUMNS * ROWS);
    for (int i = 0; cells != NULL && i < COLUMNS * ROWS; i++) {
        cells[i] = ground_at(i % COLUMNS, i / COLUMNS, demo->seed);
    }
    const bool is_made = cells != NULL &&
                         create_map(nest, demo, (vxp_ivec3){COLUMNS, ROWS, 1}, CELL_SIZE, VXP_LOOSE_FALL, cells) &&
                         create_backdrop(demo, cells);
    free(cells);
    if (is_made) {
        dig_nest(nest, demo);
    }
    return is_made;
}

bool demo_load_nest(demo_nest *nest, demo_app *demo, const char *path) {
    const vxp_map_desc desc = vxp_map_desc_default();
    vxp_map map;
    vxp_error error;
    if (vxp_map_load(path, &desc, &map, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    const float cell_size = glm_clamp(MAP_HEIGHT / (float)map.size.y, CELL_SIZE / 2.0f, 4.0f * CELL_SIZE);
    const bool is_made = create_map(nest, demo, map.size, cell_size, VXP_LOOSE_STAY, map.cells);
    vxp_map_free(&map);
    return is_made;
}
