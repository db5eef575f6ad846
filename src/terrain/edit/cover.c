/* Plans a shape, one row of pages at a time. The spans of that row's cells are found once. Pages and bricks that lie
 * within all their spans are then taken whole, so only the shape's surface is handled by cells. */
#include "base/check.h"
#include "terrain/edit/fracture.h"
#include "terrain/edit/shape.h"

#define BRICK_ROWS 64 /* Rows of cells in a 3D brick. A 2D brick has 16. */

/* What all of some rows cover, and what any of them does. */
typedef struct extent {
    vxp_span inner, outer;
} extent;

typedef struct brick_row {
    vxp_span spans[BRICK_ROWS];
    extent covered;
} brick_row;

typedef struct page_row {
    vxp_region bricks; /* Those within the shape's bounds. */
    brick_row rows[VXP_PAGE_SIDE][VXP_PAGE_SIDE];
    extent covered;
} page_row;

static const vxp_span no_span = {INT16_MAX, -1};
static const extent no_rows = {{0, INT16_MAX}, {INT16_MAX, -1}};

static extent combine(extent a, extent b) {
    return (extent){{(int16_t)VXP_MAX(a.inner.first, b.inner.first), (int16_t)VXP_MIN(a.inner.last, b.inner.last)},
                    {(int16_t)VXP_MIN(a.outer.first, b.outer.first), (int16_t)VXP_MAX(a.outer.last, b.outer.last)}};
}

static bool holds(vxp_span span, int32_t first, int32_t count) {
    return span.first <= first && first + count - 1 <= span.last;
}

/* The rows of the brick at `origin` that lie within the shape's bounds. */
static vxp_region rows_in_bounds(const vxp_terrain_state *terrain, const vxp_placed_shape *shape, vxp_ivec3 origin) {
    vxp_region rows = vxp_region_clip((vxp_region){origin, terrain->brick_size}, shape->bounds);
    rows.min.x = 0;
    rows.size.x = 1;
    return rows;
}

static uint32_t row_number(const vxp_terrain_state *terrain, vxp_ivec3 row) {
    return vxp_place_of(terrain, row) >> terrain->brick_shift.x;
}

static void measure_bricks(const vxp_terrain_state *terrain, const vxp_placed_shape *shape, vxp_ivec3 brick,
                           brick_row *row) {
    const vxp_region rows = rows_in_bounds(terrain, shape, vxp_brick_origin(terrain, brick));
    row->covered = no_rows;
    vxp_ivec3 at = rows.min;
    do {
        vxp_span span = vxp_shape_span(shape, at.y, at.z);
        span = span.first <= span.last ? span : no_span;
        row->spans[row_number(terrain, at)] = span;
        row->covered = combine(row->covered, (extent){span, span});
    } while (vxp_region_step(rows, &at));
    if (shape->edit->shape == VXP_SHAPE_MASK || vxp_edit_is_fracture(shape->edit) ||
        rows.size.y < terrain->brick_size.y || rows.size.z < terrain->brick_size.z) {
        row->covered.inner = no_span;
    }
}

static void measure_pages(const vxp_terrain_state *terrain, const vxp_placed_shape *shape, vxp_ivec3 page,
                          page_row *row) {
    const vxp_region all = vxp_page_bricks(terrain, page);
    row->bricks = vxp_region_clip(all, vxp_bricks_around(terrain, shape->bounds));
    row->bricks.size.x = 1;
    row->covered = no_rows;
    vxp_ivec3 at = row->bricks.min;
    do {
        brick_row *bricks = &row->rows[at.z % VXP_PAGE_SIDE][at.y % VXP_PAGE_SIDE];
        measure_bricks(terrain, shape, at, bricks);
        row->covered = combine(row->covered, bricks->covered);
    } while (vxp_region_step(row->bricks, &at));
    if (row->bricks.size.y < all.size.y || row->bricks.size.z < all.size.z) {
        row->covered.inner = no_span;
    }
}

