/* Walking through a 3D scene, and finding room to stand in it. */
#ifndef DEMO_WALKER_H
#define DEMO_WALKER_H

#include "demo/demo.h"

/* Keeps later searches away from one of the demo's own meshes, which queries do not see. */
void demo_reserve_place(demo_app *demo, vxp_vec3 center, float radius);

/* Moves `*foot` to the nearest ground that is under the open sky and has `radius` of room. False if there is none. */
bool demo_find_free_place(demo_app *demo, float radius, vxp_vec3 *foot);

void demo_start_walking(demo_app *demo, vxp_vec3 foot);
void demo_toggle_walking(demo_app *demo);

/* `heading` has a length of 1 for the full speed. */
void demo_walk(demo_app *demo, vxp_vec3 heading, bool jumps, float seconds);

#endif
