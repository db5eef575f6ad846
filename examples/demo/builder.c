#include "demo/builder.h"

#include <stdlib.h>

#define LAMP_GLOW 2.5f

static float noise_at(const demo_builder *builder, int32_t x, int32_t y, int32_t z) {
    uint32_t mixed = ((uint32_t)x * 73856093u ^ (uint32_t)y * 19349663u ^ (uint32_t)z * 83492791u) + builder->seed;
    mixed = (mixed ^ mixed >> 15) * 0x2C1B3C6Du;
    mixed = (mixed ^ mixed >> 12) * 0x297A2D39u;
    return (float)(mixed >> 8) / 8388608.0f - 1.0f;
}

static float pattern_shade(const demo_builder *builder, demo_pattern pattern, vxp_ivec3 at) {
    const float cell = builder->desc.cell_size;
    const int32_t unit = SDL_max((int32_t)(0.26f / cell), 1);
    const float grain = 1.0f + 0.035f * noise_at(builder, at.x, at.y, at.z);
    if (pattern == DEMO_BRICKS) {
        const int32_t course = at.y / unit;
        return grain + 0.11f * noise_at(builder, (at.x / unit + course) / 2, course, (at.z / unit + course) / 2);
    }
    if (pattern == DEMO_BOARDS) {
        return grain - 0.12f * (float)(at.y / unit % 2);
    }
    if (pattern == DEMO_PAVING) {
        const int32_t row = at.z / (2 * unit);
        return grain + 0.08f * noise_at(builder, (at.x / unit + row) / 2, 0, row);
    }
    if (pattern == DEMO_PATCHY) {
        const float x = (float)at.x * cell;
        const float z = (float)at.z * cell;
        return grain + 0.08f * sinf(0.9f * x + 2.0f * sinf(0.7f * z)) * sinf(1.1f * z + 3.0f * (float)at.y * cell) +
               0.05f * noise_at(builder, at.x / unit, at.y / unit, at.z / unit);
    }
    return grain;
}

static uint8_t shaded(uint32_t channel, float shade) {
    return (uint8_t)SDL_min((uint32_t)((float)(channel & 255u) * shade), 255u);
}

static vxp_cell painted(demo_paint paint, float shade) {
    return (vxp_cell){shaded(paint.color >> 16, shade), shaded(paint.color >> 8, shade), shaded(paint.color, shade),
                      paint.material};
}

static vxp_ivec3 nearest_corner(const demo_builder *builder, vxp_vec3 point) {
    const vxp_vec3 origin = builder->desc.pose.position;
    const float cell = builder->desc.cell_size;
    return (vxp_ivec3){(int32_t)lroundf((point.x - origin.x) / cell), (int32_t)lroundf((point.y - origin.y) / cell),
                       (int32_t)lroundf((point.z - origin.z) / cell)};
}

/* Fills the box's cells, or with a radius those within it of the box's middle. */
static void fill(const demo_builder *builder, vxp_vec3 low, vxp_vec3 high, float radius, float roughness,
                 demo_paint paint) {
    const vxp_ivec3 size = builder->desc.size;
    const vxp_ivec3 first = nearest_corner(builder, low);
    vxp_ivec3 end = nearest_corner(builder, high);
    end = (vxp_ivec3){SDL_max(end.x, first.x + 1), SDL_max(end.y, first.y + 1), SDL_max(end.z, first.z + 1)};
    const int32_t lump = SDL_max((int32_t)(0.3f / builder->desc.cell_size), 1);
    const bool is_flat = paint.pattern == DEMO_FLAT || paint.material == DEMO_EMPTY;
    const vxp_cell flat = painted(paint, 1.0f);
    for (int32_t z = SDL_max(first.z, 0); z < SDL_min(end.z, size.z); z++) {
        for (int32_t y = SDL_max(first.y, 0); y < SDL_min(end.y, size.y); y++) {
            vxp_cell *row = builder->cells + ((size_t)z * (size_t)size.y + (size_t)y) * (size_t)size.x;
            for (int32_t x = SDL_max(first.x, 0); x < SDL_min(end.x, size.x); x++) {
                if (radius == 0.0f ||
                    glm_vec3_norm((vec3){(float)(2 * x + 1 - first.x - end.x), (float)(2 * y + 1 - first.y - end.y),
                                         (float)(2 * z + 1 - first.z - end.z)}) *
                            0.5f * builder->desc.cell_size <
                        radius * (1.0f + roughness * noise_at(builder, x / lump, y / lump, z / lump))) {
                    row[x] =
                        is_flat ? flat : painted(paint, pattern_shade(builder, paint.pattern, (vxp_ivec3){x, y, z}));
                }
            }
        }
    }
}

