#include "structure/loose.h"

#include "base/check.h"
#include "base/memory.h"
#include "structure/anchors.h"
#include "structure/split.h"
#include "terrain/cells/mass.h"

static vxp_result add_start(vxp_loose_search *search, uint32_t node) {
    VXP_TRY(vxp_reserve(search->plan->world, &search->starts, &search->start_capacity, search->start_count + 1,
                        sizeof *search->starts));
    search->starts[search->start_count++] = node;
    return VXP_OK;
}

static vxp_result start_within(vxp_loose_search *search, vxp_ivec3 brick, const vxp_bits *cells) {
    uint32_t link;
    VXP_TRY(vxp_graph_open_brick(&search->graph, brick, &link));
    for (; link != 0; link = search->graph.nodes[link - 1].is_last ? 0 : link + 1) {
        if (vxp_bits_meet(&search->graph.nodes[link - 1].part.cells, cells)) {
            VXP_TRY(add_start(search, link - 1));
        }
    }
    return VXP_OK;
}

static vxp_result start_around(vxp_loose_search *search, const vxp_patch *edited) {
    const vxp_plan *plan = search->plan;
    if (plan->edit->operation == VXP_EDIT_PAINT) {
        /* Paint cuts nothing, but it may cover an anchor with another material. */
        const vxp_bits covered =
            vxp_anchor_material_cells(plan->world, vxp_terrain_brick(plan->terrain, edited->brick), &edited->cells);
        return vxp_bits_any(&covered) ? start_within(search, edited->brick, &covered) : VXP_OK;
    }
    const vxp_bits beside = vxp_bits_spread(&edited->cells, plan->terrain->is_2d);
    VXP_TRY(start_within(search, edited->brick, &beside));
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        vxp_bonds bonds;
        VXP_TRY(vxp_graph_find_bonds(&search->graph, edited, face, &bonds));
        for (uint32_t i = 0; i < bonds.count; i++) {
            VXP_TRY(add_start(search, bonds.items[i].node));
        }
    }
    return VXP_OK;
}

vxp_result vxp_search_add_island(vxp_loose_search *search, uint32_t first) {
    const size_t first_patch = search->plan->patch_count;
    for (uint32_t link = first + 1; link != 0; link = search->graph.nodes[link - 1].next) {
        VXP_TRY(vxp_plan_add_patch(search->plan, &search->graph.nodes[link - 1].part));
    }
    return vxp_plan_add_island(search->plan, first_patch);
}

/* Whether nothing holds the terrain up: it is a body, or it splits and had no anchor before the edit. */
static vxp_result find_freedom(const vxp_plan *plan, bool *is_free) {
    vxp_terrain_state *terrain = plan->terrain;
    *is_free = terrain->desc.is_dynamic;
    if (!*is_free && vxp_terrain_splits(terrain) && !vxp_has_anchor_positions(terrain)) {
        VXP_TRY(vxp_terrain_keep_moments(plan->world, terrain));
        *is_free = !vxp_terrain_has_anchor_material(plan->world, terrain);
    }
    return VXP_OK;
}

static vxp_result find_islands(vxp_loose_search *search) {
    bool is_free;
    VXP_TRY(find_freedom(search->plan, &is_free));
    if (is_free && search->plan->edit->operation == VXP_EDIT_PAINT) {
        return VXP_OK;
    }
    VXP_TRY(vxp_plan_index(search->plan));
    vxp_patch edited;
    for (vxp_plan_cursor cursor = {0}; vxp_plan_next_edited(search->plan, &cursor, &edited);) {
        VXP_TRY(start_around(search, &edited));
    }
    return is_free ? vxp_search_free(search) : vxp_search_unanchored(search);
}

vxp_result vxp_plan_loose(vxp_plan *plan) {
    const vxp_edit_operation operation = plan->edit->operation;
    if (plan->terrain->desc.loose == VXP_LOOSE_STAY || plan->edited_cells == 0 ||
        (operation != VXP_EDIT_CARVE && operation != VXP_EDIT_PAINT)) {
        return VXP_OK;
    }
    vxp_loose_search search = {.plan = plan, .graph = {.world = plan->world, .terrain = plan->terrain, .plan = plan}};
    const vxp_result result = find_islands(&search);
    plan->searched_nodes = search.graph.node_count;
    vxp_graph_release(&search.graph);
    vxp_release(plan->world, search.starts);
    return result;
}
