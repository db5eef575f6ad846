/* Hollow buildings of brick, concrete, steel and wood. A bay is the part of a wall that has one window. */
#include "demo/city.h"

#define WALL 0.2f
#define SLAB 0.2f

static const demo_paint air = {0};
static const demo_paint stone = {0xD6CBB4, CITY_BRICK, DEMO_PLAIN};
static const demo_paint white_wood = {0xEAE6DC, CITY_WOOD, DEMO_FLAT};

static float floor_of(int storey) {
    return CITY_KERB + CITY_STOREY * (float)storey;
}

static int count_bays(city_face face) {
    return (int)(face.half * 2.0f / 2.3f);
}

static float middle_of_bay(city_face face, int bay) {
    const float half = face.half - 0.3f;
    return 0.2f * roundf(half * ((float)(2 * bay + 1) / (float)count_bays(face) - 1.0f) / 0.2f);
}

/* A band along the whole face, which also turns the corners. */
static void build_band(city_face face, float low, float high, float proud, demo_paint paint) {
    city_box(face, -face.half - proud, face.half + proud, low, high, -WALL, proud, paint);
}

static void build_window(city_face face, float at, float floor, demo_paint trim, uint32_t shutter_color) {
    const float low = floor + 0.8f, high = floor + 2.4f;
    city_box(face, at - 0.6f, at + 0.6f, low, high, -WALL, 0.0f, air);
    city_box(face, at - 0.6f, at + 0.6f, low, high, -WALL, -0.1f, city_glass(face.tile));
    city_box(face, at - 0.7f, at + 0.7f, high, high + 0.2f, -0.1f, 0.0f, trim);
    if (!face.tile->is_fine) {
        return;
    }
    city_box(face, at - 0.7f, at + 0.7f, low - 0.1f, low, -0.1f, 0.1f, trim);
    const demo_paint bars = {0xE4E0D6, CITY_GLASS, DEMO_FLAT};
    city_box(face, at - 0.6f, at + 0.6f, high - 0.6f, high - 0.5f, -WALL, -0.1f, bars);
    city_box(face, at - 0.1f, at, low, high - 0.6f, -WALL, -0.1f, bars);
    for (int end = 0; end < 2 && shutter_color != 0; end++) {
        const float left = end == 0 ? at - 0.9f : at + 0.6f;
        city_box(face, left, left + 0.3f, low, high, 0.0f, 0.1f, (demo_paint){shutter_color, CITY_WOOD, DEMO_BOARDS});
    }
}

static bool has_shop(const city_building *building, int side) {
    return (building->shop_sides >> side & 1u) != 0;
}

static void build_windows(city_face face, const city_building *building, demo_paint trim, uint32_t shutter_color) {
    for (int storey = has_shop(building, face.side); storey < building->storeys; storey++) {
        for (int bay = 0; bay < count_bays(face); bay++) {
            build_window(face, middle_of_bay(face, bay), floor_of(storey), trim, shutter_color);
        }
    }
}

static void build_masonry_face(city_face face, const city_building *building, demo_paint wall, uint32_t shutter_color) {
    const float roof = floor_of(building->storeys);
    build_band(face, CITY_KERB, floor_of(1), 0.0f, (demo_paint){0xA39A8C, CITY_CONCRETE, DEMO_BRICKS});
    build_band(face, floor_of(1), roof, 0.0f, wall);
    build_band(face, floor_of(1) + 0.2f, floor_of(1) + 0.4f, 0.1f, stone);
    for (int course = 0; course < (int)((roof - floor_of(1)) / 0.6f); course++) {
        const float low = floor_of(1) + 0.6f * (float)course, width = course % 2 == 0 ? 0.6f : 0.4f;
        city_box(face, -face.half, width - face.half, low, low + 0.4f, -0.1f, 0.0f, stone);
        city_box(face, face.half - width, face.half, low, low + 0.4f, -0.1f, 0.0f, stone);
    }
    build_windows(face, building, stone, shutter_color);
    build_band(face, roof, roof + 0.2f, 0.4f, stone);
    for (int bracket = 0; bracket <= (int)(2.0f * face.half / 0.8f); bracket++) {
        const float at = 0.8f * (float)bracket - face.half;
        city_box(face, at, at + 0.2f, roof - 0.2f, roof, 0.0f, 0.2f, stone);
    }
    if (building->style == CITY_TENEMENT) {
        build_band(face, roof + 0.2f, roof + 0.8f, 0.0f, wall);
        build_band(face, roof + 0.8f, roof + 0.9f, 0.1f, stone);
    }
}

