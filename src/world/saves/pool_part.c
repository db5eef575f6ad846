/* Pools in a world snapshot, with their styles and, if it has them, their particles. */
#include "base/check.h"
#include "base/memory.h"
#include "debris/archive.h"
#include "debris/dust.h"
#include "world/saves/records.h"

#include <string.h>

static void transfer_desc(const vxp_transfer *io, vxp_pool_desc *desc) {
    vxp_transfer_u32(io, &desc->capacity);
    desc->overflow = (vxp_overflow)vxp_transfer_small(io, desc->overflow, 1, VXP_OVERFLOW_DROP);
    vxp_transfer_bool(io, &desc->is_2d);
    vxp_transfer_u64(io, &desc->mask);
    vxp_transfer_u64(io, &desc->layers);
    vxp_transfer_float(io, &desc->gravity_scale);
    vxp_transfer_float(io, &desc->drag);
    vxp_transfer_float(io, &desc->restitution);
    vxp_transfer_float(io, &desc->friction);
    vxp_transfer_bool(io, &desc->contacts);
    vxp_transfer_float(io, &desc->contact_size);
    vxp_transfer_u32(io, &desc->event_capacity);
    vxp_transfer_float(io, &desc->event_speed);
    vxp_transfer_u32(io, &desc->request_capacity);
    vxp_transfer_bool(io, &desc->has_bounds);
    vxp_transfer_vec3(io, &desc->bounds_min);
    vxp_transfer_vec3(io, &desc->bounds_max);
}

static void transfer_sprite(const vxp_transfer *io, vxp_sprite *sprite) {
    vxp_transfer_float(io, &sprite->billow);
    vxp_transfer_float(io, &sprite->roll);
    vxp_transfer_float(io, &sprite->roll_speed);
    vxp_transfer_float(io, &sprite->stretch);
    sprite->texture = vxp_transfer_small(io, sprite->texture, 1, UINT8_MAX);
    sprite->columns = vxp_transfer_small(io, sprite->columns, 1, UINT8_MAX);
    sprite->rows = vxp_transfer_small(io, sprite->rows, 1, UINT8_MAX);
    vxp_transfer_float(io, &sprite->frame_rate);
}

static void transfer_children(const vxp_transfer *io, vxp_children *children) {
    children->style = vxp_transfer_small(io, children->style, 1, VXP_MAX_STYLES - 1);
    vxp_transfer_float(io, &children->size);
    vxp_transfer_range(io, &children->speed);
    vxp_transfer_range(io, &children->life);
    vxp_transfer_float(io, &children->inherit_motion);
}

static void transfer_style(const vxp_transfer *io, vxp_style_desc *desc) {
    desc->key_count = vxp_transfer_small(io, desc->key_count, 1, VXP_MAX_STYLE_KEYS);
    for (uint32_t i = 0; i < desc->key_count; i++) {
        vxp_style_key *key = &desc->keys[i];
        vxp_transfer_float(io, &key->at);
        for (size_t channel = 0; channel < VXP_COUNT_OF(key->tint); channel++) {
            vxp_transfer_float(io, &key->tint[channel]);
        }
        vxp_transfer_float(io, &key->size);
        vxp_transfer_float(io, &key->glow);
        vxp_transfer_float(io, &desc->sprite.opacity[i]);
    }
    vxp_transfer_float(io, &desc->impact_speed);
    desc->impact = (vxp_impact)vxp_transfer_small(io, desc->impact, 1, VXP_IMPACT_STICK);
    desc->spawn_count = vxp_transfer_small(io, desc->spawn_count, 1, UINT8_MAX);
    vxp_transfer_float(io, &desc->spawn_size);
    vxp_transfer_float(io, &desc->spawn_speed);
    vxp_transfer_range(io, &desc->spawn_life);
    desc->spawn_style = vxp_transfer_small(io, desc->spawn_style, 1, VXP_MAX_STYLES - 1);
    desc->look = (vxp_look)vxp_transfer_small(io, desc->look, 1, VXP_LOOK_ADDITIVE);
    transfer_sprite(io, &desc->sprite);
    vxp_transfer_float(io, &desc->gravity_scale);
    vxp_transfer_float(io, &desc->drag);
    vxp_transfer_float(io, &desc->friction);
    vxp_transfer_float(io, &desc->restitution);
    desc->death_count = vxp_transfer_small(io, desc->death_count, 1, UINT8_MAX);
    transfer_children(io, &desc->death);
    vxp_transfer_float(io, &desc->trail_rate);
    transfer_children(io, &desc->trail);
}

static void transfer_dust(const vxp_transfer *io, bool *has_dust, vxp_dust_desc *desc) {
    vxp_transfer_bool(io, has_dust);
    if (*has_dust) {
        desc->style = vxp_transfer_small(io, desc->style, 1, VXP_MAX_STYLES - 1);
        vxp_transfer_float(io, &desc->amount);
        vxp_transfer_float(io, &desc->size);
        vxp_transfer_range(io, &desc->speed);
        vxp_transfer_range(io, &desc->life);
        vxp_transfer_float(io, &desc->paleness);
        vxp_transfer_float(io, &desc->landing_speed);
    }
}

