/* Two large terrains, such as a falling building and the level. Their boxes overlap in thousands of tiles, of which few
 * are near the other's cells. So the tiles are taken in small groups, and only groups near solid bricks are built. */
#include "base/check.h"
#include "bodies/collision.h"

#define GROUP_SIDE 2

static bool has_solid_brick(const vxp_terrain_state *terrain, vxp_region tiles) {
    const vxp_region bricks = vxp_region_clip(tiles, (vxp_region){.size = terrain->brick_grid});
    if (vxp_region_is_empty(bricks)) {
        return false;
    }
    const vxp_region pages = vxp_pages_around(bricks);
    vxp_ivec3 at = pages.min;
    do {
        const vxp_page *page = vxp_terrain_page(terrain, at);
        const vxp_region part = vxp_region_clip(bricks, vxp_page_bricks(terrain, at));
        vxp_ivec3 brick = part.min;
        for (bool is_left = !vxp_page_is_empty(page); is_left; is_left = vxp_region_step(part, &brick)) {
            if (!vxp_brick_is_empty(vxp_page_brick(page, brick))) {
                return true;
            }
        }
    } while (vxp_region_step(pages, &at));
    return false;
}

/* The tiles of the target that a group's elements may read. It is empty if they cannot come near its cells. */
static vxp_region tiles_read(const vxp_element_pass *pass, vxp_region group) {
    if (!has_solid_brick(pass->terrain, group)) {
        return (vxp_region){0};
    }
    const float tile = VXP_TILE_SIDE * pass->terrain->desc.cell_size;
    const vxp_bounds box = {vxp_scale(vxp_to_vec3(group.min), tile),
                            vxp_scale(vxp_to_vec3(vxp_region_end(group)), tile)};
    const float margin = (VXP_CONTACT_MARGIN + VXP_MAX_GAP) * pass->collision->cell;
    const vxp_region tiles = vxp_tiles_near(pass->collision->sides[!pass->side],
                                            vxp_bounds_grow(vxp_place_box(&pass->placement, box), margin));
    return has_solid_brick(pass->target, tiles) ? tiles : (vxp_region){0};
}

bool vxp_is_large_pair(const vxp_element_pass *pass, const vxp_region tiles[2]) {
    /* In 3D a tile is a brick. A solid border has no bricks. */
    return vxp_grid_cells(tiles[0].size) > VXP_LARGE_PAIR_TILES &&
           vxp_grid_cells(tiles[1].size) > VXP_LARGE_PAIR_TILES && !pass->terrain->is_2d && !pass->target->is_2d &&
           pass->terrain->desc.border == VXP_BORDER_OPEN && pass->target->desc.border == VXP_BORDER_OPEN;
}

vxp_result vxp_search_large(const vxp_element_pass *pass, vxp_region tiles, bool with_edges) {
    vxp_collision *collision = pass->collision;
    const vxp_region groups = {
        .size = {(tiles.size.x + 1) / GROUP_SIDE, (tiles.size.y + 1) / GROUP_SIDE, (tiles.size.z + 1) / GROUP_SIDE}};
    vxp_ivec3 at = groups.min;
    do {
        const vxp_ivec3 first = {tiles.min.x + at.x * GROUP_SIDE, tiles.min.y + at.y * GROUP_SIDE,
                                 tiles.min.z + at.z * GROUP_SIDE};
        const vxp_region group = vxp_region_clip(tiles, (vxp_region){first, {GROUP_SIDE, GROUP_SIDE, GROUP_SIDE}});
        const vxp_region read = tiles_read(pass, group);
        if (!vxp_region_is_empty(read)) {
            VXP_TRY(vxp_shape_require_tiles(collision->builder, collision->sides[pass->side], group));
            VXP_TRY(vxp_shape_require_tiles(collision->builder, collision->sides[!pass->side], read));
            vxp_search_tiles(pass, group, with_edges);
        }
    } while (vxp_region_step(groups, &at));
    return VXP_OK;
}
