#include "atlas/disturbances.h"

#include "base/memory.h"
#include "scene/scene.h"

vxp_result vxp_disturbances_reserve(vxp_world *world, vxp_disturbance_log *log, uint64_t entries) {
    if (entries <= log->capacity) {
        return VXP_OK;
    }
    uint64_t capacity = 1;
    while (capacity < entries) {
        capacity *= 2;
    }
    vxp_disturbance *ring = vxp_allocate(world, (size_t)capacity, sizeof *ring);
    if (ring == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (uint64_t number = log->first; number < log->end; number++) {
        ring[number & (capacity - 1)] = log->ring[number & (log->capacity - 1)];
    }
    vxp_release(world, log->ring);
    log->ring = ring;
    log->capacity = capacity;
    return VXP_OK;
}

void vxp_disturbances_release(vxp_world *world, vxp_disturbance_log *log) {
    vxp_release(world, log->ring);
}

void vxp_disturbances_add(vxp_disturbance_log *log, vxp_bounds bounds, uint64_t layers) {
    log->ring[log->end++ & (log->capacity - 1)] = (vxp_disturbance){bounds, layers};
    log->first += log->end - log->first > log->capacity;
}

bool vxp_disturbances_next(const vxp_disturbance_log *log, uint64_t *cursor, vxp_disturbance *entry) {
    if (*cursor == log->end) {
        return false;
    }
    if (*cursor < log->first) {
        *entry = (vxp_disturbance){{vxp_splat(-VXP_SCENE_EDGE), vxp_splat(VXP_SCENE_EDGE)}, VXP_ALL_LAYERS};
        *cursor = log->end;
    } else {
        *entry = log->ring[(*cursor)++ & (log->capacity - 1)];
    }
    return true;
}
