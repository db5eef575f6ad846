/* Emitters in a world snapshot. */
#include "base/check.h"
#include "world/saves/records.h"

static void transfer_emitter(const vxp_transfer *io, vxp_emitter_state *emitter) {
    vxp_emit_desc *desc = &emitter->desc;
    vxp_transfer_pose(io, &desc->pose);
    vxp_transfer_pose(io, &emitter->step_pose);
    vxp_transfer_pose(io, &emitter->tick_pose);
    desc->shape = (vxp_emit_shape)vxp_transfer_small(io, desc->shape, 1, VXP_EMIT_BOX);
    vxp_transfer_vec3(io, &desc->half_extents);
    vxp_transfer_range(io, &desc->size);
    vxp_transfer_cell(io, &desc->cells[0]);
    vxp_transfer_cell(io, &desc->cells[1]);
    vxp_transfer_launch(io, &emitter->launch);
    vxp_transfer_float(io, &emitter->rate);
    vxp_transfer_fraction(io, &emitter->owed);
}

static vxp_result put_emitter(const vxp_saved_world *saved, void *object, vxp_writer *writer) {
    vxp_emitter_state *emitter = object;
    const uint64_t pool = emitter->launch.pool.id;
    const bool has_pool = vxp_object_find(saved->world, &vxp_pool_kind, pool) != NULL;
    vxp_put(writer, has_pool ? vxp_object_key(saved->world, pool) : 0, 8);
    transfer_emitter(&(vxp_transfer){.writer = writer}, emitter);
    return VXP_OK;
}

static vxp_result take_emitter(vxp_saved_world *saved, vxp_reader *reader, void *memory) {
    vxp_emitter_record *record = memory;
    record->pool_key = vxp_take(reader, 8);
    record->state = (vxp_emitter_state){.desc = vxp_emit_desc_default(), .launch = vxp_launch_desc_default()};
    transfer_emitter(&(vxp_transfer){.reader = reader}, &record->state);
    record->state.earlier_pose = record->state.tick_pose;
    reader->is_bad |=
        record->pool_key != 0 && vxp_map_get(&saved->sections[VXP_PART_POOL].numbers, record->pool_key) == 0;
    reader->is_bad |= record->state.rate < 0.0f || record->state.rate > (float)VXP_MAX_PARTICLES;
    return VXP_OK;
}

/* An emitter whose pool has been destroyed does nothing, so it is not created again. */
static vxp_result prepare_emitter(vxp_saved_world *saved, void *memory) {
    vxp_emitter_record *record = memory;
    vxp_emitter_state *state = &record->state;
    if (!saved->is_complete || record->pool_key == 0) {
        return VXP_OK;
    }
    const size_t number = vxp_map_get(&saved->sections[VXP_PART_POOL].numbers, record->pool_key);
    state->launch.pool.id = vxp_record_at(saved, VXP_PART_POOL, number - 1)->id;
    vxp_pool_state *pool;
    if (vxp_emit_check(saved->world, &state->desc, &state->launch, &pool) != VXP_OK) {
        return vxp_close_envelope(saved->world, &vxp_world_format, &(vxp_reader){.is_bad = true});
    }
    vxp_emitter made = {record->base.id};
    if (record->base.is_new) {
        VXP_TRY(vxp_emitter_create(saved->world, &state->desc, &state->launch, state->rate, &made));
    }
    record->base.id = made.id;
    return VXP_OK;
}

static void apply_emitter(vxp_saved_world *saved, void *memory, void *object) {
    const vxp_emitter_state *state = &((const vxp_emitter_record *)memory)->state;
    vxp_emitter_state *emitter = object;
    if (saved->is_complete) {
        *emitter = *state;
        return;
    }
    emitter->desc.pose = state->desc.pose;
    emitter->step_pose = state->step_pose;
    emitter->tick_pose = state->tick_pose;
    emitter->owed = state->owed;
}

const vxp_part vxp_emitter_part = {&vxp_emitter_kind,
                                   sizeof(vxp_emitter_record),
                                   put_emitter,
                                   take_emitter,
                                   NULL,
                                   prepare_emitter,
                                   apply_emitter,
                                   NULL};
