#include "demo/town.h"

#include "demo/builder.h"

#define HALF_TOWN 24.0f
#define SOIL_DEPTH 2.0f
#define STOREY 2.5f
#define WALL 0.4f

static const demo_paint timber = {0x5A3A26, DEMO_STONE, DEMO_PLAIN};
static const demo_paint masonry = {0x9A9189, DEMO_STONE, DEMO_BRICKS};

/* A box on one of a house's four walls: `along` it from its middle, from `low` to `high`, and `proud` of it. */
static void build_on_wall(const demo_builder *builder, vxp_vec3 center, vxp_vec3 half, int side, vxp_range along,
                          vxp_range height, float proud, demo_paint paint) {
    const float outwards = side % 2 == 0 ? 1.0f : -1.0f;
    const float face = side < 2 ? half.x : half.z;
    const float a = outwards * (face + proud);
    const float b = outwards * (face - WALL);
    const vxp_vec3 low =
        side < 2 ? (vxp_vec3){fminf(a, b), height.min, along.min} : (vxp_vec3){along.min, height.min, fminf(a, b)};
    const vxp_vec3 high =
        side < 2 ? (vxp_vec3){fmaxf(a, b), height.max, along.max} : (vxp_vec3){along.max, height.max, fmaxf(a, b)};
    demo_build_box(builder, (vxp_vec3){center.x + low.x, low.y, center.z + low.z},
                   (vxp_vec3){center.x + high.x, high.y, center.z + high.z}, paint);
}

static void build_storey(const demo_builder *builder, demo_app *demo, vxp_vec3 center, vxp_vec3 half, int storey,
                         demo_paint wall) {
    const float floor = STOREY * (float)storey;
    const float trim = fminf(builder->desc.cell_size, 0.13f);
    demo_build_box(builder, (vxp_vec3){center.x - half.x, floor + STOREY - 0.25f, center.z - half.z},
                   (vxp_vec3){center.x + half.x, floor + STOREY, center.z + half.z},
                   (demo_paint){0xA87B4F, DEMO_STONE, DEMO_PAVING});
    for (int side = 0; side < 4; side++) {
        const float reach = side < 2 ? half.z : half.x;
        build_on_wall(builder, center, half, side, (vxp_range){-reach, reach}, (vxp_range){floor, floor + STOREY}, 0.0f,
                      wall);
        build_on_wall(builder, center, half, side, (vxp_range){-reach - trim, reach + trim},
                      (vxp_range){floor + STOREY - 0.25f, floor + STOREY}, trim, timber);
        const int windows = (int)(reach * 2.0f / 1.7f);
        for (int i = 0; i < windows; i++) {
            const float at = reach * (2.0f * ((float)i + 0.5f) / (float)windows - 1.0f) * 0.9f;
            const bool is_door = storey == 0 && i == windows / 2 && side % 2 == 0;
            const bool is_lit = demo_random(demo, 0.0f, 1.0f) < 0.45f;
            const demo_paint glass =
                is_lit ? (demo_paint){0xFFC266, DEMO_LAMP, DEMO_PLAIN} : (demo_paint){0x2D4058, DEMO_STONE, DEMO_PLAIN};
            build_on_wall(builder, center, half, side, (vxp_range){at - 0.5f, at + 0.5f},
                          (vxp_range){floor + (is_door ? 0.0f : 0.75f), floor + 2.0f}, 0.0f, timber);
            if (!is_door) {
                build_on_wall(builder, center, half, side, (vxp_range){at - 0.35f, at + 0.35f},
                              (vxp_range){floor + 0.9f, floor + 1.85f}, 0.0f, glass);
                build_on_wall(builder, center, half, side, (vxp_range){at - 0.5f, at + 0.5f},
                              (vxp_range){floor + 0.72f, floor + 0.85f}, trim, masonry);
            }
        }
    }
}

