/* What the demo tells of a run: counts, JSON and a screenshot. */
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include "demo/demo.h"

typedef struct demo_totals {
    vxp_pool_stats debris; /* Over all pools of cubes. */
    uint64_t sprites;
    uint64_t terrain_cells;
} demo_totals;

demo_totals demo_count(demo_app *demo, bool wait);

/* Of all pieces and loose props. */
typedef struct demo_body_totals {
    uint64_t cells;
    double height; /* The mean of their centres' heights, weighted by their cells. */
} demo_body_totals;

demo_body_totals demo_count_bodies(demo_app *demo);

/* Of the bound framebuffer. */
bool demo_save_screenshot(demo_app *demo, const char *path);

bool demo_print_json(demo_app *demo, int gl_errors, double frames_a_second, const char *screenshot);

#endif
