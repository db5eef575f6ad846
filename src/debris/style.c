/* Setting styles, and the table that takes them and the materials to the GPU. */
#include "base/check.h"
#include "debris/pool.h"

#include <string.h>

_Static_assert(LOOK_CUBE == VXP_LOOK_CUBE && LOOK_ADDITIVE == VXP_LOOK_ADDITIVE && PLAIN_STYLE == VXP_MAX_STYLES,
               "the kernels have the values of the public header");

/* Flight under drag in closed form, or its series where that would cancel. */
static f32x4 pack_flight(const vxp_world *world, const vxp_pool_state *pool, const vxp_style_desc *desc) {
    const double time = 1.0 / world->desc.tick_rate;
    const double drag = (double)pool->desc.drag + desc->drag;
    const double lag = drag * time;
    const double carry = lag > 1.0e-6 ? -expm1(-lag) / drag : time * (1.0 - lag / 2.0);
    const double drop = lag > 1.0e-6 ? (time - carry) / drag : time * time / 2.0;
    return (f32x4){(float)exp(-lag), (float)carry, (float)drop, desc->gravity_scale};
}

static Children pack_children(const vxp_world *world, const vxp_children *children, uint32_t amount) {
    return (Children){.size = children->size,
                      .speed_min = children->speed.min,
                      .speed_max = children->speed.max,
                      .inherit_motion = children->inherit_motion,
                      .amount = amount,
                      .style = children->style,
                      .life_min = vxp_life_ticks(world, children->life.min),
                      .life_max = vxp_life_ticks(world, children->life.max)};
}

static void pack_keys(const vxp_style_desc *desc, Style *style) {
    float at[VXP_MAX_STYLE_KEYS];
    float size[VXP_MAX_STYLE_KEYS];
    float opacity[VXP_MAX_STYLE_KEYS];
    for (uint32_t i = 0; i < VXP_MAX_STYLE_KEYS; i++) {
        const uint32_t number = VXP_MIN(i, desc->key_count - 1);
        const vxp_style_key *key = &desc->keys[number];
        at[i] = key->at;
        size[i] = key->size;
        opacity[i] = desc->sprite.opacity[number];
        style->tint_and_glow[i] = (f32x4){key->tint[0], key->tint[1], key->tint[2], key->glow};
    }
    memcpy(&style->at, at, sizeof at);
    memcpy(desc->look == VXP_LOOK_CUBE ? &style->size : &style->sprite_size, size, sizeof size);
    memcpy(&style->opacity, opacity, sizeof opacity);
}

static Style pack_style(const vxp_world *world, const vxp_pool_state *pool, const vxp_style_desc *desc) {
    const double trail = fmin((double)desc->trail_rate / world->desc.tick_rate, MAX_CHILDREN);
    Style style = {.impact_speed = desc->impact_speed,
                   .spawn_size = desc->spawn_size,
                   .spawn_speed = desc->spawn_speed,
                   .impact = (u32)desc->impact,
                   .spawn_count = desc->spawn_count,
                   .spawn_style = desc->spawn_style,
                   .spawn_life_min = vxp_life_ticks(world, desc->spawn_life.min),
                   .spawn_life_max = vxp_life_ticks(world, desc->spawn_life.max),
                   .flight = pack_flight(world, pool, desc),
                   .friction = desc->friction,
                   .restitution = desc->restitution,
                   .death = pack_children(world, &desc->death, desc->death_count),
                   .trail = pack_children(world, &desc->trail, (uint32_t)llround(ldexp(trail, TRAIL_FRACTION_BITS))),
                   .look = (u32)desc->look,
                   .billow = desc->sprite.billow,
                   .roll = desc->sprite.roll,
                   .roll_speed = desc->sprite.roll_speed,
                   .stretch = desc->sprite.stretch,
                   .image = desc->sprite.texture,
                   .columns = desc->sprite.columns,
                   .rows = desc->sprite.rows,
                   .frame_rate = desc->sprite.frame_rate};
    pack_keys(desc, &style);
    return style;
}

static bool has_own_flight(const vxp_style_desc *desc) {
    return desc->gravity_scale != 1.0f || desc->drag != 0.0f;
}

static bool needs_styled_flight(const vxp_style_desc *desc) {
    return has_own_flight(desc) || desc->death_count > 0;
}

static vxp_style_sets sort_styles(const vxp_style_desc styles[VXP_MAX_STYLES]) {
    vxp_style_sets sets = {0};
    for (uint32_t i = 0; i < VXP_MAX_STYLES; i++) {
        const vxp_style_desc *desc = &styles[i];
        const bool is_sprite = desc->look != VXP_LOOK_CUBE;
        const bool has_own_surface = desc->friction != 1.0f || desc->restitution != 1.0f;
        sets.sprites |= (uint32_t)is_sprite << i;
        sets.floating |= (uint32_t)(desc->gravity_scale < 1.0f || desc->drag > 0.0f) << i;
        sets.solitary |= (uint32_t)(is_sprite || has_own_flight(desc) || has_own_surface) << i;
        sets.styled_flight |= (uint32_t)needs_styled_flight(desc) << i;
        sets.acting |= (uint32_t)(desc->impact != VXP_IMPACT_BOUNCE) << i;
        sets.spawning |= (uint32_t)(desc->spawn_count > 0) << i;
        sets.shedding |= (uint32_t)(desc->death_count > 0 || desc->trail_rate > 0.0f) << i;
    }
    return sets;
}

vxp_result vxp_style_prepare(vxp_world *world, vxp_pool_state *pool, const vxp_style_desc *desc) {
    if (pool->styled_fly != NULL || !needs_styled_flight(desc)) {
        return VXP_OK;
    }
    const char *defines = pool->desc.contacts ? "#define HAS_STYLES\n#define HAS_CONTACTS\n" : "#define HAS_STYLES\n";
    vxp_gpu_begin(world->gpu);
    const vxp_result result = vxp_kernel_get(world->gpu, "debris/fly.comp", defines, &pool->styled_fly);
    vxp_gpu_end(world->gpu);
    return result;
}

void vxp_style_store(const vxp_world *world, vxp_pool_state *pool, uint32_t style, const vxp_style_desc *desc) {
    const vxp_style_desc *old = &pool->styles[style];
    const vxp_style_desc plain = vxp_style_desc_default();
    pool->rest_revision += old->gravity_scale != desc->gravity_scale || old->friction != desc->friction ||
                           (old->look == VXP_LOOK_CUBE) != (desc->look == VXP_LOOK_CUBE);
    pool->styles[style] = *desc;
    pool->sets = sort_styles(pool->styles);
    pool->table.styles[style] = pack_style(world, pool, desc);
    /* A load sets the styles after it has changed the tick rate, on which this one depends too. */
    pool->table.styles[PLAIN_STYLE] = pack_style(world, pool, &plain);
    pool->table_revision = 0;
}

void vxp_pool_reset_styles(const vxp_world *world, vxp_pool_state *pool) {
    const vxp_style_desc plain = vxp_style_desc_default();
    for (uint32_t style = 0; style < VXP_MAX_STYLES; style++) {
        pool->styles[style] = plain;
        vxp_style_store(world, pool, style, &plain);
    }
}

vxp_result vxp_pool_set_style(vxp_world *world, vxp_pool pool, uint32_t style, const vxp_style_desc *desc) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    VXP_TRY(vxp_check_int(world, "style", style, 0, VXP_MAX_STYLES - 1));
    VXP_TRY(vxp_style_check(world, "desc", desc));
    VXP_TRY(vxp_style_prepare(world, state, desc));
    vxp_style_store(world, state, style, desc);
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
