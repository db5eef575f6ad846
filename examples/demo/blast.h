/* The explosion that the 3D scenes share: a crater, its rubble, and sparks. */
#ifndef DEMO_BLAST_H
#define DEMO_BLAST_H

#include "demo/demo.h"

/* The styles of the glowing pool. */
enum { DEMO_STYLE_SPARK = 0, DEMO_STYLE_EMBER = 1 };

typedef struct demo_blaster {
    vxp_pool rubble; /* With contacts, so that it heaps. */
    vxp_pool glowing;
    float cell_size;
} demo_blaster;

/* After the terrain is made. */
bool demo_blaster_create(demo_blaster *blaster, demo_app *demo, uint32_t rubble_capacity, uint32_t glowing_capacity);

/* Sends the cells that cracks and impacts take from a terrain and its pieces to the rubble. */
bool demo_blaster_take_damage(const demo_blaster *blaster, demo_app *demo, vxp_terrain terrain, float life);

/* `life` is the rubble's, in seconds. */
void demo_blast(const demo_blaster *blaster, demo_app *demo, vxp_vec3 center, float radius, float life);

#endif
