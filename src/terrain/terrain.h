/* A terrain's cells: a directory of pages, each of which is one value or an array of up to 8x8x8 bricks.
 *
 * Cells, bricks and pages each have their own coordinates. Arrays run x fastest, then y, then z. Between calls the form
 * is canonical: a brick has data only if its cells differ, a page has bricks only if they differ, and the cells of an
 * edge brick that lie outside the grid are empty.
 *
 * Every change takes the next number of `world->revision`, and leaves it on the bricks, pages and terrain that it
 * changed. A reader of changes keeps the value of `world->revision` that it has seen as its cursor, and follows
 * vxp_next_changed_terrain() and vxp_next_changed_page() to the bricks whose revision is higher. */
#ifndef VXP_TERRAIN_TERRAIN_H
#define VXP_TERRAIN_TERRAIN_H

#include "base/objects.h"
#include "terrain/cells/brick.h"
#include "terrain/cells/region.h"

#include <voxphys/edit.h>
#include <voxphys/terrain.h>

#define VXP_PAGE_SHIFT 3
#define VXP_PAGE_SIDE (1 << VXP_PAGE_SHIFT) /* In bricks. */

typedef struct vxp_page {
    vxp_brick *bricks; /* NULL when every brick is `whole`. */
    /* Its revisions are the page's, with or without `bricks`. So a page that became one value has changed as a whole.
     */
    vxp_brick whole;
    uint64_t hash;         /* Of the bricks; 0 until it is asked for. */
    uint32_t older, newer; /* In the order of their last changes: a page's index plus 1, or 0 for none. */
    uint8_t size[3];       /* In bricks: VXP_PAGE_SIDE, or less where the grid ends. */
    bool is_open;          /* From vxp_page_open() to vxp_page_close(). */
} vxp_page;

/* What a terrain keeps of its desc. */
typedef struct vxp_terrain_settings {
    vxp_ivec3 size;
    float cell_size;
    vxp_pose pose; /* Current and normalized. */
    vxp_border border;
    uint64_t layers;
    float max_distance;
    vxp_loose_policy loose;
    uint32_t min_piece_cells;
    bool anchor_ground;
    uint32_t anchor_count;
    vxp_region *anchors; /* Owned; NULL if there are none. */
    uint64_t key;        /* Never 0 once the terrain is in the scene. */
    bool has_own_key;    /* The desc gave the key, so a snapshot of the terrain keeps it. */
    void *user_data;
    bool is_dynamic;
    uint64_t collision_mask;
} vxp_terrain_settings;

typedef struct vxp_box_list {
    vxp_region *items;
    size_t count, capacity;
} vxp_box_list;

/* The last edit's loose pieces, with the arrays that they point into. */
typedef struct vxp_piece_store {
    vxp_piece *pieces;
    vxp_voxel *voxels;
    vxp_box_list boxes;
    size_t count;
} vxp_piece_store;

typedef struct vxp_terrain_state {
    vxp_terrain_settings desc;
    uint64_t id;
    uint32_t instance; /* Its index in the scene, which keeps the pose and the layers in step. */
    bool is_2d;
    uint64_t solid_cells;

    vxp_ivec3 brick_shift, brick_size; /* A brick's sides: log2 of them, and in cells. */
    vxp_ivec3 brick_grid, page_grid;   /* Bricks and pages along each axis. */
    vxp_page *pages;

    /* As a brick's. Creation counts as a change of the terrain, but not of its pages, which start at revision 0. */
    uint64_t revision, solid_revision;
    uint32_t newest_page;                    /* The index, plus 1, of the page that changed last; or 0. */
    struct vxp_terrain_state *older, *newer; /* In the order of their last changes. */

    void *dense_fields; /* The first of a list, or NULL. */
    void (*destroy_dense_fields)(vxp_world *world, void *dense_fields);

    struct vxp_structure *structure; /* Its stress, which the world's vxp_stress owns. May be NULL. */
    vxp_launch_desc debris;          /* For the cells that damage removes. With a null pool they vanish. */

    struct vxp_kept_moments *moments; /* NULL until its mass is asked for. */
    vxp_piece_store pieces;
    vxp_region *boxes;            /* What the last vxp_terrain_get_boxes() lent out. */
    struct vxp_outline *outlines; /* What the last vxp_terrain_trace_outlines() lent out. */
    vxp_vec3 *outline_points;
} vxp_terrain_state;

extern const vxp_object_kind vxp_terrain_kind;

