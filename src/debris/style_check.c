/* A style's defaults and ranges. */
#include "base/check.h"
#include "debris/pool.h"

#include <stdio.h>

#define MAX_FACTOR 100.0f
#define MAX_GRAVITY_SCALE 1000.0f
#define MAX_DRAG 1000.0f
#define MAX_STRETCH 10.0f
#define MAX_ROLL 1000.0f
#define MAX_RATE 10000.0f
#define MAX_FLIPBOOK_SIDE 64

vxp_style_desc vxp_style_desc_default(void) {
    const vxp_style_key plain = {.tint = {1.0f, 1.0f, 1.0f}, .size = 1.0f};
    const vxp_children children = {.size = 1.0f, .speed = {0.0f, 1.0f}, .life = {0.5f, 1.0f}};
    return (vxp_style_desc){.cookie = VXP_COOKIE,
                            .keys = {plain, plain, plain, plain},
                            .key_count = 1,
                            .impact_speed = 1.0f,
                            .spawn_size = 0.5f,
                            .spawn_speed = 0.4f,
                            .spawn_life = {0.5f, 1.0f},
                            .sprite = {.opacity = {1.0f, 1.0f, 1.0f, 1.0f}, .columns = 1, .rows = 1},
                            .gravity_scale = 1.0f,
                            .friction = 1.0f,
                            .restitution = 1.0f,
                            .death = children,
                            .trail = children};
}

static vxp_result check_keys(vxp_world *world, const vxp_style_desc *desc) {
    VXP_TRY(vxp_check_int(world, "desc.key_count", desc->key_count, 1, VXP_MAX_STYLE_KEYS));
    for (uint32_t i = 0; i < desc->key_count; i++) {
        const vxp_style_key *key = &desc->keys[i];
        VXP_TRY(vxp_check_float(world, "desc.keys[].at", key->at, i == 0 ? 0.0f : desc->keys[i - 1].at, 1.0f));
        for (int channel = 0; channel < 3; channel++) {
            VXP_TRY(vxp_check_float(world, "desc.keys[].tint", key->tint[channel], 0.0f, MAX_FACTOR));
        }
        VXP_TRY(vxp_check_float(world, "desc.keys[].size", key->size, 0.0f, MAX_FACTOR));
        VXP_TRY(vxp_check_float(world, "desc.keys[].glow", key->glow, 0.0f, MAX_FACTOR));
        VXP_TRY(vxp_check_float(world, "desc.sprite.opacity", desc->sprite.opacity[i], 0.0f, 1.0f));
    }
    return VXP_OK;
}

static vxp_result check_impact(vxp_world *world, const vxp_style_desc *desc) {
    VXP_TRY(vxp_check_float(world, "desc.impact_speed", desc->impact_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, "desc.impact", desc->impact, 0, VXP_IMPACT_STICK));
    VXP_TRY(vxp_check_int(world, "desc.spawn_count", desc->spawn_count, 0, MAX_CHILDREN));
    VXP_TRY(vxp_check_float(world, "desc.spawn_size", desc->spawn_size, 0.001f, 1.0f));
    VXP_TRY(vxp_check_float(world, "desc.spawn_speed", desc->spawn_speed, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_range(world, "desc.spawn_life", desc->spawn_life, 0.0f, VXP_MAX_LIFE));
    return vxp_check_int(world, "desc.spawn_style", desc->spawn_style, 0, VXP_MAX_STYLES - 1);
}

static vxp_result check_sprite(vxp_world *world, const vxp_sprite *sprite) {
    VXP_TRY(vxp_check_float(world, "desc.sprite.billow", sprite->billow, 0.0f, 1.0f));
    VXP_TRY(vxp_check_float(world, "desc.sprite.roll", sprite->roll, 0.0f, MAX_ROLL));
    VXP_TRY(vxp_check_float(world, "desc.sprite.roll_speed", sprite->roll_speed, 0.0f, MAX_ROLL));
    VXP_TRY(vxp_check_float(world, "desc.sprite.stretch", sprite->stretch, 0.0f, MAX_STRETCH));
    VXP_TRY(vxp_check_int(world, "desc.sprite.texture", sprite->texture, 0, VXP_MAX_SPRITE_TEXTURES));
    VXP_TRY(vxp_check_int(world, "desc.sprite.columns", sprite->columns, 1, MAX_FLIPBOOK_SIDE));
    VXP_TRY(vxp_check_int(world, "desc.sprite.rows", sprite->rows, 1, MAX_FLIPBOOK_SIDE));
    return vxp_check_float(world, "desc.sprite.frame_rate", sprite->frame_rate, 0.0f, MAX_RATE);
}

static vxp_result check_children(vxp_world *world, const char *member, const vxp_children *children) {
    char name[64];
#define FIELD(field) (snprintf(name, sizeof name, "desc.%s." #field, member), name), children->field
    VXP_TRY(vxp_check_int(world, FIELD(style), 0, VXP_MAX_STYLES - 1));
    VXP_TRY(vxp_check_float(world, FIELD(size), 0.001f, MAX_FACTOR));
    VXP_TRY(vxp_check_range(world, FIELD(speed), 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_range(world, FIELD(life), 0.0f, VXP_MAX_LIFE));
    return vxp_check_float(world, FIELD(inherit_motion), 0.0f, 1.0f);
#undef FIELD
}

vxp_result vxp_style_check(vxp_world *world, const vxp_style_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_style_desc);
    VXP_TRY(check_keys(world, desc));
    VXP_TRY(check_impact(world, desc));
    VXP_TRY(vxp_check_int(world, "desc.look", desc->look, 0, VXP_LOOK_ADDITIVE));
    VXP_TRY(check_sprite(world, &desc->sprite));
    VXP_TRY(vxp_check_float(world, "desc.gravity_scale", desc->gravity_scale, -MAX_GRAVITY_SCALE, MAX_GRAVITY_SCALE));
    VXP_TRY(vxp_check_float(world, "desc.drag", desc->drag, 0.0f, MAX_DRAG));
    VXP_TRY(vxp_check_float(world, "desc.friction", desc->friction, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_float(world, "desc.restitution", desc->restitution, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_int(world, "desc.death_count", desc->death_count, 0, MAX_CHILDREN));
    VXP_TRY(check_children(world, "death", &desc->death));
    VXP_TRY(vxp_check_float(world, "desc.trail_rate", desc->trail_rate, 0.0f, MAX_RATE));
    return check_children(world, "trail", &desc->trail);
}
