/* Collects what an edit changes, and finds the memory for it. */
#include "terrain/edit/plan.h"

#include "base/check.h"
#include "base/memory.h"
#include "terrain/cells/change.h"

vxp_result vxp_check_edit_size(vxp_world *world, uint64_t cells) {
    if (cells > UINT32_MAX) {
        return VXP_FAIL(world, VXP_ERROR_LIMIT,
                        "the edit would change or loosen more than %u cells; split it into smaller edits", UINT32_MAX);
    }
    return VXP_OK;
}

static void count_removed(const vxp_plan *plan, uint8_t material, uint32_t cells) {
    if (plan->removed_by_material != NULL && plan->edit->operation == VXP_EDIT_CARVE) {
        plan->removed_by_material[material] += cells;
    }
}

/* Narrows the cells under the shape to those that the operation changes. */
static void select_cells(const vxp_plan *plan, const vxp_brick *brick, vxp_bits *cells) {
    if (plan->edit->operation == VXP_EDIT_FILL) {
        vxp_bits_remove(cells, vxp_brick_solid(brick));
        return;
    }
    vxp_bits_keep(cells, vxp_brick_solid(brick));
    if (brick->uniform.material != 0) {
        *cells = vxp_plan_affects(plan, brick->uniform) ? *cells : vxp_no_bits;
        count_removed(plan, brick->uniform.material, vxp_bits_count(cells));
        return;
    }
    VXP_EACH_BIT (place, cells) {
        const vxp_cell cell = vxp_brick_cell(brick, place);
        if (vxp_plan_affects(plan, cell)) {
            count_removed(plan, cell.material, 1);
        } else {
            vxp_bits_clear(cells, place);
        }
    }
}

vxp_edited_brick *vxp_plan_add_brick(vxp_plan *plan, const vxp_patch *changed) {
    if (vxp_reserve(plan->world, &plan->bricks, &plan->brick_capacity, plan->brick_count + 1, sizeof *plan->bricks) !=
        VXP_OK) {
        return NULL;
    }
    vxp_edited_brick *added = &plan->bricks[plan->brick_count++];
    *added = (vxp_edited_brick){.patch = *changed};
    plan->edited_cells += vxp_bits_count(&changed->cells);
    plan->region = vxp_region_join(plan->region, vxp_brick_region_of(plan->terrain, changed->brick, &changed->cells));
    vxp_brick *brick = vxp_page_open(plan->world, plan->terrain, changed->brick);
    const bool needs_data = plan->edit->operation == VXP_EDIT_CARVE && !vxp_bits_all(&changed->cells);
    if (brick == NULL || (needs_data && vxp_brick_expand(plan->world, brick) != VXP_OK)) {
        return NULL;
    }
    return added;
}

static vxp_result make_replacement(vxp_plan *plan, vxp_edited_brick *edited) {
    const vxp_brick *old = vxp_terrain_brick(plan->terrain, edited->patch.brick);
    if (vxp_brick_is_empty(old)) {
        return vxp_brick_make_part(plan->world, &(vxp_brick){.uniform = plan->edit->cell}, &edited->patch.cells,
                                   &edited->replacement);
    }
    vxp_cell cells[VXP_BRICK_CELLS];
    vxp_brick_read(old, cells);
    VXP_EACH_BIT (place, &edited->patch.cells) {
        cells[place] = vxp_edited_cell(plan->edit, cells[place]);
    }
    return vxp_brick_make(plan->world, cells, &edited->replacement);
}

vxp_result vxp_plan_cover_cells(vxp_plan *plan, const vxp_patch *covered) {
    vxp_patch changed = *covered;
    select_cells(plan, vxp_terrain_brick(plan->terrain, changed.brick), &changed.cells);
    if (!vxp_bits_any(&changed.cells)) {
        return VXP_OK;
    }
    vxp_edited_brick *edited = vxp_plan_add_brick(plan, &changed);
    if (edited == NULL) {
        return VXP_ERROR_MEMORY;
    }
    VXP_TRY(vxp_check_edit_size(plan->world, plan->edited_cells));
    return plan->edit->operation != VXP_EDIT_CARVE ? make_replacement(plan, edited) : VXP_OK;
}

