/* The explosion that the 3D scenes share: a crater, its rubble, a fireball and sparks. */
#ifndef DEMO_BLAST_H
#define DEMO_BLAST_H

#include "demo/demo.h"

typedef struct demo_blaster {
    vxp_pool rubble;
    float throw_speed; /* Of the rubble, at most. */
} demo_blaster;

/* After the terrain is made. Rubble that `heaps` has contacts, which are slow on a software renderer. */
bool demo_blaster_create(demo_blaster *blaster, demo_app *demo, uint32_t rubble_capacity, bool heaps);

/* Sends the cells that cracks and impacts take from a terrain and its pieces to the rubble. */
bool demo_blaster_take_damage(const demo_blaster *blaster, demo_app *demo, vxp_terrain terrain, float life);

/* `life` is the rubble's, in seconds. The scene must have called demo_effects_create(). */
void demo_blast(const demo_blaster *blaster, demo_app *demo, vxp_vec3 center, float radius, float life);

#endif
