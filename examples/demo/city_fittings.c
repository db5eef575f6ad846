/* The parts that several kinds of building share. */
#include "demo/city.h"

static const demo_paint iron = {0x2B2D33, CITY_SHEET, DEMO_FLAT};

demo_paint city_glass(const city_tile *tile) {
    static const uint32_t dark[] = {0x35506B, 0x2B4058, 0x44637F, 0x27374A};
    static const uint32_t lit[] = {0x9C8458, 0xA08A66, 0x94744A, 0x7C8C96};
    return city_pick(tile, 4) == 0 ? (demo_paint){CITY_PICK(tile, lit), CITY_LIT_GLASS, DEMO_FLAT}
                                   : (demo_paint){CITY_PICK(tile, dark), CITY_GLASS, DEMO_FLAT};
}

/* It falls by one cell in every two, and its steps overlap so that they hold each other. */
static void build_awning(city_face face, float half, uint32_t color) {
    for (int stripe = 0; stripe < (int)lroundf(half / 0.2f); stripe++) {
        const float left = -half + 0.4f * (float)stripe;
        const demo_paint cloth = {stripe % 2 == 0 ? color : 0xEFE8D8, CITY_SHEET, DEMO_FLAT};
        for (int step = 0; step < 4; step++) {
            const float top = 2.6f - 0.1f * (float)step, out = 0.2f * (float)step;
            city_box(face, left, left + 0.4f, top - 0.2f, top, out, out + 0.2f, cloth);
        }
    }
}

void city_build_shop(city_face face, const char *sign) {
    static const char *const signs[] = {"CAFE", "BOOKS", "DELI", "BAKERY", "RADIO", "TOOLS", "PIZZA", "BAR", "TAILOR"};
    static const uint32_t colors[] = {0x1F5C4A, 0x9E2B2B, 0x24467A, 0xC7791F, 0x5A2D52};
    static const uint32_t neons[] = {0xFFE9B8, 0xFFD060, 0x9FF0E8, 0xFFB0A8};
    const uint32_t color = CITY_PICK(face.tile, colors);
    const demo_paint frame = {color, CITY_WOOD, DEMO_FLAT};
    const float half = face.half - 0.8f;
    city_box(face, -half, half, CITY_KERB, 2.6f, -0.2f, 0.2f, (demo_paint){0});
    city_box(face, -half, half, CITY_KERB, 2.6f, -0.2f, -0.1f, frame);
    for (int end = 0; end < 2; end++) {
        const float left = end == 0 ? -half + 0.2f : 1.0f, right = end == 0 ? -1.0f : half - 0.2f;
        const float middle = 0.2f * roundf((left + right) / 0.4f);
        const demo_paint pane = city_pick(face.tile, 3) > 0 ? (demo_paint){0x8C7A58, CITY_LIT_GLASS, DEMO_FLAT}
                                                            : (demo_paint){0x35506B, CITY_GLASS, DEMO_FLAT};
        city_box(face, left, right, 0.8f, 2.4f, -0.2f, -0.1f, pane);
        /* The goods on show. */
        for (int item = 0; face.tile->is_fine && left + 0.4f * (float)(item + 1) < right; item++) {
            const float at = left + 0.4f * (float)item + 0.1f, top = 1.0f + 0.1f * (float)city_pick(face.tile, 5);
            city_box(face, at, at + 0.3f, 0.8f, top, -0.2f, -0.1f,
                     (demo_paint){CITY_PICK(face.tile, colors), pane.material, DEMO_FLAT});
        }
        city_box(face, left, right, 2.0f, 2.1f, -0.2f, -0.1f, frame);
        city_box(face, middle, middle + 0.1f, 0.8f, 2.4f, -0.2f, 0.0f, frame);
    }
    city_box(face, -0.6f, 0.6f, CITY_KERB, 2.4f, -0.2f, 0.0f, (demo_paint){0});
    city_box(face, -half, half, 2.6f, 3.3f, -0.2f, 0.2f, frame);
    city_write(face, sign != NULL ? sign : CITY_PICK(face.tile, signs), 2.7f, 0.2f,
               (demo_paint){CITY_PICK(face.tile, neons), CITY_BULB, DEMO_FLAT});
    if (city_pick(face.tile, 3) > 0) {
        build_awning(face, half, color);
    }
}

