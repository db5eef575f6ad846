/* Finds which probes of one terrain are near the other's cells: by tiles, then by the spheres around batches, four at a
 * time, and then by the probes themselves. The sites' distances rule most of them out. */
#include "base/check.h"
#include "bodies/collision.h"
#include "bodies/wide.h"

/* In the pair's cells: tiles are looked at this far beyond the other's box, so that a gap of as much is known. */
#define SEARCH_MARGIN 2.0f

/* Of a cell. */
#define HALF_DIAGONAL 0.87f

/* World units. A prism's box is this long, which is as far as floats keep a body's cells apart. */
#define PRISM_REACH 1.0e7f

vxp_probing vxp_probing_of(vxp_collision *collision, int side) {
    const vxp_instance *target = collision->sides[!side];
    vxp_probing probing = {.collision = collision,
                           .side = side,
                           .terrain = collision->sides[side]->desc.object,
                           .target = vxp_instance_terrain(target),
                           .placement = side == 0 ? collision->now : vxp_placement_inverse(&collision->now)};
    if (target->desc.kind == VXP_INSTANCE_TERRAIN) {
        const float scale = 1.0f / probing.target->desc.cell_size;
        probing.target_cells = (vxp_bounds){vxp_scale(target->desc.local_bounds.min, scale),
                                            vxp_scale(target->desc.local_bounds.max, scale)};
        if (probing.target->is_2d) {
            probing.target_cells.min.z = probing.target_cells.max.z = 0.0f;
        }
    }
    return probing;
}

static vxp_ivec3 tile_of(vxp_vec3 cells) {
    return (vxp_ivec3){(int32_t)cells.x >> VXP_TILE_SHIFT, (int32_t)cells.y >> VXP_TILE_SHIFT,
                       (int32_t)cells.z >> VXP_TILE_SHIFT};
}

vxp_region vxp_tiles_near(const vxp_instance *instance, vxp_bounds box) {
    const vxp_terrain_state *terrain = instance->desc.object;
    const vxp_bounds solid = instance->desc.local_bounds;
    if (terrain->is_2d) {
        box.min.z = box.max.z = 0.0f;
    }
    if (!vxp_bounds_overlap(box, solid)) {
        return (vxp_region){0};
    }
    /* A point is looked up at its nearest lattice point, which may be up to half a cell higher. */
    const float scale = 1.0f / terrain->desc.cell_size;
    const vxp_ivec3 last = tile_of(vxp_add_scaled(vxp_splat(0.75f), vxp_vec3_min(box.max, solid.max), scale));
    return vxp_region_between(tile_of(vxp_scale(vxp_vec3_max(box.min, solid.min), scale)),
                              vxp_ivec3_add(last, (vxp_ivec3){1, 1, 1}));
}

/* From tenths of the probes' cells to the target's cells, for four points at once. */
typedef struct locator {
    vxp_wide axes[3][3]; /* By the target's axis, and then by the probes'. */
    vxp_wide origin[3], low[3], high[3];
    const vxp_shape *shape;
} locator;

/* Lower bounds, in the target's cells, of four points' distances from its solid cells. */
typedef struct clearances {
    vxp_wide within; /* Of the nearest point of its box. */
    vxp_wide total;
} clearances;

static inline void locate(const locator *target, const vxp_wide rows[4], int axis, int32_t lattice[4],
                          vxp_wide *outside, vxp_wide *off_site) {
    const vxp_wide *factors = target->axes[axis];
    const vxp_wide place = vxp_wide_add_product(
        vxp_wide_add_product(vxp_wide_add_product(target->origin[axis], rows[0], factors[0]), rows[1], factors[1]),
        rows[2], factors[2]);
    const vxp_wide clamped = vxp_wide_min(vxp_wide_max(place, target->low[axis]), target->high[axis]);
    const vxp_wide beyond = vxp_wide_sub(place, clamped);
    const vxp_wide offset =
        vxp_wide_sub(clamped, vxp_wide_truncate(vxp_wide_add(clamped, vxp_wide_splat(0.5f)), lattice));
    *outside = vxp_wide_add_product(*outside, beyond, beyond);
    *off_site = vxp_wide_add_product(*off_site, offset, offset);
}

