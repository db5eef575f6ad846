/* Choosing between compute and instancing. A race times one draw in the usual method, and the next in the other method.
 */
#ifndef VXP_RENDER_RACE_H
#define VXP_RENDER_RACE_H

#include "gpu/stopwatch.h"

/* All zeros starts in compute, with a race. */
typedef struct vxp_race {
    bool is_instancing;     /* The usual method. */
    bool has_lost_once;     /* That method lost the last race, and another race is to confirm it. */
    uint32_t draws_to_wait; /* Before the next race. */
    uint32_t timed_draws;   /* Of this race. */
    vxp_stopwatch watches[2];
    bool is_timing;
} vxp_race;

/* These two go around a draw. The first returns whether the draw is to instance every cube. */
bool vxp_race_begin_draw(vxp_gpu *gpu, vxp_race *race);
void vxp_race_end_draw(vxp_gpu *gpu, vxp_race *race);

void vxp_race_destroy(vxp_gpu *gpu, vxp_race *race);

#endif
