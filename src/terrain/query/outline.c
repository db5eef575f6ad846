/* Outlines of a 2D terrain: follow the edges between solid and empty cells, then simplify as Douglas and Peucker
 * (1973). */
#include "base/check.h"
#include "base/memory.h"
#include "terrain/query/space.h"

#include <voxphys/query.h>

/* On a comb, each split peels off one tooth, which is quadratic. A line that has used this many tests for each of its
 * corners is split near the middle from then on. */
#define TESTS_PER_CORNER UINT64_C(32)

/* One side of a solid cell, walked with the cell on the left: 0 is its bottom, towards +x, and so on anticlockwise. */
typedef struct edge {
    vxp_ivec3 cell;
    int side;
} edge;

typedef struct corner {
    vxp_ivec3 at;
    bool is_kept;
} corner;

typedef struct tracer {
    vxp_world *world;
    const vxp_terrain_state *terrain;
    vxp_region region; /* The cells whose edges are traced, with the border's beside them. */
    double tolerance;  /* In cells. */
    uint8_t *traced;   /* A bit for each side of each cell. */
    corner *corners;   /* Of the line in hand. */
    size_t corner_count, corner_capacity;
    vxp_outline *outlines;
    size_t outline_count, outline_capacity;
    vxp_vec3 *points;
    size_t point_count, point_capacity;
} tracer;

static const vxp_ivec3 headings[4] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}};
static const vxp_ivec3 starts[4] = {{0, 0, 0}, {1, 0, 0}, {1, 1, 0}, {0, 1, 0}};

static vxp_ivec3 across(edge from) {
    return vxp_ivec3_add(from.cell, headings[(from.side + 3) % 4]);
}

/* The next edge if `turn` is 1, and the one before if it is 3. Cells that share only a corner are kept apart. */
static edge follow(const tracer *state, edge from, int turn) {
    const edge ahead = {vxp_ivec3_add(from.cell, headings[(from.side + turn + 3) % 4]), from.side};
    if (!vxp_terrain_is_solid(state->terrain, ahead.cell)) {
        return (edge){from.cell, (from.side + turn) % 4};
    }
    return vxp_terrain_is_solid(state->terrain, across(ahead)) ? (edge){across(ahead), (from.side + turn + 2) % 4}
                                                               : ahead;
}

static bool is_ours(const tracer *state, edge candidate) {
    return vxp_grid_holds(state->region.size, vxp_ivec3_sub(candidate.cell, state->region.min));
}

static bool is_same(edge a, edge b) {
    return a.side == b.side && vxp_ivec3_equal(a.cell, b.cell);
}

static size_t bit_of(const tracer *state, edge of) {
    return vxp_grid_place(state->region.size, vxp_ivec3_sub(of.cell, state->region.min)) * 4 + (size_t)of.side;
}

static vxp_result add_corner(tracer *state, edge from) {
    VXP_TRY(
        vxp_reserve(state->world, &state->corners, &state->corner_capacity, state->corner_count + 1, sizeof(corner)));
    state->corners[state->corner_count++] = (corner){.at = vxp_ivec3_add(from.cell, starts[from.side])};
    return VXP_OK;
}

/* Where the line through `given` enters the region; or, for a loop, one of its corners. */
static edge find_start(const tracer *state, edge given) {
    edge start = given, at_corner = given;
    do {
        const edge before = follow(state, start, 3);
        if (!is_ours(state, before)) {
            return start;
        }
        at_corner = before.side != start.side ? start : at_corner;
        start = before;
    } while (!is_same(start, given));
    return at_corner;
}

/* A loop's first corner comes again as its last. */
static vxp_result collect_corners(tracer *state, edge given, bool *is_loop) {
    const edge start = find_start(state, given);
    edge at = start;
    int side = -1;
    state->corner_count = 0;
    do {
        if (at.side != side) {
            VXP_TRY(add_corner(state, at));
        }
        side = at.side;
        state->traced[bit_of(state, at) / 8] |= (uint8_t)(1u << bit_of(state, at) % 8);
        at = follow(state, at, 1);
        *is_loop = is_same(at, start);
    } while (!*is_loop && is_ours(state, at));
    return add_corner(state, at);
}

/* The corner from `from` up to `end` that strays furthest beyond the tolerance from the chord between `first` and
 * `last`, or `first` if none does. */
static size_t find_stray(const corner *corners, size_t first, size_t last, size_t from, size_t end, double tolerance) {
    const vxp_point chord = vxp_point_of_cell(vxp_ivec3_sub(corners[last].at, corners[first].at));
    const double chord_squared = VXP_MAX(vxp_point_dot(chord, chord), 1.0);
    size_t stray = first;
    double furthest = tolerance * tolerance;
    for (size_t i = from; i < end; i++) {
        const vxp_point offset = vxp_point_of_cell(vxp_ivec3_sub(corners[i].at, corners[first].at));
        const double along = vxp_point_dot(offset, chord) / chord_squared;
        const vxp_point gap = vxp_point_move(offset, chord, -VXP_CLAMP(along, 0.0, 1.0));
        if (vxp_point_dot(gap, gap) > furthest) {
            furthest = vxp_point_dot(gap, gap);
            stray = i;
        }
    }
    return stray;
}

