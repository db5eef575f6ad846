/* Walking, stepping up, and falling. Sideways moves never change the height: slopes and ledges alike are climbed by
 * lifting the capsule, moving it, and setting it down. */
#include "scene/mover/walker.h"

#define MAX_SLIDES 4

/* A lifted stride is taken if it wins back this part of what the plain one lost. */
#define MIN_GAIN 0.01

/* A surface stops a rise if its normal points down by more than this cosine. */
#define CEILING_COSINE 0.7

/* A capsule that gets less than this part of the way is wedged. */
#define WEDGED_SHARE 0.01

static const vxp_point nowhere = {{0.0}};

static double feet_height(const vxp_walker *walker) {
    return vxp_walker_height(walker, walker->capsule.start) - walker->capsule.radius;
}

static void note_push(vxp_walker *walker, const vxp_course_hit *contact, vxp_point normal) {
    const double speed = vxp_point_dot(walker->velocity, normal);
    if (contact->terrain->desc.is_dynamic && walker->push.pushed == NULL && speed < 0.0) {
        const vxp_course *course = walker->course;
        walker->push =
            (vxp_mover_push){.pushed = contact->terrain,
                             .point = vxp_course_offset(course, course->origin, contact->point),
                             .velocity = vxp_course_offset(course, (vxp_vec3){0}, vxp_point_scale(normal, speed))};
    }
}

/* Moves on the level, along any walls. True if it met one. */
static bool slide_level(vxp_walker *walker, vxp_point translation) {
    const vxp_point wanted = translation;
    vxp_course_hit contact;
    int slides = 0;
    while (slides < MAX_SLIDES && vxp_point_dot(translation, wanted) > VXP_WALKER_TINY * VXP_WALKER_TINY &&
           vxp_walker_go(walker, translation, &contact)) {
        const vxp_point normal = vxp_walker_level(walker, contact.normal);
        translation = vxp_point_without_part_into(vxp_point_scale(translation, 1.0 - contact.time), normal);
        note_push(walker, &contact, normal);
        walker->wall_cell_size = contact.cell_size;
        walker->velocity = vxp_point_without_part_into(walker->velocity, normal);
        slides++;
    }
    walker->hit_wall |= slides > 0;
    return slides > 0;
}

/* Sets the walker down on ground within `distance`, or leaves it where it is. */
static bool settle(vxp_walker *walker, double distance) {
    const vxp_point start = walker->capsule.start;
    vxp_course_hit contact;
    walker->is_grounded =
        vxp_walker_go(walker, vxp_point_scale(walker->up, -distance - 2.0 * walker->skin), &contact) &&
        vxp_walker_is_ground(walker, &contact);
    if (walker->is_grounded) {
        walker->ground = contact;
    } else {
        walker->capsule.start = start;
    }
    return walker->is_grounded;
}

/* The height of the risers that the steepest slope allowed has. */
static double slope_riser(const vxp_walker *walker, double cell_size) {
    return ceil(walker->slope_tangent) * cell_size;
}

/* Whether the ground just reached, `rise` above the last, is one step up or on a slope. */
static bool is_within_reach(const vxp_walker *walker, double rise, double stride) {
    const double step = walker->step_height + 2.0 * walker->skin;
    if (rise <= step) {
        return true;
    }
    const vxp_point before_edge = vxp_point_move(walker->ground.point, vxp_walker_level(walker, walker->ground.normal),
                                                 0.1 * walker->ground.cell_size);
    const double riser = VXP_MAX(step, slope_riser(walker, walker->ground.cell_size) + walker->skin);
    vxp_course_hit below;
    return rise <= VXP_MAX(step, walker->capsule.radius) + stride * walker->slope_tangent &&
           vxp_course_ray(walker->course, before_edge, vxp_point_scale(walker->up, -riser), &below);
}

/* Tries the stride again from `start`, lifted, and takes the result if it gets further than `walker` has. */
static bool step_up(vxp_walker *walker, const vxp_walker *start, vxp_point translation, double lift) {
    vxp_walker lifted = *start;
    vxp_course_hit contact;
    vxp_walker_go(&lifted, vxp_point_scale(start->up, lift), &contact);
    const double raised = feet_height(&lifted) - feet_height(start);
    const bool is_blocked = slide_level(&lifted, translation);
    const double gain = vxp_point_dot(vxp_point_sub(lifted.capsule.start, walker->capsule.start), translation);
    const double loss = vxp_point_dot(
        vxp_point_sub(vxp_point_move(start->capsule.start, translation, 1.0), walker->capsule.start), translation);
    if (gain <= VXP_MAX(loss, 0.0) * MIN_GAIN || !settle(&lifted, raised + start->snap_distance)) {
        return false;
    }
    const double rise = vxp_walker_height(start, lifted.ground.point) - vxp_walker_height(start, start->ground.point);
    if (!is_within_reach(&lifted, rise, vxp_point_length(translation))) {
        return false;
    }
    *walker = lifted;
    return !is_blocked;
}

