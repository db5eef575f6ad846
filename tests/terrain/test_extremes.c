/* Legal input at the ends of its ranges, and exactly on the cells' edges: every call returns, with finite results. */
#include "terrain/model.h"

static float awkward(uint64_t *random) {
    static const float values[] = {0.0f, 0.0f, 1.0f, 8.0f, 0.5f, 16.0f, 20.0f, 3.3f, 1.0e-40f, 1.0e-9f, 1.0e4f, 1.0e9f};
    const uint32_t bits = test_random(random);
    return values[bits / 4 % COUNT_OF(values)] * (bits % 4 == 0 ? -1.0f : 1.0f);
}

static vxp_vec3 awkward_vector(uint64_t *random) {
    const float x = awkward(random), y = awkward(random);
    return (vxp_vec3){x, y, awkward(random)};
}

static void check_hit(const model *grid, vxp_result result, const vxp_hit *hit) {
    assert_ok(grid->world, result);
    assert_true(isfinite(hit->distance + hit->point.x + hit->point.y + hit->point.z));
    assert_near(dot_of(hit->normal, hit->normal), hit->found, 1.0e-4);
    assert_true(!hit->found || model_is_solid(grid, hit->place));
}

static void try_everything(const model *grid, vxp_terrain scratch, uint64_t *random) {
    vxp_world *world = grid->world;
    const vxp_vec3 a = awkward_vector(random), b = awkward_vector(random), way = awkward_vector(random);
    const float radius = fmaxf(fabsf(awkward(random)), 1.0e-9f);
    vxp_hit hit;
    check_hit(grid, vxp_terrain_cast_ray(world, grid->terrain, a, way, &hit), &hit);
    check_hit(grid, vxp_terrain_find_nearest(world, grid->terrain, a, radius, &hit), &hit);
    check_hit(grid, vxp_terrain_cast_sphere(world, grid->terrain, a, radius, way, &hit), &hit);
    check_hit(grid, vxp_terrain_cast_capsule(world, grid->terrain, (vxp_capsule){a, b, radius}, way, &hit), &hit);

    vxp_mover_desc body = vxp_mover_desc_default();
    body.radius = grid->desc.cell_size * test_random_range(random, 0.06f, 4.0f);
    body.height = 2.0f * body.radius;
    body.step_height = body.snap_distance = grid->desc.cell_size * (float)(test_random(random) % 3);
    body.max_slope = (float)(test_random(random) % 3) * 0.75f;
    vxp_mover mover = {.position = a, .velocity = way, .is_grounded = true};
    vxp_result result = vxp_mover_step(world, grid->terrain, &body, 0.1f, &mover);
    assert_true(result == VXP_OK || result == VXP_ERROR_LIMIT);
    assert_true(isfinite(dot_of(mover.position, mover.velocity) + mover.ground_normal.y));

    vxp_edit_desc edit = model_random_edit(grid, random);
    edit.position = a;
    edit.end = b;
    edit.radius = edit.half_extents.x = radius;
    result = vxp_terrain_edit(world, scratch, &edit, NULL, NULL);
    assert_true(result == VXP_OK || result == VXP_ERROR_LIMIT);
}

static void awkward_numbers_give_finite_answers(void **state) {
    const float cell_sizes[] = {1.0f, 1.0e-4f, 1.0e4f};
    for (uint64_t seed = 0; seed < 4 * COUNT_OF(cell_sizes); seed++) {
        uint64_t random = seed;
        vxp_terrain_desc desc = sized_desc(20, 16, seed & 1 ? 16 : 1);
        desc.border = seed & 2 ? VXP_BORDER_SOLID : VXP_BORDER_OPEN;
        desc.cell_size = cell_sizes[seed / 4];
        model grid = model_create(*state, desc), scratch = model_create(*state, desc);
        model_add_blobs(&grid, &random, 5);
        for (int i = 0; i < (test_is_full() ? 30000 : 1500); i++) {
            try_everything(&grid, scratch.terrain, &random);
        }
        model_destroy(&grid);
        model_destroy(&scratch);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cpu_test(awkward_numbers_give_finite_answers)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
