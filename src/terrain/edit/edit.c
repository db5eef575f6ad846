/* Applying an edit: plan it, find the memory, and only then change cells. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit/plan.h"

#include <string.h>

/* A terrain keeps a plan's memory for the next edit, up to this many bricks. */
#define KEPT_TOUCHES 1024u

vxp_result vxp_plan_add_touch(vxp_plan *plan, uint32_t brick) {
    vxp_terrain_state *terrain = plan->terrain;
    VXP_TRY(vxp_reserve(plan->world, &terrain->touches, &terrain->touch_capacity, plan->touch_count + 1,
                        sizeof *terrain->touches));
    terrain->touches[plan->touch_count++] = (vxp_touch){.brick = brick};
    terrain->bricks[brick].touch = (uint32_t)plan->touch_count;
    return VXP_OK;
}

vxp_voxel *vxp_plan_list_cells(const vxp_plan *plan, uint32_t brick, const vxp_bits *cells, vxp_ivec3 origin,
                               vxp_voxel *voxels) {
    const vxp_ivec3 corner = vxp_ivec3_sub(vxp_brick_origin(plan->terrain, brick), origin);
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        for (uint64_t word = cells->words[i]; word != 0; word &= word - 1) {
            const uint32_t place = i * 64 + vxp_word_lowest(word);
            const vxp_ivec3 at = vxp_cell_at_place(plan->terrain, corner, place);
            *voxels++ = (vxp_voxel){at.x, at.y, at.z, vxp_plan_cell(plan, brick, place)};
        }
    }
    return voxels;
}

/* Narrows the cells under the shape to those that the operation changes. */
static void select_cells(const vxp_plan *plan, vxp_touch *touch, vxp_edit_report *report) {
    const vxp_brick *brick = &plan->terrain->bricks[touch->brick];
    const vxp_edit *edit = plan->edit;
    if (edit->operation == VXP_EDIT_FILL || edit->operation == VXP_EDIT_STAMP) {
        vxp_bits_remove(&touch->edited, vxp_brick_solid(brick));
        report->added_cells += vxp_bits_count(&touch->edited);
        return;
    }
    vxp_bits_keep(&touch->edited, vxp_brick_solid(brick));
    const uint32_t removed = edit->operation == VXP_EDIT_CARVE;
    const uint8_t shared = brick->uniform.material;
    if (shared == 0) {
        VXP_EACH_BIT (place, &touch->edited) {
            const uint8_t material = vxp_brick_cell(brick, place).material;
            if (plan->world->materials[material].hardness > edit->power) {
                vxp_bits_clear(&touch->edited, place);
            } else {
                report->removed_by_material[material] += removed;
            }
        }
    } else if (plan->world->materials[shared].hardness > edit->power) {
        touch->edited = vxp_no_bits;
    }
    const uint32_t count = vxp_bits_count(&touch->edited);
    report->removed_by_material[shared] += shared != 0 ? removed * count : 0;
    *(removed ? &report->removed_cells : &report->painted_cells) += count;
}

static vxp_result make_plan(vxp_plan *plan, vxp_edit_report *report) {
    vxp_terrain_state *terrain = plan->terrain;
    VXP_TRY(vxp_plan_shape(plan));
    for (size_t i = 0; i < plan->touch_count; i++) {
        vxp_touch *touch = &terrain->touches[i];
        select_cells(plan, touch, report);
        const bool stays_uniform =
            !vxp_bits_any(&touch->edited) || (vxp_bits_all(&touch->edited) && plan->edit->operation != VXP_EDIT_STAMP);
        VXP_TRY(stays_uniform ? VXP_OK : vxp_brick_expand(plan->world, &terrain->bricks[touch->brick]));
    }
    if (terrain->desc.loose == VXP_LOOSE_STAY) {
        return VXP_OK;
    }
    VXP_TRY(vxp_plan_islands(plan));
    for (size_t i = 0; i < plan->island_count; i++) {
        *(plan->islands[i].crumbles ? &report->crumbled_cells : &report->piece_cells) += plan->islands[i].cells;
    }
    return vxp_plan_pieces(plan);
}

static vxp_result throw_cells(const vxp_plan *plan, const vxp_edit_sink *sink, const vxp_edit_report *report) {
    const vxp_ivec3 origin = {0, 0, 0};
    vxp_voxel *voxels = NULL;
    VXP_TRY(sink->reserve(sink->user, (size_t)report->removed_cells + report->crumbled_cells, &voxels));
    for (size_t i = 0; i < plan->touch_count && report->removed_cells > 0; i++) {
        const vxp_touch *touch = &plan->terrain->touches[i];
        voxels = vxp_plan_list_cells(plan, touch->brick, &touch->edited, origin, voxels);
    }
    for (size_t i = 0; i < plan->island_count; i++) {
        const vxp_island *island = &plan->islands[i];
        for (size_t j = 0; j < island->patch_count && island->crumbles; j++) {
            const vxp_patch *patch = &plan->patches[island->first_patch + j];
            voxels = vxp_plan_list_cells(plan, patch->brick, &patch->cells, origin, voxels);
        }
    }
    return VXP_OK;
}

