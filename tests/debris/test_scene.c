/* A pool among many terrains and colliders, and far from the origin. */
#include "debris/pouring.h"

#define CELL 0.25f

static vxp_terrain tile_at(vxp_world *world, vxp_pose pose) {
    const vxp_terrain tile = test_terrain(world, (vxp_ivec3){4, 2, 4}, CELL);
    test_fill(world, tile, (vxp_region){{0, 0, 0}, {4, 2, 4}}, 1);
    assert_ok(world, vxp_terrain_teleport(world, tile, pose));
    return tile;
}

static vxp_collider crate_at(vxp_world *world, vxp_vec3 center) {
    vxp_collider_desc desc = vxp_collider_desc_default();
    desc.shape = VXP_COLLIDER_BOX;
    desc.pose.position = center;
    vxp_collider crate = {0};
    assert_ok(world, vxp_collider_create(world, &desc, &crate));
    return crate;
}

/* Place i has a tile if i is even, and otherwise a crate. Both have their tops at 0.5. */
static void every_one_of_many_obstacles_stops_debris_and_is_named(void **state) {
    enum { PLACES = 200 };
    vxp_world *world = *state;
    vxp_pool_desc desc = test_pool_desc(PLACES);
    desc.event_capacity = PLACES;
    const vxp_pool pool = test_pool(world, &desc);
    uint64_t ids[PLACES];
    for (uint32_t i = 0; i < PLACES; i++) {
        const float x = 2.0f * (float)i;
        ids[i] = i % 2 == 0 ? tile_at(world, vxp_pose_at((vxp_vec3){x, 0.0f, 0.0f})).id
                            : crate_at(world, (vxp_vec3){x + 0.5f, 0.0f, 0.5f}).id;
        test_emit(world, pool, &(vxp_vec3){x + 0.5f, 1.0f, 0.5f}, NULL, 1, 0.1f, i);
    }
    ticks_until_asleep(world, pool, 60);
    /* An event keeps the name of a terrain whose place in the scene has gone to another. */
    assert_ok(world, vxp_terrain_destroy(world, (vxp_terrain){ids[0]}));
    tile_at(world, vxp_pose_at((vxp_vec3){0}));
    static vxp_event events[PLACES];
    size_t total = 0;
    for (int poll = 0; poll < 3; poll++) {
        size_t count = 0;
        glFinish();
        assert_ok(world, vxp_pool_poll_events(world, pool, events + total, PLACES - total, &count, NULL));
        total += count;
    }
    assert_int_equal(total, PLACES);
    for (const vxp_event *event = events; event < events + total; event++) {
        assert_near(event->point.y, 0.5, 1.0e-3);
        assert_int_equal(event->terrain.id, event->tag % 2 == 0 ? ids[event->tag] : 0);
        assert_int_equal(event->collider.id, event->tag % 2 == 0 ? 0 : ids[event->tag]);
    }
}

/* More crates move than one tree of changes has leaves. Sleepers lie between them, on a floor that stays. */
static void changes_wake_only_the_sleepers_that_they_reach(void **state) {
    enum { CRATES = 4200, EVERY = 35, PAIRS = CRATES / EVERY };
    vxp_world *world = *state;
    level_floor(world);
    const vxp_pool_desc desc = default_pool_desc(2 * PAIRS, false, 0.1f);
    const vxp_pool pool = test_pool(world, &desc);
    static vxp_collider crates[CRATES];
    for (int i = 0; i < CRATES; i++) {
        const float x = 3.0f * (float)i;
        crates[i] = crate_at(world, (vxp_vec3){x, 0.5f, 0.0f});
        if (i % EVERY == EVERY - 1) {
            test_emit(world, pool, (vxp_vec3[]){{x, 1.05f, 0.0f}, {x + 1.5f, 0.05f, 0.0f}}, NULL, 2, 0.1f, 0);
        }
    }
    ticks_until_asleep(world, pool, 40);
    const uint64_t hits = test_stats(world, pool).collider_hits;
    for (int i = 0; i < CRATES; i++) {
        assert_ok(world, vxp_collider_set_pose(world, crates[i], vxp_pose_at((vxp_vec3){3.0f * (float)i, 0.2f, 0.0f})));
    }
    test_tick(world, 1);
    /* A sleeper on the floor that was woken for a check would have touched it. */
    assert_int_equal(test_stats(world, pool).collider_hits, hits);
    assert_int_equal(test_stats(world, pool).asleep, PAIRS);
}

