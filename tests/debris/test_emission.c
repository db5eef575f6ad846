/* Slots, overflow, emitters and shattering. */
#include "support/debris.h"

static void emit_tagged(vxp_world *world, vxp_pool pool, size_t count, uint32_t first_tag) {
    vxp_vec3 *positions = test_allocate(count, sizeof *positions);
    test_emit(world, pool, positions, NULL, count, 0.1f, first_tag);
    free(positions);
}

/* The pool holds exactly the tags from `first` on. */
static void assert_tags(vxp_world *world, vxp_pool pool, uint32_t first, uint32_t count) {
    const test_particles all = test_read(world, pool);
    bool *is_seen = test_allocate(count, sizeof *is_seen);
    assert_int_equal(all.count, count);
    for (size_t i = 0; i < all.count; i++) {
        assert_that(all.items[i].tag - first < count && !is_seen[all.items[i].tag - first], "unexpected tag %u",
                    all.items[i].tag);
        is_seen[all.items[i].tag - first] = true;
    }
    free(is_seen);
    free(all.items);
}

static void a_full_pool_drops_the_new_or_recycles_the_oldest(void **state) {
    vxp_world *world = *state;
    const uint32_t capacities[] = {1, 63, 64, 65, 700};
    for (size_t i = 0; i < COUNT_OF(capacities) * 2; i++) {
        vxp_pool_desc desc = test_pool_desc(capacities[i / 2]);
        desc.overflow = i % 2 == 0 ? VXP_OVERFLOW_DROP : VXP_OVERFLOW_RECYCLE;
        const vxp_pool pool = test_pool(world, &desc);
        const uint32_t batch = desc.capacity > 100 ? 100 : 1;
        const uint32_t total = desc.capacity + 9 * batch;
        for (uint32_t first = 0; first < total; first += batch) {
            emit_tagged(world, pool, batch, first);
            /* Ages past 255 ticks need all of the selection's digits. */
            test_tick(world, desc.capacity > 100 ? 40 : 1);
        }
        const vxp_pool_stats stats = test_stats(world, pool);
        assert_int_equal(i % 2 == 0 ? stats.dropped : stats.recycled, 9 * batch);
        assert_int_equal(i % 2 == 0 ? stats.recycled : stats.dropped, 0);
        assert_tags(world, pool, i % 2 == 0 ? 0 : 9 * batch, desc.capacity);
        assert_ok(world, vxp_pool_destroy(world, pool));
    }
}

static void a_burst_larger_than_the_pool_is_counted(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(100);
    const vxp_pool pool = test_pool(world, &desc);
    const vxp_emit_desc emit = vxp_emit_desc_default();
    const vxp_launch_desc launch = test_launch(pool);
    emit_tagged(world, pool, 30, 1);
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 250));
    const vxp_pool_stats stats = test_stats(world, pool);
    assert_true(stats.live == 100 && stats.recycled == 30 && stats.dropped == 150);
}

static void life_ends_on_its_tick_and_the_slots_are_reused(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(100000);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    const vxp_emit_desc emit = vxp_emit_desc_default();
    launch.life.min = 0.5f;
    assert_refused(world, vxp_debris_emit(world, &emit, &launch, 1), VXP_ERROR_ARGUMENT, "set both ends");
    launch.life.max = 0.5f;
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 5000));
    test_tick(world, 29);
    assert_int_equal(test_stats(world, launch.pool).live, 5000);
    test_tick(world, 1);
    assert_int_equal(test_stats(world, launch.pool).expired, 5000);
    test_tick(world, 5);
    emit_tagged(world, launch.pool, 1, 0);
    assert_int_equal(test_only(world, launch.pool).slot, 0);

    /* What kernels and draws cover follows the live particles, not the capacity. */
    vxp_pool_streams streams;
    GLuint arguments[4];
    assert_ok(world, vxp_pool_get_streams(world, launch.pool, &streams));
    glBindBuffer(GL_COPY_READ_BUFFER, streams.gl_indirect_buffer);
    glGetBufferSubData(GL_COPY_READ_BUFFER, (GLintptr)streams.indirect_offset, sizeof arguments, arguments);
    assert_between(arguments[1], 1, 256);
}

