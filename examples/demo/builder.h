/* Builds 3D terrain out of boxes, roofs and blobs, in world units, with a little grain in every colour. */
#ifndef DEMO_BUILDER_H
#define DEMO_BUILDER_H

#include "demo/demo.h"

enum { DEMO_EMPTY = 0, DEMO_STONE = 1, DEMO_BEDROCK = 2, DEMO_LAMP = 3 };

/* All but DEMO_FLAT have grain. */
typedef enum demo_pattern { DEMO_PLAIN, DEMO_BRICKS, DEMO_PAVING, DEMO_PATCHY, DEMO_BOARDS, DEMO_FLAT } demo_pattern;

typedef struct demo_paint {
    uint32_t color; /* 0xRRGGBB */
    uint8_t material;
    demo_pattern pattern;
} demo_paint;

typedef struct demo_builder {
    vxp_terrain_desc desc;
    vxp_cell *cells;
    uint32_t seed;
} demo_builder;

/* The terrain spans `low` to `high`. Change `desc` before finishing if need be. */
bool demo_builder_begin(demo_builder *builder, demo_app *demo, vxp_vec3 low, vxp_vec3 high, float cell_size);

/* Sets the materials above, creates the demo's terrain, and frees the cells. */
bool demo_builder_finish(demo_builder *builder, demo_app *demo);

/* Other ways to finish, which set no materials: as a new terrain, or as a part of the demo's terrain, moved by
 * `offset`. */
bool demo_builder_create(demo_builder *builder, demo_app *demo, vxp_terrain *terrain);
bool demo_builder_paste(demo_builder *builder, demo_app *demo, vxp_vec3 offset);

/* At least one cell thick each way. */
void demo_build_box(const demo_builder *builder, vxp_vec3 low, vxp_vec3 high, demo_paint paint);

/* A ball whose surface strays by up to `roughness` of its radius. */
void demo_build_blob(const demo_builder *builder, vxp_vec3 center, float radius, float roughness, demo_paint paint);

/* An upright cylinder. */
void demo_build_drum(const demo_builder *builder, vxp_vec3 foot, float radius, float height, demo_paint paint);

/* Layers that narrow from the box's floor to its top: along x, z, or both for a pyramid. Hollow inside. */
void demo_build_roof(const demo_builder *builder, vxp_vec3 low, vxp_vec3 high, bool narrows_x, bool narrows_z,
                     demo_paint paint);

/* Grass over soil over bedrock, with its top at y = 0. */
void demo_build_ground(const demo_builder *builder);

/* A post with a bulb, and its light. */
void demo_build_lamp(const demo_builder *builder, demo_app *demo, vxp_vec3 foot);

void demo_build_tree(const demo_builder *builder, vxp_vec3 foot, float height, uint32_t leaf_color);

#endif
