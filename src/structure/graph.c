#include "structure/graph.h"

#include "base/assert.h"
#include "base/check.h"
#include "base/memory.h"

vxp_bits vxp_first_part(const vxp_bits *solid, bool is_2d) {
    vxp_bits part = vxp_no_bits, before = vxp_no_bits;
    vxp_bits_set(&part, vxp_bits_next(solid, 0));
    while (!vxp_bits_equal(&part, &before)) {
        before = part;
        part = vxp_bits_spread(&before, is_2d);
        vxp_bits_keep(&part, solid);
    }
    return part;
}

static vxp_result add_parts(vxp_support_graph *graph, vxp_ivec3 brick, vxp_bits left, bool is_joined) {
    for (bool is_last = false; !is_last;) {
        VXP_TRY(vxp_reserve(graph->world, &graph->nodes, &graph->node_capacity, graph->node_count + 1,
                            sizeof *graph->nodes));
        const vxp_bits part = is_joined ? left : vxp_first_part(&left, graph->terrain->is_2d);
        vxp_bits_remove(&left, &part);
        is_last = !vxp_bits_any(&left);
        graph->nodes[graph->node_count++] = (vxp_node){.part = {brick, part}, .is_last = is_last};
    }
    return VXP_OK;
}

vxp_result vxp_graph_open_brick(vxp_support_graph *graph, vxp_ivec3 brick, uint32_t *first) {
    *first = (uint32_t)vxp_map_get(&graph->first_nodes, vxp_brick_key(brick));
    if (*first != 0) {
        return VXP_OK;
    }
    const vxp_brick *source = vxp_terrain_brick(graph->terrain, brick);
    const bool is_carve = graph->plan != NULL && graph->plan->edit->operation == VXP_EDIT_CARVE;
    const vxp_bits *carved = is_carve ? vxp_plan_edited_cells(graph->plan, brick) : NULL;
    vxp_bits solid = *vxp_brick_solid(source);
    if (carved != NULL) {
        vxp_bits_remove(&solid, carved);
    }
    if (!vxp_bits_any(&solid)) {
        return VXP_OK;
    }
    const size_t index = graph->node_count;
    const bool is_joined = carved == NULL && vxp_brick_is_joined(source);
    VXP_TRY(add_parts(graph, brick, solid, is_joined));
    if (carved == NULL && source->data != NULL) {
        source->data->is_joined = graph->nodes[index].is_last;
    }
    *first = (uint32_t)index + 1;
    return vxp_map_set(graph->world, &graph->first_nodes, vxp_brick_key(brick), index + 1);
}

vxp_result vxp_graph_find_bonds(vxp_support_graph *graph, const vxp_patch *cells, int face, vxp_bonds *bonds) {
    static const vxp_ivec3 steps[VXP_FACE_COUNT] = {{-1, 0, 0}, {1, 0, 0},  {0, -1, 0},
                                                    {0, 1, 0},  {0, 0, -1}, {0, 0, 1}};
    const vxp_terrain_state *terrain = graph->terrain;
    const vxp_ivec3 brick = vxp_ivec3_add(cells->brick, steps[face]);
    bonds->count = 0;
    if (!vxp_grid_holds(terrain->brick_grid, brick)) {
        return VXP_OK;
    }
    const vxp_bits touched = vxp_bits_cross(&cells->cells, terrain->is_2d, face);
    if (!vxp_bits_meet(&touched, vxp_brick_solid(vxp_terrain_brick(terrain, brick)))) {
        return VXP_OK;
    }
    uint32_t link;
    VXP_TRY(vxp_graph_open_brick(graph, brick, &link));
    for (; link != 0; link = graph->nodes[link - 1].is_last ? 0 : link + 1) {
        vxp_bits shared = touched;
        vxp_bits_keep(&shared, &graph->nodes[link - 1].part.cells);
        if (vxp_bits_any(&shared)) {
            VXP_ASSERT(bonds->count < VXP_MAX_FACE_BONDS);
            bonds->items[bonds->count++] = (vxp_bond){link - 1, vxp_bits_count(&shared)};
        }
    }
    return VXP_OK;
}

void vxp_graph_release(vxp_support_graph *graph) {
    vxp_release(graph->world, graph->nodes);
    vxp_map_release(graph->world, &graph->first_nodes);
}
