/* The demo's sprites: dust, fire, smoke and sparks. They share the pool `sprites`. */
#ifndef DEMO_EFFECTS_H
#define DEMO_EFFECTS_H

#include "demo/demo.h"

typedef enum demo_effect { DEMO_FLAME, DEMO_FIREBALL, DEMO_SMOKE, DEMO_SPARK } demo_effect;

/* After the level is built, because from then on every edit raises dust. `dust_size` is that of vxp_dust_desc. */
bool demo_effects_create(demo_app *demo, float dust_size);

/* Sprites that start within `radius` of `center`, and fly outwards at up to `speed`. A fraction of `count` is a chance.
 */
void demo_emit_effect(demo_app *demo, demo_effect effect, vxp_vec3 center, float radius, float speed, float count);

#endif
