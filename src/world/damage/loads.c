/* The weight of the bodies that rest on structures, summed for each block. It is taken a few times a second, and only
 * while some body is awake. */
#include "base/check.h"
#include "base/memory.h"
#include "bodies/bodies.h"
#include "structure/stress/stress.h"
#include "world/damage/damage.h"

#include <stdlib.h>

#define SAMPLES_PER_SECOND 8.0f

/* A load, and its place in the list from which it came, which fixes the order of a sum. */
typedef struct numbered_load {
    vxp_block_load load;
    size_t number;
} numbered_load;

/* False for a load on the ground, which carries anything. */
static bool place_load(const vxp_body_load *contact, vxp_block_load *load) {
    const vxp_terrain_state *terrain = contact->terrain;
    if (terrain->structure == NULL) {
        return false;
    }
    const vxp_vec3 force = vxp_rotate(vxp_quat_inverse(terrain->desc.pose.rotation), contact->force);
    vxp_vec3 point = vxp_scale(contact->point, 1.0f / terrain->desc.cell_size);
    point.z = terrain->is_2d ? 0.5f : point.z;
    const vxp_ivec3 cell = vxp_cell_behind(terrain, point, vxp_direction(force, (vxp_vec3){0}));
    load->block = vxp_block_of(cell);
    load->force = force;
    load->torque = vxp_cross(vxp_sub(point, vxp_to_vec3(vxp_block_origin(load->block))), force);
    return vxp_grid_holds(terrain->desc.size, cell) && !vxp_is_ground(terrain->structure, terrain, load->block);
}

static int compare_loads(const void *left, const void *right) {
    const numbered_load *a = left, *b = right;
    const uint64_t a_key = vxp_block_key(a->load.block), b_key = vxp_block_key(b->load.block);
    return a_key != b_key ? (a_key > b_key) - (a_key < b_key) : (a->number > b->number) - (a->number < b->number);
}

/* Returns how many blocks have a load. */
static size_t sum_loads(const vxp_body_load *contacts, size_t contact_count, numbered_load *placed,
                        vxp_block_load *sums) {
    size_t placed_count = 0, count = 0;
    for (size_t i = 0; i < contact_count; i++) {
        placed[placed_count].number = i;
        placed_count += place_load(&contacts[i], &placed[placed_count].load);
    }
    qsort(placed, placed_count, sizeof *placed, compare_loads);
    for (size_t i = 0; i < placed_count; i++) {
        const vxp_block_load *load = &placed[i].load;
        if (count == 0 || !vxp_ivec3_equal(sums[count - 1].block, load->block)) {
            sums[count++] = *load;
        } else {
            sums[count - 1].force = vxp_add(sums[count - 1].force, load->force);
            sums[count - 1].torque = vxp_add(sums[count - 1].torque, load->torque);
        }
    }
    return count;
}

static vxp_result load_terrain(vxp_world *world, const vxp_terrain_state *terrain) {
    const vxp_body_load *contacts;
    size_t count;
    VXP_TRY(vxp_bodies_list_loads(world, terrain, &contacts, &count));
    numbered_load *placed = vxp_allocate(world, count, sizeof *placed);
    vxp_block_load *sums = vxp_allocate(world, count, sizeof *sums);
    vxp_result result = VXP_ERROR_MEMORY;
    if (placed != NULL && sums != NULL) {
        result = vxp_stress_set_loads(world, terrain, sums, sum_loads(contacts, count, placed, sums));
    }
    vxp_release(world, placed);
    vxp_release(world, result == VXP_OK ? NULL : sums);
    return result;
}

/* Only a structure that has loads, or on which an awake body presses, needs them taken again. */
static vxp_result load_structures(vxp_world *world) {
    const vxp_body_load *contacts;
    size_t count;
    VXP_TRY(vxp_bodies_list_loads(world, NULL, &contacts, &count));
    for (size_t i = 0; i < count; i++) {
        vxp_structure *structure = contacts[i].terrain->structure;
        if (structure != NULL && !structure->is_pressed) {
            structure->is_pressed = place_load(&contacts[i], &(vxp_block_load){0});
        }
    }
    for (size_t i = 0; i < world->stress->structure_count; i++) {
        vxp_structure *structure = world->stress->structures[i];
        if (structure->is_pressed || structure->load_count > 0) {
            const vxp_terrain_state *terrain = vxp_stress_find_terrain(world, structure->terrain_id);
            VXP_TRY(terrain != NULL ? load_terrain(world, terrain) : VXP_OK);
            structure->is_pressed = false;
        }
    }
    return VXP_OK;
}

vxp_result vxp_take_body_loads(vxp_world *world) {
    vxp_stress *stress = world->stress;
    const vxp_body_stats stats = vxp_bodies_stats(world);
    stress->has_stale_loads |= stats.asleep < stats.bodies || stats.bodies != stress->body_count;
    stress->body_count = stats.bodies;
    if (stress->has_stale_loads && world->tick % (uint64_t)ceilf(world->desc.tick_rate / SAMPLES_PER_SECOND) == 0) {
        VXP_TRY(load_structures(world));
        stress->has_stale_loads = stats.asleep < stats.bodies;
    }
    return VXP_OK;
}
