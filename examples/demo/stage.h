/* A frame as a host makes it: its own meshes, their depth handed to the library, the step, the library's drawing, and
 * then bloom and tone. */
#ifndef DEMO_STAGE_H
#define DEMO_STAGE_H

#include "demo/demo.h"
#include "demo/program.h"

enum { DEMO_BLOOM_LEVELS = 5 };

typedef struct demo_stage {
    GLuint prop_program, sky_program, shrink_program, grow_program, tone_program, vertex_array;
    demo_target sun, picture, toned, bloom[DEMO_BLOOM_LEVELS];
    demo_target output; /* Stands in for the window when there is none. */
} demo_stage;

bool demo_stage_create(demo_stage *stage);

/* Steps the world by `seconds` and draws it at `scale` times the output's size. Leaves the output bound. A frame
 * that is not drawn still gives debris the depth of the props. */
void demo_stage_frame(demo_stage *stage, demo_app *demo, double seconds, float scale, bool is_drawn);

#endif
