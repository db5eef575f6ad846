/* How near a bond is to breaking. Nodes are rigid, so the springs know nothing of what lies inside a block. Two
 * corrections look there: for the root of a beam, and for a neck. */
#include "structure/anchors.h"
#include "structure/stress/analysis.h"

/* Costs, in about nanoseconds. */
#define BOND_COST 110u
#define CORRECTION_COST 650u

/* Below this ratio a bond is not worth correcting, because no correction for a stub would break it. */
#define CORRECTED_FROM 0.4
#define MAX_STUB_GAIN 2.5

/* A layer is a neck if it has at most this share of the area at the node's ends. */
#define NECK_SHARE 0.7

/* In newtons a cell face: those of its weaker side. */
static vxp_strengths strengths_of(const vxp_stress_task *task, const vxp_stress_bond *bond) {
    const vxp_strengths *first = &task->analysis->nodes[bond->nodes[0]].strengths[2 * bond->axis + 1];
    const vxp_strengths *second = &task->analysis->nodes[bond->nodes[1]].strengths[2 * (size_t)bond->axis];
    const float area = task->terrain->desc.cell_size * task->terrain->desc.cell_size;
    return (vxp_strengths){VXP_MIN(first->tensile, second->tensile) * area,
                           VXP_MIN(first->compressive, second->compressive) * area,
                           VXP_MIN(first->shear, second->shear) * area};
}

/* How many cells a fibre on the surface runs on into a node before it meets a wall, a floor or an anchor. It is 0 for
 * one that runs right through a free node, since the next bond then takes over. */
