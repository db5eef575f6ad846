/* What the demo tells of a run: counts, JSON and a screenshot. */
#ifndef DEMO_REPORT_H
#define DEMO_REPORT_H

#include "demo/demo.h"

typedef struct demo_totals {
    vxp_pool_stats debris; /* Over all pools. */
    uint64_t terrain_cells;
} demo_totals;

demo_totals demo_count(demo_app *demo, bool wait);

/* Of the bound framebuffer. */
bool demo_save_screenshot(demo_app *demo, const char *path);

bool demo_print_json(demo_app *demo, int gl_errors, double frames_a_second, const char *screenshot);

#endif
