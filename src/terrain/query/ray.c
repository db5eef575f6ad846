/* Rays: the grid walk of Amanatides and Woo (1987) over bricks, and again over the cells of those that might stop it.
 * Distances along the ray are integers, so that a step needs no branch. */
#include "terrain/query/collide.h"

#define TICKS_PER_CELL 4294967296.0
#define NEVER ((int64_t)1 << 60)

/* The part of a ray that is in the grid. */
typedef struct course {
    vxp_point start, per_tick;
    double ticks_per_cell[3]; /* Along each axis. */
    int32_t step[3];
    int64_t length;
} course;

/* A walk over a grid of bricks or of cells. */
typedef struct walk {
    int64_t next[3], period[3]; /* When it next crosses a plane of each axis, and the time between those. */
    int32_t left[3];            /* How many more planes it may cross. */
    int32_t stride[3], index;
    int64_t time;
    int axis; /* Of the last plane crossed. */
} walk;

static inline int64_t to_ticks(double ticks) {
    return (int64_t)VXP_MIN(ticks, (double)NEVER);
}

/* Starts in box `at` of a grid of `count` boxes, which have `sides` and begin at cell `corner`. */
static inline void start_axis(walk *state, const course *ray, int i, int32_t corner, int32_t side, int32_t at,
                              int32_t count) {
    const bool is_rising = ray->step[i] > 0;
    const double plane = corner + (at + is_rising) * side;
    state->next[i] = ray->step[i] != 0 ? to_ticks(fabs(plane - ray->start.at[i]) * ray->ticks_per_cell[i]) : NEVER;
    state->period[i] = to_ticks(side * ray->ticks_per_cell[i]);
    state->left[i] = is_rising ? count - 1 - at : at;
}

static inline walk start_walk(const course *ray, vxp_ivec3 corner, vxp_ivec3 sides, vxp_ivec3 at, vxp_ivec3 count) {
    walk state;
    start_axis(&state, ray, 0, corner.x, sides.x, at.x, count.x);
    start_axis(&state, ray, 1, corner.y, sides.y, at.y, count.y);
    start_axis(&state, ray, 2, corner.z, sides.z, at.z, count.z);
    state.stride[0] = ray->step[0];
    state.stride[1] = ray->step[1] * count.x;
    state.stride[2] = ray->step[2] * count.x * count.y;
    state.index = (int32_t)vxp_grid_place(count, at);
    state.time = 0;
    state.axis = 0;
    return state;
}

static inline int64_t next_crossing(const walk *state) {
    const int64_t in_plane = VXP_MIN(state->next[0], state->next[1]);
    return VXP_MIN(in_plane, state->next[2]);
}

/* False once it has left its grid, or passed `end`. */
static inline bool advance(walk *state, int64_t end) {
    state->time = next_crossing(state);
    const int32_t x = state->next[0] == state->time, y = (state->next[1] == state->time) & ~x, z = 1 - x - y;
    state->next[0] += state->period[0] & -(int64_t)x;
    state->next[1] += state->period[1] & -(int64_t)y;
    state->next[2] += state->period[2] & -(int64_t)z;
    state->left[0] -= x;
    state->left[1] -= y;
    state->left[2] -= z;
    state->index += (state->stride[0] & -x) + (state->stride[1] & -y) + (state->stride[2] & -z);
    state->axis = y + 2 * z;
    return (state->left[0] | state->left[1] | state->left[2]) >= 0 && state->time <= end;
}

static inline int32_t offset_within(double coordinate, int32_t corner, int32_t side) {
    const int32_t offset = (int32_t)coordinate - corner, above_zero = VXP_MAX(offset, 0);
    return VXP_MIN(above_zero, side - 1);
}

/* The ray's cell at a time, counted from `corner`. Rounding must not take it out of the box there. */
static inline vxp_ivec3 cell_within(const course *ray, int64_t time, vxp_ivec3 corner, vxp_ivec3 sides) {
    const vxp_point at = vxp_point_move(ray->start, ray->per_tick, (double)time);
    return (vxp_ivec3){offset_within(at.at[0], corner.x, sides.x), offset_within(at.at[1], corner.y, sides.y),
                       offset_within(at.at[2], corner.z, sides.z)};
}

static inline int32_t coordinate(const walk *state, const course *ray, int i, int32_t count) {
    return ray->step[i] > 0 ? count - 1 - state->left[i] : state->left[i];
}