static void build_concrete_face(city_face face, const city_building *building, demo_paint wall, uint32_t panel_color) {
    const demo_paint panel = {panel_color, CITY_BRICK, DEMO_PLAIN};
    build_band(face, CITY_KERB, floor_of(building->storeys) + 0.6f, 0.0f, wall);
    for (int storey = 1; storey < building->storeys; storey++) {
        const float floor = floor_of(storey);
        build_band(face, floor - SLAB, floor, 0.1f, wall);
        for (int bay = 0; bay < count_bays(face); bay++) {
            const float at = middle_of_bay(face, bay);
            city_box(face, at - 1.0f, at + 1.0f, floor, floor + 2.4f, -WALL, 0.0f, air);
            city_box(face, at - 1.0f, at + 1.0f, floor, floor + 2.4f, -WALL, -0.1f, city_glass(face.tile));
            const bool has_balcony = face.side % 2 == building->front % 2 && storey > 1 && bay % 3 == 0;
            const float out = has_balcony ? 0.8f : 0.0f;
            city_box(face, at - 1.0f, at + 1.0f, floor - SLAB, floor, -WALL, out, wall);
            city_box(face, at - 1.0f, at + 1.0f, floor, floor + 0.9f, out - 0.1f, out, panel);
            city_box(face, at + 0.2f, at + 0.3f, floor, floor + 2.4f, -WALL, -0.1f, white_wood);
        }
    }
}

/* A curtain of glass on a frame of steel. */
static void build_steel_face(city_face face, const city_building *building, demo_paint steel) {
    static const uint32_t tints[] = {0x4C86A0, 0x5590A8, 0x467C98, 0x5F9AB0};
    const int panes = (int)lroundf(2.0f * face.half / 1.2f);
    for (int storey = 0; storey < building->storeys; storey++) {
        const float floor = floor_of(storey);
        for (int pane = 0; pane < panes; pane++) {
            const float left = 1.2f * (float)pane - face.half;
            const demo_paint glass = city_pick(face.tile, 5) == 0
                                         ? (demo_paint){0x6F929E, CITY_LIT_GLASS, DEMO_FLAT}
                                         : (demo_paint){CITY_PICK(face.tile, tints), CITY_GLASS, DEMO_FLAT};
            city_box(face, left, left + 1.2f, floor, floor + CITY_STOREY, -WALL, -0.1f, glass);
            if (face.tile->is_fine) {
                city_box(face, left, left + 0.1f, floor, floor + CITY_STOREY, -WALL, -0.1f,
                         (demo_paint){0x2C3A46, CITY_GLASS, DEMO_FLAT});
            }
        }
        build_band(face, floor + CITY_STOREY - 0.4f, floor + CITY_STOREY, 0.0f, steel);
    }
    for (int column = 0; column < 3; column++) {
        const float at = (face.half - 0.2f) * (float)(column - 1);
        city_box(face, at - 0.2f, at + 0.2f, CITY_KERB, floor_of(building->storeys) + 0.4f, -WALL, 0.1f, steel);
    }
}

static void build_wooden_face(city_face face, const city_building *building, demo_paint wall, uint32_t shutter_color) {
    const float eaves = floor_of(building->storeys);
    build_band(face, CITY_KERB, eaves, 0.0f, wall);
    build_band(face, floor_of(1) - 0.2f, floor_of(1), 0.1f, white_wood);
    city_box(face, face.half - 0.2f, face.half + 0.1f, CITY_KERB, eaves, -WALL, 0.1f, white_wood);
    build_windows(face, building, white_wood, shutter_color);
    if (face.side == building->front) {
        city_box(face, -0.6f, 0.6f, CITY_KERB, 2.4f, -WALL, 0.1f, air);
        for (int step = 0; step < 4; step++) {
            city_box(face, -face.half, face.half, 3.0f - 0.1f * (float)step, 3.2f - 0.1f * (float)step,
                     0.4f * (float)step, 0.4f * (float)(step + 1), (demo_paint){0x4E4A50, CITY_WOOD, DEMO_PLAIN});
            const float at = 0.2f * roundf((face.half - 0.2f) * ((float)step / 1.5f - 1.0f) / 0.2f);
            city_box(face, at - 0.1f, at + 0.1f, CITY_KERB, 2.8f, 1.2f, 1.4f, white_wood);
        }
    }
}

/* Two slopes between gables, with a chimney. */
static void build_pitched_roof(city_face middle, float eaves, demo_paint gable) {
    static const uint32_t colors[] = {0xA8492F, 0x4B5563, 0x8E3B2E, 0x476A66};
    const demo_paint tiles = {CITY_PICK(middle.tile, colors), CITY_WOOD, DEMO_BRICKS};
    const float half = middle.half, reach = half + 0.4f;
    for (int step = 0; 0.3f * (float)step < reach; step++) {
        const float outer = reach - 0.3f * (float)step, inner = fmaxf(outer - 0.5f, 0.0f);
        const float low = eaves + 0.2f * (float)step;
        city_box(middle, -half, -half + WALL, low, low + 0.2f, -inner, inner, gable);
        city_box(middle, half - WALL, half, low, low + 0.2f, -inner, inner, gable);
        city_box(middle, -reach, reach, low, low + 0.2f, inner, outer, tiles);
        city_box(middle, -reach, reach, low, low + 0.2f, -outer, -inner, tiles);
    }
    const float top = eaves + 0.2f * floorf(reach / 0.3f);
    city_box(middle, 1.6f, 2.4f, eaves, top + 0.2f, -1.4f, -0.8f, (demo_paint){0x96503A, CITY_BRICK, DEMO_BRICKS});
    city_box(middle, 1.5f, 2.5f, top + 0.2f, top + 0.4f, -1.5f, -0.7f, stone);
}

