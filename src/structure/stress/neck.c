/* Necks: layers inside a node that are much narrower than its ends, as a notch leaves them. */
#include "structure/anchors.h"
#include "structure/stress/analysis.h"

/* A layer is a neck if it has at most this share of the area at the node's ends. */
#define NECK_SHARE 0.7

static uint32_t layer_area(const vxp_bits *cells, int axis, int32_t layer) {
    return vxp_word_count(vxp_block_section(cells, axis, layer));
}

/* Whether the layer goes on into a block beside it that has no neck there, as at the hollow side of a curved beam. */
static bool is_braced(const vxp_terrain_state *terrain, const vxp_stress_node *node, int axis, int32_t layer) {
    const uint64_t section = vxp_block_section(&node->cells, axis, layer);
    for (int side = 0; side < 4; side++) {
        const int32_t step = side % 2 * 2 - 1;
        const vxp_ivec3 block =
            vxp_ivec3_add(node->block, vxp_section_cell(axis, 0, side < 2 ? step : 0, side < 2 ? 0 : step));
        const vxp_bits cells =
            vxp_grid_holds(vxp_all_blocks(terrain).size, block) ? vxp_block_solid(terrain, block) : vxp_no_bits;
        if ((vxp_faces_beyond(section, side) & vxp_block_section(&cells, axis, layer)) != 0 &&
            layer_area(&cells, axis, layer) >
                NECK_SHARE * VXP_MIN(layer_area(&cells, axis, 0), layer_area(&cells, axis, 7))) {
            return true;
        }
    }
    return false;
}

int32_t vxp_find_neck(const vxp_stress_task *task, const vxp_stress_bond *bond, int side) {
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
    return neck >= 0 && is_braced(task->terrain, node, bond->axis, neck) ? -1 : neck;
}

/* The faces of a node's bond that lie between a layer and the node's face with the bond `judged`. */
static uint64_t faces_before(const vxp_stress_bond *bond, const vxp_stress_bond *judged, int side, int32_t layer) {
    if (bond->axis == judged->axis) {
        return bond->nodes[side] == judged->nodes[side] ? bond->section : 0;
    }
    const uint64_t columns =
        (side == 1 ? (UINT64_C(1) << layer) - 1 : UINT64_C(0xFE) << layer & 0xFF) * VXP_FIRST_COLUMN;
    const uint64_t rows = side == 1 ? (UINT64_C(1) << 8 * layer) - 1 : ~UINT64_C(0xFF) << 8 * layer;
    return bond->section & (judged->axis == vxp_column_axis(bond->axis) ? columns : rows);
}

/* A neck carries whatever the node's bonds exert on the part of it that lies to one side. */
double vxp_neck_ratio(const vxp_analysis *analysis, const vxp_stress_bond *judged, int side, int32_t layer,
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
    const vxp_screw stretch = vxp_spring_deflect(&yield, &load, 1.0);
    const vxp_joint_stress stress = vxp_judge_joint(&neck, &stretch, strengths);
    return vxp_joint_ratio(&stress);
}
