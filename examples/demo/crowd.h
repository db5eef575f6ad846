/* A crowd that plays one vertex animation texture, each member at its own time. */
#ifndef DEMO_CROWD_H
#define DEMO_CROWD_H

#include "demo/demo.h"

enum { DEMO_MAX_MEMBERS = 42 };

typedef struct demo_member {
    vxp_vat_instance instance;
    vxp_vec3 foot;
    float turn;
    double whole_since; /* In the future while it is in pieces. */
} demo_member;

typedef struct demo_crowd {
    vxp_vat vat;
    vxp_vat_info info;
    vxp_voxels voxels;
    vxp_vec3 mesh_foot; /* In the animation's own space. */
    float scale, height;
    demo_member members[DEMO_MAX_MEMBERS];
} demo_crowd;

/* In rings around the origin. From the demo's file, or without one from dancers that are baked here. */
bool demo_crowd_create(demo_crowd *crowd, demo_app *demo);
void demo_crowd_update(demo_crowd *crowd, demo_app *demo);

/* The nearest whole member on the ray and nearer than `*distance`, which it updates; or -1. */
int demo_crowd_pick(const demo_crowd *crowd, const demo_app *demo, demo_ray ray, float *distance);

/* In the pose that it has now. It grows back a few seconds later. */
void demo_crowd_shatter(demo_crowd *crowd, demo_app *demo, int member, vxp_pool pool);

#endif
