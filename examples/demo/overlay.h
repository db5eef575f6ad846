/* The text over the picture: keys, counts and GPU time. */
#ifndef DEMO_OVERLAY_H
#define DEMO_OVERLAY_H

#include "demo/demo.h"

typedef struct demo_overlay {
    GLuint program, vertex_array, vertices, indices;
} demo_overlay;

bool demo_overlay_create(demo_overlay *overlay);

/* `notice` is a message for the user, or "". */
void demo_overlay_draw(const demo_overlay *overlay, demo_app *demo, double frames_a_second, const char *notice);

#endif
