/* Stress and the terrains' debris settings in a world snapshot. They name terrains by their keys.
 *
 * While the part is read, a terrain's "id" is the index of its record plus 1. Real ids replace those when it is
 * applied. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/pool.h"
#include "world/saves/records.h"
#include "world/saves/stress_bytes.h"

typedef struct saved_debris {
    uint64_t pool_key;
    vxp_launch_desc launch;
} saved_debris;

typedef struct vxp_saved_damage {
    vxp_stress stress;
    saved_debris *debris;       /* For each terrain record, */
    vxp_structure **structures; /* as these are. The stress owns them. */
} vxp_saved_damage;

static void transfer_settings(const vxp_transfer *io, vxp_stress *stress) {
    vxp_transfer_u64(io, &stress->material_hash);
    vxp_transfer_u32(io, &stress->body_count);
    vxp_transfer_bool(io, &stress->has_stale_loads);
}

static void put_terrain(const vxp_saved_world *saved, const vxp_transfer *io, vxp_terrain_state *terrain) {
    vxp_world *world = saved->world;
    const bool has_pool = vxp_object_find(world, &vxp_pool_kind, terrain->debris.pool.id) != NULL;
    vxp_put(io->writer, (uint64_t)has_pool | (uint64_t)(terrain->structure != NULL) << 1, 1);
    if (has_pool) {
        vxp_put(io->writer, vxp_object_key(world, terrain->debris.pool.id), 8);
        vxp_transfer_launch(io, &terrain->debris);
    }
    if (terrain->structure != NULL) {
        vxp_transfer_structure(world, io, terrain, terrain->structure);
    }
}

/* Each entry starts with its terrain's key, and a key of 0 ends the queue. */
static void put_queue(const vxp_world *world, const vxp_transfer *io, const vxp_area_queue *queue) {
    for (size_t i = queue->first; i < queue->count; i++) {
        vxp_queued_area entry = queue->items[i];
        const vxp_terrain_state *terrain = vxp_object_find(world, &vxp_terrain_kind, entry.terrain_id);
        if (terrain != NULL) {
            vxp_put(io->writer, terrain->desc.key, 8);
            vxp_transfer_place(io, &entry.at, (vxp_ivec3){1, 1, 1});
            vxp_put(io->writer, i < queue->sorted, 1);
        }
    }
    vxp_put(io->writer, 0, 8);
}

void vxp_damage_put(const vxp_saved_world *saved, vxp_writer *writer) {
    vxp_world *world = saved->world;
    vxp_stress *stress = world->stress;
    const vxp_transfer io = {.writer = writer};
    transfer_settings(&io, stress);
    vxp_terrain_state *terrain;
    for (size_t cursor = 0; (terrain = vxp_object_next(world, &vxp_terrain_kind, &cursor)) != NULL;) {
        put_terrain(saved, &io, terrain);
    }
    for (int kind = 0; kind < VXP_QUEUE_COUNT; kind++) {
        put_queue(world, &io, &stress->queues[kind]);
    }
    terrain = vxp_object_find(world, &vxp_terrain_kind, stress->analysis.terrain_id);
    vxp_put(writer, terrain != NULL ? terrain->desc.key : 0, 8);
    if (terrain != NULL) {
        vxp_transfer_analysis(world, &io, terrain, &stress->analysis);
    }
}

static const vxp_terrain_record *terrain_record(const vxp_saved_world *saved, uint64_t number) {
    return (const vxp_terrain_record *)vxp_record_at(saved, VXP_PART_TERRAIN, (size_t)number - 1);
}

/* As much of the terrain as a structure's layout depends on, since the real one may not exist yet. */
static vxp_terrain_state stand_in(const vxp_saved_world *saved, uint64_t number) {
    const vxp_terrain_desc *desc = &terrain_record(saved, number)->snapshot.desc;
    return (vxp_terrain_state){
        .desc = {.size = desc->size, .pose = desc->pose, .border = desc->border, .anchor_ground = desc->anchor_ground},
        .id = number,
        .is_2d = desc->size.z == 1 && desc->dimensions != VXP_DIMENSIONS_3D};
}

static vxp_result take_terrain(vxp_saved_world *saved, const vxp_transfer *io, size_t index) {
    vxp_saved_damage *damage = saved->damage;
    const uint32_t parts = vxp_take_up_to(io->reader, 1, 3);
    if ((parts & 1) != 0) {
        damage->debris[index] = (saved_debris){vxp_take(io->reader, 8), vxp_launch_desc_default()};
        vxp_transfer_launch(io, &damage->debris[index].launch);
        io->reader->is_bad |= vxp_map_get(&saved->sections[VXP_PART_POOL].numbers, damage->debris[index].pool_key) == 0;
    }
    if ((parts & 2) == 0) {
        return VXP_OK;
    }
    const vxp_terrain_state terrain = stand_in(saved, index + 1);
    vxp_stress *stress = &damage->stress;
    VXP_TRY(vxp_reserve(saved->world, (void *)&stress->structures, &stress->structure_capacity,
                        stress->structure_count + 1, sizeof(vxp_structure *)));
    vxp_structure *structure = damage->structures[index] = vxp_structure_create(saved->world, &terrain);
    if (structure == NULL) {
        return VXP_ERROR_MEMORY;
    }
    stress->structures[stress->structure_count++] = structure;
    return vxp_transfer_structure(saved->world, io, &terrain, structure);
}

/* The number of the record with the next key, or 0 for a key of 0. */
static uint64_t take_number(const vxp_saved_world *saved, vxp_reader *reader) {
    const uint64_t key = vxp_take(reader, 8), number = vxp_map_get(&saved->sections[VXP_PART_TERRAIN].numbers, key);
    reader->is_bad |= key != 0 && number == 0;
    return reader->is_bad ? 0 : number;
}

