/* Whatever is poured on whatever still ground, all of it sleeps within 15 seconds, and only where it is held up. */
#include "debris/pouring.h"

#define FIFTEEN_SECONDS 900

static void dig_craters(vxp_world *world, vxp_terrain terrain, const vxp_terrain_desc *desc, uint64_t *seed) {
    const float cell = desc->cell_size;
    for (uint32_t left = test_random(seed) % 12; left > 0; left--) {
        const vxp_vec3 at = {test_random_range(seed, 0.0f, (float)desc->size.x) * cell,
                             test_random_range(seed, 8.0f, 16.0f) * cell,
                             test_random_range(seed, 0.0f, (float)desc->size.z) * cell};
        vxp_edit_desc crater = vxp_edit_desc_default();
        crater.position = placed_by(desc->pose, at);
        crater.radius = test_random_range(seed, 1.0f, 5.0f) * cell;
        assert_ok(world, vxp_terrain_edit(world, terrain, &crater, NULL, NULL));
    }
}

/* A sleeper has solid within its size, or a neighbour that is not above it. */
static void assert_held_up(vxp_world *world, vxp_terrain terrain, vxp_pool pool) {
    const test_particles all = test_read(world, pool);
    for (const vxp_particle *cube = all.items; cube < all.items + all.count; cube++) {
        if (!cube->is_asleep) {
            continue;
        }
        vxp_hit hit;
        assert_ok(world, vxp_terrain_find_nearest(world, terrain, cube->position, cube->size, &hit));
        bool is_held = hit.found;
        for (const vxp_particle *other = all.items; other < all.items + all.count && !is_held; other++) {
            is_held = other != cube && other->position.y < cube->position.y + 0.3f * cube->size &&
                      distance_between(cube->position, other->position) < 0.6f * (cube->size + other->size);
        }
        assert_that(is_held, "slot %u sleeps in the air, at a height of %g", cube->slot, cube->position.y);
    }
    free(all.items);
}

/* The ground has a solid border, so that every cube stays on it. A third of the grounds are tilted. */
static void rain_on_random_ground(vxp_world *world, uint64_t seed, bool contacts) {
    print_message("seed %d: ", (int)seed);
    vxp_terrain_desc desc = vxp_terrain_desc_default();
    desc.size = test_is_flat() ? (vxp_ivec3){96, 64, 1} : (vxp_ivec3){20, 64, 20};
    desc.cell_size = (float[]){0.1f, 0.25f, 0.05f}[seed % 3];
    desc.border = VXP_BORDER_SOLID;
    desc.pose.rotation = turn_about((vxp_vec3){0.0f, 0.0f, 1.0f}, seed / 3 % 3 == 1 ? 0.2 : 0.0);
    const float size = desc.cell_size * (float[]){1.0f, 2.5f, 0.4f, 1.0f, 1.5f}[seed % 5];
    vxp_terrain terrain;
    assert_ok(world, vxp_terrain_create(world, &desc, &terrain));
    fill_rough_ground(world, terrain, desc.size, &seed);
    dig_craters(world, terrain, &desc, &seed);

    const vxp_pool_desc pool = default_pool_desc(256, contacts, size);
    vxp_launch_desc launch = test_launch(test_pool(world, &pool));
    launch.speed = (vxp_range){0.0f, 2.0f};
    const vxp_vec3 middle = {0.5f * (float)desc.size.x * desc.cell_size, 44.0f * desc.cell_size,
                             0.5f * (float)desc.size.z * desc.cell_size};
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.shape = VXP_EMIT_BOX;
    emit.pose = (vxp_pose){placed_by(desc.pose, middle), desc.pose.rotation};
    emit.half_extents = (vxp_vec3){0.7f * middle.x, 18.0f * desc.cell_size, 0.7f * middle.z};
    emit.size = (vxp_range){test_random(&seed) % 2 == 0 ? size : 0.6f * size, size};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, pool.capacity));
    print_message("asleep after %d ticks\n", ticks_until_asleep(world, launch.pool, FIFTEEN_SECONDS));
    assert_int_equal(test_stats(world, launch.pool).asleep, pool.capacity);
    assert_held_up(world, terrain, launch.pool);
    assert_ok(world, vxp_pool_destroy(world, launch.pool));
    assert_ok(world, vxp_terrain_destroy(world, terrain));
}

static void lone_cubes_sleep_on_any_ground(void **state) {
    for (uint64_t seed = 1; seed <= (test_is_full() ? 10 : 2); seed++) {
        rain_on_random_ground(*state, seed, false);
    }
}

static void heaps_sleep_on_any_ground(void **state) {
    for (uint64_t seed = 1; seed <= (test_is_full() ? 5 : 1); seed++) {
        rain_on_random_ground(*state, seed, true);
    }
}

/* The pit's floor is two cells wide, so the feet of its steps face each other. */
static void a_cube_stops_rocking_in_a_small_pit(void **state) {
    vxp_world *world = *state;
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){8, 8, 8}, 0.25f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {8, 3, 8}}, 1);
    test_fill(world, terrain, (vxp_region){{3, 2, 3}, {2, 1, 2}}, 0);
    vxp_pool_desc desc = default_pool_desc(1, false, 0.1f);
    desc.friction = 0.3f;
    const vxp_pool pool = test_pool(world, &desc);
    test_emit_one(world, pool, (vxp_vec3){0.9f, 0.56f, 0.93f}, (vxp_vec3){0}, 0.1f);
    assert_between(ticks_until_asleep(world, pool, 40), 10, 40);
}

static void nothing_sleeps_in_the_air_at_one_tick_a_second(void **state) {
    (void)state;
    vxp_world_desc slow = test_gpu_world_desc();
    slow.tick_rate = 1.0f;
    vxp_world *world = test_world(&slow);
    const vxp_terrain terrain = test_terrain(world, (vxp_ivec3){64, 16, 64}, 0.25f);
    test_fill(world, terrain, (vxp_region){{0, 0, 0}, {64, 2, 64}}, 1);
    const vxp_pool_desc desc = default_pool_desc(200, true, 0.1f);
    const vxp_launch_desc launch = test_launch(test_pool(world, &desc));
    vxp_emit_desc emit = vxp_emit_desc_default();
    emit.pose.position = (vxp_vec3){8.0f, 2.0f, 8.0f};
    emit.half_extents = (vxp_vec3){0.4f, 1.0f, 0.4f};
    assert_ok(world, vxp_debris_emit(world, &emit, &launch, desc.capacity));
    for (int second = 0; second < 120; second++) {
        assert_ok(world, vxp_world_step(world, 1.0));
    }
    assert_in_range(test_stats(world, launch.pool).asleep, 1, desc.capacity);
    assert_held_up(world, terrain, launch.pool);
    vxp_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        tests_2d_and_3d(lone_cubes_sleep_on_any_ground),
        tests_2d_and_3d(heaps_sleep_on_any_ground),
        tests_2d_and_3d(a_cube_stops_rocking_in_a_small_pit),
        tests_2d_and_3d(nothing_sleeps_in_the_air_at_one_tick_a_second),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
