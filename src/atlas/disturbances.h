/* A ring of the latest boxes in which the world has changed. Each reader keeps its own cursor. */
#ifndef VXP_ATLAS_DISTURBANCES_H
#define VXP_ATLAS_DISTURBANCES_H

#include "base/maths.h"
#include "base/world_state.h"

typedef struct vxp_disturbance {
    vxp_bounds bounds; /* In world space. */
    uint64_t layers;
} vxp_disturbance;

typedef struct vxp_disturbance_log {
    vxp_disturbance *ring;
    uint64_t capacity;   /* A power of two, or 0. */
    uint64_t first, end; /* The numbers of the oldest entry that is kept, and of the next one. */
} vxp_disturbance_log;

/* Grows the ring, keeping its entries. */
vxp_result vxp_disturbances_reserve(vxp_world *world, vxp_disturbance_log *log, uint64_t entries);
void vxp_disturbances_release(vxp_world *world, vxp_disturbance_log *log);
void vxp_disturbances_add(vxp_disturbance_log *log, vxp_bounds bounds, uint64_t layers);

/* Takes the entry at `*cursor`, which starts at the log's `end`; false if there is none. A reader that has fallen
 * behind the ring gets one entry that covers all space and all layers. */
bool vxp_disturbances_next(const vxp_disturbance_log *log, uint64_t *cursor, vxp_disturbance *entry);

#endif
