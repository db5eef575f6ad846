#include "world/saves/stress_bytes.h"

#include "base/check.h"
#include "base/memory.h"

/* No area, load, node or bond is shorter, so a damaged count cannot ask for much memory. */
#define MIN_ITEM_BYTES 16
#define MAX_RATIO 0x7F00u

static void require(const vxp_transfer *io, bool condition) {
    if (io->reader != NULL) {
        io->reader->is_bad |= !condition;
    }
}

static bool is_good(const vxp_transfer *io) {
    return io->reader == NULL || !io->reader->is_bad;
}

static size_t transfer_count(const vxp_transfer *io, size_t count) {
    return vxp_transfer_small(io, (uint32_t)count, 4,
                              io->reader != NULL ? (uint32_t)(io->reader->left / MIN_ITEM_BYTES) : 0);
}

void vxp_transfer_place(const vxp_transfer *io, vxp_ivec3 *place, vxp_ivec3 grid) {
    place->x = (int32_t)vxp_transfer_small(io, (uint32_t)place->x, 2, (uint32_t)grid.x - 1);
    place->y = (int32_t)vxp_transfer_small(io, (uint32_t)place->y, 2, (uint32_t)grid.y - 1);
    place->z = (int32_t)vxp_transfer_small(io, (uint32_t)place->z, 2, (uint32_t)grid.z - 1);
}

static void transfer_bits(const vxp_transfer *io, vxp_bits *bits) {
    for (uint32_t word = 0; word < VXP_BRICK_WORDS; word++) {
        vxp_transfer_u64(io, &bits->words[word]);
    }
}

/* Only the blocks that have any stress are listed. */
static vxp_result transfer_area(vxp_world *world, const vxp_transfer *io, vxp_region blocks, vxp_stress_area *area) {
    const vxp_ivec3 size = vxp_region_clip(blocks, (vxp_region){vxp_block_origin(area->at), {8, 8, 8}}).size;
    const vxp_bits inside = vxp_bits_of_region((vxp_region){.size = size}, false);
    transfer_bits(io, &area->stale);
    vxp_bits outside = area->stale, listed = vxp_no_bits;
    vxp_bits_remove(&outside, &inside);
    require(io, !vxp_bits_any(&outside));
    for (uint32_t place = 0; area->blocks != NULL && place < VXP_BRICK_CELLS; place++) {
        if (area->blocks[place].now != 0 || area->blocks[place].as_built != 0) {
            vxp_bits_set(&listed, place);
        }
    }
    transfer_bits(io, &listed);
    VXP_EACH_BIT (place, &listed) {
        area->blocks = area->blocks != NULL ? area->blocks : vxp_allocate(world, VXP_BRICK_CELLS, sizeof *area->blocks);
        if (area->blocks == NULL) {
            return VXP_ERROR_MEMORY;
        }
        area->blocks[place].now = (vxp_ratio)vxp_transfer_small(io, area->blocks[place].now, 2, MAX_RATIO);
        area->blocks[place].as_built = (vxp_ratio)vxp_transfer_small(io, area->blocks[place].as_built, 2, MAX_RATIO);
    }
    return VXP_OK;
}

static vxp_result transfer_loads(vxp_world *world, const vxp_transfer *io, vxp_ivec3 blocks, vxp_structure *structure) {
    const size_t count = transfer_count(io, structure->load_count);
    if (io->reader != NULL && (structure->loads = vxp_allocate(world, count, sizeof *structure->loads)) == NULL) {
        return VXP_ERROR_MEMORY;
    }
    structure->load_count = count;
    for (size_t i = 0; i < count; i++) {
        vxp_block_load *load = &structure->loads[i];
        vxp_transfer_place(io, &load->block, blocks);
        vxp_transfer_vec3(io, &load->force);
        vxp_transfer_vec3(io, &load->torque);
        require(io, i == 0 || vxp_block_key(load[-1].block) < vxp_block_key(load->block));
    }
    return VXP_OK;
}

vxp_result vxp_transfer_structure(vxp_world *world, const vxp_transfer *io, const vxp_terrain_state *terrain,
                                  vxp_structure *structure) {
    const vxp_region blocks = vxp_all_blocks(terrain);
    vxp_transfer_vec3(io, &structure->gravity);
    require(io, vxp_largest(vxp_vec3_abs(structure->gravity)) <= 2.0f * VXP_MAX_MAGNITUDE);
    const size_t count = transfer_count(io, structure->area_count);
    for (size_t i = 0; i < count && is_good(io); i++) {
        vxp_ivec3 at = io->writer != NULL ? structure->areas[i].at : (vxp_ivec3){0};
        vxp_transfer_place(io, &at, vxp_blocks_around(blocks).size);
        vxp_stress_area *area = vxp_structure_open_area(world, structure, at);
        VXP_TRY(area != NULL ? transfer_area(world, io, blocks, area) : VXP_ERROR_MEMORY);
    }
    return transfer_loads(world, io, blocks.size, structure);
}

