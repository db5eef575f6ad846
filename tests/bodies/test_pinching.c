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

/* The block falls less than 3 m, and what bounces off it gets at most twice its speed. In some piles a lever, or the
 * solver's error, passes on more than that. */
static void rubble_is_not_shot_out_from_under_a_heavy_block(void **state) {
    (void)state;
    const float block_speed = sqrtf(2.0f * GRAVITY * 3.0f);
    const int piles = test_is_full() ? 120 : 18;
    int fast_piles = 0;
    for (int i = 0; i < piles; i++) {
        const float fastest = crush(i % 2 == 0 ? HOST_RUBBLE_CHUNKS : HOST_RUBBLE_SLABS, 1 + (uint64_t)i / 2);
        assert_between(fastest, 1.0, 5.0f * block_speed);
        fast_piles += fastest > 2.0f * block_speed;
    }
    assert_between(fast_piles, 0, piles / 3.0);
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

/* A hard hit can leave a slab through the end of a beam, with the beam's corners on both sides of it. */
YARD_TEST(a_beam_that_a_slab_has_cut_into_comes_free) {
    for (int i = 0; i < 6; i++) {
        yard_reset(place, NULL);
        assert_ok(place->world, vxp_world_set_gravity(place->world, zero));
        const float tilt = (i % 2 == 0 ? 1.0f : -1.0f) * (0.22f + 0.04f * (float)i);
        const vxp_terrain beam = yard_crate(place, (vxp_ivec3){17, 3, 3}, (vxp_vec3){0.85f, 0, 0}, 1);
        const vxp_vec3 center = {0.4f * cosf(tilt), 0.4f * sinf(tilt), 0};
        const vxp_terrain_desc desc = yard_desc(place, (vxp_ivec3){14, 2, 8}, center, quat_about(z_axis, tilt), true);
        const vxp_terrain slab = grid_create_full(place->world, &desc, 1);
        assert_between(yard_overlap(place, beam, slab), 0.45, 2.0);
        yard_step(place, 60);
        assert_between(yard_overlap(place, beam, slab), 0.0, 0.25);
        assert_between(fmaxf(speed_of(place, beam), speed_of(place, slab)), 0.0, 2.0);
    }
}

/* The tip of the bat moves at 20 m/s, although its centre is still. */
YARD_TEST(a_spinning_bat_passes_on_twice_the_speed_of_its_tip) {
    vxp_world_desc desc = vxp_world_desc_default();
    desc.gravity = zero;
    desc.body_restitution = 1.0f;
    desc.body_friction = 0.0f;
    yard_reset(place, &desc);
    yard_set_material(place, 9, 1.0e5f, 1.0f, 1.0f);
    const vxp_terrain bat = yard_crate(place, (vxp_ivec3){84, 4, 4}, zero, 9);
    const vxp_terrain ball = yard_crate(place, (vxp_ivec3){2, 2, 2}, (vxp_vec3){4.0f, 0.31f, 0}, 1);
    assert_ok(place->world, vxp_body_set_velocity(place->world, bat, zero, (vxp_vec3){0, 0, 5.0f}));
    yard_step(place, 3);
    assert_near(speed_of(place, ball), 40.0, 3.0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_spinning_bat_passes_on_twice_the_speed_of_its_tip),
                                       cmocka_unit_test(a_beam_that_a_slab_has_cut_into_comes_free),
                                       cmocka_unit_test(rubble_is_not_shot_out_from_under_a_heavy_block),
                                       cmocka_unit_test(a_row_of_crates_takes_all_the_momentum_of_a_hit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
