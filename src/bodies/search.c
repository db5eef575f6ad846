/* Finds which elements of one terrain are near the other's cells. The spheres around batches are tested against the
 * parting plane and then against the sites' distances, and the elements of the remaining batches against the sites.
 *
 * Each stage runs over many batches and leaves a bit for each, since a branch on every result would mostly be
 * mispredicted. */
#include "bodies/collision.h"
#include "bodies/wide.h"

/* Of a cell. */
#define HALF_DIAGONAL 0.87f

/* A run of batches has a bit each in a word. */
enum { RUN_BATCHES = 64 };

typedef struct search {
    const vxp_element_pass *pass;
    /* From tenths of the elements' cells in the present tile to the target's cells. */
    vxp_wide axes[3][3]; /* By the target's axis, and then by the elements'. */
    vxp_wide origin[3], low[3], high[3];
    vxp_wide plane[4]; /* The same to the height over the parting plane: three factors and a constant. */
    vxp_wide row_sites, layer_sites;
    vxp_wide gaps; /* In the target's cells. The least of the lanes counts. */
    vxp_vec3 tile_origin;
    float ratio;    /* Of the elements' cell size to the target's. */
    float rounding; /* In the elements' cells. */
    float shift;    /* In the target's cells: how far a smaller rounding moves an element from where its tile has it. */
    float range;    /* In the target's cells: an element's centre is this near when it has a contact. */
} search;

/* Of four points, in the target's cells. */
typedef struct lookup {
    vxp_wide outside;  /* The squared distance from its box. */
    vxp_wide off_site; /* The squared distance of the nearest point of its box from that point's site. */
    vxp_wide sites;
} lookup;

static inline vxp_wide combine(vxp_wide constant, const vxp_wide rows[4], const vxp_wide factors[3]) {
    return vxp_wide_add(vxp_wide_add_product(constant, rows[0], factors[0]),
                        vxp_wide_add_product(vxp_wide_mul(rows[1], factors[1]), rows[2], factors[2]));
}

/* Returns the nearest lattice points along one axis. */
static inline vxp_wide locate(const search *state, const vxp_wide rows[4], int axis, lookup *found) {
    const vxp_wide place = combine(state->origin[axis], rows, state->axes[axis]);
    const vxp_wide clamped = vxp_wide_min(vxp_wide_max(place, state->low[axis]), state->high[axis]);
    const vxp_wide lattice = vxp_wide_truncate(vxp_wide_add(clamped, vxp_wide_splat(0.5f)));
    const vxp_wide beyond = vxp_wide_sub(place, clamped), offset = vxp_wide_sub(clamped, lattice);
    found->outside = vxp_wide_add_product(found->outside, beyond, beyond);
    found->off_site = vxp_wide_add_product(found->off_site, offset, offset);
    return lattice;
}

static vxp_wide read_tiled_sites(const vxp_shape *shape, vxp_wide x, vxp_wide y, vxp_wide z) {
    int32_t at[3][4], sites[4];
    vxp_wide_store_integers(at[0], x);
    vxp_wide_store_integers(at[1], y);
    vxp_wide_store_integers(at[2], z);
    for (int lane = 0; lane < 4; lane++) {
        sites[lane] = (int32_t)vxp_shape_site(shape, at[0][lane], at[1][lane], at[2][lane]);
    }
    return vxp_wide_of_integers(sites[0], sites[1], sites[2], sites[3]);
}

static VXP_WIDE_INLINE lookup look_up(const search *state, const vxp_wide rows[4]) {
    lookup found = {.outside = vxp_wide_splat(0.0f), .off_site = vxp_wide_splat(0.0f)};
    const vxp_wide x = locate(state, rows, 0, &found), y = locate(state, rows, 1, &found),
                   z = locate(state, rows, 2, &found);
    const vxp_shape *shape = state->pass->target_shape;
    if (shape->whole == NULL) {
        found.sites = read_tiled_sites(shape, x, y, z);
        return found;
    }
    int32_t at[4];
    vxp_wide_store_integers(at,
                            vxp_wide_add_product(vxp_wide_add_product(x, y, state->row_sites), z, state->layer_sites));
    const uint16_t *sites = shape->whole->sites;
    found.sites = vxp_wide_of_integers(sites[at[0]], sites[at[1]], sites[at[2]], sites[at[3]]);
    return found;
}

/* The radii of four spheres in the target's cells, plus `reach`. */
static inline vxp_wide radii_of(const search *state, const vxp_wide rows[4], float reach) {
    return vxp_wide_add_product(vxp_wide_splat(reach), rows[3], vxp_wide_splat(state->ratio / VXP_TENTHS));
}

