/* Version 1 of the world snapshot, which has only the terrains, what the emitters owe, and the particles. */
#include "base/check.h"
#include "debris/archive.h"
#include "world/saves/records.h"

static vxp_result take_terrain(vxp_world *world, vxp_reader *reader, vxp_terrain_record *record) {
    const vxp_reader part = vxp_take_part(reader, vxp_take(reader, 8));
    if (!reader->is_bad) {
        VXP_TRY(vxp_snapshot_open(world, part.bytes, part.left, &record->snapshot));
        record->motion = vxp_motion_at(record->snapshot.desc.pose);
    }
    return VXP_OK;
}

vxp_result vxp_take_version_1(vxp_saved_world *saved, vxp_reader *reader) {
    static const int parts[] = {VXP_PART_TERRAIN, VXP_PART_EMITTER, VXP_PART_POOL};
    vxp_world *world = saved->world;
    const vxp_transfer io = {.reader = reader};
    saved->head.tick = vxp_take(reader, 8);
    vxp_transfer_fraction(&io, &saved->head.spare_ticks);
    saved->head.has_particles = true;
    for (size_t i = 0; i < VXP_COUNT_OF(parts); i++) {
        const size_t count = (size_t)vxp_take(reader, 4);
        if (reader->is_bad) {
            return VXP_OK;
        }
        VXP_TRY(vxp_check_same_count(world, parts[i], count));
        VXP_TRY(vxp_section_allocate(saved, parts[i], count));
    }
    vxp_terrain_record *terrain = saved->sections[VXP_PART_TERRAIN].records;
    for (size_t i = 0; i < saved->sections[VXP_PART_TERRAIN].count; i++) {
        VXP_TRY(take_terrain(world, reader, terrain++));
    }
    vxp_emitter_record *emitter = saved->sections[VXP_PART_EMITTER].records;
    void *object;
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_emitter_kind, &cursor)) != NULL; emitter++) {
        emitter->state = *(const vxp_emitter_state *)object;
        vxp_transfer_fraction(&io, &emitter->state.owed);
    }
    vxp_pool_record *pool = saved->sections[VXP_PART_POOL].records;
    for (size_t cursor = 0; (object = vxp_object_next(world, &vxp_pool_kind, &cursor)) != NULL; pool++) {
        pool->particles = *reader;
        VXP_TRY(vxp_pool_check_archive(world, object, reader));
        pool->particles.left -= reader->left;
    }
    return VXP_OK;
}
