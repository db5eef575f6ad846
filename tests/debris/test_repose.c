/* Heaps stand as steep as their friction allows, and no steeper. */
#include "debris/pouring.h"

#define SIZE 0.1f
#define DEGREES (180.0 / 3.14159265358979323846)
#define BANDS 6

static vxp_pool pool_with_friction(vxp_world *world, int capacity, float friction) {
    vxp_pool_desc desc = default_pool_desc((uint32_t)capacity, true, SIZE);
    desc.friction = friction;
    return test_pool(world, &desc);
}

/* Heaps in 3D need thousands of particles, which are slow on a software renderer. */
static void skip_3d_unless_full(void) {
    if (!test_is_flat() && !test_is_full()) {
        skip();
    }
}

static double highest(const test_particles *all, float from_x, float to_x) {
    double top = 0.0;
    for (const vxp_particle *cube = all->items; cube < all->items + all->count; cube++) {
        top = cube->position.x >= from_x && cube->position.x < to_x ? fmax(top, cube->position.y) : top;
    }
    return top;
}

typedef struct slopes {
    double flank, tip; /* Degrees. */
} slopes;

/* Cuts a heap about the y axis into level bands. The edge of a band is 2 times as far out as its average particle in
 * 2D, and 1.5 times in 3D. The lowest band is left out, since it has the strays that have rolled away. */
static slopes measure_slopes(vxp_world *world, vxp_pool pool) {
    const test_particles all = test_read(world, pool);
    const double top = highest(&all, -INFINITY, INFINITY);
    double radii[BANDS] = {0}, heights[BANDS] = {0}, counts[BANDS] = {0};
    for (const vxp_particle *cube = all.items; cube < all.items + all.count; cube++) {
        const int band = (int)fmin(cube->position.y / top * BANDS, BANDS - 1);
        radii[band] +=
            test_is_flat() ? 2.0f * fabsf(cube->position.x) : 1.5f * hypotf(cube->position.x, cube->position.z);
        heights[band] += cube->position.y;
        counts[band]++;
    }
    free(all.items);
    const double low_radius = radii[1] / counts[1], low = heights[1] / counts[1];
    const double high_radius = radii[4] / counts[4], high = heights[4] / counts[4];
    return (slopes){atan2(high - low, low_radius - high_radius) * DEGREES, atan2(top - high, high_radius) * DEGREES};
}

static slopes poured_slopes(vxp_world *world, float friction, int count) {
    const vxp_pool pool = pool_with_friction(world, count, friction);
    const float height = test_is_flat() ? sqrtf(0.008f * (float)count) : cbrtf(0.0006f * (float)count);
    pour(world, pool, (vxp_vec3){0.0f, height + 0.5f, 0.0f}, 0.35f, count, test_is_flat() ? count / 2 : count / 10);
    ticks_until_asleep(world, pool, 900);
    const slopes found = measure_slopes(world, pool);
    print_message("%d at friction %.2f: flank %.1f, tip %.1f\n", count, friction, found.flank, found.tip);
    assert_ok(world, vxp_pool_destroy(world, pool));
    return found;
}

/* One small heap is a few degrees steeper or flatter, depending on when its last avalanche was. */
static slopes mean_poured_slopes(vxp_world *world, float friction, int count) {
    enum { HEAPS = 3 };
    slopes mean = {0};
    for (int i = 0; i < HEAPS; i++) {
        const slopes one = poured_slopes(world, friction, count + 20 * i);
        mean.flank += one.flank / HEAPS;
        mean.tip += one.tip / HEAPS;
    }
    return mean;
}

static void the_angle_of_repose_is_that_of_gravel_and_rises_with_friction(void **state) {
    skip_3d_unless_full();
    level_floor(*state);
    const int count = test_is_flat() ? 500 : 2000;
    const slopes usual = mean_poured_slopes(*state, vxp_pool_desc_default().friction, count);
    assert_between(usual.flank, 28.0, 40.0);
    /* The tip is a few particles high, so its measure is coarse. */
    assert_between(usual.tip, 15.0, 45.0);
    if (test_is_full()) {
        assert_between(poured_slopes(*state, 0.2f, count).flank, 3.0, usual.flank - 3.0);
        assert_between(poured_slopes(*state, 2.0f, count).flank, usual.flank + 1.0, 60.0);
    }
}

static void a_frictionless_heap_becomes_level(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc tank = vxp_terrain_desc_default();
    tank.size = test_is_flat() ? (vxp_ivec3){40, 40, 1} : (vxp_ivec3){20, 40, 4};
    tank.cell_size = SIZE;
    tank.border = VXP_BORDER_SOLID;
    assert_ok(world, vxp_terrain_create(world, &tank, &(vxp_terrain){0}));
    const int count = test_is_flat() ? 200 : 400;
    const vxp_pool pool = pool_with_friction(world, count, 0.0f);
    pour(world, pool, (vxp_vec3){0.3f, 2.0f, 0.2f}, 0.3f, count, 100);
    test_tick(world, 200);
    const test_particles all = test_read(world, pool);
    const float width = (float)tank.size.x * SIZE;
    assert_near(highest(&all, 0.0f, 0.25f * width), highest(&all, 0.75f * width, width), 2.0 * SIZE);
    /* That many fill the tank to a depth of 0.45 when they are closely packed. */
    assert_between(highest(&all, 0.0f, width), 0.35, 0.75);
    free(all.items);
}

static void a_perfect_lattice_falls_down(void **state) {
    enum { SIDE = 6, LAYERS = 40 };
    vxp_world *world = *state;
    skip_3d_unless_full();
    level_floor(world);
    static vxp_vec3 positions[SIDE * SIDE * LAYERS];
    const int layer = test_is_flat() ? SIDE : SIDE * SIDE;
    for (int i = 0; i < layer * LAYERS; i++) {
        const vxp_ivec3 at = {i % SIDE, i / layer, i % layer / SIDE};
        positions[i] = (vxp_vec3){(float)at.x * SIZE, ((float)at.y + 0.5f) * SIZE, (float)at.z * SIZE};
    }
    const vxp_pool pool = pool_with_friction(world, layer * LAYERS, vxp_pool_desc_default().friction);
    test_emit(world, pool, positions, NULL, (size_t)layer * LAYERS, SIZE, 0);
    test_tick(world, 180);
    const test_particles all = test_read(world, pool);
    assert_between(highest(&all, -INFINITY, INFINITY), 0.2, 0.45 * LAYERS * SIZE);
    free(all.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(the_angle_of_repose_is_that_of_gravel_and_rises_with_friction),
        tests_2d_and_3d(a_frictionless_heap_becomes_level),
        tests_2d_and_3d(a_perfect_lattice_falls_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