/* Finds the first solid cell of the brick that `bricks` is in, and the axis along which the ray enters it. */
static bool search_brick(const vxp_terrain_state *terrain, const course *ray, const walk *bricks, vxp_ivec3 *cell,
                         int *axis) {
    const vxp_ivec3 sides = terrain->brick_size, grid = terrain->brick_grid;
    const vxp_ivec3 at = {coordinate(bricks, ray, 0, grid.x), coordinate(bricks, ray, 1, grid.y),
                          coordinate(bricks, ray, 2, grid.z)};
    const vxp_brick *brick = vxp_terrain_brick(terrain, at);
    if (vxp_brick_is_empty(brick)) {
        return false;
    }
    const vxp_ivec3 corner = vxp_brick_origin(terrain, at);
    const vxp_bits *solid = vxp_brick_solid(brick);
    const int64_t end = VXP_MIN(next_crossing(bricks), ray->length);
    const vxp_ivec3 first = cell_within(ray, bricks->time, corner, sides), last = cell_within(ray, end, corner, sides);
    if (!vxp_bits_any_between(solid, vxp_ivec3_min(first, last), vxp_ivec3_max(first, last), terrain->is_2d)) {
        return false;
    }
    walk cells = start_walk(ray, corner, (vxp_ivec3){1, 1, 1}, first, sides);
    cells.axis = bricks->axis;
    while (!vxp_bits_has(solid, (uint32_t)cells.index)) {
        if (!advance(&cells, end)) {
            return false;
        }
    }
    *cell = vxp_cell_at_place(terrain, corner, (uint32_t)cells.index);
    *axis = cells.axis;
    return true;
}

/* `*axis` comes in as that along which the ray enters the grid. */
static bool search_grid(const vxp_terrain_state *terrain, const course *ray, vxp_ivec3 *cell, int *axis) {
    const vxp_ivec3 zero = {0, 0, 0}, shift = terrain->brick_shift,
                    first = cell_within(ray, 0, zero, terrain->desc.size);
    const vxp_ivec3 at = {first.x >> shift.x, first.y >> shift.y, first.z >> shift.z};
    walk bricks = start_walk(ray, zero, terrain->brick_size, at, terrain->brick_grid);
    bricks.axis = *axis;
    do {
        if (search_brick(terrain, ray, &bricks, cell, axis)) {
            return true;
        }
    } while (advance(&bricks, ray->length));
    return false;
}

static course make_course(vxp_point origin, vxp_point way, const vxp_passage *passage) {
    const double ticks = vxp_point_length(way) * TICKS_PER_CELL;
    course ray = {.start = vxp_point_move(origin, way, passage->enter),
                  .per_tick = vxp_point_scale(way, 1.0 / ticks),
                  .length = (int64_t)(ticks * (passage->leave - passage->enter))};
    for (int i = 0; i < 3; i++) {
        ray.step[i] = (way.at[i] > 0.0) - (way.at[i] < 0.0);
        ray.ticks_per_cell[i] = ray.step[i] != 0 ? ticks / fabs(way.at[i]) : 0.0;
    }
    return ray;
}

bool vxp_trace_ray(const vxp_terrain_state *terrain, vxp_point origin, vxp_point way, vxp_contact *contact) {
    vxp_ivec3 cell = vxp_cell_of_point(origin);
    if (vxp_terrain_is_solid(terrain, cell)) {
        *contact = (vxp_contact){.point = origin, .cell = cell};
        return true;
    }
    const vxp_box grid = {.max = vxp_point_of_cell(terrain->desc.size)};
    vxp_passage passage;
    if (vxp_point_dot(way, way) == 0.0 || !vxp_find_passage(&grid, origin, way, &passage) ||
        (passage.leave == 0.0 && !vxp_grid_holds(terrain->desc.size, cell))) {
        return false;
    }
    const course ray = make_course(origin, way, &passage);
    int axis = passage.enter_axis;
    if (!search_grid(terrain, &ray, &cell, &axis)) {
        axis = passage.leave_axis;
        if (terrain->desc.border == VXP_BORDER_OPEN || axis < 0) {
            return false;
        }
        const vxp_ivec3 outwards = {(axis == 0) * ray.step[0], (axis == 1) * ray.step[1], (axis == 2) * ray.step[2]};
        cell = vxp_ivec3_add(cell_within(&ray, ray.length, (vxp_ivec3){0, 0, 0}, terrain->desc.size), outwards);
    }
    const double plane = vxp_point_of_cell(cell).at[axis] + (ray.step[axis] < 0);
    const double time = (plane - origin.at[axis]) / way.at[axis];
    *contact = (vxp_contact){.time = VXP_CLAMP(time, 0.0, 1.0), .cell = cell};
    contact->point = vxp_point_move(origin, way, contact->time);
    contact->normal.at[axis] = -ray.step[axis];
    return true;
}
