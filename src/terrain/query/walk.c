/* Walking, stepping up, and falling.
 *
 * A slope of cells is a staircase, so the normal at a contact says little about it. Ground is therefore what has a
 * gentle smoothed normal, or a flat tread too deep to belong to a steep slope. Sideways moves never change the height:
 * slopes and ledges alike are climbed by lifting the body, moving it, and setting it down. */
#include "terrain/query/walker.h"

#define MAX_SLIDES 4
#define TINY 1.0e-6

static const vxp_point nowhere = {{0.0}};

static double height_of(const vxp_walker *walker, vxp_point point) {
    return vxp_point_dot(point, walker->up);
}

static double feet_height(const vxp_walker *walker) {
    return height_of(walker, walker->body.start) - walker->body.radius;
}

/* Level, and out of the surface. Zero for a floor or a ceiling. */
static vxp_point wall_normal(const vxp_walker *walker, const vxp_contact *contact) {
    const vxp_point level = vxp_point_flatten(contact->normal, walker->up);
    return vxp_point_dot(level, level) > TINY ? vxp_point_direction(level, nowhere) : nowhere;
}

static bool is_ground(const vxp_walker *walker, const vxp_contact *contact) {
    if (height_of(walker, contact->normal) <= TINY) {
        return false;
    }
    const double tread = VXP_MIN(2.0 * walker->body.radius, 1.0 / VXP_MAX(walker->slope_tangent, TINY) + 0.6);
    const double clearance = VXP_CLAMP(tread * walker->slope_tangent / 4.0, 1.0e-3, 0.25);
    vxp_contact riser;
    if (!vxp_trace_ray(walker->terrain, vxp_point_move(contact->point, walker->up, clearance),
                       vxp_point_scale(wall_normal(walker, contact), -tread), &riser)) {
        return true;
    }
    return height_of(walker, vxp_smooth_normal(walker->terrain, contact->point, contact->normal)) >=
           walker->slope_cosine - TINY;
}

static vxp_point without_part_into(vxp_point way, vxp_point normal) {
    return vxp_point_dot(way, normal) < 0.0 ? vxp_point_flatten(way, normal) : way;
}

/* Moves on the level, along any walls. True if it met one. */
static bool slide_level(vxp_walker *walker, vxp_point way) {
    const vxp_point wanted = way;
    vxp_contact contact;
    int slides = 0;
    while (slides < MAX_SLIDES && vxp_point_dot(way, wanted) > TINY * TINY && vxp_walker_go(walker, way, &contact)) {
        const vxp_point normal = wall_normal(walker, &contact);
        way = without_part_into(vxp_point_scale(way, 1.0 - contact.time), normal);
        walker->velocity = without_part_into(walker->velocity, normal);
        slides++;
    }
    walker->hit_wall |= slides > 0;
    return slides > 0;
}

/* Sets the walker down on ground within `distance`, or leaves it where it is. */
static bool settle(vxp_walker *walker, double distance) {
    const vxp_point start = walker->body.start;
    vxp_contact contact;
    walker->is_grounded =
        vxp_walker_go(walker, vxp_point_scale(walker->up, -distance - 2.0 * walker->skin), &contact) &&
        is_ground(walker, &contact);
    if (walker->is_grounded) {
        walker->ground = contact;
    } else {
        walker->body.start = start;
    }
    return walker->is_grounded;
}

/* The height of the risers that the steepest slope allowed has. */
static double slope_riser(const vxp_walker *walker) {
    return ceil(walker->slope_tangent);
}

/* Whether the ground just reached, `rise` above the last, is one step up or on a slope. */
static bool is_within_reach(const vxp_walker *walker, double rise, double stride) {
    const double step = walker->step_height + 2.0 * walker->skin;
    if (rise <= step) {
        return true;
    }
    const vxp_point before_edge = vxp_point_move(walker->ground.point, wall_normal(walker, &walker->ground), 0.1);
    const double riser = VXP_MAX(step, slope_riser(walker) + walker->skin);
    vxp_contact below;
    return rise <= VXP_MAX(step, walker->body.radius) + stride * walker->slope_tangent &&
           vxp_trace_ray(walker->terrain, before_edge, vxp_point_scale(walker->up, -riser), &below);
}

