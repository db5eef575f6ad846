/* Ready-made styles for dust, smoke, fire and sparks, and dust from destruction. */
#ifndef VOXPHYS_DUST_H
#define VOXPHYS_DUST_H

#include "pool.h"

/* The defaults are for a world in metres. In other units, scale `size`, `speed` and `landing_speed`. */
typedef struct vxp_dust_desc {
    uint32_t cookie;
    uint32_t style;            /* The number of the pool's style for dust. Default VXP_MAX_STYLES - 1. */
    vxp_style_desc style_desc; /* The settings for that style. Default vxp_style_dust(). */
    float amount;              /* Multiplies the number of particles. 0 to 100; default 1. */
    float size;                /* A particle's mean size, before the style's keys. World units; default 0.2. */
    vxp_range speed;           /* Blasts and landings add to it. Units per second; default 0.3 to 2. */
    vxp_range life;            /* Seconds. Default 3 to 8. */
    float paleness;            /* 0 gives the colour of what broke, and 1 a pale grey. Default 0.55. */
    /* A body makes dust if it lands faster than both this and the world's `impact_speed`. Units per second; default
     * 2. */
    float landing_speed;
} vxp_dust_desc;

/* Each function returns a desc that you can change. The comments give the size to emit, in metres. */
VXP_API vxp_style_desc vxp_style_dust(void);   /* Spreads, sinks slowly and fades. For a size of about 0.2. */
VXP_API vxp_style_desc vxp_style_smoke(void);  /* Darkens the particle's colour, rises and fades. About 0.2. */
VXP_API vxp_style_desc vxp_style_fire(void);   /* Turns white particles into flames that rise. About 0.2. */
VXP_API vxp_style_desc vxp_style_sparks(void); /* Turns white particles into streaks that cool. About 0.03. */

VXP_API vxp_dust_desc vxp_dust_desc_default(void);

/* Makes the pool emit dust for the terrains that its `mask` selects: wherever an edit, an explosion or a crack removes
 * cells, and where a body lands hard. A NULL `desc` turns dust off. */
VXP_API vxp_result vxp_pool_set_dust(vxp_world *world, vxp_pool pool, const vxp_dust_desc *desc);

#endif
