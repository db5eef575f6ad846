/* Forces in a world snapshot. */
#include "base/check.h"
#include "debris/push.h"
#include "world/saves/parts.h"

typedef struct force_record {
    vxp_record base;
    vxp_force_desc desc;
} force_record;

static void transfer_force(const vxp_transfer *io, vxp_force_desc *desc) {
    desc->kind = (vxp_force_kind)vxp_transfer_small(io, desc->kind, 1, VXP_FORCE_CURL_NOISE);
    vxp_transfer_vec3(io, &desc->position);
    vxp_transfer_float(io, &desc->radius);
    vxp_transfer_vec3(io, &desc->vector);
    vxp_transfer_float(io, &desc->strength);
    vxp_transfer_float(io, &desc->noise_size);
    vxp_transfer_float(io, &desc->noise_rate);
    vxp_transfer_u64(io, &desc->layers);
}

static vxp_result put_force(const vxp_saved_world *saved, void *object, vxp_writer *writer) {
    (void)saved;
    transfer_force(&(vxp_transfer){.writer = writer}, &((vxp_force_state *)object)->desc);
    return VXP_OK;
}

static vxp_result take_force(vxp_saved_world *saved, vxp_reader *reader, void *memory) {
    force_record *record = memory;
    record->desc = vxp_force_desc_default();
    transfer_force(&(vxp_transfer){.reader = reader}, &record->desc);
    return vxp_force_check(saved->world, &record->desc);
}

static vxp_result prepare_force(vxp_saved_world *saved, void *memory) {
    force_record *record = memory;
    vxp_force made = {record->base.id};
    if (record->base.is_new) {
        VXP_TRY(vxp_force_create(saved->world, &record->desc, &made));
    }
    record->base.id = made.id;
    return VXP_OK;
}

static void apply_force(vxp_saved_world *saved, void *memory, void *object) {
    (void)object;
    const force_record *record = memory;
    if (saved->is_complete) {
        vxp_force_set(saved->world, (vxp_force){record->base.id}, &record->desc);
    }
}

const vxp_part vxp_force_part = {&vxp_force_object_kind, sizeof(force_record), put_force, take_force, NULL,
                                 prepare_force,          apply_force,          NULL};
