/* Finds what an edit cuts off from the anchors.
 *
 * From each solid neighbour of the cut, a flood goes depth first and downwards first, a brick at a time on sets of
 * bits. It stops at an anchor, or at cells that an earlier flood found to be held; one that runs dry has found an
 * island. So the cost follows the way to the nearest support, and not the size of the terrain. */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/edit/plan.h"

#include <string.h>

/* As vxp_bits_cross() numbers them. The last is tried first, and a 2D terrain skips those of z. */
static const int face_order[6] = {3, 5, 4, 1, 0, 2};

typedef struct search {
    vxp_plan *plan;
    bool has_anchor_materials;
    bool is_held; /* The verdict on the flood in progress. */
    vxp_patch *stack;
    size_t stack_count, stack_capacity;
} search;

static vxp_touch *open_brick(vxp_plan *plan, uint32_t brick) {
    vxp_touch *touch = vxp_plan_touch(plan, brick);
    if (touch != NULL && !touch->is_searched) {
        touch->is_searched = true;
        touch->open = *vxp_brick_solid(&plan->terrain->bricks[brick]);
        vxp_bits_remove(&touch->open, plan->edit->operation == VXP_EDIT_CARVE ? &touch->edited : &vxp_no_bits);
    }
    return touch;
}

/* The solid cells across one face of a patch's brick that the patch touches. False if there are none. */
static bool step_across(const vxp_terrain_state *terrain, const vxp_patch *from, int face, vxp_patch *to) {
    const int32_t sign = face % 2 * 2 - 1;
    const vxp_ivec3 size = terrain->brick_size;
    const vxp_ivec3 step = {(face / 2 == 0) * sign * size.x, (face / 2 == 1) * sign * size.y,
                            (face / 2 == 2) * sign * size.z};
    const vxp_ivec3 origin = vxp_ivec3_add(vxp_brick_origin(terrain, from->brick), step);
    if (!vxp_grid_holds(terrain->desc.size, origin)) {
        return false;
    }
    *to = (vxp_patch){vxp_brick_of(terrain, origin), vxp_bits_cross(&from->cells, terrain->is_2d, face)};
    vxp_bits_keep(&to->cells, vxp_brick_solid(&terrain->bricks[to->brick]));
    return vxp_bits_any(&to->cells);
}

static bool has_anchor_material(const vxp_plan *plan, const vxp_patch *patch) {
    const uint8_t shared = plan->terrain->bricks[patch->brick].uniform.material;
    if (shared != 0 && plan->edit->operation == VXP_EDIT_CARVE) {
        return plan->world->materials[shared].anchor;
    }
    VXP_EACH_BIT (place, &patch->cells) {
        if (plan->world->materials[vxp_plan_cell(plan, patch->brick, place).material].anchor) {
            return true;
        }
    }
    return false;
}

static bool has_anchor(const search *state, const vxp_patch *patch) {
    const vxp_terrain_state *terrain = state->plan->terrain;
    const vxp_terrain_desc *desc = &terrain->desc;
    const vxp_region region = vxp_brick_region_of(terrain, patch->brick, &patch->cells);
    const vxp_ivec3 min = region.min, end = vxp_region_end(region);
    const bool is_at_border = min.x == 0 || min.y == 0 || end.x == desc->size.x || end.y == desc->size.y ||
                              (!terrain->is_2d && (min.z == 0 || end.z == desc->size.z));
    if ((desc->anchor_ground && min.y == 0) || (desc->border == VXP_BORDER_SOLID && is_at_border)) {
        return true;
    }
    for (uint32_t i = 0; i < desc->anchor_count; i++) {
        const vxp_bits anchored = vxp_brick_bits_in(terrain, patch->brick, desc->anchors[i]);
        if (vxp_bits_meet(&anchored, &patch->cells)) {
            return true;
        }
    }
    return state->has_anchor_materials && has_anchor_material(state->plan, patch);
}

/* Grows `cells` to all of `open` that they are joined to within the brick. */
static void flood_brick(vxp_bits *cells, const vxp_bits *open, bool is_2d) {
    if (vxp_bits_all(open)) {
        *cells = *open;
        return;
    }
    for (vxp_bits before = vxp_no_bits; memcmp(&before, cells, sizeof before) != 0;) {
        before = *cells;
        *cells = vxp_bits_spread(&before, is_2d);
        vxp_bits_keep(cells, open);
    }
}

static vxp_result push(search *state, const vxp_patch *patch) {
    const vxp_touch *touch = open_brick(state->plan, patch->brick);
    if (touch == NULL) {
        return VXP_ERROR_MEMORY;
    }
    state->is_held |= vxp_bits_meet(&patch->cells, &touch->held);
    if (vxp_bits_meet(&patch->cells, &touch->open)) {
        VXP_TRY(vxp_reserve(state->plan->world, &state->stack, &state->stack_capacity, state->stack_count + 1,
                            sizeof *state->stack));
        state->stack[state->stack_count++] = *patch;
    }
    return VXP_OK;
}

