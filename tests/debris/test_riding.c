/* Debris on, before and under terrains that move. */
#include "debris/pouring.h"

#define CUBE 0.1f

static const vxp_vec3 y_axis = {0.0f, 1.0f, 0.0f}, z_axis = {0.0f, 0.0f, 1.0f};

/* A terrain's pose that many seconds after it has set off. */
typedef vxp_pose (*path)(double time);

/* It speeds up gently for a second, so that nothing should slip. */
static double progress(double time) {
    return time < 1.0 ? time * time / 2.0 : time - 0.5;
}

static vxp_pose conveyor(double time) {
    return vxp_pose_at((vxp_vec3){(float)progress(time), (float)(0.5 * progress(time)), 0.0f});
}

/* About the point (2, 1, 2) of the terrain. */
static vxp_pose turned_in_place(vxp_vec3 axis, double angle) {
    const vxp_pose about = {{2.0f, 1.0f, 2.0f}, turn_about(axis, angle)};
    return (vxp_pose){placed_by(about, (vxp_vec3){-2.0f, -1.0f, -2.0f}), about.rotation};
}

/* A turntable in 3D, and a slight tilt in 2D. */
static vxp_pose carousel(double time) {
    return test_is_flat() ? turned_in_place(z_axis, 0.04 * progress(time)) : turned_in_place(y_axis, progress(time));
}

static vxp_pose somersault(double time) {
    vxp_pose pose = turned_in_place(z_axis, 2.0 * time);
    pose.position.x += (float)(3.0 * time);
    return pose;
}

static void follow(vxp_world *world, vxp_terrain terrain, path way, int frame_rate, double seconds) {
    for (int frame = 1; frame <= (int)(seconds * frame_rate); frame++) {
        assert_ok(world, vxp_terrain_set_pose(world, terrain, way((double)frame / frame_rate)));
        assert_ok(world, vxp_world_step(world, 1.0 / frame_rate));
    }
}

typedef struct slip {
    double mean, worst;
} slip;

/* How far the pool's particles move in the terrain's own space during a ride of two seconds. */
static slip ride(vxp_world *world, vxp_terrain terrain, vxp_pool pool, path way, int frame_rate) {
    const test_particles before = test_read(world, pool);
    follow(world, terrain, way, frame_rate, 2.0);
    const test_particles after = test_read(world, pool);
    assert_int_equal(after.count, before.count);
    slip found = {0};
    for (size_t i = 0; i < after.count; i++) {
        const double moved = distance_between(in_space_of(way(2.0), after.items[i].position), before.items[i].position);
        found.mean += moved / (double)after.count;
        found.worst = fmax(found.worst, moved);
    }
    print_message("slipped by %.4f, and at the most by %.4f\n", found.mean, found.worst);
    free(before.items);
    free(after.items);
    return found;
}

/* The deck's grid ends at its surface, so the heap is wholly outside the box that moves. */
static void heap_rides(vxp_world *world, path way, int frame_rate) {
    const vxp_terrain deck = test_terrain(world, (vxp_ivec3){40, 2, 40}, CUBE);
    test_fill(world, deck, (vxp_region){{0, 0, 0}, {40, 2, 40}}, 1);
    const vxp_pool_desc desc = default_pool_desc(test_is_flat() ? 70 : 256, true, CUBE);
    const vxp_pool pool = test_pool(world, &desc);
    pour(world, pool, (vxp_vec3){test_is_flat() ? 2.0f : 2.5f, 1.1f, 2.0f}, 0.3f, (int)desc.capacity, 60);
    ticks_until_asleep(world, pool, 600);
    assert_between(ride(world, deck, pool, way, frame_rate).mean, 0.0, 0.3 * CUBE);
}

static void a_heap_rides_a_conveyor_at_144_frames_a_second(void **state) {
    heap_rides(*state, conveyor, 144);
}

static void a_heap_rides_a_carousel(void **state) {
    heap_rides(*state, carousel, 60);
}

static vxp_terrain rough_slab(vxp_world *world) {
    const vxp_ivec3 size = {40, 24, 40};
    const vxp_terrain terrain = test_terrain(world, size, CUBE);
    fill_rough_ground(world, terrain, size, &(uint64_t){5});
    return terrain;
}

static void scatter_over_slab(vxp_world *world, vxp_pool pool, size_t count) {
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){2.0f, 2.8f, 2.0f};
    emit.half_extents = (vxp_vec3){0.8f, 0.2f, 0.8f};
    emit.size = (vxp_range){0.5f * CUBE, CUBE};
    vxp_launch_desc launch = test_launch(pool);
    launch.speed = (vxp_range){0.0f, 1.0f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, count));
    ticks_until_asleep(world, pool, 600);
}

static void lone_cubes_ride_rough_ground(void **state) {
    vxp_world *world = *state;
    const vxp_terrain slab = rough_slab(world);
    const vxp_pool_desc desc = default_pool_desc(100, false, CUBE);
    const vxp_pool pool = test_pool(world, &desc);
    scatter_over_slab(world, pool, desc.capacity);
    assert_between(ride(world, slab, pool, conveyor, 144).mean, 0.0, 0.2 * CUBE);
}

