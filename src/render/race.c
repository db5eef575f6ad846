#include "render/race.h"

#include "base/maths.h"

/* The other method must take less than this share of the usual method's time, so that noise does not switch to and fro.
 */
#define WINNING_SHARE 0.9
/* Draws between races. For each usual draw's time that the other method has wasted there are more, which keeps the cost
 * of racing under 1%. The limit is two minutes at 60 Hz, so that one stall does not end the races. */
#define LEAST_WAIT 120.0
#define WAIT_PER_WASTED_DRAW 100.0
#define LONGEST_WAIT 7200.0

static void judge(vxp_race *race, double usual_seconds, double other_seconds) {
    const bool has_lost = other_seconds < WINNING_SHARE * usual_seconds;
    const bool switches = has_lost && race->has_lost_once;
    const double ratio = VXP_MAX(usual_seconds, other_seconds) / VXP_MAX(VXP_MIN(usual_seconds, other_seconds), 1.0e-9);
    race->is_instancing = race->is_instancing != switches;
    race->has_lost_once = has_lost && !switches;
    race->draws_to_wait =
        race->has_lost_once ? 0 : (uint32_t)VXP_MIN(LEAST_WAIT + WAIT_PER_WASTED_DRAW * (ratio - 1.0), LONGEST_WAIT);
    race->timed_draws = 0;
}

bool vxp_race_begin_draw(vxp_gpu *gpu, vxp_race *race) {
    double seconds[2];
    if (race->timed_draws == 2 && vxp_stopwatch_poll(gpu, &race->watches[1], &seconds[1]) &&
        vxp_stopwatch_poll(gpu, &race->watches[0], &seconds[0])) {
        judge(race, seconds[0], seconds[1]);
    }
    race->is_timing = race->draws_to_wait == 0 && race->timed_draws < 2;
    race->draws_to_wait -= race->draws_to_wait != 0;
    if (race->is_timing) {
        vxp_stopwatch_start(gpu, &race->watches[race->timed_draws]);
    }
    return race->is_instancing != (race->is_timing && race->timed_draws == 1);
}

void vxp_race_end_draw(vxp_gpu *gpu, vxp_race *race) {
    if (race->is_timing) {
        vxp_stopwatch_stop(gpu, &race->watches[race->timed_draws++]);
        race->is_timing = false;
    }
}

void vxp_race_destroy(vxp_gpu *gpu, vxp_race *race) {
    vxp_stopwatch_destroy(gpu, &race->watches[0]);
    vxp_stopwatch_destroy(gpu, &race->watches[1]);
}
