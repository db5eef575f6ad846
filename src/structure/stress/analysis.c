/* The order of an analysis: gather the graph, solve it, judge its bonds, record their stress, and crack the worst. */
#include "structure/stress/analysis.h"

#include "base/check.h"
#include "base/memory.h"

/* Costs, in about nanoseconds. */
#define ROOM_COST 150u    /* For each node. */
#define ASSEMBLY_COST 80u /* For each bond, in each of two steps. */
#define LEVEL_COST 120u   /* For each spring of a level that is built. */
#define SOLVER_COST 12u   /* For each spring or node that a step passes over. */
#define RECORD_COST 60u
#define CRACK_COST 30000u

/* The solution is good when a round adds only this share to the work of the load. The error of the forces is about its
 * square root. */
#define TOLERANCE 2.0e-6

/* A bond waits for the next analysis, which may find it relieved, unless it has this share of the worst ratio, or this
 * ratio of its own. */
#define NEAR_WORST 0.55f
#define PLAIN_OVERLOAD 2.0f

/* An accepted structure holds this many times the load with which it was built, if that is more than its strength. */
#define BUILT_MARGIN 1.5f

void vxp_analysis_release(vxp_world *world, vxp_analysis *analysis) {
    vxp_release(world, analysis->nodes);
    vxp_release(world, analysis->bonds);
    vxp_map_release(world, &analysis->first_nodes);
    vxp_springs_release(world, &analysis->springs);
    *analysis = (vxp_analysis){.is_accepting = analysis->is_accepting};
}

static void enter(vxp_analysis *analysis, vxp_analysis_phase phase) {
    analysis->phase = phase;
    analysis->cursor = 0;
}

vxp_result vxp_analysis_begin(vxp_stress_task *task, vxp_ivec3 block) {
    uint32_t first;
    const vxp_result result = vxp_gather_block(task, block, &first);
    if (result != VXP_OK || first == 0) {
        vxp_analysis_release(task->world, task->analysis);
        return result;
    }
    task->analysis->terrain_id = task->terrain->id;
    task->analysis->solid_cells = task->terrain->solid_cells;
    enter(task->analysis, VXP_PHASE_GATHER);
    return VXP_OK;
}

/* 0 while there is enough. Growing large arrays takes long, so it is a step of its own. */
static uint32_t room_wanted(const vxp_analysis *analysis) {
    const size_t needed = analysis->node_count + 2 * (size_t)VXP_MAX_BLOCK_NODES;
    return analysis->node_count > VXP_MAX_BLOCK_NODES && needed > analysis->room ? (uint32_t)(needed + needed / 2) : 0;
}

static vxp_result gather(vxp_stress_task *task) {
    vxp_analysis *analysis = task->analysis;
    const uint32_t room = room_wanted(analysis);
    if (room > 0) {
        VXP_TRY(vxp_reserve(task->world, &analysis->nodes, &analysis->node_capacity, room, sizeof *analysis->nodes));
        VXP_TRY(vxp_reserve(task->world, &analysis->bonds, &analysis->bond_capacity, 3 * (size_t)room,
                            sizeof *analysis->bonds));
        analysis->room = room;
        task->work += (uint64_t)room * ROOM_COST;
        return VXP_OK;
    }
    VXP_TRY(vxp_gather_bonds(task, analysis->cursor));
    if (++analysis->cursor == analysis->node_count) {
        vxp_gather_loads(task);
        enter(analysis, analysis->bond_count > 0 ? VXP_PHASE_SOLVE : VXP_PHASE_RECORD);
    }
    return VXP_OK;
}

static uint64_t solver_cost(const vxp_analysis *analysis) {
    const vxp_springs *springs = &analysis->springs;
    if (!springs->is_filled) {
        return analysis->bond_count * ASSEMBLY_COST;
    }
    return springs->is_built ? vxp_springs_step_size(springs) * SOLVER_COST
                             : (uint64_t)springs->levels[springs->level_count - 1].spring_count * LEVEL_COST;
}

uint64_t vxp_analysis_next_cost(const vxp_analysis *analysis) {
    if (analysis->phase == VXP_PHASE_SOLVE) {
        return solver_cost(analysis);
    }
    if (analysis->phase == VXP_PHASE_GATHER) {
        return (uint64_t)room_wanted(analysis) * ROOM_COST;
    }
    return analysis->phase == VXP_PHASE_CRACK ? CRACK_COST : 0;
}

static vxp_result step_solver(vxp_stress_task *task) {
    vxp_springs *springs = &task->analysis->springs;
    if (springs->level_count == 0) {
        return vxp_prepare_springs(task);
    }
    if (!springs->is_filled) {
        vxp_assemble(task->analysis);
        return VXP_OK;
    }
    if (!springs->is_built) {
        return vxp_springs_build(task->world, springs);
    }
    vxp_springs_step(springs);
    return VXP_OK;
}

vxp_result vxp_analysis_resume(vxp_stress_task *task) {
    const bool needs_springs = task->analysis->phase <= VXP_PHASE_JUDGE;
    for (uint32_t step = 0; needs_springs && step < task->analysis->solver_steps; step++) {
        VXP_TRY(step_solver(task));
    }
    return VXP_OK;
}

