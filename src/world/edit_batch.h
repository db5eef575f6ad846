/* Edits of any number of terrains as one change, with their pieces, their debris and an explosion's push. */
#ifndef VXP_WORLD_EDIT_BATCH_H
#define VXP_WORLD_EDIT_BATCH_H

#include "terrain/edit/plan.h"

typedef struct vxp_edit_job {
    vxp_terrain_state *terrain; /* No two jobs have the same one. */
    uint64_t order;             /* Of its instance, for sorting. */
    vxp_edit edit;
    vxp_plan plan; /* Starts zeroed. */
    size_t thrown;
} vxp_edit_job;

typedef struct vxp_push {
    vxp_vec3 center;
    float radius, speed; /* A radius of 0 pushes nothing. */
    uint64_t body_mask;
} vxp_push;

typedef struct vxp_edit_batch {
    vxp_world *world;
    vxp_edit_job *jobs;
    size_t count;
    vxp_push push;
    const vxp_launch_desc *debris; /* May be NULL. */
    uint32_t *removed_by_material; /* As in a plan. */
} vxp_edit_batch;

/* All or nothing. On success, each job's plan keeps its counts and its region, for vxp_plan_report(). */
vxp_result vxp_run_edits(const vxp_edit_batch *batch);

#endif