/* Here and in set_cells(), a brick without data changes as a whole. */
static void remove_cells(vxp_brick *brick, const vxp_bits *cells) {
    vxp_brick_data *data = brick->data;
    if (data == NULL) {
        brick->uniform = (vxp_cell){0};
        return;
    }
    for (uint32_t i = 0; i < VXP_BRICK_WORDS; i++) {
        for (uint64_t word = cells->words[i]; word != 0;) {
            const uint32_t first = vxp_word_lowest(word);
            const uint64_t past_run = word + ((uint64_t)1 << first);
            const uint32_t end = past_run != 0 ? vxp_word_lowest(past_run) : 64;
            memset(&data->cells[i * 64 + first], 0, (end - first) * sizeof(vxp_cell));
            word &= past_run;
        }
    }
    vxp_bits_remove(&data->solid, cells);
    data->hash = 0;
}

static void set_cells(vxp_brick *brick, const vxp_bits *cells, vxp_cell paint) {
    if (brick->data == NULL) {
        brick->uniform = vxp_painted(brick->uniform, paint);
        return;
    }
    VXP_EACH_BIT (place, cells) {
        brick->data->cells[place] = vxp_painted(brick->data->cells[place], paint);
    }
}

static void write_voxels(const vxp_plan *plan) {
    const vxp_terrain_state *terrain = plan->terrain;
    for (size_t i = 0; i < plan->edit->voxels.count; i++) {
        const vxp_voxel voxel = plan->edit->voxels.voxels[i];
        const vxp_ivec3 at = vxp_ivec3_add(plan->edit->offset, (vxp_ivec3){voxel.x, voxel.y, voxel.z});
        if (voxel.cell.material != 0 && vxp_grid_holds(terrain->desc.size, at) &&
            vxp_terrain_cell(terrain, at).material == 0) {
            terrain->bricks[vxp_brick_of(terrain, at)].data->cells[vxp_place_of(terrain, at)] = voxel.cell;
        }
    }
}

static void note_change(vxp_terrain_state *terrain, uint32_t brick, const vxp_bits *cells, bool solidity_changed,
                        vxp_edit_report *report) {
    vxp_brick_mark_changed(terrain, brick, solidity_changed);
    report->region = vxp_region_join(report->region, vxp_brick_region_of(terrain, brick, cells));
}

static void commit(vxp_plan *plan, vxp_edit_report *report) {
    vxp_terrain_state *terrain = plan->terrain;
    const vxp_edit_operation operation = plan->edit->operation;
    write_voxels(plan);
    for (size_t i = 0; i < plan->touch_count; i++) {
        const vxp_touch *touch = &terrain->touches[i];
        vxp_brick *brick = &terrain->bricks[touch->brick];
        if (!vxp_bits_any(&touch->edited)) {
            continue;
        }
        if (operation == VXP_EDIT_CARVE) {
            remove_cells(brick, &touch->edited);
        } else if (operation != VXP_EDIT_STAMP) {
            set_cells(brick, &touch->edited, plan->edit->cell);
        }
        if (operation != VXP_EDIT_CARVE && brick->data != NULL) {
            vxp_brick_refresh(brick);
        }
        note_change(terrain, touch->brick, &touch->edited, operation != VXP_EDIT_PAINT, report);
    }
    for (size_t i = 0; i < plan->patch_count; i++) {
        const vxp_patch *patch = &plan->patches[i];
        remove_cells(&terrain->bricks[patch->brick], &patch->cells);
        note_change(terrain, patch->brick, &patch->cells, true, report);
    }
    terrain->solid_cells += report->added_cells;
    terrain->solid_cells -= (uint64_t)report->removed_cells + report->crumbled_cells + report->piece_cells;

    /* The old pieces go last, since the edit may have been a stamp of one of them. */
    const vxp_piece_store old_pieces = terrain->pieces;
    terrain->pieces = plan->pieces;
    plan->pieces = old_pieces;
    report->pieces = terrain->pieces.pieces;
    report->piece_count = terrain->pieces.count;
}

static void release_plan(vxp_plan *plan) {
    vxp_terrain_state *terrain = plan->terrain;
    for (size_t i = 0; i < plan->touch_count; i++) {
        vxp_brick *brick = &terrain->bricks[terrain->touches[i].brick];
        brick->touch = 0;
        vxp_brick_settle(plan->world, brick);
    }
    if (terrain->touch_capacity > KEPT_TOUCHES) {
        vxp_release(plan->world, terrain->touches);
        terrain->touches = NULL;
        terrain->touch_capacity = 0;
    }
    vxp_release(plan->world, plan->patches);
    vxp_release(plan->world, plan->islands);
    vxp_piece_store_release(plan->world, &plan->pieces);
}

vxp_result vxp_edit_apply(vxp_world *world, vxp_terrain_state *terrain, const vxp_edit *edit, const vxp_edit_sink *sink,
                          vxp_edit_report *report) {
    vxp_plan plan = {.world = world, .terrain = terrain, .edit = edit};
    vxp_edit_report draft = {0};
    vxp_result result = make_plan(&plan, &draft);
    if (result == VXP_OK && sink != NULL) {
        result = throw_cells(&plan, sink, &draft);
    }
    if (result == VXP_OK) {
        commit(&plan, &draft);
    }
    if (result == VXP_OK && report != NULL) {
        *report = draft;
    }
    release_plan(&plan);
    return result;
}
