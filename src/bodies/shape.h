/* What collision needs of a terrain's cells, worked out in tiles of 8 cells a side when a body first comes near.
 *
 * A tile has two things. Its elements stand for the convex corners and edges of its cells. Its sites describe the
 * lattice points at the cells' low corners, and are what another terrain's elements are tested against. A small terrain
 * has one tile for all its cells, and a hull.
 *
 * No result may depend on what has been built. So a tile depends only on the cells, a small terrain has its whole shape
 * or none, and only the size of its grid tells whether a terrain is small. */
#ifndef VXP_BODIES_SHAPE_H
#define VXP_BODIES_SHAPE_H

#include "scene/terrains.h"

#define VXP_TILE_SHIFT 3
#define VXP_TILE_SIDE (1 << VXP_TILE_SHIFT)

/* In cells: the longest side of a small terrain. */
#define VXP_SMALL_SIDE 25

/* In cells: how far a site knows its distance from solid cells. */
#define VXP_SITE_REACH 4

/* A site's low byte has a bit for each of the 8 cells around it, x fastest. Its high byte is its distance from the
 * nearest solid cell, rounded down, in this many parts of a cell. */
#define VXP_SITE_STEPS 32

/* The bit of the cell whose low corner the site is. */
#define VXP_SITE_OWN_CELL 0x80u

/* Places in a tile are in tenths of a cell. An element lies at the low or the high side of its cell along each axis,
 * set in by the rounding; or in the middle along the axis of its edge. */
enum { VXP_TENTHS = 10, VXP_ELEMENT_LOW = 2, VXP_ELEMENT_MIDDLE = 5, VXP_ELEMENT_HIGH = 8 };

/* What an element has in place of a radius. */
enum { VXP_ELEMENT_IS_USED = 1, VXP_ELEMENT_GOES_ON_BELOW = 2, VXP_ELEMENT_GOES_ON_ABOVE = 4 };

enum { VXP_BATCH_ELEMENTS = 8 };

typedef enum vxp_element_kind { VXP_CORNER_ELEMENTS, VXP_EDGE_ELEMENTS, VXP_ELEMENT_KINDS } vxp_element_kind;

/* Four elements, or the spheres around four batches of eight. The rows are x, y, z and the radius, which is 0 if
 * unused. */
typedef struct vxp_quad {
    uint8_t rows[4][4];
} vxp_quad;

typedef struct vxp_tile {
    /* For each kind: a sphere for each batch, and two quads of elements for each. A 2D grid has no edges. */
    const vxp_quad *spheres[VXP_ELEMENT_KINDS], *elements[VXP_ELEMENT_KINDS];
    uint32_t batch_counts[VXP_ELEMENT_KINDS];
    uint16_t sites[]; /* x fastest. One layer in 2D. */
} vxp_tile;

/* Corners of cells, in whole cells, among which is the farthest point along any direction. They are grouped by the
 * direction's octant, which has a bit for each axis along which it is positive. */
typedef struct vxp_hull {
    const vxp_quad *corners; /* NULL if the terrain is large, 2D or empty. */
    uint16_t starts[9];
    vxp_vec3 center; /* Of a ball around them. */
    float radius;
} vxp_hull;

typedef struct vxp_shape {
    /* Of a small terrain. */
    const vxp_tile *whole;
    vxp_hull hull;
    int32_t row_sites, layer_sites;
    float cell_size;
    uint8_t material; /* Of all its solid cells; or 0 if they may differ. */

    /* Of a large one: its tiles, in pages of up to 16 a side. */
    vxp_ivec3 tile_grid;
    /* The sum of a lattice point's three entries holds its page, its tile in that, and its site in that. */
    const uint64_t *addresses[3];
    vxp_tile ***pages; /* A page or a tile is NULL until it is built. */
    uint32_t page_count, tiles_per_page;
    uint64_t built_count, max_built;
} vxp_shape;

enum { VXP_ADDRESS_TILE_SHIFT = 16, VXP_ADDRESS_PAGE_SHIFT = 32 };

/* The tiles of places that have no surface nearby, which all shapes share. */
typedef struct vxp_plain_tiles {
    vxp_tile *empty, *solid;
} vxp_plain_tiles;

