/* Cell coordinates and regions by value. */
#ifndef VXP_TERRAIN_REGION_H
#define VXP_TERRAIN_REGION_H

#include "base/maths.h"

static inline vxp_ivec3 vxp_ivec3_add(vxp_ivec3 a, vxp_ivec3 b) {
    return (vxp_ivec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vxp_ivec3 vxp_ivec3_sub(vxp_ivec3 a, vxp_ivec3 b) {
    return (vxp_ivec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vxp_ivec3 vxp_ivec3_min(vxp_ivec3 a, vxp_ivec3 b) {
    return (vxp_ivec3){VXP_MIN(a.x, b.x), VXP_MIN(a.y, b.y), VXP_MIN(a.z, b.z)};
}

static inline vxp_ivec3 vxp_ivec3_max(vxp_ivec3 a, vxp_ivec3 b) {
    return (vxp_ivec3){VXP_MAX(a.x, b.x), VXP_MAX(a.y, b.y), VXP_MAX(a.z, b.z)};
}

static inline bool vxp_ivec3_equal(vxp_ivec3 a, vxp_ivec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline bool vxp_grid_holds(vxp_ivec3 size, vxp_ivec3 cell) {
    return (uint32_t)cell.x < (uint32_t)size.x && (uint32_t)cell.y < (uint32_t)size.y &&
           (uint32_t)cell.z < (uint32_t)size.z;
}

static inline uint64_t vxp_grid_cells(vxp_ivec3 size) {
    return (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
}

/* A cell's place in a dense grid, x fastest. */
static inline size_t vxp_grid_place(vxp_ivec3 size, vxp_ivec3 cell) {
    return ((size_t)cell.z * (size_t)size.y + (size_t)cell.y) * (size_t)size.x + (size_t)cell.x;
}

/* The cell at such a place. */
static inline vxp_ivec3 vxp_grid_cell(vxp_ivec3 size, size_t place) {
    const size_t row = place / (size_t)size.x;
    return (vxp_ivec3){(int32_t)(place % (size_t)size.x), (int32_t)(row % (size_t)size.y),
                       (int32_t)(row / (size_t)size.y)};
}

static inline vxp_ivec3 vxp_region_end(vxp_region region) {
    return vxp_ivec3_add(region.min, region.size);
}

static inline bool vxp_region_is_empty(vxp_region region) {
    return region.size.x <= 0 || region.size.y <= 0 || region.size.z <= 0;
}

static inline vxp_region vxp_region_between(vxp_ivec3 min, vxp_ivec3 end) {
    return (vxp_region){min, vxp_ivec3_sub(end, min)};
}

static inline vxp_region vxp_region_clip(vxp_region a, vxp_region b) {
    return vxp_region_between(vxp_ivec3_max(a.min, b.min), vxp_ivec3_min(vxp_region_end(a), vxp_region_end(b)));
}

static inline bool vxp_region_holds(vxp_region outer, vxp_region inner) {
    return vxp_ivec3_equal(vxp_region_clip(outer, inner).size, inner.size);
}

static inline vxp_region vxp_region_grow(vxp_region region, int32_t margin) {
    const vxp_ivec3 all_round = {margin, margin, margin};
    return vxp_region_between(vxp_ivec3_sub(region.min, all_round), vxp_ivec3_add(vxp_region_end(region), all_round));
}

/* `a` may be empty. */
static inline vxp_region vxp_region_join(vxp_region a, vxp_region b) {
    return vxp_region_is_empty(a)
               ? b
               : vxp_region_between(vxp_ivec3_min(a.min, b.min), vxp_ivec3_max(vxp_region_end(a), vxp_region_end(b)));
}

/* Moves `cell`, which starts at region.min, on through a region that is not empty. False once it is past the last. */
static inline bool vxp_region_step(vxp_region region, vxp_ivec3 *cell) {
    if (++cell->x < region.min.x + region.size.x) {
        return true;
    }
    cell->x = region.min.x;
    if (++cell->y < region.min.y + region.size.y) {
        return true;
    }
    cell->y = region.min.y;
    return ++cell->z < region.min.z + region.size.z;
}

#endif
