#include "demo/effects.h"

/* A slow renderer pays for each pixel that a sprite covers, so it gets this share of the sprites. */
static const float shares[] = {[DEMO_LOW] = 0.2f, [DEMO_MEDIUM] = 1.0f, [DEMO_HIGH] = 1.0f};

static bool add_breeze(demo_app *demo) {
    vxp_force_desc swirl = vxp_force_desc_default();
    swirl.kind = VXP_FORCE_CURL_NOISE;
    swirl.noise_size = 6.0f;
    swirl.noise_rate = 0.4f;
    swirl.strength = 0.9f;
    swirl.layers = DEMO_AIR_LAYER;
    return demo_check(demo, vxp_force_create(demo->world, &swirl, &(vxp_force){0}));
}

bool demo_effects_create(demo_app *demo, float dust_size) {
    vxp_pool_desc pool = vxp_pool_desc_default();
    pool.capacity = demo->quality == DEMO_LOW ? 1u << 12 : 1u << 16;
    pool.mask = DEMO_SOLID_LAYER | DEMO_AIR_LAYER;
    if (!demo_check(demo, vxp_pool_create(demo->world, &pool, &demo->sprites))) {
        return false;
    }
    vxp_style_desc styles[] = {[DEMO_FLAME] = vxp_style_fire(),
                               [DEMO_FIREBALL] = vxp_style_fire(),
                               [DEMO_SMOKE] = vxp_style_smoke(),
                               [DEMO_SPARK] = vxp_style_sparks()};
    styles[DEMO_FIREBALL].sprite.stretch = 0.0f;
    styles[DEMO_FIREBALL].gravity_scale = -0.5f;
    for (uint32_t i = 0; i < COUNT_OF(styles); i++) {
        demo_check(demo, vxp_pool_set_style(demo->world, demo->sprites, i, &styles[i]));
    }
    vxp_dust_desc dust = vxp_dust_desc_default();
    dust.size = dust_size;
    dust.paleness = 0.75f;
    dust.style_desc.gravity_scale = 0.1f; /* It keeps low and rolls along the ground, and so hides less. */
    dust.style_desc.drag = 1.3f;
    /* Many thin sprites blend into one cloud, and a stray one hardly shows. */
    for (int key = 0; key < VXP_MAX_STYLE_KEYS && demo->quality != DEMO_LOW; key++) {
        dust.style_desc.sprite.opacity[key] *= 0.5f;
    }
    dust.amount = 0.4f * shares[demo->quality];
    return demo_check(demo, vxp_pool_set_dust(demo->world, demo->sprites, &dust)) && add_breeze(demo);
}

void demo_emit_effect(demo_app *demo, demo_effect effect, vxp_vec3 center, float radius, float speed, float count) {
    static const struct {
        vxp_range size, life;
    } kinds[] = {[DEMO_FLAME] = {{0.08f, 0.18f}, {0.4f, 0.9f}},
                 [DEMO_FIREBALL] = {{0.2f, 0.42f}, {0.35f, 0.9f}},
                 [DEMO_SMOKE] = {{0.07f, 0.16f}, {2.0f, 5.0f}},
                 [DEMO_SPARK] = {{0.025f, 0.04f}, {0.4f, 1.5f}}};
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose = vxp_pose_at(center);
    emit.half_extents = (vxp_vec3){radius, radius, radius};
    emit.size = kinds[effect].size;
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.pool = demo->sprites;
    launch.style = effect;
    launch.speed = (vxp_range){0.2f * speed, speed};
    launch.life = kinds[effect].life;
    const size_t whole = (size_t)(count * shares[demo->quality] + demo_random(demo, 0.0f, 1.0f));
    if (whole > 0) {
        demo_check(demo, vxp_debris_emit(demo->world, &emit, &launch, whole));
    }
}
