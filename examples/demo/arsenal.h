/* The player's tools in `city`. Their state is plain values, so that a quick save can copy it. */
#ifndef DEMO_ARSENAL_H
#define DEMO_ARSENAL_H

#include "demo/blast.h"

typedef enum demo_tool { DEMO_HAMMER, DEMO_ROCKET, DEMO_CHARGE, DEMO_TOOL_COUNT } demo_tool;

enum { DEMO_MAX_ROCKETS = 8, DEMO_MAX_CHARGES = 32, DEMO_MAX_FIRES = 8 };

/* Each is unused while its `seconds_left` is 0. */
typedef struct demo_rocket {
    demo_ray path;
    float seconds_left;
} demo_rocket;

typedef struct demo_fire {
    vxp_vec3 position;
    float seconds_left;
} demo_fire;

typedef struct demo_charge {
    vxp_vec3 position;
    float seconds_left; /* INFINITY until it is set off. */
} demo_charge;

typedef struct demo_arsenal {
    demo_blaster blaster;
    demo_tool tool;
    float since_use; /* Seconds. */
    demo_rocket rockets[DEMO_MAX_ROCKETS];
    demo_charge charges[DEMO_MAX_CHARGES];
    demo_fire fires[DEMO_MAX_FIRES];
    int fires_lit;
} demo_arsenal;

/* After the level is built. */
bool demo_arsenal_create(demo_arsenal *arsenal, demo_app *demo);

void demo_arsenal_use(demo_arsenal *arsenal, demo_app *demo, demo_ray aim);
void demo_arsenal_place_charge(demo_arsenal *arsenal, demo_app *demo, vxp_vec3 position);

/* The charges go off one after another. */
void demo_arsenal_detonate(demo_arsenal *arsenal);

void demo_arsenal_update(demo_arsenal *arsenal, demo_app *demo, float seconds);

/* Adds the lights of rockets and fires to the frame. */
void demo_arsenal_shine(const demo_arsenal *arsenal, demo_app *demo);

#endif
