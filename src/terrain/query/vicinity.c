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

void vxp_vicinity_init(vxp_vicinity *vicinity, const vxp_terrain_state *terrain) {
    vicinity->terrain = terrain;
    vicinity->wants_empty = vicinity->skips_lone_cells = vicinity->is_gathered = false;
}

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

static void add_brick(const vxp_vicinity *vicinity, vxp_ivec3 at, vxp_region cells, batch *pending) {
    const vxp_terrain_state *terrain = vicinity->terrain;
    const vxp_bits *solid = vxp_brick_solid(vxp_terrain_brick(terrain, at));
    if (solid == (vicinity->wants_empty ? &vxp_all_bits : &vxp_no_bits)) {
        return;
    }
    const vxp_ivec3 sides = terrain->brick_size, origin = {at.x * sides.x, at.y * sides.y, at.z * sides.z};
    const vxp_region local = {vxp_ivec3_sub(cells.min, origin), cells.size};
    vxp_bits wanted = vxp_bits_of_region(vxp_region_clip(local, (vxp_region){.size = sides}), terrain->is_2d);
    if (vicinity->wants_empty) {
        vxp_bits_remove(&wanted, solid);
    } else {
        vxp_bits_keep(&wanted, solid);
    }
    VXP_EACH_BIT (place, &wanted) {
        const vxp_ivec3 min = vxp_cell_at_place(terrain, origin, place);
        const vxp_ivec3 size = vxp_bits_take_box(&wanted, place, terrain->is_2d);
        if (!vicinity->skips_lone_cells || size.x + size.y + size.z > 3 || !is_lone(terrain, min)) {
            add_box(pending, (vxp_box){vxp_point_of_cell(min), vxp_point_of_cell(vxp_ivec3_add(min, size))});
        }
    }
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

static bool holds(const vxp_box *outer, const vxp_box *inner) {
    int outside = 0;
    for (int i = 0; i < 3; i++) {
        outside |= (inner->min.at[i] < outer->min.at[i]) | (inner->max.at[i] > outer->max.at[i]);
    }
    return outside == 0;
}

void vxp_vicinity_visit(const vxp_vicinity *vicinity, vxp_box bounds, vxp_box_visitor *visitor, void *user) {
    if (vicinity->is_gathered && holds(&vicinity->bounds, &bounds)) {
        visitor(user, vicinity->boxes, vicinity->count);
        return;
    }
    const vxp_terrain_state *terrain = vicinity->terrain;
    batch pending;
    pending.visitor = visitor;
    pending.user = user;
    pending.count = 0;
    if ((terrain->desc.border == VXP_BORDER_SOLID) != vicinity->wants_empty) {
        add_border(terrain, &bounds, &pending);
    }
    const vxp_ivec3 end = vxp_ivec3_add(vxp_cell_of_point(bounds.max), (vxp_ivec3){1, 1, 1});
    const vxp_region cells = vxp_region_clip(vxp_region_between(vxp_cell_of_point(bounds.min), end),
                                             (vxp_region){.size = terrain->desc.size});
    if (!vxp_region_is_empty(cells)) {
        const vxp_region bricks = vxp_bricks_around(terrain, cells);
        vxp_ivec3 at = bricks.min;
        do {
            add_brick(vicinity, at, cells, &pending);
        } while (vxp_region_step(bricks, &at));
    }
    visitor(user, pending.boxes, pending.count);
}

static void keep_boxes(void *user, const vxp_box *boxes, size_t count) {
    vxp_vicinity *vicinity = user;
    if (vicinity->count + count <= VXP_VICINITY_BOXES) {
        memcpy(vicinity->boxes + vicinity->count, boxes, count * sizeof *boxes);
    }
    vicinity->count += count;
}

void vxp_vicinity_gather(vxp_vicinity *vicinity, vxp_box bounds) {
    vicinity->is_gathered = false;
    vicinity->bounds = bounds;
    vicinity->count = 0;
    vxp_vicinity_visit(vicinity, bounds, keep_boxes, vicinity);
    vicinity->is_gathered = vicinity->count <= VXP_VICINITY_BOXES;
}
