/* The end of a plan: changing the cells, which cannot fail, and restoring the canonical form. */
#include "base/memory.h"
#include "terrain/cells/change.h"
#include "terrain/edit/plan.h"

static void commit_page(const vxp_plan *plan, const vxp_edited_page *edited) {
    const vxp_page *page = vxp_terrain_page(plan->terrain, edited->page);
    /* A painted page has been opened if its cells have come loose. */
    if (page->bricks == NULL) {
        vxp_terrain_fill_page(plan->world, plan->terrain, edited->page,
                              vxp_edited_cell(plan->edit, page->whole.uniform));
        return;
    }
    VXP_EACH_BIT (place, &edited->bricks) {
        vxp_brick brick = {.uniform = vxp_edited_cell(plan->edit, page->bricks[place].uniform)};
        vxp_terrain_swap_brick(plan->world, plan->terrain, vxp_brick_at_place(plan->terrain, edited->page, place),
                               &brick);
    }
}

void vxp_plan_commit(vxp_plan *plan) {
    vxp_world *world = plan->world;
    vxp_terrain_state *terrain = plan->terrain;
    vxp_change_begin(world);
    for (size_t i = 0; i < plan->brick_count; i++) {
        vxp_edited_brick *edited = &plan->bricks[i];
        if (plan->edit->operation == VXP_EDIT_CARVE) {
            vxp_terrain_remove_cells(world, terrain, edited->patch.brick, &edited->patch.cells);
        } else {
            vxp_terrain_swap_brick(world, terrain, edited->patch.brick, &edited->replacement);
        }
    }
    for (size_t i = 0; i < plan->page_count; i++) {
        commit_page(plan, &plan->pages[i]);
    }
    for (size_t i = 0; i < plan->patch_count; i++) {
        vxp_terrain_remove_cells(world, terrain, plan->patches[i].brick, &plan->patches[i].cells);
    }
    /* The old pieces live until the plan is released, since the edit may have been a stamp of one of them. */
    const vxp_piece_store old_pieces = terrain->pieces;
    terrain->pieces = plan->pieces;
    plan->pieces = old_pieces;
}

void vxp_plan_report(const vxp_plan *plan, vxp_edit_report *report) {
    if (plan->edit->operation == VXP_EDIT_CARVE) {
        report->removed_cells = (uint32_t)plan->edited_cells;
    } else if (plan->edit->operation == VXP_EDIT_PAINT) {
        report->painted_cells = (uint32_t)plan->edited_cells;
    } else {
        report->added_cells = (uint32_t)plan->edited_cells;
    }
    report->region = plan->region;
    report->crumbled_cells = (uint32_t)plan->crumbled_cells;
    report->piece_cells = (uint32_t)plan->piece_cells;
    report->pieces = plan->terrain->pieces.pieces;
    report->piece_count = plan->terrain->pieces.count;
}

void vxp_plan_release(vxp_plan *plan) {
    vxp_world *world = plan->world;
    vxp_terrain_state *terrain = plan->terrain;
    for (size_t i = 0; i < plan->brick_count; i++) {
        vxp_release(world, plan->bricks[i].replacement.data);
        vxp_terrain_settle_brick(world, terrain, plan->bricks[i].patch.brick);
    }
    for (size_t i = 0; i < plan->patch_count; i++) {
        vxp_terrain_settle_brick(world, terrain, plan->patches[i].brick);
    }
    for (size_t i = 0; i < plan->brick_count; i++) {
        vxp_page_close(world, terrain, plan->bricks[i].patch.brick);
    }
    for (size_t i = 0; i < plan->page_count; i++) {
        vxp_page_close(world, terrain, vxp_page_bricks(terrain, plan->pages[i].page).min);
    }
    for (size_t i = 0; i < plan->patch_count; i++) {
        vxp_page_close(world, terrain, plan->patches[i].brick);
    }
    vxp_terrain_validate(world, terrain);
    vxp_release(world, plan->bricks);
    vxp_release(world, plan->pages);
    vxp_release(world, plan->patches);
    vxp_release(world, plan->islands);
    vxp_map_release(world, &plan->brick_numbers);
    vxp_map_release(world, &plan->page_numbers);
    vxp_piece_store_release(world, &plan->pieces);
}