static void a_burst_keeps_to_its_shape_and_ranges(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(4000);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    launch.speed = (vxp_range){2.0f, 5.0f};
    launch.scatter = 0.0f;
    launch.tag = 77;
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){10.0f, 0.0f, 0.0f};
    emit.half_extents = (vxp_vec3){2.0f, 2.0f, 2.0f};
    emit.size = (vxp_range){0.25f, 0.5f};
    emit.cells[0] = (vxp_cell){0, 100, 0, 9};
    emit.cells[1] = (vxp_cell){200, 100, 0, 1};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, 4000));
    const test_particles all = test_read(world, launch.pool);
    double inner = 0.0;
    double speed_sum = 0.0;
    for (size_t i = 0; i < all.count; i++) {
        const vxp_particle *p = &all.items[i];
        const vxp_vec3 away = {p->position.x - 10.0f, p->position.y, p->position.z};
        const float speed = test_length(p->velocity);
        assert_between(test_length(away), 0.0, 2.001);
        assert_between(speed, 1.999, 5.001);
        assert_near(p->velocity.y / speed, away.y / test_length(away), 0.01);
        assert_between(p->size, 0.25, 0.5);
        assert_true(p->cell.r <= 200 && p->cell.g == 100 && p->cell.material == 9 && p->tag == 77);
        inner += test_length(away) < 1.0f;
        speed_sum += speed;
    }
    assert_near(inner / 4000.0, test_is_flat() ? 0.25 : 0.125, 0.025);
    assert_near(speed_sum / 4000.0, 3.5, 0.06);
    free(all.items);
}

/* Independent points give a chi-squared that is near the number of bins. Stratified ones give much less, and a bias
 * gives more. */
static void a_large_burst_is_random_and_keeps_neighbours_in_nearby_slots(void **state) {
    enum { COUNT = 50000, BINS = 1000 };
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(COUNT);
    for (int is_box = 0; is_box < 2; is_box++) {
        const vxp_launch_desc launch = test_launch(test_pool(world, &desc));
        vxp_emit_desc emit = vxp_emit_desc_default();
        emit.shape = is_box ? VXP_EMIT_BOX : emit.shape;
        emit.half_extents = (vxp_vec3){4.0f, 1.0f, 2.0f};
        assert_ok(world, vxp_debris_emit(world, &emit, &launch, COUNT));
        const test_particles all = test_read(world, launch.pool);
        assert_int_equal(all.count, COUNT);
        /* The bins fill a box that lies inside both shapes. */
        double counts[BINS] = {0}, steps = 0.0, chi_squared = 0.0;
        for (size_t i = 0; i < COUNT; i++) {
            const vxp_vec3 at = all.items[i].position, next = all.items[(i + 1) % COUNT].position;
            const vxp_vec3 share = {at.x / 4.0f + 0.5f, at.y + 0.5f, at.z / 2.0f + 0.5f};
            if (fminf(fminf(share.x, share.y), share.z) >= 0.0f && fmaxf(fmaxf(share.x, share.y), share.z) < 1.0f) {
                counts[desc.is_2d
                           ? (int)(share.x * 50.0f) * 20 + (int)(share.y * 20.0f)
                           : (int)(share.x * 10.0f) * 100 + (int)(share.y * 10.0f) * 10 + (int)(share.z * 10.0f)]++;
            }
            steps += test_length((vxp_vec3){next.x - at.x, next.y - at.y, next.z - at.z});
        }
        const double share_of_box = is_box ? 1.0 : acos(-1.0) / (desc.is_2d ? 4.0 : 6.0);
        const double expected = COUNT / (desc.is_2d ? 4.0 : 8.0) / share_of_box / BINS;
        for (size_t i = 0; i < BINS; i++) {
            chi_squared += (counts[i] - expected) * (counts[i] - expected) / expected;
        }
        assert_near(chi_squared, BINS, 4.0 * sqrt(2.0 * BINS));
        /* Two random particles are about 3 apart. */
        assert_between(steps / COUNT, 0.0, 0.5);
        free(all.items);
    }
}

static void an_emitter_keeps_its_rate_and_follows_its_pose(void **state) {
    vxp_world *world = *state;
    vxp_pool_desc desc = test_pool_desc(1000);
    desc.gravity_scale = 0.0f;
    const vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    const vxp_emit_desc emit = vxp_emit_desc_default();
    vxp_emitter emitter;
    assert_ok(world, vxp_emitter_create(world, &emit, &launch, 25.0f, &emitter));
    test_tick(world, 120);
    assert_int_equal(test_stats(world, launch.pool).emitted, 50);
    assert_ok(world, vxp_pool_clear(world, launch.pool));
    assert_ok(world, vxp_emitter_set_rate(world, emitter, 60.0f));
    assert_ok(world, vxp_emitter_set_pose(world, emitter, vxp_pose_at((vxp_vec3){3.0f, 4.0f, 0.0f})));
    test_tick(world, 1);
    assert_near(test_only(world, launch.pool).position.y, 4.0, 0.0);
}

#define BAR 600