static vxp_result cover_cells(vxp_plan *plan, const vxp_placed_shape *shape, const brick_row *row, vxp_ivec3 brick) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_ivec3 origin = vxp_brick_origin(terrain, brick);
    const vxp_region rows = rows_in_bounds(terrain, shape, origin);
    vxp_patch covered = {.brick = brick};
    vxp_ivec3 at = rows.min;
    do {
        const vxp_span span = row->spans[row_number(terrain, at)];
        const int32_t first = VXP_MAX(span.first - origin.x, 0);
        const int32_t end = VXP_MIN(span.last + 1 - origin.x, terrain->brick_size.x);
        if (first < end) {
            const uint32_t place = vxp_place_of(terrain, at) + (uint32_t)first;
            covered.cells.words[place / 64] |= vxp_word_run(place % 64, (uint32_t)(end - first));
        }
    } while (vxp_region_step(rows, &at));
    if (plan->edit->shape == VXP_SHAPE_MASK) {
        VXP_EACH_BIT (place, &covered.cells) {
            if (!vxp_mask_holds(plan->edit, vxp_cell_at_place(terrain, origin, place))) {
                vxp_bits_clear(&covered.cells, place);
            }
        }
    } else if (vxp_edit_is_fracture(plan->edit)) {
        vxp_keep_fracture_cells(plan, &covered);
    }
    return vxp_plan_cover_cells(plan, &covered);
}

static vxp_result cover_bricks(vxp_plan *plan, const vxp_placed_shape *shape, const page_row *row,
                               vxp_edited_page *whole) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_page *page = vxp_terrain_page(terrain, whole->page);
    const int32_t width = terrain->brick_size.x, first_x = whole->page.x * VXP_PAGE_SIDE;
    vxp_ivec3 start = row->bricks.min;
    do {
        const brick_row *bricks = &row->rows[start.z % VXP_PAGE_SIDE][start.y % VXP_PAGE_SIDE];
        const vxp_span outer = bricks->covered.outer;
        const int32_t last_x = VXP_MIN(outer.last >> terrain->brick_shift.x, first_x + page->size[0] - 1);
        for (vxp_ivec3 at = {VXP_MAX(outer.first >> terrain->brick_shift.x, first_x), start.y, start.z}; at.x <= last_x;
             at.x++) {
            const vxp_brick *brick = vxp_page_brick(page, at);
            if (brick->data == NULL && !vxp_plan_affects(plan, brick->uniform)) {
                continue;
            }
            if (brick->data == NULL && holds(bricks->covered.inner, at.x * width, width)) {
                vxp_bits_set(&whole->bricks, (uint32_t)vxp_page_place(page, at));
            } else {
                VXP_TRY(cover_cells(plan, shape, bricks, at));
            }
        }
    } while (vxp_region_step(row->bricks, &start));
    return VXP_OK;
}

static vxp_result cover_page(vxp_plan *plan, const vxp_placed_shape *shape, const page_row *row, vxp_ivec3 at) {
    const vxp_page *page = vxp_terrain_page(plan->terrain, at);
    if (page->bricks == NULL && !vxp_plan_affects(plan, page->whole.uniform)) {
        return VXP_OK;
    }
    const int32_t width = plan->terrain->brick_size.x;
    vxp_edited_page whole = {.page = at};
    whole.is_whole =
        page->bricks == NULL && holds(row->covered.inner, at.x * VXP_PAGE_SIDE * width, page->size[0] * width);
    if (whole.is_whole) {
        for (uint32_t first = 0; first < vxp_page_brick_count(page); first += 64) {
            whole.bricks.words[first / 64] = vxp_word_run(0, VXP_MIN(vxp_page_brick_count(page) - first, 64));
        }
    } else {
        VXP_TRY(cover_bricks(plan, shape, row, &whole));
    }
    return vxp_bits_any(&whole.bricks) ? vxp_plan_cover_bricks(plan, &whole) : VXP_OK;
}

vxp_result vxp_plan_shape(vxp_plan *plan) {
    const vxp_terrain_state *terrain = plan->terrain;
    const vxp_placed_shape shape = vxp_shape_place(plan->edit, terrain->desc.size);
    if (vxp_region_is_empty(shape.bounds)) {
        return VXP_OK;
    }
    const vxp_region pages = vxp_pages_around(vxp_bricks_around(terrain, shape.bounds));
    const vxp_region starts = {pages.min, {1, pages.size.y, pages.size.z}};
    vxp_ivec3 start = starts.min;
    do {
        page_row row;
        measure_pages(terrain, &shape, start, &row);
        for (vxp_ivec3 at = start; at.x < pages.min.x + pages.size.x; at.x++) {
            VXP_TRY(cover_page(plan, &shape, &row, at));
        }
    } while (vxp_region_step(starts, &start));
    return VXP_OK;
}
