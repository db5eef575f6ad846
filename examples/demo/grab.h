/* Picking up a piece with the pointer, carrying it and throwing it. */
#ifndef DEMO_GRAB_H
#define DEMO_GRAB_H

#include "demo/demo.h"

/* Picks up the body under the pointer, or lets go of the one that is held. */
void demo_toggle_grab(demo_app *demo);

/* Once a frame, before the world steps. */
void demo_carry(demo_app *demo);

void demo_throw(demo_app *demo);

#endif
