/* Edits of any number of terrains as one change, with their pieces, their debris and an explosion's push. */
#ifndef VXP_WORLD_EDIT_BATCH_H
#define VXP_WORLD_EDIT_BATCH_H

#include "bodies/bodies.h"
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

/* A push of a body, before the edits. It gives back the motion that an impact took from things which then broke. */
typedef struct vxp_strike {
    const vxp_terrain_state *body;
    vxp_velocities motion;
} vxp_strike;

enum { VXP_MAX_STRIKES = 2 };

typedef struct vxp_edit_batch {
    vxp_world *world;
    vxp_edit_job *jobs;
    size_t count, capacity;
    vxp_push push;
    vxp_strike strikes[VXP_MAX_STRIKES];
    size_t strike_count;
    const vxp_launch_desc *debris; /* May be NULL. */
    uint32_t *removed_by_material; /* As in a plan. */
} vxp_edit_batch;

/* All or nothing. On success, each job's plan keeps its counts and its region, for vxp_plan_report(). */
vxp_result vxp_run_edits(const vxp_edit_batch *batch);

/* For a batch that owns its jobs. Whatever the result of a decoding, release the batch. */
vxp_result vxp_batch_add_job(vxp_edit_batch *batch, vxp_terrain_state *terrain, const vxp_edit *edit);
vxp_result vxp_batch_decode(vxp_edit_batch *batch, const void *bytes, size_t size);
void vxp_batch_release(const vxp_edit_batch *batch);

vxp_result vxp_batch_serialize(const vxp_edit_batch *batch, void *bytes, size_t capacity, size_t *size);

/* fragments.c: after an explosion's fracture, sends the chunks that it made on their way. */
void vxp_throw_fragments(vxp_world *world, const vxp_edit_job *job);

#endif