void demo_build_box(const demo_builder *builder, vxp_vec3 low, vxp_vec3 high, demo_paint paint) {
    fill(builder, low, high, 0.0f, 0.0f, paint);
}

void demo_build_blob(const demo_builder *builder, vxp_vec3 center, float radius, float roughness, demo_paint paint) {
    const float reach = radius * (1.0f + roughness);
    fill(builder, (vxp_vec3){center.x - reach, center.y - reach, center.z - reach},
         (vxp_vec3){center.x + reach, center.y + reach, center.z + reach}, radius, roughness, paint);
}

void demo_build_drum(const demo_builder *builder, vxp_vec3 foot, float radius, float height, demo_paint paint) {
    const float cell = builder->desc.cell_size;
    const int rows = SDL_max((int)lroundf(radius / cell), 1);
    for (int row = -rows; row < rows; row++) {
        const float z = cell * (float)row, middle = z + 0.5f * cell;
        const float half = fmaxf(sqrtf(fmaxf(radius * radius - middle * middle, 0.0f)), cell);
        demo_build_box(builder, (vxp_vec3){foot.x - half, foot.y, foot.z + z},
                       (vxp_vec3){foot.x + half, foot.y + height, foot.z + z + cell}, paint);
    }
}

void demo_build_roof(const demo_builder *builder, vxp_vec3 low, vxp_vec3 high, bool narrows_x, bool narrows_z,
                     demo_paint paint) {
    const float cell = builder->desc.cell_size;
    const int layers = (int)((high.y - low.y) / cell);
    const float shell = fmaxf(0.6f, 3.0f * cell);
    /* On the grid, or rounding could skip a layer and leave the tip in the air. */
    const float ground = builder->desc.pose.position.y;
    low.y = ground + cell * floorf((low.y - ground) / cell + 0.45f);
    for (int layer = 0; layer < layers; layer++) {
        const float part = 0.5f * (float)layer / (float)layers;
        const float x = narrows_x ? part * (high.x - low.x) : 0.0f;
        const float z = narrows_z ? part * (high.z - low.z) : 0.0f;
        const float y = low.y + (float)layer * cell;
        demo_build_box(builder, (vxp_vec3){low.x + x, y, low.z + z}, (vxp_vec3){high.x - x, y + cell, high.z - z},
                       paint);
        if (layer > 0 && 2.0f * (x + shell) < high.x - low.x && 2.0f * (z + shell) < high.z - low.z) {
            demo_build_box(builder, (vxp_vec3){low.x + x + shell, y, low.z + z + shell},
                           (vxp_vec3){high.x - x - shell, y + cell, high.z - z - shell}, (demo_paint){0});
        }
    }
}

void demo_build_ground(const demo_builder *builder) {
    const vxp_vec3 low = builder->desc.pose.position;
    const float cell = builder->desc.cell_size;
    const float x = low.x + (float)builder->desc.size.x * cell;
    const float z = low.z + (float)builder->desc.size.z * cell;
    demo_build_box(builder, low, (vxp_vec3){x, 0.0f, z}, (demo_paint){0x7A553A, DEMO_STONE, DEMO_PATCHY});
    demo_build_box(builder, low, (vxp_vec3){x, low.y + 0.5f, z}, (demo_paint){0x55505A, DEMO_BEDROCK, DEMO_BRICKS});
    demo_build_box(builder, (vxp_vec3){low.x, -fmaxf(0.25f, cell), low.z}, (vxp_vec3){x, 0.0f, z},
                   (demo_paint){0x679B45, DEMO_STONE, DEMO_PATCHY});
}

void demo_build_lamp(const demo_builder *builder, demo_app *demo, vxp_vec3 foot) {
    demo_build_box(builder, (vxp_vec3){foot.x - 0.1f, foot.y, foot.z - 0.1f},
                   (vxp_vec3){foot.x + 0.1f, foot.y + 2.6f, foot.z + 0.1f},
                   (demo_paint){0x2C2F38, DEMO_STONE, DEMO_PLAIN});
    demo_build_box(builder, (vxp_vec3){foot.x - 0.22f, foot.y + 2.5f, foot.z - 0.22f},
                   (vxp_vec3){foot.x + 0.22f, foot.y + 3.0f, foot.z + 0.22f},
                   (demo_paint){0xFFD98A, DEMO_LAMP, DEMO_PLAIN});
    demo_add_lamp(demo, (vxp_vec3){foot.x, foot.y + 2.8f, foot.z}, 0xFFCF9A, 16.0f, 1.0f);
}

