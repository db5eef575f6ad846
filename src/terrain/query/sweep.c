/* A capsule against boxes. Its distance from a box is convex both along its line and along a straight move, so the
 * closest point is found exactly, and Newton's method closes in on the time of impact without ever passing it. */
#include "terrain/query/collide.h"

#define TOUCH_TOLERANCE 1.0e-7
#define MAX_NEWTON_STEPS 40

/* A long capsule is taken in parts, and a long translation in stretches, so that the cells looked at stay near the
 * capsule and an early answer ends the search. Each is this many cells long, or as many radii if that is more. */
#define PART_CELLS 12.0
#define PART_RADII 3.0
#define MAX_PARTS 8192.0

typedef struct search {
    vxp_grid_capsule capsule;
    vxp_point translation;
    double slack;
    vxp_box core; /* Around the part of the line that is in hand, on the stretch that is in hand. */
    bool is_upright, found;
    double best; /* A squared distance, or a time. */
    vxp_box best_box;
} search;

static inline vxp_point gap_from(const vxp_box *box, vxp_point point) {
    return vxp_point_sub(point, vxp_box_clamp(box, point));
}

static vxp_point closest_on_tilted_line(const vxp_box *box, vxp_point start, vxp_point axis) {
    /* The squared distance's slope rises in straight pieces, which bend where the line crosses a face's plane. */
    const vxp_point end = vxp_point_move(start, axis, 1.0);
    double low = 0.0, low_slope = vxp_point_dot(gap_from(box, start), axis);
    double high = 1.0, high_slope = vxp_point_dot(gap_from(box, end), axis);
    if (low_slope >= 0.0 || high_slope <= 0.0) {
        return low_slope >= 0.0 ? start : end;
    }
    for (int face = 0; face < 6; face++) {
        const int i = face / 2;
        const double plane = face % 2 == 0 ? box->min.at[i] : box->max.at[i];
        const double bend = axis.at[i] != 0.0 ? (plane - start.at[i]) / axis.at[i] : 0.0;
        if (bend > low && bend < high) {
            const double slope = vxp_point_dot(gap_from(box, vxp_point_move(start, axis, bend)), axis);
            if (slope < 0.0) {
                low = bend;
                low_slope = slope;
            } else {
                high = bend;
                high_slope = slope;
            }
        }
    }
    return vxp_point_move(start, axis, low + (high - low) * low_slope / (low_slope - high_slope));
}

/* The point of the capsule's line that is closest to the box at some time. */
static inline vxp_point closest_at(const search *state, const vxp_box *box, double time) {
    const vxp_point start = vxp_point_move(state->capsule.start, state->translation, time), axis = state->capsule.axis;
    if (!state->is_upright) {
        return closest_on_tilted_line(box, start, axis);
    }
    /* Level with the box's top, or as near to that as it gets. */
    const double end = start.at[1] + axis.at[1], low = VXP_MIN(start.at[1], end), high = VXP_MAX(start.at[1], end);
    const double above_low = VXP_MAX(box->max.at[1], low);
    return (vxp_point){{start.at[0], VXP_MIN(above_low, high), start.at[2]}};
}

static inline double separation(const vxp_box *a, const vxp_box *b, int axis) {
    const double below = a->min.at[axis] - b->max.at[axis], above = b->min.at[axis] - a->max.at[axis];
    const double wider = VXP_MAX(below, above);
    return (wider + fabs(wider)) * 0.5;
}

/* A cheap lower bound, which rules out most boxes. */
static inline double squared_distance_from_core(const search *state, const vxp_box *box) {
    const vxp_point gap = {
        {separation(box, &state->core, 0), separation(box, &state->core, 1), separation(box, &state->core, 2)}};
    return vxp_point_dot(gap, gap);
}

static search start_search(vxp_grid_capsule capsule, double best) {
    return (search){
        .capsule = capsule, .best = best, .is_upright = capsule.axis.at[0] == 0.0 && capsule.axis.at[2] == 0.0};
}

static int count_parts(const search *state, double length, double shortest) {
    const double parts = length / VXP_MAX(shortest, PART_RADII * state->capsule.radius);
    return 1 + (int)VXP_MIN(parts, MAX_PARTS);
}

static vxp_box part_of_line(const search *state, int part, int parts) {
    const vxp_grid_capsule *capsule = &state->capsule;
    return vxp_box_around(vxp_point_move(capsule->start, capsule->axis, (double)part / parts),
                          vxp_point_move(capsule->start, capsule->axis, (double)(part + 1) / parts), 0.0);
}

static void visit_core(search *state, const vxp_nearby *nearby, vxp_box_visitor *visitor) {
    vxp_nearby_visit(nearby, vxp_box_around(state->core.min, state->core.max, state->capsule.radius), visitor, state);
}

