/* The light of a time of day, and the sky that goes with it. Colours are linear. */
#ifndef DEMO_SKY_H
#define DEMO_SKY_H

#include <voxphys/voxphys.h>

typedef struct demo_sky {
    vxp_vec3 to_sun;
    float sun[3], above[3], below[3]; /* Direct light, and ambient light. */
    float horizon[3], zenith[3];      /* Fog has the horizon's colour. */
    float fog_density;
    float stars, clouds; /* 0 to 1. */
    bool has_lamps_on;
} demo_sky;

extern const demo_sky demo_afternoon, demo_evening, demo_night;

/* For a 2D world. With no outdoors, the background is dark and plain. */
demo_sky demo_flat_sky(bool is_night, bool has_outdoors);

void demo_sky_apply(const demo_sky *sky, vxp_draw_desc *look);

#endif
