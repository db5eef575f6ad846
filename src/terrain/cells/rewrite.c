#include "base/check.h"
#include "base/memory.h"
#include "terrain/cells/change.h"

typedef struct vxp_replacement {
    vxp_ivec3 at; /* A brick, or with `is_page` a page. */
    bool is_page;
    vxp_brick brick;
} vxp_replacement;

static vxp_result add(vxp_rewrite *rewrite, vxp_replacement item) {
    VXP_TRY(vxp_reserve(rewrite->world, &rewrite->items, &rewrite->capacity, rewrite->count + 1, sizeof item));
    rewrite->items[rewrite->count++] = item;
    return VXP_OK;
}

vxp_result vxp_rewrite_brick(vxp_rewrite *rewrite, vxp_ivec3 brick, vxp_brick replacement) {
    if (vxp_brick_equal(vxp_terrain_brick(rewrite->terrain, brick), &replacement)) {
        vxp_release(rewrite->world, replacement.data);
        return VXP_OK;
    }
    if (add(rewrite, (vxp_replacement){.at = brick, .brick = replacement}) != VXP_OK) {
        vxp_release(rewrite->world, replacement.data);
        return VXP_ERROR_MEMORY;
    }
    return vxp_page_open(rewrite->world, rewrite->terrain, brick) != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

vxp_result vxp_rewrite_cells(vxp_rewrite *rewrite, vxp_ivec3 brick, vxp_region region,
                             const vxp_cell cells[VXP_BRICK_CELLS]) {
    const vxp_bits written = vxp_brick_bits_in(rewrite->terrain, brick, region);
    vxp_cell merged[VXP_BRICK_CELLS];
    if (!vxp_bits_all(&written)) {
        vxp_brick_read(vxp_terrain_brick(rewrite->terrain, brick), merged);
        VXP_EACH_BIT (place, &written) {
            merged[place] = cells[place];
        }
        cells = merged;
    }
    vxp_brick replacement;
    VXP_TRY(vxp_brick_make(rewrite->world, cells, &replacement));
    return vxp_rewrite_brick(rewrite, brick, replacement);
}

vxp_result vxp_rewrite_page(vxp_rewrite *rewrite, vxp_ivec3 page, vxp_cell cell) {
    const vxp_page *old = vxp_terrain_page(rewrite->terrain, page);
    const vxp_brick replacement = {.uniform = cell};
    if (old->bricks == NULL) {
        return vxp_cell_equal(old->whole.uniform, cell) ? VXP_OK
                                                        : add(rewrite, (vxp_replacement){page, true, replacement});
    }
    const vxp_region bricks = vxp_page_bricks(rewrite->terrain, page);
    vxp_ivec3 at = bricks.min;
    do {
        VXP_TRY(vxp_rewrite_brick(rewrite, at, replacement));
    } while (vxp_region_step(bricks, &at));
    return VXP_OK;
}

static void commit(vxp_rewrite *rewrite) {
    vxp_change_begin(rewrite->world);
    for (size_t i = 0; i < rewrite->count; i++) {
        vxp_replacement *item = &rewrite->items[i];
        if (item->is_page) {
            vxp_terrain_fill_page(rewrite->world, rewrite->terrain, item->at, item->brick.uniform);
        } else {
            vxp_terrain_swap_brick(rewrite->world, rewrite->terrain, item->at, &item->brick);
        }
    }
}

vxp_result vxp_rewrite_finish(vxp_rewrite *rewrite, vxp_result result) {
    if (rewrite->count == 0) {
        return result;
    }
    if (result == VXP_OK) {
        commit(rewrite);
    }
    for (size_t i = 0; i < rewrite->count; i++) {
        const vxp_replacement *item = &rewrite->items[i];
        if (!item->is_page) {
            vxp_release(rewrite->world, item->brick.data);
            vxp_page_close(rewrite->world, rewrite->terrain, item->at);
        }
    }
    vxp_terrain_validate(rewrite->world, rewrite->terrain);
    vxp_release(rewrite->world, rewrite->items);
    rewrite->world->after_change(rewrite->world);
    *rewrite = (vxp_rewrite){0};
    return result;
}