static vxp_grid_hit make_contact(const search *state, double time) {
    const vxp_box *box = &state->best_box;
    const vxp_point on_line = closest_at(state, box, time);
    const vxp_point point = vxp_box_clamp(box, on_line), gap = vxp_point_sub(on_line, point);
    const vxp_box centers = vxp_box_around(box->min, box->max, -0.5);
    return (vxp_grid_hit){time, vxp_point_length(gap), point, vxp_point_direction(gap, (vxp_point){{0.0}}),
                          vxp_cell_of_point(vxp_box_clamp(&centers, point))};
}

static void visit_for_closest(void *user, const vxp_box *boxes, size_t count) {
    search *state = user;
    for (size_t i = 0; i < count; i++) {
        if (squared_distance_from_core(state, &boxes[i]) >= state->best) {
            continue;
        }
        const vxp_point gap = gap_from(&boxes[i], closest_at(state, &boxes[i], 0.0));
        if (vxp_point_dot(gap, gap) < state->best) {
            state->found = true;
            state->best = vxp_point_dot(gap, gap);
            state->best_box = boxes[i];
        }
    }
}

/* Stops once it has found a squared distance of at most `enough`. */
static search search_closest(const vxp_nearby *nearby, vxp_grid_capsule capsule, double enough) {
    search state = start_search(capsule, capsule.radius * capsule.radius);
    const int parts = count_parts(&state, vxp_point_length(capsule.axis), PART_CELLS);
    for (int part = 0; part < parts && !(state.found && state.best <= enough); part++) {
        state.core = part_of_line(&state, part, parts);
        visit_core(&state, nearby, visit_for_closest);
    }
    return state;
}

bool vxp_find_any(const vxp_nearby *nearby, vxp_grid_capsule capsule) {
    return search_closest(nearby, capsule, INFINITY).found;
}

bool vxp_find_closest(const vxp_nearby *nearby, vxp_grid_capsule capsule, vxp_grid_hit *contact) {
    const search state = search_closest(nearby, capsule, 0.0);
    if (state.found) {
        *contact = make_contact(&state, 0.0);
    }
    return state.found;
}

/* Advances `*time` until the line, closing in, is within `reach` of the box. False if that is not before `limit`. */
static bool approach(const search *state, const vxp_box *box, double reach, double limit, double *time) {
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        const vxp_point gap = gap_from(box, closest_at(state, box, *time));
        const double closing = -vxp_point_dot(gap, state->translation);
        if (closing <= TOUCH_TOLERANCE * reach) {
            return false;
        }
        const double distance = vxp_point_length(gap);
        if (distance <= reach + TOUCH_TOLERANCE) {
            break;
        }
        *time += (distance - reach) * distance / closing;
        if (*time > limit) {
            return false;
        }
    }
    return *time <= limit;
}

static void visit_for_impact(void *user, const vxp_box *boxes, size_t count) {
    search *state = user;
    const double inner = state->capsule.radius - state->slack;
    for (size_t i = 0; i < count; i++) {
        double time = 0.0;
        if (squared_distance_from_core(state, &boxes[i]) > inner * inner ||
            !approach(state, &boxes[i], state->capsule.radius, state->best, &time)) {
            continue;
        }
        double deeper = time;
        if ((!state->found || time < state->best) && approach(state, &boxes[i], inner, 1.0, &deeper)) {
            state->found = true;
            state->best = time;
            state->best_box = boxes[i];
        }
    }
}

static void sweep_part(search *state, const vxp_nearby *nearby, vxp_box line, double length) {
    const vxp_point size = vxp_point_sub(line.max, line.min), translation = state->translation;
    const vxp_box grid = vxp_box_around(vxp_point_scale(size, -1.0), vxp_point_of_cell(nearby->terrain->desc.size),
                                        state->capsule.radius + 1.0);
    vxp_passage passage;
    if (!vxp_find_passage(&grid, line.min, translation, &passage)) {
        return;
    }
    /* Stretches shorter than the part would look at the same cells many times. */
    const double shortest = VXP_MAX(PART_CELLS, vxp_point_length(size));
    const int stretches = count_parts(state, (passage.leave - passage.enter) * length, shortest);
    const double stretch = (passage.leave - passage.enter) / stretches;
    for (int i = 0; i < stretches && passage.enter + stretch * i <= state->best; i++) {
        state->core = vxp_box_around(vxp_point_move(line.min, translation, passage.enter + stretch * i),
                                     vxp_point_move(line.min, translation, passage.enter + stretch * (i + 1)), 0.0);
        state->core.max = vxp_point_move(state->core.max, size, 1.0);
        visit_core(state, nearby, visit_for_impact);
    }
}

bool vxp_sweep(const vxp_nearby *nearby, vxp_grid_capsule capsule, vxp_point translation, double slack,
               vxp_grid_hit *contact) {
    search state = start_search(capsule, 1.0);
    state.translation = translation;
    state.slack = slack;
    const double length = vxp_point_length(translation);
    const int parts = length > 0.0 ? count_parts(&state, vxp_point_length(capsule.axis), PART_CELLS) : 0;
    for (int part = 0; part < parts; part++) {
        sweep_part(&state, nearby, part_of_line(&state, part, parts), length);
    }
    if (state.found) {
        *contact = make_contact(&state, state.best);
    }
    return state.found;
}
