/* Styles, and the table that takes them and the materials to the GPU. */
#include "base/check.h"
#include "debris/pool.h"

#include <string.h>

#define MAX_SPAWN_COUNT 64
#define MAX_FACTOR 100.0f

vxp_style_desc vxp_style_desc_default(void) {
    const vxp_style_key plain = {.tint = {1.0f, 1.0f, 1.0f}, .size = 1.0f};
    return (vxp_style_desc){.cookie = VXP_COOKIE,
                            .keys = {plain, plain, plain, plain},
                            .key_count = 1,
                            .impact_speed = 1.0f,
                            .spawn_size = 0.5f,
                            .spawn_speed = 0.4f,
                            .spawn_life = {0.5f, 1.0f}};
}

vxp_result vxp_style_check(vxp_world *world, const vxp_style_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_style_desc);
    VXP_TRY(vxp_check_int(world, "desc.key_count", desc->key_count, 1, VXP_MAX_STYLE_KEYS));
    for (uint32_t i = 0; i < desc->key_count; i++) {
        const vxp_style_key *key = &desc->keys[i];
        VXP_TRY(vxp_check_float(world, "desc.keys[].at", key->at, i == 0 ? 0.0f : desc->keys[i - 1].at, 1.0f));
        for (int channel = 0; channel < 3; channel++) {
            VXP_TRY(vxp_check_float(world, "desc.keys[].tint", key->tint[channel], 0.0f, MAX_FACTOR));
        }
        VXP_TRY(vxp_check_float(world, "desc.keys[].size", key->size, 0.0f, MAX_FACTOR));
        VXP_TRY(vxp_check_float(world, "desc.keys[].glow", key->glow, 0.0f, MAX_FACTOR));
    }
    VXP_TRY(vxp_check_float(world, "desc.impact_speed", desc->impact_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.impact", desc->impact, 0, VXP_IMPACT_STICK));
    VXP_TRY(vxp_check_int(world, "desc.spawn_count", desc->spawn_count, 0, MAX_SPAWN_COUNT));
    VXP_TRY(vxp_check_float(world, "desc.spawn_size", desc->spawn_size, 0.001f, 1.0f));
    VXP_TRY(vxp_check_float(world, "desc.spawn_speed", desc->spawn_speed, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_range(world, "desc.spawn_life", desc->spawn_life, 0.0f, 1.0e5f));
    return vxp_check_int(world, "desc.spawn_style", desc->spawn_style, 0, VXP_MAX_STYLES - 1);
}

static Style pack_style(const vxp_world *world, const vxp_style_desc *desc) {
    Style style = {.impact_speed = desc->impact_speed,
                   .spawn_size = desc->spawn_size,
                   .spawn_speed = desc->spawn_speed,
                   .impact = (u32)desc->impact,
                   .spawn_count = desc->spawn_count,
                   .spawn_style = desc->spawn_style,
                   .spawn_life_min = vxp_life_ticks(world, desc->spawn_life.min),
                   .spawn_life_max = vxp_life_ticks(world, desc->spawn_life.max)};
    float at[VXP_MAX_STYLE_KEYS];
    float size[VXP_MAX_STYLE_KEYS];
    for (uint32_t i = 0; i < VXP_MAX_STYLE_KEYS; i++) {
        const vxp_style_key *key = &desc->keys[VXP_MIN(i, desc->key_count - 1)];
        at[i] = key->at;
        size[i] = key->size;
        style.tint_and_glow[i] = (f32x4){key->tint[0], key->tint[1], key->tint[2], key->glow};
    }
    memcpy(&style.at, at, sizeof at);
    memcpy(&style.size, size, sizeof size);
    return style;
}

void vxp_pool_reset_styles(const vxp_world *world, vxp_pool_state *pool) {
    const vxp_style_desc plain = vxp_style_desc_default();
    for (int style = 0; style < VXP_MAX_STYLES; style++) {
        pool->styles[style] = plain;
        pool->table.styles[style] = pack_style(world, &plain);
    }
}

vxp_result vxp_pool_set_style(vxp_world *world, vxp_pool pool, uint32_t style, const vxp_style_desc *desc) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_TRY(vxp_check_int(world, "style", style, 0, VXP_MAX_STYLES - 1));
    VXP_TRY(vxp_style_check(world, desc));
    state->styles[style] = *desc;
    state->table.styles[style] = pack_style(world, desc);
    state->table_revision = 0;
    return VXP_OK;
}

void vxp_pool_upload_table(vxp_world *world, vxp_pool_state *pool) {
    if (pool->table_revision == world->material_revision) {
        return;
    }
    for (int i = 0; i < VXP_MATERIAL_COUNT; i++) {
        const vxp_material_desc *material = &world->materials[i];
        pool->table.materials[i] = (f32x4){material->friction, material->restitution, material->glow, 0.0f};
    }
    vxp_buffer_write(world->gpu, pool->table_buffer, 0, sizeof pool->table, &pool->table);
    pool->table_revision = world->material_revision;
}

bool vxp_pool_spawns(const vxp_pool_state *pool) {
    for (int style = 0; style < VXP_MAX_STYLES; style++) {
        if (pool->table.styles[style].spawn_count > 0) {
            return true;
        }
    }
    return false;
}

bool vxp_pool_has_impact_styles(const vxp_pool_state *pool) {
    for (int style = 0; style < VXP_MAX_STYLES; style++) {
        if (pool->table.styles[style].impact != VXP_IMPACT_BOUNCE) {
            return true;
        }
    }
    return vxp_pool_spawns(pool);
}
