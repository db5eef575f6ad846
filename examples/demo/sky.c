#include "demo/sky.h"

#include <string.h>

const demo_sky demo_afternoon = {.to_sun = {0.66f, 0.5f, 0.56f},
                                 .sun = {2.0f, 1.52f, 1.0f},
                                 .above = {0.2f, 0.28f, 0.46f},
                                 .below = {0.15f, 0.12f, 0.11f},
                                 .horizon = {0.56f, 0.63f, 0.76f},
                                 .zenith = {0.07f, 0.2f, 0.56f},
                                 .clouds = 1.0f,
                                 .fog_density = 0.0011f};

const demo_sky demo_evening = {.to_sun = {-0.68f, 0.56f, 0.47f},
                               .sun = {1.75f, 1.25f, 0.82f},
                               .above = {0.26f, 0.33f, 0.52f},
                               .below = {0.2f, 0.15f, 0.14f},
                               .horizon = {0.6f, 0.39f, 0.37f},
                               .zenith = {0.05f, 0.11f, 0.3f},
                               .clouds = 1.0f,
                               .fog_density = 0.0014f,
                               .has_lamps_on = true};

const demo_sky demo_night = {.to_sun = {0.8f, 0.5f, -0.33f},
                             .sun = {0.12f, 0.17f, 0.3f},
                             .above = {0.04f, 0.056f, 0.11f},
                             .below = {0.016f, 0.015f, 0.02f},
                             .horizon = {0.024f, 0.028f, 0.056f},
                             .zenith = {0.002f, 0.004f, 0.016f},
                             .clouds = 1.0f,
                             .fog_density = 0.0028f,
                             .stars = 1.0f,
                             .has_lamps_on = true};

/* The library takes `above` as the whole ambient light of a 2D world. The sun lights only the demo's own meshes. */
demo_sky demo_flat_sky(bool is_night, bool has_outdoors) {
    static const demo_sky day = {.sun = {0.8f, 0.6f, 0.4f},
                                 .above = {1.0f, 1.0f, 1.0f},
                                 .below = {0.3f, 0.25f, 0.22f},
                                 .horizon = {0.85f, 0.62f, 0.45f},
                                 .zenith = {0.2f, 0.42f, 0.8f}};
    static const demo_sky night = {.sun = {0.8f, 0.65f, 0.45f},
                                   .above = {0.07f, 0.085f, 0.15f},
                                   .horizon = {0.035f, 0.04f, 0.08f},
                                   .zenith = {0.004f, 0.008f, 0.025f}};
    demo_sky sky = is_night ? night : day;
    sky.to_sun = (vxp_vec3){-0.3f, 0.5f, 0.8f};
    if (has_outdoors) {
        sky.stars = is_night ? 1.0f : 0.0f;
        sky.clouds = 1.0f;
    } else {
        memcpy(sky.horizon, night.horizon, sizeof sky.horizon);
        memcpy(sky.zenith, night.zenith, sizeof sky.zenith);
    }
    return sky;
}

void demo_sky_apply(const demo_sky *sky, vxp_draw_desc *look) {
    look->to_sun = sky->to_sun;
    look->fog_density = sky->fog_density;
    memcpy(look->sun_color, sky->sun, sizeof sky->sun);
    memcpy(look->sky_color, sky->above, sizeof sky->above);
    memcpy(look->ground_color, sky->below, sizeof sky->below);
    memcpy(look->fog_color, sky->horizon, sizeof sky->horizon);
}
