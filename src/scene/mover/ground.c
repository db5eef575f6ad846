/* What a mover can stand on.
 *
 * A slope of cells is a staircase, so the normal at a contact says little about it. Ground has a smoothed normal that
 * is clearly gentle, or a flat tread too deep to belong to a steep slope. Near the slope limit the smoothed normal is
 * too noisy to decide, and a line is fitted to the heights along the fall line instead. */
#include "scene/mover/walker.h"

/* The fit takes this many cells uphill and downhill. It needs MIN_SAMPLES of them. */
#define PROFILE_CELLS 6
#define MIN_SAMPLES 5

/* In cells. A tread is deep if it exceeds that of a slope at the limit by this much. */
#define TREAD_MARGIN 0.6

/* Whether there is no riser close behind the contact, against the level direction `outwards`. */
static bool has_deep_tread(const vxp_walker *walker, const vxp_course_hit *contact, vxp_point outwards) {
    /* A staircase that runs across the grid has longer treads. */
    double stretch = 0.0;
    for (int axis = 0; axis < 3; axis++) {
        stretch += fabs(vxp_point_dot(outwards, vxp_world_axis(contact->terrain, axis)));
    }
    const double cells = (1.0 / VXP_MAX(walker->slope_tangent, VXP_WALKER_TINY) + TREAD_MARGIN) * stretch;
    const double tread = VXP_MIN(2.0 * walker->capsule.radius, cells * contact->cell_size);
    const double clearance =
        VXP_CLAMP(tread * walker->slope_tangent / 4.0, 1.0e-3 * contact->cell_size, 0.25 * contact->cell_size);
    vxp_course_hit riser;
    return !vxp_course_ray(walker->course, vxp_point_move(contact->point, walker->up, clearance),
                           vxp_point_scale(outwards, -tread), &riser);
}

/* The sums of a least-squares line. */
typedef struct fit {
    double count, x, y, xx, xy;
} fit;

/* Adds the heights on one side of the contact, in cells, up to the first wall or drop. */
static void add_profile(const vxp_walker *walker, const vxp_course_hit *contact, vxp_point uphill, double side,
                        fit *line) {
    const double cell = contact->cell_size, reach = ceil(walker->slope_tangent) + 1.5;
    double height = 0.0;
    for (int i = 0; i < PROFILE_CELLS; i++) {
        const double along = (i + 0.5) * side;
        const vxp_point column = vxp_point_move(contact->point, uphill, along * cell);
        vxp_course_hit surface;
        if (!vxp_course_ray(walker->course, vxp_point_move(column, walker->up, (height + reach) * cell),
                            vxp_point_scale(walker->up, -2.0 * reach * cell), &surface) ||
            surface.time == 0.0) {
            return;
        }
        height += reach * (1.0 - 2.0 * surface.time);
        *line = (fit){line->count + 1.0, line->x + along, line->y + height, line->xx + along * along,
                      line->xy + along * height};
    }
}

bool vxp_walker_is_ground(const vxp_walker *walker, const vxp_course_hit *contact) {
    const vxp_point outwards = vxp_walker_level(walker, contact->normal);
    if (vxp_walker_height(walker, contact->normal) <= VXP_WALKER_TINY) {
        return false;
    }
    /* The usual cases need no smoothed normal: a flat face, and a deep tread right under the capsule. */
    if (vxp_point_dot(outwards, outwards) == 0.0 ||
        (vxp_walker_height(walker, contact->normal) >= walker->gentle_cosine &&
         has_deep_tread(walker, contact, outwards))) {
        return true;
    }
    const vxp_point smooth = vxp_course_smooth_normal(walker->course, contact),
                    downhill = vxp_walker_level(walker, smooth);
    const double cosine = vxp_walker_height(walker, smooth);
    if (cosine >= walker->gentle_cosine - VXP_WALKER_TINY ||
        (has_deep_tread(walker, contact, outwards) && has_deep_tread(walker, contact, downhill))) {
        return true;
    }
    if (cosine < walker->steep_cosine) {
        return false;
    }
    fit line = {0};
    add_profile(walker, contact, vxp_point_scale(downhill, -1.0), 1.0, &line);
    add_profile(walker, contact, vxp_point_scale(downhill, -1.0), -1.0, &line);
    if (line.count < MIN_SAMPLES) {
        return cosine >= walker->slope_cosine - VXP_WALKER_TINY;
    }
    const double slope = (line.count * line.xy - line.x * line.y) / (line.count * line.xx - line.x * line.x);
    return slope <= walker->slope_tangent + VXP_WALKER_TINY;
}
