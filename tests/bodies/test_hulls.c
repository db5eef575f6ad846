/* Small terrains are searched through their hulls, and large ones are not. Both must give the same contacts. */
#include "bodies/yard.h"

typedef struct lump {
    float size, phase;
} lump;

/* A ball with dents and horns. */
static uint8_t lump_rule(vxp_vec3 point, const void *user) {
    const lump *shape = user;
    const float half = 0.5f * shape->size;
    const float bumps =
        sinf(9.0f * point.x + shape->phase) * sinf(7.0f * point.y) * cosf(8.0f * point.z - shape->phase);
    return fmaxf(point.x, fmaxf(point.y, point.z)) < shape->size &&
           vec_distance(point, (vxp_vec3){half, half, half}) < half * (0.8f + 0.4f * bumps);
}

static vxp_terrain make_lump(vxp_world *world, int32_t side, float cell, lump shape) {
    const vxp_terrain_desc desc = grid_desc((vxp_ivec3){side, side, side}, cell, zero);
    return grid_create(world, &desc, lump_rule, &shape);
}

/* In cells; 1 if there is no contact. */
static float least_separation(vxp_world *world, const vxp_terrain pair[2], const vxp_pose poses[2]) {
    assert_ok(world, vxp_terrain_teleport(world, pair[0], poses[0]));
    assert_ok(world, vxp_terrain_teleport(world, pair[1], poses[1]));
    vxp_contact contacts[VXP_MAX_CONTACTS];
    size_t count;
    assert_ok(world, vxp_terrain_get_contacts(world, pair[0], pair[1], zero, contacts, &count));
    float least = 1.0f;
    for (size_t i = 0; i < count; i++) {
        least = fminf(least, contacts[i].separation / CELL);
    }
    return least;
}

static void the_same_cells_in_a_larger_grid_have_the_same_contacts(void **state) {
    (void)state;
    yard place = {0};
    uint64_t seed = 3;
    int touching = 0;
    for (int round = 0; round < 8; round++) {
        yard_reset(&place, NULL);
        const float cell = round % 2 == 0 ? CELL : 2.0f * CELL;
        const lump shapes[2] = {{1.0f, (float)round}, {2.4f, 0.7f * (float)round}};
        const vxp_terrain small[2] = {make_lump(place.world, 10, CELL, shapes[0]),
                                      make_lump(place.world, round % 2 == 0 ? 25 : 12, cell, shapes[1])};
        const vxp_terrain large[2] = {make_lump(place.world, 26, CELL, shapes[0]),
                                      make_lump(place.world, 32, cell, shapes[1])};
        for (int trial = 0; trial < 500; trial++) {
            const vxp_vec3 way = vec_turn(quat_random(&seed), y_axis);
            const vxp_pose poses[2] = {pose_through(vec_times(way, test_random_range(&seed, 1.3f, 1.9f)),
                                                    quat_random(&seed), (vxp_vec3){0.5f, 0.5f, 0.5f}),
                                       pose_through(zero, quat_random(&seed), (vxp_vec3){1.2f, 1.2f, 1.2f})};
            const float expected = least_separation(place.world, large, poses);
            const float found = least_separation(place.world, small, poses);
            /* The choice of points may pass over one that is deeper by very little. */
            assert_near(fminf(found, 0.28f), fminf(expected, 0.28f), 0.02);
            touching += expected < 0.28f;
        }
    }
    assert_between(touching, 800, 3200);
    vxp_world_destroy(place.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_same_cells_in_a_larger_grid_have_the_same_contacts)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