static void build_house(const demo_builder *builder, demo_app *demo, vxp_vec3 center, int storeys, bool is_tower) {
    static const uint32_t plasters[] = {0xEADDC2, 0xE3B58A, 0xC9D6C4, 0xD99E8C, 0xF0E2A8, 0xB9C9DA};
    static const uint32_t tiles[] = {0xB4472F, 0xC4603A, 0x476480, 0x963A30, 0x3F7872};
    const vxp_vec3 half = is_tower ? (vxp_vec3){2.0f, 0.0f, 2.0f}
                                   : (vxp_vec3){demo_random(demo, 2.1f, 2.9f), 0.0f, demo_random(demo, 2.1f, 2.9f)};
    const demo_paint plaster = {plasters[(int)demo_random(demo, 0.0f, 5.99f)], DEMO_STONE, DEMO_PLAIN};
    const demo_paint roof = {tiles[(int)demo_random(demo, 0.0f, 4.99f)], DEMO_STONE, DEMO_BRICKS};
    for (int storey = 0; storey < storeys; storey++) {
        build_storey(builder, demo, center, half, storey, is_tower || (storey == 0 && storeys > 1) ? masonry : plaster);
    }
    const float eaves = STOREY * (float)storeys;
    const bool runs_along_z = half.z > half.x;
    const float rise = is_tower ? 3.8f : fminf(half.x, half.z) + 0.2f;
    demo_build_roof(builder, (vxp_vec3){center.x - half.x - 0.4f, eaves, center.z - half.z - 0.4f},
                    (vxp_vec3){center.x + half.x + 0.4f, eaves + rise, center.z + half.z + 0.4f},
                    is_tower || runs_along_z, is_tower || !runs_along_z, roof);
    if (!is_tower) {
        demo_build_box(builder, (vxp_vec3){center.x + 0.7f, eaves, center.z - 1.3f},
                       (vxp_vec3){center.x + 1.3f, eaves + rise + 0.3f, center.z - 0.7f}, masonry);
    }
}

static void build_streets(const demo_builder *builder, demo_app *demo) {
    const demo_paint paving = {0xA39A90, DEMO_STONE, DEMO_PAVING};
    demo_build_box(builder, (vxp_vec3){-11.0f, -0.25f, -11.0f}, (vxp_vec3){11.0f, 0.0f, 11.0f}, paving);
    demo_build_box(builder, (vxp_vec3){-HALF_TOWN, -0.25f, -2.5f}, (vxp_vec3){HALF_TOWN, 0.0f, 2.5f}, paving);
    demo_build_box(builder, (vxp_vec3){-2.5f, -0.25f, 0.0f}, (vxp_vec3){2.5f, 0.0f, HALF_TOWN}, paving);
    demo_build_box(builder, (vxp_vec3){-4.25f, 0.0f, -4.25f}, (vxp_vec3){4.25f, 0.25f, 4.25f}, masonry);
    demo_build_box(builder, (vxp_vec3){-3.5f, 0.0f, -3.5f}, (vxp_vec3){3.5f, 0.5f, 3.5f},
                   (demo_paint){0x5E9FB5, DEMO_STONE, DEMO_PAVING});
    for (int i = 0; i < 8; i++) {
        const float x = 10.2f * (i < 4 ? 1.0f : 0.32f) * (i % 2 == 0 ? 1.0f : -1.0f);
        const float z = 10.2f * (i % 4 < 2 ? 1.0f : -1.0f);
        demo_build_lamp(builder, demo, (vxp_vec3){x, 0.0f, z});
    }
}

