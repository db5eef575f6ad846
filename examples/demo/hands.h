/* The tool that the player sees in front of the eye. Each is a small terrain, so the library lights it. */
#ifndef DEMO_HANDS_H
#define DEMO_HANDS_H

#include "demo/arsenal.h"

typedef struct demo_hands {
    vxp_terrain models[DEMO_TOOL_COUNT];
} demo_hands;

bool demo_hands_create(demo_hands *hands, demo_app *demo);

/* Once a frame, after the camera has moved. */
void demo_hands_pose(const demo_hands *hands, demo_app *demo, const demo_arsenal *arsenal);

#endif
