/* A pool and a depth view, with a floor whose top is at y = 0. */
#ifndef TESTS_DEPTH_STAGE_H
#define TESTS_DEPTH_STAGE_H

#include "support/view.h"

#define CUBE 0.2f
#define FLOOR_BOX                                                                                                      \
    { {0.0f, -0.5f, 0.0f}, {5.0f, 0.5f, 5.0f}, 0.0f }

typedef struct stage {
    vxp_world *world;
    vxp_pool pool;
    vxp_depth_view depth_view;
    test_view view;
    GLuint texture;
} stage;

/* The camera looks down at the origin from (0, 6, 9). */
void stage_create(stage *scene, vxp_world *world, float restitution);
void stage_aim(stage *scene, test_convention convention);

/* Draws the boxes, and describes their capture. */
vxp_capture_desc stage_draw(stage *scene, const test_box *boxes, size_t count);
void stage_capture(stage *scene, const test_box *boxes, size_t count);

/* The pool's only particle, that many ticks after it is thrown. */
vxp_particle stage_throw(const stage *scene, vxp_vec3 position, vxp_vec3 velocity, int ticks);

#endif
