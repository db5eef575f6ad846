/* The host's view of changes: for each changed page, the region around its changed bricks. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/terrain.h"

#include <voxphys/shapes.h>

static vxp_region changed_cells(const vxp_terrain_state *terrain, const vxp_page *page, uint64_t cursor) {
    const vxp_region bricks = vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page));
    if (page->bricks == NULL) {
        return vxp_bricks_cells(terrain, bricks);
    }
    vxp_region changed = {0};
    vxp_ivec3 at = bricks.min;
    do {
        if (vxp_page_brick(page, at)->revision > cursor) {
            changed = vxp_region_join(changed, (vxp_region){at, {1, 1, 1}});
        }
    } while (vxp_region_step(bricks, &at));
    return vxp_bricks_cells(terrain, changed);
}

static vxp_result list_changes(vxp_world *world, const vxp_terrain_state *terrain, uint64_t cursor, size_t *count) {
    vxp_lent_array *lent = &world->lent_changes;
    for (const vxp_page *page = NULL; (page = vxp_next_changed_page(terrain, page, cursor)) != NULL;) {
        VXP_TRY(vxp_reserve(world, &lent->items, &lent->capacity, *count + 1, sizeof(vxp_changed_region)));
        vxp_changed_region *changes = lent->items;
        changes[(*count)++] = (vxp_changed_region){
            {terrain->id}, changed_cells(terrain, page, cursor), page->whole.solid_revision > cursor};
    }
    return VXP_OK;
}

/* With `only` NULL, of all terrains. */
static vxp_result poll(vxp_world *world, const vxp_terrain_state *only, uint64_t *cursor,
                       const vxp_changed_region **changes, size_t *count) {
    VXP_REQUIRE_POINTER(world, cursor);
    VXP_REQUIRE_POINTER(world, changes);
    VXP_REQUIRE_POINTER(world, count);
    VXP_REQUIRE(world, *cursor <= world->revision, "*cursor is not from this world; start it at 0");
    size_t listed = 0;
    if (only != NULL) {
        VXP_TRY(list_changes(world, only, *cursor, &listed));
    } else {
        for (const vxp_terrain_state *next = NULL; (next = vxp_next_changed_terrain(world, next, *cursor)) != NULL;) {
            VXP_TRY(list_changes(world, next, *cursor, &listed));
        }
    }
    *cursor = world->revision;
    *changes = world->lent_changes.items;
    *count = listed;
    return VXP_OK;
}

vxp_result vxp_terrain_poll_changes(vxp_world *world, vxp_terrain terrain, uint64_t *cursor,
                                    const vxp_changed_region **changes, size_t *count) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    return poll(world, state, cursor, changes, count);
}

vxp_result vxp_world_poll_changes(vxp_world *world, uint64_t *cursor, const vxp_changed_region **changes,
                                  size_t *count) {
    VXP_ENTER(world);
    return poll(world, NULL, cursor, changes, count);
}
