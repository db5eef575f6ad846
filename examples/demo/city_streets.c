/* The tiles of the city that have no building: streets, crossings, parks and car parks. */
#include "demo/city.h"
#include "demo/lights.h"

#define HALF (CITY_TILE / 2.0f)
#define HALF_ROAD 4.2f
#define SURFACE 0.2f /* The thickness of asphalt, paving and turf. */

static const demo_paint asphalt = {0x55565C, CITY_GROUND, DEMO_PLAIN};
static const demo_paint paving = {0xA9A398, CITY_GROUND, DEMO_PAVING};
static const demo_paint kerb = {0xC2BEB4, CITY_GROUND, DEMO_PLAIN};
static const demo_paint road_paint = {0xDAD8D0, CITY_GROUND, DEMO_PLAIN};

static city_face middle_of(const city_tile *tile, int side) {
    return (city_face){tile, side, 0.0f, HALF};
}

/* Its arm reaches towards the tile's middle. */
static void build_lamp(city_face face, float at) {
    const demo_paint post = {0x2E3A3A, CITY_STEEL, DEMO_FLAT};
    city_box(face, at - 0.1f, at + 0.3f, CITY_KERB, 0.8f, -0.1f, 0.3f, post);
    city_box(face, at, at + 0.2f, 0.8f, 5.4f, 0.0f, 0.2f, post);
    city_box(face, at, at + 0.2f, 5.4f, 5.5f, -1.4f, 0.2f, post);
    city_box(face, at, at + 0.2f, 5.2f, 5.4f, -1.4f, -0.8f, (demo_paint){0xFFE2B0, CITY_BULB, DEMO_FLAT});
    const vxp_vec3 bulb = city_point(face, at + 0.1f, 5.3f, -1.1f), center = face.tile->center;
    demo_add_lamp(face.tile->demo, (vxp_vec3){center.x + bulb.x, bulb.y, center.z + bulb.z}, 0xFFCF9A, 42.0f, 0.5f);
}

static void build_tree(const city_tile *tile, vxp_vec3 foot, float height) {
    static const uint32_t colors[] = {0x5C8F3A, 0x74A03C, 0x4A7F3C, 0xD0922E};
    const demo_paint leaves = {CITY_PICK(tile, colors), CITY_LEAVES, DEMO_BRICKS};
    for (int i = 0; i < 6; i++) {
        const float angle = 1.26f * (float)i + foot.x, spread = i == 0 ? 0.0f : 0.14f * height;
        const vxp_vec3 center = {foot.x + spread * cosf(angle),
                                 height * (i == 0 ? 0.8f : demo_random(tile->demo, 0.58f, 0.7f)),
                                 foot.z + spread * sinf(angle)};
        demo_build_blob(&tile->builder, center, 0.16f * height, 0.14f, leaves);
    }
    demo_build_drum(&tile->builder, foot, 0.2f, 0.72f * height, (demo_paint){0x5A4230, CITY_WOOD, DEMO_BRICKS});
}

void city_build_pavement(const city_tile *tile) {
    city_box(middle_of(tile, 0), -HALF, HALF, -SURFACE, 0.0f, -HALF, HALF,
             (demo_paint){0x6B5B4C, CITY_GROUND, DEMO_FLAT});
    city_box(middle_of(tile, 0), -HALF, HALF, 0.0f, CITY_KERB, -HALF, HALF, paving);
}

static void park_car(city_face face, float at, float out, float turn) {
    city_add_prop(face.tile, CITY_CAR, city_point(face, at, 0.0f, out), turn + GLM_PI_2f * (float)face.side);
}

