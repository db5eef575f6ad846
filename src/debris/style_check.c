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

typedef struct field_name {
    const char *of;
    char text[64];
} field_name;

/* Valid until the next call. */
static const char *field(field_name *name, const char *member) {
    snprintf(name->text, sizeof name->text, "%s.%s", name->of, member);
    return name->text;
}

static vxp_result check_keys(vxp_world *world, field_name *name, const vxp_style_desc *desc) {
    VXP_TRY(vxp_check_int(world, field(name, "key_count"), desc->key_count, 1, VXP_MAX_STYLE_KEYS));
    for (uint32_t i = 0; i < desc->key_count; i++) {
        const vxp_style_key *key = &desc->keys[i];
        VXP_TRY(vxp_check_float(world, field(name, "keys[].at"), key->at, i == 0 ? 0.0f : desc->keys[i - 1].at, 1.0f));
        for (int channel = 0; channel < 3; channel++) {
            VXP_TRY(vxp_check_float(world, field(name, "keys[].tint"), key->tint[channel], 0.0f, MAX_FACTOR));
        }
        VXP_TRY(vxp_check_float(world, field(name, "keys[].size"), key->size, 0.0f, MAX_FACTOR));
        VXP_TRY(vxp_check_float(world, field(name, "keys[].glow"), key->glow, 0.0f, MAX_FACTOR));
        VXP_TRY(vxp_check_float(world, field(name, "sprite.opacity"), desc->sprite.opacity[i], 0.0f, 1.0f));
    }
    return VXP_OK;
}

static vxp_result check_impact(vxp_world *world, field_name *name, const vxp_style_desc *desc) {
    VXP_TRY(vxp_check_float(world, field(name, "impact_speed"), desc->impact_speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_int(world, field(name, "impact"), desc->impact, 0, VXP_IMPACT_STICK));
    VXP_TRY(vxp_check_int(world, field(name, "spawn_count"), desc->spawn_count, 0, MAX_CHILDREN));
    VXP_TRY(vxp_check_float(world, field(name, "spawn_size"), desc->spawn_size, 0.001f, 1.0f));
    VXP_TRY(vxp_check_float(world, field(name, "spawn_speed"), desc->spawn_speed, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_range(world, field(name, "spawn_life"), desc->spawn_life, 0.0f, VXP_MAX_LIFE));
    return vxp_check_int(world, field(name, "spawn_style"), desc->spawn_style, 0, VXP_MAX_STYLES - 1);
}

static vxp_result check_sprite(vxp_world *world, field_name *name, const vxp_sprite *sprite) {
    VXP_TRY(vxp_check_float(world, field(name, "sprite.billow"), sprite->billow, 0.0f, 1.0f));
    VXP_TRY(vxp_check_float(world, field(name, "sprite.roll"), sprite->roll, 0.0f, MAX_ROLL));
    VXP_TRY(vxp_check_float(world, field(name, "sprite.roll_speed"), sprite->roll_speed, 0.0f, MAX_ROLL));
    VXP_TRY(vxp_check_float(world, field(name, "sprite.stretch"), sprite->stretch, 0.0f, MAX_STRETCH));
    VXP_TRY(vxp_check_int(world, field(name, "sprite.texture"), sprite->texture, 0, VXP_MAX_SPRITE_TEXTURES));
    VXP_TRY(vxp_check_int(world, field(name, "sprite.columns"), sprite->columns, 1, MAX_FLIPBOOK_SIDE));
    VXP_TRY(vxp_check_int(world, field(name, "sprite.rows"), sprite->rows, 1, MAX_FLIPBOOK_SIDE));
    return vxp_check_float(world, field(name, "sprite.frame_rate"), sprite->frame_rate, 0.0f, MAX_RATE);
}

static vxp_result check_children(vxp_world *world, const char *desc_name, const char *member,
                                 const vxp_children *children) {
    char own[32];
    snprintf(own, sizeof own, "%s.%s", desc_name, member);
    field_name *name = &(field_name){.of = own};
    VXP_TRY(vxp_check_int(world, field(name, "style"), children->style, 0, VXP_MAX_STYLES - 1));
    VXP_TRY(vxp_check_float(world, field(name, "size"), children->size, 0.001f, MAX_FACTOR));
    VXP_TRY(vxp_check_range(world, field(name, "speed"), children->speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_range(world, field(name, "life"), children->life, 0.0f, VXP_MAX_LIFE));
    return vxp_check_float(world, field(name, "inherit_motion"), children->inherit_motion, 0.0f, 1.0f);
}

vxp_result vxp_style_check(vxp_world *world, const char *argument, const vxp_style_desc *desc) {
    field_name *name = &(field_name){.of = argument};
    VXP_REQUIRE(world, desc != NULL && desc->cookie == VXP_COOKIE,
                "%s must be a desc that starts from vxp_style_desc_default()", argument);
    VXP_TRY(check_keys(world, name, desc));
    VXP_TRY(check_impact(world, name, desc));
    VXP_TRY(vxp_check_int(world, field(name, "look"), desc->look, 0, VXP_LOOK_ADDITIVE));
    VXP_TRY(check_sprite(world, name, &desc->sprite));
    VXP_TRY(vxp_check_float(world, field(name, "gravity_scale"), desc->gravity_scale, -MAX_GRAVITY_SCALE,
                            MAX_GRAVITY_SCALE));
    VXP_TRY(vxp_check_float(world, field(name, "drag"), desc->drag, 0.0f, MAX_DRAG));
    VXP_TRY(vxp_check_float(world, field(name, "friction"), desc->friction, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_float(world, field(name, "restitution"), desc->restitution, 0.0f, MAX_FACTOR));
    VXP_TRY(vxp_check_int(world, field(name, "death_count"), desc->death_count, 0, MAX_CHILDREN));
    VXP_TRY(check_children(world, argument, "death", &desc->death));
    VXP_TRY(vxp_check_float(world, field(name, "trail_rate"), desc->trail_rate, 0.0f, MAX_RATE));
    return check_children(world, argument, "trail", &desc->trail);
}