vxp_result vxp_plan_cover_bricks(vxp_plan *plan, const vxp_edited_page *covered) {
    VXP_TRY(vxp_reserve(plan->world, &plan->pages, &plan->page_capacity, plan->page_count + 1, sizeof *plan->pages));
    plan->pages[plan->page_count++] = *covered;
    const vxp_page *page = vxp_terrain_page(plan->terrain, covered->page);
    const vxp_region all = vxp_page_bricks(plan->terrain, covered->page);
    vxp_region changed = all;
    if (covered->is_whole) {
        count_removed(plan, page->whole.uniform.material, vxp_page_brick_count(page) * VXP_BRICK_CELLS);
    } else {
        if (vxp_page_open(plan->world, plan->terrain, all.min) == NULL) {
            return VXP_ERROR_MEMORY;
        }
        changed = (vxp_region){0};
        VXP_EACH_BIT (place, &covered->bricks) {
            count_removed(plan, page->bricks[place].uniform.material, VXP_BRICK_CELLS);
            const vxp_ivec3 at = vxp_ivec3_add(all.min, vxp_grid_cell(all.size, place));
            changed = vxp_region_join(changed, (vxp_region){at, {1, 1, 1}});
        }
    }
    plan->region = vxp_region_join(plan->region, vxp_bricks_cells(plan->terrain, changed));
    plan->edited_cells += (uint64_t)vxp_bits_count(&covered->bricks) * VXP_BRICK_CELLS;
    return vxp_check_edit_size(plan->world, plan->edited_cells);
}

vxp_result vxp_plan_cells(vxp_plan *plan) {
    return plan->edit->operation == VXP_EDIT_STAMP ? vxp_plan_stamp(plan) : vxp_plan_shape(plan);
}

vxp_result vxp_plan_add_patch(vxp_plan *plan, const vxp_patch *patch) {
    VXP_TRY(vxp_reserve(plan->world, &plan->patches, &plan->patch_capacity, plan->patch_count + 1, sizeof *patch));
    plan->patches[plan->patch_count++] = *patch;
    return VXP_OK;
}

/* The ragged cuts of fractures and cracks leave specks. Those of fewer cells than this are not worth a piece. */
static uint32_t splinter_cells(const vxp_plan *plan) {
    if (!plan->edit->is_damage && !vxp_edit_is_fracture(plan->edit)) {
        return 0;
    }
    return plan->terrain->is_2d ? 5 : 16;
}

vxp_result vxp_plan_add_island(vxp_plan *plan, size_t first_patch) {
    vxp_island island = {.first_patch = first_patch, .patch_count = plan->patch_count - first_patch};
    for (size_t i = first_patch; i < plan->patch_count; i++) {
        const vxp_patch *patch = &plan->patches[i];
        island.cells += vxp_bits_count(&patch->cells);
        island.region = vxp_region_join(island.region, vxp_brick_region_of(plan->terrain, patch->brick, &patch->cells));
    }
    plan->region = vxp_region_join(plan->region, island.region);
    const vxp_terrain_settings *settings = &plan->terrain->desc;
    island.crumbles = settings->loose == VXP_LOOSE_CRUMBLE || island.cells < settings->min_piece_cells ||
                      island.cells < splinter_cells(plan);
    if (island.crumbles) {
        plan->crumbled_cells += island.cells;
    } else {
        plan->piece_cells += island.cells;
        plan->piece_count++;
    }
    VXP_TRY(vxp_check_edit_size(plan->world, plan->edited_cells + plan->crumbled_cells + plan->piece_cells));
    VXP_TRY(vxp_reserve(plan->world, &plan->islands, &plan->island_capacity, plan->island_count + 1, sizeof island));
    plan->islands[plan->island_count++] = island;
    for (size_t i = first_patch; i < plan->patch_count; i++) {
        if (vxp_page_open(plan->world, plan->terrain, plan->patches[i].brick) == NULL) {
            return VXP_ERROR_MEMORY;
        }
    }
    return VXP_OK;
}
