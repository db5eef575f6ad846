/* The coarser systems. Joined nodes of a 2x2x2 group become one rigid clump, and the springs between two clumps become
 * one set, until no spring joins two clumps. */
#include "structure/stress/springs.h"

#include "base/check.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/sets.h"
#include "terrain/cells/region.h"

/* Adds the tensor of a point of that weight at `offset`. */
static void add_point_moments(double moments[6], double weight, const double offset[3]) {
    const double x = offset[0], y = offset[1], z = offset[2];
    moments[0] += weight * (y * y + z * z);
    moments[1] += weight * (x * x + z * z);
    moments[2] += weight * (x * x + y * y);
    moments[3] -= weight * y * z;
    moments[4] -= weight * x * z;
    moments[5] -= weight * x * y;
}

void vxp_spring_join(vxp_spring *sum, const vxp_spring *more) {
    const double added = more->stiffness;
    const double share = added / (sum->stiffness + added);
    double offset[3];
    for (int i = 0; i < 3; i++) {
        offset[i] = more->center[i] - sum->center[i];
        sum->center[i] += offset[i] * share;
    }
    for (int i = 0; i < 6; i++) {
        sum->moments[i] += more->moments[i];
    }
    add_point_moments(sum->moments, sum->stiffness * share, offset);
    sum->stiffness += added;
}

void vxp_spring_invert(vxp_spring *spring) {
    const double *m = spring->moments;
    const double cofactors[6] = {m[1] * m[2] - m[3] * m[3], m[0] * m[2] - m[4] * m[4], m[0] * m[1] - m[5] * m[5],
                                 m[4] * m[5] - m[0] * m[3], m[3] * m[5] - m[1] * m[4], m[3] * m[4] - m[2] * m[5]};
    const double per_determinant = 1.0 / (m[0] * cofactors[0] + m[5] * cofactors[5] + m[4] * cofactors[4]);
    for (int i = 0; i < 6; i++) {
        spring->moments[i] = cofactors[i] * per_determinant;
    }
    spring->stiffness = 1.0 / spring->stiffness;
}

static void release_level(vxp_world *world, vxp_spring_level *level) {
    vxp_release(world, level->springs);
    vxp_release(world, level->places);
    vxp_release(world, level->clumps);
    vxp_release(world, level->yields);
    vxp_release(world, level->load);
    *level = (vxp_spring_level){0};
}

static vxp_result create_level(vxp_world *world, vxp_spring_level *level, uint32_t node_count, uint32_t spring_count) {
    const size_t entries = (size_t)node_count + 1;
    *level = (vxp_spring_level){.node_count = node_count,
                                .spring_count = spring_count,
                                .springs = vxp_allocate(world, spring_count, sizeof *level->springs),
                                .places = vxp_allocate(world, entries, sizeof *level->places),
                                .clumps = vxp_allocate(world, entries, sizeof *level->clumps),
                                .yields = vxp_allocate(world, entries, sizeof *level->yields),
                                .load = vxp_allocate(world, 6 * entries, sizeof *level->load)};
    if (level->springs == NULL || level->places == NULL || level->clumps == NULL || level->yields == NULL ||
        level->load == NULL) {
        release_level(world, level);
        return VXP_ERROR_MEMORY;
    }
    level->solution = level->load + entries;
    level->motion = level->solution + entries;
    level->residual = level->motion + entries;
    level->direction = level->residual + entries;
    level->reaction = level->direction + entries;
    return VXP_OK;
}

vxp_result vxp_springs_create(vxp_world *world, vxp_springs *system, uint32_t node_count, uint32_t spring_count) {
    VXP_TRY(create_level(world, &system->levels[0], node_count, spring_count));
    system->level_count = 1;
    return VXP_OK;
}

void vxp_springs_release(vxp_world *world, vxp_springs *system) {
    for (uint32_t i = 0; i < system->level_count; i++) {
        release_level(world, &system->levels[i]);
    }
    *system = (vxp_springs){0};
}

static vxp_ivec3 halved(vxp_ivec3 place) {
    return (vxp_ivec3){place.x / 2, place.y / 2, place.z / 2};
}

/* Fills in `clumps`, and returns their number. `*is_last` tells that no spring joins two nodes. */
static uint32_t find_clumps(const vxp_spring_level *level, bool *is_last) {
    const uint32_t count = level->node_count;
    vxp_sets_begin(level->clumps, count + 1);
    *is_last = true;
    for (uint32_t i = 0; i < level->spring_count; i++) {
        const uint32_t a = level->springs[i].nodes[0], b = level->springs[i].nodes[1];
        if (a != count && b != count) {
            *is_last = false;
            if (vxp_ivec3_equal(halved(level->places[a]), halved(level->places[b]))) {
                vxp_sets_join(level->clumps, a, b);
            }
        }
    }
    return vxp_sets_number(level->clumps, count + 1) - 1;
}

static vxp_result add_coarser_level(vxp_world *world, const vxp_spring_level *fine, uint32_t clump_count,
                                    vxp_spring_level *coarse) {
    vxp_map numbers = {0};
    uint32_t crossing = 0;
    for (uint32_t i = 0; i < fine->spring_count; i++) {
        crossing += fine->clumps[fine->springs[i].nodes[0]] != fine->clumps[fine->springs[i].nodes[1]];
    }
    if (vxp_map_reserve(world, &numbers, crossing) != VXP_OK ||
        create_level(world, coarse, clump_count, crossing) != VXP_OK) {
        vxp_map_release(world, &numbers);
        return VXP_ERROR_MEMORY;
    }
    for (uint32_t node = 0; node < fine->node_count; node++) {
        coarse->places[fine->clumps[node]] = halved(fine->places[node]);
    }
    coarse->spring_count = 0;
    for (uint32_t i = 0; i < fine->spring_count; i++) {
        const uint32_t a = fine->clumps[fine->springs[i].nodes[0]], b = fine->clumps[fine->springs[i].nodes[1]];
        if (a == b) {
            continue;
        }
        const uint64_t key = (uint64_t)VXP_MIN(a, b) << 32 | VXP_MAX(a, b);
        vxp_map_slot *slot = vxp_map_slot_of(&numbers, key);
        if (slot->value == 0) {
            coarse->springs[coarse->spring_count++] = (vxp_spring){.nodes = {a, b}};
            *slot = (vxp_map_slot){key, coarse->spring_count};
        }
        vxp_spring_join(&coarse->springs[slot->value - 1], &fine->springs[i]);
    }
    vxp_map_release(world, &numbers);
    return VXP_OK;
}

vxp_result vxp_springs_build(vxp_world *world, vxp_springs *system) {
    vxp_spring_level *level = &system->levels[system->level_count - 1];
    bool is_last;
    const uint32_t clump_count = find_clumps(level, &is_last);
    system->is_built = is_last || system->level_count == VXP_MAX_SPRING_LEVELS;
    if (!system->is_built) {
        VXP_TRY(add_coarser_level(world, level, clump_count, level + 1));
        system->level_count++;
    }
    for (uint32_t i = 0; i < level->spring_count; i++) {
        vxp_spring_join(&level->yields[level->springs[i].nodes[0]], &level->springs[i]);
        vxp_spring_join(&level->yields[level->springs[i].nodes[1]], &level->springs[i]);
    }
    for (uint32_t node = 0; node < level->node_count; node++) {
        vxp_spring_invert(&level->yields[node]);
    }
    return VXP_OK;
}
