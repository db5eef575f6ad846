/* A pool's dust settings, and what the dust of edits and of landings has in common. */
#include "debris/dust.h"

#include "base/check.h"
#include "base/hash.h"

#define MAX_AMOUNT 100.0f
#define MIN_SIZE 1.0e-3f
#define MAX_SIZE 1.0e3f

/* Particles for a volume of one particle. The number follows the volume's cross-section, since that is what the cloud
 * must hide: a thin crack still shows, and a large crater does not fill the pool. */
#define PARTICLES_A_SECTION 4.0
/* For one terrain in an edit, or for one landing. */
#define MAX_PARTICLES 4096.0

/* Sizes differ by this share of their mean, so that no pattern shows. */
#define SIZE_SPREAD 0.4f

/* What any material looks like as a fine powder, in sRGB. */
static const float powder[3] = {205.0f, 198.0f, 186.0f};

vxp_dust_desc vxp_dust_desc_default(void) {
    return (vxp_dust_desc){.cookie = VXP_COOKIE,
                           .style = VXP_MAX_STYLES - 1,
                           .style_desc = vxp_style_dust(),
                           .amount = 1.0f,
                           .size = 0.2f,
                           .speed = {0.3f, 2.0f},
                           .life = {3.0f, 8.0f},
                           .paleness = 0.55f,
                           .landing_speed = 2.0f};
}

vxp_result vxp_dust_check(vxp_world *world, const vxp_dust_desc *desc) {
    VXP_REQUIRE_DESC(world, desc, vxp_dust_desc);
    VXP_TRY(vxp_check_int(world, "desc.style", desc->style, 0, VXP_MAX_STYLES - 1));
    VXP_TRY(vxp_check_float(world, "desc.amount", desc->amount, 0.0f, MAX_AMOUNT));
    VXP_TRY(vxp_check_float(world, "desc.size", desc->size, MIN_SIZE, MAX_SIZE));
    VXP_TRY(vxp_check_range(world, "desc.speed", desc->speed, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_TRY(vxp_check_range(world, "desc.life", desc->life, 0.0f, VXP_MAX_LIFE));
    VXP_TRY(vxp_check_float(world, "desc.paleness", desc->paleness, 0.0f, 1.0f));
    return vxp_check_float(world, "desc.landing_speed", desc->landing_speed, 0.0f, VXP_MAX_MAGNITUDE);
}

vxp_result vxp_pool_set_dust(vxp_world *world, vxp_pool pool, const vxp_dust_desc *desc) {
    VXP_ENTER(world);
    vxp_pool_state *state;
    VXP_TRY(vxp_pool_get(world, pool, "pool", &state));
    if (desc != NULL) {
        VXP_TRY(vxp_dust_check(world, desc));
        VXP_TRY(vxp_style_check(world, "desc.style_desc", &desc->style_desc));
        VXP_TRY(vxp_style_prepare(world, state, &desc->style_desc));
        vxp_style_store(world, state, desc->style, &desc->style_desc);
        state->dust = *desc;
    }
    state->has_dust = desc != NULL;
    return VXP_OK;
}

bool vxp_dust_comes_from(const vxp_pool_state *pool, const vxp_terrain_state *terrain) {
    return pool->has_dust && (terrain->desc.layers & pool->desc.mask) != 0;
}

uint32_t vxp_dust_count(const vxp_pool_state *pool, double volume, bool is_2d, uint64_t seed) {
    const double side = (is_2d ? sqrt(volume) : cbrt(volume)) / pool->dust.size;
    const double wanted = pool->dust.amount * PARTICLES_A_SECTION * (is_2d ? side : side * side);
    const double rounding = (double)(vxp_hash_mix(seed, 1) >> 40) / (double)(1 << 24);
    return (uint32_t)fmin(fmin(wanted + rounding, MAX_PARTICLES), pool->desc.capacity);
}

vxp_cell vxp_dust_color(const vxp_pool_state *pool, vxp_cell broken) {
    uint8_t *const channels[] = {&broken.r, &broken.g, &broken.b};
    for (size_t i = 0; i < VXP_COUNT_OF(channels); i++) {
        const float own = *channels[i];
        *channels[i] = (uint8_t)lroundf(own + (powder[i] - own) * pool->dust.paleness);
    }
    return broken;
}

vxp_launch_desc vxp_dust_launch(const vxp_pool_state *pool) {
    vxp_launch_desc launch = vxp_launch_desc_default();
    launch.speed = pool->dust.speed;
    launch.life = pool->dust.life;
    launch.style = pool->dust.style;
    return launch;
}

void vxp_dust_set_sizes(const vxp_pool_state *pool, Batch *batch) {
    batch->size_min = pool->dust.size * (1.0f - SIZE_SPREAD);
    batch->size_max = pool->dust.size * (1.0f + SIZE_SPREAD);
}
