/* What makes blocks stale: edits, new terrains, materials, gravity, and the loads of bodies. */
#include "base/check.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/scene.h"
#include "structure/anchors.h"
#include "structure/stress/stress.h"

/* Gravity in a terrain's space, or the load on a block, is taken to have changed when it differs by this share. */
#define GRAVITY_CHANGE 0.02f
#define LOAD_CHANGE 0.1f

/* Terrains are checked for a tilt, and for having gone, once in this many ticks. */
#define SWEEP_TICKS 8u

/* The hash of no set of materials. */
#define STALE_HASH 2u

bool vxp_terrain_has_stress(const vxp_world *world, const vxp_terrain_state *terrain) {
    return terrain->desc.loose != VXP_LOOSE_STAY && !terrain->desc.is_dynamic &&
           (world->stress->has_anchor_material || vxp_has_anchor_positions(terrain));
}

static bool differ(vxp_vec3 a, vxp_vec3 b, float share) {
    return vxp_length(vxp_sub(a, b)) > share * fmaxf(vxp_length(a), vxp_length(b));
}

static vxp_region blocks_of_bricks(const vxp_terrain_state *terrain, vxp_region bricks) {
    return vxp_blocks_around(vxp_bricks_cells(terrain, bricks));
}

static vxp_result mark_all(vxp_world *world, const vxp_terrain_state *terrain) {
    for (size_t i = 0; i < vxp_grid_cells(terrain->page_grid); i++) {
        if (!vxp_page_is_empty(&terrain->pages[i])) {
            const vxp_region bricks = vxp_page_bricks(terrain, vxp_grid_cell(terrain->page_grid, i));
            VXP_TRY(vxp_stress_mark(world, terrain, blocks_of_bricks(terrain, bricks), VXP_QUEUE_BACKLOG));
        }
    }
    terrain->structure->gravity = vxp_local_gravity(world, terrain);
    return VXP_OK;
}

/* A changed brick's neighbours are stale too, since they may have lost what they stood on. */
static vxp_result mark_bricks(vxp_world *world, const vxp_terrain_state *terrain, vxp_region bricks) {
    return vxp_stress_mark(world, terrain, vxp_region_grow(blocks_of_bricks(terrain, bricks), 1), VXP_QUEUE_CHANGES);
}

static vxp_result mark_page(vxp_world *world, const vxp_terrain_state *terrain, const vxp_page *page) {
    const vxp_region bricks = vxp_page_bricks(terrain, vxp_page_coordinates(terrain, page));
    vxp_forget_ground(terrain->structure, terrain, blocks_of_bricks(terrain, bricks));
    if (page->bricks == NULL) {
        return mark_bricks(world, terrain, bricks);
    }
    vxp_ivec3 at = bricks.min;
    do {
        if (vxp_page_brick(page, at)->revision > world->stress->cursor) {
            VXP_TRY(mark_bricks(world, terrain, (vxp_region){at, {1, 1, 1}}));
        }
    } while (vxp_region_step(bricks, &at));
    return VXP_OK;
}

vxp_result vxp_stress_follow_edits(vxp_world *world) {
    vxp_stress *stress = world->stress;
    for (const vxp_terrain_state *terrain = NULL;
         stress->structure_count > 0 && (terrain = vxp_next_changed_terrain(world, terrain, stress->cursor)) != NULL;) {
        for (const vxp_page *page = NULL;
             terrain->structure != NULL && (page = vxp_next_changed_page(terrain, page, stress->cursor)) != NULL;) {
            VXP_TRY(mark_page(world, terrain, page));
        }
    }
    stress->cursor = world->revision;
    return VXP_OK;
}

static uint64_t hash_materials(const vxp_world *world) {
    uint64_t hash = 1;
    bool can_break = false;
    for (int i = 1; i < VXP_MATERIAL_COUNT; i++) {
        const vxp_material_desc *material = &world->materials[i];
        const vxp_strengths strengths = vxp_material_strengths(material);
        const float values[4] = {material->density, strengths.tensile, strengths.compressive, strengths.shear};
        uint32_t bits[4];
        memcpy(bits, values, sizeof bits);
        hash = vxp_hash_mix(vxp_hash_mix(hash, (uint64_t)bits[0] << 32 | bits[1]), (uint64_t)bits[2] << 32 | bits[3]);
        hash = vxp_hash_mix(hash, material->anchor);
        can_break |= vxp_least_strength(material) < VXP_UNBREAKABLE;
    }
    return can_break ? hash | 1 : 0;
}

void vxp_stress_invalidate(vxp_stress *stress) {
    stress->material_hash = STALE_HASH;
    stress->material_revision = 0;
}

static vxp_result follow_materials(vxp_world *world) {
    vxp_stress *stress = world->stress;
    const uint64_t hash = hash_materials(world);
    if (hash == 0) {
        vxp_stress_release(world, stress);
    }
    for (size_t i = 0; hash != stress->material_hash && i < stress->structure_count; i++) {
        const vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, stress->structures[i]->terrain_id);
        if (terrain != NULL) {
            VXP_TRY(mark_all(world, terrain));
        }
    }
    stress->creation_cursor = hash == stress->material_hash ? stress->creation_cursor : 0;
    stress->material_hash = hash;
    stress->material_revision = world->material_revision;
    stress->has_anchor_material = vxp_world_has_anchor_material(world);
    return VXP_OK;
}