static inline clearances measure(const locator *target, const vxp_wide rows[4]) {
    const vxp_wide zero = vxp_wide_splat(0.0f);
    vxp_wide outside = zero, off_site = zero;
    int32_t x[4], y[4], z[4];
    locate(target, rows, 0, x, &outside, &off_site);
    locate(target, rows, 1, y, &outside, &off_site);
    locate(target, rows, 2, z, &outside, &off_site);
    const vxp_shape *shape = target->shape;
    const vxp_wide steps = vxp_wide_of_integers(
        (int32_t)vxp_shape_site(shape, x[0], y[0], z[0]) >> 8, (int32_t)vxp_shape_site(shape, x[1], y[1], z[1]) >> 8,
        (int32_t)vxp_shape_site(shape, x[2], y[2], z[2]) >> 8, (int32_t)vxp_shape_site(shape, x[3], y[3], z[3]) >> 8);
    const vxp_wide within = vxp_wide_max(
        vxp_wide_sub(vxp_wide_mul(steps, vxp_wide_splat(1.0f / VXP_SITE_STEPS)), vxp_wide_sqrt(off_site)), zero);
    return (clearances){within, vxp_wide_sqrt(vxp_wide_add_product(outside, within, within))};
}

typedef struct search {
    const vxp_probing *probing;
    locator target;
    float ratio;       /* Of the probes' cell size to the target's. */
    float rounding;    /* In the probes' cells. */
    float shift;       /* In the target's cells: how far a smaller rounding moves a probe from where its tile has it. */
    float range;       /* In the target's cells: a probe's centre is this near when it has a contact. */
    vxp_wide gaps;     /* In the target's cells. The least of the lanes counts. */
    vxp_wide ball[3];  /* The centre of the target's ball, in tenths from the tile's origin. */
    float ball_radius; /* In the target's cells. */
} search;

static void search_batch(search *state, const vxp_quad quads[2], vxp_probe_kind kind, vxp_vec3 origin, float reach) {
    for (const vxp_quad *quad = quads; quad < quads + 2 && quad->rows[3][0] != 0; quad++) {
        vxp_wide rows[4];
        vxp_wide_of_bytes(quad->rows, rows);
        const clearances found = measure(&state->target, rows);
        uint32_t near = vxp_wide_at_most(found.within, vxp_wide_splat(state->shift)) &
                        vxp_wide_at_most(found.total, vxp_wide_splat(state->shift + HALF_DIAGONAL));
        state->gaps = vxp_wide_min(state->gaps, vxp_wide_sub(found.total, vxp_wide_splat(reach)));
        for (; near != 0; near &= near - 1) {
            const uint32_t lane = vxp_word_lowest(near);
            if (quad->rows[3][lane] != 0) {
                const vxp_feature feature = vxp_feature_of(quad, lane, kind, origin, state->rounding);
                vxp_probe_cells(state->probing, &feature);
            }
        }
    }
}

/* Tests four spheres against the ball around the target, which costs far less than looking them up. */
static inline bool is_out_of_reach(search *state, const vxp_wide rows[4], float reach) {
    const vxp_wide x = vxp_wide_sub(rows[0], state->ball[0]), y = vxp_wide_sub(rows[1], state->ball[1]),
                   z = vxp_wide_sub(rows[2], state->ball[2]);
    const vxp_wide tenths = vxp_wide_sub(
        vxp_wide_sqrt(vxp_wide_add_product(vxp_wide_add_product(vxp_wide_mul(x, x), y, y), z, z)), rows[3]);
    const vxp_wide gaps = vxp_wide_add_product(vxp_wide_splat(-reach - state->ball_radius), tenths,
                                               vxp_wide_splat(state->ratio / VXP_TENTHS));
    if (vxp_wide_at_most(gaps, vxp_wide_splat(0.0f)) != 0) {
        return false;
    }
    state->gaps = vxp_wide_min(state->gaps, gaps);
    return true;
}

