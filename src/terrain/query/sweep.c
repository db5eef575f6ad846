/* A capsule against boxes. Its distance from a box is convex both along its line and along a straight way, so the
 * closest point is found exactly, and Newton's method closes in on the time of impact without ever passing it. */
#include "terrain/query/collide.h"

#define TOUCH_TOLERANCE 1.0e-7
#define MAX_NEWTON_STEPS 40

typedef struct probe {
    vxp_body body;
    vxp_point way;
    double slack;
    vxp_box core; /* Around the line, on the stretch of its way in hand. */
    bool is_upright, found;
    double best; /* A squared distance, or a time. */
    vxp_box best_box;
} probe;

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
            *(slope < 0.0 ? &low : &high) = bend;
            *(slope < 0.0 ? &low_slope : &high_slope) = slope;
        }
    }
    return vxp_point_move(start, axis, low + (high - low) * low_slope / (low_slope - high_slope));
}

/* The point of the body's line that is closest to the box at some time. */
static inline vxp_point closest_at(const probe *state, const vxp_box *box, double time) {
    const vxp_point start = vxp_point_move(state->body.start, state->way, time), axis = state->body.axis;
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
static inline double squared_distance_from_core(const probe *state, const vxp_box *box) {
    const vxp_point gap = {
        {separation(box, &state->core, 0), separation(box, &state->core, 1), separation(box, &state->core, 2)}};
    return vxp_point_dot(gap, gap);
}

static void visit_stretch(probe *state, const vxp_vicinity *vicinity, double from, double to,
                          vxp_box_visitor *visitor) {
    const vxp_body *body = &state->body;
    state->is_upright = body->axis.at[0] == 0.0 && body->axis.at[2] == 0.0;
    state->core =
        vxp_box_around(vxp_point_move(body->start, state->way, from), vxp_point_move(body->start, state->way, to), 0.0);
    for (int i = 0; i < 3; i++) {
        state->core.min.at[i] += VXP_MIN(body->axis.at[i], 0.0);
        state->core.max.at[i] += VXP_MAX(body->axis.at[i], 0.0);
    }
    vxp_vicinity_visit(vicinity, vxp_box_around(state->core.min, state->core.max, body->radius), visitor, state);
}

static vxp_contact make_contact(const probe *state, double time) {
    const vxp_box *box = &state->best_box;
    const vxp_point on_line = closest_at(state, box, time);
    const vxp_point point = vxp_box_clamp(box, on_line), gap = vxp_point_sub(on_line, point);
    const vxp_box centers = vxp_box_around(box->min, box->max, -0.5);
    return (vxp_contact){time, vxp_point_length(gap), point, vxp_point_direction(gap, (vxp_point){{0.0}}),
                         vxp_cell_of_point(vxp_box_clamp(&centers, point))};
}

static void visit_for_closest(void *user, const vxp_box *boxes, size_t count) {
    probe *state = user;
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

bool vxp_find_closest(const vxp_vicinity *vicinity, vxp_body body, vxp_contact *contact) {
    probe state = {.body = body, .best = body.radius * body.radius};
    visit_stretch(&state, vicinity, 0.0, 0.0, visit_for_closest);
    if (state.found) {
        *contact = make_contact(&state, 0.0);
    }
    return state.found;
}

/* Advances `*time` until the line, closing in, is within `reach` of the box. False if that is not before `limit`. */
static bool approach(const probe *state, const vxp_box *box, double reach, double limit, double *time) {
    for (int step = 0; step < MAX_NEWTON_STEPS; step++) {
        const vxp_point gap = gap_from(box, closest_at(state, box, *time));
        const double closing = -vxp_point_dot(gap, state->way);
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
    probe *state = user;
    const double inner = state->body.radius - state->slack;
    for (size_t i = 0; i < count; i++) {
        double time = 0.0;
        if (squared_distance_from_core(state, &boxes[i]) > inner * inner ||
            !approach(state, &boxes[i], state->body.radius, state->best, &time)) {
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

bool vxp_sweep(const vxp_vicinity *vicinity, vxp_body body, vxp_point way, double slack, vxp_contact *contact) {
    probe state = {.body = body, .way = way, .slack = slack, .best = 1.0};
    const double length = vxp_point_length(way), extent = vxp_point_length(body.axis) + body.radius;
    const vxp_box grid =
        vxp_box_around((vxp_point){{0.0}}, vxp_point_of_cell(vicinity->terrain->desc.size), extent + 1.0);
    vxp_passage passage;
    if (length == 0.0 || !vxp_find_passage(&grid, body.start, way, &passage)) {
        return false;
    }
    /* A long way goes in stretches, so that the cells looked at stay near the body and an early hit ends the search. */
    const double enter = passage.enter, leave = passage.leave;
    const int stretches = 1 + (int)((leave - enter) * length / VXP_MAX(extent, 8.0));
    const double stretch = (leave - enter) / stretches;
    for (int i = 0; i < stretches && enter + stretch * i <= state.best; i++) {
        visit_stretch(&state, vicinity, enter + stretch * i, enter + stretch * (i + 1), visit_for_impact);
    }
    if (state.found) {
        *contact = make_contact(&state, state.best);
    }
    return state.found;
}
