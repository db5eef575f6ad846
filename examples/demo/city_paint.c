/* What the city is painted with. */
#include "demo/city.h"

#include <string.h>

bool city_set_materials(demo_app *demo, bool is_night) {
    static const struct {
        uint8_t material;
        vxp_material_preset preset;
        float density, night_glow; /* A density of 0 keeps the preset's. */
    } kinds[] = {{CITY_BRICK, VXP_MATERIAL_BRICK, 0.0f, 0.0f},  {CITY_CONCRETE, VXP_MATERIAL_CONCRETE, 0.0f, 0.0f},
                 {CITY_WOOD, VXP_MATERIAL_WOOD, 0.0f, 0.0f},    {CITY_STEEL, VXP_MATERIAL_STEEL, 3000.0f, 0.0f},
                 {CITY_SHEET, VXP_MATERIAL_WOOD, 400.0f, 0.0f}, {CITY_GLASS, VXP_MATERIAL_GLASS, 600.0f, 0.0f},
                 {CITY_BULB, VXP_MATERIAL_GLASS, 600.0f, 4.0f}, {CITY_LIT_GLASS, VXP_MATERIAL_GLASS, 600.0f, 2.2f},
                 {CITY_LEAVES, VXP_MATERIAL_WOOD, 40.0f, 0.0f}, {CITY_JOISTS, VXP_MATERIAL_BRICK, 600.0f, 0.0f}};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        vxp_material_desc desc = vxp_material_desc_preset(kinds[i].preset);
        desc.density = kinds[i].density > 0.0f ? kinds[i].density : desc.density;
        desc.glow = is_night ? kinds[i].night_glow : 0.0f;
        demo_check(demo, vxp_material_set(demo->world, kinds[i].material, &desc));
    }
    const vxp_material_desc ground = vxp_material_desc_default();
    vxp_material_desc bedrock = vxp_material_desc_default();
    bedrock.hardness = VXP_INDESTRUCTIBLE;
    return demo_check(demo, vxp_material_set(demo->world, CITY_GROUND, &ground)) &&
           demo_check(demo, vxp_material_set(demo->world, DEMO_BEDROCK, &bedrock));
}

size_t city_pick(const city_tile *tile, size_t count) {
    return (size_t)demo_random(tile->demo, 0.0f, (float)count) % count;
}

vxp_vec3 city_point(city_face face, float along, float height, float out) {
    const float sign = face.side < 2 ? 1.0f : -1.0f;
    const float depth = sign * (face.distance + out);
    return face.side % 2 == 0 ? (vxp_vec3){sign * along, height, depth} : (vxp_vec3){depth, height, -sign * along};
}

void city_box(city_face face, float left, float right, float low, float high, float back, float front,
              demo_paint paint) {
    const float cell = face.tile->builder.desc.cell_size;
    const vxp_vec3 a = city_point(face, left, low, back), b = city_point(face, right, high, front);
    vec3 first = {fminf(a.x, b.x), low, fminf(a.z, b.z)}, end = {fmaxf(a.x, b.x), high, fmaxf(a.z, b.z)};
    for (int axis = 0; axis < 3; axis++) {
        first[axis] = cell * floorf(first[axis] / cell + 0.05f);
        end[axis] = cell * ceilf(end[axis] / cell - 0.05f);
    }
    demo_build_box(&face.tile->builder, (vxp_vec3){first[0], first[1], first[2]}, (vxp_vec3){end[0], end[1], end[2]},
                   paint);
}

void city_write(city_face face, const char *text, float low, float out, demo_paint paint) {
    /* Each octal digit is a row of three dots, from the top. */
    static const uint16_t letters[26] = {025755, 065656, 034443, 065556, 074647, 074644, 034553, 055755, 072227,
                                         011152, 055655, 044447, 057755, 065555, 075557, 065644, 025563, 065655,
                                         034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};
    const int length = face.tile->is_fine ? (int)strlen(text) : 0;
    for (int dot = 0; dot < 15 * length; dot++) {
        const int letter = dot / 15, row = dot % 15 / 3, column = dot % 3;
        if (text[letter] != ' ' && (letters[text[letter] - 'A'] >> (3 * row + 2 - column) & 1) != 0) {
            const float x = 0.1f * (float)(4 * letter + column - 2 * length), y = low + 0.1f * (float)row;
            city_box(face, x, x + 0.1f, y, y + 0.1f, out - 0.1f, out, paint);
        }
    }
}