static void search_tile(search *state, const vxp_tile *tile, vxp_probe_kind kind, vxp_vec3 origin) {
    const float reach = state->range + state->shift + (kind == VXP_EDGE_PROBES ? 0.5f * state->ratio : 0.0f);
    const uint32_t batches = tile->batch_counts[kind];
    for (uint32_t first = 0; first < batches; first += 4) {
        vxp_wide rows[4];
        vxp_wide_of_bytes(tile->spheres[kind][first / 4].rows, rows);
        if (is_out_of_reach(state, rows, reach)) {
            continue;
        }
        float gaps[4];
        vxp_wide_store(gaps, vxp_wide_sub(measure(&state->target, rows).total,
                                          vxp_wide_add_product(vxp_wide_splat(reach), rows[3],
                                                               vxp_wide_splat(state->ratio / VXP_TENTHS))));
        for (uint32_t lane = 0; lane < 4 && first + lane < batches; lane++) {
            if (gaps[lane] <= 0.0f) {
                search_batch(state, &tile->probes[kind][(size_t)2 * (first + lane)], kind, origin, reach);
            } else {
                state->gaps = vxp_wide_min(state->gaps, vxp_wide_splat(gaps[lane]));
            }
        }
    }
}

static void start_search(search *state, const vxp_probing *probing) {
    const float cell = probing->terrain->desc.cell_size, target_cell = probing->target->desc.cell_size;
    const float pair_cell = probing->collision->cell;
    state->probing = probing;
    state->ratio = cell / target_cell;
    state->rounding = VXP_ROUNDING * pair_cell / cell;
    state->shift = 2.0f * HALF_DIAGONAL * VXP_ROUNDING * (cell - pair_cell) / target_cell;
    state->range = (VXP_ROUNDING + VXP_CONTACT_MARGIN) * pair_cell / target_cell;
    state->gaps = vxp_wide_splat(INFINITY);
    state->ball_radius = probing->target_shape->radius;
    state->target.shape = probing->target_shape;
    for (int axis = 0; axis < 3; axis++) {
        const float scale = axis == 2 && probing->target->is_2d ? 0.0f : state->ratio / VXP_TENTHS;
        state->target.axes[axis][0] = vxp_wide_splat(vxp_component(probing->placement.axes.x, axis) * scale);
        state->target.axes[axis][1] = vxp_wide_splat(vxp_component(probing->placement.axes.y, axis) * scale);
        state->target.axes[axis][2] = vxp_wide_splat(vxp_component(probing->placement.axes.z, axis) * scale);
        state->target.low[axis] = vxp_wide_splat(vxp_component(probing->target_cells.min, axis));
        state->target.high[axis] = vxp_wide_splat(vxp_component(probing->target_cells.max, axis));
    }
}

static void search_tiles(const vxp_probing *probing, vxp_region tiles, bool with_edges) {
    const float cell = probing->terrain->desc.cell_size, target_cell = probing->target->desc.cell_size;
    search state;
    start_search(&state, probing);
    const vxp_vec3 ball = vxp_scale(
        vxp_unplace_point(&probing->placement, vxp_scale(probing->target_shape->center, target_cell)), 1.0f / cell);
    vxp_ivec3 at = tiles.min;
    do {
        const vxp_tile *tile = vxp_shape_tile(probing->shape, vxp_tile_address(probing->shape, at));
        if (tile->batch_counts[VXP_CORNER_PROBES] == 0 && (!with_edges || tile->batch_counts[VXP_EDGE_PROBES] == 0)) {
            continue;
        }
        const vxp_vec3 origin = vxp_tile_origin(at);
        const vxp_vec3 placed =
            vxp_scale(vxp_place_point(&probing->placement, vxp_scale(origin, cell)), 1.0f / target_cell);
        state.target.origin[0] = vxp_wide_splat(placed.x);
        state.target.origin[1] = vxp_wide_splat(placed.y);
        state.target.origin[2] = vxp_wide_splat(probing->target->is_2d ? 0.0f : placed.z);
        state.ball[0] = vxp_wide_splat((ball.x - origin.x) * VXP_TENTHS);
        state.ball[1] = vxp_wide_splat((ball.y - origin.y) * VXP_TENTHS);
        state.ball[2] = vxp_wide_splat((ball.z - origin.z) * VXP_TENTHS);
        search_tile(&state, tile, VXP_CORNER_PROBES, origin);
        if (with_edges) {
            search_tile(&state, tile, VXP_EDGE_PROBES, origin);
        }
    } while (vxp_region_step(tiles, &at));
    float gaps[4];
    vxp_wide_store(gaps, state.gaps);
    for (int lane = 0; lane < 4; lane++) {
        probing->collision->gap = VXP_MIN(probing->collision->gap, gaps[lane] * target_cell);
    }
}

