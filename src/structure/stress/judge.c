/* How near a bond is to breaking. Nodes are rigid, so the springs know nothing of what lies inside a block. Two
 * corrections look there: one here for the root of a beam, and one in neck.c. */
#include "structure/anchors.h"
#include "structure/stress/analysis.h"

/* Costs, in about nanoseconds. */
#define BOND_COST 190u
#define CORRECTION_COST 650u

/* Below this ratio a bond is not worth correcting, because no correction for a stub would break it. Near the tip of a
 * beam the moment grows so fast that the second limit applies. */
#define CORRECTED_FROM 0.4
#define TIP_CORRECTED_FROM 0.1
#define MAX_STUB_GAIN 10.0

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

/* The pull in a fibre if the same load acted on the cross-section that many cells further along its axis. */
static double pull_further_on(const vxp_cross_section *whole, vxp_joint joint, vxp_fibre edge, int32_t distance) {
    vxp_spring yield = whole->yield;
    yield.center[joint.axis] += distance;
    const vxp_screw stretch = vxp_spring_deflect(&yield, &whole->load, 1.0);
    return vxp_corner_pull(vxp_joint_plane(&joint, &stretch), edge.column, edge.row, edge.pull);
}

/* A beam's root seldom lies on a bond, so the pull in a fibre is carried on to the root. Its rate of growth since the
 * bond before is enough for a column. A bending moment is a parabola, whose slope at the bond follows from the shear.
 * The crack is still made at the bond, where the next analysis sees it. */
static double stub_gain(vxp_stress_task *task, const vxp_stress_bond *bond, const vxp_cross_section *whole,
                        vxp_fibre edge) {
    const vxp_analysis *analysis = task->analysis;
    double gain = 1.0;
    for (int side = 0; side < 2; side++) {
        const double blocks = (double)stub_length(task, bond, edge, side) / VXP_BLOCK_SIDE;
        if (blocks == 0.0) {
            continue;
        }
        const uint32_t link = analysis->nodes[bond->nodes[1 - side]].face_bonds[2 * bond->axis + 1 - side];
        double before = 0.0;
        if (link != 0) {
            const vxp_cross_section earlier = vxp_find_cross_section(task, &analysis->bonds[link - 1]);
            before = pull_further_on(&earlier, vxp_bond_joint(analysis, &analysis->bonds[link - 1]), edge, 0);
        }
        const double ahead =
            pull_further_on(whole, vxp_bond_joint(analysis, bond), edge, (2 * side - 1) * VXP_BLOCK_SIDE);
        const double growth = 1.0 - before / edge.pull, slope = ahead / edge.pull - 1.0;
        gain = fmax(gain, 1.0 + blocks * (slope > growth ? slope + (slope - growth) * blocks : growth));
    }
    return VXP_MIN(gain, MAX_STUB_GAIN);
}

/* Whether the bond is of a short beam: that ends within two blocks on one side, and has its root on the other. */
static bool is_near_tip(vxp_stress_task *task, const vxp_stress_bond *bond, vxp_fibre edge) {
    const vxp_analysis *analysis = task->analysis;
    for (int side = 0; side < 2; side++) {
        const int face = 2 * bond->axis + side;
        const uint32_t link = analysis->nodes[bond->nodes[side]].face_bonds[face];
        if (link == 0 || analysis->nodes[analysis->bonds[link - 1].nodes[side]].face_bonds[face] == 0) {
            task->work += BOND_COST;
            if (stub_length(task, bond, edge, 1 - side) > 0) {
                return true;
            }
        }
    }
    return false;
}

/* For a bond that may be near to breaking. */
static double careful_ratio(vxp_stress_task *task, const vxp_stress_bond *bond, const vxp_joint *joint,
                            const vxp_strengths *strengths) {
    const vxp_cross_section whole = vxp_find_cross_section(task, bond);
    const vxp_screw stretch = vxp_spring_deflect(&whole.yield, &whole.load, 1.0);
    vxp_joint_stress stress = vxp_judge_joint(joint, &stretch, strengths);
    stress.opened = vxp_thrust_ratio(&whole, bond->axis, strengths->compressive);
    task->work += CORRECTION_COST;
    if (stress.pulled > stress.pressed && stress.pulled < stress.opened) {
        stress.pulled *= stub_gain(task, bond, &whole, stress.most);
    } else if (stress.pressed > stress.slid) {
        stress.pressed *= stub_gain(task, bond, &whole, stress.least);
        /* Under an even pressure, the fibre on the surface may be the other one. */
        if (stress.most.pull < 0.0) {
            stress.pressed = fmax(stress.pressed, -stress.most.pull / strengths->compressive *
                                                      stub_gain(task, bond, &whole, stress.most));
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
    if (!vxp_node_is_trusted(analysis, VXP_MIN(bond->nodes[0], bond->nodes[1]))) {
        return;
    }
    const vxp_joint joint = vxp_bond_joint(analysis, bond);
    const vxp_screw stretch = vxp_bond_stretch(analysis, bond);
    const vxp_strengths strengths = strengths_of(task, bond);
    const vxp_joint_stress stress = vxp_judge_joint(&joint, &stretch, &strengths);
    bond->is_pressed = stress.least.pull + stress.most.pull < 0.0;
    double ratio = vxp_joint_ratio(&stress);
    if (ratio > CORRECTED_FROM * allowance || (VXP_MIN(stress.pulled, stress.opened) > TIP_CORRECTED_FROM * allowance &&
                                               is_near_tip(task, bond, stress.most))) {
        ratio = careful_ratio(task, bond, &joint, &strengths);
    }
    for (int side = 0; side < 2; side++) {
        const int32_t layer = vxp_find_neck(task, bond, side);
        const double neck = layer >= 0 ? vxp_neck_ratio(analysis, bond, side, layer, &strengths) : 0.0;
        task->work += layer >= 0 ? CORRECTION_COST : 0;
        if (neck > ratio) {
            ratio = neck;
            bond->layer = (int8_t)(side == 1 ? layer : layer - VXP_BLOCK_SIDE);
        }
    }
    bond->ratio = (float)fmin(ratio / allowance, 1.0e30);
}