static void stuck_cubes_ride_upside_down_and_sleep_again(void **state) {
    vxp_world *world = *state;
    const vxp_terrain slab = rough_slab(world);
    const vxp_pool_desc desc = default_pool_desc(100, test_is_flat(), CUBE);
    const vxp_pool pool = test_pool(world, &desc);
    vxp_style_desc sticky = vxp_style_desc_default();
    sticky.impact = VXP_IMPACT_STICK;
    sticky.impact_speed = 0.0f;
    assert_ok(world, vxp_pool_set_style(world, pool, 0, &sticky));
    scatter_over_slab(world, pool, desc.contacts ? 3 : desc.capacity);
    assert_between(ride(world, slab, pool, somersault, 60).worst, 0.0, 0.05 * CUBE);
    test_tick(world, 2);
    assert_int_equal(ticks_until_asleep(world, pool, 0), 0);
}

static vxp_terrain solid_block(vxp_world *world, vxp_ivec3 size, vxp_vec3 at) {
    const vxp_terrain block = test_terrain(world, size, CUBE);
    test_fill(world, block, (vxp_region){.size = size}, 1);
    assert_ok(world, vxp_terrain_teleport(world, block, vxp_pose_at(at)));
    return block;
}

/* Each speed has a run without contacts and a run with them. The short test has only the highest speed. */
static size_t first_run(size_t speeds) {
    return test_is_full() ? 0 : 2 * (speeds - 1);
}

/* The wall reaches through the floor, and is too tall and too wide for anything to go around it. */
static void a_thin_wall_passes_through_nothing(void **state) {
    vxp_world *world = *state;
    solid_block(world, (vxp_ivec3){400, 2, 200}, (vxp_vec3){-5.0f, -0.2f, -10.0f});
    const vxp_vec3 start = {-1.5f, -2.0f, -15.0f};
    const vxp_terrain wall = solid_block(world, (vxp_ivec3){1, 300, 300}, start);
    const float speeds[] = {2.0f, 15.0f, 60.0f};
    for (size_t run = first_run(COUNT_OF(speeds)); run < 2 * COUNT_OF(speeds); run++) {
        const vxp_pool_desc desc = default_pool_desc(test_is_flat() ? 50 : 128, run % 2 == 1, CUBE);
        const vxp_pool pool = test_pool(world, &desc);
        vxp_pose pose = vxp_pose_at(start);
        assert_ok(world, vxp_terrain_teleport(world, wall, pose));
        pour(world, pool, (vxp_vec3){-0.6f, 0.6f, 0.0f}, 0.5f, (int)desc.capacity, 20);
        test_tick(world, 40);
        for (int tick = 1; tick <= (run < 2 ? 50 : 12); tick++) {
            pose.position.x += speeds[run / 2] * (float)TICK;
            pose.rotation = turn_about(z_axis, 0.002 * tick);
            assert_ok(world, vxp_terrain_set_pose(world, wall, pose));
            test_tick(world, 1);
        }
        const test_particles all = test_read(world, pool);
        assert_int_equal(all.count, desc.capacity);
        for (size_t i = 0; i < all.count; i++) {
            assert_that(in_space_of(pose, all.items[i].position).x > CUBE, "run %zu lost slot %zu", run, i);
        }
        free(all.items);
        assert_ok(world, vxp_pool_destroy(world, pool));
    }
}

/* The floor is as thin as the plank, so a cube could be pressed through either. */
static void a_plank_that_lands_on_debris_loses_none(void **state) {
    vxp_world *world = *state;
    solid_block(world, (vxp_ivec3){200, 1, 200}, (vxp_vec3){-10.0f, -CUBE, -10.0f});
    const vxp_terrain plank = solid_block(world, (vxp_ivec3){60, 1, 60}, (vxp_vec3){-3.0f, 2.0f, -3.0f});
    const float speeds[] = {0.7f, 6.0f, 30.0f};
    for (size_t run = first_run(COUNT_OF(speeds)); run < 2 * COUNT_OF(speeds); run++) {
        const vxp_pool_desc desc = default_pool_desc(test_is_flat() ? 20 : 64, run % 2 == 1, CUBE);
        const vxp_pool pool = test_pool(world, &desc);
        vxp_pose pose = vxp_pose_at((vxp_vec3){-3.0f, 0.6f, -3.0f});
        assert_ok(world, vxp_terrain_teleport(world, plank, pose));
        pour(world, pool, (vxp_vec3){0.0f, 0.3f, 0.0f}, 1.0f, (int)desc.capacity, 10);
        test_tick(world, 30);
        while (pose.position.y > 0.0f) {
            pose.position.y = fmaxf(pose.position.y - speeds[run / 2] * (float)TICK, 0.0f);
            assert_ok(world, vxp_terrain_set_pose(world, plank, pose));
            test_tick(world, 1);
        }
        test_tick(world, 15);
        const test_particles all = test_read(world, pool);
        assert_int_equal(all.count, desc.capacity);
        for (size_t i = 0; i < all.count; i++) {
            assert_between(all.items[i].position.y, CUBE, 3.0);
        }
        free(all.items);
        assert_ok(world, vxp_pool_destroy(world, pool));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(a_heap_rides_a_conveyor_at_144_frames_a_second),
        tests_2d_and_3d(a_heap_rides_a_carousel),
        tests_2d_and_3d(lone_cubes_ride_rough_ground),
        tests_2d_and_3d(stuck_cubes_ride_upside_down_and_sleep_again),
        tests_2d_and_3d(a_thin_wall_passes_through_nothing),
        tests_2d_and_3d(a_plank_that_lands_on_debris_loses_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
