/* A world for tests of bodies. Cells measure 0.1 m. In 2D, sizes have one layer and depths do not count. */
#ifndef TESTS_BODIES_YARD_H
#define TESTS_BODIES_YARD_H

#include "support/grids.h"

#define CELL 0.1f
#define TICK (1.0 / 60.0)
#define GRAVITY 9.81f
#define DEGREE 0.01745329f

typedef struct yard {
    vxp_world *world;
    bool is_2d;
} yard;

/* Declares a test that runs in 2D and in 3D, with a fresh world from the default desc. Its body may replace that. */
#define YARD_TEST(name)                                                                                                \
    static void play_##name(yard *place);                                                                              \
    static void name(void **state) {                                                                                   \
        (void)state;                                                                                                   \
        yard_play(play_##name);                                                                                        \
    }                                                                                                                  \
    static void play_##name(yard *place)

void yard_play(void (*play)(yard *place));

/* Replaces the world with an empty one. NULL is the default desc. */
void yard_reset(yard *place, const vxp_world_desc *desc);
void yard_step(const yard *place, int ticks);

/* The desc of a grid whose middle is at `center`. */
vxp_terrain_desc yard_desc(const yard *place, vxp_ivec3 size, vxp_vec3 center, vxp_quat rotation, bool is_dynamic);
vxp_terrain yard_block(const yard *place, vxp_ivec3 size, vxp_vec3 center);
vxp_terrain yard_crate(const yard *place, vxp_ivec3 size, vxp_vec3 center, uint8_t material);

/* 12 m wide, with its top at 0. */
vxp_terrain yard_floor(const yard *place);

vxp_body_info yard_body(const yard *place, vxp_terrain body);
vxp_body_stats yard_stats(const yard *place);

/* The angle between the body's own y and the world's. */
float yard_tilt(const yard *place, vxp_terrain body);

/* Steps until all bodies sleep, and returns the ticks that took, or fails the test after `max_ticks`. */
int yard_settle(const yard *place, int max_ticks);

void yard_set_material(const yard *place, uint32_t material, float density, float friction, float restitution);
void yard_carve(const yard *place, vxp_terrain terrain, vxp_vec3 center, vxp_vec3 half_extents);

/* The depth, in cells, of the deepest overlap of a cell of `a` with one of `b`, by separating axes. */
float yard_overlap(const yard *place, vxp_terrain a, vxp_terrain b);

static const vxp_quat no_turn = {0.0f, 0.0f, 0.0f, 1.0f};
static const vxp_vec3 zero = {0.0f, 0.0f, 0.0f}, y_axis = {0.0f, 1.0f, 0.0f}, z_axis = {0.0f, 0.0f, 1.0f};

#endif
