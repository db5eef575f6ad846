/* Conjugate gradients, preconditioned by a multigrid cycle over the clumps.
 *
 * Plain iterations carry a load one node further in each round, and need thousands of rounds to bend a tower. The cycle
 * moves whole clumps, so the number of rounds hardly grows with the structure. Rigid clumps are too stiff, by a factor
 * that depends on their shapes, so each coarse level takes one or two steps of conjugate gradients of its own, which
 * find that factor (Notay's K-cycle). A level's `load` is the part of its load that its `solution` does not yet carry.
 */
#include "structure/stress/springs.h"

#include <string.h>

/* The share of its own balancing move that each node makes while its neighbours move too. From 1 on it would diverge.
 */
#define DAMPING 0.8

static double dot(const vxp_screw *a, const vxp_screw *b, uint32_t count) {
    double sums[3] = {0.0};
    for (uint32_t node = 0; node < count; node++) {
        for (int i = 0; i < 3; i++) {
            sums[i] += a[node].linear[i] * b[node].linear[i] + a[node].angular[i] * b[node].angular[i];
        }
    }
    return sums[0] + sums[1] + sums[2];
}

/* Adds to `forces` what the springs exert on the nodes when those have moved. */
static void add_spring_forces(const vxp_spring_level *level, const vxp_screw *motion, vxp_screw *forces) {
    for (uint32_t i = 0; i < level->spring_count; i++) {
        const vxp_spring *spring = &level->springs[i];
        const vxp_screw apart = vxp_screw_sub(&motion[spring->nodes[1]], &motion[spring->nodes[0]]);
        const vxp_screw pull = vxp_spring_pull(spring, &apart);
        vxp_screw_add(&forces[spring->nodes[0]], &pull, 1.0);
        forces[spring->nodes[1]] = vxp_screw_sub(&forces[spring->nodes[1]], &pull);
    }
}

static void find_residual(const vxp_spring_level *level) {
    memcpy(level->residual, level->load, level->node_count * sizeof *level->load);
    add_spring_forces(level, level->motion, level->residual);
}

/* The last level has no springs between its nodes, so each node balances its own load. */
static bool is_last(const vxp_springs *system, const vxp_spring_level *level) {
    return level + 1 == system->levels + system->level_count;
}

/* A level takes what it can of its load, and passes the rest on to its clumps. */
static void descend(const vxp_springs *system, vxp_spring_level *level) {
    const double share = is_last(system, level) ? 1.0 : DAMPING;
    for (uint32_t node = 0; node < level->node_count; node++) {
        level->motion[node] = vxp_spring_deflect(&level->yields[node], &level->load[node], share);
    }
    if (!is_last(system, level)) {
        vxp_spring_level *coarse = level + 1;
        find_residual(level);
        memset(coarse->load, 0, coarse->node_count * sizeof *coarse->load);
        memset(coarse->solution, 0, coarse->node_count * sizeof *coarse->solution);
        coarse->stiffness = 0.0;
        for (uint32_t node = 0; node < level->node_count; node++) {
            vxp_screw_add(&coarse->load[level->clumps[node]], &level->residual[node], 1.0);
        }
    }
}

/* A level moves with its clumps, and then smooths the steps between them. */
static void ascend(const vxp_springs *system, const vxp_spring_level *level) {
    if (is_last(system, level)) {
        return;
    }
    for (uint32_t node = 0; node < level->node_count; node++) {
        vxp_screw_add(&level->motion[node], &level[1].solution[level->clumps[node]], 1.0);
    }
    find_residual(level);
    for (uint32_t node = 0; node < level->node_count; node++) {
        const vxp_screw more = vxp_spring_deflect(&level->yields[node], &level->residual[node], DAMPING);
        vxp_screw_add(&level->motion[node], &more, 1.0);
    }
}

/* Goes as far as is best along the cycle's motion, less its part along the direction before. Returns the work done. */
static double advance(vxp_spring_level *level) {
    const uint32_t count = level->node_count;
    const double kept = level->stiffness > 0.0 ? dot(level->motion, level->reaction, count) / level->stiffness : 0.0;
    for (uint32_t node = 0; node < count; node++) {
        vxp_screw_add(&level->motion[node], &level->direction[node], kept);
        level->direction[node] = level->motion[node];
        level->reaction[node] = (vxp_screw){0};
    }
    add_spring_forces(level, level->direction, level->reaction);
    level->stiffness = -dot(level->direction, level->reaction, count);
    const double push = dot(level->direction, level->load, count);
    const double length = level->stiffness > 0.0 ? push / level->stiffness : 0.0;
    for (uint32_t node = 0; node < count; node++) {
        vxp_screw_add(&level->solution[node], &level->direction[node], length);
        vxp_screw_add(&level->load[node], &level->reaction[node], length);
    }
    return push * length;
}

/* How many steps the next level takes in a cycle. Two are allowed only where they cost less than this level does. */
static uint32_t coarse_steps(const vxp_springs *system, const vxp_spring_level *level) {
    if (is_last(system, level)) {
        return 0;
    }
    return !is_last(system, level + 1) && 2 * level[1].spring_count <= level->spring_count ? 2 : 1;
}

/* NOLINTNEXTLINE(misc-no-recursion): it goes no deeper than VXP_MAX_SPRING_LEVELS. */
static void step_level(const vxp_springs *system, vxp_spring_level *level) {
    descend(system, level);
    for (uint32_t step = 0; step < coarse_steps(system, level); step++) {
        step_level(system, level + 1);
    }
    ascend(system, level);
    advance(level);
}

uint64_t vxp_springs_step_size(const vxp_springs *system) {
    const uint32_t part = system->steps % VXP_STEPS_PER_ROUND;
    if (part != 1 && part != 2) {
        return system->levels[0].spring_count + system->levels[0].node_count;
    }
    uint64_t size = 0;
    for (const vxp_spring_level *level = system->levels + system->level_count - 1; level > system->levels; level--) {
        size = 3 * ((uint64_t)level->spring_count + level->node_count) + coarse_steps(system, level) * size;
    }
    return part <= coarse_steps(system, system->levels) ? size : 0;
}

void vxp_springs_step(vxp_springs *system) {
    vxp_spring_level *first = system->levels;
    const uint32_t part = system->steps++ % VXP_STEPS_PER_ROUND;
    if (part == 0) {
        descend(system, first);
    } else if (part <= coarse_steps(system, first)) {
        step_level(system, first + 1);
    } else if (part == 3) {
        ascend(system, first);
    } else if (part == 4) {
        system->last_work = advance(first);
        system->work += system->last_work;
    }
}