/* A row of voxels along the world's y from (5, 0, 0), each with its number as its colour. */
static vxp_voxels make_bar(vxp_world *world) {
    static vxp_voxel bar[BAR];
    for (int32_t i = 0; i < BAR; i++) {
        bar[i] = (vxp_voxel){i, 0, 0, {(uint8_t)(i & 255), (uint8_t)(i >> 8), 0, 4}};
    }
    vxp_voxels_desc desc = vxp_voxels_desc_default();
    desc.max_size = (vxp_ivec3){8, 8, 8};
    desc.capacity = 1000;
    const vxp_pose pose = {{5.0f, 0.0f, 0.0f}, {0.0f, 0.0f, 0.70710678f, 0.70710678f}};
    vxp_voxels voxels;
    assert_ok(world, vxp_voxels_create(world, &desc, &voxels));
    assert_ok(world, vxp_voxels_set_pose(world, voxels, pose));
    assert_ok(world, vxp_voxels_set_list(world, voxels, &(vxp_voxel_list){bar, BAR, {BAR, 1, 1}},
                                         (vxp_vec3){-0.25f, -0.25f, -0.25f}, 0.5f));
    return voxels;
}

static void shattering_makes_one_particle_a_voxel_with_the_objects_motion(void **state) {
    vxp_world *world = *state;
    const vxp_voxels voxels = make_bar(world);
    const vxp_pool_desc desc = test_pool_desc(1000);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    launch.velocity.y = 3.0f;
    vxp_shatter_desc shatter = vxp_shatter_desc_default();
    shatter.center = (vxp_vec3){5.0f, 128.0f, 0.0f};
    shatter.radius = 10.2f;
    shatter.angular_velocity.z = 0.1f;
    assert_ok(world, vxp_voxels_shatter(world, voxels, &shatter, &launch));
    assert_int_equal(test_stats(world, launch.pool).live, 41);
    vxp_voxels_contents left;
    assert_ok(world, vxp_voxels_read_wait(world, voxels, &left));
    assert_int_equal(left.list.count, BAR - 41);
    shatter.radius = VXP_UNLIMITED;
    assert_ok(world, vxp_voxels_shatter(world, voxels, &shatter, &launch));
    const test_particles all = test_read(world, launch.pool);
    bool is_seen[BAR] = {false};
    assert_int_equal(all.count, BAR);
    for (size_t i = 0; i < all.count; i++) {
        const vxp_particle *p = &all.items[i];
        const int number = (p->cell.r + 256 * p->cell.g) % BAR;
        assert_true(!is_seen[number] && p->size == 0.5f && p->cell.material == 4);
        is_seen[number] = true;
        assert_near(p->position.x, 5.0, 1.0e-3);
        assert_near(p->position.y, 0.5 * number, 1.0e-3);
        assert_near(p->velocity.x, -0.05 * number, 1.0e-3);
        assert_near(p->velocity.y, 3.0, 1.0e-3);
        assert_near(p->rotation.z, 0.70710678, 1.0e-3);
    }
    free(all.items);
}

static void a_wave_releases_cubes_as_it_reaches_them(void **state) {
    vxp_world *world = *state;
    vxp_pool_desc desc = test_pool_desc(500);
    desc.overflow = VXP_OVERFLOW_DROP;
    const vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    vxp_shatter_desc shatter = vxp_shatter_desc_default();
    shatter.center = (vxp_vec3){5.0f, 0.0f, 0.0f};
    shatter.wave_speed = 30.0f;
    assert_ok(world, vxp_voxels_shatter(world, make_bar(world), &shatter, &launch));
    assert_int_equal(test_stats(world, launch.pool).dropped, BAR - 500);
    test_tick(world, 60);
    const test_particles all = test_read(world, launch.pool);
    for (size_t i = 0; i < all.count; i++) {
        const double falling = fmax(60.0 - (double)i, 0.0) * TICK;
        assert_near(all.items[i].velocity.y, -GRAVITY * falling, i > 61 ? 0.0 : 1.01 * GRAVITY * TICK);
    }
    assert_near(all.items[100].position.y, 50.0, 1.0e-4);
    free(all.items);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(a_full_pool_drops_the_new_or_recycles_the_oldest),
        tests_2d_and_3d(a_burst_larger_than_the_pool_is_counted),
        tests_2d_and_3d(life_ends_on_its_tick_and_the_slots_are_reused),
        tests_2d_and_3d(a_burst_keeps_to_its_shape_and_ranges),
        tests_2d_and_3d(a_large_burst_is_random_and_keeps_neighbours_in_nearby_slots),
        tests_2d_and_3d(an_emitter_keeps_its_rate_and_follows_its_pose),
        tests_2d_and_3d(shattering_makes_one_particle_a_voxel_with_the_objects_motion),
        tests_2d_and_3d(a_wave_releases_cubes_as_it_reaches_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