/* The furthest stray in the middle half, or else the middle corner. */
static size_t split_evenly(const corner *corners, size_t first, size_t last, double tolerance) {
    const size_t quarter = (last - first) / 4;
    const size_t stray = find_stray(corners, first, last, first + 1 + quarter, last - quarter, tolerance);
    return stray != first ? stray : first + (last - first) / 2;
}

/* Returns the number of segments. */
static size_t simplify(corner *corners, size_t count, double tolerance) {
    corners[0].is_kept = corners[count - 1].is_kept = true;
    size_t segments = 0;
    uint64_t tests = 0;
    for (size_t first = 0; first + 1 < count;) {
        size_t last = first + 1;
        while (!corners[last].is_kept) {
            last++;
        }
        size_t stray = find_stray(corners, first, last, first + 1, last, tolerance);
        tests += last - first;
        if (stray != first && tests > TESTS_PER_CORNER * count) {
            stray = split_evenly(corners, first, last, tolerance);
        }
        corners[stray].is_kept = true;
        if (stray == first) {
            first = last;
            segments++;
        }
    }
    return segments;
}

static vxp_result trace_line(tracer *state, edge given) {
    bool is_loop;
    VXP_TRY(collect_corners(state, given, &is_loop));
    /* A small loop gets a finer tolerance, so that it keeps an inside. */
    double tolerance = state->tolerance;
    size_t segments;
    while ((segments = simplify(state->corners, state->corner_count, tolerance)) < 4 && is_loop) {
        tolerance /= 2.0;
    }
    const size_t count = is_loop ? segments : segments + 1;
    VXP_TRY(vxp_reserve(state->world, &state->points, &state->point_capacity, state->point_count + count,
                        sizeof(vxp_vec3)));
    VXP_TRY(vxp_reserve(state->world, &state->outlines, &state->outline_capacity, state->outline_count + 1,
                        sizeof(vxp_outline)));
    state->outlines[state->outline_count++] = (vxp_outline){.count = count, .is_loop = is_loop};
    for (size_t i = 0; i < state->corner_count - is_loop; i++) {
        if (state->corners[i].is_kept) {
            state->points[state->point_count++] =
                vxp_terrain_to_world(state->terrain, vxp_to_vec3(state->corners[i].at));
        }
    }
    return VXP_OK;
}

static vxp_result trace_region(tracer *state, vxp_region region) {
    const vxp_ivec3 size = state->terrain->desc.size, end = vxp_region_end(region);
    state->region =
        vxp_region_between((vxp_ivec3){region.min.x - (region.min.x == 0), region.min.y - (region.min.y == 0), 0},
                           (vxp_ivec3){end.x + (end.x == size.x), end.y + (end.y == size.y), 1});
    state->traced = vxp_allocate(state->world, (size_t)vxp_grid_cells(state->region.size) / 2 + 1, 1);
    if (state->traced == NULL) {
        return VXP_ERROR_MEMORY;
    }
    edge given = {state->region.min, 0};
    do {
        for (given.side = vxp_terrain_is_solid(state->terrain, given.cell) ? 0 : 4; given.side < 4; given.side++) {
            const size_t bit = bit_of(state, given);
            if (!vxp_terrain_is_solid(state->terrain, across(given)) && (state->traced[bit / 8] >> bit % 8 & 1) == 0) {
                VXP_TRY(trace_line(state, given));
            }
        }
    } while (vxp_region_step(state->region, &given.cell));
    const vxp_vec3 *points = state->points;
    for (size_t i = 0; i < state->outline_count; i++) {
        state->outlines[i].points = points;
        points += state->outlines[i].count;
    }
    return VXP_OK;
}

static vxp_result trace_outlines(vxp_world *world, vxp_terrain terrain, vxp_region region, float tolerance,
                                 const vxp_outline **outlines, size_t *count) {
    vxp_terrain_state *state;
    VXP_TRY(vxp_terrain_get(world, terrain, &state));
    VXP_REQUIRE(world, state->is_2d, "terrain is 3D; outlines need a 2D terrain");
    VXP_TRY(vxp_terrain_check_region(world, state, region));
    VXP_TRY(vxp_check_float(world, "tolerance", tolerance, 0.0f, VXP_MAX_MAGNITUDE));
    VXP_REQUIRE_POINTER(world, outlines);
    VXP_REQUIRE_POINTER(world, count);
    tracer traced = {.world = world, .terrain = state, .tolerance = (double)tolerance / state->desc.cell_size};
    const vxp_result result = vxp_region_is_empty(region) ? VXP_OK : trace_region(&traced, region);
    vxp_release(world, traced.traced);
    vxp_release(world, traced.corners);
    vxp_release(world, result == VXP_OK ? state->outlines : traced.outlines);
    vxp_release(world, result == VXP_OK ? state->outline_points : traced.points);
    if (result == VXP_OK) {
        *outlines = state->outlines = traced.outlines;
        state->outline_points = traced.points;
        *count = traced.outline_count;
    }
    return result;
}

/* It allocates, so threads take turns. */
vxp_result vxp_terrain_trace_outlines(vxp_world *world, vxp_terrain terrain, vxp_region region, float tolerance,
                                      const vxp_outline **outlines, size_t *count) {
    if (world == NULL) {
        return VXP_ERROR_ARGUMENT;
    }
    vxp_lock(world, __func__);
    return vxp_unlock(world, trace_outlines(world, terrain, region, tolerance, outlines, count));
}
