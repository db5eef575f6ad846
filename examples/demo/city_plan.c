/* The map of the city. It is a grid of tiles with a crossing at the origin, and every fourth row and column is a
 * street. A tile depends only on its place and the seed, so a smaller map is the middle of a larger one. */
#include "demo/city.h"

#define DEPTH 1.6f
#define PAINTED_DEPTH 0.8f /* Below it the ground has one colour, and takes no memory. */
#define HEIGHT 32.0f

enum { BLOCK = 4 };

typedef enum tile_kind { STREET, CROSSING, PARK, CAR_PARK, BUILDING } tile_kind;

/* From 0, which is the street, to BLOCK - 1. */
static int place_in_block(int index) {
    return (index % BLOCK + BLOCK) % BLOCK;
}

/* It has lower buildings and more parks, which also shortens the analysis of the loads at the start. */
static bool is_suburb(int x, int z) {
    return abs(x) > BLOCK || abs(z) > BLOCK;
}

/* Around the first crossing there is room to watch the hotel fall. */
static tile_kind kind_of(int x, int z) {
    const int across = place_in_block(x), down = place_in_block(z);
    if (across == 0 || down == 0) {
        return across == down ? CROSSING : STREET;
    }
    if ((across == 2 && down == 2) || (is_suburb(x, z) && abs(x + 2 * z) % 3 == 0) ||
        (x >= 1 && x <= 2 && z >= 1 && z <= 2)) {
        return PARK;
    }
    return (x == 1 && z == -1) || (x == -5 && z == 3) || (x == 5 && z == -6) ? CAR_PARK : BUILDING;
}

static city_building plan_building(const city_tile *tile, int x, int z) {
    static const struct {
        city_style style;
        int fewest_storeys;
        size_t more_storeys;
        float half;
    } kinds[] = {{CITY_TENEMENT, 4, 3, 5.6f},  {CITY_TENEMENT, 3, 2, 5.6f}, {CITY_TOWNHOUSE, 3, 2, 5.6f},
                 {CITY_TOWNHOUSE, 2, 2, 5.6f}, {CITY_FLATS, 4, 3, 5.4f},    {CITY_OFFICE, 5, 4, 4.8f},
                 {CITY_COTTAGE, 2, 1, 4.2f}};
    /* The first view has one of each. */
    static const struct {
        int x, z;
        size_t kind;
    } chosen[] = {{-2, -1, 2}, {-3, -1, 4}, {-1, -2, 3}, {-1, -3, 4}, {1, -2, 2}, {1, -3, 5}, {2, -1, 6}, {-1, 1, 3}};
    size_t kind = city_pick(tile, COUNT_OF(kinds));
    for (size_t i = 0; i < COUNT_OF(chosen); i++) {
        kind = chosen[i].x == x && chosen[i].z == z ? chosen[i].kind : kind;
    }
    const int across = place_in_block(x), down = place_in_block(z);
    const bool is_on_street[4] = {down == BLOCK - 1, across == BLOCK - 1, down == 1, across == 1};
    city_building building = {.style = kinds[kind].style,
                              .storeys = kinds[kind].fewest_storeys + (int)city_pick(tile, kinds[kind].more_storeys),
                              .half = kinds[kind].half};
    building.storeys = is_suburb(x, z) ? SDL_max(building.storeys * 2 / 3, 2) : building.storeys;
    if (x == -1 && z == -1) {
        building = (city_building){CITY_TENEMENT, .storeys = 8, .half = CITY_HOTEL_HALF, .color = 0xA4573E,
                                   .sign = "HOTEL VOXEL"};
    }
    for (int side = 3; side >= 0; side--) {
        building.front = is_on_street[side] ? side : building.front;
        building.shop_sides |= (unsigned)(is_on_street[side] && building.style != CITY_COTTAGE) << side;
    }
    return building;
}

static bool build_tile(demo_app *demo, int x, int z, float cell_size) {
    demo->random_state = (uint64_t)demo->seed << 32 ^ (uint64_t)(64 * x + z + 4096) * 0x9E3779B97F4A7C15u;
    city_tile tile = {.demo = demo, .center = {CITY_TILE * (float)x, 0.0f, CITY_TILE * (float)z}};
    tile.is_fine = cell_size < 0.15f;
    const tile_kind kind = kind_of(x, z);
    const city_building building = kind == BUILDING ? plan_building(&tile, x, z) : (city_building){0};
    const float top = kind == BUILDING ? CITY_STOREY * (float)building.storeys + CITY_ROOF_ROOM : CITY_STREET_ROOM;
    const vxp_vec3 low = {-CITY_TILE / 2.0f, -PAINTED_DEPTH, -CITY_TILE / 2.0f};
    if (!demo_builder_begin(&tile.builder, demo, low, (vxp_vec3){-low.x, top, -low.z}, cell_size)) {
        return false;
    }
    tile.builder.seed = (uint32_t)(demo->random_state >> 32);
    demo_build_box(&tile.builder, low, (vxp_vec3){-low.x, -0.2f, -low.z},
                   (demo_paint){0x6B5B4C, CITY_GROUND, DEMO_FLAT});
    const bool has_trees = x < 0 || x > 1 || z < 0 || z > 2; /* They would hide the hotel. */
    if (kind == STREET) {
        city_build_street(&tile, (place_in_block(x) == 0) + 2 * abs((x + z) % 2), has_trees);
    } else if (kind == CROSSING) {
        city_build_crossing(&tile);
    } else if (kind == PARK) {
        city_build_park(&tile, has_trees);
    } else if (kind == CAR_PARK) {
        city_build_car_park(&tile);
    } else {
        city_build_pavement(&tile);
        city_build(&tile, &building);
    }
    return demo_builder_paste(&tile.builder, demo, tile.center);
}

bool city_generate(demo_app *demo) {
    const int reach = demo->quality == DEMO_HIGH ? 2 * BLOCK : BLOCK;
    const float half = CITY_TILE * ((float)reach + 0.5f);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.cell_size = demo->quality == DEMO_LOW ? 0.2f : 0.1f;
    const int32_t side = (int32_t)lroundf(2.0f * half / desc.cell_size);
    desc.size = (vxp_ivec3){side, (int32_t)lroundf(HEIGHT / desc.cell_size), side};
    desc.pose.position = (vxp_vec3){-half, -DEPTH, -half};
    desc.loose = VXP_LOOSE_FALL;
    desc.collision_mask = DEMO_SOLID_LAYER;
    desc.min_piece_cells = demo->quality == DEMO_LOW ? 40 : 150; /* Less is cheaper as debris. */
    vxp_edit_desc bedrock = vxp_edit_desc_default();
    bedrock.operation = VXP_EDIT_FILL;
    bedrock.shape = VXP_SHAPE_BOX;
    bedrock.position.y = -DEPTH;
    bedrock.half_extents = (vxp_vec3){half, DEPTH - PAINTED_DEPTH, half};
    bedrock.cell = (vxp_cell){84, 78, 74, DEMO_BEDROCK};
    bool is_made = demo_check(demo, vxp_terrain_create(demo->world, &desc, &demo->terrain)) &&
                   demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &bedrock, NULL, NULL));
    for (int z = -reach; z <= reach; z++) {
        for (int x = -reach; is_made && x <= reach; x++) {
            is_made = build_tile(demo, x, z, desc.cell_size);
        }
    }
    demo->camera.walker.position = (vxp_vec3){2.0f, 0.0f, 17.0f};
    return is_made && city_add_skyline(demo, half);
}
