/* What lies around the city: water, and towers on the far shore. */
#include "demo/city.h"

#define CELL 1.6f
#define REACH 512.0f
#define SHORE 235.0f /* The radius of the water. */
#define WATER_LEVEL (-1.6f)

enum { TOWERS = 150 };

static void edit_box(demo_app *demo, vxp_terrain terrain, vxp_edit_operation operation, vxp_vec3 center, vxp_vec3 half,
                     vxp_cell cell) {
    vxp_edit_desc box = vxp_edit_desc_default();
    box.operation = operation;
    box.shape = VXP_SHAPE_BOX;
    box.position = center;
    box.half_extents = half;
    box.cell = cell;
    demo_check(demo, vxp_terrain_edit(demo->world, terrain, &box, NULL, NULL));
}

/* A cell is a window. */
static void add_tower(demo_app *demo, vxp_terrain terrain, vxp_vec3 foot, float height) {
    enum { MOST = 18, TALLEST = 80 };
    static vxp_cell cells[MOST * TALLEST * MOST];
    const vxp_ivec3 size = {7 + 2 * (int32_t)demo_random(demo, 0.0f, 5.9f), SDL_min((int32_t)(height / CELL), TALLEST),
                            7 + 2 * (int32_t)demo_random(demo, 0.0f, 5.9f)};
    const uint8_t grey = (uint8_t)demo_random(demo, 110.0f, 190.0f);
    const bool has_ribbons = demo_random(demo, 0.0f, 1.0f) < 0.5f;
    vxp_cell *cell = cells;
    for (int32_t z = 0; z < size.z; z++) {
        for (int32_t y = 0; y < size.y; y++) {
            for (int32_t x = 0; x < size.x; x++) {
                const int32_t inset = SDL_min(SDL_min(x, size.x - 1 - x), SDL_min(z, size.z - 1 - z));
                const bool is_window = inset == 0 && y % 2 == 1 && (has_ribbons || (x + z) % 2 == 1);
                *cell = (vxp_cell){grey, grey, (uint8_t)(grey + 6), y < size.y - 4 || inset > 1 ? DEMO_BEDROCK : 0};
                if (is_window && y < size.y - 5) {
                    *cell = demo_random(demo, 0.0f, 1.0f) < 0.2f ? (vxp_cell){150, 130, 96, CITY_LIT_GLASS}
                                                                 : (vxp_cell){70, 92, 116, DEMO_BEDROCK};
                }
                cell++;
            }
        }
    }
    const vxp_region region = {{(int32_t)((foot.x + REACH) / CELL), 1, (int32_t)((foot.z + REACH) / CELL)}, size};
    demo_check(demo, vxp_terrain_write(demo->world, terrain, region, cells));
}

bool city_add_skyline(demo_app *demo, float half) {
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.cell_size = CELL;
    desc.size = (vxp_ivec3){(int32_t)lroundf(2.0f * REACH / CELL), 88, (int32_t)lroundf(2.0f * REACH / CELL)};
    desc.pose.position = (vxp_vec3){-REACH, WATER_LEVEL - CELL, -REACH};
    desc.layers = DEMO_BACKDROP_LAYER;
    vxp_terrain terrain;
    if (!demo_check(demo, vxp_terrain_create(demo->world, &desc, &terrain))) {
        return false;
    }
    const vxp_vec3 middle = {0.0f, WATER_LEVEL - CELL, 0.0f};
    edit_box(demo, terrain, VXP_EDIT_FILL, middle, (vxp_vec3){REACH, 2.0f * CELL, REACH},
             (vxp_cell){98, 116, 92, DEMO_STONE});
    vxp_edit_desc bay = vxp_edit_desc_default();
    bay.radius = SHORE;
    demo_check(demo, vxp_terrain_edit(demo->world, terrain, &bay, NULL, NULL));
    edit_box(demo, terrain, VXP_EDIT_FILL, middle, (vxp_vec3){REACH, CELL, REACH},
             (vxp_cell){40, 92, 128, DEMO_BEDROCK});
    edit_box(demo, terrain, VXP_EDIT_CARVE, middle, (vxp_vec3){half - CELL, CELL, half - CELL}, (vxp_cell){0});
    demo->random_state = demo->seed;
    for (int i = 0; i < TOWERS; i++) {
        const float angle = 2.0f * GLM_PIf * (float)i / TOWERS, distance = demo_random(demo, SHORE + 40.0f, 430.0f);
        const float tallness = demo_random(demo, 0.0f, 1.0f);
        add_tower(demo, terrain, (vxp_vec3){distance * sinf(angle), 0.0f, distance * cosf(angle)},
                  30.0f + 95.0f * tallness * tallness);
    }
    return demo->failure[0] == '\0';
}