void demo_build_tree(const demo_builder *builder, vxp_vec3 foot, float height, uint32_t leaf_color) {
    const demo_paint leaves = {leaf_color, DEMO_STONE, DEMO_PATCHY};
    demo_build_box(builder, (vxp_vec3){foot.x - 0.2f, foot.y, foot.z - 0.2f},
                   (vxp_vec3){foot.x + 0.2f, foot.y + 0.7f * height, foot.z + 0.2f},
                   (demo_paint){0x60432C, DEMO_STONE, DEMO_PATCHY});
    demo_build_blob(builder, (vxp_vec3){foot.x, foot.y + 0.75f * height, foot.z}, 0.27f * height, 0.1f, leaves);
    for (int i = 0; i < 3; i++) {
        const float angle = 2.1f * (float)i + foot.x;
        const vxp_vec3 center = {foot.x + 0.17f * height * cosf(angle), foot.y + 0.58f * height,
                                 foot.z + 0.17f * height * sinf(angle)};
        demo_build_blob(builder, center, 0.2f * height, 0.1f, leaves);
    }
}

bool demo_builder_begin(demo_builder *builder, demo_app *demo, vxp_vec3 low, vxp_vec3 high, float cell_size) {
    *builder = (demo_builder){.desc = vxp_terrain_desc_default(), .seed = demo->seed};
    builder->desc.cell_size = cell_size;
    /* The ground's top must be a boundary between cells. */
    builder->desc.pose.position = (vxp_vec3){low.x, roundf(low.y / cell_size) * cell_size, low.z};
    const vxp_ivec3 size = builder->desc.size = nearest_corner(builder, high);
    builder->desc.min_piece_cells = 24; /* Less looks better as rubble. */
    const size_t count = (size_t)size.x * (size_t)size.y * (size_t)size.z;
    builder->cells = count <= VXP_MAX_TERRAIN_CELLS ? calloc(count, sizeof *builder->cells) : NULL;
    return builder->cells != NULL ||
           demo_fail(demo, "the terrain is too large: it may have 2^28 cells, and must fit in memory");
}

static void free_cells(demo_builder *builder) {
    free(builder->cells);
    builder->cells = NULL;
}

bool demo_builder_create(demo_builder *builder, demo_app *demo, vxp_terrain *terrain) {
    const vxp_region whole = {.size = builder->desc.size};
    const bool is_made = demo_check(demo, vxp_terrain_create(demo->world, &builder->desc, terrain)) &&
                         demo_check(demo, vxp_terrain_write(demo->world, *terrain, whole, builder->cells));
    free_cells(builder);
    return is_made;
}

bool demo_builder_paste(demo_builder *builder, demo_app *demo, vxp_vec3 offset) {
    vxp_terrain_info target;
    bool is_written = demo_check(demo, vxp_terrain_get_info(demo->world, demo->terrain, &target));
    if (is_written) {
        const vxp_vec3 corner = target.pose.position;
        const vxp_ivec3 back =
            nearest_corner(builder, (vxp_vec3){corner.x - offset.x, corner.y - offset.y, corner.z - offset.z});
        const vxp_region region = {{-back.x, -back.y, -back.z}, builder->desc.size};
        is_written = demo_check(demo, vxp_terrain_write(demo->world, demo->terrain, region, builder->cells));
    }
    free_cells(builder);
    return is_written;
}

bool demo_builder_finish(demo_builder *builder, demo_app *demo) {
    vxp_material_desc bedrock = vxp_material_desc_default();
    vxp_material_desc lamp = vxp_material_desc_default();
    bedrock.hardness = VXP_INDESTRUCTIBLE;
    lamp.glow = LAMP_GLOW;
    demo_check(demo, vxp_material_set(demo->world, DEMO_BEDROCK, &bedrock));
    demo_check(demo, vxp_material_set(demo->world, DEMO_LAMP, &lamp));
    return demo_builder_create(builder, demo, &demo->terrain);
}