static void transfer_node(const vxp_transfer *io, const vxp_terrain_state *terrain, vxp_stress_node *node) {
    vxp_transfer_place(io, &node->block, vxp_all_blocks(terrain).size);
    node->kind = (vxp_node_kind)vxp_transfer_small(io, node->kind, 1, VXP_NODE_FRONTIER);
    vxp_transfer_bool(io, &node->is_last);
    vxp_transfer_bool(io, &node->was_stale);
    for (uint32_t word = 0; word < (terrain->is_2d ? 1 : VXP_BRICK_WORDS); word++) {
        vxp_transfer_u64(io, &node->cells.words[word]);
    }
    vxp_transfer_vec3(io, &node->force);
    vxp_transfer_vec3(io, &node->torque);
    for (int face = 0; face < VXP_FACE_COUNT; face++) {
        vxp_transfer_float(io, &node->strengths[face].tensile);
        vxp_transfer_float(io, &node->strengths[face].compressive);
        vxp_transfer_float(io, &node->strengths[face].shear);
    }
    vxp_transfer_float(io, &node->ratio);
    require(io, node->ratio >= 0.0f);
}

/* The nodes of a block are consecutive, and share no cell. */
static vxp_result index_nodes(vxp_world *world, const vxp_transfer *io, vxp_analysis *analysis) {
    vxp_bits taken = vxp_no_bits;
    for (size_t i = 0; i < analysis->node_count; i++) {
        const vxp_stress_node *node = &analysis->nodes[i];
        if (i == 0 || node[-1].is_last) {
            taken = vxp_no_bits;
            VXP_TRY(vxp_map_set(world, &analysis->first_nodes, vxp_block_key(node->block), i + 1));
        } else {
            require(io, vxp_ivec3_equal(node[-1].block, node->block));
        }
        require(io, !vxp_bits_meet(&taken, &node->cells));
        vxp_bits_add(&taken, &node->cells);
    }
    require(io, analysis->node_count > 0 && analysis->nodes[analysis->node_count - 1].is_last);
    return VXP_OK;
}

static void transfer_bond(const vxp_transfer *io, const vxp_analysis *analysis, bool is_2d, vxp_stress_bond *bond) {
    for (int side = 0; side < 2; side++) {
        bond->nodes[side] = vxp_transfer_small(io, bond->nodes[side], 4, (uint32_t)analysis->node_count - 1);
    }
    vxp_transfer_u64(io, &bond->section);
    bond->axis = (uint8_t)vxp_transfer_small(io, bond->axis, 1, is_2d ? 1 : 2);
    bond->layer =
        (int8_t)((int32_t)vxp_transfer_small(io, (uint32_t)(bond->layer + VXP_BLOCK_SIDE), 1, 2 * VXP_BLOCK_SIDE - 1) -
                 VXP_BLOCK_SIDE);
    vxp_transfer_bool(io, &bond->is_pressed);
    vxp_transfer_float(io, &bond->ratio);
    require(io, bond->section != 0 && bond->nodes[0] != bond->nodes[1]);
}

static vxp_result transfer_graph(vxp_world *world, const vxp_transfer *io, const vxp_terrain_state *terrain,
                                 vxp_analysis *analysis) {
    const size_t nodes = transfer_count(io, analysis->node_count), bonds = transfer_count(io, analysis->bond_count);
    if (io->reader != NULL) {
        analysis->nodes = vxp_allocate(world, nodes, sizeof *analysis->nodes);
        analysis->bonds = vxp_allocate(world, bonds, sizeof *analysis->bonds);
        if (analysis->nodes == NULL || analysis->bonds == NULL) {
            return VXP_ERROR_MEMORY;
        }
        analysis->node_count = analysis->node_capacity = nodes;
        analysis->bond_count = analysis->bond_capacity = bonds;
    }
    for (size_t i = 0; i < nodes; i++) {
        transfer_node(io, terrain, &analysis->nodes[i]);
    }
    VXP_TRY(io->reader != NULL ? index_nodes(world, io, analysis) : VXP_OK);
    for (uint32_t i = 0; i < bonds && is_good(io); i++) {
        transfer_bond(io, analysis, terrain->is_2d, &analysis->bonds[i]);
        if (io->reader != NULL && is_good(io)) {
            vxp_link_bond(analysis, i);
        }
    }
    return VXP_OK;
}

vxp_result vxp_transfer_analysis(vxp_world *world, const vxp_transfer *io, const vxp_terrain_state *terrain,
                                 vxp_analysis *analysis) {
    const vxp_analysis_phase phase = analysis->phase =
        (vxp_analysis_phase)vxp_transfer_small(io, analysis->phase, 1, VXP_PHASE_CRACK);
    vxp_transfer_u64(io, &analysis->solid_cells);
    vxp_transfer_u32(io, &analysis->cursor);
    vxp_transfer_u32(io, &analysis->room);
    analysis->solver_steps = vxp_transfer_small(
        io, analysis->solver_steps, 4, 2 + VXP_MAX_SPRING_LEVELS + VXP_STEPS_PER_ROUND * VXP_MAX_STRESS_ROUNDS);
    vxp_transfer_float(io, &analysis->worst);
    VXP_TRY(transfer_graph(world, io, terrain, analysis));
    if (phase == VXP_PHASE_GATHER || phase == VXP_PHASE_RECORD) {
        require(io,
                analysis->cursor < analysis->node_count && (phase == VXP_PHASE_RECORD || analysis->solver_steps == 0));
    } else {
        require(io, phase != VXP_PHASE_IDLE && analysis->cursor < analysis->bond_count + (phase == VXP_PHASE_CRACK));
        require(io, phase != VXP_PHASE_JUDGE || analysis->solver_steps > 1);
    }
    return VXP_OK;
}
