/* The order of a tick's damage, and what the game hears of it. */
#include "world/damage/damage.h"

#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "structure/stress/stress.h"

/* In about nanoseconds: each node that the search for loose cells visits, and each cell that comes loose. */
#define SEARCH_COST 400u
#define LOOSE_CELL_COST 5u

/* What one entry points into. */
typedef struct kept_memory {
    void *bytes;
    vxp_piece_store pieces;
} kept_memory;

typedef struct vxp_damage_log {
    vxp_damage *entries;
    kept_memory *kept;
    size_t count, entry_capacity, kept_capacity;
    bool is_disabled;
} vxp_damage_log;

vxp_result vxp_damage_create(vxp_world *world) {
    world->stress = vxp_allocate(world, 1, sizeof *world->stress);
    world->damage = world->stress != NULL ? vxp_allocate(world, 1, sizeof *world->damage) : NULL;
    return world->damage != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

void vxp_damage_begin_step(vxp_world *world) {
    vxp_damage_log *log = world->damage;
    for (; log->count > 0; log->count--) {
        vxp_release(world, log->kept[log->count - 1].bytes);
        vxp_piece_store_release(world, &log->kept[log->count - 1].pieces);
    }
}

void vxp_damage_destroy(vxp_world *world) {
    if (world->damage != NULL) {
        vxp_damage_begin_step(world);
        vxp_stress_release(world, world->stress);
        vxp_release(world, world->damage->entries);
        vxp_release(world, world->damage->kept);
    }
    vxp_release(world, world->damage);
    vxp_release(world, world->stress);
}

vxp_result vxp_inflict(vxp_edit_batch *batch, vxp_damage damage) {
    vxp_world *world = batch->world;
    vxp_damage_log *log = world->damage;
    vxp_terrain_state *terrain = batch->jobs->terrain;
    batch->jobs->edit.is_damage = true;
    VXP_TRY(vxp_reserve(world, &log->entries, &log->entry_capacity, log->count + 1, sizeof *log->entries));
    VXP_TRY(vxp_reserve(world, &log->kept, &log->kept_capacity, log->count + 1, sizeof *log->kept));
    VXP_TRY(vxp_batch_serialize(batch, NULL, 0, &damage.size));
    kept_memory kept = {.bytes = vxp_allocate(world, damage.size, 1)};
    if (kept.bytes == NULL) {
        return VXP_ERROR_MEMORY;
    }
    vxp_batch_serialize(batch, kept.bytes, damage.size, &damage.size);
    batch->debris = vxp_object_find(world, &vxp_pool_kind, terrain->debris.pool.id) != NULL ? &terrain->debris : NULL;

    /* The pieces of the game's own last edit are still lent to it, and these must outlast the step's later damage. */
    const vxp_piece_store lent = terrain->pieces;
    terrain->pieces = (vxp_piece_store){0};
    const vxp_result result = vxp_run_edits(batch);
    kept.pieces = terrain->pieces;
    terrain->pieces = lent;

    const vxp_plan *plan = &batch->jobs->plan;
    if (result != VXP_OK || (plan->edited_cells == 0 && batch->strike_count == 0)) {
        vxp_release(world, kept.bytes);
        vxp_piece_store_release(world, &kept.pieces);
        return result;
    }
    damage.terrain.id = terrain->id;
    damage.removed_cells = (uint32_t)(plan->edited_cells + plan->crumbled_cells);
    damage.piece_cells = (uint32_t)plan->piece_cells;
    damage.pieces = kept.pieces.pieces;
    damage.piece_count = kept.pieces.count;
    damage.tick = world->tick;
    damage.bytes = kept.bytes;
    log->entries[log->count] = damage;
    log->kept[log->count++] = kept;
    return VXP_OK;
}

/* A mask over a box of whole cells. */
static vxp_edit edit_of_crack(const vxp_crack *crack) {
    const int32_t half = VXP_FIXED_CELL / 2;
    const vxp_ivec3 min = crack->region.min, size = crack->region.size;
    return (vxp_edit){
        .operation = VXP_EDIT_CARVE,
        .shape = VXP_SHAPE_MASK,
        .power = VXP_MAX_POWER,
        .position = {(2 * min.x + size.x) * half, (2 * min.y + size.y) * half, (2 * min.z + size.z) * half},
        .half_extents = {size.x * half, size.y * half, size.z * half},
        .axes = {{VXP_FIXED_UNIT, 0, 0}, {0, VXP_FIXED_UNIT, 0}, {0, 0, VXP_FIXED_UNIT}},
        .mask = crack->mask,
        .mask_size = size,
        .center = vxp_add_scaled(vxp_to_vec3(min), vxp_to_vec3(size), 0.5f)};
}

static vxp_result open_crack(vxp_world *world, vxp_terrain_state *terrain, const vxp_crack *crack) {
    vxp_edit_job job = {.terrain = terrain, .edit = edit_of_crack(crack)};
    const vxp_damage damage = {.cause = VXP_DAMAGE_STRESS,
                               .point =
                                   vxp_terrain_to_world(terrain, vxp_add(vxp_to_vec3(crack->cell), vxp_splat(0.5f))),
                               .cell = vxp_terrain_cell(terrain, crack->cell)};
    const vxp_result result = vxp_inflict(&(vxp_edit_batch){.world = world, .jobs = &job, .count = 1}, damage);
    world->stress->work +=
        job.plan.searched_nodes * SEARCH_COST + (job.plan.crumbled_cells + job.plan.piece_cells) * LOOSE_CELL_COST;
    if (result != VXP_OK) {
        world->stress->analysis.cursor--;
    }
    return result;
}

static vxp_result run_tick(vxp_world *world) {
    VXP_TRY(vxp_stress_begin_tick(world));
    if (world->stress->material_hash == 0) {
        return VXP_OK;
    }
    VXP_TRY(vxp_take_body_loads(world));
    if (!world->damage->is_disabled) {
        VXP_TRY(vxp_break_at_contacts(world));
    }
    for (;;) {
        vxp_terrain_state *terrain;
        vxp_crack crack;
        VXP_TRY(vxp_stress_find_crack(world, &terrain, &crack));
        if (terrain == NULL) {
            return VXP_OK;
        }
        if (world->damage->is_disabled) {
            vxp_analysis_release(world, &world->stress->analysis);
        } else {
            VXP_TRY(open_crack(world, terrain, &crack));
        }
    }
}

void vxp_damage_tick(vxp_world *world) {
    (void)run_tick(world);
}

vxp_result vxp_world_get_damage(vxp_world *world, const vxp_damage **damage, size_t *count) {
    VXP_ENTER(world);
    VXP_REQUIRE_POINTER(world, damage);
    VXP_REQUIRE_POINTER(world, count);
    *damage = world->damage->entries;
    *count = world->damage->count;
    return VXP_OK;
}

vxp_result vxp_world_enable_damage(vxp_world *world, bool is_enabled) {
    VXP_ENTER(world);
    if (is_enabled && world->damage->is_disabled) {
        /* What was overloaded meanwhile is to crack now. */
        vxp_stress_invalidate(world->stress);
    }
    world->damage->is_disabled = !is_enabled;
    return VXP_OK;
}

vxp_result vxp_terrain_set_debris(vxp_world *world, vxp_terrain terrain, const vxp_launch_desc *debris) {
    VXP_ENTER(world);
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    /* As an edit does, this goes on working after the context is lost. */
    if (debris != NULL && (world->gpu == NULL || vxp_gpu_is_usable(world))) {
        vxp_pool_state *pool;
        VXP_TRY(vxp_launch_check(world, debris, &pool));
    }
    state->debris = debris != NULL ? *debris : (vxp_launch_desc){0};
    return VXP_OK;
}