/* Tries the stride again from `start`, lifted, and takes the result if it gets further than `walker` has. */
static bool step_up(vxp_walker *walker, const vxp_walker *start, vxp_point way, double lift) {
    vxp_walker lifted = *start;
    vxp_contact contact;
    vxp_walker_go(&lifted, vxp_point_scale(start->up, lift), &contact);
    const double raised = feet_height(&lifted) - feet_height(start);
    const bool is_blocked = slide_level(&lifted, way);
    const double gain = vxp_point_dot(vxp_point_sub(lifted.body.start, walker->body.start), way);
    if (gain <= vxp_point_dot(way, way) * 0.01 || !settle(&lifted, raised + start->snap_distance)) {
        return false;
    }
    const double rise = height_of(start, lifted.ground.point) - height_of(start, start->ground.point);
    if (!is_within_reach(&lifted, rise, vxp_point_length(way))) {
        return false;
    }
    *walker = lifted;
    return !is_blocked;
}

static void stride(vxp_walker *walker, vxp_point way) {
    const vxp_walker start = *walker;
    const bool is_blocked = slide_level(walker, way);
    walker->is_grounded = false;
    if (is_blocked) {
        /* The low lift comes first, since it also fits under a low ceiling. */
        const double low = VXP_MIN(1.0, walker->body.radius) + walker->skin;
        const double for_slope =
            VXP_MIN(slope_riser(walker), walker->body.radius) + vxp_point_length(way) * walker->slope_tangent;
        const double high = VXP_MAX(walker->step_height + walker->skin, for_slope);
        if (!step_up(walker, &start, way, low) && high > low) {
            step_up(walker, &start, way, high);
        }
    }
    if (!walker->is_grounded) {
        settle(walker, walker->snap_distance);
    }
}

/* Walks until the time is up or the ground ends, and returns the time left. */
static double walk(vxp_walker *walker, double seconds) {
    const vxp_point way = vxp_point_scale(vxp_point_flatten(walker->velocity, walker->up), seconds);
    const double length = vxp_point_length(way);
    const int strides = length > TINY ? 1 + (int)(length * 2.0 / walker->body.radius) : 0;
    for (int i = 0; i < strides; i++) {
        stride(walker, vxp_point_scale(way, 1.0 / strides));
        if (!walker->is_grounded) {
            return seconds * (strides - 1 - i) / strides;
        }
    }
    return 0.0;
}

/* A falling body lands on ground under its feet, and slides past an edge that only its side has caught. */
static bool can_land(const vxp_walker *walker, const vxp_contact *contact) {
    const bool is_underfoot = height_of(walker, contact->normal) >= walker->slope_cosine ||
                              height_of(walker, contact->point) - feet_height(walker) <= walker->step_height;
    return is_underfoot && is_ground(walker, contact);
}

/* What is left of `way` along a surface, and along its crease with the one before if it runs into that. */
static vxp_point deflect(vxp_point way, vxp_point normal, vxp_point normal_before) {
    way = without_part_into(way, normal);
    if (vxp_point_dot(way, normal_before) >= 0.0) {
        return way;
    }
    return vxp_point_flatten(way, vxp_point_direction(vxp_point_flatten(normal_before, normal), nowhere));
}

static void rise_or_fall(vxp_walker *walker, double distance) {
    const double start_height = feet_height(walker);
    vxp_point way = vxp_point_scale(walker->up, distance), normal_before = nowhere;
    vxp_contact contact;
    int slides = 0;
    while (slides < MAX_SLIDES && height_of(walker, way) * distance > 0.0 && vxp_walker_go(walker, way, &contact)) {
        slides++;
        walker->ground = contact;
        walker->hit_ceiling = distance > 0.0 && height_of(walker, contact.normal) < -0.7;
        walker->is_grounded = distance < 0.0 && can_land(walker, &contact);
        if (walker->hit_ceiling || walker->is_grounded) {
            return;
        }
        way = deflect(vxp_point_scale(way, 1.0 - contact.time), contact.normal, normal_before);
        normal_before = contact.normal;
    }
    /* Wedged between steep sides. That counts as ground, or it could never jump out. */
    if (slides > 1 && fabs(feet_height(walker) - start_height) < fabs(distance) * 0.01) {
        *(distance < 0.0 ? &walker->is_grounded : &walker->hit_ceiling) = true;
    }
}

void vxp_walker_advance(vxp_walker *walker, double seconds) {
    const double climb = height_of(walker, walker->velocity);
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
