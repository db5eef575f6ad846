/* Turns the cells of a place into few boxes, a brick at a time. */
#include "terrain/query/collide.h"

#include <string.h>

#define BATCH_BOXES 64

typedef struct batch {
    vxp_box_visitor *visitor;
    void *user;
    size_t count;
    vxp_box boxes[BATCH_BOXES];
} batch;

static void add_box(batch *pending, vxp_box box) {
    if (pending->count == BATCH_BOXES) {
        pending->visitor(pending->user, pending->boxes, pending->count);
        pending->count = 0;
    }
    pending->boxes[pending->count++] = box;
}

static bool is_lone(const vxp_terrain_state *terrain, vxp_ivec3 cell) {
    static const vxp_ivec3 sides[6] = {{0, -1, 0}, {0, 1, 0}, {-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}};
    for (int i = 0; i < (terrain->is_2d ? 4 : 6); i++) {
        if (vxp_terrain_is_solid(terrain, vxp_ivec3_add(cell, sides[i]))) {
            return false;
        }
    }
    return true;
}

static void add_brick(const vxp_nearby *nearby, vxp_ivec3 at, const vxp_bits *solid, vxp_region cells, batch *pending) {
    const vxp_terrain_state *terrain = nearby->terrain;
    if (solid == (nearby->wants_empty ? &vxp_all_bits : &vxp_no_bits)) {
        return;
    }
    const vxp_ivec3 sides = terrain->brick_size, origin = {at.x * sides.x, at.y * sides.y, at.z * sides.z};
    const vxp_region local = {vxp_ivec3_sub(cells.min, origin), cells.size};
    vxp_bits wanted = vxp_bits_of_region(vxp_region_clip(local, (vxp_region){.size = sides}), terrain->is_2d);
    if (nearby->wants_empty) {
        vxp_bits_remove(&wanted, solid);
    } else {
        vxp_bits_keep(&wanted, solid);
    }
    VXP_EACH_BIT (place, &wanted) {
        const vxp_ivec3 min = vxp_cell_at_place(terrain, origin, place);
        const vxp_ivec3 size = vxp_bits_take_box(&wanted, place, terrain->is_2d);
        if (!nearby->skips_lone_cells || size.x + size.y + size.z > 3 || !is_lone(terrain, min)) {
            add_box(pending, (vxp_box){vxp_point_of_cell(min), vxp_point_of_cell(vxp_ivec3_add(min, size))});
        }
    }
}

static void add_cells(const vxp_nearby *nearby, vxp_region cells, batch *pending) {
    const vxp_region bricks = vxp_bricks_around(nearby->terrain, cells), pages = vxp_pages_around(bricks);
    vxp_ivec3 page_at = pages.min;
    do {
        const vxp_page *page = vxp_terrain_page(nearby->terrain, page_at);
        if (page->bricks == NULL && vxp_page_is_empty(page) != nearby->wants_empty) {
            continue;
        }
        const vxp_region part = vxp_region_clip(bricks, vxp_page_bricks(nearby->terrain, page_at));
        vxp_ivec3 at = part.min;
        do {
            add_brick(nearby, at, vxp_brick_solid(vxp_page_brick(page, at)), cells, pending);
        } while (vxp_region_step(part, &at));
    } while (vxp_region_step(pages, &page_at));
}

/* The outside of the grid, as half spaces. */
static void add_border(const vxp_terrain_state *terrain, const vxp_box *bounds, batch *pending) {
    const vxp_point size = vxp_point_of_cell(terrain->desc.size), zero = {{0.0}};
    for (int axis = 0; axis < (terrain->is_2d ? 2 : 3); axis++) {
        vxp_box below = vxp_box_around(zero, zero, VXP_FAR_AWAY), above = below;
        below.max.at[axis] = 0.0;
        above.min.at[axis] = size.at[axis];
        if (vxp_boxes_meet(&below, bounds)) {
            add_box(pending, below);
        }
        if (vxp_boxes_meet(&above, bounds)) {
            add_box(pending, above);
        }
    }
}

void vxp_nearby_visit(const vxp_nearby *nearby, vxp_box bounds, vxp_box_visitor *visitor, void *user) {
    if (nearby->boxes != NULL && vxp_box_holds(&nearby->bounds, &bounds)) {
        visitor(user, nearby->boxes, nearby->count);
        return;
    }
    const vxp_terrain_state *terrain = nearby->terrain;
    batch pending;
    pending.visitor = visitor;
    pending.user = user;
    pending.count = 0;
    if ((terrain->desc.border == VXP_BORDER_SOLID) != nearby->wants_empty) {
        add_border(terrain, &bounds, &pending);
    }
    const vxp_ivec3 end = vxp_ivec3_add(vxp_cell_of_point(bounds.max), (vxp_ivec3){1, 1, 1});
    const vxp_region cells = vxp_region_clip(vxp_region_between(vxp_cell_of_point(bounds.min), end),
                                             (vxp_region){.size = terrain->desc.size});
    if (!vxp_region_is_empty(cells)) {
        add_cells(nearby, cells, &pending);
    }
    visitor(user, pending.boxes, pending.count);
}

typedef struct store {
    vxp_box *boxes;
    size_t count, capacity;
} store;

static void keep_boxes(void *user, const vxp_box *boxes, size_t count) {
    store *kept = user;
    if (kept->count + count <= kept->capacity) {
        memcpy(kept->boxes + kept->count, boxes, count * sizeof *boxes);
    }
    kept->count += count;
}

size_t vxp_nearby_gather(vxp_nearby *nearby, vxp_box bounds, vxp_box *storage, size_t capacity) {
    store kept = {storage, 0, capacity};
    vxp_nearby_visit(nearby, bounds, keep_boxes, &kept);
    if (kept.count > capacity) {
        return 0;
    }
    nearby->boxes = storage;
    nearby->count = kept.count;
    nearby->bounds = bounds;
    return kept.count;
}
