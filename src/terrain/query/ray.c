/* Rays: the grid walk of Amanatides and Woo (1987) over pages, again over the bricks of those that are not empty,
 * and again over the cells of bricks that might stop it. Distances along the ray are integers, so that a step needs no
 * branch. */
#include "terrain/query/collide.h"

#define TICKS_PER_CELL 4294967296.0
#define NEVER ((int64_t)1 << 60)

/* The part of a ray that is in the grid. */
typedef struct course {
    vxp_point start, per_tick;
    double ticks_per_cell[3]; /* Along each axis. */
    int32_t step[3];
    int64_t length, limit; /* No brick is searched that it enters after `limit`. */
} course;

/* A walk over a grid of pages, bricks or cells. */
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

/* The first cell of the box that a walk is in. The arguments are those that it started with. */
static inline vxp_ivec3 corner_of_box(const walk *state, const course *ray, vxp_ivec3 corner, vxp_ivec3 sides,
                                      vxp_ivec3 count) {
    const vxp_ivec3 at = {ray->step[0] > 0 ? count.x - 1 - state->left[0] : state->left[0],
                          ray->step[1] > 0 ? count.y - 1 - state->left[1] : state->left[1],
                          ray->step[2] > 0 ? count.z - 1 - state->left[2] : state->left[2]};
    return (vxp_ivec3){corner.x + at.x * sides.x, corner.y + at.y * sides.y, corner.z + at.z * sides.z};
}

/* Finds the first solid cell of the brick that `bricks` is in, and the axis along which the ray enters it. */
static bool search_brick(const vxp_terrain_state *terrain, const course *ray, const walk *bricks,
                         const vxp_brick *brick, vxp_ivec3 corner, vxp_ivec3 *cell, int *axis) {
    const vxp_ivec3 sides = terrain->brick_size;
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

/* The ray enters the page at `time`, along `*axis`. */
static bool search_page(const vxp_terrain_state *terrain, const course *ray, const vxp_page *page, vxp_ivec3 corner,
                        int64_t time, vxp_ivec3 *cell, int *axis) {
    const vxp_ivec3 count = {page->size[0], page->size[1], page->size[2]}, sides = terrain->brick_size;
    const vxp_ivec3 first = vxp_brick_of(terrain, cell_within(ray, time, corner, vxp_brick_origin(terrain, count)));
    walk bricks = start_walk(ray, corner, sides, first, count);
    bricks.time = time;
    bricks.axis = *axis;
    do {
        const vxp_brick *brick = page->bricks != NULL ? &page->bricks[bricks.index] : &page->whole;
        if (!vxp_brick_is_empty(brick) &&
            search_brick(terrain, ray, &bricks, brick, corner_of_box(&bricks, ray, corner, sides, count), cell, axis)) {
            return true;
        }
    } while (advance(&bricks, ray->limit));
    return false;
}

/* `*axis` comes in as that along which the ray enters the grid. */
static bool search_grid(const vxp_terrain_state *terrain, const course *ray, vxp_ivec3 *cell, int *axis) {
    const vxp_ivec3 zero = {0, 0, 0}, count = terrain->page_grid;
    if (count.x * count.y * count.z == 1) {
        return search_page(terrain, ray, terrain->pages, zero, 0, cell, axis);
    }
    const vxp_ivec3 sides =
        vxp_brick_origin(terrain, (vxp_ivec3){VXP_PAGE_SIDE, VXP_PAGE_SIDE, terrain->is_2d ? 1 : VXP_PAGE_SIDE});
    const vxp_ivec3 first = vxp_page_of(vxp_brick_of(terrain, cell_within(ray, 0, zero, terrain->desc.size)));
    walk pages = start_walk(ray, zero, sides, first, count);
    pages.axis = *axis;
    do {
        const vxp_page *page = &terrain->pages[pages.index];
        *axis = pages.axis;
        if (!vxp_page_is_empty(page) &&
            search_page(terrain, ray, page, corner_of_box(&pages, ray, zero, sides, count), pages.time, cell, axis)) {
            return true;
        }
    } while (advance(&pages, ray->limit));
    return false;
}

static course make_course(vxp_point origin, vxp_point translation, const vxp_passage *passage, double limit) {
    const double ticks = vxp_point_length(translation) * TICKS_PER_CELL;
    course ray = {.start = vxp_point_move(origin, translation, passage->enter),
                  .per_tick = vxp_point_scale(translation, 1.0 / ticks),
                  .length = (int64_t)(ticks * (passage->leave - passage->enter))};
    ray.limit = limit < passage->leave ? (int64_t)(ticks * (limit - passage->enter)) : ray.length;
    for (int i = 0; i < 3; i++) {
        ray.step[i] = (translation.at[i] > 0.0) - (translation.at[i] < 0.0);
        ray.ticks_per_cell[i] = ray.step[i] != 0 ? ticks / fabs(translation.at[i]) : 0.0;
    }
    return ray;
}

bool vxp_trace_ray(const vxp_terrain_state *terrain, vxp_point origin, vxp_point translation, double limit,
                   vxp_grid_hit *contact) {
    vxp_ivec3 cell = vxp_cell_of_point(origin);
    if (vxp_terrain_is_solid(terrain, cell)) {
        *contact = (vxp_grid_hit){.point = origin, .cell = cell};
        return true;
    }
    const vxp_box grid = {.max = vxp_point_of_cell(terrain->desc.size)};
    vxp_passage passage;
    if (vxp_point_dot(translation, translation) == 0.0 || !vxp_find_passage(&grid, origin, translation, &passage) ||
        passage.enter > limit || (passage.leave == 0.0 && !vxp_grid_holds(terrain->desc.size, cell))) {
        return false;
    }
    const course ray = make_course(origin, translation, &passage, limit);
    int axis = passage.enter_axis;
    if (!search_grid(terrain, &ray, &cell, &axis)) {
        axis = passage.leave_axis;
        if (terrain->desc.border == VXP_BORDER_OPEN || axis < 0 || passage.leave > limit) {
            return false;
        }
        const vxp_ivec3 outwards = {(axis == 0) * ray.step[0], (axis == 1) * ray.step[1], (axis == 2) * ray.step[2]};
        cell = vxp_ivec3_add(cell_within(&ray, ray.length, (vxp_ivec3){0, 0, 0}, terrain->desc.size), outwards);
    }
    const double plane = vxp_point_of_cell(cell).at[axis] + (ray.step[axis] < 0);
    const double time = (plane - origin.at[axis]) / translation.at[axis];
    *contact = (vxp_grid_hit){.time = VXP_CLAMP(time, 0.0, 1.0), .cell = cell};
    contact->point = vxp_point_move(origin, translation, contact->time);
    contact->normal.at[axis] = -ray.step[axis];
    return true;
}