static vxp_result add_structure(vxp_world *world, vxp_terrain_state *terrain) {
    vxp_stress *stress = world->stress;
    VXP_TRY(vxp_reserve(world, (void *)&stress->structures, &stress->structure_capacity, stress->structure_count + 1,
                        sizeof(vxp_structure *)));
    terrain->structure = vxp_structure_create(world, terrain);
    if (terrain->structure == NULL) {
        return VXP_ERROR_MEMORY;
    }
    stress->structures[stress->structure_count++] = terrain->structure;
    const vxp_result result = mark_all(world, terrain);
    if (result != VXP_OK) {
        vxp_stress_invalidate(stress);
    }
    return result;
}

/* The next terrain that has changed since the last search, and needs a structure. */
static vxp_terrain_state *next_newcomer(const vxp_world *world, vxp_terrain_state *terrain) {
    do {
        terrain = vxp_next_changed_terrain(world, terrain, world->stress->creation_cursor);
    } while (terrain != NULL && (terrain->structure != NULL || !vxp_terrain_has_stress(world, terrain)));
    return terrain;
}

bool vxp_stress_is_behind(const vxp_world *world) {
    const vxp_stress *stress = world->stress;
    const uint64_t hash =
        stress->material_revision == world->material_revision ? stress->material_hash : hash_materials(world);
    return hash != 0 && (hash != stress->material_hash || next_newcomer(world, NULL) != NULL);
}

vxp_result vxp_stress_follow_world(vxp_world *world) {
    vxp_stress *stress = world->stress;
    VXP_TRY(vxp_stress_follow_edits(world));
    if (stress->material_revision != world->material_revision) {
        VXP_TRY(follow_materials(world));
    }
    for (vxp_terrain_state *terrain = NULL;
         stress->material_hash != 0 && (terrain = next_newcomer(world, terrain)) != NULL;) {
        VXP_TRY(add_structure(world, terrain));
    }
    stress->cursor = stress->creation_cursor = world->revision;
    return VXP_OK;
}

/* Cells that were added may be the support that the running analysis lacks, so it starts again. */
static vxp_result restart_if_repaired(vxp_world *world) {
    vxp_analysis *analysis = &world->stress->analysis;
    const vxp_terrain_state *terrain = vxp_stress_find_terrain(world, analysis->terrain_id);
    if (terrain != NULL && terrain->solid_cells > analysis->solid_cells) {
        for (size_t i = 0; i < analysis->node_count; i++) {
            VXP_TRY(
                vxp_stress_mark(world, terrain, (vxp_region){analysis->nodes[i].block, {1, 1, 1}}, VXP_QUEUE_CHANGES));
        }
        vxp_analysis_release(world, analysis);
    } else if (terrain != NULL) {
        analysis->solid_cells = terrain->solid_cells;
    }
    return VXP_OK;
}

static vxp_result sweep(vxp_world *world) {
    vxp_stress *stress = world->stress;
    for (size_t i = stress->structure_count; i > 0; i--) {
        vxp_structure *structure = stress->structures[i - 1];
        vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, structure->terrain_id);
        if (terrain == NULL || !vxp_terrain_has_stress(world, terrain)) {
            if (terrain != NULL) {
                terrain->structure = NULL;
            }
            vxp_structure_destroy(world, structure);
            stress->structures[i - 1] = stress->structures[--stress->structure_count];
            stress->revision++;
        } else if (differ(structure->gravity, vxp_local_gravity(world, terrain), GRAVITY_CHANGE)) {
            VXP_TRY(mark_all(world, terrain));
        }
    }
    return VXP_OK;
}

vxp_result vxp_stress_begin_tick(vxp_world *world) {
    world->stress->work = 0;
    VXP_TRY(vxp_stress_follow_world(world));
    VXP_TRY(restart_if_repaired(world));
    return world->tick % SWEEP_TICKS == 0 ? sweep(world) : VXP_OK;
}

vxp_result vxp_stress_set_loads(vxp_world *world, const vxp_terrain_state *terrain, vxp_block_load *loads,
                                size_t count) {
    vxp_structure *structure = terrain->structure;
    for (size_t old = 0, now = 0; old < structure->load_count || now < count;) {
        const uint64_t old_key = old < structure->load_count ? vxp_block_key(structure->loads[old].block) : UINT64_MAX;
        const uint64_t key = now < count ? vxp_block_key(loads[now].block) : UINT64_MAX;
        if (old_key == key && !differ(structure->loads[old].force, loads[now].force, LOAD_CHANGE)) {
            /* The old load stays, so that small changes add up to one that counts. */
            loads[now] = structure->loads[old];
        } else {
            const vxp_ivec3 block = key <= old_key ? loads[now].block : structure->loads[old].block;
            VXP_TRY(vxp_stress_mark(world, terrain, (vxp_region){block, {1, 1, 1}}, VXP_QUEUE_CHANGES));
        }
        old += old_key <= key;
        now += key <= old_key;
    }
    vxp_release(world, structure->loads);
    structure->loads = loads;
    structure->load_count = count;
    return VXP_OK;
}
