/* Turns an analysis's graph into springs. */
#include "structure/stress/analysis.h"

#include "base/check.h"
#include "base/memory.h"
#include "base/sets.h"

/* Numbers the free nodes that have a path to a fixed one, and gives all others the number after them. */
static vxp_result number_unknowns(vxp_world *world, const vxp_analysis *analysis, uint32_t *count) {
    /* Set 0 is whatever does not move, and node i is i + 1. */
    const uint32_t node_count = (uint32_t)analysis->node_count;
    uint32_t *sets = vxp_allocate(world, (size_t)node_count + 1, sizeof *sets);
    if (sets == NULL) {
        return VXP_ERROR_MEMORY;
    }
    for (uint32_t i = 0; i < node_count; i++) {
        sets[i + 1] = analysis->nodes[i].kind == VXP_NODE_FREE ? i + 1 : 0;
    }
    for (size_t i = 0; i < analysis->bond_count; i++) {
        vxp_sets_join(sets, analysis->bonds[i].nodes[0] + 1, analysis->bonds[i].nodes[1] + 1);
    }
    *count = 0;
    for (uint32_t i = 0; i < node_count; i++) {
        const bool is_supported = analysis->nodes[i].kind == VXP_NODE_FREE && vxp_sets_find(sets, i + 1) == 0;
        analysis->nodes[i].unknown = is_supported ? (*count)++ : UINT32_MAX;
    }
    for (uint32_t i = 0; i < node_count; i++) {
        analysis->nodes[i].unknown = VXP_MIN(analysis->nodes[i].unknown, *count);
    }
    vxp_release(world, sets);
    return VXP_OK;
}

static vxp_screw load_of(const vxp_analysis *analysis, const vxp_stress_node *node) {
    const vxp_ivec3 at = vxp_node_origin(analysis, node);
    const double x = node->force.x, y = node->force.y, z = node->force.z;
    return (vxp_screw){{x, y, z},
                       {node->torque.x + (at.y * z - at.z * y), node->torque.y + (at.z * x - at.x * z),
                        node->torque.z + (at.x * y - at.y * x)}};
}

vxp_result vxp_prepare_springs(vxp_stress_task *task) {
    vxp_analysis *analysis = task->analysis;
    uint32_t count;
    VXP_TRY(number_unknowns(task->world, analysis, &count));
    return vxp_springs_create(task->world, &analysis->springs, count, (uint32_t)analysis->bond_count);
}

void vxp_assemble(vxp_analysis *analysis) {
    vxp_spring_level *level = &analysis->springs.levels[0];
    for (size_t i = 0; i < analysis->node_count; i++) {
        const vxp_stress_node *node = &analysis->nodes[i];
        level->places[node->unknown] = node->block;
        level->load[node->unknown] = load_of(analysis, node);
    }
    for (size_t i = 0; i < analysis->bond_count; i++) {
        const vxp_stress_bond *bond = &analysis->bonds[i];
        const vxp_joint joint = vxp_bond_joint(analysis, bond);
        level->springs[i] = vxp_joint_spring(&joint);
        level->springs[i].nodes[0] = analysis->nodes[bond->nodes[0]].unknown;
        level->springs[i].nodes[1] = analysis->nodes[bond->nodes[1]].unknown;
    }
    analysis->springs.is_filled = true;
}
