/* Reading a plan: what it changes, and the terrain as it will be. */
#include "base/check.h"
#include "terrain/edit/plan.h"

bool vxp_plan_next_edited(const vxp_plan *plan, vxp_plan_cursor *cursor, vxp_patch *patch) {
    if (cursor->brick < plan->brick_count) {
        *patch = plan->bricks[cursor->brick++].patch;
        return true;
    }
    for (; cursor->page < plan->page_count; cursor->page++, cursor->place = 0) {
        const vxp_edited_page *edited = &plan->pages[cursor->page];
        const uint32_t place = vxp_bits_next(&edited->bricks, cursor->place);
        if (place < VXP_BRICK_CELLS) {
            *patch = (vxp_patch){vxp_brick_at_place(plan->terrain, edited->page, place), vxp_all_bits};
            cursor->place = place + 1;
            return true;
        }
    }
    return false;
}

vxp_result vxp_plan_index(vxp_plan *plan) {
    VXP_TRY(vxp_map_reserve(plan->world, &plan->brick_numbers, plan->brick_count));
    for (size_t i = 0; i < plan->brick_count; i++) {
        VXP_TRY(vxp_map_set(plan->world, &plan->brick_numbers, vxp_brick_key(plan->bricks[i].patch.brick), i + 1));
    }
    for (size_t i = 0; i < plan->page_count; i++) {
        VXP_TRY(vxp_map_set(plan->world, &plan->page_numbers, vxp_brick_key(plan->pages[i].page), i + 1));
    }
    return VXP_OK;
}

static bool changes_whole(const vxp_plan *plan, vxp_ivec3 brick) {
    const vxp_ivec3 page = vxp_page_of(brick);
    const size_t number = vxp_map_get(&plan->page_numbers, vxp_brick_key(page));
    return number != 0 && vxp_bits_has(&plan->pages[number - 1].bricks,
                                       (uint32_t)vxp_page_place(vxp_terrain_page(plan->terrain, page), brick));
}

const vxp_bits *vxp_plan_edited_cells(const vxp_plan *plan, vxp_ivec3 brick) {
    const size_t number = vxp_map_get(&plan->brick_numbers, vxp_brick_key(brick));
    if (number != 0) {
        return &plan->bricks[number - 1].patch.cells;
    }
    return changes_whole(plan, brick) ? &vxp_all_bits : NULL;
}

vxp_brick vxp_plan_colors(const vxp_plan *plan, vxp_ivec3 brick) {
    const vxp_brick *old = vxp_terrain_brick(plan->terrain, brick);
    if (plan->edit->operation == VXP_EDIT_CARVE) {
        return *old;
    }
    const size_t number = vxp_map_get(&plan->brick_numbers, vxp_brick_key(brick));
    if (number != 0) {
        return plan->bricks[number - 1].replacement;
    }
    return changes_whole(plan, brick) ? (vxp_brick){.uniform = vxp_edited_cell(plan->edit, old->uniform)} : *old;
}
