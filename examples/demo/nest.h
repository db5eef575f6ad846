/* The terrain of the scene `caves`: a generated ant nest, or the user's image. It starts at the origin. */
#ifndef DEMO_NEST_H
#define DEMO_NEST_H

#include "demo/demo.h"

enum { DEMO_SOIL = 1, DEMO_ROCK = 2, DEMO_CRYSTAL = 3 };

typedef struct demo_nest {
    float width, height;
    vxp_vec3 start; /* Near which the player begins. */
} demo_nest;

bool demo_create_nest(demo_nest *nest, demo_app *demo);
bool demo_load_nest(demo_nest *nest, demo_app *demo, const char *path);

#endif
