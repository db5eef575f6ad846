/* The cells that a broken bond loses: one layer, and some cells to either side of it, which make the edges ragged.
 *
 * The bond's load moves to the bonds beside it. Waiting for the next analysis to show that would advance a crack by a
 * block at a time, so the crack runs on through those that cannot take a fading share of it. */
#include "base/hash.h"
#include "structure/stress/analysis.h"

/* A crack moves to another layer near the bond if the material there has less than this share of the strength. */
#define WEAKER_LAYER 0.7

/* The share of a broken bond's ratio that reaches a bond one block further away. */
#define PASSED_ON 0.65f

/* Pressure keeps a crack shut, so only this share counts in a bond that is pressed, and its own ratio does not. */
#define PRESSED_SHARE 0.3f

/* In about nanoseconds, for each bond that is cut. */
#define CUT_COST 9000u

typedef struct layer_cells {
    uint64_t section; /* Those that are solid now, and can break. */
    double strength;  /* Their mean, counting those that cannot break. */
} layer_cells;

static vxp_ivec3 cell_of(const vxp_stress_task *task, const vxp_stress_bond *bond, int32_t layer, uint32_t face) {
    return vxp_ivec3_add(vxp_block_origin(task->analysis->nodes[bond->nodes[1]].block),
                         vxp_section_cell(bond->axis, layer, (int32_t)face & 7, (int32_t)face >> 3));
}

/* 0 for an empty cell. */
static float strength_at(const vxp_stress_task *task, vxp_ivec3 cell) {
    const bool is_inside = vxp_grid_holds(task->terrain->desc.size, cell);
    const uint8_t material = is_inside ? vxp_terrain_cell(task->terrain, cell).material : 0;
    return material != 0 ? vxp_least_strength(&task->world->materials[material]) : 0.0f;
}

static layer_cells survey_layer(const vxp_stress_task *task, const vxp_stress_bond *bond, int32_t layer) {
    const uint64_t cut =
        vxp_block_section(&task->analysis->nodes[bond->nodes[layer >= 0]].cells, bond->axis, layer & 7);
    /* Beside the bond, its own faces are enough to cut it. */
    const uint64_t faces = layer == 0 || layer == -1 ? cut & bond->section : cut;
    layer_cells cells = {0};
    for (uint64_t left = faces; left != 0; left &= left - 1) {
        const uint32_t face = vxp_word_lowest(left);
        const float strength = strength_at(task, cell_of(task, bond, layer, face));
        cells.section |= (uint64_t)(strength > 0.0f && strength < VXP_UNBREAKABLE) << face;
        cells.strength += strength;
    }
    cells.strength /= VXP_MAX(vxp_word_count(faces), 1);
    return cells;
}

static int32_t choose_layer(const vxp_stress_task *task, const vxp_stress_bond *bond) {
    int32_t layer = (int32_t)bond->layer;
    double strength = survey_layer(task, bond, layer).strength;
    for (int32_t other = -VXP_BOND_DEPTH; other < VXP_BOND_DEPTH && strength > 0.0; other++) {
        const layer_cells found = survey_layer(task, bond, other);
        if ((found.section & bond->section) != 0 && found.strength < WEAKER_LAYER * strength) {
            layer = other;
            strength = found.strength;
        }
    }
    return layer;
}

static void cut_bond(const vxp_stress_task *task, const vxp_stress_bond *bond, int32_t layer, vxp_crack *crack) {
    const uint64_t seed =
        vxp_hash_mix(task->world->desc.seed, vxp_block_key(task->analysis->nodes[bond->nodes[1]].block));
    for (uint64_t left = survey_layer(task, bond, layer).section; left != 0; left &= left - 1) {
        const uint32_t face = vxp_word_lowest(left);
        /* The same choice serves a patch of 2x2 faces. */
        const int32_t side = (int32_t)(vxp_hash_mix(seed, face & 066) % VXP_CRACK_LAYERS) - 1;
        const vxp_ivec3 cell = cell_of(task, bond, layer, face), beside = cell_of(task, bond, layer + side, face);
        crack->mask[vxp_grid_place(crack->region.size, vxp_ivec3_sub(cell, crack->region.min))] = 1;
        if (strength_at(task, beside) <= strength_at(task, cell)) {
            crack->mask[vxp_grid_place(crack->region.size, vxp_ivec3_sub(beside, crack->region.min))] = 1;
        }
    }
}

void vxp_shape_crack(vxp_stress_task *task, const vxp_stress_bond *bond, vxp_crack *crack) {
    const int32_t layer = choose_layer(task, bond);
    const uint64_t section = survey_layer(task, bond, layer).section;
    task->work += CUT_COST;
    if (section == 0) {
        return;
    }
    vxp_section_member members[VXP_MAX_SECTION_BONDS];
    float passed[VXP_MAX_SECTION_BONDS]; /* What each broken one passes on; 0 for one that holds. */
    const size_t count = vxp_list_cross_section(task->analysis, bond, members);
    vxp_ivec3 size = vxp_section_cell(bond->axis, VXP_CRACK_LAYERS, VXP_BLOCK_SIDE, VXP_BLOCK_SIDE);
    size.z = task->terrain->is_2d ? 1 : size.z;
    for (size_t i = 0; i < count; i++) {
        const float received = i == 0 ? bond->ratio : passed[members[i].reached_from];
        const vxp_stress_bond *other = members[i].bond;
        const float ratio = other->is_pressed ? PRESSED_SHARE * received : other->ratio + received;
        passed[i] = i == 0 || (received > 0.0f && ratio > 1.0f) ? PASSED_ON * received : 0.0f;
        if (passed[i] > 0.0f) {
            crack->region =
                vxp_region_join(crack->region, (vxp_region){cell_of(task, members[i].bond, layer - 1, 0), size});
        }
    }
    crack->cell = cell_of(task, bond, layer, vxp_word_lowest(section));
    memset(crack->mask, 0, (size_t)vxp_grid_cells(crack->region.size));
    for (size_t i = 0; i < count; i++) {
        if (passed[i] > 0.0f) {
            cut_bond(task, members[i].bond, layer, crack);
            task->work += CUT_COST;
        }
    }
}
