/* The ready-made styles. Their numbers were chosen by looking at pictures. */
#include <voxphys/dust.h>

typedef struct sprite_key {
    vxp_style_key key;
    float opacity;
} sprite_key;

static vxp_style_desc sprite_style(vxp_look look, const sprite_key keys[VXP_MAX_STYLE_KEYS]) {
    vxp_style_desc style = vxp_style_desc_default();
    style.look = look;
    style.key_count = VXP_MAX_STYLE_KEYS;
    for (int i = 0; i < VXP_MAX_STYLE_KEYS; i++) {
        style.keys[i] = keys[i].key;
        style.sprite.opacity[i] = keys[i].opacity;
    }
    return style;
}

/* A cloud neither bounces nor grips, so it flows along what it meets. */
static vxp_style_desc cloud_style(const sprite_key keys[VXP_MAX_STYLE_KEYS], float gravity_scale, float drag) {
    vxp_style_desc style = sprite_style(VXP_LOOK_TRANSLUCENT, keys);
    style.gravity_scale = gravity_scale;
    style.drag = drag;
    style.friction = style.restitution = 0.0f;
    style.sprite.billow = 1.0f;
    style.sprite.roll = 3.1415927f;
    style.sprite.roll_speed = 0.4f;
    return style;
}

vxp_style_desc vxp_style_dust(void) {
    static const sprite_key keys[] = {{{0.0f, {1.0f, 1.0f, 1.0f}, 4.0f, 0.0f}, 0.25f},
                                      {{0.1f, {1.0f, 1.0f, 1.0f}, 11.0f, 0.0f}, 0.65f},
                                      {{0.45f, {1.0f, 1.0f, 1.0f}, 16.0f, 0.0f}, 0.4f},
                                      {{1.0f, {1.0f, 1.0f, 1.0f}, 22.0f, 0.0f}, 0.0f}};
    return cloud_style(keys, 0.005f, 1.0f);
}

vxp_style_desc vxp_style_smoke(void) {
    static const sprite_key keys[] = {{{0.0f, {0.04f, 0.04f, 0.04f}, 5.0f, 0.0f}, 0.0f},
                                      {{0.1f, {0.06f, 0.06f, 0.06f}, 8.5f, 0.0f}, 0.5f},
                                      {{0.5f, {0.16f, 0.16f, 0.16f}, 14.0f, 0.0f}, 0.3f},
                                      {{1.0f, {0.3f, 0.3f, 0.3f}, 21.0f, 0.0f}, 0.0f}};
    return cloud_style(keys, -0.17f, 1.0f);
}

/* Translucent rather than additive, which would be white against a bright sky. */
vxp_style_desc vxp_style_fire(void) {
    static const sprite_key keys[] = {{{0.0f, {1.0f, 0.5f, 0.12f}, 3.0f, 3.0f}, 0.1f},
                                      {{0.15f, {1.0f, 0.27f, 0.03f}, 5.5f, 2.6f}, 0.65f},
                                      {{0.55f, {0.7f, 0.09f, 0.01f}, 4.5f, 1.0f}, 0.45f},
                                      {{1.0f, {0.04f, 0.03f, 0.03f}, 3.0f, 0.0f}, 0.0f}};
    vxp_style_desc style = cloud_style(keys, -1.0f, 2.5f);
    style.sprite.stretch = 0.12f;
    style.sprite.roll_speed = 2.0f;
    return style;
}

vxp_style_desc vxp_style_sparks(void) {
    static const sprite_key keys[] = {{{0.0f, {1.0f, 0.75f, 0.4f}, 1.5f, 5.0f}, 1.0f},
                                      {{0.3f, {1.0f, 0.4f, 0.08f}, 1.3f, 4.0f}, 1.0f},
                                      {{0.7f, {1.0f, 0.15f, 0.02f}, 1.0f, 2.0f}, 1.0f},
                                      {{1.0f, {0.6f, 0.04f, 0.0f}, 0.7f, 0.0f}, 0.0f}};
    vxp_style_desc style = sprite_style(VXP_LOOK_ADDITIVE, keys);
    style.drag = 0.6f;
    style.restitution = 1.5f;
    style.sprite.stretch = 0.04f;
    return style;
}