static vxp_touch *touch_of(const vxp_plan *plan, uint32_t brick) {
    return &plan->terrain->touches[plan->terrain->bricks[brick].touch - 1];
}

static vxp_result visit(search *state, vxp_patch patch) {
    vxp_plan *plan = state->plan;
    vxp_touch *touch = touch_of(plan, patch.brick);
    vxp_bits_keep(&patch.cells, &touch->open);
    if (!vxp_bits_any(&patch.cells)) {
        return VXP_OK;
    }
    flood_brick(&patch.cells, &touch->open, plan->terrain->is_2d);
    vxp_bits_remove(&touch->open, &patch.cells);
    VXP_TRY(vxp_reserve(plan->world, &plan->patches, &plan->patch_capacity, plan->patch_count + 1, sizeof patch));
    plan->patches[plan->patch_count++] = patch;
    state->is_held = has_anchor(state, &patch);
    for (int i = 0; i < 6 && !state->is_held; i++) {
        vxp_patch next;
        VXP_TRY(step_across(plan->terrain, &patch, face_order[i], &next) ? push(state, &next) : VXP_OK);
    }
    return VXP_OK;
}

static vxp_result add_island(vxp_plan *plan, size_t first_patch) {
    vxp_island island = {.first_patch = first_patch, .patch_count = plan->patch_count - first_patch};
    for (size_t i = first_patch; i < plan->patch_count; i++) {
        island.cells += vxp_bits_count(&plan->patches[i].cells);
    }
    island.crumbles =
        plan->terrain->desc.loose == VXP_LOOSE_CRUMBLE || island.cells < plan->terrain->desc.min_piece_cells;
    VXP_TRY(vxp_reserve(plan->world, &plan->islands, &plan->island_capacity, plan->island_count + 1, sizeof island));
    plan->islands[plan->island_count++] = island;
    return VXP_OK;
}

static vxp_result flood_from(search *state, uint32_t brick, uint32_t place) {
    vxp_plan *plan = state->plan;
    const size_t first_patch = plan->patch_count;
    vxp_patch seed = {.brick = brick};
    vxp_bits_set(&seed.cells, place);
    state->stack_count = 0;
    VXP_TRY(visit(state, seed));
    while (state->stack_count > 0 && !state->is_held) {
        VXP_TRY(visit(state, state->stack[--state->stack_count]));
    }
    if (!state->is_held) {
        return add_island(plan, first_patch);
    }
    while (plan->patch_count > first_patch) {
        const vxp_patch *patch = &plan->patches[--plan->patch_count];
        vxp_bits_add(&touch_of(plan, patch->brick)->held, &patch->cells);
    }
    return VXP_OK;
}

static vxp_result flood_from_each(search *state, vxp_patch seeds) {
    for (;;) {
        const vxp_touch *touch = open_brick(state->plan, seeds.brick);
        if (touch == NULL) {
            return VXP_ERROR_MEMORY;
        }
        vxp_bits_keep(&seeds.cells, &touch->open);
        if (!vxp_bits_any(&seeds.cells)) {
            return VXP_OK;
        }
        VXP_TRY(flood_from(state, seeds.brick, vxp_bits_next(&seeds.cells, 0)));
    }
}

static vxp_result search_around(search *state, vxp_patch edited) {
    const vxp_plan *plan = state->plan;
    const vxp_terrain_state *terrain = plan->terrain;
    if (plan->edit->operation == VXP_EDIT_PAINT) {
        /* Paint cuts nothing, but it may cover an anchor with another material. */
        VXP_EACH_BIT (place, &edited.cells) {
            if (!plan->world->materials[vxp_brick_cell(&terrain->bricks[edited.brick], place).material].anchor) {
                vxp_bits_clear(&edited.cells, place);
            }
        }
        return flood_from_each(state, edited);
    }
    VXP_TRY(flood_from_each(state, (vxp_patch){edited.brick, vxp_bits_spread(&edited.cells, terrain->is_2d)}));
    for (int face = 0; face < 6; face++) {
        vxp_patch next;
        VXP_TRY(step_across(terrain, &edited, face, &next) ? flood_from_each(state, next) : VXP_OK);
    }
    return VXP_OK;
}

vxp_result vxp_plan_islands(vxp_plan *plan) {
    if (plan->edit->operation != VXP_EDIT_CARVE && plan->edit->operation != VXP_EDIT_PAINT) {
        return VXP_OK;
    }
    search state = {.plan = plan};
    for (int material = 1; material < VXP_MATERIAL_COUNT; material++) {
        state.has_anchor_materials |= plan->world->materials[material].anchor;
    }
    vxp_result result = VXP_OK;
    const size_t edited_count = plan->touch_count;
    for (size_t i = 0; i < edited_count && result == VXP_OK; i++) {
        const vxp_touch *touch = &plan->terrain->touches[i];
        result = search_around(&state, (vxp_patch){touch->brick, touch->edited});
    }
    vxp_release(plan->world, state.stack);
    return result;
}
