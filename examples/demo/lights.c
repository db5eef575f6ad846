#include "demo/demo.h"

#include <stdlib.h>

#define FAINTEST_LIGHT 0.17f /* A light's range ends where it would have fallen to this. */

typedef struct near_lamp {
    float distance;
    int index;
} near_lamp;

vxp_light demo_light(vxp_vec3 position, uint32_t color, float strength, float radius) {
    vxp_light light = vxp_light_default();
    light.position = position;
    light.radius = radius;
    light.range = sqrtf(strength / FAINTEST_LIGHT) + radius;
    for (int channel = 0; channel < 3; channel++) {
        light.color[channel] = strength * powf((float)(color >> (16 - 8 * channel) & 255u) / 255.0f, 2.2f);
    }
    return light;
}

void demo_add_lamp(demo_app *demo, vxp_vec3 position, uint32_t color, float strength, float radius) {
    if (demo->lights.lamp_count < DEMO_MAX_LAMPS) {
        demo->lights.lamps[demo->lights.lamp_count++] = demo_light(position, color, strength, radius);
    }
}

void demo_shine(demo_app *demo, vxp_light light) {
    if (demo->lights.shining_count < VXP_MAX_LIGHTS) {
        demo->lights.shining[demo->lights.shining_count++] = light;
    }
}

static int by_distance(const void *a, const void *b) {
    const near_lamp *first = a, *second = b;
    return first->distance != second->distance ? (first->distance < second->distance ? -1 : 1)
                                               : first->index - second->index;
}

void demo_gather_lights(demo_app *demo) {
    static const size_t most_lamps[] = {[DEMO_LOW] = 12, [DEMO_MEDIUM] = 64, [DEMO_HIGH] = VXP_MAX_LIGHTS};
    demo_lights *lights = &demo->lights;
    const vxp_vec3 eye = demo_camera_ray(&demo->camera, 0.5f, 0.5f).origin;
    near_lamp lit[DEMO_MAX_LAMPS];
    size_t count = 0;
    for (int i = 0; i < lights->lamp_count && demo_sky_now(demo)->has_lamps_on; i++) {
        vxp_cell bulb = {0};
        demo_check(demo, vxp_terrain_get_cell(demo->world, demo->terrain, lights->lamps[i].position, &bulb));
        if (bulb.material != 0) {
            lit[count++] = (near_lamp){demo_distance(eye, lights->lamps[i].position), i};
        }
    }
    qsort(lit, count, sizeof *lit, by_distance);
    for (size_t i = 0; i < count && i < most_lamps[demo->quality]; i++) {
        demo_shine(demo, lights->lamps[lit[i].index]);
    }
    demo->look.lights = lights->shining;
    demo->look.light_count = lights->shining_count;
}