/* The tiles of the target that the probes' terrain reaches. */
static vxp_region tiles_reached(const vxp_probing *probing) {
    const vxp_collision *collision = probing->collision;
    vxp_bounds box = collision->sides[probing->side]->desc.local_bounds;
    if (collision->sides[probing->side]->desc.is_prism && !collision->sides[!probing->side]->desc.is_prism) {
        box.min.z = -PRISM_REACH;
        box.max.z = PRISM_REACH;
    }
    return vxp_tiles_near(collision->sides[!probing->side],
                          vxp_bounds_grow(vxp_place_box(&probing->placement, box), SEARCH_MARGIN * collision->cell));
}

static float ball_gap(const vxp_collision *collision, const vxp_probing probings[2]) {
    const vxp_shape *first = collision->sides[0]->shape, *second = collision->sides[1]->shape;
    const float first_cell = probings[0].terrain->desc.cell_size, second_cell = probings[1].terrain->desc.cell_size;
    const vxp_vec3 offset = vxp_add_scaled(vxp_place_point(&collision->now, vxp_scale(first->center, first_cell)),
                                           second->center, -second_cell);
    return vxp_length(offset) - first->radius * first_cell - second->radius * second_cell -
           VXP_CONTACT_MARGIN * collision->cell;
}

vxp_result vxp_collide_terrains(vxp_collision *collision) {
    vxp_probing probings[2] = {vxp_probing_of(collision, 0), vxp_probing_of(collision, 1)};
    collision->gap = VXP_MIN(collision->gap, (SEARCH_MARGIN - VXP_CONTACT_MARGIN) * collision->cell);
    const vxp_region tiles[2] = {tiles_reached(&probings[1]), tiles_reached(&probings[0])};
    if (vxp_region_is_empty(tiles[0]) || vxp_region_is_empty(tiles[1])) {
        return VXP_OK;
    }
    VXP_TRY(vxp_shape_require(collision->builder, collision->sides[0], tiles[0]));
    VXP_TRY(vxp_shape_require(collision->builder, collision->sides[1], tiles[1]));
    const float apart = ball_gap(collision, probings);
    if (apart > 0.0f) {
        collision->gap = VXP_MIN(collision->gap, apart);
        return VXP_OK;
    }
    /* The finer terrain gives the edges, since its probes lie closer together. */
    const int finer = probings[1].terrain->desc.cell_size < probings[0].terrain->desc.cell_size;
    for (int side = 0; side < 2; side++) {
        vxp_probing *probing = &probings[side];
        probing->shape = collision->sides[side]->shape;
        probing->target = collision->sides[!side]->desc.object;
        probing->target_shape = collision->sides[!side]->shape;
        /* A prism has no corners in 3D, and its edges are found by those of the other. */
        const bool meets_prism = collision->sides[!side]->desc.is_prism;
        if (meets_prism || !probing->terrain->is_2d) {
            search_tiles(probing, tiles[side], side == finer || meets_prism);
        }
    }
    return VXP_OK;
}
