/* A framebuffer to draw into and read back. */
#ifndef TESTS_RENDER_PICTURE_H
#define TESTS_RENDER_PICTURE_H

#include "support/view.h"

typedef struct picture {
    vxp_world *world;
    vxp_renderer renderer;
    vxp_draw_desc desc; /* Starts with even white light and no shadows, so that colours come out as they went in. */
    test_view view;
    GLuint framebuffer, color_texture, depth_texture;
    uint8_t colors[TEST_HEIGHT][TEST_WIDTH][4];
    float depths[TEST_HEIGHT][TEST_WIDTH];
} picture;

/* Release it with free(). */
picture *picture_create(vxp_world *world);
picture *picture_create_shaded(vxp_world *world, vxp_lighting lighting);

/* Clears to black, over the depth of the host's boxes, draws, and reads back. */
void picture_draw(picture *image, const test_box *host_boxes, size_t count);

/* The pixel that shows a point, under the standard convention. */
const uint8_t *picture_at(picture *image, vxp_vec3 point);

/* The terrain that the CPU's ray through a pixel hits, under the standard convention. */
vxp_hit picture_cast(picture *image, int x, int y);

/* Whether the CPU finds terrain on the way from just above a hit. */
bool picture_is_blocked(const picture *image, const vxp_hit *from, vxp_vec3 way);

/* Bumpy ground around y = 0, from -4 to 4 in x and z, with posts on it and three tilted blocks above it. The blocks
 * have been moved by the last step. */
void picture_add_rough_scene(picture *image);

/* What test_fill()'s red of 200 becomes under that much light. */
double picture_lit_red(double light);

#endif