/* Returns a bit for each batch that comes within `reach` of the target's side of the plane. */
static uint64_t cull_by_plane(search *state, const vxp_quad *spheres, uint32_t batches, float reach) {
    uint64_t near = 0;
    vxp_wide least = state->gaps;
    for (uint32_t first = 0; first < batches; first += 4) {
        vxp_wide rows[4];
        vxp_wide_of_bytes(spheres[first / 4].rows, rows);
        const vxp_wide gaps = vxp_wide_sub(combine(state->plane[3], rows, state->plane), radii_of(state, rows, reach));
        near |= (uint64_t)vxp_wide_at_most(gaps, vxp_wide_splat(0.0f)) << first;
        least = vxp_wide_min(least, vxp_wide_if_positive(gaps, least));
    }
    state->gaps = least;
    return near & vxp_word_run(0, batches);
}

/* Returns those of the batches in `near` that may come within `reach` of the target's cells. */
static uint64_t cull_by_sites(search *state, const vxp_quad *spheres, uint64_t near, float reach) {
    const vxp_wide zero = vxp_wide_splat(0.0f);
    uint64_t kept = 0;
    vxp_wide least = state->gaps;
    for (uint64_t left = near; left != 0;) {
        const uint32_t first = vxp_word_lowest(left) & ~3u;
        left &= ~((uint64_t)15 << first);
        vxp_wide rows[4];
        vxp_wide_of_bytes(spheres[first / 4].rows, rows);
        const lookup found = look_up(state, rows);
        /* A site with cells in its low byte has no distance, and they add less than one step. */
        const vxp_wide distances = vxp_wide_mul(found.sites, vxp_wide_splat(1.0f / (256 * VXP_SITE_STEPS)));
        const vxp_wide steps = vxp_wide_sub(distances, vxp_wide_splat(1.0f / VXP_SITE_STEPS));
        const vxp_wide within = vxp_wide_max(vxp_wide_sub(steps, vxp_wide_sqrt(found.off_site)), zero);
        const vxp_wide gaps = vxp_wide_sub(vxp_wide_sqrt(vxp_wide_add_product(found.outside, within, within)),
                                           radii_of(state, rows, reach));
        kept |= (uint64_t)vxp_wide_at_most(gaps, zero) << first;
        least = vxp_wide_min(least, gaps);
    }
    state->gaps = least;
    return kept & near;
}

/* For each set of lanes: their numbers, and last their count. */
static const uint16_t set_lanes[16][5] = {{0, 0, 0, 0, 0}, {0, 0, 0, 0, 1}, {1, 0, 0, 0, 1}, {0, 1, 0, 0, 2},
                                          {2, 0, 0, 0, 1}, {0, 2, 0, 0, 2}, {1, 2, 0, 0, 2}, {0, 1, 2, 0, 3},
                                          {3, 0, 0, 0, 1}, {0, 3, 0, 0, 2}, {1, 3, 0, 0, 2}, {0, 1, 3, 0, 3},
                                          {2, 3, 0, 0, 2}, {0, 2, 3, 0, 3}, {1, 2, 3, 0, 3}, {0, 1, 2, 3, 4}};

/* An element can have a contact only if there are cells around its site. */
static void test_elements(const search *state, const vxp_quad *quads, uint64_t batches, vxp_element_kind kind) {
    const float reach = state->shift + (kind == VXP_EDGE_ELEMENTS ? HALF_DIAGONAL : state->range);
    const vxp_wide max_outside = vxp_wide_splat(reach * reach);
    const vxp_wide max_site = vxp_wide_splat((state->shift + HALF_DIAGONAL) * (256 * VXP_SITE_STEPS));
    uint8_t quad_numbers[2 * RUN_BATCHES];
    uint32_t quad_count = 0;
    for (; batches != 0; batches &= batches - 1) {
        const uint32_t first = 2 * vxp_word_lowest(batches);
        quad_numbers[quad_count] = (uint8_t)first;
        quad_numbers[quad_count + 1] = (uint8_t)(first + 1);
        quad_count += 1u + (quads[first + 1].rows[3][0] & VXP_ELEMENT_IS_USED);
    }
    uint16_t near[VXP_BATCH_ELEMENTS * RUN_BATCHES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < quad_count; i++) {
        vxp_wide rows[4];
        vxp_wide_of_bytes(quads[quad_numbers[i]].rows, rows);
        const lookup found = look_up(state, rows);
        const uint32_t lanes = vxp_wide_at_most(found.sites, max_site) & vxp_wide_at_most(found.outside, max_outside) &
                               vxp_wide_at_most(vxp_wide_splat(VXP_ELEMENT_IS_USED), rows[3]);
        for (int k = 0; k < 4; k++) {
            near[count + (size_t)k] = (uint16_t)(4 * quad_numbers[i] + set_lanes[lanes][k]);
        }
        count += set_lanes[lanes][4];
    }
    for (uint32_t i = 0; i < count; i++) {
        const vxp_feature feature =
            vxp_feature_of(&quads[near[i] / 4], near[i] % 4, kind, state->tile_origin, state->rounding);
        vxp_collide_element(state->pass, &feature);
    }
}