/* Tiles that overlap, in part with their faces in one plane, and crates among them. `shuffles` rebuilds the tree. */
static uint64_t hash_of_a_pour_on_overlapping_tiles(int shuffles) {
    enum { TILES = 12 };
    const vxp_world_desc world_desc = test_gpu_world_desc();
    vxp_world *world = test_world(&world_desc);
    vxp_material_desc slippery = vxp_material_desc_default();
    slippery.friction = 0.3f;
    assert_ok(world, vxp_material_set(world, 2, &slippery));
    vxp_terrain tiles[TILES];
    vxp_pose poses[TILES];
    uint64_t seed = 7;
    for (int i = 0; i < TILES; i++) {
        poses[i] = (vxp_pose){{test_random_range(&seed, -1.0f, 0.3f), 0.0f, test_random_range(&seed, -1.0f, 0.3f)},
                              turn_about((vxp_vec3){0.0f, 0.0f, 1.0f}, i % 3 == 0 ? 0.1 * i : 0.0)};
        tiles[i] = tile_at(world, poses[i]);
        test_fill(world, tiles[i], (vxp_region){{0, 0, 0}, {4, 2, 4}}, (uint8_t)(1 + i % 2));
        crate_at(world, (vxp_vec3){test_random_range(&seed, -1.5f, 1.5f), 0.0f, 0.0f});
    }
    for (int i = 0; i < shuffles; i++) {
        const uint32_t which = test_random(&seed) % TILES;
        assert_ok(world, vxp_terrain_teleport(world, tiles[which], vxp_pose_at((vxp_vec3){(float)i, 9.0f, 0.0f})));
    }
    for (int i = TILES - 1; i >= 0 && shuffles > 0; i--) {
        assert_ok(world, vxp_terrain_teleport(world, tiles[i], poses[i]));
    }
    const vxp_pool_desc desc = default_pool_desc(100, true, 0.1f);
    const vxp_pool pool = test_pool(world, &desc);
    pour(world, pool, (vxp_vec3){0.0f, 1.5f, 0.0f}, 1.0f, 100, 20);
    test_tick(world, 30);
    const uint64_t hash = test_hash(world, pool);
    vxp_world_destroy(world);
    return hash;
}

static void results_do_not_depend_on_the_history_of_the_tree(void **state) {
    (void)state;
    assert_int_equal(hash_of_a_pour_on_overlapping_tiles(40), hash_of_a_pour_on_overlapping_tiles(0));
}

static void debris_rests_in_the_far_corner_of_a_large_terrain(void **state) {
    vxp_world *world = *state;
    vxp_terrain_desc large = vxp_terrain_desc_default();
    large.size = (vxp_ivec3){4096, 512, test_is_flat() ? 1 : 4096};
    large.cell_size = 0.1f;
    large.border = VXP_BORDER_SOLID;
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &large, &terrain));
    /* A tray one cell thick, between the border and two walls. */
    test_fill(world, terrain, (vxp_region){{4080, 480, 4080}, {16, 32, 16}}, 1);
    test_fill(world, terrain, (vxp_region){{4081, 481, 4081}, {15, 31, 15}}, 0);
    const vxp_pool_desc desc = default_pool_desc(200, false, 0.1f);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    launch.speed = (vxp_range){0.0f, 40.0f};
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){409.0f, 49.0f, 409.0f};
    emit.size = (vxp_range){0.02f, 0.2f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, desc.capacity));
    ticks_until_asleep(world, launch.pool, 300);
    const test_particles all = test_read(world, launch.pool);
    assert_int_equal(all.count, desc.capacity);
    for (const vxp_particle *cube = all.items; cube < all.items + all.count; cube++) {
        assert_near(cube->position.y - cube->size / 2.0f, 48.1, 0.002);
        assert_between(cube->position.x, 408.1, 409.6);
    }
    free(all.items);
}

