/* Keys, the mouse, dropped files and resizing. */
#ifndef DEMO_INPUT_H
#define DEMO_INPUT_H

#include "demo/demo.h"

/* Handles waiting events. Returns false when the user has quit. `notice` gets the message of a file that would not
 * load. */
bool demo_read_events(demo_app *demo, char *notice, size_t notice_size);

/* Flies or walks the camera by the keys that are held. */
void demo_steer_camera(demo_app *demo, float seconds);

#endif