static vxp_result take_queue(vxp_saved_world *saved, const vxp_transfer *io, int kind) {
    vxp_area_queue *queue = &saved->damage->stress.queues[kind];
    for (uint64_t number; (number = take_number(saved, io->reader)) != 0;) {
        const vxp_terrain_state terrain = stand_in(saved, number);
        vxp_queued_area entry = {.terrain_id = number};
        vxp_transfer_place(io, &entry.at, vxp_blocks_around(vxp_all_blocks(&terrain)).size);
        VXP_TRY(vxp_queue_push_area(saved->world, queue, entry));
        queue->sorted += vxp_take_up_to(io->reader, 1, 1);
        const vxp_structure *structure = saved->damage->structures[number - 1];
        vxp_stress_area *area = structure != NULL ? vxp_structure_find_area(structure, entry.at) : NULL;
        if (area != NULL) {
            area->is_queued[kind] = true;
        }
    }
    return VXP_OK;
}

vxp_result vxp_damage_take(vxp_saved_world *saved, vxp_reader *reader) {
    vxp_world *world = saved->world;
    const size_t count = saved->sections[VXP_PART_TERRAIN].count;
    vxp_saved_damage *damage = saved->damage = vxp_allocate(world, 1, sizeof *damage);
    if (damage == NULL || (damage->debris = vxp_allocate(world, count, sizeof *damage->debris)) == NULL ||
        (damage->structures = vxp_allocate(world, count, sizeof(vxp_structure *))) == NULL) {
        return VXP_ERROR_MEMORY;
    }
    const vxp_transfer io = {.reader = reader};
    transfer_settings(&io, &damage->stress);
    for (size_t i = 0; i < count && !reader->is_bad; i++) {
        VXP_TRY(take_terrain(saved, &io, i));
    }
    for (int kind = 0; kind < VXP_QUEUE_COUNT; kind++) {
        VXP_TRY(take_queue(saved, &io, kind));
    }
    vxp_analysis *analysis = &damage->stress.analysis;
    analysis->terrain_id = take_number(saved, reader);
    if (analysis->terrain_id == 0) {
        return VXP_OK;
    }
    const vxp_terrain_state terrain = stand_in(saved, analysis->terrain_id);
    return vxp_transfer_analysis(world, &io, &terrain, analysis);
}

vxp_result vxp_damage_prepare(vxp_saved_world *saved, bool has_pools) {
    vxp_saved_damage *damage = saved->damage;
    if (damage == NULL) {
        return VXP_OK;
    }
    for (size_t i = 0; has_pools && saved->is_complete && i < saved->sections[VXP_PART_TERRAIN].count; i++) {
        saved_debris *debris = &damage->debris[i];
        const size_t number = vxp_map_get(&saved->sections[VXP_PART_POOL].numbers, debris->pool_key);
        debris->launch.pool.id = number != 0 ? vxp_record_at(saved, VXP_PART_POOL, number - 1)->id : 0;
        vxp_pool_state *pool;
        if (number != 0 && vxp_launch_check(saved->world, &debris->launch, &pool) != VXP_OK) {
            return vxp_close_envelope(saved->world, &vxp_world_format, &(vxp_reader){.is_bad = true});
        }
    }
    return vxp_analysis_resume(&(vxp_stress_task){.world = saved->world, .analysis = &damage->stress.analysis});
}

static vxp_terrain_state *loaded_terrain(const vxp_saved_world *saved, uint64_t number) {
    return vxp_object_find(saved->world, &vxp_terrain_kind, terrain_record(saved, number)->base.id);
}

void vxp_damage_apply(vxp_saved_world *saved, bool has_pools) {
    vxp_world *world = saved->world;
    vxp_saved_damage *damage = saved->damage;
    vxp_stress *stress = world->stress;
    if (damage == NULL) {
        vxp_analysis_release(world, &stress->analysis);
        vxp_stress_invalidate(stress);
        return;
    }
    vxp_stress_release(world, stress);
    damage->stress.revision = stress->revision;
    *stress = damage->stress;
    damage->stress = (vxp_stress){0};
    stress->cursor = world->revision;
    for (size_t i = 0; i < saved->sections[VXP_PART_TERRAIN].count; i++) {
        vxp_terrain_state *terrain = loaded_terrain(saved, i + 1);
        terrain->structure = damage->structures[i];
        if (terrain->structure != NULL) {
            terrain->structure->terrain_id = terrain->id;
        }
        if (has_pools && saved->is_complete) {
            terrain->debris = damage->debris[i].launch;
        }
    }
    for (vxp_area_queue *queue = stress->queues; queue < stress->queues + VXP_QUEUE_COUNT; queue++) {
        for (size_t i = 0; i < queue->count; i++) {
            const vxp_terrain_state *terrain = loaded_terrain(saved, queue->items[i].terrain_id);
            queue->items[i].terrain_id = terrain->id;
            queue->items[i].order = vxp_instance_at(world, terrain->instance)->order;
        }
    }
    if (stress->analysis.terrain_id != 0) {
        stress->analysis.terrain_id = loaded_terrain(saved, stress->analysis.terrain_id)->id;
    }
}

void vxp_damage_discard(vxp_saved_world *saved) {
    if (saved->damage != NULL) {
        vxp_stress_release(saved->world, &saved->damage->stress);
        vxp_release(saved->world, saved->damage->debris);
        vxp_release(saved->world, (void *)saved->damage->structures);
        vxp_release(saved->world, saved->damage);
    }
}
