/* What collision needs of a terrain's cells, worked out in tiles of 8 cells a side when a body first comes near.
 *
 * A tile has two things. Its probes stand for the convex corners and edges of its cells. Its sites describe the lattice
 * points at the cells' low corners, and are what another terrain's probes are tested against. A tile depends only on
 * the cells, so dropping one changes no result. */
#ifndef VXP_BODIES_SHAPE_H
#define VXP_BODIES_SHAPE_H

#include "scene/terrains.h"

#define VXP_TILE_SHIFT 3
#define VXP_TILE_SIDE (1 << VXP_TILE_SHIFT)

/* In cells: how far a site knows its distance from solid cells. */
#define VXP_SITE_REACH 4

/* A site's low byte has a bit for each of the 8 cells around it, x fastest. Its high byte is its distance from the
 * nearest solid cell, rounded down, in this many parts of a cell. */
#define VXP_SITE_STEPS 32

/* Places in a tile are in tenths of a cell. A probe lies at the low or the high side of its cell along each axis, set
 * in by the rounding; or in the middle along the axis of its edge. */
enum { VXP_TENTHS = 10, VXP_PROBE_LOW = 2, VXP_PROBE_MIDDLE = 5, VXP_PROBE_HIGH = 8 };

/* What a probe has in place of a radius. */
enum { VXP_PROBE_IS_USED = 1, VXP_PROBE_GOES_ON_BELOW = 2, VXP_PROBE_GOES_ON_ABOVE = 4 };

typedef enum vxp_probe_kind { VXP_CORNER_PROBES, VXP_EDGE_PROBES, VXP_PROBE_KINDS } vxp_probe_kind;

/* Four probes, or the spheres around four batches of eight. The rows are x, y, z and the radius, which is 0 if unused.
 */
typedef struct vxp_quad {
    uint8_t rows[4][4];
} vxp_quad;

typedef struct vxp_tile {
    /* For each kind: a sphere for each batch, and two quads of probes for each. A 2D grid has no edges. */
    const vxp_quad *spheres[VXP_PROBE_KINDS], *probes[VXP_PROBE_KINDS];
    uint32_t batch_counts[VXP_PROBE_KINDS];
    uint16_t sites[]; /* x fastest. One layer in 2D. */
} vxp_tile;

/* The tiles of a terrain, in pages of up to 16 a side. */
typedef struct vxp_shape {
    vxp_ivec3 tile_grid;
    /* The sum of a lattice point's three entries holds its page, its tile in that, and its site in that. */
    const uint64_t *addresses[3];
    vxp_tile ***pages; /* A page or a tile is NULL until it is built. */
    uint32_t page_count, tiles_per_page;
    uint32_t built_count;
    bool is_complete;
    /* In cells: a ball around the solid ones. Its radius is infinite unless the shape is 3D and complete. */
    vxp_vec3 center;
    float radius;
} vxp_shape;

enum { VXP_ADDRESS_TILE_SHIFT = 16, VXP_ADDRESS_PAGE_SHIFT = 32 };

/* The tiles of places that have no surface nearby, which all shapes share. */
typedef struct vxp_plain_tiles {
    vxp_tile *empty, *solid;
} vxp_plain_tiles;

/* Builds a tile, or points to a plain one. */
vxp_result vxp_tile_build(vxp_world *world, const vxp_terrain_state *terrain, vxp_ivec3 at, vxp_tile **tile);
vxp_result vxp_plain_tiles_create(vxp_world *world, vxp_plain_tiles *tiles);

/* Makes sure that a terrain's instance has a shape with these tiles. With no `builder` it changes nothing, and returns
 * VXP_PENDING if one is missing. */
vxp_result vxp_shape_require(vxp_world *builder, vxp_instance *instance, vxp_region tiles);

/* Drops the tiles that depend on these cells, or the whole shape. */
void vxp_shape_forget(vxp_world *world, vxp_shape *shape, vxp_region cells);
void vxp_shape_destroy(vxp_world *world, vxp_instance *instance);

static inline uint64_t vxp_shape_address(const vxp_shape *shape, int32_t x, int32_t y, int32_t z) {
    return shape->addresses[0][x] + shape->addresses[1][y] + shape->addresses[2][z];
}

static inline uint64_t vxp_tile_address(const vxp_shape *shape, vxp_ivec3 tile) {
    return vxp_shape_address(shape, tile.x * VXP_TILE_SIDE, tile.y * VXP_TILE_SIDE, tile.z * VXP_TILE_SIDE);
}

/* The tile has been built. */
static inline const vxp_tile *vxp_shape_tile(const vxp_shape *shape, uint64_t address) {
    return shape->pages[address >> VXP_ADDRESS_PAGE_SHIFT][(uint16_t)(address >> VXP_ADDRESS_TILE_SHIFT)];
}

static inline uint32_t vxp_shape_site(const vxp_shape *shape, int32_t x, int32_t y, int32_t z) {
    const uint64_t address = vxp_shape_address(shape, x, y, z);
    return vxp_shape_tile(shape, address)->sites[(uint16_t)address];
}

#endif