/* The cells in and around a tile: a bit for each along x, by z and y. In 2D all layers are alike. */
enum { VXP_WINDOW_SIDE = VXP_TILE_SIDE + 2 * VXP_SITE_REACH };
typedef struct vxp_window {
    uint16_t rows[VXP_WINDOW_SIDE][VXP_WINDOW_SIDE];
} vxp_window;

/* `used` leaves out the sites beyond the grid, which nothing reads. */
void vxp_fill_sites(const vxp_window *cells, vxp_ivec3 used, uint16_t *sites);

/* Builds a tile, or points to a plain one. */
vxp_result vxp_tile_build(vxp_world *world, const vxp_terrain_state *terrain, vxp_ivec3 at, vxp_tile **tile);
vxp_result vxp_plain_tiles_create(vxp_world *world, vxp_plain_tiles *tiles);

/* Writes the sphere around a batch's elements into a lane, and into the lanes after it with no radius. */
void vxp_batch_enclose(const vxp_quad batch[2], vxp_quad *spheres, uint32_t lane);

/* NULL if memory ran out. It is one block. */
vxp_shape *vxp_small_shape_create(vxp_world *world, const vxp_terrain_state *terrain);

/* For a small terrain whose cells were painted. */
void vxp_small_shape_read_material(vxp_shape *shape, const vxp_terrain_state *terrain);

/* Makes sure that a terrain's instance has a shape with these tiles. With no `builder` it changes nothing, and returns
 * VXP_PENDING if one is missing. */
vxp_result vxp_shape_require(vxp_world *builder, vxp_instance *instance, vxp_region tiles);

/* The same in two steps, for a large terrain: a shape that will keep that many tiles, and then some of those tiles. */
vxp_result vxp_shape_make_room(vxp_world *builder, vxp_instance *instance, vxp_region tiles);
vxp_result vxp_shape_require_tiles(vxp_world *builder, vxp_instance *instance, vxp_region tiles);

/* The same for all of a small terrain. It does nothing for any other instance. */
vxp_result vxp_shape_require_small(vxp_world *builder, vxp_instance *instance);

/* Drops the tiles that depend on these cells, or the whole shape. */
void vxp_shape_forget(vxp_world *world, vxp_instance *instance, vxp_region cells);
void vxp_shape_destroy(vxp_world *world, vxp_instance *instance);

static inline bool vxp_terrain_is_small(const vxp_terrain_state *terrain) {
    const vxp_ivec3 size = terrain->desc.size;
    return size.x <= VXP_SMALL_SIDE && size.y <= VXP_SMALL_SIDE && size.z <= VXP_SMALL_SIDE;
}

static inline bool vxp_instance_is_small(const vxp_instance *instance) {
    return instance->desc.kind == VXP_INSTANCE_TERRAIN && vxp_terrain_is_small(instance->desc.object);
}

static inline bool vxp_tile_is_plain(const vxp_plain_tiles *plain, const vxp_tile *tile) {
    return tile == plain->empty || tile == plain->solid;
}

static inline uint64_t vxp_shape_address(const vxp_shape *shape, int32_t x, int32_t y, int32_t z) {
    return shape->addresses[0][x] + shape->addresses[1][y] + shape->addresses[2][z];
}

static inline uint64_t vxp_tile_address(const vxp_shape *shape, vxp_ivec3 tile) {
    return vxp_shape_address(shape, tile.x * VXP_TILE_SIDE, tile.y * VXP_TILE_SIDE, tile.z * VXP_TILE_SIDE);
}

/* For these three, the tile has been built. */
static inline const vxp_tile *vxp_tile_at(const vxp_shape *shape, uint64_t address) {
    return shape->pages[address >> VXP_ADDRESS_PAGE_SHIFT][(uint16_t)(address >> VXP_ADDRESS_TILE_SHIFT)];
}

static inline const vxp_tile *vxp_shape_tile(const vxp_shape *shape, vxp_ivec3 tile) {
    return shape->whole != NULL ? shape->whole : vxp_tile_at(shape, vxp_tile_address(shape, tile));
}

static inline uint32_t vxp_shape_site(const vxp_shape *shape, int32_t x, int32_t y, int32_t z) {
    if (shape->whole != NULL) {
        return shape->whole->sites[x + y * shape->row_sites + z * shape->layer_sites];
    }
    const uint64_t address = vxp_shape_address(shape, x, y, z);
    return vxp_tile_at(shape, address)->sites[(uint16_t)address];
}

#endif
