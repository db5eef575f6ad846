/* Single sprites in front of an orthographic camera, with linear output and even white light. */
#ifndef TESTS_RENDER_SPRITE_STAGE_H
#define TESTS_RENDER_SPRITE_STAGE_H

#include "render/picture.h"

#define PIXELS_A_UNIT 20.0
/* The centre of a pixel in the middle of the picture. */
#define MIDDLE 0.025f

typedef struct stage {
    picture *image;
    vxp_world *world;
    vxp_style_desc style;
    vxp_emit_desc emit;
    vxp_launch_desc launch;
} stage;

/* The descs start as those of a translucent sprite of radius 1 at the middle. Release `image` with free(). */
stage make_stage(vxp_world *world, vxp_lighting lighting);

/* Sets the launch's style, and emits one particle. */
void add_sprite(const stage *on);

/* A channel, from 0 to 1, at that many units from the middle. */
double seen(const stage *on, float x, float y, int channel);
double red_after_drawing(const stage *on, float x, float y);

/* The coverage of a smooth sprite at that share of its radius. */
double spot(double apart);

#endif
