/* Bodies that are pressed from two sides. */
#include "bodies/pile.h"

static float speed_of(const yard *place, vxp_terrain body) {
    return vec_distance(yard_body(place, body).linear_velocity, zero);
}

/* Returns the greatest speed of any rubble while a block of 2,000 tonnes lands on it off its middle. */
static float crush(host_rubble_kind kind, uint64_t seed) {
    static pile heap;
    pour(&heap, vxp_world_desc_default(), (host_rubble_desc){kind, 27, 3, seed});
    yard_step(&heap.place, 150);
    float top = 0.0f, fastest = 0.0f;
    vxp_vec3 middle = zero;
    for (uint32_t i = 0; i < heap.count; i++) {
        const vxp_vec3 center = yard_body(&heap.place, heap.bodies[i]).center;
        top = fmaxf(top, center.y);
        middle.x += center.x / (float)heap.count;
        middle.z += center.z / (float)heap.count;
    }
    yard_set_material(&heap.place, 9, 1.0e5f, 0.6f, 0.0f);
    yard_crate(&heap.place, (vxp_ivec3){50, 8, 50}, (vxp_vec3){middle.x + 1.0f, top + 2.0f, middle.z}, 9);
    for (int tick = 0; tick < 120; tick++) {
        yard_step(&heap.place, 1);
        for (uint32_t i = 0; i < heap.count; i++) {
            fastest = fmaxf(fastest, speed_of(&heap.place, heap.bodies[i]));
        }
    }
    vxp_world_destroy(heap.place.world);
    return fastest;
}

/* The block falls less than 3 m, and what bounces off it gets at most twice its speed. */
static void rubble_is_not_shot_out_from_under_a_heavy_block(void **state) {
    (void)state;
    for (uint64_t seed = 1; seed <= 6; seed++) {
        assert_between(crush(HOST_RUBBLE_CHUNKS, seed), 1.0, 2.0f * sqrtf(2.0f * GRAVITY * 3.0f));
        assert_between(crush(HOST_RUBBLE_SLABS, seed), 1.0, 2.0f * sqrtf(2.0f * GRAVITY * 3.0f));
    }
}

/* The crates in the middle are pressed from both sides too. */
YARD_TEST(a_row_of_crates_takes_all_the_momentum_of_a_hit) {
    assert_ok(place->world, vxp_world_set_gravity(place->world, zero));
    vxp_terrain crates[8];
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        crates[i] = yard_crate(place, (vxp_ivec3){6, 6, 6}, (vxp_vec3){i == 0 ? -1.0f : 0.6f * (float)i, 0, 0}, 1);
    }
    assert_ok(place->world, vxp_body_set_velocity(place->world, crates[0], (vxp_vec3){40.0f, 0, 0}, zero));
    yard_step(place, 20);
    float sum = 0.0f;
    for (size_t i = 0; i < COUNT_OF(crates); i++) {
        sum += yard_body(place, crates[i]).linear_velocity.x;
    }
    assert_near(sum, 40.0, 0.4);
    assert_between(yard_body(place, crates[7]).linear_velocity.x, 4.9, 40.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rubble_is_not_shot_out_from_under_a_heavy_block),
                                       cmocka_unit_test(a_row_of_crates_takes_all_the_momentum_of_a_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
