/* What acts on a pool, and what has changed in that since its last tick. */
#ifndef VXP_DEBRIS_SURROUNDINGS_H
#define VXP_DEBRIS_SURROUNDINGS_H

#include "atlas/atlas.h"

#include "debris/tick_shared.h"

struct vxp_pool_state;

/* A box in which sleepers must wake. */
typedef struct vxp_wake_box {
    vxp_bounds bounds;
    bool frees_depth_sleepers; /* Otherwise those on a depth surface stay on it, unless something runs into them. */
} vxp_wake_box;

/* A force or a depth view. */
typedef struct vxp_influence {
    uint64_t id, revision;
    vxp_bounds bounds;
} vxp_influence;

typedef struct vxp_influences {
    vxp_influence items[VXP_MAX(MAX_FORCES, MAX_VIEWS)];
    size_t count;
} vxp_influences;

/* The world as the pool's last tick saw it. */
typedef struct vxp_surroundings {
    uint64_t log_cursor; /* In the atlas's log of disturbances. */
    vxp_influences views, forces;
    vxp_vec3 gravity;
    uint32_t material_revision, rest_revision;
    uint64_t mask;
    vxp_wake_box *restored; /* Changes that a snapshot brought, for the next tick. */
    size_t restored_count, restored_capacity;
} vxp_surroundings;

typedef void (*vxp_wake_visitor)(void *user, vxp_wake_box change);

/* Fails if the pool's mask selects too many depth views or forces. The other two functions need it to have passed, and
 * the atlas to be in step. */
vxp_result vxp_surroundings_check(vxp_world *world, const struct vxp_pool_state *pool);

/* Fills in a tick's scene, views and forces, and names their textures. */
void vxp_surroundings_gather(const vxp_world *world, const struct vxp_pool_state *pool, TickParams *params,
                             vxp_dispatch *dispatch);

/* Visits all that has changed since `known`, which is the pool's surroundings or a copy, and brings that up to date. */
void vxp_surroundings_visit_changes(const vxp_world *world, const struct vxp_pool_state *pool, vxp_surroundings *known,
                                    vxp_wake_visitor visit, void *user);

#endif