/* It runs along the faces of `side`, and has its lamp on that side. */
void city_build_street(const city_tile *tile, int side, bool has_trees) {
    const city_face middle = middle_of(tile, side);
    city_box(middle, -HALF, HALF, -SURFACE, 0.0f, -HALF, HALF, asphalt);
    for (int dash = 0; dash < 4; dash++) {
        const float at = 3.2f * (float)dash - HALF + 0.8f;
        city_box(middle, at, at + 1.6f, -0.1f, 0.0f, 0.0f, 0.2f, (demo_paint){0xD8B84A, CITY_GROUND, DEMO_PLAIN});
    }
    for (int bank = 0; bank < 2; bank++) {
        const city_face edge = {tile, (side + 2 * bank) % 4, HALF_ROAD, HALF};
        city_box(edge, -HALF, HALF, 0.0f, CITY_KERB, 0.2f, HALF - HALF_ROAD, paving);
        city_box(edge, -HALF, HALF, 0.0f, CITY_KERB, 0.0f, 0.2f, kerb);
        if (city_pick(tile, 4) == 0) {
            park_car(edge, demo_random(tile->demo, -3.0f, 3.0f), -1.2f, 0.0f);
        }
        if (city_pick(tile, 4) == 0) {
            city_add_prop(tile, city_pick(tile, 2) == 0 ? CITY_BARREL : CITY_CRATE,
                          city_point(edge, 3.6f, CITY_KERB, 1.4f), demo_random(tile->demo, 0.0f, 1.5f));
        }
        if (bank == 0) {
            build_lamp((city_face){tile, edge.side, HALF_ROAD + 0.4f, HALF}, 0.0f);
        } else if (has_trees && city_pick(tile, 3) > 0) {
            build_tree(tile, city_point(edge, -2.0f, CITY_KERB, 0.6f), 4.6f);
        }
    }
}

void city_build_crossing(const city_tile *tile) {
    city_box(middle_of(tile, 0), -HALF, HALF, -SURFACE, 0.0f, -HALF, HALF, asphalt);
    for (int side = 0; side < 4; side++) {
        const city_face edge = {tile, side, HALF_ROAD, HALF};
        city_box(edge, HALF_ROAD, HALF, 0.0f, CITY_KERB, 0.0f, HALF - HALF_ROAD, kerb);
        city_box(edge, HALF_ROAD + 0.2f, HALF, 0.0f, CITY_KERB, 0.2f, HALF - HALF_ROAD, paving);
        for (int stripe = 0; stripe < 8; stripe++) {
            const float at = (float)stripe - 3.8f;
            city_box(edge, at, at + 0.6f, -0.1f, 0.0f, 0.2f, 2.2f, road_paint);
        }
    }
    build_lamp((city_face){tile, 2, HALF_ROAD + 0.4f, HALF}, -5.0f);
}

void city_build_park(const city_tile *tile, bool has_trees) {
    city_build_pavement(tile);
    for (int side = 0; side < 4; side++) {
        const city_face middle = middle_of(tile, side);
        city_box(middle, 1.2f, HALF - 0.4f, 0.0f, CITY_KERB, 1.2f, HALF - 0.4f,
                 (demo_paint){0x62903F, CITY_GROUND, DEMO_PATCHY});
        if (has_trees && city_pick(tile, 2) == 0) {
            build_tree(tile, city_point(middle, 3.6f, CITY_KERB, 3.6f), demo_random(tile->demo, 5.0f, 6.8f));
        } else if (city_pick(tile, 2) == 0) {
            city_add_prop(tile, CITY_BENCH, city_point(middle, 3.6f, CITY_KERB, 1.6f),
                          GLM_PI_2f * (float)side + GLM_PIf);
        }
    }
}

void city_build_car_park(const city_tile *tile) {
    const city_face middle = middle_of(tile, 0);
    city_box(middle, -HALF, HALF, -SURFACE, 0.0f, -HALF, HALF, asphalt);
    for (int bay = 0; bay < 5; bay++) {
        const float at = 2.8f * (float)bay - 5.6f;
        city_box(middle, at, at + 0.1f, -0.1f, 0.0f, -5.6f, -0.8f, road_paint);
        if (bay < 4 && city_pick(tile, 3) > 0) {
            park_car(middle, at + 1.4f, -3.2f, GLM_PI_2f);
        }
        city_add_prop(tile, bay < 3 ? CITY_CONE : CITY_BARREL, city_point(middle, 0.8f * at, 0.0f, 5.0f), 0.0f);
    }
    for (int crate = 0; crate < 3; crate++) {
        const vxp_vec3 foot = {3.0f + 0.5f * (float)(crate == 2 ? 1 : 2 * crate), crate == 2 ? 0.8f : 0.0f, 2.6f};
        city_add_prop(tile, CITY_CRATE, foot, 0.1f * (float)crate);
    }
}