static void particles_that_leave_the_bounds_are_counted(void **state) {
    vxp_world *world = *state;
    level_floor(world);
    vxp_pool_desc desc = test_pool_desc(4);
    desc.has_bounds = true;
    assert_refused(world, vxp_pool_create(world, &desc, &(vxp_pool){0}), VXP_ERROR_ARGUMENT, "desc.bounds_max");
    desc.bounds_min = (vxp_vec3){-1.0f, -1.0f, -1.0f};
    desc.bounds_max = (vxp_vec3){1.0f, 2.0f, 1.0f};
    const vxp_pool pool = test_pool(world, &desc);
    /* One slides out, one flies out, one is beyond the bounds only in z, and one stays. */
    const vxp_vec3 positions[] = {{0.0f, 0.05f, 0.0f}, {0.0f, 1.0f, 0.0f}, {0.0f, 1.0f, 5.0f}, {0.0f, 1.0f, 0.0f}};
    const vxp_vec3 velocities[COUNT_OF(positions)] = {{-5.9f, 0.0f, 0.0f}, {0.0f, 20.0f, 0.0f}};
    test_emit(world, pool, positions, velocities, COUNT_OF(positions), 0.1f, 0);
    test_tick(world, 10);
    assert_int_equal(test_stats(world, pool).escaped, test_is_flat() ? 1 : 2);
    test_tick(world, 1);
    assert_int_equal(test_stats(world, pool).escaped, test_is_flat() ? 2 : 3);
}

static void a_pool_is_blasted_on_its_new_layers(void **state) {
    vxp_world *world = *state;
    const vxp_pool_desc desc = test_pool_desc(1);
    const vxp_pool pool = test_pool(world, &desc);
    test_emit_one(world, pool, (vxp_vec3){0.5f, 0.0f, 0.0f}, (vxp_vec3){0}, 0.1f);
    vxp_blast_desc blast = vxp_blast_desc_default();
    blast.mask = 2;
    assert_ok(world, vxp_debris_blast(world, &blast));
    assert_ok(world, vxp_pool_set_layers(world, pool, 2));
    assert_ok(world, vxp_debris_blast(world, &blast));
    assert_near(test_only(world, pool).velocity.x, 5.0, 1.0e-4);
}

/* Half of the tiles move and turn. */
static uint64_t hash_of_a_fall_through_a_crowd(uint32_t capacity) {
    enum { TILES = 150, PARTICLES = 700, TICKS = 12 };
    const vxp_world_desc world_desc = test_gpu_world_desc();
    vxp_world *world = test_world(&world_desc);
    const float side = test_is_flat() ? 8.0f : 3.5f;
    vxp_terrain tiles[TILES];
    vxp_pose poses[TILES];
    uint64_t seed = 3;
    for (int i = 0; i < TILES; i++) {
        poses[i] = (vxp_pose){{test_random_range(&seed, -side, side), test_random_range(&seed, -side, side),
                               test_is_flat() ? 0.0f : test_random_range(&seed, -side, side)},
                              turn_about((vxp_vec3){0.0f, 0.0f, 1.0f}, i)};
        tiles[i] = tile_at(world, poses[i]);
    }
    const vxp_pool_desc desc = default_pool_desc(capacity, false, 0.1f);
    vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    launch.speed.max = 12.0f;
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.half_extents = (vxp_vec3){side, side, side};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, PARTICLES));
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < TILES; i += 2) {
            poses[i].position.x += i % 4 == 0 ? 0.05f : -0.05f;
            poses[i].rotation = turn_about((vxp_vec3){0.0f, 0.0f, 1.0f}, i + 0.02 * (i % 7) * tick);
            assert_ok(world, vxp_terrain_set_pose(world, tiles[i], poses[i]));
        }
        test_tick(world, 1);
    }
    assert_between((double)test_stats(world, launch.pool).field_hits, PARTICLES / 4.0, INFINITY);
    const uint64_t hash = test_hash(world, launch.pool);
    vxp_world_destroy(world);
    return hash;
}

/* The capacity sets the size of the index. The largest has too many cells to be filled for so few particles, so that
 * pool walks the tree, and makes no shortlists. */
static void the_index_of_nearby_instances_changes_no_result(void **state) {
    (void)state;
    const uint64_t by_tree = hash_of_a_fall_through_a_crowd(1u << 17);
    assert_int_equal(hash_of_a_fall_through_a_crowd(1u << 10), by_tree);
    assert_int_equal(hash_of_a_fall_through_a_crowd(1u << 15), by_tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(every_one_of_many_obstacles_stops_debris_and_is_named),
        gpu_test(changes_wake_only_the_sleepers_that_they_reach),
        tests_2d_and_3d(results_do_not_depend_on_the_history_of_the_tree),
        tests_2d_and_3d(the_index_of_nearby_instances_changes_no_result),
        tests_2d_and_3d(debris_rests_in_the_far_corner_of_a_large_terrain),
        tests_2d_and_3d(particles_that_leave_the_bounds_are_counted),
        gpu_test(a_pool_is_blasted_on_its_new_layers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
