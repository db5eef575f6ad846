#include "structure/stress/structure.h"

#include "base/memory.h"

vxp_vec3 vxp_local_gravity(const vxp_world *world, const vxp_terrain_state *terrain) {
    vxp_vec3 gravity = vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), world->desc.gravity);
    gravity.z = terrain->is_2d ? 0.0f : gravity.z;
    return gravity;
}

vxp_structure *vxp_structure_create(vxp_world *world, const vxp_terrain_state *terrain) {
    vxp_structure *structure = vxp_allocate(world, 1, sizeof *structure);
    if (structure == NULL) {
        return NULL;
    }
    structure->terrain_id = terrain->id;
    structure->gravity = vxp_local_gravity(world, terrain);
    if (terrain->desc.anchor_ground || terrain->desc.border == VXP_BORDER_SOLID) {
        const vxp_ivec3 blocks = vxp_all_blocks(terrain).size;
        structure->columns = vxp_allocate(world, (size_t)blocks.x * (size_t)blocks.z, sizeof *structure->columns);
        if (structure->columns == NULL) {
            vxp_release(world, structure);
            return NULL;
        }
    }
    return structure;
}

void vxp_structure_destroy(vxp_world *world, vxp_structure *structure) {
    if (structure == NULL) {
        return;
    }
    for (size_t i = 0; i < structure->area_count; i++) {
        vxp_release(world, structure->areas[i].blocks);
    }
    vxp_release(world, structure->areas);
    vxp_map_release(world, &structure->area_numbers);
    vxp_release(world, structure->loads);
    vxp_release(world, structure->columns);
    vxp_release(world, structure);
}

vxp_stress_area *vxp_structure_find_area(const vxp_structure *structure, vxp_ivec3 area) {
    const size_t number = vxp_map_get(&structure->area_numbers, vxp_block_key(area));
    return number != 0 ? &structure->areas[number - 1] : NULL;
}

vxp_stress_area *vxp_structure_open_area(vxp_world *world, vxp_structure *structure, vxp_ivec3 area) {
    vxp_stress_area *found = vxp_structure_find_area(structure, area);
    if (found != NULL) {
        return found;
    }
    const size_t count = structure->area_count + 1;
    if (vxp_reserve(world, &structure->areas, &structure->area_capacity, count, sizeof *structure->areas) != VXP_OK ||
        vxp_map_set(world, &structure->area_numbers, vxp_block_key(area), count) != VXP_OK) {
        return NULL;
    }
    structure->areas[structure->area_count] = (vxp_stress_area){.at = area};
    return &structure->areas[structure->area_count++];
}

vxp_block_stress vxp_structure_stress(const vxp_structure *structure, vxp_ivec3 block) {
    const vxp_stress_area *area = vxp_structure_find_area(structure, vxp_block_of(block));
    return area != NULL && area->blocks != NULL ? area->blocks[vxp_block_place(block)] : (vxp_block_stress){0};
}

vxp_block_stress *vxp_structure_open_stress(vxp_world *world, vxp_structure *structure, vxp_ivec3 block) {
    vxp_stress_area *area = vxp_structure_open_area(world, structure, vxp_block_of(block));
    if (area != NULL && area->blocks == NULL) {
        area->blocks = vxp_allocate(world, VXP_BRICK_CELLS, sizeof *area->blocks);
    }
    return area != NULL && area->blocks != NULL ? &area->blocks[vxp_block_place(block)] : NULL;
}
