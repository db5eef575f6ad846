/* Gets a mover out of solid: by pushing if it is only partly in, and else by searching outwards in shells. */
#include "scene/mover/walker.h"

#define MAX_PUSHES 12

/* A shell's places are a radius apart, but there are at most this many from the middle of a cube's face to its edge. */
#define MAX_SHELL_STEPS 12

/* At most this many places of a shell are tried by pushing, which bounds the cost in porous rock. */
#define MAX_SHELL_TRIES 200

/* Upwards gets this head start, so that a mover that is buried comes out on top rather than underneath. */
#define UPWARD_LEAD 1.5

/* The deepest contact of a capsule that has used up nearly all its skin. */
static bool is_in_solid(const vxp_walker *walker, vxp_point start, vxp_course_hit *contact) {
    const vxp_grid_capsule capsule = {start, walker->capsule.axis, walker->capsule.radius - walker->skin * 0.9};
    return vxp_course_closest(walker->course, capsule, contact);
}

/* On failure `contact` is what holds it. */
static bool push_out(const vxp_walker *walker, vxp_point *start, vxp_course_hit *contact) {
    for (int push = 0; is_in_solid(walker, *start, contact); push++) {
        if (push == MAX_PUSHES || contact->distance == 0.0) {
            return false;
        }
        *start = vxp_point_move(*start, contact->normal, walker->capsule.radius - contact->distance);
    }
    return true;
}

typedef struct shell {
    const vxp_walker *walker;
    int tries;
    double best_distance;
    vxp_point best;
} shell;

/* Pushes the capsule free from a place, so that a gap is found although no place of the shell fits it exactly. Then it
 * goes back towards the walker as far as it can. */
static void try_place(shell *search, vxp_point offset) {
    vxp_walker moved = *search->walker;
    const vxp_point home = moved.capsule.start;
    vxp_point *start = &moved.capsule.start;
    *start = vxp_point_move(home, offset, 1.0);
    search->tries++;
    vxp_course_hit contact;
    if (push_out(&moved, start, &contact)) {
        vxp_walker_go(&moved, vxp_point_sub(home, *start), &contact);
        const double distance = vxp_point_length(vxp_point_sub(*start, home));
        if (distance < search->best_distance) {
            search->best_distance = distance;
            search->best = *start;
        }
    }
}

static bool is_line_clear(const vxp_walker *walker, vxp_point offset) {
    const vxp_point start = vxp_point_move(walker->capsule.start, offset, 1.0);
    return !vxp_course_is_solid(walker->course, start) &&
           !vxp_course_is_solid(walker->course, vxp_point_move(start, walker->capsule.axis, 1.0)) &&
           !vxp_course_is_solid(walker->course, vxp_point_move(start, walker->capsule.axis, 0.5));
}

/* Its directions go through a lattice on a cube, or on a square in 2D, that has the axes of the terrain. */
static void try_shell(shell *search, const vxp_course_terrain *terrain, double distance) {
    const int32_t steps = (int32_t)VXP_MIN(ceil(distance / search->walker->capsule.radius), MAX_SHELL_STEPS);
    const int32_t depth = terrain->nearby.terrain->is_2d ? 0 : steps;
    for (int32_t z = -depth; z <= depth; z++) {
        for (int32_t y = -steps; y <= steps; y++) {
            const bool is_on_face = y == -steps || y == steps || z == -steps || z == steps;
            const vxp_point row = vxp_point_move(vxp_point_scale(terrain->axes[2], z), terrain->axes[1], y);
            for (int32_t x = -steps; x <= steps && search->tries < MAX_SHELL_TRIES; x += is_on_face ? 1 : 2 * steps) {
                const vxp_point direction = vxp_point_direction(vxp_point_move(row, terrain->axes[0], x), row);
                if (is_line_clear(search->walker, vxp_point_scale(direction, distance))) {
                    try_place(search, vxp_point_scale(direction, distance));
                }
            }
        }
    }
}

bool vxp_walker_escape(vxp_walker *walker) {
    vxp_grid_capsule *capsule = &walker->capsule;
    vxp_point start = capsule->start;
    vxp_course_hit holder;
    if (push_out(walker, &start, &holder)) {
        capsule->start = start;
        return true;
    }
    const vxp_course_terrain terrain = vxp_course_enter(walker->course, holder.terrain);
    const vxp_box grid = {.max = vxp_point_of_cell(holder.terrain->desc.size)};
    if (holder.terrain->desc.border == VXP_BORDER_SOLID) {
        const vxp_point inside = vxp_box_clamp(&grid, vxp_course_to_grid(&terrain, capsule->start));
        capsule->start = vxp_course_from_grid(&terrain, inside, capsule->start);
    }
    const double farthest =
        vxp_point_length(grid.max) / terrain.scale + 2.0 * (vxp_point_length(capsule->axis) + 2.0 * capsule->radius);
    double distance = 0.0;
    while (distance < farthest) {
        distance += VXP_MAX(distance / MAX_SHELL_STEPS, capsule->radius / 2.0);
        shell search = {.walker = walker, .best_distance = INFINITY};
        const vxp_point above = vxp_point_scale(walker->up, distance * UPWARD_LEAD);
        if (is_line_clear(walker, above)) {
            try_place(&search, above);
        }
        if (search.best_distance == INFINITY) {
            try_shell(&search, &terrain, distance);
        }
        if (search.best_distance < INFINITY) {
            capsule->start = search.best;
            return true;
        }
    }
    return false;
}