/* Tall at the back and low at the front, where the camera starts. */
static void build_lot(const demo_builder *builder, demo_app *demo, vxp_vec3 center) {
    static const uint32_t leaves[] = {0x4F8F3A, 0x6FA83C, 0xD98A2B, 0xE58FA6};
    const float nearness = center.z + 0.6f * center.x;
    if (nearness < 12.0f || (nearness < 24.0f && center.z < 10.0f)) {
        const bool is_tower = center.z < -10.0f && center.z > -18.0f && center.x < -5.0f && center.x > -10.0f;
        build_house(builder, demo, center, is_tower ? 5 : 1 + (int)demo_random(demo, 0.0f, 1.4f) + (nearness < -4.0f),
                    is_tower);
        return;
    }
    for (int i = 0; i < 2; i++) {
        const vxp_vec3 foot = {center.x + demo_random(demo, -2.0f, 2.0f), 0.0f, center.z + 3.6f * (float)i - 1.8f};
        demo_build_tree(builder, foot, demo_random(demo, 2.6f, 4.0f), leaves[(int)demo_random(demo, 0.0f, 3.99f)]);
    }
}

vxp_vec3 demo_town_lot(int column, int row) {
    static const float places[] = {-20.5f, -14.2f, -7.5f, 0.0f, 7.5f, 14.2f, 20.5f};
    return (vxp_vec3){places[column + 3], 0.0f, places[row + 3]};
}

bool demo_create_town(demo_app *demo) {
    static const float cell_sizes[] = {[DEMO_LOW] = 0.25f, [DEMO_MEDIUM] = 1.0f / 6.0f, [DEMO_HIGH] = 0.125f};
    demo_builder builder;
    if (!demo_builder_begin(&builder, demo, (vxp_vec3){-HALF_TOWN, -SOIL_DEPTH, -HALF_TOWN},
                            (vxp_vec3){HALF_TOWN, 17.0f, HALF_TOWN}, cell_sizes[demo->quality])) {
        return false;
    }
    builder.desc.loose = VXP_LOOSE_FALL;
    demo_build_ground(&builder);
    build_streets(&builder, demo);
    for (int i = 0; i < 7 * 7; i++) {
        const vxp_vec3 center = demo_town_lot(i % 7 - 3, i / 7 - 3);
        const bool is_square = fabsf(center.x) < 11.0f && fabsf(center.z) < 11.0f;
        const bool is_street = center.z == 0.0f || (center.x == 0.0f && center.z > 0.0f);
        if (!is_square && !is_street) {
            build_lot(&builder, demo, center);
        }
    }
    return demo_builder_finish(&builder, demo);
}

bool demo_load_town(demo_app *demo, const char *path) {
    vxp_voxel_list town;
    vxp_error error;
    if (vxp_vox_load(path, &town, &error) != VXP_OK) {
        return demo_fail(demo, error.message);
    }
    const float cell_size =
        fminf(20.0f / (float)SDL_max(SDL_max(town.size.x, town.size.z), SDL_max(town.size.y, 1)), 0.5f);
    const float half = fminf(20.0f, 1000.0f * cell_size);
    demo_builder builder;
    bool is_made =
        demo_builder_begin(&builder, demo, (vxp_vec3){-half, -1.0f, -half},
                           (vxp_vec3){half, fmaxf((float)(town.size.y + 2) * cell_size, 3.5f), half}, cell_size);
    if (is_made) {
        demo_build_ground(&builder);
        for (int i = 0; i < 4; i++) {
            demo_build_lamp(&builder, demo, (vxp_vec3){i < 2 ? -11.0f : 11.0f, 0.0f, i % 2 == 0 ? -11.0f : 11.0f});
        }
        vxp_edit_desc stamp = vxp_edit_desc_default();
        stamp.operation = VXP_EDIT_STAMP;
        stamp.voxels = town;
        stamp.offset = (vxp_ivec3){(builder.desc.size.x - town.size.x) / 2,
                                   (int32_t)lroundf(-builder.desc.pose.position.y / cell_size),
                                   (builder.desc.size.z - town.size.z) / 2};
        is_made =
            demo_builder_finish(&builder, demo) &&
            (town.count == 0 || demo_check(demo, vxp_terrain_edit(demo->world, demo->terrain, &stamp, NULL, NULL)));
    }
    vxp_vox_free(&town);
    return is_made;
}