static int32_t stub_length(const vxp_stress_task *task, const vxp_stress_bond *bond, vxp_fibre edge, int side) {
    static const int32_t outwards[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const vxp_terrain_state *terrain = task->terrain;
    const vxp_ivec3 origin = vxp_block_origin(task->analysis->nodes[bond->nodes[1]].block);
    const vxp_ivec3 inwards = vxp_section_cell(bond->axis, side == 1 ? 1 : -1, 0, 0);
    const vxp_ivec3 first = vxp_ivec3_add(origin, vxp_section_cell(bond->axis, side - 1, edge.column, edge.row));
    const bool is_fixed = task->analysis->nodes[bond->nodes[side]].kind == VXP_NODE_FIXED;
    int32_t shortest = INT32_MAX;
    for (int i = 0; i < (terrain->is_2d ? 2 : 4); i++) {
        const vxp_ivec3 aside = vxp_section_cell(bond->axis, 0, outwards[i][0], outwards[i][1]);
        if (vxp_terrain_is_solid(terrain, vxp_ivec3_add(vxp_ivec3_sub(first, inwards), aside))) {
            continue;
        }
        int32_t length = 0;
        vxp_ivec3 cell = first;
        while (length < VXP_BLOCK_SIDE && vxp_terrain_is_solid(terrain, cell) &&
               !vxp_terrain_is_solid(terrain, vxp_ivec3_add(cell, aside)) &&
               !(is_fixed && vxp_is_anchor_cell(task->world, terrain, cell))) {
            length++;
            cell = vxp_ivec3_add(cell, inwards);
        }
        if (vxp_terrain_is_solid(terrain, cell) && (length < VXP_BLOCK_SIDE || is_fixed)) {
            shortest = VXP_MIN(shortest, length);
        }
    }
    return shortest != INT32_MAX ? shortest : 0;
}

/* A beam's root seldom lies on a bond. The pull in a fibre is carried on to the root, at the rate at which it has grown
 * since the bond before. The crack is still made at the bond, where the next analysis sees it. */
static double stub_gain(vxp_stress_task *task, const vxp_stress_bond *bond, vxp_fibre edge) {
    const vxp_analysis *analysis = task->analysis;
    double gain = 1.0;
    for (int side = 0; side < 2; side++) {
        const int32_t length = stub_length(task, bond, edge, side);
        const uint32_t link = analysis->nodes[bond->nodes[1 - side]].face_bonds[2 * bond->axis + 1 - side];
        double before = 0.0;
        if (length > 0 && link != 0) {
            const vxp_joint joint = vxp_bond_joint(analysis, &analysis->bonds[link - 1]);
            const vxp_screw stretch = vxp_find_cross_section(task, &analysis->bonds[link - 1]).stretch;
            before = vxp_corner_pull(vxp_joint_plane(&joint, &stretch), edge.column, edge.row, edge.pull);
        }
        gain = fmax(gain, 1.0 + (1.0 - before / edge.pull) * length / VXP_BLOCK_SIDE);
    }
    return VXP_MIN(gain, MAX_STUB_GAIN);
}

/* The narrowest layer of the node on one side of its largest bond on that face, or -1 if none is a neck. */
static int32_t find_neck(const vxp_stress_task *task, const vxp_stress_bond *bond, int side) {
    const vxp_analysis *analysis = task->analysis;
    const vxp_stress_node *node = &analysis->nodes[bond->nodes[side]];
    const uint32_t near = node->face_bonds[2 * bond->axis + 1 - side], far = node->face_bonds[2 * bond->axis + side];
    /* The bond at its other end takes a free node that lies before this one. */
    if (&analysis->bonds[near - 1] != bond || (node->kind == VXP_NODE_FREE && (side == 0 || far == 0))) {
        return -1;
    }
    uint32_t ends = vxp_word_count(bond->section);
    ends = node->kind == VXP_NODE_FREE ? VXP_MIN(ends, vxp_word_count(analysis->bonds[far - 1].section)) : ends;
    uint32_t least = (uint32_t)(NECK_SHARE * ends) + 1;
    int32_t neck = -1;
    for (int32_t depth = 1; depth < VXP_BLOCK_SIDE; depth++) {
        const int32_t layer = side == 1 ? depth : 7 - depth;
        const uint64_t section = vxp_block_section(&node->cells, bond->axis, layer);
        if (section == 0) {
            break;
        }
        if (vxp_word_count(section) < least) {
            const int32_t face = (int32_t)vxp_word_lowest(section);
            const vxp_ivec3 cell =
                vxp_ivec3_add(vxp_block_origin(node->block), vxp_section_cell(bond->axis, layer, face & 7, face >> 3));
            if (node->kind == VXP_NODE_FIXED && vxp_is_anchor_cell(task->world, task->terrain, cell)) {
                break;
            }
            least = vxp_word_count(section);
            neck = layer;
        }
    }
    return neck;
}

/* The faces of a node's bond that lie between a layer and the node's face with the bond `judged`. */
static uint64_t faces_before(const vxp_stress_bond *bond, const vxp_stress_bond *judged, int side, int32_t layer) {
    if (bond->axis == judged->axis) {
        return bond->nodes[side] == judged->nodes[side] ? bond->section : 0;
    }
    const uint64_t lines = side == 1 ? (UINT64_C(1) << layer) - 1 : 0xFE << layer & 0xFF;
    const bool is_by_columns = judged->axis == (bond->axis == 0 ? 1 : 0);
    const uint64_t rows = side == 1 ? (UINT64_C(1) << 8 * layer) - 1 : ~UINT64_C(0xFF) << 8 * layer;
    return bond->section & (is_by_columns ? lines * 0x0101010101010101u : rows);
}

/* A neck carries whatever the node's bonds exert on the part of it that lies to one side. */
static double neck_ratio(const vxp_analysis *analysis, const vxp_stress_bond *judged, int side, int32_t layer,
                         const vxp_strengths *strengths) {
    const uint32_t index = judged->nodes[side];
    const vxp_stress_node *node = &analysis->nodes[index];
    vxp_screw load = {0};
    for (uint32_t link = node->first_bond; link != 0;) {
        const vxp_stress_bond *bond = &analysis->bonds[link - 1];
        const int own_side = bond->nodes[1] == index;
        vxp_joint part = vxp_bond_joint(analysis, bond);
        part.section = faces_before(bond, judged, side, layer);
        if (part.section != 0) {
            const vxp_spring spring = vxp_joint_spring(&part);
            const vxp_screw stretch = vxp_bond_stretch(analysis, bond), pull = vxp_spring_pull(&spring, &stretch);
            vxp_screw_add(&load, &pull, own_side == side ? 1.0 : -1.0);
        }
        link = bond->next_bonds[own_side];
    }
    const vxp_joint neck = {judged->axis,
                            vxp_ivec3_add(vxp_node_origin(analysis, node), vxp_section_cell(judged->axis, layer, 0, 0)),
                            vxp_block_section(&node->cells, judged->axis, layer)};
    vxp_spring yield = vxp_joint_spring(&neck);
    vxp_spring_invert(&yield);
    const vxp_screw stretch = vxp_spring_give_way(&yield, &load, 1.0);
    const vxp_joint_stress stress = vxp_judge_joint(&neck, &stretch, strengths);
    return vxp_joint_ratio(&stress);
}

/* For a bond that may be near to breaking. */
static double careful_ratio(vxp_stress_task *task, const vxp_stress_bond *bond, const vxp_joint *joint,
                            const vxp_strengths *strengths) {
    const vxp_cross_section whole = vxp_find_cross_section(task, bond);
    vxp_joint_stress stress = vxp_judge_joint(joint, &whole.stretch, strengths);
    stress.opened = vxp_thrust_ratio(&whole, bond->axis, strengths->compressive);
    task->work += CORRECTION_COST;
    if (stress.pulled > stress.pressed && stress.pulled < stress.opened) {
        stress.pulled *= stub_gain(task, bond, stress.most);
    } else if (stress.pressed > stress.slid) {
        stress.pressed *= stub_gain(task, bond, stress.least);
        /* Under an even pressure, the fibre on the surface may be the other one. */
        if (stress.most.pull < 0.0) {
            stress.pressed =
                fmax(stress.pressed, -stress.most.pull / strengths->compressive * stub_gain(task, bond, stress.most));
        }
    }
    return vxp_joint_ratio(&stress);
}

void vxp_judge_bond(vxp_stress_task *task, vxp_stress_bond *bond, float allowance) {
    const vxp_analysis *analysis = task->analysis;
    const vxp_stress_node *nodes = analysis->nodes;
    task->work += BOND_COST;
    bond->ratio = 0.0f;
    bond->layer = nodes[bond->nodes[1]].kind == VXP_NODE_FREE ? 0 : -1;
    if (nodes[bond->nodes[0]].kind == VXP_NODE_FRONTIER || nodes[bond->nodes[1]].kind == VXP_NODE_FRONTIER) {
        return;
    }
    const vxp_joint joint = vxp_bond_joint(analysis, bond);
    const vxp_screw stretch = vxp_bond_stretch(analysis, bond);
    const vxp_strengths strengths = strengths_of(task, bond);
    const vxp_joint_stress stress = vxp_judge_joint(&joint, &stretch, &strengths);
    bond->is_pressed = stress.least.pull + stress.most.pull < 0.0;
    double ratio = vxp_joint_ratio(&stress);
    ratio = ratio > CORRECTED_FROM * allowance ? careful_ratio(task, bond, &joint, &strengths) : ratio;
    for (int side = 0; side < 2; side++) {
        const int32_t layer = find_neck(task, bond, side);
        const double neck = layer >= 0 ? neck_ratio(analysis, bond, side, layer, &strengths) : 0.0;
        task->work += layer >= 0 ? CORRECTION_COST : 0;
        if (neck > ratio) {
            ratio = neck;
            bond->layer = (int8_t)(side == 1 ? layer : layer - VXP_BLOCK_SIDE);
        }
    }
    bond->ratio = (float)fmin(ratio / allowance, 1.0e30);
}