vxp_result vxp_terrain_check_desc(vxp_world *world, const vxp_terrain_desc *desc);

/* Checks the desc and makes an empty terrain with no dense field. */
vxp_result vxp_terrain_make(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state **made);

/* Gives a zeroed state the desc, which has been checked, and empty pages. vxp_terrain_release() undoes even a part. */
vxp_result vxp_terrain_lay_out(vxp_world *world, const vxp_terrain_desc *desc, vxp_terrain_state *terrain);
void vxp_terrain_release(vxp_world *world, vxp_terrain_state *terrain);

/* The desc that makes a terrain like this one, where it stands now. */
vxp_terrain_desc vxp_terrain_describe(const vxp_terrain_state *terrain);

/* The handle's terrain, or VXP_ERROR_HANDLE with a message. */
vxp_result vxp_terrain_get(vxp_world *world, vxp_terrain handle, vxp_terrain_state **terrain);

/* For VXP_RUN_QUERY: NULL for a bad handle, with a message only if `speaker` is not NULL. */
const vxp_terrain_state *vxp_terrain_find(const vxp_world *world, vxp_world *speaker, vxp_terrain handle);

vxp_result vxp_terrain_check_region(vxp_world *world, const vxp_terrain_state *terrain, vxp_region region);
uint64_t vxp_terrain_cell_hash(vxp_terrain_state *terrain);
void vxp_piece_store_release(vxp_world *world, vxp_piece_store *store);

static inline vxp_dimensions vxp_terrain_dimensions(const vxp_terrain_state *terrain) {
    return terrain->is_2d ? VXP_DIMENSIONS_2D : VXP_DIMENSIONS_3D;
}

/* Whether a size is past the limits of a dense grid. The hash and the snapshot of such a terrain go by pages. */
static inline bool vxp_size_is_large(vxp_ivec3 size) {
    const int32_t side = size.z == 1 ? VXP_MAX_TERRAIN_SIDE_2D : VXP_MAX_TERRAIN_SIDE_3D;
    return size.x > side || size.y > side || size.z > side || vxp_grid_cells(size) > VXP_MAX_TERRAIN_CELLS;
}

/* Between world space and the grid's, in which a cell measures 1. */
static inline vxp_vec3 vxp_terrain_to_cells(const vxp_terrain_state *terrain, vxp_vec3 point) {
    const vxp_vec3 local = vxp_pose_unapply(terrain->desc.pose, point);
    const float size = terrain->desc.cell_size;
    return (vxp_vec3){local.x / size, local.y / size, local.z / size};
}

static inline vxp_vec3 vxp_terrain_to_world(const vxp_terrain_state *terrain, vxp_vec3 point) {
    return vxp_pose_apply(terrain->desc.pose, vxp_scale(point, terrain->desc.cell_size));
}

/* Coordinates. Those that are passed in must lie in the grid, and a region must not be empty. */

static inline vxp_ivec3 vxp_brick_of(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    const vxp_ivec3 shift = terrain->brick_shift;
    return (vxp_ivec3){cell.x >> shift.x, cell.y >> shift.y, cell.z >> shift.z};
}

static inline vxp_ivec3 vxp_page_of(vxp_ivec3 brick) {
    return (vxp_ivec3){brick.x >> VXP_PAGE_SHIFT, brick.y >> VXP_PAGE_SHIFT, brick.z >> VXP_PAGE_SHIFT};
}

/* The brick's first cell. */
static inline vxp_ivec3 vxp_brick_origin(const vxp_terrain_state *terrain, vxp_ivec3 brick) {
    const vxp_ivec3 size = terrain->brick_size;
    return (vxp_ivec3){brick.x * size.x, brick.y * size.y, brick.z * size.z};
}

static inline uint32_t vxp_place_of(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    return (uint32_t)(terrain->is_2d ? (cell.x & 31) | (cell.y & 15) << 5
                                     : (cell.x & 7) | (cell.y & 7) << 3 | (cell.z & 7) << 6);
}

/* The cell at a place of the brick that starts at `origin`. */
static inline vxp_ivec3 vxp_cell_at_place(const vxp_terrain_state *terrain, vxp_ivec3 origin, uint32_t place) {
    const int32_t at = (int32_t)place;
    return vxp_ivec3_add(origin,
                         terrain->is_2d ? (vxp_ivec3){at & 31, at >> 5, 0} : (vxp_ivec3){at & 7, at >> 3 & 7, at >> 6});
}

