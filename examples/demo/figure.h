/* The large figure: a mesh that plays its clip or else wobbles, and is voxelized in its current pose when it bursts. */
#ifndef DEMO_FIGURE_H
#define DEMO_FIGURE_H

#include "demo/demo.h"

typedef struct demo_figure {
    vxp_deformer deformer; /* One of these two moves it. */
    vxp_vat player;
    vxp_mesh posed;
    vxp_voxels voxels;
    int prop;
    vxp_vec3 foot, mesh_foot; /* Where it stands, in the world and in the mesh's own space. */
    float scale;
    vxp_vec3 center; /* With `radius`, a ball that clicks hit. */
    float radius;
    double whole_since; /* In the future while it is in pieces. */
} demo_figure;

/* From the mesh file at `path`, or with NULL a rubber duck. */
bool demo_figure_create(demo_figure *figure, demo_app *demo, const char *path, vxp_vec3 foot);
void demo_figure_update(demo_figure *figure, demo_app *demo);
bool demo_figure_is_whole(const demo_figure *figure, const demo_app *demo);

/* In a wave from `hit`. It grows back a few seconds later. */
void demo_figure_burst(demo_figure *figure, demo_app *demo, vxp_vec3 hit, vxp_pool pool);

#endif
