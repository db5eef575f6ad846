/* Regions of cells, of bricks and of pages, and the conversions between them. */
#include "terrain/terrain.h"

static vxp_region coarsen(vxp_region region, vxp_ivec3 shift) {
    const vxp_ivec3 min = region.min, end = vxp_region_end(region);
    return vxp_region_between(
        (vxp_ivec3){min.x >> shift.x, min.y >> shift.y, min.z >> shift.z},
        (vxp_ivec3){((end.x - 1) >> shift.x) + 1, ((end.y - 1) >> shift.y) + 1, ((end.z - 1) >> shift.z) + 1});
}

vxp_region vxp_bricks_around(const vxp_terrain_state *terrain, vxp_region cells) {
    return coarsen(cells, terrain->brick_shift);
}

vxp_region vxp_pages_around(vxp_region bricks) {
    return coarsen(bricks, (vxp_ivec3){VXP_PAGE_SHIFT, VXP_PAGE_SHIFT, VXP_PAGE_SHIFT});
}

vxp_region vxp_page_bricks(const vxp_terrain_state *terrain, vxp_ivec3 page) {
    const vxp_region whole = {{page.x * VXP_PAGE_SIDE, page.y * VXP_PAGE_SIDE, page.z * VXP_PAGE_SIDE},
                              {VXP_PAGE_SIDE, VXP_PAGE_SIDE, VXP_PAGE_SIDE}};
    return vxp_region_clip(whole, (vxp_region){.size = terrain->brick_grid});
}

vxp_region vxp_bricks_cells(const vxp_terrain_state *terrain, vxp_region bricks) {
    const vxp_region whole = {vxp_brick_origin(terrain, bricks.min), vxp_brick_origin(terrain, bricks.size)};
    return vxp_region_clip(whole, (vxp_region){.size = terrain->desc.size});
}

vxp_ivec3 vxp_brick_at_place(const vxp_terrain_state *terrain, vxp_ivec3 page, uint32_t place) {
    const vxp_region bricks = vxp_page_bricks(terrain, page);
    return vxp_ivec3_add(bricks.min, vxp_grid_cell(bricks.size, place));
}

vxp_bits vxp_brick_bits_in(const vxp_terrain_state *terrain, vxp_ivec3 brick, vxp_region region) {
    const vxp_region local = {vxp_ivec3_sub(region.min, vxp_brick_origin(terrain, brick)), region.size};
    const vxp_region part = vxp_region_clip(local, (vxp_region){.size = terrain->brick_size});
    return vxp_region_is_empty(part) ? vxp_no_bits : vxp_bits_of_region(part, terrain->is_2d);
}

vxp_region vxp_brick_region_of(const vxp_terrain_state *terrain, vxp_ivec3 brick, const vxp_bits *bits) {
    const vxp_region local = vxp_bits_region(bits, terrain->is_2d);
    return (vxp_region){vxp_ivec3_add(vxp_brick_origin(terrain, brick), local.min), local.size};
}

static vxp_region join_solid_bricks(const vxp_terrain_state *terrain, vxp_region bricks, vxp_region found) {
    vxp_ivec3 at = bricks.min;
    do {
        const vxp_brick *brick = vxp_terrain_brick(terrain, at);
        if (!vxp_brick_is_empty(brick) &&
            !vxp_region_holds(found, (vxp_region){vxp_brick_origin(terrain, at), terrain->brick_size})) {
            found = vxp_region_join(found, vxp_brick_region_of(terrain, at, vxp_brick_solid(brick)));
        }
    } while (vxp_region_step(bricks, &at));
    return found;
}

vxp_region vxp_terrain_solid_region(const vxp_terrain_state *terrain) {
    const vxp_region pages = {.size = terrain->page_grid};
    vxp_region found = {0};
    vxp_ivec3 at = pages.min;
    do {
        const vxp_page *page = vxp_terrain_page(terrain, at);
        const vxp_region bricks = vxp_page_bricks(terrain, at), cells = vxp_bricks_cells(terrain, bricks);
        if (!vxp_page_is_empty(page) && !vxp_region_holds(found, cells)) {
            found = page->bricks != NULL ? join_solid_bricks(terrain, bricks, found) : vxp_region_join(found, cells);
        }
    } while (vxp_region_step(pages, &at));
    return found;
}
