/* What a node's materials give it: its weight, and the strength of each of its faces. */
#include "structure/stress/analysis.h"

/* Costs in a block of several materials, in about nanoseconds. */
#define CELL_COST 4u
#define MATERIAL_COST 500u

/* A node's cells, by material. */
typedef struct mixture {
    uint32_t count;
    uint8_t materials[VXP_MATERIAL_COUNT]; /* The weakest first. */
    vxp_bits cells[VXP_MATERIAL_COUNT];    /* By material. Only those that are listed are set. */
} mixture;

static void add_material(const vxp_world *world, mixture *mix, uint8_t material) {
    const float strength = vxp_least_strength(&world->materials[material]);
    uint32_t place = mix->count++;
    for (; place > 0 && vxp_least_strength(&world->materials[mix->materials[place - 1]]) > strength; place--) {
        mix->materials[place] = mix->materials[place - 1];
    }
    mix->materials[place] = material;
    mix->cells[material] = vxp_no_bits;
}

static void separate(vxp_stress_task *task, const vxp_stress_node *node, mixture *mix) {
    const vxp_terrain_state *terrain = task->terrain;
    const vxp_brick *brick = vxp_block_brick(terrain, node->block);
    mix->count = 0;
    if (brick->uniform.material != 0) {
        add_material(task->world, mix, brick->uniform.material);
        mix->cells[brick->uniform.material] = node->cells;
        return;
    }
    const uint32_t corner = vxp_place_of(terrain, vxp_block_origin(node->block)), row = (uint32_t)terrain->brick_size.x;
    bool is_listed[VXP_MATERIAL_COUNT] = {false};
    for (uint32_t z = 0; z < VXP_BRICK_WORDS; z++) {
        for (uint64_t left = node->cells.words[z]; left != 0; left &= left - 1) {
            const uint32_t bit = vxp_word_lowest(left);
            const uint8_t material =
                vxp_word_cell(vxp_brick_data_word(brick->data, corner + z * 64 + bit / 8 * row + bit % 8)).material;
            if (!is_listed[material]) {
                is_listed[material] = true;
                add_material(task->world, mix, material);
            }
            mix->cells[material].words[z] |= UINT64_C(1) << bit;
        }
    }
    task->work += (uint64_t)vxp_bits_count(&node->cells) * CELL_COST + (uint64_t)mix->count * MATERIAL_COST;
}

static void weigh(const vxp_stress_task *task, const mixture *mix, vxp_stress_node *node) {
    float mass = 0.0f;
    vxp_vec3 moment = {0};
    for (uint32_t i = 0; i < mix->count; i++) {
        int32_t cells = 0;
        vxp_ivec3 places = {0};
        for (int32_t z = 0; z < VXP_BLOCK_SIDE; z++) {
            const vxp_section_sums sums = vxp_sum_section(mix->cells[mix->materials[i]].words[z]);
            cells += sums.area;
            places = vxp_ivec3_add(places, (vxp_ivec3){sums.columns, sums.rows, sums.area * z});
        }
        const float density = task->world->materials[mix->materials[i]].density;
        mass += (float)cells * density;
        moment = vxp_add_scaled(moment, vxp_to_vec3(places), density);
    }
    const float size = task->terrain->desc.cell_size;
    const vxp_vec3 pull = vxp_scale(task->structure->gravity, size * size * size);
    node->force = vxp_scale(pull, mass);
    node->torque = vxp_cross(vxp_add(moment, vxp_splat(0.5f * mass)), pull);
}

/* Each fibre that runs inwards from a face is as strong as its weakest cell, and the face has the mean of those. */
static vxp_strengths face_strengths(const vxp_world *world, const mixture *mix, const vxp_stress_node *node, int face) {
    if (mix->count == 1) {
        return vxp_material_strengths(&world->materials[mix->materials[0]]);
    }
    const int axis = face / 2;
    uint64_t left = vxp_block_section(&node->cells, axis, face % 2 * 7);
    const float area = (float)vxp_word_count(left);
    vxp_strengths mean = {0};
    for (uint32_t i = 0; i < mix->count && left != 0; i++) {
        uint64_t fibres = 0;
        for (int depth = 0; depth < VXP_BOND_DEPTH; depth++) {
            fibres |= vxp_block_section(&mix->cells[mix->materials[i]], axis, face % 2 == 0 ? depth : 7 - depth) & left;
        }
        const vxp_strengths own = vxp_material_strengths(&world->materials[mix->materials[i]]);
        const float share = (float)vxp_word_count(fibres) / area;
        mean = (vxp_strengths){mean.tensile + share * own.tensile, mean.compressive + share * own.compressive,
                               mean.shear + share * own.shear};
        left &= ~fibres;
    }
    return mean;
}

bool vxp_find_substance(vxp_stress_task *task, vxp_stress_node *node) {
    mixture mix;
    separate(task, node, &mix);
    weigh(task, &mix, node);
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        node->strengths[face] = face_strengths(task->world, &mix, node, face);
    }
    bool has_anchor = false;
    for (uint32_t i = 0; i < mix.count; i++) {
        has_anchor |= task->world->materials[mix.materials[i]].anchor;
    }
    return has_anchor;
}
