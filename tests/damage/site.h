/* Building in a yard, and watching what breaks. A terrain here has its corner at the origin. */
#ifndef TESTS_DAMAGE_SITE_H
#define TESTS_DAMAGE_SITE_H

#include "bodies/yard.h"

#define DENSITY 2000.0f

/* The materials: one whose strengths a test sets, one that nothing breaks, and the presets from FIRST_PRESET on. */
enum { TESTED = 1, ROCK = 2, FIRST_PRESET = 10, WOOD = FIRST_PRESET, BRICK, CONCRETE, STEEL, GLASS, SOIL };

typedef struct site_damage {
    int cracks, impacts;
    int first_tick; /* Counted from 1; 0 if nothing broke. */
    vxp_vec3 first_point;
    uint64_t removed_cells, piece_cells;
} site_damage;

void site_set_strengths(const yard *place, float tensile, float compressive, float shear);
void site_set_presets(const yard *place);

/* In 2D, sizes and boxes have one layer. */
vxp_terrain_desc site_desc(const yard *place, vxp_ivec3 size, vxp_loose_policy loose);
vxp_terrain site_create(const yard *place, vxp_ivec3 size, vxp_loose_policy loose);

/* Material 0 carves, which can cut pieces loose. */
void site_box(const yard *place, vxp_terrain terrain, vxp_region box, uint8_t material);

/* A hollow brick tower with floors and windows, on ground of soil. Its foot is SITE_GROUND cells up. */
enum { SITE_GROUND = 11 };
vxp_terrain site_tower(const yard *place, vxp_region *tower);

/* Adds the last step's damage to a total. */
void site_count(const yard *place, int tick, site_damage *total);
site_damage site_run(const yard *place, int ticks);

/* Steps until all stress is known and all bodies sleep, or fails the test after `max_ticks`. */
site_damage site_finish(const yard *place, int max_ticks);

bool site_has_work(const yard *place);
float site_stress(const yard *place, vxp_terrain terrain, vxp_vec3 point, float radius);
uint64_t site_hash(const yard *place);

#endif