static void search_tile(search *state, const vxp_tile *tile, vxp_element_kind kind) {
    const float reach = state->range + state->shift + (kind == VXP_EDGE_ELEMENTS ? 0.5f * state->ratio : 0.0f);
    for (size_t first = 0; first < tile->batch_counts[kind]; first += RUN_BATCHES) {
        const vxp_quad *spheres = &tile->spheres[kind][first / 4];
        const uint32_t count = (uint32_t)VXP_MIN(tile->batch_counts[kind] - first, RUN_BATCHES);
        const uint64_t near = cull_by_sites(state, spheres, cull_by_plane(state, spheres, count, reach), reach);
        if (near != 0) {
            test_elements(state, &tile->elements[kind][2 * first], near, kind);
        }
    }
}

static void start_axis(search *state, int axis, vxp_vec3 factors, float low, float high) {
    state->axes[axis][0] = vxp_wide_splat(factors.x);
    state->axes[axis][1] = vxp_wide_splat(factors.y);
    state->axes[axis][2] = vxp_wide_splat(factors.z);
    state->low[axis] = vxp_wide_splat(low);
    state->high[axis] = vxp_wide_splat(high);
}

static void start_search(search *state, const vxp_element_pass *pass) {
    const float cell = pass->terrain->desc.cell_size, target_cell = pass->target->desc.cell_size;
    const float pair_cell = pass->collision->cell;
    state->pass = pass;
    state->ratio = cell / target_cell;
    state->rounding = VXP_ROUNDING * pair_cell / cell;
    state->shift = 2.0f * HALF_DIAGONAL * VXP_ROUNDING * (cell - pair_cell) / target_cell;
    state->range = (VXP_ROUNDING + VXP_CONTACT_MARGIN) * pair_cell / target_cell;
    state->gaps = vxp_wide_splat(INFINITY);
    state->row_sites = vxp_wide_splat((float)pass->target_shape->row_sites);
    state->layer_sites = vxp_wide_splat((float)pass->target_shape->layer_sites);
    const float scale = state->ratio / VXP_TENTHS;
    const vxp_mat3 *m = &pass->placement.axes;
    const vxp_bounds *box = &pass->target_cells;
    start_axis(state, 0, vxp_scale((vxp_vec3){m->x.x, m->y.x, m->z.x}, scale), box->min.x, box->max.x);
    start_axis(state, 1, vxp_scale((vxp_vec3){m->x.y, m->y.y, m->z.y}, scale), box->min.y, box->max.y);
    start_axis(state, 2, vxp_scale((vxp_vec3){m->x.z, m->y.z, m->z.z}, pass->target->is_2d ? 0.0f : scale), box->min.z,
               box->max.z);
    const vxp_vec3 slope = vxp_scale(vxp_mat3_unapply(m, pass->plane_normal), scale);
    state->plane[0] = vxp_wide_splat(slope.x);
    state->plane[1] = vxp_wide_splat(slope.y);
    state->plane[2] = vxp_wide_splat(slope.z);
}

static void start_tile(search *state, vxp_ivec3 at) {
    const vxp_element_pass *pass = state->pass;
    const float scale = 1.0f / pass->target->desc.cell_size;
    state->tile_origin = vxp_tile_origin(at);
    const vxp_vec3 placed =
        vxp_place_point(&pass->placement, vxp_scale(state->tile_origin, pass->terrain->desc.cell_size));
    state->origin[0] = vxp_wide_splat(placed.x * scale);
    state->origin[1] = vxp_wide_splat(placed.y * scale);
    state->origin[2] = vxp_wide_splat(pass->target->is_2d ? 0.0f : placed.z * scale);
    state->plane[3] = vxp_wide_splat((vxp_dot(placed, pass->plane_normal) - pass->plane_offset) * scale);
}

void vxp_search_tiles(const vxp_element_pass *pass, vxp_region tiles, bool with_edges) {
    search state;
    start_search(&state, pass);
    vxp_ivec3 at = tiles.min;
    do {
        const vxp_tile *tile = vxp_shape_tile(pass->shape, at);
        if (tile->batch_counts[VXP_CORNER_ELEMENTS] == 0 &&
            (!with_edges || tile->batch_counts[VXP_EDGE_ELEMENTS] == 0)) {
            continue;
        }
        start_tile(&state, at);
        search_tile(&state, tile, VXP_CORNER_ELEMENTS);
        if (with_edges) {
            search_tile(&state, tile, VXP_EDGE_ELEMENTS);
        }
    } while (vxp_region_step(tiles, &at));
    float gaps[4];
    vxp_wide_store(gaps, state.gaps);
    for (int lane = 0; lane < 4; lane++) {
        pass->collision->gap = VXP_MIN(pass->collision->gap, gaps[lane] * pass->target->desc.cell_size);
    }
}
