/* The terrain of the scene `pixels`: a generated town round a square at the origin, or the user's .vox. */
#ifndef DEMO_TOWN_H
#define DEMO_TOWN_H

#include "demo/demo.h"

bool demo_create_town(demo_app *demo);
bool demo_load_town(demo_app *demo, const char *path);

#endif
