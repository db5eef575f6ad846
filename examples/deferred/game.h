/* A wobbling ring bursts, again and again, over steps that debris knows only from the host's G-buffer. Beside
 * them a tower falls. */
#ifndef DEFERRED_GAME_H
#define DEFERRED_GAME_H

#include "tower.h"

typedef struct game {
    vxp_world *world;
    vxp_pool pool;
    vxp_depth_view view;
    vxp_deformer ring;
    vxp_voxels voxels;
    tower tower;
    double time, ring_age; /* Seconds. The age is negative while the ring is away. */
} game;

/* On failure vxp_world_error() says why. The world owns all that the game makes. */
vxp_result game_create(game *g, vxp_world *world, int width, int height);
vxp_result game_update(game *g, double seconds);

/* In this order, between renderer_begin() and renderer_finish(). */
vxp_result game_draw_props(const game *g, const renderer *r);
vxp_result game_draw_destruction(const game *g, renderer *r);

#endif
