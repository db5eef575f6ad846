/* A mover's step against the whole world, for the module that then lets it push bodies. */
#ifndef VXP_SCENE_MOVER_H
#define VXP_SCENE_MOVER_H

#include "scene/terrains.h"

#include <voxphys/mover.h>

/* Where a mover walked into a body, and where it stands on one. In world space; a terrain may be NULL. */
typedef struct vxp_mover_push {
    const vxp_terrain_state *pushed, *ground;
    vxp_vec3 point, ground_point;
    vxp_vec3 velocity; /* The part of the mover's that went into the body. */
} vxp_mover_push;

/* It has the form that VXP_RUN_QUERY takes. */
vxp_result vxp_mover_step_in_scene(vxp_world *speaker, const vxp_world *world, const vxp_mover_desc *desc,
                                   float seconds, uint64_t mask, vxp_mover *mover, vxp_mover_push *push);

#endif