/* Floors on a central column, with a flight of stairs through each. */
static void build_floors(city_face middle, int storeys, demo_paint slab) {
    const float half = middle.half - WALL;
    const float thickness = slab.material == CITY_JOISTS ? 0.1f : SLAB;
    for (int storey = 1; storey <= storeys; storey++) {
        const float floor = floor_of(storey);
        city_box(middle, -half, half, floor - thickness, floor, -half, half, slab);
        city_box(middle, -0.2f, 0.2f, floor - CITY_STOREY, floor, -0.2f, 0.2f, slab);
    }
    for (int storey = 0; storey + 1 < storeys; storey++) {
        const float floor = floor_of(storey);
        city_box(middle, -2.0f, 1.4f, floor + 2.6f, floor + CITY_STOREY, -half, 1.2f - half, air);
        for (int step = 0; step < 15; step++) {
            const float at = -1.6f + 0.2f * (float)step, low = floor + 0.2f * (float)step;
            city_box(middle, at, at + 0.4f, low, low + 0.2f, -half, 1.0f - half, slab);
        }
    }
}

static demo_paint choose_wall(const city_tile *tile, const city_building *building) {
    static const struct {
        uint8_t material;
        demo_pattern pattern;
        uint32_t colors[4];
    } walls[] = {[CITY_TENEMENT] = {CITY_BRICK, DEMO_BRICKS, {0xA24E36, 0x7E4032, 0xB98A58, 0x8F5A44}},
                 [CITY_TOWNHOUSE] = {CITY_BRICK, DEMO_PLAIN, {0xE3BE7C, 0xD99A86, 0xA9C2B0, 0xA9BCD4}},
                 [CITY_FLATS] = {CITY_CONCRETE, DEMO_PLAIN, {0xC9C5BC, 0xB0B0AE, 0xDAD2C0, 0x9C9A98}},
                 [CITY_OFFICE] = {CITY_STEEL, DEMO_FLAT, {0x39424D, 0xC8CED4, 0x8C3A2E, 0x2A2E36}},
                 [CITY_COTTAGE] = {CITY_WOOD, DEMO_BOARDS, {0x5F8CA8, 0xB5483A, 0xE0C878, 0x6F9470}}};
    const uint32_t any = CITY_PICK(tile, walls[building->style].colors);
    return (demo_paint){building->color != 0 ? building->color : any, walls[building->style].material,
                        walls[building->style].pattern};
}

void city_build(const city_tile *tile, const city_building *building) {
    static const uint32_t accents[] = {0x2F6B5E, 0xC8642E, 0x35588C, 0x8E3434};
    const city_style style = building->style;
    const demo_paint wall = choose_wall(tile, building);
    const uint32_t accent = CITY_PICK(tile, accents);
    const city_face middle = {tile, building->front, 0.0f, building->half};
    build_floors(middle, building->storeys,
                 style == CITY_FLATS || style == CITY_OFFICE ? (demo_paint){0xA5A39E, CITY_CONCRETE, DEMO_FLAT}
                                                             : (demo_paint){0xA67C52, CITY_JOISTS, DEMO_FLAT});
    for (int side = 0; side < 4; side++) {
        const city_face face = {tile, side, building->half, building->half};
        if (style == CITY_FLATS) {
            build_concrete_face(face, building, wall, accent);
        } else if (style == CITY_OFFICE) {
            build_steel_face(face, building, wall);
        } else if (style == CITY_COTTAGE) {
            build_wooden_face(face, building, wall, 0xEAE6DC);
        } else {
            build_masonry_face(face, building, wall, style == CITY_TOWNHOUSE ? accent : 0);
        }
        if (has_shop(building, side)) {
            city_build_shop(face, side == building->front ? building->sign : NULL);
        }
        if (style == CITY_TENEMENT && side == (building->front + 1) % 4) {
            city_build_fire_escape(face, building->storeys);
        }
    }
    const float roof = floor_of(building->storeys);
    if (style == CITY_COTTAGE || style == CITY_TOWNHOUSE) {
        build_pitched_roof(middle, roof, wall);
    } else {
        city_build_flat_roof(tile, building->half, roof, style == CITY_TENEMENT);
    }
}
