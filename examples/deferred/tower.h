/* A tower of voxels that is blown up again and again. The library writes it, its pieces and its rubble into the host's
 * G-buffer. */
#ifndef DEFERRED_TOWER_H
#define DEFERRED_TOWER_H

#include "renderer.h"

#define TRY(call)                                                                                                      \
    do {                                                                                                               \
        const vxp_result result = (call);                                                                              \
        if (result != VXP_OK) {                                                                                        \
            return result;                                                                                             \
        }                                                                                                              \
    } while (0)

typedef struct tower {
    vxp_world *world;
    vxp_renderer gbuffer_writer;
    vxp_pool rubble;
    vxp_terrain base, top;  /* The top is null until the blast has cut it off. */
    double age, frame_time; /* Seconds. */
} tower;

/* `floor` is the host's box on which the tower stands. */
vxp_result tower_create(tower *t, vxp_world *world, const box *floor, int width, int height);

/* Before the world's step. */
vxp_result tower_update(tower *t, double seconds);

/* Also hands the renderer the explosion's flash, and the object to outline. */
vxp_result tower_draw(const tower *t, renderer *r);

#endif
