/* The lights of a frame: the scene's lamps, and whatever else shines at the moment. */
#ifndef DEMO_LIGHTS_H
#define DEMO_LIGHTS_H

#include <voxphys/voxphys.h>

enum { DEMO_MAX_LAMPS = 512 };

typedef struct demo_lights {
    vxp_light lamps[DEMO_MAX_LAMPS];
    int lamp_count;
    vxp_light shining[VXP_MAX_LIGHTS];
    uint32_t shining_count;
} demo_lights;

struct demo_app;

/* `color` is 0xRRGGBB, and `strength` is the light at a distance of 1. Cells within `radius` cast no shadow. */
vxp_light demo_light(vxp_vec3 position, uint32_t color, float strength, float radius);

/* A lamp shines while the terrain has its bulb, which is the cell at `position`. Lamps past the limit are left out. */
void demo_add_lamp(struct demo_app *demo, vxp_vec3 position, uint32_t color, float strength, float radius);

/* Adds a light to this frame, from a scene's `dress`. */
void demo_shine(struct demo_app *demo, vxp_light light);

/* Adds the lamps that are on and nearest to the eye, and puts all lights into the demo's `look`. */
void demo_gather_lights(struct demo_app *demo);

#endif