static vxp_result put_pool(const vxp_saved_world *saved, void *object, vxp_writer *writer) {
    vxp_pool_state *pool = object;
    const vxp_transfer io = {.writer = writer};
    transfer_desc(&io, &pool->desc);
    for (int style = 0; style < VXP_MAX_STYLES; style++) {
        transfer_style(&io, &pool->styles[style]);
    }
    transfer_dust(&io, &pool->has_dust, &pool->dust);
    if (saved->head.has_particles) {
        const size_t start = vxp_begin_part(writer);
        VXP_TRY(vxp_pool_put_wait(saved->world, pool, writer));
        vxp_end_part(writer, start);
    }
    return VXP_OK;
}

static vxp_result take_pool(vxp_saved_world *saved, vxp_reader *reader, void *memory) {
    vxp_pool_record *record = memory;
    const vxp_transfer io = {.reader = reader};
    record->desc = vxp_pool_desc_default();
    transfer_desc(&io, &record->desc);
    VXP_TRY(vxp_pool_check(saved->world, &record->desc));
    for (int style = 0; style < VXP_MAX_STYLES; style++) {
        record->styles[style] = vxp_style_desc_default();
        transfer_style(&io, &record->styles[style]);
        VXP_TRY(vxp_style_check(saved->world, "style", &record->styles[style]));
    }
    record->dust = vxp_dust_desc_default();
    transfer_dust(&io, &record->has_dust, &record->dust);
    VXP_TRY(vxp_dust_check(saved->world, &record->dust));
    if (saved->head.has_particles) {
        record->particles = vxp_take_part(reader, vxp_take(reader, 8));
    }
    return VXP_OK;
}

/* In all but the two masks, which can change after a pool's creation. */
static bool pool_fits(const void *memory, const void *object) {
    vxp_pool_desc descs[2] = {((const vxp_pool_record *)memory)->desc, ((const vxp_pool_state *)object)->desc};
    uint8_t bytes[2][sizeof *descs] = {{0}};
    for (int i = 0; i < 2; i++) {
        descs[i].mask = descs[i].layers = 0;
        transfer_desc(&(vxp_transfer){.writer = &(vxp_writer){.bytes = bytes[i]}}, &descs[i]);
    }
    return memcmp(bytes[0], bytes[1], sizeof *bytes) == 0;
}

static vxp_result prepare_pool(vxp_saved_world *saved, void *memory) {
    vxp_pool_record *record = memory;
    vxp_world *world = saved->world;
    vxp_pool handle = {record->base.id};
    if (record->base.is_new) {
        VXP_TRY(vxp_pool_create(world, &record->desc, &handle));
    }
    record->base.id = handle.id;
    vxp_pool_state *pool;
    VXP_TRY(vxp_pool_get(world, handle, "pool", &pool));
    for (int style = 0; style < VXP_MAX_STYLES && saved->is_complete; style++) {
        VXP_TRY(vxp_style_prepare(world, pool, &record->styles[style]));
    }
    if (!saved->head.has_particles) {
        return VXP_OK;
    }
    vxp_reader particles = record->particles;
    VXP_TRY(vxp_pool_check_archive(world, pool, &particles));
    VXP_TRY(vxp_close_envelope(world, &vxp_world_format, &particles));
    if (saved->scratch == NULL) {
        saved->scratch = vxp_allocate(world, VXP_RESTORE_ITEMS, sizeof(u32x4));
    }
    return saved->scratch != NULL ? VXP_OK : VXP_ERROR_MEMORY;
}

static void apply_pool(vxp_saved_world *saved, void *memory, void *object) {
    vxp_pool_record *record = memory;
    vxp_pool_state *pool = object;
    vxp_world *world = saved->world;
    const vxp_pool handle = {record->base.id};
    if (saved->is_complete) {
        pool->desc.mask = record->desc.mask;
        pool->desc.layers = record->desc.layers;
        for (uint32_t style = 0; style < VXP_MAX_STYLES; style++) {
            vxp_style_store(world, pool, style, &record->styles[style]);
        }
        pool->has_dust = record->has_dust;
        pool->dust = record->dust;
    }
    if (!saved->head.has_particles) {
        vxp_pool_clear(world, handle);
        return;
    }
    vxp_gpu_begin(world->gpu);
    vxp_pool_restore(world, pool, &record->particles, saved->scratch);
    vxp_gpu_end(world->gpu);
}

const vxp_part vxp_pool_part = {
    &vxp_pool_kind, sizeof(vxp_pool_record), put_pool, take_pool, pool_fits, prepare_pool, apply_pool, NULL};
