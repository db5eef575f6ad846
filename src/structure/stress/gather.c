/* Builds an analysis's graph outwards from a block, as far as the anchors and the ground. */
#include "structure/stress/analysis.h"

#include "base/check.h"
#include "base/memory.h"
#include "structure/anchors.h"

/* Costs, in about nanoseconds. */
#define NODE_COST 900u
#define BOND_COST 120u

static bool is_anchored_by_position(const vxp_terrain_state *terrain, const vxp_stress_node *node) {
    const vxp_ivec3 origin = vxp_block_origin(node->block);
    vxp_patch patch = {.brick = vxp_brick_of(terrain, origin), .cells = node->cells};
    if (terrain->is_2d) {
        patch.cells = vxp_no_bits;
        VXP_EACH_BIT (place, &node->cells) {
            vxp_bits_set(&patch.cells, vxp_place_of(terrain, vxp_block_cell(origin, place)));
        }
    }
    return vxp_is_anchored_by_position(terrain, &patch);
}

vxp_result vxp_gather_block(vxp_stress_task *task, vxp_ivec3 block, uint32_t *first) {
    vxp_analysis *analysis = task->analysis;
    *first = (uint32_t)vxp_map_get(&analysis->first_nodes, vxp_block_key(block));
    if (*first != 0) {
        return VXP_OK;
    }
    vxp_bits left = vxp_block_solid(task->terrain, block);
    if (!vxp_bits_any(&left)) {
        return VXP_OK;
    }
    VXP_TRY(vxp_reserve(task->world, &analysis->nodes, &analysis->node_capacity,
                        analysis->node_count + VXP_MAX_BLOCK_NODES, sizeof *analysis->nodes));
    VXP_TRY(vxp_map_set(task->world, &analysis->first_nodes, vxp_block_key(block), analysis->node_count + 1));
    *first = (uint32_t)analysis->node_count + 1;
    const bool is_frontier = analysis->node_count >= VXP_MAX_STRESS_NODES;
    const bool is_ground = vxp_is_ground(task->structure, task->terrain, block);
    const bool is_joined = !task->terrain->is_2d && vxp_brick_is_joined(vxp_block_brick(task->terrain, block));
    for (bool is_last = false; !is_last;) {
        vxp_stress_node *node = &analysis->nodes[analysis->node_count++];
        *node = (vxp_stress_node){.block = block, .cells = is_joined ? left : vxp_first_part(&left, false)};
        vxp_bits_remove(&left, &node->cells);
        is_last = node->is_last = !vxp_bits_any(&left);
        if (vxp_find_substance(task, node) || (is_ground && vxp_block_section(&node->cells, 1, 0) != 0) ||
            is_anchored_by_position(task->terrain, node)) {
            node->kind = VXP_NODE_FIXED;
        } else if (is_frontier) {
            node->kind = VXP_NODE_FRONTIER;
        }
        task->work += NODE_COST;
    }
    vxp_stress_area *area = vxp_structure_find_area(task->structure, vxp_block_of(block));
    if (area != NULL) {
        analysis->nodes[*first - 1].was_stale = vxp_bits_has(&area->stale, vxp_block_place(block));
        vxp_bits_clear(&area->stale, vxp_block_place(block));
    }
    return VXP_OK;
}

void vxp_link_bond(vxp_analysis *analysis, uint32_t bond) {
    vxp_stress_bond *own = &analysis->bonds[bond];
    for (int side = 0; side < 2; side++) {
        own->next_bonds[side] = analysis->nodes[own->nodes[side]].first_bond;
        analysis->nodes[own->nodes[side]].first_bond = bond + 1;
        uint32_t *link = &analysis->nodes[own->nodes[side]].face_bonds[2 * own->axis + 1 - side];
        if (*link == 0 || vxp_word_count(analysis->bonds[*link - 1].section) < vxp_word_count(own->section)) {
            *link = bond + 1;
        }
    }
}

static void add_bonds(vxp_stress_task *task, uint32_t node, int face, uint64_t own_section, uint32_t first) {
    vxp_analysis *analysis = task->analysis;
    const int axis = face / 2;
    const bool is_ahead = face % 2 == 1;
    for (uint32_t link = first; link != 0; link = analysis->nodes[link - 1].is_last ? 0 : link + 1) {
        const uint32_t other = link - 1;
        /* A free node that came earlier has made its bonds already. */
        if (other < node && analysis->nodes[other].kind == VXP_NODE_FREE) {
            continue;
        }
        const uint64_t section = own_section & vxp_block_section(&analysis->nodes[other].cells, axis, is_ahead ? 0 : 7);
        if (section != 0) {
            vxp_stress_bond *bond = &analysis->bonds[analysis->bond_count];
            *bond = (vxp_stress_bond){
                .nodes = {is_ahead ? node : other, is_ahead ? other : node}, .section = section, .axis = (uint8_t)axis};
            vxp_link_bond(analysis, (uint32_t)analysis->bond_count++);
            task->work += BOND_COST;
        }
    }
}

vxp_result vxp_gather_bonds(vxp_stress_task *task, uint32_t node) {
    vxp_analysis *analysis = task->analysis;
    if (analysis->nodes[node].kind != VXP_NODE_FREE) {
        return VXP_OK;
    }
    const vxp_ivec3 blocks = vxp_all_blocks(task->terrain).size;
    uint64_t sections[VXP_FACE_COUNT];
    uint32_t firsts[VXP_FACE_COUNT] = {0};
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        const int axis = face / 2, sense = face % 2 * 2 - 1;
        const vxp_ivec3 block = vxp_ivec3_add(analysis->nodes[node].block, vxp_section_cell(axis, sense, 0, 0));
        sections[face] = vxp_block_section(&analysis->nodes[node].cells, axis, sense > 0 ? 7 : 0);
        if (sections[face] == 0 || !vxp_grid_holds(blocks, block)) {
            continue;
        }
        firsts[face] = (uint32_t)vxp_map_get(&analysis->first_nodes, vxp_block_key(block));
        if (firsts[face] == 0) {
            const vxp_bits beyond = vxp_block_solid(task->terrain, block);
            if ((sections[face] & vxp_block_section(&beyond, axis, sense > 0 ? 0 : 7)) != 0) {
                VXP_TRY(vxp_gather_block(task, block, &firsts[face]));
            }
        }
    }
    VXP_TRY(vxp_reserve(task->world, &analysis->bonds, &analysis->bond_capacity,
                        analysis->bond_count + (size_t)VXP_FACE_COUNT * 64, sizeof *analysis->bonds));
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        add_bonds(task, node, face, sections[face], firsts[face]);
    }
    return VXP_OK;
}

void vxp_gather_loads(vxp_stress_task *task) {
    const vxp_analysis *analysis = task->analysis;
    for (size_t i = 0; i < task->structure->load_count; i++) {
        const vxp_block_load *load = &task->structure->loads[i];
        /* Of several nodes in the block, the largest is the likeliest to carry it. */
        vxp_stress_node *largest = NULL;
        for (size_t link = vxp_map_get(&analysis->first_nodes, vxp_block_key(load->block)); link != 0;
             link = analysis->nodes[link - 1].is_last ? 0 : link + 1) {
            vxp_stress_node *node = &analysis->nodes[link - 1];
            largest =
                largest == NULL || vxp_bits_count(&node->cells) > vxp_bits_count(&largest->cells) ? node : largest;
        }
        if (largest != NULL) {
            largest->force = vxp_add(largest->force, load->force);
            largest->torque = vxp_add(largest->torque, load->torque);
        }
    }
}
