/* The terrain of the scene `pixels`: a generated town round a square at the origin, or the user's .vox. */
#ifndef DEMO_TOWN_H
#define DEMO_TOWN_H

#include "demo/demo.h"

/* The middle of a lot of the generated town. `column` and `row` are -3 to 3. */
vxp_vec3 demo_town_lot(int column, int row);

bool demo_create_town(demo_app *demo);
bool demo_load_town(demo_app *demo, const char *path);

#endif
