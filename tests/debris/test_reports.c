/* Events, requested particles and rubble. */
#include "support/debris.h"

#define DROPS 500

static vxp_terrain make_floor(vxp_world *world) {
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 16, 16}, 0.25f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {64, 4, 16}}, 7);
    return terrain;
}

static void an_event_tells_where_how_hard_and_when(void **state) {
    vxp_world *world = *state;
    make_floor(world);
    vxp_pool_desc desc = test_pool_desc(2);
    desc.event_capacity = 8;
    const vxp_pool pool = test_pool(world, &desc);
    /* The second falls too little to reach the event speed. */
    test_emit(world, pool, (vxp_vec3[]){{3.0f, 3.1f, 2.0f}, {5.0f, 1.2f, 2.0f}}, NULL, 2, 0.2f, 41);
    vxp_event events[8];
    size_t total = 0;
    for (int tick = 0; tick < 60; tick++) {
        size_t count;
        test_tick(world, 1);
        glFinish();
        assert_ok(world, vxp_pool_poll_events(world, pool, events + total, 8 - total, &count, NULL));
        total += count;
    }
    assert_int_equal(total, 1);
    assert_near(events[0].point.x, 3.0, 1.0e-4);
    assert_near(events[0].point.y, 1.0, 1.0e-3);
    assert_near(events[0].normal.y, 1.0, 1.0e-6);
    assert_near(events[0].speed, sqrt(2.0 * GRAVITY * 2.0), 0.01);
    assert_true(events[0].surface == VXP_SURFACE_FIELD && events[0].material == 7 && events[0].tag == 41);
    assert_int_equal(events[0].tick, (uint64_t)ceil(sqrt(4.0 / GRAVITY) / TICK));
}

/* Nothing bounces, so each particle makes exactly one impact. */
static void delivered_plus_dropped_is_what_happened(void **state) {
    vxp_world *world = *state;
    make_floor(world);
    for (uint32_t capacity = 10; capacity <= 1000; capacity *= 100) {
        vxp_pool_desc desc = test_pool_desc(DROPS);
        desc.event_capacity = capacity;
        const vxp_pool pool = test_pool(world, &desc);
        vxp_vec3 positions[DROPS];
        uint64_t seed = capacity;
        for (size_t i = 0; i < DROPS; i++) {
            positions[i] =
                (vxp_vec3){test_random_range(&seed, 1.0f, 15.0f), test_random_range(&seed, 2.0f, 6.0f), 2.0f};
        }
        test_emit(world, pool, positions, NULL, DROPS, 0.1f, 0);
        bool is_seen[DROPS] = {false};
        size_t delivered = 0;
        size_t dropped = 0;
        uint64_t last_tick = 0;
        for (int frame = 0; frame < 150; frame++) {
            vxp_event events[13];
            size_t count = 0;
            size_t lost = 0;
            assert_ok(world, vxp_world_step(world, (test_random(&seed) % 5) * TICK));
            glFinish();
            if (frame % 20 >= 8) {
                assert_ok(world, vxp_pool_poll_events(world, pool, events, COUNT_OF(events), &count, &lost));
            }
            for (size_t i = 0; i < count; i++) {
                assert_true(events[i].tag < DROPS && !is_seen[events[i].tag] && events[i].tick >= last_tick);
                is_seen[events[i].tag] = true;
                last_tick = events[i].tick;
            }
            delivered += count;
            dropped += lost;
        }
        assert_int_equal(delivered + dropped, DROPS);
        assert_int_equal(test_stats(world, pool).events, DROPS);
        assert_int_equal(dropped > 0, capacity == 10);
    }
}

static void tagged_particles_and_counts_arrive_by_polling(void **state) {
    vxp_world *world = *state;
    vxp_pool_desc desc = test_pool_desc(1000);
    desc.request_capacity = 300;
    const vxp_pool pool = test_pool(world, &desc);
    static const vxp_vec3 origins[1000];
    test_emit(world, pool, origins, NULL, 1000, 0.1f, 0);
    test_tick(world, 30);
    assert_ok(world, vxp_pool_request_particles(world, pool, 3, 7));
    assert_refused(world, vxp_pool_request_particles(world, pool, 0, 0), VXP_ERROR_BUSY, "poll it first");
    glFinish();
    vxp_pool_stats stats;
    assert_ok(world, vxp_pool_get_stats(world, pool, &stats));
    assert_true(stats.live == 1000 && stats.tick > 0);
    test_tick(world, 3);
    vxp_particle particles[125];
    size_t count;
    assert_refused(world, vxp_pool_poll_particles(world, pool, particles, 124, &count), VXP_ERROR_ARGUMENT, "125");
    assert_ok(world, vxp_pool_poll_particles(world, pool, particles, 125, &count));
    assert_int_equal(count, 125);
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(particles[i].tag, i * 8 + 3);
        assert_near(particles[i].position.y, -GRAVITY / 8.0, 1.0e-3);
    }
}

static void counts_are_fresh_while_asked_for_and_otherwise_a_little_late(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &desc);
    for (uint64_t tick = 1; tick <= 110; tick++) {
        vxp_pool_stats stats;
        test_tick(world, 1);
        glFinish();
        if (tick >= 100) {
            assert_ok(world, vxp_pool_get_stats(world, pool, &stats));
            assert_in_range(stats.tick, tick == 100 ? tick - 7 : tick, tick);
        }
    }
}

static void rubble_becomes_ground_and_frees_its_slots(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = make_floor(world);
    vxp_pool_desc desc = test_pool_desc(10);
    desc.request_capacity = 10;
    const vxp_pool pool = test_pool(world, &desc);
    /* Two in one cell, one in another, and one that misses the floor and is still falling. */
    test_emit(world, pool,
              (vxp_vec3[]){{2.1f, 1.5f, 2.1f}, {2.2f, 1.5f, 2.2f}, {6.1f, 1.5f, 2.1f}, {-3.0f, 9.0f, 2.0f}}, NULL, 4,
              0.25f, 0);
    test_tick(world, 60);
    assert_ok(world, vxp_pool_request_rubble(world, pool, terrain));
    glFinish();
    vxp_edit_desc stamp = vxp_edit_desc_default();
    vxp_edit_report report;
    stamp.operation = VXP_EDIT_STAMP;
    assert_ok(world, vxp_pool_poll_rubble(world, pool, &stamp.voxels));
    assert_ok(world, vxp_terrain_edit(world, terrain, &stamp, NULL, &report));
    assert_int_equal(report.added_cells, 2);
    assert_int_equal(test_stats(world, pool).collected, 3);
    assert_int_equal(test_only(world, pool).tag, 3);
    vxp_hit hit;
    assert_ok(world,
              vxp_terrain_cast_ray(world, terrain, (vxp_vec3){6.1f, 3.0f, 2.1f}, (vxp_vec3){0.0f, -3.0f, 0.0f}, &hit));
    assert_near(hit.point.y, 1.25, 1.0e-4);
    assert_int_equal(hit.cell.r, 255);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(an_event_tells_where_how_hard_and_when),
        tests_2d_and_3d(delivered_plus_dropped_is_what_happened),
        tests_2d_and_3d(tagged_particles_and_counts_arrive_by_polling),
        gpu_test(counts_are_fresh_while_asked_for_and_otherwise_a_little_late),
        tests_2d_and_3d(rubble_becomes_ground_and_frees_its_slots),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
