/* The player of the scene `caves`: the library's mover, and a few props that show it. */
#ifndef DEMO_MINER_H
#define DEMO_MINER_H

#include "demo/nest.h"

typedef struct demo_miner {
    vxp_mover mover;
    vxp_collider body; /* Ploughs through crumbs. */
    float aim;         /* Radians, anticlockwise from +X. */
    float stride;
    int body_prop, arm_prop, boot_props[2];
} demo_miner;

/* Stands it at the open place nearest the nest's start. */
bool demo_miner_create(demo_miner *miner, demo_app *demo, const demo_nest *nest);

/* `walk` is -1 to 1. */
void demo_miner_step(demo_miner *miner, demo_app *demo, float walk, bool jumps, float seconds);

/* That far from its shoulder along its aim. */
vxp_vec3 demo_miner_reach(const demo_miner *miner, float distance);
void demo_miner_aim_at(demo_miner *miner, vxp_vec3 point);

#endif