void city_build_fire_escape(city_face face, int storeys) {
    for (int storey = 2; storey < storeys; storey++) {
        const float floor = CITY_KERB + CITY_STOREY * (float)storey + 0.4f;
        city_box(face, -2.0f, 2.0f, floor - 0.1f, floor, 0.0f, 0.8f, iron);
        city_box(face, -2.0f, 2.0f, floor + 0.8f, floor + 0.9f, 0.7f, 0.8f, iron);
        for (int bar = 0; bar < 4; bar++) {
            const float at = -2.0f + 1.3f * (float)bar;
            city_box(face, at, at + 0.1f, floor, floor + 0.8f, 0.7f, 0.8f, iron);
        }
        for (int step = 0; step < 15 && storey + 1 < storeys; step++) {
            const float at = -1.6f + 0.2f * (float)step, low = floor + 0.2f * (float)step;
            city_box(face, at, at + 0.3f, low, low + 0.2f, 0.3f, 0.6f, iron);
        }
    }
}

static void build_water_tank(city_face middle, float at, float roof) {
    const demo_builder *builder = &middle.tile->builder;
    const vxp_vec3 foot = city_point(middle, at, roof, at);
    for (int leg = 0; leg < 4; leg++) {
        const float x = at + (leg % 2 == 0 ? -0.8f : 0.6f), z = at + (leg < 2 ? -0.8f : 0.6f);
        city_box(middle, x, x + 0.2f, roof, roof + 1.4f, z, z + 0.2f, iron);
    }
    demo_build_drum(builder, (vxp_vec3){foot.x, roof + 1.4f, foot.z}, 1.2f, 2.0f,
                    (demo_paint){0x8A6240, CITY_SHEET, DEMO_PAVING});
    for (int hoop = 0; hoop < 2; hoop++) {
        demo_build_drum(builder, (vxp_vec3){foot.x, roof + 1.8f + (float)hoop, foot.z}, 1.2f, 0.1f, iron);
    }
    for (int layer = 0; layer < 4; layer++) {
        demo_build_drum(builder, (vxp_vec3){foot.x, roof + 3.4f + 0.2f * (float)layer, foot.z},
                        1.4f - 0.36f * (float)layer, 0.2f, (demo_paint){0x4C4A4E, CITY_SHEET, DEMO_PLAIN});
    }
}

void city_build_flat_roof(const city_tile *tile, float half, float roof, bool has_water_tank) {
    const city_face middle = {tile, (int)city_pick(tile, 4), 0.0f, half};
    const demo_paint render = {0xA8A298, CITY_BRICK, DEMO_PLAIN}, duct = {0xB4BAC0, CITY_SHEET, DEMO_PLAIN};
    city_box(middle, 0.2f - half, half - 0.2f, roof - 0.1f, roof, 0.2f - half, half - 0.2f,
             (demo_paint){0x77726D, CITY_JOISTS, DEMO_PAVING});
    /* The head of the stairs. */
    city_box(middle, -3.4f, -1.0f, roof, roof + 2.2f, -3.4f, -1.4f, render);
    city_box(middle, -3.2f, -1.2f, roof, roof + 2.2f, -3.2f, -1.6f, (demo_paint){0});
    city_box(middle, -2.6f, -1.8f, roof, roof + 1.8f, -1.6f, -1.4f, (demo_paint){0x3E5A50, CITY_WOOD, DEMO_FLAT});
    city_box(middle, -3.6f, -0.8f, roof + 2.2f, roof + 2.4f, -3.6f, -1.2f, iron);
    for (size_t unit = 0, units = 1 + city_pick(tile, 3); unit < units; unit++) {
        const float x = -3.4f + 1.4f * (float)unit;
        city_box(middle, x, x + 1.0f, roof, roof + 0.8f, 1.6f, 2.8f, duct);
        city_box(middle, x + 0.2f, x + 0.8f, roof + 0.7f, roof + 0.8f, 1.8f, 2.6f, iron);
    }
    if (has_water_tank) {
        build_water_tank(middle, 2.2f, roof);
    } else {
        city_box(middle, 2.4f, 2.5f, roof, roof + 4.0f, -2.5f, -2.4f, iron);
        city_box(middle, 1.9f, 3.0f, roof + 3.2f, roof + 3.3f, -2.5f, -2.4f, iron);
        city_box(middle, 2.4f, 2.5f, roof + 4.0f, roof + 4.2f, -2.5f, -2.4f,
                 (demo_paint){0xFF3020, CITY_BULB, DEMO_FLAT});
    }
}