static bool is_solved(const vxp_springs *springs) {
    const bool ends_round = springs->steps > 0 && springs->steps % VXP_STEPS_PER_ROUND == 0;
    return ends_round && (!(springs->last_work > TOLERANCE * springs->work) ||
                          springs->steps >= VXP_STEPS_PER_ROUND * VXP_MAX_STRESS_ROUNDS);
}

static vxp_result solve(vxp_stress_task *task) {
    vxp_analysis *analysis = task->analysis;
    task->work += solver_cost(analysis);
    VXP_TRY(step_solver(task));
    analysis->solver_steps++;
    if (is_solved(&analysis->springs)) {
        enter(analysis, VXP_PHASE_JUDGE);
    }
    return VXP_OK;
}

static float allowance(vxp_ratio as_built) {
    return fmaxf(BUILT_MARGIN * vxp_ratio_value(as_built), 1.0f);
}

/* Both of a bond's blocks were built with at least its ratio. */
static float allowance_of(const vxp_stress_task *task, const vxp_stress_bond *bond) {
    const vxp_stress_node *nodes = task->analysis->nodes;
    const vxp_ratio first = vxp_structure_stress(task->structure, nodes[bond->nodes[0]].block).as_built;
    const vxp_ratio second = vxp_structure_stress(task->structure, nodes[bond->nodes[1]].block).as_built;
    return allowance(VXP_MIN(first, second));
}

static void judge(vxp_stress_task *task) {
    vxp_analysis *analysis = task->analysis;
    vxp_stress_bond *bond = &analysis->bonds[analysis->cursor];
    vxp_judge_bond(task, bond, analysis->is_accepting ? 1.0f : allowance_of(task, bond));
    analysis->worst = fmaxf(analysis->worst, bond->ratio);
    for (int side = 0; side < 2; side++) {
        vxp_stress_node *node = &analysis->nodes[bond->nodes[side]];
        node->ratio = fmaxf(node->ratio, bond->ratio);
    }
    if (++analysis->cursor == analysis->bond_count) {
        enter(analysis, VXP_PHASE_RECORD);
    }
}

/* A block at a time. */
static vxp_result record(vxp_stress_task *task) {
    vxp_analysis *analysis = task->analysis;
    const vxp_stress_node *first = &analysis->nodes[analysis->cursor];
    uint32_t count = 1;
    float ratio = first->ratio;
    for (; !first[count - 1].is_last; count++) {
        ratio = fmaxf(ratio, first[count].ratio);
    }
    const bool is_trusted = vxp_node_is_trusted(analysis, analysis->cursor);
    if (!is_trusted && first->was_stale) {
        VXP_TRY(vxp_stress_postpone(task, first->block));
    }
    if (ratio > 0.0f || (is_trusted && vxp_structure_stress(task->structure, first->block).now != 0)) {
        vxp_block_stress *stress = vxp_structure_open_stress(task->world, task->structure, first->block);
        if (stress == NULL) {
            return VXP_ERROR_MEMORY;
        }
        if (analysis->is_accepting) {
            /* A block of ground can lie under several structures. */
            stress->as_built = VXP_MAX(stress->as_built, vxp_ratio_of(ratio));
            ratio /= allowance(stress->as_built);
        }
        stress->now = vxp_ratio_of(ratio);
    }
    task->work += RECORD_COST;
    analysis->cursor += count;
    if (analysis->cursor == analysis->node_count) {
        enter(analysis, analysis->worst > 1.0f && !analysis->is_accepting ? VXP_PHASE_CRACK : VXP_PHASE_IDLE);
    }
    return VXP_OK;
}

/* Of the overloaded bonds in a row along their axis, only the worst breaks, since that relieves the others. */
static bool breaks(const vxp_analysis *analysis, const vxp_stress_bond *bond) {
    bool is_worst = bond->ratio > VXP_CLAMP(NEAR_WORST * analysis->worst, 1.0f, PLAIN_OVERLOAD);
    for (int side = 0; side < 2 && is_worst; side++) {
        const uint32_t link = analysis->nodes[bond->nodes[side]].face_bonds[2 * bond->axis + side];
        is_worst = link == 0 || analysis->bonds[link - 1].ratio <= bond->ratio;
    }
    return is_worst;
}

static void find_crack(vxp_stress_task *task, vxp_crack *crack) {
    vxp_analysis *analysis = task->analysis;
    while (analysis->cursor < analysis->bond_count && !breaks(analysis, &analysis->bonds[analysis->cursor])) {
        analysis->cursor++;
    }
    if (analysis->cursor == analysis->bond_count) {
        enter(analysis, VXP_PHASE_IDLE);
    } else {
        vxp_shape_crack(task, &analysis->bonds[analysis->cursor++], crack);
        task->work += vxp_region_is_empty(crack->region) ? 0 : CRACK_COST;
    }
}

vxp_result vxp_analysis_step(vxp_stress_task *task, vxp_crack *crack) {
    vxp_result result = VXP_OK;
    switch (task->analysis->phase) {
    case VXP_PHASE_GATHER:
        result = gather(task);
        break;
    case VXP_PHASE_SOLVE:
        result = solve(task);
        break;
    case VXP_PHASE_JUDGE:
        judge(task);
        break;
    case VXP_PHASE_RECORD:
        result = record(task);
        break;
    default:
        find_crack(task, crack);
        break;
    }
    if (task->analysis->phase == VXP_PHASE_IDLE) {
        vxp_analysis_release(task->world, task->analysis);
    }
    return result;
}