/* The bricks that hold a region of cells, and the pages that hold a region of bricks. */
vxp_region vxp_bricks_around(const vxp_terrain_state *terrain, vxp_region cells);
vxp_region vxp_pages_around(vxp_region bricks);

/* The bricks of a page, and the cells of some bricks as far as they lie in the grid. */
vxp_region vxp_page_bricks(const vxp_terrain_state *terrain, vxp_ivec3 page);
vxp_region vxp_bricks_cells(const vxp_terrain_state *terrain, vxp_region bricks);

/* The smallest region around all solid cells; all zero if there are none. It looks at each brick of the outer pages. */
vxp_region vxp_terrain_solid_region(const vxp_terrain_state *terrain);

/* The brick at a place of a page's array. */
vxp_ivec3 vxp_brick_at_place(const vxp_terrain_state *terrain, vxp_ivec3 page, uint32_t place);

/* The brick's cells that lie in `region`, which may be empty. */
vxp_bits vxp_brick_bits_in(const vxp_terrain_state *terrain, vxp_ivec3 brick, vxp_region region);

/* The smallest region of the grid around some of a brick's cells. */
vxp_region vxp_brick_region_of(const vxp_terrain_state *terrain, vxp_ivec3 brick, const vxp_bits *bits);

/* Reading. Pointers are valid until the terrain's next change. */

static inline const vxp_page *vxp_terrain_page(const vxp_terrain_state *terrain, vxp_ivec3 page) {
    return &terrain->pages[(page.z * terrain->page_grid.y + page.y) * terrain->page_grid.x + page.x];
}

static inline vxp_ivec3 vxp_page_coordinates(const vxp_terrain_state *terrain, const vxp_page *page) {
    return vxp_grid_cell(terrain->page_grid, (size_t)(page - terrain->pages));
}

static inline bool vxp_page_is_empty(const vxp_page *page) {
    return page->bricks == NULL && page->whole.uniform.material == 0;
}

static inline uint32_t vxp_page_brick_count(const vxp_page *page) {
    return (uint32_t)page->size[0] * page->size[1] * page->size[2];
}

/* Where the page's array has a brick, which is given in the terrain's coordinates or in the page's own. */
static inline int32_t vxp_page_place(const vxp_page *page, vxp_ivec3 brick) {
    const int32_t last = VXP_PAGE_SIDE - 1;
    return ((brick.z & last) * page->size[1] + (brick.y & last)) * page->size[0] + (brick.x & last);
}

static inline const vxp_brick *vxp_page_brick(const vxp_page *page, vxp_ivec3 brick) {
    return page->bricks != NULL ? &page->bricks[vxp_page_place(page, brick)] : &page->whole;
}

static inline const vxp_brick *vxp_terrain_brick(const vxp_terrain_state *terrain, vxp_ivec3 brick) {
    return vxp_page_brick(vxp_terrain_page(terrain, vxp_page_of(brick)), brick);
}

static inline vxp_cell vxp_terrain_cell(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    return vxp_brick_cell(vxp_terrain_brick(terrain, vxp_brick_of(terrain, cell)), vxp_place_of(terrain, cell));
}

/* Any cell, the border included. In 2D its z is 0. */
static inline bool vxp_terrain_is_solid(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    if (!vxp_grid_holds(terrain->desc.size, cell)) {
        return terrain->desc.border == VXP_BORDER_SOLID;
    }
    const vxp_brick *brick = vxp_terrain_brick(terrain, vxp_brick_of(terrain, cell));
    return vxp_bits_has(vxp_brick_solid(brick), vxp_place_of(terrain, cell));
}

/* What has changed since `cursor`, newest first. Start with `previous` NULL; NULL ends the walk. */

static inline vxp_terrain_state *vxp_next_changed_terrain(const vxp_world *world, const vxp_terrain_state *previous,
                                                          uint64_t cursor) {
    vxp_terrain_state *next = previous != NULL ? previous->older : world->newest_terrain;
    return next != NULL && next->revision > cursor ? next : NULL;
}

static inline const vxp_page *vxp_next_changed_page(const vxp_terrain_state *terrain, const vxp_page *previous,
                                                    uint64_t cursor) {
    const uint32_t link = previous != NULL ? previous->older : terrain->newest_page;
    return link != 0 && terrain->pages[link - 1].whole.revision > cursor ? &terrain->pages[link - 1] : NULL;
}

#endif