static void stride(vxp_walker *walker, vxp_point translation) {
    const vxp_walker start = *walker;
    const bool is_blocked = slide_level(walker, translation);
    walker->is_grounded = false;
    if (is_blocked) {
        const double cell_size = walker->wall_cell_size;
        /* The low lift comes first, since it also fits under a low ceiling. */
        const double low = VXP_MIN(cell_size, walker->capsule.radius) + walker->skin;
        const double for_slope = VXP_MIN(slope_riser(walker, cell_size), walker->capsule.radius) +
                                 vxp_point_length(translation) * walker->slope_tangent;
        const double high = VXP_MAX(walker->step_height + walker->skin, for_slope);
        if (!step_up(walker, &start, translation, low) && high > low) {
            step_up(walker, &start, translation, high);
        }
    }
    if (!walker->is_grounded) {
        settle(walker, walker->snap_distance);
    }
}

/* Walks until the time is up or the ground ends, and returns the time left. */
static double walk(vxp_walker *walker, double seconds) {
    const vxp_point translation = vxp_point_scale(vxp_point_flatten(walker->velocity, walker->up), seconds);
    const double length = vxp_point_length(translation);
    const int strides = length > VXP_WALKER_TINY ? 1 + (int)(length * 2.0 / walker->capsule.radius) : 0;
    for (int i = 0; i < strides; i++) {
        stride(walker, vxp_point_scale(translation, 1.0 / strides));
        if (!walker->is_grounded) {
            return seconds * (strides - 1 - i) / strides;
        }
    }
    return 0.0;
}

/* A falling capsule lands on ground under its feet, and slides past an edge that only its side has caught. */
static bool can_land(const vxp_walker *walker, const vxp_course_hit *contact) {
    const bool is_underfoot = vxp_walker_height(walker, contact->normal) >= walker->slope_cosine ||
                              vxp_walker_height(walker, contact->point) - feet_height(walker) <= walker->step_height;
    return is_underfoot && vxp_walker_is_ground(walker, contact);
}

/* What is left of `translation` along a surface, and along its crease with the one before if it runs into that. */
static vxp_point deflect(vxp_point translation, vxp_point normal, vxp_point normal_before) {
    translation = vxp_point_without_part_into(translation, normal);
    if (vxp_point_dot(translation, normal_before) >= 0.0) {
        return translation;
    }
    return vxp_point_flatten(translation, vxp_point_direction(vxp_point_flatten(normal_before, normal), nowhere));
}

vxp_point vxp_walker_carry(vxp_walker *walker, vxp_point translation) {
    vxp_point normal = nowhere;
    vxp_course_hit contact;
    for (int slides = 0; slides < MAX_SLIDES && vxp_point_dot(translation, translation) > 0.0 &&
                         vxp_walker_go(walker, translation, &contact);
         slides++) {
        translation = deflect(vxp_point_scale(translation, 1.0 - contact.time), contact.normal, normal);
        normal = contact.normal;
    }
    return normal;
}

static void rise_or_fall(vxp_walker *walker, double distance) {
    const double start_height = feet_height(walker);
    vxp_point translation = vxp_point_scale(walker->up, distance), normal_before = nowhere;
    vxp_course_hit contact;
    int slides = 0;
    while (slides < MAX_SLIDES && vxp_walker_height(walker, translation) * distance > 0.0 &&
           vxp_walker_go(walker, translation, &contact)) {
        slides++;
        walker->ground = contact;
        walker->hit_ceiling = distance > 0.0 && vxp_walker_height(walker, contact.normal) < -CEILING_COSINE;
        walker->is_grounded = distance < 0.0 && can_land(walker, &contact);
        if (walker->hit_ceiling || walker->is_grounded) {
            return;
        }
        translation = deflect(vxp_point_scale(translation, 1.0 - contact.time), contact.normal, normal_before);
        normal_before = contact.normal;
    }
    /* Wedged between steep sides. That counts as ground, or it could never jump out. */
    if (slides > 1 && fabs(feet_height(walker) - start_height) < fabs(distance) * WEDGED_SHARE) {
        walker->is_grounded = distance < 0.0;
        walker->hit_ceiling = distance > 0.0;
    }
}

void vxp_walker_advance(vxp_walker *walker, double seconds) {
    const double climb = vxp_walker_height(walker, walker->velocity);
    /* Rounding in a turned terrain's space must not read as a jump. */
    const bool is_jumping = climb > vxp_point_length(walker->velocity) * 1.0e-5;
    double level_seconds = seconds;
    walker->is_grounded = walker->is_grounded && !is_jumping && settle(walker, walker->snap_distance);
    if (walker->is_grounded) {
        level_seconds = walk(walker, seconds);
    }
    if (!walker->is_grounded) {
        slide_level(walker, vxp_point_scale(vxp_point_flatten(walker->velocity, walker->up), level_seconds));
        rise_or_fall(walker, climb * seconds);
    }
    if (!walker->is_grounded && !is_jumping && climb * seconds > -walker->skin) {
        settle(walker, 0.0);
    }
    if (walker->is_grounded || walker->hit_ceiling) {
        walker->velocity = vxp_point_flatten(walker->velocity, walker->up);
    }
}
